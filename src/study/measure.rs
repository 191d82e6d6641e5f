//! One seed is an anecdote: the same settings over many.

use serde::Serialize;
use tsify::Tsify;

use crate::contract::Lab;
use crate::link::Side;
use crate::params::{Field, Problem, Settings};
use crate::report::{Harms, Summary};
use crate::verdict::{Finding, findings};

pub const RUNS: Field<u32> = Field::count("runs", "1", 1, 100_000);

/// For all the runs of one job together. It is some minutes of work.
pub const STEPS_MAX: u64 = 500_000_000;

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
    /// Only for a single run.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[tsify(optional)]
    pub findings: Option<Vec<Finding>>,
    /// A calculator's reason for its answer, such as `too-old` for a signature.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[tsify(optional)]
    pub reason: Option<&'static str>,
    /// Each seed's own figures, in order.
    #[serde(skip)]
    pub samples: Vec<Summary>,
}

/// Runs `side` with its seed and those that follow. `progress` hears how many runs are done.
///
/// The first run shows how large the others will be, so too long a job is refused after that one.
pub fn measure(
    lab: &Lab,
    side: Side,
    runs: u32,
    steps_max: u64,
    progress: &mut dyn FnMut(u32),
) -> Result<Measurement, Problem> {
    let (mut samples, mut reason, mut harms) = (Vec::new(), None, None::<Harms>);
    for done in 0..runs {
        let run = lab.run(&side.settings, side.seed.wrapping_add(done))?;
        samples.push(run.summary());
        reason = run.reason();
        if runs == 1 {
            harms = Some(run.harms());
        } else if done == 0 {
            let steps = run.steps() * u64::from(runs);
            Problem::unless_within("events in all", steps, steps_max, const { &[RUNS.name()] })?;
        }
        progress(done + 1);
    }
    let findings = harms.map(|harms| findings(lab, &side, harms));
    let mut summary = samples.first().cloned().unwrap_or_default();
    for (index, (_, mean)) in summary.0.iter_mut().enumerate() {
        *mean = samples.iter().map(|sample| sample.0[index].1).sum::<f64>() / f64::from(runs);
    }
    let (seed, settings) = (side.seed, side.settings.without_secret());
    Ok(Measurement { lab: lab.name, seed, runs, settings, summary, findings, reason, samples })
}
