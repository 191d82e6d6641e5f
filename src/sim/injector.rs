//! The one place that decides whether something goes wrong.
//!
//! A script answers first (a learner's click, or the explorer), then seeded chance.

use std::collections::BTreeMap;

use serde::Serialize;
use tsify::Tsify;

use super::{Fault, Luck, Plan, Site};
use crate::choice::Choice;

/// The faults that can strike a site, each with its probability. A script can place any of them,
/// whatever its probability. Each probability applies if no earlier fault in the list struck.
pub type Risks = Vec<(Fault, f64)>;

/// What could go wrong at a site that a run passed, and what did.
#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
pub struct FaultPoint {
    #[tsify(type = "string")]
    pub site: Site,
    /// Empty once the world is calm.
    pub options: Vec<Fault>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[tsify(optional)]
    pub fault: Option<Fault>,
}

pub struct FaultInjector {
    luck: Luck,
    plan: Plan,
    calm: bool,
    occurrences: BTreeMap<(u32, &'static str), u32>,
}

impl FaultInjector {
    pub fn new(luck: Luck, plan: Plan) -> Self {
        Self { luck, plan, calm: false, occurrences: BTreeMap::new() }
    }

    /// The site of the next occurrence of `name` for `subject`.
    pub fn next_site(&mut self, name: &'static str, subject: u32) -> Site {
        let nth = self.occurrences.entry((subject, name)).or_default();
        *nth += 1;
        Site { name, subject, nth: *nth, copy: false }
    }

    pub fn decide(&self, site: Site, risks: &[(Fault, f64)]) -> FaultPoint {
        if self.calm {
            return FaultPoint { site, options: Vec::new(), fault: None };
        }
        let options: Vec<Fault> = risks.iter().map(|(fault, _)| *fault).collect();
        let scripted = self.plan.fault_at(site).filter(|fault| options.contains(fault));
        let by_chance = || {
            let strikes = |(fault, chance): &&(Fault, f64)| {
                *chance > 0.0 && site.roll(self.luck, fault.name()) < *chance
            };
            risks.iter().find(strikes).map(|(fault, _)| *fault)
        };
        FaultPoint { site, options, fault: scripted.or_else(by_chance) }
    }

    /// From now on nothing goes wrong.
    pub fn calm(&mut self) {
        self.calm = true;
    }
}

impl Site {
    /// A draw that belongs to this site, whatever else has happened in the run.
    pub fn roll(self, luck: Luck, purpose: &str) -> f64 {
        luck.of(self.name).of(purpose).roll(self.subject, self.nth * 2 + u32::from(self.copy))
    }
}
