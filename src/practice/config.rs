//! The faults of the practice server.

use crate::labs::payments::Config as Payments;
use crate::params::{Declared, Field, Param, Problem, Settings, Span};
use crate::time::{Micros, SECOND};

const LOSE_REQUEST: Field<f64> =
    Payments::lose_request.meaning("The chance of a 503 or a 429, before anything is charged.");
const LOSE_RESPONSE: Field<f64> =
    Payments::lose_response.meaning("The chance that the connection is cut after the charge.");
const CHARGE: Span = Payments::charge_us;
const RETRY_AFTER: Field<Micros> = Field::seconds("retry-after-s", "1", 0, 3_600)
    .sliding_to(10)
    .meaning("The Retry-After on a 503 or a 429. 0 is no header.");
const SEED: Field<u32> = crate::link::SEED;

pub const PARAMS: &[Param] = &[
    LOSE_REQUEST.param,
    LOSE_RESPONSE.param,
    CHARGE.low.param,
    CHARGE.high.param,
    RETRY_AFTER.param,
    SEED.param,
];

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
            lose_request: settings.get(&LOSE_REQUEST),
            lose_response: settings.get(&LOSE_RESPONSE),
            charge_us: Declared::read(&CHARGE, &settings)?,
            retry_after_s: settings.get(&RETRY_AFTER) / SECOND,
            seed: settings.get(&SEED),
            settings,
        })
    }
}
