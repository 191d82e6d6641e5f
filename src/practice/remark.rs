//! What stands out in one payment.

use serde::Serialize;
use tsify::Tsify;

use super::backoff::early;
use super::{Delivery, Operation, VisitHandling};
use crate::time::Micros;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Tsify)]
#[serde(tag = "type", rename_all = "kebab-case", rename_all_fields = "camelCase")]
pub enum Remark {
    ChargedAgain {
        charges: u64,
    },
    /// It never came back for its receipt, and the same body got this charge under another key.
    MaybeRepeated {
        charge: u64,
    },
    NoKey,
    /// It was sent again under another key.
    KeyChanged,
    /// The same key came with another payload.
    KeyReused,
    Early {
        waited_us: Micros,
        asked_s: u64,
    },
    /// None of the client's `retries`, in this payment and those around it, waited any longer.
    NoBackoff {
        retries: usize,
        waited_us: Micros,
    },
    /// Every wait was about this long.
    FlatBackoff {
        waited_us: Micros,
    },
    /// The money moved, and no receipt has reached the client so far.
    Unconfirmed,
    /// The key turned a repeat into a replay.
    Deduplicated,
}

impl Remark {
    /// The gravest first. `backoff` is the remark on its waits, which draws on other payments too.
    pub(super) fn about(operation: &Operation, backoff: Option<Self>, now_us: Micros) -> Vec<Self> {
        let Operation { charges, confirmed, ref visits, ref evidence, .. } = *operation;
        let waiting = visits.iter().any(|visit| visit.delivery == Delivery::Pending);
        let replayed = visits.iter().any(|visit| visit.handling == VisitHandling::Replayed);
        let repeated_by = evidence.repeated_by.filter(|_| !operation.is_under_way(now_us));
        let remarks = [
            (charges > 1).then_some(Self::ChargedAgain { charges }),
            repeated_by.map(|charge| Self::MaybeRepeated { charge }),
            evidence.keyless.then_some(Self::NoKey),
            (evidence.key_changed && !evidence.keyless).then_some(Self::KeyChanged),
            evidence.key_reused.then_some(Self::KeyReused),
            visits.iter().find_map(early),
            backoff,
            (charges > 0 && !confirmed && !waiting).then_some(Self::Unconfirmed),
            (replayed && charges <= 1).then_some(Self::Deduplicated),
        ];
        remarks.into_iter().flatten().collect()
    }
}
