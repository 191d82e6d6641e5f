//! The requests that belong to one payment.
//!
//! The server knows that they do if they name the same order and amount or, without an order,
//! carry the same key. With neither it guesses: the same body soon after a failure is a retry.

use std::hash::{DefaultHasher, Hash, Hasher};

use serde::Serialize;
use tsify::Tsify;

use super::payment::{Order, Payment};
use super::{Complaint, Delivery, PracticeReply, Remark, Visit, VisitHandling};
use crate::choice;
use crate::time::{Micros, SECOND};

pub(super) const VISITS_KEPT_MAX: usize = 30;
/// After this long, the same body is no longer taken for a retry.
const RETRY_WINDOW_US: Micros = 60 * SECOND;
/// A client that has been quiet for this long after a failure is taken to have stopped.
const PATIENCE_US: Micros = 10 * SECOND;

choice! {
    /// Why a payment that had been charged was charged again.
    pub enum RepeatCause {
        /// It was sent again before its receipt, and one of the two requests had no key.
        NoKey = "no-key",
        /// It was sent again before its receipt, under another key.
        NewKey = "new-key",
        /// It was sent again after its receipt, without the key that had paid it.
        AfterReceipt = "after-receipt",
        KeyExpired = "key-expired",
    }
}

/// A request as the journal sees it.
#[derive(Debug)]
pub(super) struct Arrival {
    pub number: u64,
    pub client: String,
    pub program: String,
    pub key: Option<String>,
    pub payment: Option<Payment>,
    pub at_us: Micros,
}

#[derive(Clone, Debug, Default, Serialize, Tsify)]
pub struct Operation {
    /// The number of its first request.
    pub id: u64,
    pub client: String,
    /// Of its first request.
    pub key: Option<String>,
    pub order: Option<String>,
    /// In euros. A body that could not be read has none.
    pub amount: Option<f64>,
    pub requests: u64,
    pub charges: u64,
    /// A receipt has been sent to the client.
    pub confirmed: bool,
    /// Its requests may belong to different payments.
    pub guessed: bool,
    /// The first request and the latest ones.
    pub visits: Vec<Visit>,
    pub remarks: Vec<Remark>,
    #[serde(skip)]
    pub(super) evidence: Evidence,
    /// The [`Arrival::tag`] of all its requests.
    #[serde(skip)]
    pub(super) tag: u64,
}

/// What the verdict needs to know, which must outlast the requests that showed it.
#[derive(Clone, Debug, Default)]
pub(super) struct Evidence {
    pub program: String,
    pub payment: Option<Payment>,
    /// The key of the latest charge, or `Some(None)` if that had none.
    charged_key: Option<Option<String>>,
    confirmed_us: Option<Micros>,
    pub repeat_causes: Vec<RepeatCause>,
    pub keyless: bool,
    pub key_changed: bool,
    pub key_reused: bool,
    /// A receipt did not reach the client.
    pub receipt_lost: bool,
    /// A lost receipt was asked for again under its key, and arrived.
    pub recovered: bool,
    /// With no order and no failure, a key came again: a repeat, or a new payment left unpaid.
    pub key_came_back: bool,
    /// With no order, it was charged soon after the same body: a double click, or a second purchase.
    pub has_twin: bool,
    /// After its last failure, the same body came under another key.
    pub followed: bool,
    /// The charge that such a request got, while this one was left without its receipt.
    pub repeated_by: Option<u64>,
}

impl Arrival {
    pub fn order(&self) -> Option<&Order> {
        self.payment.as_ref()?.order.as_ref()
    }

    /// Equal for the requests of one payment, and quicker to compare than an order or a key.
    pub fn tag(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        match self.order() {
            Some(order) => order.label.hash(&mut hasher),
            None => self.key.hash(&mut hasher),
        }
        hasher.finish()
    }
}

impl Operation {
    pub(super) fn new(first: &Arrival) -> Self {
        Self {
            id: first.number,
            client: first.client.clone(),
            key: first.key.clone(),
            order: first.order().map(|order| order.label.clone()),
            tag: first.tag(),
            ..Self::default()
        }
    }

    pub(super) fn includes(&self, arrival: &Arrival) -> bool {
        let order = self.evidence.payment.as_ref().and_then(|payment| payment.order.as_ref());
        let matches = match (order, arrival.order()) {
            (None, None) if self.key != arrival.key => false,
            (None, None) if self.key.is_some() => true,
            (None, None) => !self.confirmed && self.might_be_retried_by(arrival, arrival.at_us),
            (ours, theirs) => ours == theirs,
        };
        matches && self.client == arrival.client
    }

    /// Whether the same client sent the same body, with no order, soon after this one failed.
    pub(super) fn might_be_retried_by(&self, arrival: &Arrival, since_us: Micros) -> bool {
        let is_soon_after = |last: &Visit| {
            last.failed_at_us().is_some_and(|failed_us| failed_us <= since_us)
                && last.retry_due_us().is_some_and(|due_us| since_us < due_us + RETRY_WINDOW_US)
        };
        self.visits.last().is_some_and(is_soon_after) && self.looks_like(arrival)
    }

    /// Whether this one was charged just before `arrival`, and only a key tells the two apart.
    pub(super) fn is_twin_of(&self, arrival: &Arrival) -> bool {
        let is_recent = |last: &Visit| arrival.at_us < last.at_us + RETRY_WINDOW_US;
        self.charges > 0
            && self.key != arrival.key
            && self.visits.last().is_some_and(is_recent)
            && self.looks_like(arrival)
    }

    /// Each request asks this of a whole journal, so callers try their cheaper tests first.
    fn looks_like(&self, arrival: &Arrival) -> bool {
        self.order.is_none()
            && self.evidence.payment == arrival.payment
            && self.client == arrival.client
            && self.evidence.program == arrival.program
    }

    pub(super) fn add(&mut self, arrival: &Arrival) {
        let visit = Visit::new(arrival.number, arrival.at_us, self.visits.last());
        if self.visits.len() == VISITS_KEPT_MAX {
            // A running request stays, because its answer is still to be written here.
            let over =
                self.visits[1..].iter().position(|old| old.handling != VisitHandling::Running);
            self.visits.remove(1 + over.unwrap_or(0));
        }
        // Most payments take one request, and thousands are kept.
        self.visits.reserve_exact(1);
        self.visits.push(visit);
        self.requests += 1;

        let evidence = &mut self.evidence;
        evidence.program.clone_from(&arrival.program);
        (evidence.followed, evidence.repeated_by) = (false, None);
        let Some(payment) = &arrival.payment else { return };
        let first = evidence.payment.get_or_insert_with(|| payment.clone());
        self.amount.get_or_insert(payment.cents as f64 / 100.0);
        evidence.keyless |= arrival.key.is_none();
        evidence.key_changed |= arrival.key != self.key && !self.confirmed;

        let has_same_key = self.key.is_some() && self.key == arrival.key;
        // Two customers may each have an order 1, so the rest of the body must agree as well.
        let has_same_order = self.order.is_some() && first == payment;
        self.guessed |= self.requests > 1 && !has_same_key && !has_same_order;
    }

    pub(super) fn abandon(&mut self, number: u64, now_us: Micros) {
        if let Some(visit) = self.visits.iter_mut().rfind(|visit| visit.number == number) {
            visit.end(Delivery::Abandoned, now_us);
        }
    }

    /// `is_heard` says whether the reply reaches the client.
    pub(super) fn answer(
        &mut self,
        arrival: &Arrival,
        reply: &PracticeReply,
        is_heard: bool,
        now_us: Micros,
    ) {
        let mut is_retry = false;
        if let Some(visit) = self.visits.iter_mut().rfind(|visit| visit.number == arrival.number) {
            visit.answer(reply, now_us);
            is_retry = visit.waited_us.is_some();
        }
        self.evidence.key_reused |= reply.rejection == Some(Complaint::PayloadMismatch);
        let Some(receipt) = &reply.receipt else { return };

        self.amount = Some(receipt.cents as f64 / 100.0);
        let evidence = &mut self.evidence;
        if reply.replayed {
            evidence.recovered |= is_heard && evidence.receipt_lost && !self.confirmed;
            evidence.key_came_back |= self.confirmed && !is_retry && self.order.is_none();
        } else {
            self.charges += 1;
            evidence.note_charge(arrival);
        }
        evidence.receipt_lost |= !is_heard;
        if is_heard {
            self.confirmed = true;
            evidence.confirmed_us.get_or_insert(now_us);
        }
    }

    /// Until when a retry is expected, if its last request failed.
    pub(super) fn awaited_until_us(&self) -> Option<Micros> {
        let last = self.visits.last().filter(|last| last.rejection != Some(Complaint::Full))?;
        Some(last.retry_due_us()? + PATIENCE_US)
    }

    pub(super) fn is_under_way(&self, now_us: Micros) -> bool {
        self.visits.iter().any(|visit| visit.handling == VisitHandling::Running)
            || (!self.confirmed && self.awaited_until_us().is_some_and(|end_us| now_us < end_us))
    }
}

impl Evidence {
    fn note_charge(&mut self, arrival: &Arrival) {
        let Some(earlier_key) = self.charged_key.replace(arrival.key.clone()) else { return };
        let had_receipt = self.confirmed_us.is_some_and(|sent_us| sent_us <= arrival.at_us);
        let cause = match (&earlier_key, &arrival.key) {
            (Some(earlier), Some(key)) if earlier == key => RepeatCause::KeyExpired,
            _ if had_receipt => RepeatCause::AfterReceipt,
            (Some(_), Some(_)) => RepeatCause::NewKey,
            _ => RepeatCause::NoKey,
        };
        if !self.repeat_causes.contains(&cause) {
            self.repeat_causes.push(cause);
        }
    }
}
