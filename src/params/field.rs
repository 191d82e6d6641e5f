//! A parameter together with the Rust type that it is read as.

use std::marker::PhantomData;

use super::{Kind, Param, Problem, Setting, Unit, Value};
use crate::choice::Choice;
use crate::sim::Plan;
use crate::time::{MILLISECOND, Micros, SECOND};

pub struct Field<T> {
    pub param: Param,
    read_as: PhantomData<fn() -> T>,
}

impl<T> Clone for Field<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Field<T> {}

impl<T> Field<T> {
    const fn new(name: &'static str, default: &'static str, kind: Kind) -> Self {
        Self::of(Param { name, kind, default, meaning: "", at_most: None })
    }

    const fn of(param: Param) -> Self {
        Self { param, read_as: PhantomData }
    }

    pub const fn name(&self) -> &'static str {
        self.param.name
    }

    /// For a field declared outside [`params!`](crate::params!), where a doc comment does this.
    pub const fn meaning(self, meaning: &'static str) -> Self {
        Self::of(Param { meaning, ..self.param })
    }

    /// A shared parameter with a lab's own default.
    pub const fn defaulting_to(self, default: &'static str) -> Self {
        Self::of(Param { default, ..self.param })
    }

    /// Ends the slider where the interesting values do.
    pub const fn sliding_to(mut self, end: u32) -> Self {
        if let Kind::Number { slider_max, .. } = &mut self.param.kind {
            *slider_max = end as f64;
        }
        self
    }

    /// A shared parameter with a lab's own maximum.
    pub const fn up_to(mut self, end: u32) -> Self {
        if let Kind::Number { max, .. } = &mut self.param.kind {
            *max = end as f64;
        }
        self
    }

    /// The low end of a range. The page moves the two ends together when one passes the other.
    pub const fn at_most(self, high: Self) -> Self {
        Self::of(Param { at_most: Some(high.name()), ..self.param })
    }
}

impl<T: Scalar> Field<T> {
    /// For a value that steers a run without being one of its settings, such as the seed.
    /// No text gives the default.
    pub fn parse(&self, text: Option<&str>) -> Result<T, Problem> {
        Ok(self.read(&self.param.parse(text.unwrap_or(self.param.default))?))
    }

    pub fn set_to(&self, value: T) -> Setting {
        Setting { name: self.name(), value: value.into_value(&self.param) }
    }

    pub(super) fn read(&self, value: &Value) -> T {
        T::from_value(value, &self.param).expect("a field's constructor fixes its kind")
    }
}

const fn number(unit: Unit, min: u32, max: u32) -> Kind {
    Kind::Number { unit, min: min as f64, max: max as f64, slider_max: max as f64 }
}

impl Field<u32> {
    pub const fn count(name: &'static str, default: &'static str, min: u32, max: u32) -> Self {
        Self::new(name, default, number(Unit::Count, min, max))
    }

    pub const fn per_second(name: &'static str, default: &'static str, min: u32, max: u32) -> Self {
        Self::new(name, default, number(Unit::PerSecond, min, max))
    }
}

impl Field<Micros> {
    pub const fn millis(name: &'static str, default: &'static str, min: u32, max: u32) -> Self {
        Self::new(name, default, number(Unit::Milliseconds, min, max))
    }

    pub const fn seconds(name: &'static str, default: &'static str, min: u32, max: u32) -> Self {
        Self::new(name, default, number(Unit::Seconds, min, max))
    }

    /// For a duration where 0 means "none".
    pub const fn or_none(self) -> Field<Option<Micros>> {
        Field::of(self.param)
    }
}

impl Field<f64> {
    pub const fn probability(name: &'static str, default: &'static str) -> Self {
        Self::new(name, default, number(Unit::Probability, 0, 1))
    }
}

impl Field<bool> {
    pub const fn switch(name: &'static str, default: bool) -> Self {
        Self::new(name, SWITCH[default as usize], Kind::Choice { choices: SWITCH })
    }
}

impl<C: Choice> Field<C> {
    pub const fn choice(name: &'static str, default: &'static str) -> Self {
        Self::new(name, default, Kind::Choice { choices: C::NAMES })
    }
}

impl Field<String> {
    pub const fn text(name: &'static str, default: &'static str, bytes_max: u32) -> Self {
        Self::new(name, default, Kind::Text { bytes_max })
    }
}

impl Field<Plan> {
    /// The scripted faults of a lab whose sites have these names.
    pub const fn faults(sites: &'static [&'static str]) -> Self {
        Self::new(Param::FAULTS, "", Kind::Faults { sites })
            .meaning("Faults placed by hand, on top of the random ones.")
    }
}

const SWITCH: &[&str] = &["off", "on"];

/// A type that one parameter holds.
pub trait Scalar: Sized {
    fn from_value(value: &Value, param: &Param) -> Option<Self>;
    fn into_value(self, param: &Param) -> Value;
}

impl Scalar for f64 {
    fn from_value(value: &Value, _: &Param) -> Option<Self> {
        if let Value::Number(number) = value { Some(*number) } else { None }
    }

    fn into_value(self, _: &Param) -> Value {
        Value::Number(self)
    }
}

impl Scalar for u32 {
    fn from_value(value: &Value, param: &Param) -> Option<Self> {
        f64::from_value(value, param).map(|number| number as u32)
    }

    fn into_value(self, _: &Param) -> Value {
        Value::Number(self.into())
    }
}

impl Scalar for Micros {
    fn from_value(value: &Value, param: &Param) -> Option<Self> {
        Some(Micros::from(u32::from_value(value, param)?) * unit_us(param))
    }

    fn into_value(self, param: &Param) -> Value {
        Value::Number(self.div_ceil(unit_us(param)) as f64)
    }
}

fn unit_us(param: &Param) -> Micros {
    if let Kind::Number { unit: Unit::Seconds, .. } = param.kind { SECOND } else { MILLISECOND }
}

impl Scalar for Option<Micros> {
    fn from_value(value: &Value, param: &Param) -> Option<Self> {
        Micros::from_value(value, param).map(|duration_us| (duration_us > 0).then_some(duration_us))
    }

    fn into_value(self, param: &Param) -> Value {
        self.unwrap_or(0).into_value(param)
    }
}

impl Scalar for bool {
    fn from_value(value: &Value, _: &Param) -> Option<Self> {
        if let Value::Choice(name) = value { Some(*name == SWITCH[1]) } else { None }
    }

    fn into_value(self, _: &Param) -> Value {
        Value::Choice(SWITCH[usize::from(self)])
    }
}

impl<C: Choice> Scalar for C {
    fn from_value(value: &Value, _: &Param) -> Option<Self> {
        if let Value::Choice(name) = value { C::named(name) } else { None }
    }

    fn into_value(self, _: &Param) -> Value {
        Value::Choice(self.name())
    }
}

impl Scalar for String {
    fn from_value(value: &Value, _: &Param) -> Option<Self> {
        if let Value::Text(text) = value { Some(text.clone()) } else { None }
    }

    fn into_value(self, _: &Param) -> Value {
        Value::Text(self)
    }
}

impl Scalar for Plan {
    fn from_value(value: &Value, _: &Param) -> Option<Self> {
        if let Value::Faults(plan) = value { Some(plan.clone()) } else { None }
    }

    fn into_value(self, _: &Param) -> Value {
        Value::Faults(self)
    }
}
