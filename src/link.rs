//! Links: from `seed=7&clients=500&b.backoff=full` to the settings of both sides, and back.
//!
//! Later layers win: default, then preset, then plain name, then side name.

use crate::choice;
use crate::contract::{Lab, Preset};
use crate::params::{Field, Pairs, Problem, Settings};

/// Written into shared links. Raise it, and migrate here, when a name or a meaning changes.
const FORMAT_VERSION: &str = "1";

pub const SEED: Field<u32> =
    Field::count("seed", "1", 0, u32::MAX).meaning("The same seed gives the same result.");
const SIDE: Field<SideName> = Field::choice("side", "a");

choice! {
    pub enum SideName {
        A = "a",
        B = "b",
    }
}

/// Two sides of a lab that meet the same luck.
#[derive(Clone)]
pub struct Scenario {
    pub preset: Option<&'static Preset>,
    pub seed: u32,
    pub a: Settings,
    pub b: Settings,
}

/// Everything that one run depends on.
#[derive(Clone, Debug)]
pub struct Side {
    pub seed: u32,
    pub settings: Settings,
}

impl Scenario {
    /// Reads a link's query, starting from the lab's first preset unless it names another.
    pub fn parse(lab: &Lab, query: &str) -> Result<Self, Problem> {
        let read = |start| Self::from_pairs(lab, Pairs::parse(query)?, start);
        let scenario = read(lab.presets.first())?;
        if Pairs::parse(query)?.take("v").is_none() {
            return Ok(scenario);
        }
        // A counter-example's link writes out every value, and belongs to no preset.
        let alone = read(None)?;
        Ok(if alone.a == scenario.a && alone.b == scenario.b { alone } else { scenario })
    }

    fn from_pairs(
        lab: &Lab,
        mut pairs: Pairs,
        start: Option<&'static Preset>,
    ) -> Result<Self, Problem> {
        if let Some(version) = pairs.take("v").filter(|version| version.trim() != FORMAT_VERSION) {
            return Err(Problem::UnknownVersion { value: Problem::quote(&version) });
        }
        let seed = SEED.parse(pairs.take(SEED.name()).as_deref())?;
        let preset =
            pairs.take("preset").map(|name| find_preset(lab, &name)).transpose()?.or(start);

        let defaults = lab.defaults();
        let mut scenario = Self { preset, seed, a: defaults.clone(), b: defaults };
        scenario.overlay(preset.map_or("", |preset| preset.query))?;
        scenario.apply(&pairs)?;
        Ok(scenario)
    }

    /// Sets the values in `query` over the present ones.
    pub fn overlay(&mut self, query: &str) -> Result<(), Problem> {
        self.apply(&Pairs::parse(query)?)
    }

    fn apply(&mut self, pairs: &Pairs) -> Result<(), Problem> {
        for (settings, prefix) in [(&mut self.a, "a."), (&mut self.b, "b.")] {
            for (name, text) in &pairs.0 {
                if !name.starts_with("a.") && !name.starts_with("b.") {
                    settings.set(name, text)?;
                }
            }
            for (name, text) in &pairs.0 {
                if let Some(name) = name.strip_prefix(prefix) {
                    settings.set(name, text)?;
                }
            }
        }
        Ok(())
    }

    /// Writes out every value, so that the link outlives changes to defaults and presets.
    pub fn to_query(&self) -> String {
        let mut query = form_urlencoded::Serializer::new(String::new());
        query.append_pair("v", FORMAT_VERSION);
        if let Some(preset) = self.preset {
            query.append_pair("preset", preset.name);
        }
        query.append_pair(SEED.name(), &self.seed.to_string());
        for ((name, a), (_, b)) in self.a.iter().zip(self.b.iter()) {
            if a == b {
                query.append_pair(name, &a.to_string());
            } else {
                query.append_pair(&format!("a.{name}"), &a.to_string());
                query.append_pair(&format!("b.{name}"), &b.to_string());
            }
        }
        query.finish()
    }
}

impl Side {
    /// Reads a query, starting from the defaults. If it makes the sides differ, through a preset
    /// or a side name, `side` must say which to take.
    pub fn parse(lab: &Lab, query: &str) -> Result<Self, Problem> {
        let mut pairs = Pairs::parse(query)?;
        let side = pairs.take(SIDE.name());
        let Scenario { seed, a, b, .. } = Scenario::from_pairs(lab, pairs, None)?;
        if side.is_none() && a != b {
            return Err(Problem::TwoSides);
        }
        let settings = if SIDE.parse(side.as_deref())? == SideName::A { a } else { b };
        Ok(Self { seed, settings })
    }

    /// The small instance of this side, on which faults are placed one by one.
    pub fn small(&self, lab: &Lab) -> Result<Self, Problem> {
        Ok(Self { seed: self.seed, settings: self.settings.with(&lab.small(&self.settings)?)? })
    }

    /// The query that [`Side::parse`] reads back.
    pub fn to_query(&self) -> String {
        self.beside_itself().to_query()
    }

    pub fn beside_itself(&self) -> Scenario {
        let Self { seed, settings } = self.clone();
        Scenario { preset: None, seed, a: settings.clone(), b: settings }
    }
}

fn find_preset(lab: &Lab, name: &str) -> Result<&'static Preset, Problem> {
    let names = || lab.presets.iter().map(|preset| preset.name).collect();
    let found = lab.presets.iter().find(|preset| preset.name.eq_ignore_ascii_case(name.trim()));
    found.ok_or_else(|| Problem::unknown("preset", name, names()))
}
