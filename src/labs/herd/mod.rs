//! A crowd reaches one small server. Do its retries help, or keep the server down?

mod config;
mod crowd;
mod environment;
mod figures;
mod finding;
mod picture;
mod server;

pub use config::Config;
pub use environment::{Ending, Environment, Heard, Request, Trip, arrivals_us};
pub use server::Handling;

use super::{Lab, Preset, Report, Run, Summary};
use crate::params::{Problem, Settings};

pub static LAB: Lab =
    Lab { name: "herd", params: config::PARAMS, presets: PRESETS, search: None, run };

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
        controls: &["clients", "attempts", "base-ms"],
    },
    Preset {
        name: "naive",
        query: "a.backoff=immediate&a.attempts=3",
        controls: &["clients", "workers", "queue"],
    },
    Preset {
        name: "retry-after",
        query: "outage=refuse&retry-after-s=3&a.obey=exact",
        controls: &["clients", "retry-after-s", "outage-end-ms"],
    },
    Preset {
        name: "budget",
        query: overload!("outage=freeze&b.guard=budget"),
        controls: &["rate", "queue", "attempts"],
    },
    Preset {
        name: "breaker",
        query: overload!("outage=freeze&b.guard=breaker"),
        controls: &["rate", "queue", "breaker-open-ms"],
    },
    Preset {
        name: "drop-expired",
        query: overload!("outage=freeze&b.drop-expired=early"),
        controls: &["rate", "queue", "timeout-ms"],
    },
    Preset {
        name: "naive-wins",
        query: overload!("outage=refuse&a.backoff=immediate&a.attempts=3"),
        controls: &["rate", "queue", "timeout-ms"],
    },
    Preset {
        name: "million",
        query: "clients=1000000&workers=20000&queue=50000&a.backoff=exponential",
        controls: &["attempts", "base-ms", "spread-ms"],
    },
];

/// Simulates when asked, because a summary alone costs much less than a report.
struct Herd {
    config: Config,
    seed: u32,
}

fn run(settings: &Settings, seed: u32) -> Result<Box<dyn Run>, Problem> {
    Ok(Box::new(Herd { config: Config::read(settings)?, seed }))
}

impl Run for Herd {
    fn summary(&self) -> Summary {
        let mut environment = Environment::new(&self.config, self.seed);
        crowd::play(
            &self.config,
            self.seed,
            &arrivals_us(&self.config, self.seed),
            &mut environment,
        );
        environment.summary()
    }

    fn report(&self) -> Report {
        let arrivals_us = arrivals_us(&self.config, self.seed);
        let mut environment =
            Environment::filmed(&self.config, self.seed, arrivals_us.len() as u32);
        crowd::play(&self.config, self.seed, &arrivals_us, &mut environment);
        environment.report()
    }
}
