//! "Break it": reruns a lab's own code under every placement of a few faults.
//!
//! Finding nothing is evidence about a small instance and these faults, never a proof.

mod held;
mod search;

use serde::Serialize;
use tsify::Tsify;

pub use held::held;
pub use search::{Search, ShortestFailure};

use crate::contract::{Lab, SearchSpace};
use crate::labs::LABS;
use crate::link::{Scenario, Side};
use crate::params::{Field, Problem};
use crate::report::{Harm, Property};
use crate::sim::Plan;

pub const FAULTS_MAX: Field<u32> = Field::count("faults", "2", 0, 5);

/// How far a search goes.
#[derive(Clone, Copy)]
pub struct Effort {
    /// In one run.
    pub faults_max: u32,
    pub runs_max: usize,
    /// Fault points reached, in all runs together.
    pub points_max: usize,
}

impl Effort {
    pub fn thorough(faults_max: u32) -> Self {
        Self { faults_max, runs_max: 500_000, points_max: 10_000_000 }
    }
}

#[derive(Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Exploration {
    pub lab: &'static str,
    pub faults_max: u32,
    pub runs: usize,
    /// The search stopped at a limit, with plans left untried.
    pub cut_short: bool,
    pub properties: &'static [Property],
    pub violations: Vec<Counterexample>,
    /// Harms that no property forbids, such as a second email.
    pub tolerated: Vec<ToleratedHarm>,
}

/// A harm in a run that kept every property.
#[derive(Debug, Serialize, Tsify)]
pub struct ToleratedHarm {
    /// A name in the summary.
    pub harm: &'static str,
    /// As few as will cause it.
    #[tsify(type = "string[]")]
    pub faults: Plan,
}

#[derive(Debug, Serialize, Tsify)]
pub struct Counterexample {
    pub property: Property,
    /// As few as will break it.
    #[tsify(type = "string[]")]
    pub faults: Plan,
    /// Plays the run on side a, beside the lab's sound design under the same faults.
    pub link: String,
}

/// Searches a small instance of `side`. `progress` hears the runs done and the runs planned.
pub fn explore(
    lab: &Lab,
    side: &Side,
    Effort { faults_max, runs_max, points_max }: Effort,
    progress: &mut dyn FnMut(usize, usize),
) -> Result<Exploration, Problem> {
    let space = search_space(lab)?;
    let mut settings = side.small(lab)?.settings;
    let mut search = Search::new(faults_max as usize, runs_max).within_points(points_max);
    let mut tolerated: Vec<ToleratedHarm> = Vec::new();
    while let Some(plan) = search.next_plan() {
        settings.set_plan(plan.clone());
        let run = lab.run(&settings, side.seed)?;
        let trial = run.trial();
        for Harm { metric, .. } in run.harms().sorted() {
            if trial.violations.is_empty() && tolerated.iter().all(|known| known.harm != metric) {
                tolerated.push(ToleratedHarm { harm: metric, faults: plan.clone() });
            }
        }
        search.record(&plan, &trial);
        progress(search.runs, search.planned);
    }

    // The link keeps the side's own size, so that the lab's other tabs still show all of it.
    let sound = side.settings.with_query(space.designs.last().map_or("", |design| design.query))?;
    let beside_sound = Scenario { b: sound, ..side.beside_itself() };
    let violations =
        search.failures.into_iter().map(|found| counterexample(lab, &beside_sound, found));
    Ok(Exploration {
        lab: lab.name,
        faults_max,
        runs: search.runs,
        cut_short: search.cut_short,
        properties: space.properties,
        violations: violations.collect(),
        tolerated,
    })
}

pub fn search_space(lab: &Lab) -> Result<&SearchSpace, Problem> {
    lab.search.as_ref().ok_or_else(|| {
        let searchable = LABS.iter().filter(|lab| lab.search.is_some());
        Problem::unknown("lab", lab.name, searchable.map(|lab| lab.name).collect())
    })
}

fn counterexample(lab: &Lab, scenario: &Scenario, found: ShortestFailure) -> Counterexample {
    let mut scenario = scenario.clone();
    scenario.a.set_plan(found.plan.clone());
    scenario.b.set_plan(found.plan.clone());
    let link = format!("#/{}?{}&view=story", lab.name, scenario.to_query());
    Counterexample { property: found.violation.property, faults: found.plan, link }
}
