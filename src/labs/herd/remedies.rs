//! What to try against each cause. Every remedy costs a run, so each holds only what it changes.

use super::causes::HerdCause as Cause;
use super::config::{Config, DropExpired, GuardKind};
use crate::actors::retrying::{DEADLINE, STRATEGY, more_attempts, textbook_waits};
use crate::contract::Remedy;
use crate::retry::{Obey, Strategy};
use crate::sim::LEG_MAX_US;
use crate::time::SECOND;

/// A server busier than this has too little to spare for catching up.
const BUSY_PERCENT_MAX: u64 = 80;

pub fn remedies(cause: Cause, config: &Config) -> Vec<Remedy> {
    let first = match cause {
        Cause::BreakerOpen | Cause::NoBudget => {
            return vec![vec![Config::guard.set_to(GuardKind::None)]];
        }
        Cause::PastDeadline => return vec![vec![DEADLINE.set_to(None)]],
        Cause::TimeoutTooShort => return vec![longer_timeout(config)],
        Cause::RetryStorm | Cause::QueuedTooLong => {
            vec![more_workers(config), vec![Config::drop_expired.set_to(DropExpired::Early)]]
        }
        Cause::Full | Cause::NoRetry => vec![more_workers(config)],
        Cause::Outage | Cause::NoWait | Cause::Waves => vec![],
    };
    // Its waits spread the furthest, which is the last hope of a very large burst.
    let widest = vec![STRATEGY.set_to(Strategy::Decorrelated)];
    let attempts = more_attempts(config.policy.attempts_max);
    [first, vec![scattered_waits(config)], attempts, vec![widest]].concat()
}

fn longer_timeout(config: &Config) -> Remedy {
    let slowest_us = config.service_us + config.service_us / 5 + 2 * LEG_MAX_US;
    vec![Config::timeout_us.set_to(config.timeout_us.max(slowest_us.next_multiple_of(SECOND)))]
}

/// No way of retrying makes up for a server that is too small for its stream.
fn more_workers(config: &Config) -> Remedy {
    let work_us = u64::from(config.rate) * config.service_us;
    let needed = (100 * work_us).div_ceil(BUSY_PERCENT_MAX * SECOND);
    vec![Config::workers.set_to(config.workers.max(needed.try_into().unwrap_or(u32::MAX)))]
}

fn scattered_waits(config: &Config) -> Remedy {
    let heeds_badly = config.retry_after_us.is_some() && config.obey != Obey::Jittered;
    let heed = heeds_badly.then(|| Config::obey.set_to(Obey::Jittered));
    heed.into_iter().chain(textbook_waits(config.policy.backoff)).collect()
}
