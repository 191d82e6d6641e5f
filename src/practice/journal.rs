//! One account's latest payments.

use std::collections::VecDeque;

use super::ledger::Repeat;
use super::operation::Arrival;
use super::tally::Tally;
use super::{Operation, PracticeReply};
use crate::time::Micros;

/// Every request searches the journal, so a longer one would let a runaway loop slow everybody.
const OPERATIONS_KEPT_MAX: usize = 1_000;

#[derive(Default)]
pub(super) struct Journal {
    /// The most recently active comes last.
    pub operations: VecDeque<Operation>,
    /// How the operations that no longer fit had ended.
    pub forgotten: Tally,
}

/// Where a request was filed.
pub(super) struct Filed {
    pub operation: u64,
    /// A charge that had looked like this payment's retry. Now that its own key is back, it was not.
    pub acquitted: Option<u64>,
}

impl Journal {
    pub fn arrive(&mut self, arrival: &Arrival) -> Filed {
        let tag = arrival.tag();
        let known =
            self.operations.iter().rposition(|known| known.tag == tag && known.includes(arrival));
        let known = known.and_then(|index| self.operations.remove(index));
        let mut operation = known.unwrap_or_else(|| {
            let is_unfollowed = |earlier: &Operation| !earlier.evidence.followed;
            if let Some(earlier) = self.left_behind(arrival, arrival.at_us, is_unfollowed) {
                earlier.evidence.followed = true;
            }
            Operation::new(arrival)
        });
        let filed = Filed { operation: operation.id, acquitted: operation.evidence.repeated_by };
        operation.add(arrival);
        if self.operations.len() == OPERATIONS_KEPT_MAX {
            self.forget_oldest(arrival.at_us);
        }
        self.operations.push_back(operation);
        filed
    }

    /// Notes the reply. If that is a new charge, says whether it repeats an earlier one.
    pub fn answer(
        &mut self,
        operation: u64,
        arrival: &Arrival,
        reply: &PracticeReply,
        is_heard: bool,
        now_us: Micros,
    ) -> Option<Repeat> {
        let charge = reply.receipt.as_ref().filter(|_| !reply.replayed);
        let has_twin = charge.is_some()
            && arrival.order().is_none()
            && self.operations.iter().rev().any(|earlier| earlier.is_twin_of(arrival));
        let operation = self.find(operation)?;
        operation.answer(arrival, reply, is_heard, now_us);
        operation.evidence.has_twin |= has_twin;
        let charge = charge?;
        if operation.charges > 1 {
            return Some(Repeat { guessed: operation.guessed, from_us: now_us });
        }
        let since_us = operation.visits[0].at_us;
        let is_unclaimed =
            |earlier: &Operation| earlier.charges > 0 && earlier.evidence.repeated_by.is_none();
        let earlier = self.left_behind(arrival, since_us, is_unclaimed)?;
        earlier.evidence.repeated_by = Some(charge.id);
        // A correct client may be paying two equal amounts, so the first gets time to come back.
        Some(Repeat { guessed: true, from_us: earlier.awaited_until_us()? })
    }

    pub fn find(&mut self, id: u64) -> Option<&mut Operation> {
        self.operations.iter_mut().rfind(|operation| operation.id == id)
    }

    pub fn forget_oldest(&mut self, now_us: Micros) {
        if let Some(oldest) = self.operations.pop_front() {
            self.forgotten.add_forgotten(&oldest, now_us);
        }
    }

    /// Moves one client's payments into a journal of their own.
    pub fn split_off(&mut self, client: &str) -> Self {
        let (operations, others) =
            self.operations.drain(..).partition(|operation| operation.client == client);
        self.operations = others;
        Self { operations, ..Self::default() }
    }

    /// A failed payment that `arrival` may be retrying under another key.
    fn left_behind(
        &mut self,
        arrival: &Arrival,
        since_us: Micros,
        qualifies: impl Fn(&Operation) -> bool,
    ) -> Option<&mut Operation> {
        arrival.payment.as_ref().filter(|payment| payment.order.is_none())?;
        self.operations.iter_mut().rfind(|earlier| {
            !earlier.confirmed
                && earlier.might_be_retried_by(arrival, since_us)
                && earlier.key != arrival.key
                && qualifies(earlier)
        })
    }
}
