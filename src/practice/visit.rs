//! One request, and what became of it.

use serde::Serialize;
use tsify::Tsify;

use super::{Complaint, PracticeReply};
use crate::choice;
use crate::time::{Micros, SECOND};

choice! {
    pub enum VisitHandling {
        Running = "running",
        Charged = "charged",
        Replayed = "replayed",
        Rejected = "rejected",
    }
}

choice! {
    pub enum Delivery {
        Pending = "pending",
        Sent = "sent",
        /// The server cut the connection.
        Dropped = "dropped",
        /// The client hung up first.
        Abandoned = "abandoned",
    }
}

#[derive(Clone, Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Visit {
    /// Counted from 1 over all clients.
    pub number: u64,
    pub at_us: Micros,
    /// When the connection ended, one way or another.
    pub ended_us: Option<Micros>,
    pub handling: VisitHandling,
    pub delivery: Delivery,
    pub status: Option<u16>,
    pub rejection: Option<Complaint>,
    pub retry_after_s: Option<u64>,
    /// The id on the receipt.
    pub charge: Option<u64>,
    /// The time since the request before, if that one failed in a way worth retrying.
    pub waited_us: Option<Micros>,
    /// The `Retry-After` of that failure.
    pub asked_s: Option<u64>,
    /// How many such failures in a row came before it.
    #[serde(skip)]
    pub(super) failures_before: u32,
}

impl Visit {
    pub(super) fn new(number: u64, at_us: Micros, previous: Option<&Self>) -> Self {
        let failed_at_us = previous.and_then(Self::failed_at_us);
        let failed = previous.filter(|_| failed_at_us.is_some());
        Self {
            number,
            at_us,
            ended_us: None,
            handling: VisitHandling::Running,
            delivery: Delivery::Pending,
            status: None,
            rejection: None,
            retry_after_s: None,
            charge: None,
            waited_us: failed_at_us.map(|failed_us| at_us.saturating_sub(failed_us)),
            asked_s: failed.and_then(|failed| failed.retry_after_s),
            failures_before: failed.map_or(0, |failed| failed.failures_before.saturating_add(1)),
        }
    }

    pub(super) fn answer(&mut self, reply: &PracticeReply, now_us: Micros) {
        self.handling = match (&reply.receipt, reply.replayed) {
            (None, _) => VisitHandling::Rejected,
            (Some(_), true) => VisitHandling::Replayed,
            (Some(_), false) => VisitHandling::Charged,
        };
        self.status = Some(reply.status);
        self.rejection = reply.rejection;
        self.retry_after_s = reply.retry_after_s;
        self.charge = reply.receipt.as_ref().map(|receipt| receipt.id);
        self.end(if reply.dropped { Delivery::Dropped } else { Delivery::Sent }, now_us);
    }

    /// A connection ends only once.
    pub(super) fn end(&mut self, delivery: Delivery, now_us: Micros) {
        if self.delivery == Delivery::Pending {
            (self.delivery, self.ended_us) = (delivery, Some(now_us));
        }
    }

    /// When the client learnt that it should try again, if it did.
    pub(super) fn failed_at_us(&self) -> Option<Micros> {
        let unheard = matches!(self.delivery, Delivery::Dropped | Delivery::Abandoned);
        self.ended_us.filter(|_| unheard || matches!(self.status, Some(409 | 429 | 503)))
    }

    /// The earliest that a client which obeys `Retry-After` may try again.
    pub(super) fn retry_due_us(&self) -> Option<Micros> {
        Some(self.failed_at_us()? + self.retry_after_s.unwrap_or(0) * SECOND)
    }
}
