//! A valid value for each parameter of one side of a lab.

use serde::{Serialize, Serializer};

use super::{Kind, Pairs, Param, Problem, Unit, Value};
use crate::choice::Choice;
use crate::sim::Plan;
use crate::time::{MILLISECOND, Micros, SECOND};

/// The getters panic if a lab reads a parameter that it did not declare, or reads it as the wrong
/// kind. No input can cause that.
#[derive(Clone, Debug, PartialEq)]
pub struct Settings(Vec<(&'static Param, Value)>);

impl Settings {
    pub fn defaults(params: &'static [Param]) -> Self {
        let default =
            |param: &Param| param.parse(param.default).unwrap_or_else(|_| misread(param.name));
        Self(params.iter().map(|param| (param, default(param))).collect())
    }

    pub fn set(&mut self, name: &str, text: &str) -> Result<(), Problem> {
        let Some(index) = self.0.iter().position(|(param, _)| param.name == name) else {
            let names = self.iter().map(|(name, _)| name).collect();
            return Err(Problem::unknown("parameter", name, names));
        };
        self.0[index].1 = self.0[index].0.parse(text)?;
        Ok(())
    }

    /// These settings with the values in `query` set over them.
    pub fn with_query(&self, query: &str) -> Result<Self, Problem> {
        let mut settings = self.clone();
        for (name, text) in Pairs::parse(query)?.0 {
            settings.set(&name, &text)?;
        }
        Ok(settings)
    }

    pub fn set_plan(&mut self, plan: Plan) {
        if let Some((_, value)) = self.0.iter_mut().find(|(param, _)| param.name == Param::FAULTS) {
            *value = Value::Faults(plan);
        }
    }

    /// For showing, not for running.
    pub fn without_secret(mut self) -> Self {
        self.0.retain(|(param, _)| param.name != Param::SECRET);
        self
    }

    pub fn iter(&self) -> impl Iterator<Item = (&'static str, &Value)> {
        self.0.iter().map(|(param, value)| (param.name, value))
    }

    pub fn number(&self, param: &Param) -> f64 {
        match self.value(param.name) {
            Value::Number(number) => *number,
            _ => misread(param.name),
        }
    }

    pub fn count(&self, param: &Param) -> u32 {
        self.number(param) as u32
    }

    pub fn micros(&self, param: &Param) -> Micros {
        let unit_us = match param.kind {
            Kind::Number { unit: Unit::Milliseconds, .. } => MILLISECOND,
            Kind::Number { unit: Unit::Seconds, .. } => SECOND,
            _ => misread(param.name),
        };
        Micros::from(self.count(param)) * unit_us
    }

    /// For durations where 0 means "none".
    pub fn micros_if_set(&self, param: &Param) -> Option<Micros> {
        Some(self.micros(param)).filter(|&duration_us| duration_us > 0)
    }

    /// Two durations that bound a range.
    pub fn span_us(&self, low: &Param, high: &Param) -> Result<(Micros, Micros), Problem> {
        let (low_us, high_us) = (self.micros(low), self.micros(high));
        if low_us > high_us {
            return Err(Problem::OutOfOrder { low: low.name, high: high.name });
        }
        Ok((low_us, high_us))
    }

    pub fn choice<C: Choice>(&self, param: &Param) -> C {
        C::named(self.text(param)).unwrap_or_else(|| misread(param.name))
    }

    pub fn is_on(&self, param: &Param) -> bool {
        self.text(param) == "on"
    }

    pub fn text(&self, param: &Param) -> &str {
        match self.value(param.name) {
            Value::Text(text) => text,
            Value::Choice(name) => name,
            _ => misread(param.name),
        }
    }

    pub fn plan(&self) -> Plan {
        match self.value(Param::FAULTS) {
            Value::Faults(plan) => plan.clone(),
            _ => misread(Param::FAULTS),
        }
    }

    fn value(&self, name: &str) -> &Value {
        let found = self.iter().find(|(declared, _)| *declared == name);
        found.unwrap_or_else(|| misread(name)).1
    }
}

fn misread(name: &str) -> ! {
    panic!("the lab reads {name} differently from how it declares it")
}

impl Serialize for Settings {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter())
    }
}
