//! Harm, counted under its own cause.

use std::cmp::Reverse;

use crate::choice::Choice;

/// The part of one figure that one cause is to blame for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Harm {
    pub metric: &'static str,
    pub cause: &'static str,
    pub count: u64,
    /// The metric's place among its lab's.
    rank: usize,
}

/// For each metric that counts a harm, the counts here add up to its figure.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Harms(Vec<Harm>);

impl Harms {
    pub fn add(&mut self, metric: impl Choice, cause: impl Choice, count: u64) {
        let (rank, metric, cause) = (metric.index(), metric.name(), cause.name());
        match self.0.iter_mut().find(|harm| (harm.metric, harm.cause) == (metric, cause)) {
            Some(harm) => harm.count += count,
            None if count > 0 => self.0.push(Harm { metric, cause, count, rank }),
            None => {}
        }
    }

    /// In the order of the lab's metrics, and for each the commonest cause first.
    pub fn sorted(mut self) -> Vec<Harm> {
        self.0.sort_by_key(|harm| (harm.rank, Reverse(harm.count)));
        self.0
    }
}
