//! Each game turns moves into runs. Every round is a finite tree of moves, which the tests walk.

mod controls;
mod deliver;
mod intercept;
mod interleave;
mod predict;
mod respond;

use super::position::Position;
use super::rules::{Game, Rules};
use crate::params::Problem;

impl Game {
    pub fn play(self, rules: &Rules, moves: &[&str], seed: u32) -> Result<Position, Problem> {
        match self {
            Self::Controls => controls::play(rules, moves, seed),
            Self::Predict => predict::play(rules, moves, seed),
            Self::Intercept => intercept::play(rules, moves, seed),
            Self::Interleave => interleave::play(rules, moves, seed),
            Self::Deliver => deliver::play(rules, moves, seed),
        }
    }
}
