//! What a lab declares about itself.

use serde::Serialize;
use tsify::Tsify;

use super::Run;
use crate::params::{Param, Problem, Settings};

/// Simulates one side with a seed. It refuses at once a combination of values that it cannot run.
pub type Runner = fn(&Settings, u32) -> Result<Box<dyn Run>, Problem>;

#[derive(Serialize, Tsify)]
pub struct Lab {
    pub name: &'static str,
    pub params: &'static [Param],
    /// A link that names no preset opens the first.
    pub presets: &'static [Preset],
    /// Present if the fault explorer can search this lab.
    pub search: Option<SearchSpace>,
    #[serde(skip)]
    pub run: Runner,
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
    /// The settings that leave a small instance with no random faults, as in a link.
    pub small: &'static str,
    /// The names of the properties that a run is judged by.
    pub properties: &'static [&'static str],
    /// Designs worth comparing. All but the last, which is sound, are deliberately broken.
    pub designs: &'static [Design],
}

#[derive(Serialize, Tsify)]
pub struct Design {
    pub name: &'static str,
    /// Sets every parameter that any design of the lab sets.
    pub query: &'static str,
}
