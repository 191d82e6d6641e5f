//! The declaration of one parameter.

use std::fmt;

use serde::{Serialize, Serializer};
use tsify::Tsify;

use super::{Problem, number};
use crate::choice;
use crate::sim::Plan;

choice! {
    pub enum Unit {
        Count = "count",
        Milliseconds = "ms",
        Seconds = "s",
        PerSecond = "per-second",
        Probability = "probability",
    }
}

impl Unit {
    /// What may follow a number, and the power of ten that converts it to this unit.
    pub(super) fn suffixes(self) -> &'static [(&'static str, i32)] {
        match self {
            Self::Count => &[],
            Self::Milliseconds => &[("ms", 0), ("s", 3)],
            Self::Seconds => &[("ms", -3), ("s", 0)],
            Self::PerSecond => &[("/s", 0)],
            Self::Probability => &[("%", -2)],
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Tsify)]
#[serde(tag = "type", rename_all = "kebab-case", rename_all_fields = "camelCase")]
pub enum Kind {
    /// Whole, unless it is a probability. A slider stops at `slider_max`; typing reaches `max`.
    Number {
        unit: Unit,
        min: f64,
        max: f64,
        slider_max: f64,
    },
    Choice {
        choices: &'static [&'static str],
    },
    /// Kept byte for byte, spaces included.
    Text {
        bytes_max: u32,
    },
    Faults {
        sites: &'static [&'static str],
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Param {
    pub name: &'static str,
    pub kind: Kind,
    /// As it would be typed.
    pub default: &'static str,
    /// One or two sentences in English, for `--help` and the docs.
    pub meaning: &'static str,
    /// The parameter that this one must not exceed.
    pub at_most: Option<&'static str>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Number(f64),
    Choice(&'static str),
    Text(String),
    Faults(Plan),
}

const SWITCH_SYNONYMS: [(&str, [&str; 3]); 2] =
    [("on", ["true", "yes", "1"]), ("off", ["false", "no", "0"])];

impl Param {
    pub const FAULTS: &'static str = "faults";
    /// A parameter with this name is never repeated, in a measurement or in a refusal.
    pub const SECRET: &'static str = "secret";

    /// With this doc comment as its meaning, unless the comment is empty.
    pub fn explained(self, comment: &'static str) -> Self {
        if comment.is_empty() { self } else { Self { meaning: comment.trim(), ..self } }
    }

    pub fn parse(&self, text: &str) -> Result<Value, Problem> {
        let value = match self.kind {
            Kind::Number { unit, min, max, .. } => {
                let mut readings = number::readings(text, unit);
                readings.retain(|number| {
                    (min..=max).contains(number)
                        && (unit == Unit::Probability || number.fract() == 0.0)
                });
                if let [first, second] = readings[..] {
                    return Err(Problem::ambiguous(self, text, [first, second]));
                }
                readings.pop().map(Value::Number)
            }
            Kind::Choice { choices } => {
                let typed = text.trim().to_ascii_lowercase();
                let synonym = SWITCH_SYNONYMS.iter().find(|(_, words)| words.contains(&&*typed));
                let find =
                    |name: &str| choices.iter().find(|choice| choice.eq_ignore_ascii_case(name));
                find(&typed).or_else(|| find(synonym?.0)).map(|choice| Value::Choice(choice))
            }
            Kind::Text { bytes_max } => {
                (text.len() <= bytes_max as usize).then(|| Value::Text(text.to_owned()))
            }
            Kind::Faults { sites } => Plan::parse(text, sites).map(Value::Faults),
        };
        value.ok_or_else(|| Problem::bad_value(self, text))
    }

    pub fn parse_number(&self, text: &str) -> Result<f64, Problem> {
        match self.parse(text)? {
            Value::Number(number) => Ok(number),
            _ => Err(Problem::bad_value(self, text)),
        }
    }
}

/// What the parameter accepts, for `--help` and error messages.
impl fmt::Display for Kind {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Number { unit: Unit::Probability, .. } => out.write_str("0 to 1, or 0% to 100%"),
            Self::Number { min, max, .. } => {
                write!(out, "a whole number from {} to {}", number::write(min), number::write(max))
            }
            Self::Choice { choices } => write!(out, "one of {}", choices.join(", ")),
            Self::Text { bytes_max } => write!(out, "text of at most {bytes_max} bytes"),
            Self::Faults { sites } => write!(
                out,
                "up to {} of FAULT.SITE.SUBJECT.NTH, each at its own place, where SITE is one of {}",
                Plan::FAULTS_MAX,
                sites.join(", ")
            ),
        }
    }
}

/// The text that parses back to this value.
impl fmt::Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => out.write_str(&number::write(*number)),
            Self::Choice(name) => out.write_str(name),
            Self::Text(text) => out.write_str(text),
            Self::Faults(plan) => plan.fmt(out),
        }
    }
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Number(number) => serializer.serialize_f64(*number),
            other => serializer.serialize_str(&other.to_string()),
        }
    }
}
