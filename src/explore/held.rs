//! Which guarantees a run has earned the right to claim.

use crate::contract::Lab;
use crate::link::Side;
use crate::report::{Property, Report};
use crate::sim::Plan;

/// The properties that `side` kept although its faults break them in another of the lab's designs.
/// One that every design keeps was not tested. `report` is the side's own.
///
/// Empty if any fault struck by chance, since another design would not meet the same ones.
pub fn held(lab: &Lab, side: &Side, report: &Report) -> Vec<Property> {
    let Some(space) = &lab.search else { return Vec::new() };
    let mut struck = side.settings.plan().0;
    struck.retain(|placed| !report.unused_faults.contains(placed));
    if struck.len() != report.faults_struck as usize {
        return Vec::new();
    }
    let mut settings = side.settings.clone();
    settings.set_plan(Plan(struck));

    let runs = space.designs.iter().filter_map(|design| {
        settings.with_query(design.query).and_then(|other| lab.run(&other, side.seed)).ok()
    });
    let broken_elsewhere: Vec<_> = runs.flat_map(|run| run.trial().violations).collect();
    let earned = |property: &Property| {
        broken_elsewhere.iter().any(|violation| violation.property == *property)
            && report.violations.iter().all(|violation| violation.property != *property)
    };
    space.properties.iter().copied().filter(earned).collect()
}
