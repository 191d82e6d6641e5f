//! The figures that a round's conditions and sentences may name.

use serde::{Serialize, Serializer};

use crate::report::Summary;

/// A second side's `charges` is `bCharges`.
#[derive(Default)]
pub struct RoundFigures(Vec<(String, f64)>);

impl RoundFigures {
    pub fn of(sides: &[Summary]) -> Self {
        let mut figures = Self::default();
        for (side, summary) in sides.iter().enumerate() {
            for &(name, value) in &summary.0 {
                let (initial, rest) = name.split_at(1);
                let second = || ["b", &initial.to_ascii_uppercase(), rest].concat();
                figures.0.push((if side == 0 { name.to_owned() } else { second() }, value));
            }
        }
        figures
    }

    pub fn get(&self, name: &str) -> Option<f64> {
        self.0.iter().find(|(known, _)| known == name).map(|(_, value)| *value)
    }
}

impl Serialize for RoundFigures {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, value)| (name, value)))
    }
}
