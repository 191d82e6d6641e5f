//! What happened to one side and why. Each case is claimed only when the run itself shows it.

use serde::Serialize;
use tsify::Tsify;

use super::config::{Outage, Setup};
use super::environment::{Ending, Heard};
use super::figures::{CLOSING_US, HerdMetric as Metric};
use super::picture::{HerdDetail, SampledClient};
use crate::choice;
use crate::report::Summary;
use crate::retry::{Obey, Strategy};
use crate::sim::LEG_MAX_US;

#[derive(Clone, Copy, Serialize, Tsify)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum HerdFinding {
    Nobody,
    NoRetryNeeded,
    AllServed {
        jittered: bool,
    },
    /// At the end of the stream, new clients alone would fit, and retries keep the server behind.
    Collapsed,
    GaveUp {
        cause: Option<HerdCause>,
        recovered: bool,
    },
}

choice! {
    /// What most often ended the clients that gave up.
    pub enum HerdCause {
        Breaker = "breaker",
        Budget = "budget",
        /// The last attempt arrived during the outage.
        Outage = "outage",
        TimedOut = "timed-out",
        /// The last attempt found no room. The three that follow say more exactly why.
        Full = "full",
        NoRetry = "no-retry",
        NoWait = "no-wait",
        /// Equal waits brought them back together, to a server that was idle most of the time.
        Waves = "waves",
    }
}

pub fn find(setup: &Setup, summary: &Summary, detail: &HerdDetail) -> HerdFinding {
    let figure = |metric| summary.figure(metric);
    let (strategy, server) = (setup.policy.backoff.strategy, setup.server);
    let hinted = server.retry_after_us.is_some() && setup.policy.obey != Obey::Ignore;
    let waits_us = [0.0, 1.0].map(|roll| setup.policy.backoff.in_micros().wait_us(0, 0, roll));
    let on_the_dot = hinted && setup.policy.obey == Obey::Exact;
    let jittered = waits_us[0] < waits_us[1] && !on_the_dot;
    let retried = figure(Metric::RetryPeak) > 0.0;

    if figure(Metric::Clients) == 0.0 {
        return HerdFinding::Nobody;
    }
    if figure(Metric::GaveUp) == 0.0 && !retried {
        return HerdFinding::NoRetryNeeded;
    }
    if figure(Metric::GaveUp) == 0.0 {
        return HerdFinding::AllServed { jittered };
    }
    let had_time_to_recover =
        figure(Metric::Latecomers) > 0.0 && server.outage_us.1 + CLOSING_US <= setup.duration_us;
    let recovered = figure(Metric::Recovered) == 1.0;
    if had_time_to_recover && !recovered && is_buried_by_retries(setup, detail) {
        return HerdFinding::Collapsed;
    }

    let in_waves = || {
        let done: f64 = detail.useful.iter().chain(&detail.wasted).sum();
        let bins_down = (server.outage_us.1 - server.outage_us.0) / detail.bin_us;
        let bins_up = detail.first.len() as f64 - bins_down as f64;
        let possible = bins_up * detail.capacity;
        setup.rate == 0
            && figure(Metric::RetryPeak) > 2.0 * detail.capacity
            && done < possible / 2.0
    };
    let cause = commonest_cause(setup, detail.sample).map(|cause| match cause {
        HerdCause::Full if !retried => HerdCause::NoRetry,
        HerdCause::Full if strategy == Strategy::Immediate && !hinted => HerdCause::NoWait,
        HerdCause::Full if !jittered && in_waves() => HerdCause::Waves,
        other => other,
    });
    let recovered = recovered && had_time_to_recover && server.outage != Outage::None;
    HerdFinding::GaveUp { cause, recovered }
}

fn is_buried_by_retries(setup: &Setup, detail: &HerdDetail) -> bool {
    let bin = |at_us| (at_us / detail.bin_us) as usize;
    let closing = bin(setup.duration_us - CLOSING_US)..bin(setup.duration_us);
    let sum = |rates: &[f64]| rates.iter().take(closing.end).skip(closing.start).sum::<f64>();
    let room = detail.capacity * closing.len() as f64;
    let could_answer = setup.server.service_span_us().1 + 2 * LEG_MAX_US <= setup.timeout_us;
    could_answer
        && sum(&detail.first) < room
        && sum(&detail.first) + sum(&detail.retries) > room
        && sum(&detail.wasted) > sum(&detail.useful)
}

/// `None` if those who gave up are too few to be in the sample.
fn commonest_cause(setup: &Setup, sample: &[SampledClient]) -> Option<HerdCause> {
    let (down_us, up_us) = setup.server.outage_us;
    let cause_of = |client: &SampledClient| {
        Some(match (client.ending?, client.trips.last()) {
            (Ending::Served, _) => return None,
            (Ending::BreakerOpen, _) => HerdCause::Breaker,
            (Ending::NoBudget, _) => HerdCause::Budget,
            (_, Some(last)) if (down_us..up_us).contains(&last.arrives_us) => HerdCause::Outage,
            (_, Some(last)) if last.heard == Heard::TimedOut => HerdCause::TimedOut,
            _ => HerdCause::Full,
        })
    };
    let causes: Vec<_> = sample.iter().filter_map(cause_of).collect();
    let count = |cause: &HerdCause| causes.iter().filter(|other| *other == cause).count();
    causes.iter().copied().max_by_key(count)
}
