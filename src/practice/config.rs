//! The faults of the practice server.

use crate::labs::payments::{CHARGE_MAX, CHARGE_MIN, LOSE_REQUEST, LOSE_RESPONSE};
use crate::params::{Param, Problem, Settings};
use crate::time::Micros;

const RETRY_AFTER: Param = Param::seconds("retry-after-s", "1", 0, 3_600).sliding_to(10);
pub const SEED: Param = Param::count("seed", "1", 0, u32::MAX);

pub const PARAMS: &[Param] =
    &[LOSE_REQUEST, LOSE_RESPONSE, CHARGE_MIN, CHARGE_MAX, RETRY_AFTER, SEED];

pub struct Config {
    pub settings: Settings,
    pub lose_request: f64,
    pub lose_response: f64,
    pub charge_us: (Micros, Micros),
    pub retry_after_s: u64,
    pub seed: u32,
}

impl Config {
    /// `settings` with the values in `query` set over them.
    pub fn new(settings: &Settings, query: &str) -> Result<Self, Problem> {
        let settings = settings.with_query(query)?;
        Ok(Self {
            lose_request: settings.number(&LOSE_REQUEST),
            lose_response: settings.number(&LOSE_RESPONSE),
            charge_us: settings.span_us(&CHARGE_MIN, &CHARGE_MAX)?,
            retry_after_s: settings.count(&RETRY_AFTER).into(),
            seed: settings.count(&SEED),
            settings,
        })
    }
}
