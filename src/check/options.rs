//! What is checked, and how patiently.

use sha2::{Digest, Sha256};

use crate::choice;
use crate::params::{Field, Problem};
use crate::time::Micros;
use crate::webhook::Scheme;

choice! {
    pub enum CheckTarget {
        Client = "client",
        Server = "server",
        Webhook = "webhook",
    }
}

impl CheckTarget {
    /// By their names in the code lab's `pay`, `handler` and `webhook`. The first has no faults.
    /// Only `brief-race` is not there, since the code lab can force a race at any call to the store.
    #[rustfmt::skip]
    pub fn checks(self) -> &'static [&'static str] {
        match self {
            Self::Client => &[
                "pays", "charged-once", "gets-through", "refused", "gives-up", "in-progress",
                "retry-after-seconds", "retry-after-date", "always-waits", "timeout",
                "separate-payments", "unique-keys", "backoff", "jitter",
            ],
            // Bursts come last, since they can use up a rate limit.
            Self::Server => &[
                "charges", "replay", "distinct-keys", "missing-key", "changed-payload",
                "instances", "failing-bank", "crash", "overlap", "brief-race",
            ],
            Self::Webhook => &[
                "applies", "duplicates", "forgeries", "reordering", "overlapping-events",
                "failing-apply", "simultaneous", "brief-race",
            ],
        }
    }

    /// Just over the longest timeout that a client may have, or over the usual lease of 30 s.
    fn usual_wait_s(self) -> &'static str {
        if self == Self::Client { "65" } else { "35" }
    }
}

pub struct Options {
    pub target: CheckTarget,
    /// In the order of [`CheckTarget::checks`], and always with the first.
    pub checks: Vec<&'static str>,
    /// For whatever the program does in its own time: a retry, a timeout, the end of a lease.
    pub wait_us: Micros,
    /// The user has promised that all of that fits in the wait, so running out of it is a failure.
    pub is_wait_binding: bool,
    /// For a client's first request, and for its exit once it has a final answer.
    pub start_us: Micros,
    pub samples: usize,
    pub jobs: usize,
    /// The user takes this many tries with no race for a pass of `brief-race`.
    pub tries: Option<usize>,
    pub scheme: Scheme,
    pub secret: String,
    /// Of a request, with `{{name}}` for what differs between requests.
    pub body: Option<String>,
    pub other_body: Option<String>,
    /// The program runs already, and all that can be seen of its effects is their count.
    pub is_running: bool,
    /// Random. A database outlives a check, so no key or id may come again in the next one.
    pub nonce: String,
}

impl Options {
    /// `query` has the command's options by their names, and a `nonce`.
    pub fn read(query: &str) -> Result<Self, Problem> {
        let pairs: Vec<_> = form_urlencoded::parse(query.as_bytes()).collect();
        let get = |name: &str| pairs.iter().find(|pair| pair.0 == name).map(|pair| &*pair.1);
        let text = |name| get(name).map(str::to_owned);
        let count = |name, default, min| Field::count(name, default, min, 200).parse(get(name));
        let seconds = |name, default| Field::seconds(name, default, 1, 7_200).parse(get(name));

        let target: CheckTarget = Field::choice("target", "").parse(get("target"))?;
        let is_wait_binding = get("deadline").is_some();
        let wait = if is_wait_binding { "deadline" } else { "wait" };
        let tries =
            get("tries").map(|text| Field::count("tries", "", 1_000, 20_000).parse(Some(text)));
        Ok(Self {
            target,
            checks: chosen(target.checks(), get("only"))?,
            wait_us: seconds(wait, target.usual_wait_s())?,
            is_wait_binding,
            start_us: seconds("start-timeout", "30")?,
            samples: count("samples", "8", 8)? as usize,
            jobs: count("jobs", "32", 1)? as usize,
            tries: tries.transpose()?.map(|tries| tries as usize),
            scheme: Field::choice("scheme", "standard").parse(get("scheme"))?,
            secret: text("secret").unwrap_or_default(),
            body: text("body"),
            other_body: text("other-body"),
            is_running: get("url").is_some(),
            nonce: text("nonce").unwrap_or_default(),
        })
    }

    /// Bits that differ for each `number` and in each run of the command.
    pub(super) fn draw(&self, number: usize) -> u128 {
        let digest = Sha256::digest(format!("{number}{}", self.nonce));
        digest.iter().fold(0, |bits, &byte| bits << 8 | u128::from(byte))
    }
}

fn chosen(all: &[&'static str], only: Option<&str>) -> Result<Vec<&'static str>, Problem> {
    let Some(only) = only.map(str::to_ascii_lowercase) else { return Ok(all.to_vec()) };
    let names: Vec<&str> = only.split(',').map(str::trim).collect();
    if let Some(unknown) = names.iter().find(|name| !all.contains(name)) {
        return Err(Problem::unknown("check", unknown, all.to_vec()));
    }
    Ok(all.iter().copied().filter(|name| *name == all[0] || names.contains(name)).collect())
}
