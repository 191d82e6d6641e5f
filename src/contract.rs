//! What a lab declares about itself. A lab implements [`Model`], where every name is a Rust item
//! that the compiler checks. Links, studies, the search and the page see only its [`Lab`].

use serde::{Serialize, Serializer};
use tsify::Tsify;

use crate::choice::Choice;
use crate::params::{Param, Params, Problem, Setting, Settings};
use crate::report::{Property, Run};

/// Settings that are changed together.
pub type Remedy = Vec<Setting>;

pub trait Model {
    const NAME: &str;
    /// A link that names no preset opens the first.
    const PRESETS: &[Preset] = &[];
    /// Present if faults can be placed on this lab, by hand or by the search.
    const SEARCH: Option<SearchSpace> = None;

    type Config: Params;
    /// The figures of its summary.
    type Metric: Choice;
    /// What its harms are blamed on. [`NoCause`] if it has none.
    type Cause: Choice;

    /// The metrics that count harm. A run blames every unit of each on a cause.
    const HARMS: &[Self::Metric] = &[];

    /// Simulates one side. It refuses a combination of values that is too much to run.
    fn run(config: Self::Config, seed: u32) -> Result<impl Run + 'static, Problem>;

    /// What to try against a cause, the most direct first. Nothing here is taken on trust:
    /// [`findings`](crate::verdict::findings) runs each one and names only what works.
    fn remedies(_cause: Self::Cause, _config: &Self::Config) -> Vec<Remedy> {
        Vec::new()
    }

    /// Whether a cause is a mistake in the design, rather than bad luck or a price worth paying.
    fn is_flaw(_cause: Self::Cause) -> bool {
        false
    }

    /// What leaves a small instance with no random faults, for [`Self::SEARCH`]. It keeps any
    /// danger in `config` that no placed fault can stand for.
    fn small(_config: &Self::Config) -> Vec<Setting> {
        Vec::new()
    }
}

/// The [`Model::Cause`] of a lab in which nobody is harmed, such as a calculator.
#[derive(Clone, Copy, PartialEq)]
pub enum NoCause {}

impl Choice for NoCause {
    const ALL: &[Self] = &[];
    const NAMES: &[&str] = &[];

    fn name(self) -> &'static str {
        match self {}
    }

    fn index(self) -> usize {
        match self {}
    }
}

/// A starting point for the two sides.
#[derive(Serialize, Tsify)]
pub struct Preset {
    pub name: &'static str,
    /// As in a link: `payments=50&a.key=none`.
    pub query: &'static str,
    /// The parameters shown up front, three at most.
    pub controls: &'static [&'static str],
}

#[derive(Serialize, Tsify)]
pub struct SearchSpace {
    /// What a run is judged by.
    pub properties: &'static [Property],
    /// Designs worth comparing. All but the last, which is sound, are deliberately broken.
    pub designs: &'static [Design],
}

#[derive(Serialize, Tsify)]
pub struct Design {
    pub name: &'static str,
    /// Sets every parameter that any design of the lab sets.
    pub query: &'static str,
}

type Runner = fn(&Settings, u32) -> Result<Box<dyn Run>, Problem>;

/// A [`Model`] with its types replaced by their names.
#[derive(Serialize, Tsify)]
pub struct Lab {
    pub name: &'static str,
    #[serde(serialize_with = "serialize_list")]
    #[tsify(type = "Param[]")]
    params: fn() -> Vec<Param>,
    pub presets: &'static [Preset],
    pub metrics: &'static [&'static str],
    #[serde(serialize_with = "serialize_list")]
    #[tsify(type = "string[]")]
    pub harms: fn() -> Vec<&'static str>,
    pub causes: &'static [&'static str],
    pub search: Option<SearchSpace>,
    #[serde(skip)]
    run: Runner,
    #[serde(skip)]
    remedies: fn(&str, &Settings) -> Option<Vec<Remedy>>,
    #[serde(skip)]
    is_flaw: fn(&str) -> bool,
    #[serde(skip)]
    small: fn(&Settings) -> Result<Vec<Setting>, Problem>,
}

impl Lab {
    pub const fn of<M: Model>() -> Self {
        Self {
            name: M::NAME,
            params: M::Config::params,
            presets: M::PRESETS,
            metrics: M::Metric::NAMES,
            harms: || M::HARMS.iter().map(|harm| harm.name()).collect(),
            causes: M::Cause::NAMES,
            search: M::SEARCH,
            run: |settings, seed| Ok(Box::new(M::run(M::Config::read(settings)?, seed)?)),
            remedies: |cause, settings| {
                Some(M::remedies(M::Cause::named(cause)?, &M::Config::read(settings).ok()?))
            },
            is_flaw: |cause| M::Cause::named(cause).is_some_and(M::is_flaw),
            small: |settings| Ok(M::small(&M::Config::read(settings)?)),
        }
    }

    pub fn params(&self) -> Vec<Param> {
        (self.params)()
    }

    pub fn defaults(&self) -> Settings {
        Settings::defaults(&self.params())
    }

    pub fn run(&self, settings: &Settings, seed: u32) -> Result<Box<dyn Run>, Problem> {
        (self.run)(settings, seed)
    }

    pub fn remedies(&self, cause: &str, settings: &Settings) -> Vec<Remedy> {
        (self.remedies)(cause, settings).unwrap_or_default()
    }

    pub fn is_flaw(&self, cause: &str) -> bool {
        (self.is_flaw)(cause)
    }

    pub fn small(&self, settings: &Settings) -> Result<Vec<Setting>, Problem> {
        (self.small)(settings)
    }
}

fn serialize_list<T: Serialize, S: Serializer>(
    list: &fn() -> Vec<T>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    list().serialize(serializer)
}
