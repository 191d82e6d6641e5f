//! Backoff and jitter, judged over many runs: with full jitter, one run's waits may well shrink.

use crate::grade::exercise::WaitRange;
use crate::grade::run::Run;
use crate::grade::{CodeFact, Evidence, Fact, Flaw};
use crate::time::{MILLISECOND, Micros};

pub const WAITS_SAMPLED: usize = 6;

/// Some mean must exceed the first by this much, in percent.
const GROWTH_MIN: u64 = 5;
/// No mean may fall below this much of an earlier one, in percent.
const PLATEAU_MIN: u64 = 60;
/// Some wait must vary by this much, or by a tenth of itself.
const SPREAD_MIN_US: Micros = 10 * MILLISECOND;

pub fn growth(runs: &[Run]) -> (Evidence, Option<Flaw>) {
    let waits = ranges(runs);
    // A deadline may cut the last wait short, and makes the number of attempts vary.
    let by_deadline = runs.iter().any(|run| waits_us(run).count() > waits.len());
    let means_us: Vec<Micros> = waits.iter().map(|wait| wait.mean_us).collect();
    (Evidence::Waits { waits }, lack_of_growth(&means_us, by_deadline))
}

fn lack_of_growth(means_us: &[Micros], by_deadline: bool) -> Option<Flaw> {
    let [first_us, _, ..] = *means_us else {
        return Some(Flaw::TooFewAttempts { attempts: means_us.len() as u32 + 1 });
    };
    let mut longest_us = first_us;
    for (index, &mean_us) in means_us.iter().enumerate() {
        let excused = by_deadline && index + 1 == means_us.len();
        if mean_us * 100 < longest_us * PLATEAU_MIN && !excused {
            return Some(Flaw::WaitShrinks { from_us: longest_us, to_us: mean_us });
        }
        longest_us = longest_us.max(mean_us);
    }
    let grew = longest_us * 100 > first_us * (100 + GROWTH_MIN);
    (!grew).then_some(Flaw::NoGrowth { first_us, longest_us })
}

pub fn jitter(runs: &[Run]) -> (Evidence, Option<Flaw>) {
    let waits = ranges(runs);
    let spread_us = |wait: &WaitRange| wait.longest_us - wait.shortest_us;
    let varies = |wait| spread_us(wait) >= SPREAD_MIN_US.min(wait.mean_us / 10 + 1);
    let flaw = match waits.iter().map(spread_us).max() {
        None => Some(Flaw::TooFewAttempts { attempts: 1 }),
        Some(_) if waits.iter().any(varies) => None,
        Some(spread_us) => Some(Flaw::NoJitter { spread_us }),
    };
    (Evidence::Waits { waits }, flaw)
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
