//! What probability predicts, for attempts that fail independently and never overlap.

use super::audit::PaymentsMetric as Metric;
use super::config::{Config, StoreKind};
use crate::actors::customer::KeyUse;
use crate::report::Summary;
use crate::sim::LEG_MAX_US;
use crate::time::{Micros, micros};

/// `None` where the settings leave the formulas' assumptions.
pub fn expected(config: &Config) -> Option<Summary> {
    let overlaps = config.charge_us.1 + 2 * LEG_MAX_US >= config.timeout_us;
    let only_losses = config.crash == 0.0 && config.reuse_key == 0.0 && config.plan.0.is_empty();
    let refused = config.require_key && config.key == KeyUse::None;
    if overlaps || !only_losses || refused || config.follow_up || config.policy.deadline.is_some() {
        return None;
    }

    let n = f64::from(config.policy.attempts_max);
    let (a, b) = (config.lose_request, config.lose_response);
    let fails = a + (1.0 - a) * b;
    let (all_fail, none_arrives) = (libm::pow(fails, n), libm::pow(a, n));
    let attempts = if fails < 1.0 { (1.0 - all_fail) / (1.0 - fails) } else { n };
    let (charges, double_charged) = if deduplicates(config)? {
        (1.0 - none_arrives, 0.0)
    } else {
        let one_arrives = n * (1.0 - a) * libm::pow(a, n - 1.0);
        ((1.0 - a) * attempts, b * (1.0 - none_arrives - one_arrives).max(0.0))
    };

    let per_payment = [
        (Metric::Attempts, attempts),
        (Metric::Charges, charges),
        (Metric::Confirmed, 1.0 - all_fail),
        (Metric::DoubleCharged, double_charged),
        (Metric::ChargedUnconfirmed, all_fail - none_arrives),
    ];
    let payments = f64::from(config.payments);
    Some(Summary::partial(&per_payment.map(|(metric, value)| (metric, value * payments))))
}

/// `None` if it depends on timing, because a key may expire between attempts.
fn deduplicates(config: &Config) -> Option<bool> {
    if config.key != KeyUse::Stable || config.forwards_key() || config.store == StoreKind::None {
        return Some(config.key == KeyUse::Stable && config.forwards_key());
    }
    let retries = config.policy.attempts_max as usize - 1;
    let longest_waits_us = config.policy.backoff.waits(|| 1.0).map(micros).take(retries);
    let longest_us: Micros = longest_waits_us.map(|wait_us| wait_us + config.timeout_us).sum();
    (longest_us + LEG_MAX_US < config.ttl_us).then_some(true)
}
