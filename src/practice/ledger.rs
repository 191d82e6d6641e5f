//! The money that has really moved.

use serde::{Serialize, Serializer};
use tsify::Tsify;

use crate::time::Micros;

#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct PracticeCharge {
    /// Counted from 1.
    pub id: u64,
    #[serde(rename = "amount", serialize_with = "as_euros")]
    pub cents: u64,
    pub key: Option<String>,
    pub client: String,
    pub at_us: Micros,
}

/// The totals count every charge. The list keeps the latest of each account.
#[derive(Clone, Debug, Serialize, Tsify)]
pub struct PracticeLedger<Line> {
    pub count: u64,
    #[serde(rename = "total", serialize_with = "as_euros")]
    pub total_cents: u64,
    /// Oldest first.
    pub charges: Vec<Line>,
}

/// A charge as an account keeps it.
pub(super) struct Entry {
    pub charge: PracticeCharge,
    pub order: Option<String>,
    pub repeat: Option<Repeat>,
}

/// The mark on a charge for something that had been paid already.
#[derive(Clone, Copy)]
pub(super) struct Repeat {
    pub guessed: bool,
    /// When to start showing it.
    pub from_us: Micros,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Totals {
    pub requests: u64,
    pub replays: u64,
    pub charges: u64,
    pub cents: u64,
}

impl Totals {
    pub fn plus(self, other: Self) -> Self {
        Self {
            requests: self.requests + other.requests,
            replays: self.replays + other.replays,
            charges: self.charges + other.charges,
            cents: self.cents.saturating_add(other.cents),
        }
    }

    pub fn with_list<Line>(self, charges: Vec<Line>) -> PracticeLedger<Line> {
        PracticeLedger { count: self.charges, total_cents: self.cents, charges }
    }
}

fn as_euros<S: Serializer>(cents: &u64, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_f64(*cents as f64 / 100.0)
}
