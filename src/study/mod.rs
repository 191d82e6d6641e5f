//! Several variants of one side over the same seeds: how each figure is distributed, and which
//! differences are more than luck.

mod compare;
mod measure;

use serde::Serialize;
use tsify::Tsify;

pub use compare::{Tier, Trend, is_clearly_above, standings, trend};
pub use measure::{Measurement, RUNS, STEPS_MAX, measure};

use crate::contract::Lab;
use crate::link::Side;
use crate::params::{Field, Kind, Param, Problem, Settings, Unit};
use crate::report::Summary;

/// Every run of a study is kept, so there are fewer than in a measurement.
pub const STUDY_RUNS: Field<u32> = Field::count("runs", "100", 2, 1_000);
const VARIANTS_MAX: u64 = 50;
const SWEEP_STEPS: f64 = 20.0;

#[derive(Debug, Serialize, Tsify)]
pub struct Study {
    /// The first of the seeds.
    pub seed: u32,
    pub runs: u32,
    pub variants: Vec<Variant>,
    /// Why some variants are missing, if any are.
    pub refused: Option<Problem>,
}

#[derive(Debug, Serialize, Tsify)]
pub struct Variant {
    /// Its position among those asked for.
    pub index: u32,
    #[tsify(type = "Record<string, number | string>")]
    pub settings: Settings,
    pub figures: Vec<Distribution>,
}

#[derive(Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Distribution {
    pub metric: &'static str,
    /// In order of seed.
    pub values: Vec<f64>,
    pub mean: f64,
    pub standard_error: f64,
    /// The 0th, 5th, 25th, 50th, 75th, 95th and 100th.
    pub percentiles: [f64; 7],
}

/// Runs each side with the seeds that follow the first one's. A side that the lab refuses is left
/// out, so that a sweep can run up to a limit. `progress` hears of runs done and runs planned.
pub fn study(
    lab: &Lab,
    sides: Vec<Side>,
    runs: u32,
    progress: &mut dyn FnMut(usize, usize),
) -> Result<Study, Problem> {
    Problem::unless_within("values", sides.len() as u64, VARIANTS_MAX, &["values"])?;
    let (seed, planned) = (sides.first().map_or(0, |side| side.seed), sides.len() * runs as usize);
    let mut study = Study { seed, runs, variants: Vec::new(), refused: None };
    for (index, Side { settings, .. }) in (0..).zip(sides) {
        let mut progress = |done| progress((index * runs + done) as usize, planned);
        // A study is bounded by its seeds and variants, and the page can cancel it.
        match measure(lab, Side { seed, settings }, runs, u64::MAX, &mut progress) {
            Ok(measured) => {
                let figures = distributions(&measured.samples);
                study.variants.push(Variant { index, settings: measured.settings, figures });
            }
            Err(problem) => study.refused = study.refused.or(Some(problem)),
        }
    }
    match study.refused {
        Some(problem) if study.variants.is_empty() => Err(problem),
        _ => Ok(study),
    }
}

/// About twenty round values of a numeric parameter, from one typed value to another.
pub fn sweep_values(param: &Param, from: &str, to: &str) -> Result<Vec<f64>, Problem> {
    let Kind::Number { unit, .. } = param.kind else { return Err(Problem::bad_value(param, from)) };
    let (from, to) = (param.parse_number(from)?, param.parse_number(to)?);
    let (low, high) = (from.min(to), from.max(to));
    // Stepping in whole units keeps 0.15 from becoming 0.15000000000000002.
    let units = if unit == Unit::Probability { 10_000.0 } else { 1.0 };
    let mut step = 1.0;
    for factor in [2.0, 2.5, 2.0].into_iter().cycle() {
        if step * SWEEP_STEPS >= (high - low) * units {
            break;
        }
        step *= factor;
    }
    let first = (low * units / step).floor();
    let multiples = (0..=SWEEP_STEPS as u32).map(|nth| (first + f64::from(nth)) * step / units);
    let mut values = vec![low];
    values.extend(multiples.filter(|&value| low < value && value < high));
    values.extend((high > low).then_some(high));
    Ok(values)
}

fn distributions(samples: &[Summary]) -> Vec<Distribution> {
    let metrics = samples.first().into_iter().flat_map(|first| &first.0);
    let of = |&(metric, _): &(&'static str, f64)| {
        Distribution::of(metric, samples.iter().filter_map(|run| run.get(metric)).collect())
    };
    metrics.map(of).collect()
}

impl Distribution {
    /// # Panics
    /// If there are no values.
    pub fn of(metric: &'static str, values: Vec<f64>) -> Self {
        let mut sorted = values.clone();
        sorted.sort_unstable_by(f64::total_cmp);
        let percentiles = [0.0, 0.05, 0.25, 0.5, 0.75, 0.95, 1.0].map(|share| {
            let position = share * (sorted.len() - 1) as f64;
            let (below, above) = (sorted[position as usize], sorted[position.ceil() as usize]);
            below + (above - below) * position.fract()
        });
        let (mean, standard_error) = (compare::mean(&values), compare::standard_error(&values));
        Self { metric, values, mean, standard_error, percentiles }
    }
}
