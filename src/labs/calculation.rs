//! A run with nothing to play back: a question and its answer.

use serde_json::value::RawValue;

use super::{Report, Run, Summary};

pub struct Calculation {
    pub summary: Summary,
    pub reason: Option<&'static str>,
    pub detail: Box<RawValue>,
}

impl Run for Calculation {
    fn summary(&self) -> Summary {
        self.summary.clone()
    }

    fn report(&self) -> Report {
        Report::new(self.summary(), Vec::new(), 0, self.detail.clone())
    }

    fn reason(&self) -> Option<&'static str> {
        self.reason
    }
}
