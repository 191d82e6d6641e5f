//! How a call into the code ended, and what its caller would make of that.

use serde_json::Value;

use super::claims;
use super::protocol::{CodeError, clip, words};

/// An object with one of these set to `false` reports a failure.
const SUCCESS_FLAGS: &[&str] = &["ok", "success", "successo", "paid", "pagato", "confirmed"];
/// So does one in which one of these fields holds a word that begins like one of the following.
const STATE_FIELDS: &[&str] = &["status", "state", "outcome", "result", "stato", "esito"];
#[rustfmt::skip]
const FAILURE_WORDS: &[&str] = &[
    "fail", "error", "unknown", "unconfirmed", "declin", "refus", "reject",
    "fallit", "sconosciut", "incert", "rifiutat",
];
const EXCERPT_CHARS: usize = 120;

pub struct Ending {
    /// What was returned or thrown, in JSON. Empty for `undefined` and `null`.
    json: String,
    value: Value,
    pub error: Option<CodeError>,
}

impl Ending {
    pub fn new(json: Option<String>, error: Option<CodeError>) -> Self {
        let json = json.unwrap_or_default();
        Self { value: serde_json::from_str(&json).unwrap_or_default(), json, error }
    }

    /// It returned or threw `undefined` or `null`.
    pub fn is_blank(&self) -> bool {
        self.json.is_empty()
    }

    /// The HTTP status in the value, wherever people put one.
    pub fn status(&self) -> Option<u16> {
        let status = |name| u16::try_from(self.value.get(name)?.as_u64()?).ok();
        ["status", "statusCode"]
            .into_iter()
            .filter_map(status)
            .find(|code| (200..600).contains(code))
    }

    /// What a web framework would answer on a handler's behalf.
    pub fn http_status(&self) -> u16 {
        match (self.status(), &self.error) {
            (Some(status @ 400..), _) | (Some(status), None) => status,
            (None, None) if !self.describes_failure() => 200,
            _ => 500,
        }
    }

    /// Whether a client's caller can tell that it did not succeed.
    pub fn reports_failure(&self) -> bool {
        // From a server, the same word accepts a request.
        let mut states = STATE_FIELDS.iter().map(|&name| &self.value[name]).chain([&self.value]);
        let is_pending = states.any(|state| names(state, &["pending"]));
        self.http_status() >= 400
            || self.value == false
            || names(&self.value, FAILURE_WORDS)
            || is_pending
    }

    /// What it returned or threw, short enough to quote.
    pub fn excerpt(&self) -> String {
        clip(&self.json, EXCERPT_CHARS)
    }

    /// It returned this body, as text or parsed.
    pub fn returned_body(&self, body: &str) -> bool {
        let is_parsed = serde_json::from_str(body).is_ok_and(|parsed: Value| parsed == self.value);
        self.error.is_none() && (is_parsed || self.value == body)
    }

    /// It returned an object with this `id`.
    pub fn returned_id(&self, id: &str) -> bool {
        self.value["id"] == id
    }

    /// The words of the value that it returned.
    pub fn returned_words(&self) -> impl Iterator<Item = &str> {
        words(if self.error.is_none() { &self.json } else { "" })
    }

    /// The fields that lead to `word` in the body of the answer that it returned.
    pub fn path_to(&self, word: &str) -> Option<Vec<String>> {
        path_to(self.value.get("body").unwrap_or(&self.value), word)
    }

    /// It says in so many words that the payment has been made.
    pub fn says_paid(&self) -> bool {
        self.error.is_none() && claims::says_paid(&self.value)
    }

    pub fn claims_success(&self) -> bool {
        !self.reports_failure() && claims::claims_success(&self.value)
    }

    pub fn denies_charge(&self) -> bool {
        claims::denies_charge(&self.value)
    }

    /// It returned a response whose body can no longer be read.
    pub fn has_used_body(&self) -> bool {
        self.value["bodyUsed"] == true
    }

    fn describes_failure(&self) -> bool {
        let is_set = |name| !matches!(self.value[name], Value::Null | Value::Bool(false));
        is_set("error")
            || is_set("errore")
            || SUCCESS_FLAGS.iter().any(|&name| self.value[name] == false)
            || STATE_FIELDS.iter().any(|&name| names(&self.value[name], FAILURE_WORDS))
    }
}

/// Looks inside text that is itself JSON, as a response's body is.
fn path_to(value: &Value, word: &str) -> Option<Vec<String>> {
    match value {
        Value::Object(fields) => fields
            .iter()
            .find_map(|(name, inner)| Some([vec![name.clone()], path_to(inner, word)?].concat())),
        Value::String(text) => match serde_json::from_str(text) {
            Ok(inner @ Value::Object(_)) => path_to(&inner, word),
            _ => words(text).any(|other| other == word).then(Vec::new),
        },
        _ => None,
    }
}

fn names(value: &Value, starts: &[&str]) -> bool {
    let text = value.as_str().unwrap_or_default().to_ascii_lowercase();
    words(&text).any(|word| starts.iter().any(|start| word.starts_with(start)))
}
