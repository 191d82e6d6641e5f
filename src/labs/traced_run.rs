//! A run that was told by actors and judged from their trace.

use serde::Serialize;

use super::{Report, Run, Summary, Tally, Trial, Violation, to_json};
use crate::sim::{FaultPoint, InjectedFault, Plan, Shape, TraceEvent};

/// A report keeps the events of this many subjects. Its figures count them all.
pub const SUBJECTS_SHOWN_MAX: u32 = 200;

pub struct TracedRun<Fact, Detail> {
    pub plan: Plan,
    pub trace: Vec<TraceEvent<Fact>>,
    pub tally: Tally,
    /// At most one for each property.
    pub violations: Vec<Violation>,
    pub detail: Detail,
}

impl<Fact, Detail> TracedRun<Fact, Detail> {
    fn hazards(&self) -> impl Iterator<Item = &FaultPoint> {
        self.trace.iter().filter_map(|event| event.hazard.as_ref())
    }
}

impl<Fact: Serialize, Detail: Serialize> Run for TracedRun<Fact, Detail> {
    fn summary(&self) -> Summary {
        self.tally.summary()
    }

    fn report(&self) -> Report {
        let over_us = |event: &TraceEvent<Fact>| match event.shape {
            Shape::Message { arrives_us, .. } => arrives_us,
            Shape::Note | Shape::Step => event.at_us,
        };
        let end_us = self.trace.iter().map(over_us).max().unwrap_or(0);
        let shown: Vec<_> =
            self.trace.iter().filter(|event| event.subject <= SUBJECTS_SHOWN_MAX).collect();
        let unused = |strike: &InjectedFault| {
            !self
                .hazards()
                .any(|hazard| hazard.site == strike.site && hazard.fault == Some(strike.fault))
        };
        Report {
            summary: self.summary(),
            series: self.tally.series(),
            end_us,
            detail: to_json(&self.detail),
            trace: to_json(&shown),
            violations: self.violations.clone(),
            unused_faults: self.plan.0.iter().copied().filter(unused).collect(),
        }
    }

    fn trial(&self) -> Trial {
        Trial { hazards: self.hazards().cloned().collect(), violations: self.violations.clone() }
    }
}
