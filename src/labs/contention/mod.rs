//! Clients race to update one versioned row: the model of Marc Brooker's "Exponential Backoff And
//! Jitter" (AWS Architecture Blog). Which backoff wastes the fewest writes?

mod race;

use self::race::{ContentionMetric, Race};
use crate::actors::retrying::{BASE, BackoffFields, CAP, STRATEGY};
use crate::contract::{Lab, Model, NoCause, Preset};
use crate::params;
use crate::params::{Field, Problem};
use crate::report::Run;
use crate::retry::{Backoff, Strategy};

pub static LAB: Lab = Lab::of::<Race>();

params! {
    pub struct Config {
        backoff: Backoff = BackoffFields {
            strategy: STRATEGY.defaulting_to("full"),
            base: BASE.defaulting_to("10").sliding_to(200),
            cap: CAP.defaulting_to("2000").sliding_to(10_000),
        },
        // A write fails only because another succeeded, so n clients make at most n(n + 1)/2.
        /// How many clients each need one successful write.
        clients: u32 = Field::count("clients", "100", 1, 5_000).sliding_to(200),
    }
}

const CONTROLS: &[&str] = &[Config::clients.name(), BASE.name(), CAP.name()];

impl Model for Race {
    const NAME: &str = "contention";
    const PRESETS: &[Preset] = &[
        Preset { name: "jitter", query: "a.backoff=exponential", controls: CONTROLS },
        Preset { name: "no-backoff", query: "a.backoff=immediate", controls: CONTROLS },
    ];

    type Config = Config;
    type Metric = ContentionMetric;
    type Cause = NoCause;

    fn run(
        Config { mut backoff, clients }: Config,
        seed: u32,
    ) -> Result<impl Run + 'static, Problem> {
        // The original doubles its base before the first wait, except in this strategy.
        if backoff.strategy == Strategy::Decorrelated {
            backoff.base /= 2;
        }
        Ok(Self { clients, backoff, seed })
    }
}
