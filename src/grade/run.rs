//! What a run leaves behind.

use serde::Serialize;
use serde_json::value::RawValue;
use tsify::Tsify;

use super::fact::Fact;
use super::flaw::{Clue, Failure};
use super::protocol::{CodeError, LogLevel};
use crate::sim::TraceEvent;
use crate::time::Micros;

#[derive(Clone, Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct ConsoleLine {
    pub at_us: Micros,
    pub level: LogLevel,
    pub text: String,
}

#[derive(Clone, Default)]
pub struct Run {
    pub trace: Vec<TraceEvent<Fact>>,
    pub console: Vec<ConsoleLine>,
    pub failure: Option<Failure>,
    /// It was stopped before the end of its scene.
    pub halted: bool,
    /// The first of each kind, in the order seen.
    pub clues: Vec<Clue>,
    /// The first error that a call threw, unless the run had failed before it.
    pub error: Option<CodeError>,
    /// It ended with a call that waits for nothing that will ever come.
    pub left_hanging: bool,
    /// JSON from a scene that keeps a record of its own instead of a trace.
    pub attachment: Option<Box<RawValue>>,
}
