//! What a call into the learner's code leaves behind, and what a whole run does.

use serde::Serialize;
use serde_json::value::RawValue;
use tsify::Tsify;

use super::flaw::Failure;
use super::{Fact, Flaw};
use crate::sim::TraceEvent;
use crate::time::Micros;

/// How a call into the code ended.
pub struct Ending {
    /// Of the response that it returned or the error that it threw, if that has one.
    pub status: Option<u16>,
    /// The value as text, which is empty for `undefined`, or the error.
    pub result: Result<String, Flaw>,
}

impl Ending {
    /// What a web framework would answer on the handler's behalf.
    pub fn http_status(&self) -> u16 {
        self.status.unwrap_or(if self.result.is_ok() { 200 } else { 500 })
    }
}

#[derive(Clone, Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct ConsoleLine {
    pub at_us: Micros,
    pub level: String,
    pub text: String,
}

/// A run that is over.
#[derive(Clone, Default)]
pub struct Run {
    pub trace: Vec<TraceEvent<Fact>>,
    pub console: Vec<ConsoleLine>,
    pub failure: Option<Failure>,
    /// It was stopped before the end of its scene.
    pub halted: bool,
    /// The first error that looked like a mistake in the code rather than a decision, or a call
    /// left waiting for nothing.
    pub slip: Option<Flaw>,
    /// The first error of any kind, unless the run had failed before it.
    pub error: Option<Flaw>,
    /// JSON from a scene that keeps a record of its own instead of a trace.
    pub attachment: Option<Box<RawValue>>,
}
