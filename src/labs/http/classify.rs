//! "Would you retry this?" The core's verdict on any method and outcome, with or without a key.

use crate::choice;
use crate::choice::Choice;
use crate::labs::{Calculation, Lab, Run, Summary, to_json};
use crate::params::{Param, Problem, Settings};
use crate::retry::{Action, Method, Outcome, Request, classify};

choice! {
    pub enum OutcomeKind {
        /// An answer, with the `status` parameter's code.
        Status = "status",
        Timeout = "timeout",
        NetworkError = "network-error",
        Cancelled = "cancelled",
    }
}

const METHOD: Param = Param::choice::<Method>("method", "POST");
const KEY: Param = Param::switch("key", "off");
const OUTCOME: Param = Param::choice::<OutcomeKind>("outcome", "status");
const STATUS: Param = Param::count("status", "500", 100, 599);

pub static LAB: Lab = Lab {
    name: "classify",
    params: &[METHOD, KEY, OUTCOME, STATUS],
    presets: &[],
    search: None,
    run,
};

/// The report's detail is the [`Verdict`](crate::retry::Verdict).
fn run(settings: &Settings, _seed: u32) -> Result<Box<dyn Run>, Problem> {
    let request = Request { method: settings.choice(&METHOD), has_key: settings.is_on(&KEY) };
    let outcome = match settings.choice(&OUTCOME) {
        OutcomeKind::Status => Outcome::Status(settings.count(&STATUS) as u16),
        OutcomeKind::Timeout => Outcome::Timeout,
        OutcomeKind::NetworkError => Outcome::NetworkError,
        OutcomeKind::Cancelled => Outcome::Cancelled,
    };
    let verdict = classify(request, outcome);
    let is = |action| f64::from(verdict.action == action);
    Ok(Box::new(Calculation {
        summary: Summary(vec![("retry", is(Action::Retry)), ("success", is(Action::Success))]),
        reason: Some(verdict.reason.name()),
        detail: to_json(&verdict),
    }))
}
