//! When the retries of a backoff fall if every attempt fails at once, for any strategy and for the
//! defaults of some real clients.

use serde::Serialize;
use tsify::Tsify;

use crate::actors::retrying::{ATTEMPTS, BACKOFF, BASE, CAP, STRATEGY};
use crate::choice;
use crate::contract::{Lab, Model, NoCause, Preset};
use crate::params;
use crate::params::{Field, Problem};
use crate::report::{Calculation, Run, Summary, to_json};
use crate::retry::{Backoff, Strategy};
use crate::sim::Luck;
use crate::time::{MILLISECOND, Micros, SECOND, duration};

choice! {
    /// A real client sets its own attempts and waits, and ignores the other parameters.
    pub enum RealClient {
        Custom = "custom",
        /// AWS standard mode, as of botocore 1.40.
        Aws = "aws",
        /// AWS standard mode, as of botocore 1.45, for errors other than throttling.
        Aws2026 = "aws-2026",
        /// stripe-node 22.5 and 23.4.
        StripeNode = "stripe-node",
        /// .NET's standard resilience handler, on Polly 8.
        Dotnet = "dotnet",
        /// ky 1.14 and 2.0.
        Ky = "ky",
    }
}

params! {
    pub struct Config {
        /// A real client, whose own attempts and waits replace the other parameters.
        client: RealClient = Field::choice("client", "custom"),
        attempts: u32 = ATTEMPTS,
        backoff: Backoff = BACKOFF,
    }
}

choice! {
    pub enum ScheduleMetric {
        Attempts = "attempts",
        ShortestMs = "shortestMs",
        MeanMs = "meanMs",
        LongestMs = "longestMs",
    }
}

const SAMPLES: u32 = 24;

const fn beside_own(name: &'static str, query: &'static str) -> Preset {
    Preset { name, query, controls: const { &[STRATEGY.name(), ATTEMPTS.name(), BASE.name()] } }
}

pub static LAB: Lab = Lab::of::<Schedule>();

const PRESETS: &[Preset] = &[
    Preset {
        name: "full-jitter",
        query: "b.backoff=full",
        controls: &[ATTEMPTS.name(), BASE.name(), CAP.name()],
    },
    beside_own("aws", "b.client=aws"),
    beside_own("aws-2026", "b.client=aws-2026"),
    beside_own("stripe-node", "b.client=stripe-node"),
    beside_own("dotnet", "b.client=dotnet"),
    beside_own("ky", "b.client=ky"),
];

/// The range of one retry.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct RetryBand {
    /// The wait before it.
    pub shortest_us: Micros,
    pub longest_us: Micros,
    /// Since the first attempt.
    pub earliest_us: Micros,
    pub latest_us: Micros,
    /// When each of a few clients, who failed together, sends it.
    pub samples_us: Vec<Micros>,
}

#[derive(Serialize, Tsify)]
pub struct ScheduleDetail {
    pub retries: Vec<RetryBand>,
}

enum Formula {
    Backoff(Backoff),
    Stripe,
    Polly,
}

impl Formula {
    /// The formula, and how many attempts it is given.
    fn of(config: &Config) -> (Self, u32) {
        let backoff = |strategy, base_ms: u64, cap_us| {
            Self::Backoff(Backoff {
                strategy,
                base: duration(base_ms * MILLISECOND),
                cap: duration(cap_us),
            })
        };
        match config.client {
            RealClient::Custom => (Self::Backoff(config.backoff), config.attempts),
            RealClient::Aws => (backoff(Strategy::Full, 1_000, 20 * SECOND), 3),
            RealClient::Aws2026 => (backoff(Strategy::Full, 50, 20 * SECOND), 3),
            RealClient::StripeNode => (Self::Stripe, 3),
            RealClient::Dotnet => (Self::Polly, 4),
            RealClient::Ky => (backoff(Strategy::Exponential, 300, Micros::MAX), 3),
        }
    }

    /// When each retry is sent, given the random number for each.
    fn instants_us(&self, retries: u32, roll: &dyn Fn(u32) -> f64) -> Vec<Micros> {
        let (mut now_us, mut wait_us) = (0, 0);
        let next = |retry| {
            wait_us = match self {
                Self::Backoff(backoff) => backoff.in_micros().wait_us(retry, wait_us, roll(retry)),
                Self::Stripe => stripe_wait_us(retry, roll(retry)),
                Self::Polly => polly_instant_us(retry, roll(retry)) - now_us,
            };
            now_us += wait_us;
            now_us
        };
        (0..retries).map(next).collect()
    }
}

/// Equal jitter from 250 ms under a floor of 500 ms, which hides it for the first two waits.
fn stripe_wait_us(retry: u32, roll: f64) -> Micros {
    let backoff = Backoff {
        strategy: Strategy::Equal,
        base: duration(250 * MILLISECOND),
        cap: duration(5 * SECOND),
    };
    backoff.in_micros().wait_us(retry, 0, roll).max(500 * MILLISECOND)
}

/// Polly draws a point on a smooth curve for each retry, and waits until then. The base is 2 s.
fn polly_instant_us(retry: u32, roll: f64) -> Micros {
    let t = f64::from(retry) + roll;
    let curve = libm::exp2(t) * libm::tanh((4.0 * t).sqrt());
    (curve * (2 * SECOND) as f64 / 1.4) as Micros
}

struct Schedule;

impl Model for Schedule {
    const NAME: &str = "schedule";
    const PRESETS: &[Preset] = PRESETS;

    type Config = Config;
    type Metric = ScheduleMetric;
    type Cause = NoCause;

    fn run(config: Config, seed: u32) -> Result<impl Run + 'static, Problem> {
        let (formula, attempts) = Formula::of(&config);
        let instants_us = |roll: &dyn Fn(u32) -> f64| formula.instants_us(attempts - 1, roll);
        // A wait depends on its own roll and on earlier ones, so its extremes are among these.
        let extremes = [[0.0, 0.0], [1.0, 1.0], [0.0, 1.0], [1.0, 0.0]]
            .map(|rolls| instants_us(&|retry| rolls[retry as usize % 2]));
        let jitter = Luck::new(seed).of("jitter");
        let samples: Vec<_> =
            (0..SAMPLES).map(|client| instants_us(&|retry| jitter.roll(client, retry))).collect();

        let band = |retry: usize| {
            let wait_us = |run: &Vec<Micros>| run[retry] - run[..retry].last().unwrap_or(&0);
            RetryBand {
                shortest_us: extremes.iter().map(wait_us).fold(Micros::MAX, Micros::min),
                longest_us: extremes.iter().map(wait_us).fold(0, Micros::max),
                earliest_us: extremes[0][retry],
                latest_us: extremes[1][retry],
                samples_us: samples.iter().map(|run| run[retry]).collect(),
            }
        };
        let retries: Vec<RetryBand> = (0..attempts as usize - 1).map(band).collect();

        let total_ms = |run: &Vec<Micros>| *run.last().unwrap_or(&0) as f64 / MILLISECOND as f64;
        let summary = [
            (ScheduleMetric::Attempts, f64::from(attempts)),
            (ScheduleMetric::ShortestMs, total_ms(&extremes[0])),
            (
                ScheduleMetric::MeanMs,
                samples.iter().map(total_ms).sum::<f64>() / f64::from(SAMPLES),
            ),
            (ScheduleMetric::LongestMs, total_ms(&extremes[1])),
        ];
        let detail = to_json(&ScheduleDetail { retries });
        Ok(Calculation { summary: Summary::partial(&summary), reason: None, detail })
    }
}
