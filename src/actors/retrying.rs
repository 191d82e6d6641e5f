//! The parameters of a retrying caller, shared by every lab that has one.

use crate::params::{Declared, Field, Param, Problem, Setting, Settings};
use crate::retry::{Backoff, Obey, Policy, Strategy};
use crate::sim::Luck;
use crate::time::{Micros, duration, micros};

pub const STRATEGY: Field<Strategy> =
    Field::choice("backoff", "additive").meaning("How the wait before each retry is chosen.");
pub const ATTEMPTS: Field<u32> = Field::count("attempts", "5", 1, 100)
    .sliding_to(10)
    .meaning("The most attempts, counting the first.");
pub const BASE: Field<Micros> = Field::millis("base-ms", "300", 0, 600_000)
    .sliding_to(2_000)
    .meaning("The first wait, which the backoff grows from.");
pub const CAP: Field<Micros> = Field::millis("cap-ms", "30000", 0, 3_600_000)
    .sliding_to(60_000)
    .meaning("The longest backoff.");
pub const DEADLINE: Field<Option<Micros>> = Field::millis("deadline-ms", "0", 0, 3_600_000)
    .or_none()
    .sliding_to(30_000)
    .meaning("No attempt starts this long after the first. 0 is no deadline.");
pub const TIMEOUT: Field<Micros> = Field::millis("timeout-ms", "1000", 1, 600_000)
    .sliding_to(5_000)
    .meaning("How long each attempt waits for its answer.");

/// A lab gives one of them its own default with `BackoffFields { cap: …, ..BACKOFF }`.
pub struct BackoffFields {
    pub strategy: Field<Strategy>,
    pub base: Field<Micros>,
    pub cap: Field<Micros>,
}

pub const BACKOFF: BackoffFields = BackoffFields { strategy: STRATEGY, base: BASE, cap: CAP };

impl Declared for Backoff {
    type Declaration = BackoffFields;

    fn params(fields: &BackoffFields) -> Vec<Param> {
        vec![fields.strategy.param, fields.base.param, fields.cap.param]
    }

    fn read(fields: &BackoffFields, settings: &Settings) -> Result<Self, Problem> {
        Ok(Self {
            strategy: settings.get(&fields.strategy),
            base: duration(settings.get(&fields.base)),
            cap: duration(settings.get(&fields.cap)),
        })
    }
}

pub struct PolicyFields {
    pub attempts: Field<u32>,
    pub backoff: BackoffFields,
    pub deadline: Field<Option<Micros>>,
}

pub const POLICY: PolicyFields =
    PolicyFields { attempts: ATTEMPTS, backoff: BACKOFF, deadline: DEADLINE };

impl Declared for Policy {
    type Declaration = PolicyFields;

    fn params(PolicyFields { attempts, backoff, deadline }: &PolicyFields) -> Vec<Param> {
        let BackoffFields { strategy, base, cap } = backoff;
        vec![strategy.param, attempts.param, base.param, cap.param, deadline.param]
    }

    fn read(fields: &PolicyFields, settings: &Settings) -> Result<Self, Problem> {
        Ok(Self {
            backoff: Backoff::read(&fields.backoff, settings)?,
            attempts_max: settings.get(&fields.attempts),
            deadline: settings.get(&fields.deadline).map(duration),
            obey: Obey::Jittered,
        })
    }
}

/// Remedies for running out of attempts, the most modest first.
pub fn more_attempts(attempts: u32) -> Vec<Vec<Setting>> {
    let higher = [5, 10, 20, 50].into_iter().filter(|&more| more > attempts);
    higher.map(|more| vec![ATTEMPTS.set_to(more)]).collect()
}

/// Whatever `ours` lacks of the textbook recipe: waits that grow, have jitter and are long enough.
pub fn textbook_waits(ours: Backoff) -> Vec<Setting> {
    let sound = Backoff::default();
    let in_step =
        matches!(ours.strategy, Strategy::Immediate | Strategy::Fixed | Strategy::Exponential);
    let changes = [
        in_step.then(|| STRATEGY.set_to(sound.strategy)),
        (ours.base < sound.base).then(|| BASE.set_to(micros(sound.base))),
        (ours.cap < sound.cap).then(|| CAP.set_to(micros(sound.cap))),
    ];
    changes.into_iter().flatten().collect()
}

/// The jitter for one subject's failures, in turn.
pub fn rolls(jitter: Luck, subject: u32) -> impl FnMut() -> f64 {
    let mut failures = 0;
    move || {
        failures += 1;
        jitter.roll(subject, failures - 1)
    }
}
