//! The latest requests, grouped into the payments that they seem to belong to.

use std::collections::VecDeque;

use serde::Serialize;
use tsify::Tsify;

use super::{Complaint, Payment, PracticeReply, Remark};
use crate::choice;
use crate::time::{Micros, SECOND};

const OPERATIONS_KEPT_MAX: usize = 200;
pub(super) const VISITS_KEPT_MAX: usize = 30;
/// After this long, the same keyless body is taken for a new payment.
const RETRY_WINDOW_US: Micros = 60 * SECOND;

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

/// One request.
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
}

impl Visit {
    /// When the client learnt that it should try again, if it did.
    fn failed_at_us(&self) -> Option<Micros> {
        let unheard = matches!(self.delivery, Delivery::Dropped | Delivery::Abandoned);
        self.ended_us.filter(|_| unheard || matches!(self.status, Some(409 | 429 | 503)))
    }
}

/// The requests that share a key. Without a key the server can only guess: the same body from
/// the same client, soon after a failure, is taken for a retry.
#[derive(Clone, Debug, Serialize, Tsify)]
pub struct Operation {
    /// The number of its first request.
    pub id: u64,
    pub client: String,
    pub key: Option<String>,
    /// In euros. A body that could not be read has none.
    pub amount: Option<f64>,
    pub requests: u64,
    pub charges: u64,
    /// A receipt has been sent to the client.
    pub confirmed: bool,
    /// The first request and the latest ones.
    pub visits: Vec<Visit>,
    pub remarks: Vec<Remark>,
    #[serde(skip)]
    pub(super) payment: Option<Payment>,
}

impl Operation {
    fn continues(&self, arrival: &Arrival) -> bool {
        let is_retry = || {
            let recent = |visit: &Visit| {
                let asked_us = visit.retry_after_s.unwrap_or(0) * SECOND;
                let until_us = |failed_us| failed_us + asked_us + RETRY_WINDOW_US;
                visit.failed_at_us().is_some_and(|failed_us| arrival.at_us < until_us(failed_us))
            };
            self.payment == arrival.payment && self.visits.last().is_some_and(recent)
        };
        self.key.as_deref() == arrival.key
            && self.client == arrival.client
            && (self.key.is_some() || is_retry())
    }

    fn add_visit(&mut self, &Arrival { number, at_us, payment, .. }: &Arrival) {
        let previous = self.visits.last();
        let failed_at_us = previous.and_then(Visit::failed_at_us);
        let visit = Visit {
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
            asked_s: previous.and_then(|previous| previous.retry_after_s),
        };
        if self.visits.len() == VISITS_KEPT_MAX {
            // A running request stays, because its answer is still to be written here.
            let over =
                self.visits[1..].iter().position(|old| old.handling != VisitHandling::Running);
            self.visits.remove(1 + over.unwrap_or(0));
        }
        self.visits.push(visit);
        self.requests += 1;
        if self.charges == 0 {
            self.payment = self.payment.or(payment);
            self.amount = self.payment.map(|payment| payment.cents as f64 / 100.0);
        }
    }
}

pub(super) struct Arrival<'a> {
    pub number: u64,
    pub client: &'a str,
    pub key: Option<&'a str>,
    pub payment: Option<Payment>,
    pub at_us: Micros,
}

/// The most recently active operation comes last.
#[derive(Default)]
pub(super) struct Journal(VecDeque<Operation>);

impl Journal {
    pub fn arrive(&mut self, arrival: &Arrival) {
        let known = self.0.iter().rposition(|operation| operation.continues(arrival));
        let mut operation =
            known.and_then(|index| self.0.remove(index)).unwrap_or_else(|| Operation {
                id: arrival.number,
                client: arrival.client.to_owned(),
                key: arrival.key.map(str::to_owned),
                amount: None,
                requests: 0,
                charges: 0,
                confirmed: false,
                visits: Vec::new(),
                remarks: Vec::new(),
                payment: None,
            });
        operation.add_visit(arrival);
        if self.0.len() == OPERATIONS_KEPT_MAX {
            self.0.pop_front();
        }
        self.0.push_back(operation);
    }

    pub fn answer(&mut self, number: u64, reply: &PracticeReply, now_us: Micros) {
        let Some((operation, index)) = self.find(number) else { return };
        let visit = &mut operation.visits[index];
        visit.handling = match (&reply.receipt, reply.replayed) {
            (None, _) => VisitHandling::Rejected,
            (Some(_), true) => VisitHandling::Replayed,
            (Some(_), false) => VisitHandling::Charged,
        };
        visit.status = Some(reply.status);
        visit.rejection = reply.rejection;
        visit.retry_after_s = reply.retry_after_s;
        visit.charge = reply.receipt.as_ref().map(|receipt| receipt.id);
        if visit.delivery == Delivery::Pending {
            visit.delivery = if reply.dropped { Delivery::Dropped } else { Delivery::Sent };
            visit.ended_us = Some(now_us);
        }
        operation.charges += u64::from(visit.handling == VisitHandling::Charged);
        if let Some(receipt) = &reply.receipt {
            operation.confirmed |= visit.delivery == Delivery::Sent;
            operation.amount = Some(receipt.cents as f64 / 100.0);
        }
    }

    pub fn abandon(&mut self, number: u64, now_us: Micros) {
        let Some((operation, index)) = self.find(number) else { return };
        let visit = &mut operation.visits[index];
        if visit.delivery == Delivery::Pending {
            (visit.delivery, visit.ended_us) = (Delivery::Abandoned, Some(now_us));
        }
    }

    /// The most recently active operations with their remarks, most recent first.
    pub fn latest(&self, count: usize) -> Vec<Operation> {
        let remarked = |operation: &Operation| Operation {
            remarks: Remark::about(operation),
            ..operation.clone()
        };
        self.0.iter().rev().take(count).map(remarked).collect()
    }

    fn find(&mut self, number: u64) -> Option<(&mut Operation, usize)> {
        self.0.iter_mut().rev().find_map(|operation| {
            let index = operation.visits.iter().rposition(|visit| visit.number == number)?;
            Some((operation, index))
        })
    }
}
