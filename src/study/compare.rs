//! Which differences are more than luck. Whatever the page calls first, last or a tie comes from here.
//!
//! A sample is one variant's figure for each seed, and all variants have met the same seeds.

use serde::Serialize;
use tsify::Tsify;

/// A difference counts when it is as unlikely as this many standard deviations. Two would be too
/// few: seven strategies make 21 pairs, and one of those would pass by chance.
const CLEAR_DEVIATIONS: f64 = 3.0;
/// One run says nothing of its own luck, so there a figure must be this many times the other.
const CLEAR_RATIO: f64 = 1.1;

/// Variants fall into tiers, each clearly above every variant of the next. A tier is a tie.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Tsify)]
pub struct Tier {
    /// How many variants are in higher tiers.
    pub above: usize,
    pub below: usize,
}

/// How a figure moves along a sweep.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Tsify)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Trend {
    /// The mean is the same throughout.
    Constant,
    /// Nothing differs from the highest or the lowest by more than luck.
    Level,
    /// The step after this sample, and no other, covers most of the way from lowest to highest.
    Step {
        after: usize,
    },
    Gradual,
}

/// One for each sample, in order.
pub fn standings(samples: &[&[f64]]) -> Vec<Tier> {
    let mut order: Vec<usize> = (0..samples.len()).collect();
    order.sort_by(|&one, &other| mean(samples[other]).total_cmp(&mean(samples[one])));
    let divides = |&place: &usize| {
        let (higher, lower) = order.split_at(place);
        let beats_all = |high| lower.iter().all(|&low| is_clearly_above(high, samples[low]));
        higher.iter().all(|&high| beats_all(samples[high]))
    };
    let mut standings = vec![Tier { above: 0, below: 0 }; samples.len()];
    let mut above = 0;
    for end in (1..=samples.len()).filter(divides) {
        for &index in &order[above..end] {
            standings[index] = Tier { above, below: samples.len() - end };
        }
        above = end;
    }
    standings
}

pub fn trend(samples: &[&[f64]]) -> Trend {
    let by_mean = |one: &&&[f64], other: &&&[f64]| mean(one).total_cmp(&mean(other));
    let (Some(lowest), Some(highest)) =
        (samples.iter().min_by(by_mean), samples.iter().max_by(by_mean))
    else {
        return Trend::Constant;
    };
    let range = mean(highest) - mean(lowest);
    if range == 0.0 {
        return Trend::Constant;
    }
    let differ = |one, other| is_clearly_above(one, other) || is_clearly_above(other, one);
    if !samples.iter().any(|sample| differ(sample, lowest) || differ(sample, highest)) {
        return Trend::Level;
    }
    let is_large = |&at: &usize| (mean(samples[at + 1]) - mean(samples[at])).abs() > range / 2.0;
    match (0..samples.len() - 1).filter(is_large).collect::<Vec<_>>()[..] {
        [after] if differ(samples[after], samples[after + 1]) => Trend::Step { after },
        _ => Trend::Gradual,
    }
}

/// Compares seed by seed: both met the same luck, which then cancels out.
pub fn is_clearly_above(one: &[f64], other: &[f64]) -> bool {
    if let ([one], [other]) = (one, other) {
        return *one > CLEAR_RATIO * other;
    }
    let gaps: Vec<f64> = one.iter().zip(other).map(|(one, other)| one - other).collect();
    mean(&gaps) > errors_needed(gaps.len()) * standard_error(&gaps)
}

/// Few runs give a poor idea of their own error, so they need more: Student's t, by Wallace's formula.
fn errors_needed(runs: usize) -> f64 {
    let freedom = runs as f64 - 1.0;
    let deviations = CLEAR_DEVIATIONS * (8.0 * freedom + 3.0) / (8.0 * freedom + 1.0);
    (freedom * libm::expm1(deviations * deviations / freedom)).sqrt()
}

pub fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

pub fn standard_error(values: &[f64]) -> f64 {
    let (count, mean) = (values.len() as f64, mean(values));
    let squares: f64 = values.iter().map(|value| (value - mean) * (value - mean)).sum();
    (squares / (count - 1.0).max(1.0) / count).sqrt()
}
