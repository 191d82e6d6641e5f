//! "Would you retry this?" The core's verdict on any method and outcome, with or without a key.

use crate::choice;
use crate::choice::Choice;
use crate::contract::{Lab, Model, NoCause};
use crate::params;
use crate::params::{Field, Problem};
use crate::report::{Calculation, Run, Summary, to_json};
use crate::retry::{Action, Answer, Method, Outcome, Request, classify};

choice! {
    pub enum OutcomeKind {
        /// An answer, with the `status` parameter's code.
        Status = "status",
        Timeout = "timeout",
        NetworkError = "network-error",
        Cancelled = "cancelled",
    }
}

params! {
    pub struct Config {
        /// The request's method.
        method: Method = Field::choice("method", "POST"),
        /// The request carries an idempotency key, the same on every attempt.
        key: bool = Field::switch("key", false),
        /// How the attempt ended.
        outcome: OutcomeKind = Field::choice("outcome", "status"),
        /// The response's status, if there was one.
        status: u32 = Field::count("status", "500", 100, 599),
        /// The response has a `Retry-After` header.
        retry_after: bool = Field::switch("retry-after", false),
    }
}

choice! {
    pub enum ClassifyMetric {
        Retry = "retry",
        Success = "success",
    }
}

pub static LAB: Lab = Lab::of::<Classify>();

/// The report's detail is the [`Verdict`](crate::retry::Verdict).
struct Classify;

impl Model for Classify {
    const NAME: &str = "classify";

    type Config = Config;
    type Metric = ClassifyMetric;
    type Cause = NoCause;

    fn run(config: Config, _seed: u32) -> Result<impl Run + 'static, Problem> {
        let request = Request { method: config.method, has_key: config.key };
        let outcome = match config.outcome {
            OutcomeKind::Status => Outcome::Answer(Answer {
                status: config.status as u16,
                has_retry_after: config.retry_after,
                redirected: false,
            }),
            OutcomeKind::Timeout => Outcome::Timeout,
            OutcomeKind::NetworkError => Outcome::NetworkError,
            OutcomeKind::Cancelled => Outcome::Cancelled,
        };
        let verdict = classify(request, outcome);
        let is = |action| f64::from(verdict.action == action);
        Ok(Calculation {
            summary: Summary::partial(&[
                (ClassifyMetric::Retry, is(Action::Retry)),
                (ClassifyMetric::Success, is(Action::Success)),
            ]),
            reason: Some(verdict.reason.name()),
            detail: to_json(&verdict),
        })
    }
}
