//! Who sent a request, and under which key.

use super::Complaint;
use crate::idempotency::KEY_BYTES_MAX;

const NAME_CHARS_MAX: usize = 64;

#[derive(Clone, Debug)]
pub struct Incoming<'a> {
    pub caller: Caller,
    pub user_agent: &'a str,
    /// The `Idempotency-Key` header as it came.
    pub key: Option<&'a str>,
    /// The error is why the host could not read the request.
    pub body: Result<&'a [u8], Complaint>,
}

/// Whose keys a request uses. Learners who share an address, as a school does, differ by name.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Caller {
    pub(super) address: String,
    pub(super) learner: Option<String>,
}

impl Caller {
    /// An empty `learner` is no name.
    pub fn new(address: &str, learner: &str) -> Self {
        let learner = shortened(learner.trim()).to_ascii_lowercase();
        Self { address: address.to_owned(), learner: Some(learner).filter(|name| !name.is_empty()) }
    }

    pub(super) fn unnamed(&self) -> Self {
        Self::new(&self.address, "")
    }

    pub(super) fn label(&self) -> String {
        match &self.learner {
            Some(learner) => format!("{learner}@{}", self.address),
            None => self.address.clone(),
        }
    }
}

/// The kind of client, such as `curl` or `node`. Windows PowerShell calls itself Mozilla too.
pub(super) fn program(user_agent: &str) -> String {
    match user_agent.split(['/', ' ']).next().unwrap_or_default() {
        _ if user_agent.contains("PowerShell") => "PowerShell".to_owned(),
        "Mozilla" => "browser".to_owned(),
        product => shortened(product),
    }
}

fn shortened(name: &str) -> String {
    name.chars().take(NAME_CHARS_MAX).collect()
}

/// The IETF draft quotes the key and Stripe does not. Both name the same key.
pub(super) fn parse_key(header: &str) -> Result<String, Complaint> {
    let header = header.trim();
    let key = match header.strip_prefix('"') {
        Some(quoted) => unquote(quoted).ok_or(Complaint::MalformedKey)?,
        None => header.to_owned(),
    };
    match key.len() {
        0 => Err(Complaint::MalformedKey),
        1..=KEY_BYTES_MAX => Ok(key),
        _ => Err(Complaint::KeyTooLong),
    }
}

/// Reads what follows the opening quote of a structured-field string (RFC 8941, section 4.2.5).
fn unquote(quoted: &str) -> Option<String> {
    let mut key = String::new();
    let mut chars = quoted.chars();
    loop {
        match chars.next()? {
            '"' => return chars.next().is_none().then_some(key),
            '\\' => key.push(chars.next().filter(|c| matches!(c, '"' | '\\'))?),
            other => key.push(other),
        }
    }
}
