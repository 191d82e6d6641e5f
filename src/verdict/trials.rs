//! The same side and seed, run again with some settings changed.

use crate::contract::{Lab, Remedy};
use crate::link::Side;
use crate::params::Setting;
use crate::report::Harm;

pub struct Trials<'a> {
    lab: &'a Lab,
    side: &'a Side,
    /// Several harms often have one fix, so each set of changes runs once.
    tried: Vec<(Vec<Setting>, Option<Vec<Harm>>)>,
}

impl<'a> Trials<'a> {
    /// `harms` are those of the side as it is.
    pub fn new(lab: &'a Lab, side: &'a Side, harms: &[Harm]) -> Self {
        Self { lab, side, tried: vec![(Vec::new(), Some(harms.to_vec()))] }
    }

    /// What is left of the harm that `metric` counts. `None` if the lab refuses these settings.
    pub fn left(&mut self, metric: &str, changes: &[Setting]) -> Option<Vec<Harm>> {
        let known = self.tried.iter().position(|(earlier, _)| earlier == changes);
        let index = known.unwrap_or_else(|| {
            let Side { seed, settings } = self.side;
            let run = settings.with(changes).and_then(|changed| self.lab.run(&changed, *seed));
            self.tried.push((changes.to_vec(), run.ok().map(|run| run.harms().sorted())));
            self.tried.len() - 1
        });
        let harms = self.tried[index].1.as_ref()?;
        Some(harms.iter().copied().filter(|harm| harm.metric == metric).collect())
    }

    /// The lab's remedies for `cause` that would still change something after `changes`.
    pub fn remedies(&self, cause: &str, changes: &[Setting]) -> Vec<Remedy> {
        let Ok(settings) = self.side.settings.with(changes) else { return Vec::new() };
        let mut remedies = self.lab.remedies(cause, &settings);
        remedies.retain(|remedy| !remedy.iter().all(|setting| settings.has(setting)));
        remedies
    }
}
