//! What a `Retry-After` header asks for, beside what `parseInt` makes of it.

mod parse_int;

use serde::Serialize;
use tsify::Tsify;

use self::parse_int::{parse_int, timer_ms};
use super::retrying::DEADLINE;
use super::signature::header_value;
use super::{Calculation, Lab, Run, Summary, to_json};
use crate::choice;
use crate::choice::Choice;
use crate::params::{Param, Problem, Settings};
use crate::retry::{Failure, Next, Obey, Policy, Progress, parse_retry_after};
use crate::sim::Luck;
use crate::time::{MILLISECOND, SECOND, duration, micros};

const VALUE: Param = Param::text("value", "Sun, 06 Nov 1994 08:49:37 GMT", 4_096);
const NOW: Param = Param::seconds("now", "784111657", 0, u32::MAX);

pub static LAB: Lab =
    Lab { name: "retry-after", params: &[VALUE, NOW, DEADLINE], presets: &[], search: None, run };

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

fn run(settings: &Settings, seed: u32) -> Result<Box<dyn Run>, Problem> {
    let value = header_value(settings.text(&VALUE), "Retry-After");
    let hint = parse_retry_after(value, duration(settings.micros(&NOW)));
    let hint_us = hint.map(micros);
    let parsed = parse_int(value);
    let form = match (hint_us, parsed) {
        (None, _) => HintForm::Malformed,
        (Some(u64::MAX), _) => HintForm::Saturated,
        (Some(_), Some(_)) => HintForm::Seconds,
        (Some(0), None) => HintForm::PastDate,
        (Some(_), None) => HintForm::Date,
    };

    let deadline = settings.micros_if_set(&DEADLINE).map(duration);
    let policy = Policy { obey: Obey::Exact, deadline, ..Policy::default() };
    let failure = Failure { elapsed: duration(0), retry_after: hint };
    let roll = Luck::new(seed).of("jitter").roll(1, 1);
    let mut progress = Progress::default();
    let gives_up = matches!(policy.after_failure(&mut progress, failure, roll), Next::GiveUp(_));
    let wait_ms = (micros(hint.unwrap_or(progress.backoff)) / MILLISECOND) as f64;

    let asked_ms = parsed.map(|seconds| seconds * (SECOND / MILLISECOND) as f64);
    let parse_int = match asked_ms {
        None => ParseIntResult::NotANumber,
        Some(_) if hint_us.is_none() => ParseIntResult::Misread,
        Some(asked_ms) if asked_ms > timer_ms(Some(asked_ms)) => ParseIntResult::Overflow,
        Some(_) => ParseIntResult::Right,
    };
    let summary = vec![
        ("valid", f64::from(hint_us.is_some())),
        ("waitMs", wait_ms),
        ("givesUp", f64::from(gives_up)),
        ("parseIntMs", timer_ms(asked_ms)),
    ];
    Ok(Box::new(Calculation {
        summary: Summary(summary),
        reason: Some(form.name()),
        detail: to_json(&RetryAfterDetail { form, parsed, parse_int }),
    }))
}
