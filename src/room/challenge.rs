//! A round that every phone plays. A phone sends moves, never a result.
//!
//! The projector has them refereed, one list at a time. It has the sandbox that a Mend round needs,
//! and a long run there holds up nobody's vote.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;
use tsify::Tsify;

use super::protocol::{RoomRefusal, Seat};

const MOVES_BYTES_MAX: usize = 300;
const SOLUTIONS_SHOWN: usize = 10;

#[derive(Default)]
pub struct Challenge {
    /// In order of arrival, and at most one for each seat.
    waiting: Vec<(Seat, String)>,
    solvers: BTreeSet<Seat>,
    /// How many solvers found each.
    solutions: BTreeMap<String, u32>,
}

#[derive(Serialize, Tsify)]
pub struct RoomChallenge {
    pub solved: usize,
    /// The most common first.
    pub solutions: Vec<String>,
    /// The next moves for the referee.
    pub unjudged: Option<String>,
}

impl Challenge {
    pub fn submit(&mut self, seat: Seat, moves: &str) -> Result<(), RoomRefusal> {
        let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b",.-_".contains(&byte);
        if !(1..=MOVES_BYTES_MAX).contains(&moves.len()) || !moves.bytes().all(is_plain) {
            return Err(RoomRefusal::Malformed);
        }
        if !self.has_solved(seat) {
            let moves = moves.to_ascii_lowercase();
            self.waiting.retain(|(other, _)| *other != seat);
            self.waiting.push((seat, moves.clone()));
            if self.solutions.contains_key(&moves) {
                self.judge(&moves, true);
            }
        }
        Ok(())
    }

    pub fn judge(&mut self, moves: &str, is_met: bool) {
        for (seat, moves) in self.waiting.extract_if(.., |(_, sent)| sent == moves) {
            if is_met {
                self.solvers.insert(seat);
                *self.solutions.entry(moves).or_default() += 1;
            }
        }
    }

    pub fn has_solved(&self, seat: Seat) -> bool {
        self.solvers.contains(&seat)
    }

    pub fn on_projector(&self) -> RoomChallenge {
        let ranked: BTreeSet<_> =
            self.solutions.iter().map(|(moves, &count)| (Reverse(count), moves)).collect();
        RoomChallenge {
            solved: self.solvers.len(),
            solutions: ranked.into_iter().take(SOLUTIONS_SHOWN).map(|one| one.1.clone()).collect(),
            unjudged: self.waiting.first().map(|(_, moves)| moves.clone()),
        }
    }
}
