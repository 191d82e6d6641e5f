//! What happened in a run. Ledgers, verdicts and sequence diagrams are all derived from this.

use serde::Serialize;
use tsify::Tsify;

use super::{Fault, FaultPoint};
use crate::time::Micros;

/// A column of a sequence diagram: `client`, `server`, `bank`.
pub type Lane = &'static str;

/// A lab's fact `F`, at a time and a place.
#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct TraceEvent<F> {
    /// Its position in the whole trace.
    pub id: u32,
    pub at_us: Micros,
    /// Whose story this is, counted from 1.
    pub subject: u32,
    #[tsify(type = "string")]
    pub lane: Lane,
    pub shape: Shape,
    /// Absent for a step, which its site names.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[tsify(optional)]
    pub fact: Option<F>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[tsify(optional)]
    pub point: Option<FaultPoint>,
}

impl<F> TraceEvent<F> {
    /// The fault that struck here.
    pub fn fault(&self) -> Option<Fault> {
        self.point.as_ref()?.fault
    }

    pub fn is_lost(&self) -> bool {
        self.fault() == Some(Fault::Lose)
    }

    /// A message that the network duplicated, rather than one that its sender sent.
    pub fn is_copy(&self) -> bool {
        matches!(self.shape, Shape::Message { copy: true, .. })
    }

    pub fn is_crash(&self) -> bool {
        self.shape == Shape::Step && self.fault().is_some()
    }

    pub fn crashed_at(&self, site: &str) -> bool {
        self.is_crash() && self.point.as_ref().is_some_and(|point| point.site.name == site)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Tsify)]
#[serde(tag = "type", rename_all = "kebab-case", rename_all_fields = "camelCase")]
pub enum Shape {
    /// Something that the lane did or concluded.
    Note,
    /// A gap between two actions, where the lane could crash.
    Step,
    /// For a lost message, `arrives_us` is when it would have arrived.
    Message { to: &'static str, arrives_us: Micros, copy: bool },
}
