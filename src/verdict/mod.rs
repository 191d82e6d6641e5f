//! What may be said of a run, and of the design that made it. Everything here is evidence: a
//! cause is read off the trace, a fix is one that worked when tried, and a design is called broken
//! only when something broke it.

mod finding;
mod trials;

use serde::Serialize;
use tsify::Tsify;

pub use finding::{Finding, Fix, findings};

use crate::contract::Lab;
use crate::explore::{Counterexample, Effort, explore, held};
use crate::link::Side;
use crate::params::Problem;
use crate::report::{Property, Report};

/// Enough for every design in the labs, and quick enough to follow a slider.
const QUICK_SEARCH: Effort = Effort { faults_max: 2, runs_max: 2_000, points_max: 50_000 };

#[derive(Debug, Serialize, Tsify)]
pub struct RunVerdict {
    pub findings: Vec<Finding>,
    /// Properties that this run kept, but that a fault or two would break.
    pub weaknesses: Vec<Counterexample>,
    /// Properties that this run kept under placed faults that break them in another design.
    pub held: Vec<Property>,
    /// The run or the search has shown a mistake in the design.
    pub broken: bool,
}

#[derive(Debug, Serialize, Tsify)]
pub struct JudgedRun {
    pub report: Report,
    pub verdict: RunVerdict,
}

pub fn judge(lab: &Lab, side: &Side) -> Result<JudgedRun, Problem> {
    let run = lab.run(&side.settings, side.seed)?;
    let (report, harms) = (run.report()?, run.harms());
    // The trials that follow must not each have to fit beside this run's trace.
    drop(run);
    let findings = findings(lab, side, harms);

    let search =
        lab.search.as_ref().and_then(|_| explore(lab, side, QUICK_SEARCH, &mut |_, _| {}).ok());
    let mut weaknesses = search.map_or_else(Vec::new, |search| search.violations);
    let broken = !weaknesses.is_empty() || findings.iter().any(|found| lab.is_flaw(found.cause));
    weaknesses.retain(|weak| report.violations.iter().all(|shown| shown.property != weak.property));
    let held = held(lab, side, &report);
    Ok(JudgedRun { report, verdict: RunVerdict { findings, weaknesses, held, broken } })
}
