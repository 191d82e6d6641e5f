//! What passes between the grader and the learner's code.

use std::collections::BTreeMap;

use macro_rules_attribute::macro_rules_derive;
use serde::Serialize;
use tsify::Tsify;

use super::from_json::{FromJson, from_json};
use crate::actors::provider::START_S;
use crate::time::{Micros, SECOND};

/// What `Date.now()` says when a run begins.
pub const EPOCH_US: Micros = START_S * SECOND;

/// By lower-case name.
pub type Headers = BTreeMap<String, String>;

/// One event. The code runs until its microtasks have drained, and then takes the next.
#[derive(Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Command {
    /// One evaluation of the code, with variables of its own. Counted from 0 in each run.
    pub process: u32,
    /// Since the run began.
    pub now_us: Micros,
    pub instruction: Instruction,
}

#[derive(Debug, Serialize, Tsify)]
#[serde(tag = "type", rename_all = "kebab-case", rename_all_fields = "camelCase")]
pub enum Instruction {
    /// Evaluate the code afresh, and end like a call.
    Load { call: u32, epoch_us: Micros },
    /// Call one of the learner's functions, and say how it ends.
    Call { call: u32, entry: Entry },
    /// The request with this `id` has its answer.
    Settle { id: u32, reply: Settlement },
    /// Abort the signal that the process was given in [`FetchOptions`].
    Cancel,
}

/// A function of the learner's, with its arguments.
#[derive(Debug, Serialize, Tsify)]
#[serde(tag = "type", rename_all = "kebab-case", rename_all_fields = "camelCase")]
pub enum Entry {
    FetchWithRetry {
        url: String,
        options: Option<FetchOptions>,
        /// The signal in the options has aborted already.
        is_cancelled: bool,
    },
    Pay {
        amount: f64,
    },
    /// A request handler.
    Handle {
        #[tsify(type = "Record<string, string>")]
        headers: Headers,
        raw_body: String,
    },
    Checkout {
        cart_id: String,
        total: f64,
        key: String,
    },
    Recover,
    Consume {
        kind: String,
        json: String,
    },
}

#[derive(Clone, Debug, Default, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct FetchOptions {
    pub method: Option<&'static str>,
    pub headers: Vec<(&'static str, &'static str)>,
    /// Pass a `Headers` object instead of a plain one.
    pub as_headers_object: bool,
    pub body: Option<&'static str>,
    /// Pass the body as `URLSearchParams` instead of text.
    pub as_form: bool,
    pub has_signal: bool,
    /// Any other options, such as `credentials`.
    pub settings: &'static [(&'static str, &'static str)],
    /// Pass one object to every call, as an app's own defaults are.
    pub is_app_default: bool,
    /// The object and its headers cannot be written to.
    pub is_frozen: bool,
}

/// How a [`CodeRequest`] ends.
#[derive(Debug, Serialize, Tsify)]
#[serde(tag = "type", rename_all = "kebab-case", rename_all_fields = "camelCase")]
pub enum Settlement {
    /// It resolves to `undefined`.
    Done,
    Value {
        json: String,
    },
    Response {
        status: u16,
        content_type: &'static str,
        retry_after: Option<String>,
        /// With none, reading it rejects, as when the connection drops after the headers.
        body: Option<String>,
        /// Reading the absent body waits instead, in a [`CodeRequest::StalledBody`].
        stalls: bool,
    },
    /// `fetch` rejects, as it does when the network fails.
    NetworkError,
    /// It rejects with an `Error`.
    Failed {
        message: &'static str,
    },
}

impl Settlement {
    pub fn json_response(status: u16, body: String) -> Self {
        let (content_type, body) = ("application/json", Some(body));
        Self::Response { status, content_type, retry_after: None, body, stalls: false }
    }
}

/// Something that the process which took the last command did. None of it can be trusted.
#[macro_rules_derive(from_json!)]
#[derive(Debug, Tsify)]
#[serde(tag = "type", rename_all = "kebab-case", rename_all_fields = "camelCase")]
pub enum CodeMessage {
    /// `json` is the value returned or thrown, and is absent for `undefined` and `null`. A response
    /// appears in it as `{status, body, bodyUsed}`. `error` is present if the call threw.
    Ended {
        call: u32,
        json: Option<String>,
        error: Option<CodeError>,
    },
    Request {
        id: u32,
        request: CodeRequest,
    },
    /// The code no longer waits for this request.
    Withdraw {
        id: u32,
    },
    /// Answered at once.
    Verify {
        #[tsify(type = "Record<string, string>")]
        headers: Headers,
        raw_body: String,
    },
    /// The process consumes this kind of message from now on.
    Subscribe {
        kind: String,
    },
    Log {
        level: LogLevel,
        text: String,
    },
    /// The engine or a supplied function raised an error, which the code may yet catch.
    Mistake {
        error: CodeError,
    },
    /// The code takes a promise for its value.
    Unawaited {
        line: u32,
    },
    /// Nothing waits for a pause, or for a supplied function.
    Dropped {
        line: u32,
        is_pause: bool,
    },
    /// An error that the code made at this line has reached a `catch` of its own.
    Caught {
        line: u32,
    },
    /// This line has failed to parse a text, which in running code means JSON.
    NotJson {
        line: u32,
    },
    /// An error escaped from a timer's callback.
    Uncaught {
        error: CodeError,
    },
    /// The code defines its own version of something supplied.
    Shadows {
        name: String,
    },
    CannotRun {
        obstacle: Obstacle,
    },
}

/// Something that the code asks of the world, and waits for.
#[macro_rules_derive(from_json!)]
#[derive(Debug, Tsify)]
#[serde(tag = "type", rename_all = "kebab-case", rename_all_fields = "camelCase")]
pub enum CodeRequest {
    Timer {
        wait_ms: u32,
    },
    Fetch {
        http: HttpRequest,
    },
    /// `fetch` was given a signal that had aborted already, so nothing was sent.
    AbortedFetch,
    /// The code reads a body that never comes.
    StalledBody,
    Store {
        operation: StoreOperation,
    },
    Charge {
        euros: Option<f64>,
        currency: Option<String>,
        key: Option<String>,
    },
    Apply {
        order: Option<u32>,
        status: String,
    },
    CreateOrder {
        cart_json: String,
        key: Option<String>,
    },
    SendEmail {
        arguments_json: String,
    },
    Push {
        message: QueueMessage,
    },
    /// Waits until no other transaction is open.
    Begin,
    /// Applies everything at one instant.
    Commit {
        writes: Vec<StoreOperation>,
        messages: Vec<QueueMessage>,
        ends_transaction: bool,
    },
}

#[macro_rules_derive(from_json!)]
#[derive(Clone, Debug, Tsify)]
pub struct HttpRequest {
    pub method: String,
    pub url: String,
    #[tsify(type = "Record<string, string>")]
    pub headers: Headers,
    pub body: Option<String>,
    /// The other options of `fetch`.
    #[tsify(type = "Record<string, string>")]
    pub settings: BTreeMap<String, String>,
}

#[macro_rules_derive(from_json!)]
#[derive(Debug, Tsify)]
#[serde(tag = "type", rename_all = "kebab-case", rename_all_fields = "camelCase")]
pub enum StoreOperation {
    Get { key: String },
    Set { key: String, json: String, ttl_s: Option<f64> },
    Claim { key: String, ttl_s: Option<f64> },
    Delete { key: String },
    Entries,
}

impl StoreOperation {
    pub fn key(&self) -> &str {
        match self {
            Self::Get { key }
            | Self::Set { key, .. }
            | Self::Claim { key, .. }
            | Self::Delete { key } => key,
            Self::Entries => "",
        }
    }
}

#[macro_rules_derive(from_json!)]
#[derive(Clone, Debug, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct QueueMessage {
    pub kind: String,
    pub payment_id: Option<String>,
    /// The whole message.
    pub json: String,
}

#[macro_rules_derive(from_json!)]
#[derive(Clone, Copy, Debug, Serialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum LogLevel {
    Log,
    Warn,
    Error,
}

#[macro_rules_derive(from_json!)]
#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct CodeError {
    pub message: String,
    pub line: Option<u32>,
    /// The code did not mean to throw it, as with a misspelt name.
    pub is_mistake: bool,
}

/// Why the code cannot be graded at all.
#[macro_rules_derive(from_json!)]
#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Obstacle {
    Syntax {
        message: String,
        line: Option<u32>,
    },
    ExtraBrace {
        line: u32,
    },
    UnclosedBrace {
        line: u32,
    },
    /// `await` in a function that is not `async`.
    MissingAsync {
        line: u32,
    },
    TypeScript {
        line: u32,
    },
    /// `import` or `require`.
    Module {
        line: u32,
    },
    /// `localStorage` or `sessionStorage`.
    WebStorage {
        line: u32,
    },
    /// It lacks the function that the exercise asks for.
    NoFunction,
    /// It did too much work without waiting for anything.
    EndlessLoop {
        line: u32,
    },
}

/// The words and numbers in a text, whether it is JSON, a form or a sentence.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_ascii_alphanumeric() && c != '_')
}

/// The learner's text, cut to a length that can be shown.
pub fn clip(text: &str, chars_max: usize) -> String {
    let cut = text.chars().nth(chars_max).map(|_| '…');
    text.chars().take(chars_max).chain(cut).collect()
}
