//! What a `Retry-After` header asks for, beside what `parseInt` makes of it.

mod parse_int;

use serde::Serialize;
use tsify::Tsify;

use self::parse_int::{parse_int, timer_ms};
use super::signature::header_value;
use crate::actors::retrying::DEADLINE;
use crate::choice;
use crate::choice::Choice;
use crate::contract::{Lab, Model, NoCause};
use crate::params;
use crate::params::{Field, Problem};
use crate::report::{Calculation, Run, Summary, to_json};
use crate::retry::{Failure, Next, Obey, Policy, Progress, parse_retry_after};
use crate::sim::Luck;
use crate::time::{MILLISECOND, Micros, SECOND, duration, micros};

params! {
    pub struct Config {
        /// The header's value.
        value: String = Field::text("value", "Sun, 06 Nov 1994 08:49:37 GMT", 4_096),
        /// The client's clock, in seconds since 1970.
        now_us: Micros = Field::seconds("now", "784111657", 0, u32::MAX),
        deadline_us: Option<Micros> = DEADLINE,
    }
}

choice! {
    pub enum RetryAfterMetric {
        Valid = "valid",
        WaitMs = "waitMs",
        GivesUp = "givesUp",
        ParseIntMs = "parseIntMs",
    }
}

pub static LAB: Lab = Lab::of::<RetryAfter>();

choice! {
    pub enum HintForm {
        Seconds = "seconds",
        /// More seconds than can be counted.
        Saturated = "saturated",
        Date = "date",
        PastDate = "past-date",
        /// The client falls back on its backoff.
        Malformed = "malformed",
    }
}

choice! {
    /// How `setTimeout(retry, parseInt(value) * 1000)` compares with the right wait.
    pub enum ParseIntResult {
        Right = "right",
        /// `NaN`, which a timer takes as "now".
        NotANumber = "not-a-number",
        /// Past 2³¹ − 1 ms a timer overflows.
        Overflow = "overflow",
        /// It found a number in a malformed header.
        Misread = "misread",
    }
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct RetryAfterDetail {
    pub form: HintForm,
    /// What `parseInt` returns. Absent for `NaN`.
    pub parsed: Option<f64>,
    pub parse_int: ParseIntResult,
}

struct RetryAfter;

impl Model for RetryAfter {
    const NAME: &str = "retry-after";

    type Config = Config;
    type Metric = RetryAfterMetric;
    type Cause = NoCause;

    fn run(config: Config, seed: u32) -> Result<impl Run + 'static, Problem> {
        let value = header_value(&config.value, "Retry-After");
        let hint = parse_retry_after(value, duration(config.now_us));
        let hint_us = hint.map(micros);
        let parsed = parse_int(value);
        let form = match (hint_us, parsed) {
            (None, _) => HintForm::Malformed,
            (Some(u64::MAX), _) => HintForm::Saturated,
            (Some(_), Some(_)) => HintForm::Seconds,
            (Some(0), None) => HintForm::PastDate,
            (Some(_), None) => HintForm::Date,
        };

        let deadline = config.deadline_us.map(duration);
        let policy = Policy { obey: Obey::Exact, deadline, ..Policy::default() };
        let failure = Failure { elapsed: duration(0), retry_after: hint };
        let roll = Luck::new(seed).of("jitter").roll(1, 1);
        let mut progress = Progress::default();
        let gives_up =
            matches!(policy.after_failure(&mut progress, failure, roll), Next::GiveUp(_));
        let wait_ms = (micros(hint.unwrap_or(progress.backoff)) / MILLISECOND) as f64;

        let asked_ms = parsed.map(|seconds| seconds * (SECOND / MILLISECOND) as f64);
        let parse_int = match asked_ms {
            None => ParseIntResult::NotANumber,
            Some(_) if hint_us.is_none() => ParseIntResult::Misread,
            Some(asked_ms) if asked_ms > timer_ms(Some(asked_ms)) => ParseIntResult::Overflow,
            Some(_) => ParseIntResult::Right,
        };
        let summary = [
            (RetryAfterMetric::Valid, f64::from(hint_us.is_some())),
            (RetryAfterMetric::WaitMs, wait_ms),
            (RetryAfterMetric::GivesUp, f64::from(gives_up)),
            (RetryAfterMetric::ParseIntMs, timer_ms(asked_ms)),
        ];
        Ok(Calculation {
            summary: Summary::partial(&summary),
            reason: Some(form.name()),
            detail: to_json(&RetryAfterDetail { form, parsed, parse_int }),
        })
    }
}
