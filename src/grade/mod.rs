//! The code lab: judges a learner's JavaScript by what it does in the simulated world.
//!
//! The grader cannot run JavaScript, so it is stepped from outside. [`Grader::step`] gives one
//! [`Command`] for the code, and whatever the code does in response comes back through
//! [`Grader::hear`]. Those messages are the grader's only input: replaying them to another grader
//! gives the same [`Grade`], which is how the page checks what its sandbox reports.

// Each module uses only those above it.
mod from_json;

mod claims;
mod protocol;

mod draws;
mod ending;
mod flaw;
mod trouble;

mod fact;
mod rows;

mod run;
mod trial;

mod harness;

mod exercise;
mod ledger;

mod clients;
mod mark;
mod servers;

mod exercises;
mod grader;

pub use exercise::{Check, Exercise, Level};
pub use exercises::{EXERCISES, find};
pub use fact::{CodeFact, GradedFact, StoreResult};
pub use flaw::{Clue, Flaw};
pub use from_json::FromJson;
pub use grader::{Grade, Grader, Scope};
pub use mark::Mark;
pub use protocol::{CodeMessage, Command};

// The rules that `riprova check` applies to real programs.
pub(crate) use {
    clients::{
        ATTEMPTS_MAX, Attempt, GROWTH_MIN, Heard, KEY_CHARS_MIN, Operation, PAUSE_MIN_US,
        RetryAfter, Script, Step, Success, TIMEOUT_MAX_US, WAITS_SAMPLED, failure_content,
        is_worth_retrying,
    },
    ending::Ending,
    flaw::{DueStatus, RequestPart, Setback},
    ledger::{SLOW_WORK_US, key_fault, shown_key},
    protocol::{HttpRequest, words},
    servers::PATIENCE_US,
};
