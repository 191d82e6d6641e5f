//! What the two client exercises share: scripts of failures, and the rules that a client is held to.

mod operation;
mod script;

mod client;
mod waits;

pub use client::{Api, Client, Served, failure_content};
pub use operation::{ATTEMPTS_MAX, Operation};
pub use script::{Script, Step, suites};
pub use waits::{HINT_SAMPLES, SAMPLES, growth, jitter};

/// A check that plays every script of a suite to the client that `$client` sets up.
macro_rules! scripted {
    ($level:ident, $name:literal, $client:ident, $suite:ident) => {
        Check::$level($name, |harness| $client(harness).play(&$suite)).cases($suite.cases())
    };
}
pub(super) use scripted;
