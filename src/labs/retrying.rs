//! The parameters of a retrying client, shared by every lab that has one.

use crate::params::{Param, Settings};
use crate::retry::{Backoff, Obey, Policy, Strategy};
use crate::sim::Luck;
use crate::time::duration;

pub const BACKOFF: Param = Param::choice::<Strategy>("backoff", "additive");
pub const ATTEMPTS: Param = Param::count("attempts", "5", 1, 100).sliding_to(10);
pub const BASE: Param = Param::millis("base-ms", "300", 0, 600_000).sliding_to(2_000);
pub const CAP: Param = Param::millis("cap-ms", "30000", 0, 3_600_000).sliding_to(60_000);
/// 0 is no deadline.
pub const DEADLINE: Param = Param::millis("deadline-ms", "0", 0, 3_600_000).sliding_to(30_000);
pub const TIMEOUT: Param = Param::millis("timeout-ms", "1000", 1, 600_000).sliding_to(5_000);

pub fn backoff(settings: &Settings) -> Backoff {
    Backoff {
        strategy: settings.choice(&BACKOFF),
        base: duration(settings.micros(&BASE)),
        cap: duration(settings.micros(&CAP)),
    }
}

pub fn policy(settings: &Settings) -> Policy {
    Policy {
        backoff: backoff(settings),
        attempts_max: settings.count(&ATTEMPTS),
        deadline: settings.micros_if_set(&DEADLINE).map(duration),
        obey: Obey::Jittered,
    }
}

/// The jitter for one subject's failures, in turn.
pub fn rolls(jitter: Luck, subject: u32) -> impl FnMut() -> f64 {
    let mut failures = 0;
    move || {
        failures += 1;
        jitter.roll(subject, failures - 1)
    }
}
