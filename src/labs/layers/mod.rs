//! A request passes through several services to a failing database. If each of them retries, the
//! attempts multiply.

mod chain;

use std::cell::OnceCell;

use self::chain::{Chain, LayersCause, LayersMetric, RetryAt};
use crate::actors::retrying::{ATTEMPTS, BACKOFF, more_attempts};
use crate::contract::{Lab, Model, Preset, Remedy};
use crate::params;
use crate::params::{Field, Problem};
use crate::report::Run;
use crate::retry::{Backoff, Policy};

pub static LAB: Lab = Lab::of::<Chain>();

const CALLS_MAX: u64 = 5_000_000;
const CALLS_EACH_MAX: u64 = 10_000;

params! {
    pub struct Config {
        /// Which services retry: all, the one nearest the user, or the one nearest the database.
        retry_at: RetryAt = Field::choice("retry-at", "every"),
        /// How many services stand between the user and the database.
        layers: u32 = Field::count("layers", "3", 1, 4),
        attempts: u32 = ATTEMPTS.defaulting_to("3").sliding_to(5),
        /// The chance that a call to the database fails.
        fail: f64 = Field::probability("fail", "1"),
        /// How many users each make one request.
        clients: u32 = Field::count("clients", "100", 1, 1_000_000).sliding_to(1_000),
        backoff: Backoff = BACKOFF,
    }
}

const CONTROLS: &[&str] = &[Config::layers.name(), ATTEMPTS.name(), Config::fail.name()];
const SIZE: &[&str] = &[Config::clients.name(), ATTEMPTS.name(), Config::layers.name()];

impl Model for Chain {
    const NAME: &str = "layers";
    const PRESETS: &[Preset] = &[
        Preset { name: "down", query: "b.retry-at=top", controls: CONTROLS },
        Preset { name: "flaky", query: "fail=0.3&b.retry-at=top", controls: CONTROLS },
    ];

    type Config = Config;
    type Metric = LayersMetric;
    type Cause = LayersCause;

    const HARMS: &[LayersMetric] = &[LayersMetric::GaveUp, LayersMetric::ExtraCalls];

    fn run(config: Config, seed: u32) -> Result<impl Run + 'static, Problem> {
        let Config { retry_at, layers, attempts: attempts_max, fail, clients, backoff } = config;
        let policy = Policy { backoff, attempts_max, deadline: None, ..Policy::default() };
        let chain =
            Self { clients, layers, retry_at, policy, fail, seed, summary: OnceCell::new() };
        Problem::unless_within("calls each", chain.tries(), CALLS_EACH_MAX, &SIZE[1..])?;
        Problem::unless_within("calls", chain.tries() * u64::from(clients), CALLS_MAX, SIZE)?;
        Ok(chain)
    }

    fn remedies(cause: LayersCause, config: &Config) -> Vec<Remedy> {
        match cause {
            LayersCause::Multiplied => vec![vec![Config::retry_at.set_to(RetryAt::Top)]],
            LayersCause::DatabaseDown => vec![],
            LayersCause::OutOfAttempts => more_attempts(config.attempts),
        }
    }

    fn is_flaw(cause: LayersCause) -> bool {
        cause == LayersCause::Multiplied
    }
}
