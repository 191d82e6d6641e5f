//! Why input was refused. The page words each variant in its own language.

use serde::Serialize;
use tsify::Tsify;

use super::{Kind, Param, number};
use crate::sim::{EVENTS_MAX, Overrun};

const QUOTED_CHARS_MAX: usize = 60;

#[derive(Clone, Debug, PartialEq, Serialize, Tsify, thiserror::Error)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Problem {
    /// `name` is `lab`, `preset` or `parameter`.
    #[error("unknown {name} \"{value}\": use one of {}", choices.join(", "))]
    Unknown { name: &'static str, value: String, choices: Vec<&'static str> },
    #[error("{name} is given twice, with different values")]
    Repeated { name: String },
    #[error("{name} must be {expected}, not \"{value}\"")]
    BadValue { name: &'static str, value: String, expected: Kind },
    #[error("{name}: \"{value}\" could mean {} or {}", readings[0], readings[1])]
    Ambiguous { name: &'static str, value: String, readings: [String; 2] },
    #[error("{low} must not be greater than {high}")]
    OutOfOrder { low: &'static str, high: &'static str },
    /// Legal values whose combination is too much. `limit` names what is counted.
    #[error("these settings need up to {asked} {limit} and the limit is {max}: lower {}", lower.join(" or "))]
    OverLimit { limit: &'static str, asked: u64, max: u64, lower: &'static [&'static str] },
    /// A run that was stopped on the way, so nobody knows how much it would have needed.
    #[error("these settings need more than the limit of {max} events: lower {}", lower.join(" or "))]
    Overrun { max: usize, lower: &'static [&'static str] },
    #[error("\"{value}\" is not a move that is open at that point of the level")]
    IllegalMove { value: String },
    #[error("these settings have two sides: choose one with side a or side b")]
    TwoSides,
    #[error("this link has format version \"{value}\", which this release does not know")]
    UnknownVersion { value: String },
}

impl Problem {
    pub fn unknown(name: &'static str, text: &str, choices: Vec<&'static str>) -> Self {
        Self::Unknown { name, value: Self::quote(text), choices }
    }

    pub fn bad_value(param: &Param, text: &str) -> Self {
        let text = if param.name == Param::SECRET { "…" } else { text };
        Self::BadValue { name: param.name, value: Self::quote(text), expected: param.kind }
    }

    pub(super) fn ambiguous(param: &Param, text: &str, readings: [f64; 2]) -> Self {
        let readings = readings.map(number::write);
        Self::Ambiguous { name: param.name, value: Self::quote(text), readings }
    }

    /// Refuses a run before it starts if it could need more than `max` of something.
    pub fn unless_within(
        limit: &'static str,
        asked: u64,
        max: u64,
        lower: &'static [&'static str],
    ) -> Result<(), Self> {
        if asked <= max { Ok(()) } else { Err(Self::OverLimit { limit, asked, max, lower }) }
    }

    /// Words an overrun, given the parameters that make a run long.
    pub fn overrun(lower: &'static [&'static str]) -> impl Fn(Overrun) -> Self {
        move |Overrun| Self::Overrun { max: EVENTS_MAX, lower }
    }

    /// What the user typed, made fit for one line of a terminal.
    pub fn quote(text: &str) -> String {
        let printable = text.trim().chars().map(|c| if c.is_control() { ' ' } else { c });
        let cut = text.trim().chars().nth(QUOTED_CHARS_MAX).map(|_| '…');
        printable.take(QUOTED_CHARS_MAX).chain(cut).collect()
    }
}
