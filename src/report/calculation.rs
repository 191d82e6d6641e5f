//! A run with nothing to play back: a question and its answer.

use serde_json::value::RawValue;

use super::{Report, Run, Summary};
use crate::params::Problem;

pub struct Calculation {
    pub summary: Summary,
    pub reason: Option<&'static str>,
    pub detail: Box<RawValue>,
}

impl Run for Calculation {
    fn summary(&self) -> Summary {
        self.summary.clone()
    }

    fn report(&self) -> Result<Report, Problem> {
        Ok(Report::new(self.summary(), Vec::new(), 0, self.detail.clone()))
    }

    fn steps(&self) -> u64 {
        1
    }

    fn reason(&self) -> Option<&'static str> {
        self.reason
    }
}
