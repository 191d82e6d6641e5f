//! `fetchWithRetry(url, options)` against a server that fails as each check tells it to.

mod herd;

use std::rc::Rc;

use crate::grade::clients::suites::{
    ALL_REFUSALS, CANCELS, HANGS_WITH_SIGNAL, HINT_DATE, HINT_EXTREME, HINT_SECONDS, OUTAGES,
    PERMANENT, SAMPLED, TRANSIENT_AND_408, UNHINTED,
};
use crate::grade::clients::{
    self, Api, Client, HINT_SAMPLES, Operation, SAMPLES, Script, Served, Step, scripted,
};
use crate::grade::exercise::{Check, Exercise, Level};
use crate::grade::fact::Fact;
use crate::grade::flaw::{Clue, Flaw, RequestPart};
use crate::grade::harness::{Harness, Task};
use crate::grade::protocol::{Entry, FetchOptions, HttpRequest};

pub static EXERCISE: Exercise = Exercise {
    name: "retry",
    checks: &[
        Check::basic("success", |harness| {
            client(harness).play_rounds(vec![vec![Script::default()]])
        }),
        scripted!(basic, "transient", client, TRANSIENT_AND_408),
        scripted!(basic, "client-error", client, ALL_REFUSALS),
        Check::basic("same-request", with_options).cases(3),
        scripted!(basic, "attempt-limit", client, OUTAGES),
        scripted!(basic, "backoff", client, SAMPLED).surveyed(SAMPLES, clients::growth),
        scripted!(basic, "jitter", client, SAMPLED).surveyed(SAMPLES, clients::jitter),
        scripted!(production, "permanent", client, PERMANENT),
        scripted!(production, "retry-after-seconds", client, HINT_SECONDS).samples(HINT_SAMPLES),
        scripted!(production, "retry-after-date", client, HINT_DATE).samples(HINT_SAMPLES),
        scripted!(production, "retry-after-extreme", client, HINT_EXTREME),
        scripted!(production, "always-waits", client, UNHINTED),
        scripted!(production, "timeout", client, HANGS_WITH_SIGNAL),
        scripted!(production, "cancel", client, CANCELS),
        Check::production("several-calls", several_calls).cases(4),
        Check::production("any-request", any_request).cases(6),
        Check::new(Level::Finale, "herd", herd::play).surveyed(1, herd::picture),
    ],
    audit: |_| None,
};

/// Down to ones that no list of the options worth copying has.
const SETTINGS: &[(&str, &str)] = &[
    ("credentials", "include"),
    ("cache", "reload"),
    ("mode", "same-origin"),
    ("redirect", "error"),
    ("referrerPolicy", "no-referrer"),
    ("priority", "high"),
];

/// An API that serves a report for each operation.
struct Reports {
    /// The operations take them in turn.
    options: Vec<FetchOptions>,
}

impl Reports {
    fn open(harness: &Rc<Harness>, options: Vec<FetchOptions>) -> Rc<Client> {
        if let Some(name @ ("POST" | "PATCH")) = options.first().and_then(|first| first.method) {
            harness.suspect(Clue::UnsafeMethod { name });
        }
        Client::new(harness, Rc::new(Self { options }))
    }

    fn options(&self, number: u32) -> Option<FetchOptions> {
        self.options.iter().cycle().nth(number as usize - 1).cloned()
    }

    /// Calls that differ in their options share an address.
    fn url(&self, number: u32) -> String {
        let number = if self.options.len() > 1 { 1 } else { number };
        format!("https://api.shop.example/v1/reports/{number}?format=json")
    }
}

fn client(harness: Rc<Harness>) -> Rc<Client> {
    Reports::open(&harness, Vec::new())
}

fn with_options(harness: Rc<Harness>) -> Task {
    let (content_type, body) = match harness.case() {
        1 => ("text/csv", "title\nSales"),
        _ => ("application/json", r#"{"title":"Sales"}"#),
    };
    let options = FetchOptions {
        method: Some(["POST", "PUT", "PUT"][harness.case()]),
        headers: vec![
            ("Content-Type", content_type),
            ("Authorization", "Bearer demo"),
            ("Idempotency-Key", "0d9f6c1e-5b7a-4e23-8c41-2a6f3b9d7e10"),
        ],
        as_headers_object: harness.case() == 2,
        body: Some(body),
        ..FetchOptions::default()
    };
    let client = Reports::open(&harness, vec![options]);
    let script = |steps| vec![Script::once(steps)];
    let (down, lost) = (Step::Fail(503), Step::LoseResponse);
    client.play_rounds(vec![script(&[down, lost]), script(&[lost, down])])
}

/// Finds a count of attempts, or anything else, that calls share by mistake.
fn several_calls(harness: Rc<Harness>) -> Task {
    let shaky = Script::once(&[Step::Fail(503), Step::LoseRequest]);
    let rounds = match harness.case() {
        0 => vec![vec![shaky]; 3],
        1 => vec![vec![shaky; 3]],
        2 => vec![vec![Script::outage(&[Step::Fail(503)])], vec![shaky]],
        _ => {
            let put = |body| FetchOptions { method: Some("PUT"), body, ..FetchOptions::default() };
            let options = vec![put(Some("Sales")), put(Some("Costs"))];
            return Reports::open(&harness, options).play_rounds(vec![vec![shaky; 2]]);
        }
    };
    client(harness).play_rounds(rounds)
}

/// A rarer success or body, and options that are frozen or outlive every timeout of their first call.
fn any_request(harness: Rc<Harness>) -> Task {
    let mut options = FetchOptions::default();
    let mut rounds = vec![vec![Script::once(&[Step::Fail(503)])]];
    match harness.case() {
        0 => options.method = Some("DELETE"),
        1 => {
            (options.settings, options.is_app_default) = (SETTINGS, true);
            rounds.insert(0, vec![Script::outage(&[Step::Fail(503)])]);
        }
        2 => options.headers.push(("Range", "bytes=0-")),
        3 => {
            (options.method, options.body, options.as_form) =
                (Some("PUT"), Some("title=Sales"), true)
        }
        case => {
            (options.method, options.is_frozen) = (Some("PATCH"), true);
            options.as_headers_object = case == 5;
            options.headers.push(("Authorization", "Bearer demo"));
            harness.suspect(Clue::FrozenOptions);
        }
    }
    Reports::open(&harness, vec![options]).play_rounds(rounds)
}

impl Api for Reports {
    fn entry(&self, number: u32, script: &Script) -> Entry {
        let cancellable = FetchOptions { has_signal: true, ..FetchOptions::default() };
        let options = if script.cancels() { Some(cancellable) } else { self.options(number) };
        let is_cancelled = script.step(0) == Step::CancelBefore;
        Entry::FetchWithRetry { url: self.url(number), options, is_cancelled }
    }

    fn inspect(&self, operation: &Operation, request: &HttpRequest) -> Option<Flaw> {
        let asked = self.options(operation.number).unwrap_or_default();
        let is_sent = |(name, value): &(&str, &str)| {
            request.headers.get(&name.to_ascii_lowercase()).is_some_and(|sent| sent == value)
        };
        let parts = [
            (RequestPart::Url, request.url == self.url(operation.number)),
            (RequestPart::Method, request.method == asked.method.unwrap_or("GET")),
            (RequestPart::Headers, asked.headers.iter().all(is_sent)),
            (RequestPart::Body, request.body.as_deref() == asked.body),
        ];
        if let Some((part, _)) = parts.into_iter().find(|(_, is_right)| !is_right) {
            let attempt = operation.attempts.borrow().len() as u32;
            return Some(Flaw::WrongRequest { part, attempt });
        }
        let is_set = |name, value| request.settings.get(name).is_some_and(|set| set == value);
        let &(name, _) = asked.settings.iter().find(|&&(name, value)| !is_set(name, value))?;
        Some(Flaw::OptionDropped { name })
    }

    fn describe(&self, operation: &Operation, request: &HttpRequest) -> Fact {
        operation.plain_request(request).into()
    }

    fn work(self: Rc<Self>, operation: Rc<Operation>, request: HttpRequest) -> Task<Served> {
        let id = format!("report_{}", operation.number);
        let body = format!(r#"{{"ok":true,"id":"{id}"}}"#);
        let (status, content) = match request.method.as_str() {
            "DELETE" => (204, Default::default()),
            "POST" => (201, (id, body)),
            "PATCH" => (202, (id, body)),
            _ if request.headers.contains_key("range") => (206, (id, body)),
            _ => (200, (id, body)),
        };
        Box::pin(async move { Served { content: Some(content), ..Served::bare(status) } })
    }
}
