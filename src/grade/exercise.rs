//! What an exercise declares about itself.

use std::rc::Rc;

use serde::Serialize;
use serde_json::value::RawValue;
use tsify::Tsify;

use super::fact::Fact;
use super::flaw::{Failure, Flaw};
use super::harness::{Harness, Task};
use super::run::Run;
use super::trouble::Trouble;
use crate::choice;
use crate::report::Summary;
use crate::sim::TraceEvent;
use crate::time::Micros;

/// What happens to the code in one run. The run is over when this is.
pub type Scene = fn(Rc<Harness>) -> Task;

/// Judges what no single run can show, from all the samples of one case.
pub type Survey = fn(&[Run]) -> (Evidence, Option<Flaw>);

#[derive(Serialize, Tsify)]
pub struct Exercise {
    pub name: &'static str,
    /// The first is a run in which nothing goes wrong. Code that does nothing breaks no safety
    /// property, so the others are tried only once that one passes.
    pub checks: &'static [Check],
    /// Holds every run to the properties of the exercise's lab.
    #[serde(skip)]
    pub(super) audit: fn(&[TraceEvent<Fact>]) -> Option<Failure>,
}

choice! {
    pub enum Level {
        /// The textbook recipe passes it.
        Basic = "basic",
        Production = "production",
        /// Something to look at once the checks are over. It has no right answer.
        Finale = "finale",
    }
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Check {
    pub name: &'static str,
    pub level: Level,
    /// The explorer tries every placement of up to this many faults.
    pub faults_max: usize,
    #[serde(skip)]
    pub(super) troubles: &'static [Trouble],
    /// Variants of the scene.
    #[serde(skip)]
    pub(super) cases: u32,
    /// Runs of each case, with different luck.
    #[serde(skip)]
    pub(super) samples: u32,
    #[serde(skip)]
    pub(super) scene: Scene,
    #[serde(skip)]
    pub(super) survey: Option<Survey>,
}

impl Check {
    pub(super) const fn new(level: Level, name: &'static str, scene: Scene) -> Self {
        Self {
            name,
            level,
            faults_max: 0,
            troubles: &[],
            cases: 1,
            samples: 1,
            scene,
            survey: None,
        }
    }

    pub(super) const fn basic(name: &'static str, scene: Scene) -> Self {
        Self::new(Level::Basic, name, scene)
    }

    pub(super) const fn production(name: &'static str, scene: Scene) -> Self {
        Self::new(Level::Production, name, scene)
    }

    pub(super) const fn faults(self, faults_max: usize, troubles: &'static [Trouble]) -> Self {
        Self { faults_max, troubles, ..self }
    }

    pub(super) const fn cases(self, cases: usize) -> Self {
        Self { cases: cases as u32, ..self }
    }

    pub(super) const fn samples(self, samples: u32) -> Self {
        Self { samples, ..self }
    }

    pub(super) const fn surveyed(self, samples: u32, survey: Survey) -> Self {
        Self { samples, survey: Some(survey), ..self }
    }
}

/// What a survey measured.
#[derive(Clone, Debug, Serialize, Tsify)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Evidence {
    Waits {
        samples: usize,
        waits: Vec<WaitRange>,
    },
    Ledger {
        #[tsify(type = "Record<string, number>")]
        summary: Summary,
        /// Customers who were charged, and whose call then gave up.
        unconfirmed: usize,
    },
    Herd {
        #[tsify(type = "Report | null")]
        report: Option<Box<RawValue>>,
    },
}

/// The wait before one retry, over many runs.
#[derive(Clone, Copy, Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct WaitRange {
    pub shortest_us: Micros,
    pub mean_us: Micros,
    pub longest_us: Micros,
}
