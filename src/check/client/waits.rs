//! Backoff and jitter by the code lab's rules, from waits that were measured in real time.
//!
//! The code lab spreads its draws evenly and has an exact clock. Here the draws are random and a
//! busy machine adds to each wait. So the tests use ranks and medians, and can end in a doubt.

use crate::check::outcome::Doubt;
use crate::grade::{Flaw, GROWTH_MIN, PAUSE_MIN_US, Setback};
use crate::time::{MILLISECOND, Micros};

/// Fewer cannot tell jitter from a busy machine.
pub const SAMPLES_NEEDED: usize = 24;
/// Of each kind of failure, to tell a pause from none.
pub const PAUSE_SAMPLES: usize = 4;

const AFTER: Setback = Setback::Status { status: 503 };
/// Standard deviations. Chance exceeds it once in 2,000 times, and 8 samples can just reach it.
const CONVINCING: f64 = 3.3;
/// Waits are said not to grow only if growth by this much, in percent, is ruled out.
const GROWTH_RULED_OUT: u64 = 50;
/// Without jitter, half of the samples lie closer together than this, however late the others are.
const TIGHT_US: Micros = 8 * MILLISECOND;
/// And on a quiet machine, closer than this plus its lag.
const QUIET_TIGHT_US: Micros = 3 * MILLISECOND;
/// The machine alone does not scatter even the closest half by this much, plus so many lags.
const SCATTERED_US: Micros = 25 * MILLISECOND;
const LAGS_SCATTERED: u64 = 3;
/// What a first wait may hold beside the wait itself, when no second can stand in for it.
const WARM_UP_US: Micros = 40 * MILLISECOND;
/// With this much lag, a doubt is the machine's fault.
pub const BUSY_US: Micros = 8 * MILLISECOND;

/// With no flaw, the waits pass.
type Judgement = Result<Option<Flaw>, Doubt>;

/// Each sample holds the waits of one run. `lag_us` is how late the machine made our own timers.
pub fn growth(samples: &[Vec<Micros>], lag_us: Micros) -> Judgement {
    let retries = by_retry(samples);
    // The first wait holds the program's warming up too, so the second may be the shorter.
    let is_second_shorter =
        matches!(&retries[..], [first, second, _, ..] if median(second) < median(first));
    let [first, later @ ..] = &retries[usize::from(is_second_shorter)..] else {
        return Err(Doubt::FewWaits);
    };
    let longest = later.iter().max_by_key(|waits| median(waits)).ok_or(Doubt::FewWaits)?;
    let (first_us, longest_us) = (median(first), median(longest).max(median(first)));
    let grown = |percent, less_us: Micros| -> Vec<Micros> {
        first
            .iter()
            .map(|wait_us| wait_us.saturating_sub(less_us) * (100 + percent) / 100)
            .collect()
    };
    let growth = lead(longest, &grown(GROWTH_MIN, 0));
    let warm_up_us = if retries.len() > 2 { 0 } else { WARM_UP_US };

    // Lag only adds to a wait. The margin allows for a median that came out low by chance.
    let is_no_pause = longest_us < PAUSE_MIN_US && longest[longest.len() / 4] < PAUSE_MIN_US / 3;
    if is_no_pause && samples.len() >= SAMPLES_NEEDED {
        return Ok(Some(Flaw::NoPause { after: AFTER, retry_after: None, longest_us }));
    }
    if growth >= CONVINCING && longest_us >= PAUSE_MIN_US {
        return Ok(None);
    }
    let is_ruled_out = lead(&grown(GROWTH_RULED_OUT, warm_up_us + lag_us), longest) >= CONVINCING;
    if is_ruled_out && growth < 1.0 && !is_no_pause {
        return Ok(Some(Flaw::NoGrowth { after: AFTER, first_us, longest_us }));
    }
    if samples.len() >= SAMPLES_NEEDED && lag_us >= BUSY_US {
        return Err(Doubt::BusyMachine { lag_us });
    }
    Err(Doubt::FewSamples { samples: samples.len(), needed: (4 * samples.len()).min(200) })
}

pub fn jitter(samples: &[Vec<Micros>], lag_us: Micros) -> Judgement {
    let retries = by_retry(samples);
    // How long a program takes to warm up varies too.
    let warm = &retries[usize::from(retries.len() > 1)..];
    let spread_us = warm.iter().map(|waits| closest_half_us(waits)).max().ok_or(Doubt::FewWaits)?;
    let scattered_us = SCATTERED_US + LAGS_SCATTERED * lag_us;
    if spread_us >= scattered_us || warm.iter().any(|waits| has_two_values(waits, scattered_us)) {
        return Ok(None);
    }
    if spread_us < TIGHT_US.min(QUIET_TIGHT_US + lag_us) {
        return Ok(Some(Flaw::NoJitter { after: AFTER, spread_us }));
    }
    Err(if lag_us >= BUSY_US { Doubt::BusyMachine { lag_us } } else { Doubt::FaintJitter })
}

/// Whether the client pauses at all. A few short waits can be its luck, and long ones the machine's.
pub fn pause(samples: &[Vec<Micros>], after: Setback, lag_us: Micros) -> Judgement {
    if samples.iter().any(Vec::is_empty) {
        return Err(Doubt::FewWaits);
    }
    // The first wait holds the program's warming up too.
    let warm = || samples.iter().map(|waits| &waits[usize::from(waits.len() > 1)..]);
    let longest_us = warm().flatten().copied().max().unwrap_or(0);
    if longest_us < PAUSE_MIN_US / 3 {
        return Ok(Some(Flaw::NoPause { after, retry_after: None, longest_us }));
    }
    let is_pause = |wait_us: &&Micros| **wait_us >= PAUSE_MIN_US + LAGS_SCATTERED * lag_us;
    if 4 * warm().flatten().filter(is_pause).count() >= 3 * warm().flatten().count() {
        return Ok(None);
    }
    Err(if lag_us >= BUSY_US { Doubt::BusyMachine { lag_us } } else { Doubt::FaintPause })
}

/// As with a jitter of 0 or 1 whole seconds. Waits that the machine has delayed do not bunch.
fn has_two_values(sorted: &[Micros], apart_us: Micros) -> bool {
    let bunches = sorted.windows(sorted.len() / 5 + 1);
    let mut tight = bunches.filter(|bunch| bunch[bunch.len() - 1] - bunch[0] < TIGHT_US);
    tight.next().is_some_and(|low| tight.any(|high| high[0] >= low[0] + apart_us))
}

/// The waits before each retry, sorted. Only those that every run reached: the runs that last
/// longer are those that drew short.
fn by_retry(samples: &[Vec<Micros>]) -> Vec<Vec<Micros>> {
    let reached = samples.iter().map(Vec::len).min().unwrap_or(0);
    let sorted = |retry: usize| {
        let mut waits: Vec<Micros> = Vec::new();
        for sample in samples {
            waits.insert(waits.partition_point(|&wait_us| wait_us < sample[retry]), sample[retry]);
        }
        waits
    };
    (0..reached).map(sorted).collect()
}

fn median(sorted: &[Micros]) -> Micros {
    sorted[sorted.len() / 2]
}

fn closest_half_us(sorted: &[Micros]) -> Micros {
    let widths_us = sorted.iter().zip(&sorted[sorted.len() / 2..]).map(|(low, high)| high - low);
    widths_us.min().unwrap_or(0)
}

/// How far `higher` ranks above `lower`, in standard deviations (the Mann–Whitney test).
fn lead(higher: &[Micros], lower: &[Micros]) -> f64 {
    let wins: usize = higher.iter().map(|high| lower.partition_point(|low| low < high)).sum();
    let count = higher.len() as f64;
    (wins as f64 - count * count / 2.0) / (count * count * (2.0 * count + 1.0) / 12.0).sqrt()
}

#[cfg(test)]
mod tests {
    #[cfg(target_arch = "wasm32")]
    use wasm_bindgen_test::wasm_bindgen_test as test;

    use super::*;

    /// In milliseconds, from the retry's number and a draw from 0 to 1.
    type Backoff = fn(u32, f64) -> f64;

    /// Four waits a run. Each is up to 3 ms late, and one in five up to 300 ms.
    fn survey(backoff: Backoff, runs: usize, seed: u64) -> Vec<Vec<Micros>> {
        let mut luck = fastrand::Rng::with_seed(seed);
        let mut wait_us = |retry| {
            let late_ms = luck.f64() * if luck.f64() < 0.2 { 300.0 } else { 3.0 };
            ((backoff(retry, luck.f64()) + late_ms) * 1_000.0) as Micros
        };
        (0..runs).map(|_| (0..4).map(&mut wait_us).collect()).collect()
    }

    /// How many of 300 surveys pass and how many fail.
    fn tally(
        judge: fn(&[Vec<Micros>], Micros) -> Judgement,
        backoff: Backoff,
        runs: usize,
    ) -> (usize, usize) {
        let verdicts: Vec<_> =
            (0..300).map(|seed| judge(&survey(backoff, runs, seed), 3 * MILLISECOND)).collect();
        let failed = verdicts.iter().filter(|verdict| matches!(verdict, Ok(Some(_))));
        (verdicts.iter().filter(|verdict| **verdict == Ok(None)).count(), failed.count())
    }

    const EXPONENTIAL: Backoff = |retry, _| f64::from(300 << retry);
    const FULL: Backoff = |retry, draw| f64::from(300 << retry) * draw;
    const ADDITIVE: Backoff = |retry, draw| f64::from(300 << retry) + 300.0 * draw;
    const FIXED: Backoff = |_, _| 1_000.0;
    const FLAT_JITTER: Backoff = |_, draw| 500.0 + 200.0 * draw;
    const IMMEDIATE: Backoff = |_, _| 0.0;

    #[test]
    fn growing_waits_never_fail_on_a_busy_machine_and_nearly_always_pass() {
        for backoff in [EXPONENTIAL, FULL, ADDITIVE] {
            assert_eq!(tally(growth, backoff, 8).1, 0);
            assert!(matches!(tally(growth, backoff, SAMPLES_NEEDED), (295.., 0)));
        }
    }

    #[test]
    fn a_slow_warm_up_hides_no_growth_and_is_no_jitter() {
        let cold: Backoff =
            |retry, draw| if retry == 0 { 2e3 + 1e3 * draw } else { EXPONENTIAL(retry, draw) };
        assert_eq!(tally(growth, cold, SAMPLES_NEEDED), (300, 0));
        assert!(matches!(tally(jitter, cold, SAMPLES_NEEDED), (..3, 295..)));
    }

    #[test]
    fn a_machine_that_delays_every_wait_leaves_a_doubt() {
        let lag_us = 200 * MILLISECOND;
        let samples = survey(|_, draw| 300.0 + 400.0 * draw, SAMPLES_NEEDED, 1);
        assert_eq!(jitter(&samples, lag_us), Err(Doubt::BusyMachine { lag_us }));
        assert_eq!(growth(&samples, lag_us), Err(Doubt::BusyMachine { lag_us }));
    }

    #[test]
    fn flat_waits_never_pass_and_nearly_always_fail() {
        for backoff in [FIXED, FLAT_JITTER, IMMEDIATE] {
            assert_eq!(tally(growth, backoff, 8).0, 0);
            assert!(matches!(tally(growth, backoff, SAMPLES_NEEDED), (0, 285..)));
        }
    }

    #[test]
    fn coarse_or_slight_jitter_never_fails() {
        let whole_seconds: Backoff = |retry, draw| EXPONENTIAL(retry, draw) + 1e3 * draw.round();
        assert!(matches!(tally(jitter, whole_seconds, SAMPLES_NEEDED), (295.., 0)));
        assert_eq!(tally(jitter, |_, draw| 90.0 + 20.0 * draw, SAMPLES_NEEDED).1, 0);
    }

    #[test]
    fn a_pause_is_told_from_none_on_a_quiet_machine() {
        let judge = |waits_ms: [[Micros; 2]; PAUSE_SAMPLES]| {
            pause(&waits_ms.map(|run| run.map(|ms| ms * MILLISECOND).to_vec()), AFTER, MILLISECOND)
        };
        assert_eq!(judge([[0, 5], [90, 150], [3, 70], [20, 190]]), Ok(None));
        assert_eq!(judge([[2, 2], [2, 300], [2, 2], [2, 2]]), Err(Doubt::FaintPause));
        let stalls = [[2, 90, 2], [2, 3, 70], [2, 2, 55], [2, 120, 4]]
            .map(|run| run.map(|ms| ms * MILLISECOND).to_vec());
        assert_eq!(pause(&stalls, AFTER, MILLISECOND), Err(Doubt::FaintPause));
        assert!(matches!(judge([[60, 2]; PAUSE_SAMPLES]), Ok(Some(Flaw::NoPause { .. }))));
    }

    #[test]
    fn a_busy_machine_is_not_taken_for_jitter() {
        for backoff in [FULL, ADDITIVE, FLAT_JITTER] {
            assert_eq!(tally(jitter, backoff, SAMPLES_NEEDED), (300, 0));
        }
        for backoff in [EXPONENTIAL, FIXED] {
            assert!(matches!(tally(jitter, backoff, SAMPLES_NEEDED), (..3, 295..)));
        }
    }
}
