//! A run that was played by actors and judged from their trace.

use serde::Serialize;

use super::{Harms, Report, Run, Summary, Tally, Trial, Violation, to_json};
use crate::choice::Choice;
use crate::params::Problem;
use crate::sim::{FaultPoint, InjectedFault, Plan, Shape, TraceEvent};

/// A report keeps the events of this many subjects. Its figures count them all.
pub const SUBJECTS_SHOWN_MAX: u32 = 200;
/// With more than this, reading and drawing a report would freeze the page.
const EVENTS_SHOWN_MAX: u64 = 100_000;

/// What a lab reads off its trace.
pub struct Audit<Metric, Detail> {
    pub tally: Tally<Metric>,
    /// At most one for each property.
    pub violations: Vec<Violation>,
    /// What the lab's own picture needs.
    pub detail: Detail,
}

pub struct TracedRun<Fact, Metric, Detail> {
    pub plan: Plan,
    pub trace: Vec<TraceEvent<Fact>>,
    pub audit: Audit<Metric, Detail>,
    pub harms: Harms,
    /// The parameters to lower for a shorter trace.
    pub size: &'static [&'static str],
}

impl<Fact, Metric, Detail> TracedRun<Fact, Metric, Detail> {
    fn points(&self) -> impl Iterator<Item = &FaultPoint> {
        self.trace.iter().filter_map(|event| event.point.as_ref())
    }
}

impl<Fact: Serialize, Metric: Choice, Detail: Serialize> Run for TracedRun<Fact, Metric, Detail> {
    fn summary(&self) -> Summary {
        self.audit.tally.summary()
    }

    fn report(&self) -> Result<Report, Problem> {
        let shown: Vec<_> =
            self.trace.iter().filter(|event| event.subject <= SUBJECTS_SHOWN_MAX).collect();
        Problem::unless_within("events to draw", shown.len() as u64, EVENTS_SHOWN_MAX, self.size)?;
        let over_us = |event: &TraceEvent<Fact>| match event.shape {
            Shape::Message { arrives_us, .. } => arrives_us,
            Shape::Note | Shape::Step => event.at_us,
        };
        let unused = |placed: &InjectedFault| {
            !self
                .points()
                .any(|point| point.site == placed.site && point.fault == Some(placed.fault))
        };
        Ok(Report {
            summary: self.summary(),
            series: self.audit.tally.series(),
            end_us: self.trace.iter().map(over_us).max().unwrap_or(0),
            detail: to_json(&self.audit.detail),
            trace: to_json(&shown),
            violations: self.audit.violations.clone(),
            faults_struck: self.trace.iter().filter_map(TraceEvent::fault).count() as u32,
            unused_faults: self.plan.0.iter().copied().filter(unused).collect(),
        })
    }

    fn steps(&self) -> u64 {
        self.trace.len() as u64
    }

    fn harms(&self) -> Harms {
        self.harms.clone()
    }

    fn trial(&self) -> Trial {
        Trial {
            points: self.points().cloned().collect(),
            violations: self.audit.violations.clone(),
        }
    }
}

/// The events of each subject in turn, starting with subject 1.
pub fn stories<Fact>(trace: &[TraceEvent<Fact>]) -> Vec<Vec<&TraceEvent<Fact>>> {
    let mut stories: Vec<Vec<_>> = Vec::new();
    for event in trace {
        stories.resize_with(stories.len().max(event.subject as usize), Vec::new);
        stories[event.subject as usize - 1].push(event);
    }
    stories
}
