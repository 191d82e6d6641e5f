//! What the two client exercises share: scripts of failures, and the rules that a client is held to.

mod operation;
mod script;

mod client;
mod waits;

pub use client::{Api, Client, Served, TIMEOUT_MAX_US, WAITS_SAMPLED, failure_content};
pub use operation::{
    ATTEMPTS_MAX, Attempt, Heard, KEY_CHARS_MIN, Operation, PAUSE_MIN_US, Success,
    is_worth_retrying,
};
pub use script::{RetryAfter, Script, Step, suites};
pub use waits::{GROWTH_MIN, HINT_SAMPLES, SAMPLES, growth, jitter};

/// A check that plays every script of a suite to the client that `$client` sets up.
macro_rules! scripted {
    ($level:ident, $name:literal, $client:ident, $suite:ident) => {
        Check::$level($name, |harness| $client(harness).play(&$suite)).cases($suite.cases())
    };
}
pub(super) use scripted;
