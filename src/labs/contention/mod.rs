//! Clients race to update one versioned row: the model of Marc Brooker's "Exponential Backoff And
//! Jitter" (AWS Architecture Blog). Which backoff wastes the fewest writes?

mod race;

use self::race::Race;
use super::retrying::{BACKOFF, BASE, CAP};
use super::{Lab, Preset, Run, retrying};
use crate::params::{Param, Problem, Settings};
use crate::retry::Strategy;

/// A write fails only because another succeeded, so n clients make at most n(n + 1)/2 writes.
const CLIENTS: Param = Param::count("clients", "100", 1, 5_000).sliding_to(200);

pub static LAB: Lab = Lab {
    name: "contention",
    params: &[
        BACKOFF.defaulting_to("full"),
        CLIENTS,
        BASE.defaulting_to("10").sliding_to(200),
        CAP.defaulting_to("2000").sliding_to(10_000),
    ],
    presets: &[
        Preset { name: "jitter", query: "a.backoff=exponential", controls: CONTROLS },
        Preset { name: "no-backoff", query: "a.backoff=immediate", controls: CONTROLS },
    ],
    search: None,
    run,
};

const CONTROLS: &[&str] = &["clients", "base-ms", "cap-ms"];

fn run(settings: &Settings, seed: u32) -> Result<Box<dyn Run>, Problem> {
    let mut backoff = retrying::backoff(settings);
    // The original doubles its base before the first wait, except in this strategy.
    if backoff.strategy == Strategy::Decorrelated {
        backoff.base /= 2;
    }
    Ok(Box::new(Race { clients: settings.count(&CLIENTS), backoff, seed }))
}
