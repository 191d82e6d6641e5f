//! A valid value for each parameter of one side of a lab.

use serde::{Serialize, Serializer};

use super::{Field, Pairs, Param, Problem, Scalar, Value};
use crate::sim::Plan;

#[derive(Clone, Debug, PartialEq)]
pub struct Settings(Vec<(Param, Value)>);

/// One parameter and a value for it, as [`Field::set_to`] makes them.
#[derive(Clone, Debug, PartialEq)]
pub struct Setting {
    pub name: &'static str,
    pub value: Value,
}

impl Settings {
    pub fn defaults(params: &[Param]) -> Self {
        let default = |param: &Param| param.parse(param.default).expect("a default is legal");
        Self(params.iter().map(|param| (*param, default(param))).collect())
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

    /// These settings with `changes` set over them. Each is checked as if it had been typed.
    pub fn with(&self, changes: &[Setting]) -> Result<Self, Problem> {
        let mut settings = self.clone();
        for Setting { name, value } in changes {
            settings.set(name, &value.to_string())?;
        }
        Ok(settings)
    }

    pub fn has(&self, setting: &Setting) -> bool {
        self.iter().any(|found| found == (setting.name, &setting.value))
    }

    pub fn plan(&self) -> Plan {
        self.0.iter().find_map(|(param, value)| Plan::from_value(value, param)).unwrap_or_default()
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

    /// # Panics
    /// If these are the settings of another list of parameters. No input can cause that.
    pub fn get<T: Scalar>(&self, field: &Field<T>) -> T {
        let found = self.iter().find(|(name, _)| *name == field.name());
        field.read(found.expect("a declared parameter").1)
    }
}

impl Serialize for Settings {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter())
    }
}
