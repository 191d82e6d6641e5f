//! Backoff and jitter, judged over many runs: with full jitter, one run's waits may well shrink.

use super::client::WAITS_SAMPLED;
use super::operation::PAUSE_MIN_US;
use crate::grade::exercise::{Evidence, WaitRange};
use crate::grade::fact::{CodeFact, Fact};
use crate::grade::flaw::{Flaw, Setback};
use crate::grade::run::Run;
use crate::time::{MILLISECOND, Micros, SECOND};

/// Runs for each kind of failure.
pub const SAMPLES: u32 = 24;
/// Low, typical and high draws, since jitter must not take a wait below what `Retry-After` asks.
pub const HINT_SAMPLES: u32 = 3;

/// Some mean must exceed the first by this much, in percent.
pub const GROWTH_MIN: u64 = 5;
/// No mean may fall below this much of an earlier one, in percent.
const PLATEAU_MIN: u64 = 60;
/// For the means of the first two waits.
const EARLY_WAIT_MAX_US: Micros = 60 * SECOND;
/// Some wait must vary by this much, or by a tenth of itself.
const SPREAD_MIN_US: Micros = 10 * MILLISECOND;

pub fn growth(runs: &[Run]) -> (Evidence, Option<Flaw>) {
    let waits = ranges(runs);
    // A deadline may cut the last wait short, and makes the number of attempts vary.
    let by_deadline = runs.iter().any(|run| waits_us(run).count() > waits.len());
    let means_us: Vec<Micros> = waits.iter().map(|wait| wait.mean_us).collect();
    let flaw = lack_of_growth(&means_us, by_deadline, setback(runs));
    (Evidence::Waits { samples: runs.len(), waits }, flaw)
}

fn lack_of_growth(means_us: &[Micros], by_deadline: bool, after: Setback) -> Option<Flaw> {
    let first_us = *means_us.first()?;
    let longest_us = *means_us.iter().max()?;
    if longest_us < PAUSE_MIN_US {
        return Some(Flaw::NoPause { after, retry_after: None, longest_us });
    }
    if let Some(&mean_us) = means_us.iter().take(2).find(|&&mean_us| mean_us > EARLY_WAIT_MAX_US) {
        return Some(Flaw::WaitTooLong { mean_us });
    }
    let mut from_us = first_us;
    for &to_us in &means_us[..means_us.len() - usize::from(by_deadline)] {
        if to_us * 100 < from_us * PLATEAU_MIN {
            return Some(Flaw::WaitShrinks { from_us, to_us });
        }
        from_us = from_us.max(to_us);
    }
    let grew = longest_us * 100 > first_us * (100 + GROWTH_MIN);
    (!grew).then_some(Flaw::NoGrowth { after, first_us, longest_us })
}

pub fn jitter(runs: &[Run]) -> (Evidence, Option<Flaw>) {
    let waits = ranges(runs);
    let spread_us = |wait: &WaitRange| wait.longest_us - wait.shortest_us;
    let varies = |wait| spread_us(wait) >= SPREAD_MIN_US.min(wait.mean_us / 10).max(1);
    let widest_us = waits.iter().map(spread_us).max().unwrap_or(0);
    let flaw = Flaw::NoJitter { after: setback(runs), spread_us: widest_us };
    let flaw = (!waits.iter().any(varies)).then_some(flaw);
    (Evidence::Waits { samples: runs.len(), waits }, flaw)
}

/// How the attempts of these runs failed.
fn setback(runs: &[Run]) -> Setback {
    let status = runs[0].trace.iter().find_map(|event| match event.fact {
        Some(Fact::Code(CodeFact::Response { status, .. })) => Some(status),
        _ => None,
    });
    status.map_or(Setback::NetworkError, |status| Setback::Status { status })
}

/// Only the waits that every run reached: the runs that last longer are those that drew short.
fn ranges(runs: &[Run]) -> Vec<WaitRange> {
    let range = |retry| {
        let (mut shortest_us, mut total_us, mut longest_us) = (Micros::MAX, 0, 0);
        for run in runs {
            let wait_us = waits_us(run).nth(retry)?;
            (shortest_us, longest_us) = (shortest_us.min(wait_us), longest_us.max(wait_us));
            total_us += wait_us;
        }
        Some(WaitRange { shortest_us, mean_us: total_us / runs.len() as u64, longest_us })
    };
    (0..WAITS_SAMPLED).map_while(range).collect()
}

fn waits_us(run: &Run) -> impl Iterator<Item = Micros> {
    run.trace.iter().filter_map(|event| match event.fact {
        Some(Fact::Code(CodeFact::Waited { wait_us })) => Some(wait_us),
        _ => None,
    })
}
