//! The money that has really moved.

use std::collections::VecDeque;

use serde::{Serialize, Serializer};
use tsify::Tsify;

use crate::time::Micros;

const CHARGES_KEPT_MAX: usize = 10_000;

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

/// The totals count every charge. The list keeps the latest.
#[derive(Clone, Debug, Default, Serialize, Tsify)]
pub struct PracticeLedger {
    pub count: u64,
    #[serde(rename = "total", serialize_with = "as_euros")]
    pub total_cents: u64,
    /// Oldest first.
    pub charges: VecDeque<PracticeCharge>,
}

impl PracticeLedger {
    pub(super) fn charge(
        &mut self,
        cents: u64,
        key: Option<String>,
        client: String,
        at_us: Micros,
    ) -> PracticeCharge {
        self.count += 1;
        self.total_cents = self.total_cents.saturating_add(cents);
        let charge = PracticeCharge { id: self.count, cents, key, client, at_us };
        if self.charges.len() == CHARGES_KEPT_MAX {
            self.charges.pop_front();
        }
        self.charges.push_back(charge.clone());
        charge
    }

    pub(super) fn latest(&self, count: usize) -> Self {
        let older = self.charges.len().saturating_sub(count);
        Self { charges: self.charges.range(older..).cloned().collect(), ..*self }
    }
}

fn as_euros<S: Serializer>(cents: &u64, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_f64(*cents as f64 / 100.0)
}
