//! One seed is an anecdote: the same settings over many.

use serde::Serialize;
use tsify::Tsify;

use super::{Lab, Side, Summary};
use crate::params::{Param, Problem, Settings};

pub const RUNS: Param = Param::count("runs", "1", 1, 100_000);

#[derive(Debug, Serialize, Tsify)]
pub struct Measurement {
    pub lab: &'static str,
    pub seed: u32,
    pub runs: u32,
    #[tsify(type = "Record<string, number | string>")]
    pub settings: Settings,
    /// The means over the seeds.
    #[tsify(type = "Record<string, number>")]
    pub summary: Summary,
    /// A calculator's reason for its answer, such as `too-old` for a signature.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[tsify(optional)]
    pub reason: Option<&'static str>,
    /// Each seed's own figures, in order.
    #[serde(skip)]
    pub samples: Vec<Summary>,
}

/// Runs `side` with its seed and those that follow. `progress` hears how many runs are done.
pub fn measure(
    lab: &Lab,
    side: Side,
    runs: u32,
    progress: &mut dyn FnMut(u32),
) -> Result<Measurement, Problem> {
    let Side { seed, settings } = side;
    let mut samples = Vec::new();
    let mut reason = None;
    for done in 0..runs {
        let run = (lab.run)(&settings, seed.wrapping_add(done))?;
        samples.push(run.summary());
        reason = run.reason();
        progress(done + 1);
    }
    let mut summary = samples.first().cloned().unwrap_or_default();
    for (index, (_, mean)) in summary.0.iter_mut().enumerate() {
        *mean = samples.iter().map(|sample| sample.0[index].1).sum::<f64>() / f64::from(runs);
    }
    let settings = settings.without_secret();
    Ok(Measurement { lab: lab.name, seed, runs, settings, summary, reason, samples })
}
