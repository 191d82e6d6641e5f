//! A crowd reaches one small server. Do its retries help, or keep the server down?

mod causes;
mod config;
mod crowd;
mod environment;
mod figures;
mod picture;
mod recovery;
mod remedies;
mod server;
mod trip;
mod without_retries;

use std::cell::OnceCell;

pub use causes::HerdCause;
pub use config::{Config, Setup};
pub use environment::{Environment, arrivals_us};
pub use figures::HerdMetric;
pub use server::Handling;
pub use trip::{Ending, Heard, Request, Trip};

use crate::actors::retrying::{ATTEMPTS, BASE};
use crate::contract::{Lab, Model, Preset, Remedy};
use crate::params::Problem;
use crate::report::{Harms, Report, Run, Summary};

pub static LAB: Lab = Lab::of::<Herd>();

/// A server that is comfortable at 62% of its capacity, until it is out from 10 s to 20 s.
macro_rules! overload {
    ($query:literal) => {
        concat!(
            "clients=0&rate=50&service-ms=50&queue=200&outage-start-ms=10000&outage-end-ms=20000&",
            $query
        )
    };
}

const PRESETS: &[Preset] = &[
    Preset {
        name: "jitter",
        query: "a.backoff=exponential",
        controls: &[Config::clients.name(), ATTEMPTS.name(), BASE.name()],
    },
    Preset {
        name: "naive",
        query: "a.backoff=immediate&a.attempts=3",
        controls: &[Config::clients.name(), Config::workers.name(), Config::queue.name()],
    },
    Preset {
        name: "retry-after",
        query: "outage=refuse&retry-after-s=3&a.obey=exact",
        controls: &[
            Config::clients.name(),
            Config::retry_after_us.name(),
            Config::outage_end_us.name(),
        ],
    },
    Preset {
        name: "budget",
        query: overload!("outage=freeze&b.guard=budget"),
        controls: &[Config::rate.name(), Config::queue.name(), ATTEMPTS.name()],
    },
    Preset {
        name: "breaker",
        query: overload!("outage=freeze&b.guard=breaker"),
        controls: &[Config::rate.name(), Config::queue.name(), Config::breaker_open_us.name()],
    },
    Preset {
        name: "drop-expired",
        query: overload!("outage=freeze&b.drop-expired=early"),
        controls: &[Config::rate.name(), Config::queue.name(), Config::timeout_us.name()],
    },
    Preset {
        name: "naive-wins",
        query: overload!("outage=refuse&a.backoff=immediate&a.attempts=3"),
        controls: &[Config::rate.name(), Config::queue.name(), Config::timeout_us.name()],
    },
    Preset {
        name: "million",
        query: "clients=1000000&workers=20000&queue=50000&a.backoff=exponential",
        controls: &[ATTEMPTS.name(), BASE.name(), Config::spread_us.name()],
    },
];

/// Simulates when asked, because a summary alone costs much less than a report.
struct Herd {
    setup: Setup,
    seed: u32,
    /// Kept from the first simulation, with or without a picture.
    counted: OnceCell<(Summary, Harms)>,
}

impl Model for Herd {
    const NAME: &str = "herd";
    const PRESETS: &[Preset] = PRESETS;

    type Config = Config;
    type Metric = HerdMetric;
    type Cause = HerdCause;

    const HARMS: &[HerdMetric] = &[HerdMetric::GaveUp];

    fn run(config: Config, seed: u32) -> Result<impl Run + 'static, Problem> {
        Ok(Self { setup: Setup::new(&config)?, seed, counted: OnceCell::new() })
    }

    fn remedies(cause: HerdCause, config: &Config) -> Vec<Remedy> {
        remedies::remedies(cause, config)
    }

    fn is_flaw(cause: HerdCause) -> bool {
        matches!(cause, HerdCause::RetryStorm | HerdCause::NoWait | HerdCause::Waves)
    }
}

impl Herd {
    fn counted(&self) -> &(Summary, Harms) {
        let Self { setup, seed, counted } = self;
        counted.get_or_init(|| {
            let mut environment = Environment::new(setup, *seed);
            let blame = crowd::play(setup, *seed, &arrivals_us(setup, *seed), &mut environment);
            let summary = environment.summary();
            let harms = blame.harms(&summary);
            (summary, harms)
        })
    }
}

impl Run for Herd {
    fn summary(&self) -> Summary {
        self.counted().0.clone()
    }

    fn harms(&self) -> Harms {
        self.counted().1.clone()
    }

    fn report(&self) -> Result<Report, Problem> {
        let arrivals_us = arrivals_us(&self.setup, self.seed);
        let mut environment = Environment::filmed(&self.setup, self.seed, arrivals_us.len() as u32);
        let blame = crowd::play(&self.setup, self.seed, &arrivals_us, &mut environment);
        let report = environment.report();
        self.counted.get_or_init(|| (report.summary.clone(), blame.harms(&report.summary)));
        Ok(report)
    }

    /// The flat loop gets through ten requests in less time than an actor takes for one event.
    fn steps(&self) -> u64 {
        self.summary().figure(HerdMetric::Requests) as u64 / 10
    }
}
