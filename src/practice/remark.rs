//! What a server can tell about a client from its requests alone.
//!
//! It cannot see jitter in a handful of waits, nor tell a new key on a retry from a new payment,
//! so it says nothing about either.

use serde::Serialize;
use tsify::Tsify;

use super::journal::VISITS_KEPT_MAX;
use super::{Complaint, Delivery, Operation, Visit, VisitHandling};
use crate::time::{MILLISECOND, Micros, SECOND};

/// Timers may fire a little early.
const TIMER_SLACK_US: Micros = 10 * MILLISECOND;
/// About what a shell loop needs to start its next command.
const NO_WAIT_US: Micros = 50 * MILLISECOND;
/// Fewer waits than this can be alike by the luck of jitter.
const FLAT_WAITS_MIN: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Tsify)]
#[serde(tag = "type", rename_all = "kebab-case", rename_all_fields = "camelCase")]
pub enum Remark {
    /// It came back after an answer that it never heard, and was charged again.
    ChargedAgain {
        charges: u64,
    },
    NoKey,
    /// The same key came with another payload.
    KeyReused,
    Early {
        waited_us: Micros,
        asked_s: u64,
    },
    /// No wait was longer than this.
    NoBackoff {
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
    /// The gravest first.
    pub(super) fn about(operation: &Operation) -> Vec<Self> {
        let Operation { charges, confirmed, ref visits, .. } = *operation;
        let any = |test: fn(&Visit) -> bool| visits.iter().any(test);
        // A key that was refused is not recorded, and such a request has no payment either.
        let keyless = operation.key.is_none() && operation.payment.is_some();
        let waiting = any(|visit| visit.delivery == Delivery::Pending);
        let remarks = [
            (charges > 1).then_some(Self::ChargedAgain { charges }),
            keyless.then_some(Self::NoKey),
            any(|visit| visit.rejection == Some(Complaint::PayloadMismatch))
                .then_some(Self::KeyReused),
            visits.iter().find_map(early),
            backoff(visits),
            (charges > 0 && !confirmed && !waiting).then_some(Self::Unconfirmed),
            any(|visit| visit.handling == VisitHandling::Replayed).then_some(Self::Deduplicated),
        ];
        remarks.into_iter().flatten().collect()
    }
}

fn early(visit: &Visit) -> Option<Remark> {
    let (waited_us, asked_s) = (visit.waited_us?, visit.asked_s?);
    (waited_us + TIMER_SLACK_US < asked_s * SECOND).then_some(Remark::Early { waited_us, asked_s })
}

fn backoff(visits: &[Visit]) -> Option<Remark> {
    // A wait that obeyed Retry-After says nothing about the client's own backoff.
    let own = |visit: &&Visit| visit.asked_s.is_none() || early(visit).is_some();
    let waits_us: Vec<Micros> = visits.iter().filter(own).filter_map(|v| v.waited_us).collect();
    let (shortest_us, waited_us) = (*waits_us.iter().min()?, *waits_us.iter().max()?);
    if waited_us < NO_WAIT_US {
        return Some(Remark::NoBackoff { waited_us });
    }
    // Once early waits have been forgotten, what is left may be a backoff resting at its cap.
    let complete = visits.len() < VISITS_KEPT_MAX;
    let alike = waited_us - shortest_us <= shortest_us / 10 + TIMER_SLACK_US;
    (complete && alike && waits_us.len() >= FLAT_WAITS_MIN)
        .then_some(Remark::FlatBackoff { waited_us })
}
