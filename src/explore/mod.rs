//! "Break it": reruns a lab's own code under every placement of a few faults.
//!
//! Finding nothing is evidence about a small instance and these faults, never a proof.

mod search;

use serde::Serialize;
use tsify::Tsify;

pub use search::{Finding, Search};

use crate::labs::{LABS, Lab, Scenario, SearchSpace, Side};
use crate::params::{Param, Problem};
use crate::sim::Plan;

pub const FAULTS_MAX: Param = Param::count("faults", "2", 0, 5);
const RUNS_MAX: usize = 500_000;
const SITES_MAX: usize = 10_000_000;

#[derive(Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Exploration {
    pub lab: &'static str,
    pub faults_max: u32,
    pub runs: usize,
    /// The search stopped at a limit, with plans left untried.
    pub cut_short: bool,
    pub properties: &'static [&'static str],
    pub violations: Vec<Counterexample>,
}

#[derive(Debug, Serialize, Tsify)]
pub struct Counterexample {
    pub property: &'static str,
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
    faults_max: u32,
    progress: &mut dyn FnMut(usize, usize),
) -> Result<Exploration, Problem> {
    let space = search_space(lab)?;
    let mut scenario = side.beside_itself();
    scenario.overlay(space.small)?;

    let mut settings = scenario.a.clone();
    let mut search = Search::new(faults_max as usize, RUNS_MAX).within_sites(SITES_MAX);
    while let Some(plan) = search.next_plan() {
        settings.set_plan(plan.clone());
        search.record(&plan, &(lab.run)(&settings, side.seed)?.trial());
        progress(search.runs, search.planned);
    }

    let mut sound = scenario.clone();
    sound.overlay(space.designs.last().map_or("", |design| design.query))?;
    let beside_sound = Scenario { b: sound.b, ..scenario };
    let violations =
        search.findings.into_iter().map(|found| counterexample(lab, &beside_sound, found));
    Ok(Exploration {
        lab: lab.name,
        faults_max,
        runs: search.runs,
        cut_short: search.cut_short,
        properties: space.properties,
        violations: violations.collect(),
    })
}

pub fn search_space(lab: &Lab) -> Result<&SearchSpace, Problem> {
    lab.search.as_ref().ok_or_else(|| {
        let searchable = LABS.iter().filter(|lab| lab.search.is_some());
        Problem::unknown("lab", lab.name, searchable.map(|lab| lab.name).collect())
    })
}

fn counterexample(lab: &Lab, scenario: &Scenario, found: Finding) -> Counterexample {
    let mut scenario = scenario.clone();
    scenario.a.set_plan(found.plan.clone());
    scenario.b.set_plan(found.plan.clone());
    let link = format!("#/{}?{}&view=story", lab.name, scenario.to_query());
    Counterexample { property: found.violation.property, faults: found.plan, link }
}
