//! What a game makes of the moves so far.

use serde_json::value::RawValue;

use super::figures::RoundFigures;
use crate::params::Problem;
use crate::report::{Report, Run, Summary, Violation, to_json};

#[derive(Default)]
pub struct Position {
    /// The moves that may come next.
    pub options: Vec<String>,
    /// One for each side.
    pub runs: Vec<Box<dyn Run>>,
    pub paused_at: Option<String>,
}

impl Position {
    pub fn of(run: Box<dyn Run>, options: &[&str]) -> Self {
        let options = options.iter().map(|&option| option.to_owned()).collect();
        Self { options, runs: vec![run], paused_at: None }
    }

    pub fn is_over(&self) -> bool {
        self.options.is_empty()
    }

    pub fn figures(&self) -> RoundFigures {
        RoundFigures::of(&self.runs.iter().map(|run| run.summary()).collect::<Vec<_>>())
    }
}

/// The place of a move among those that are open. Only a link can hold any other.
pub fn choose(made: &str, options: &[&str]) -> Result<usize, Problem> {
    let place = options.iter().position(|option| option.eq_ignore_ascii_case(made));
    place.ok_or_else(|| Problem::IllegalMove { value: Problem::quote(made) })
}

/// A run that a game staged itself, since no lab's settings could describe it.
pub struct StagedRun {
    pub summary: Summary,
    pub trace: Box<RawValue>,
    pub detail: Box<RawValue>,
    pub violations: Vec<Violation>,
}

impl StagedRun {
    pub fn new(summary: Summary, trace: Box<RawValue>, violations: Vec<Violation>) -> Self {
        Self { summary, trace, detail: to_json(&[0u8; 0]), violations }
    }
}

impl Run for StagedRun {
    fn summary(&self) -> Summary {
        self.summary.clone()
    }

    fn report(&self) -> Result<Report, Problem> {
        let bare = Report::new(self.summary(), Vec::new(), 0, self.detail.clone());
        Ok(Report { trace: self.trace.clone(), violations: self.violations.clone(), ..bare })
    }

    fn steps(&self) -> u64 {
        1
    }
}
