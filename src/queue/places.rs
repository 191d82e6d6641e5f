//! The three places where a message can be: ready, hidden or dead. It is always in exactly one.

use std::collections::VecDeque;

use super::{Change, Delivery, Exhausted, Late, Message, MessageId, Receipt, Rules};
use crate::time::Micros;

struct Hidden<Body, Error> {
    until_us: Micros,
    /// With a consumer, rather than waiting out a backoff.
    in_flight: bool,
    message: Message<Body, Error>,
}

/// Time passes only through [`advance`](Self::advance): call it before receiving.
pub struct Queue<Body, Error> {
    rules: Rules,
    ready: VecDeque<Message<Body, Error>>,
    /// Soonest first, then by id.
    hidden: VecDeque<Hidden<Body, Error>>,
    /// Each with its expiry, soonest first.
    dead: VecDeque<(Micros, Message<Body, Error>)>,
    last_id: MessageId,
}

impl<Body: Clone, Error: Clone> Queue<Body, Error> {
    pub fn new(rules: Rules) -> Self {
        let (ready, hidden, dead) = Default::default();
        Self { rules, ready, hidden, dead, last_id: 0 }
    }

    pub fn send(&mut self, body: Body) -> MessageId {
        self.last_id += 1;
        self.ready.push_back(Message { id: self.last_id, body, receives: 0, errors: Vec::new() });
        self.last_id
    }

    /// Hands out the next message, and hides it for the visibility timeout.
    pub fn receive(&mut self, now_us: Micros) -> Option<Delivery<Body>> {
        if self.rules.ordered && !self.hidden.is_empty() {
            return None;
        }
        let mut message = self.ready.pop_front()?;
        message.receives = message.receives.saturating_add(1);
        let Message { id, receives, .. } = message;
        let until_us = now_us.saturating_add(self.rules.visibility_us);
        let body = message.body.clone();
        self.hide(Hidden { until_us, in_flight: true, message });
        Some(Delivery { body, receives, receipt: Receipt { id, receives, until_us } })
    }

    /// The work is done: deletes the message.
    pub fn acknowledge(&mut self, receipt: Receipt, now_us: Micros) -> Result<(), Late> {
        self.take_in_flight(receipt, now_us).map(drop)
    }

    /// The work failed: the message comes back after `delay_us`, if it has receives left.
    pub fn reject(
        &mut self,
        receipt: Receipt,
        error: Error,
        delay_us: Micros,
        now_us: Micros,
    ) -> Result<(Change, Message<Body, Error>), Late> {
        let mut message = self.take_in_flight(receipt, now_us)?;
        let change = self.fail(&mut message, Some(error), now_us).unwrap_or_else(|| {
            let until_us = now_us.saturating_add(delay_us);
            self.hide(Hidden { until_us, in_flight: false, message: message.clone() });
            Change::Delayed
        });
        Ok((change, message))
    }

    /// Ends the timeouts, backoffs and retentions that are due, and reports what that changed.
    pub fn advance(&mut self, now_us: Micros) -> Vec<(Change, Message<Body, Error>)> {
        let mut changes = Vec::new();
        while self.hidden.front().is_some_and(|soonest| soonest.until_us <= now_us)
            && let Some(Hidden { until_us, in_flight, mut message }) = self.hidden.pop_front()
        {
            if in_flight {
                changes.push((Change::TimedOut, message.clone()));
                if let Some(end) = self.fail(&mut message, None, until_us) {
                    changes.push((end, message));
                    continue;
                }
            }
            changes.push((Change::Returned, message.clone()));
            // Without an order to keep, a message that failed must not starve the others.
            let place = if self.rules.ordered { 0 } else { self.ready.len() };
            self.ready.insert(place, message);
        }
        let expired = self.dead.partition_point(|(expires_us, _)| *expires_us <= now_us);
        changes.extend(self.dead.drain(..expired).map(|(_, message)| (Change::Expired, message)));
        changes
    }

    /// When [`advance`](Self::advance) next has something to do.
    pub fn next_change_us(&self) -> Option<Micros> {
        let hidden = self.hidden.front().map(|soonest| soonest.until_us);
        hidden.into_iter().chain(self.dead.front().map(|(expires_us, _)| *expires_us)).min()
    }

    /// Sends every dead letter that has not expired again, as a new message, and returns those.
    pub fn redrive(&mut self, now_us: Micros) -> Vec<(MessageId, Body)> {
        let expired = self.dead.partition_point(|(expires_us, _)| *expires_us <= now_us);
        let letters = self.dead.split_off(expired).into_iter();
        letters.map(|(_, letter)| (self.send(letter.body.clone()), letter.body)).collect()
    }

    /// The messages still to be dealt with. In an ordered queue, the first holds up the rest.
    pub fn messages(&self) -> impl Iterator<Item = &Message<Body, Error>> {
        self.hidden.iter().map(|hidden| &hidden.message).chain(&self.ready)
    }

    /// Oldest first.
    pub fn dead_letters(&self) -> impl Iterator<Item = &Message<Body, Error>> {
        self.dead.iter().map(|(_, message)| message)
    }

    /// Records a failed delivery. If it was the last one allowed, says how the message ended.
    fn fail(
        &mut self,
        message: &mut Message<Body, Error>,
        error: Option<Error>,
        at_us: Micros,
    ) -> Option<Change> {
        if message.receives <= self.rules.receives_max.max(1) {
            message.errors.push(error);
        }
        match self.rules.exhausted {
            _ if message.receives < self.rules.receives_max => None,
            Exhausted::RetryForEver => None,
            Exhausted::Drop => Some(Change::Dropped),
            Exhausted::DeadLetter => {
                let expires_us = at_us.saturating_add(self.rules.retention_us);
                let place = self.dead.partition_point(|(earlier_us, _)| *earlier_us <= expires_us);
                self.dead.insert(place, (expires_us, message.clone()));
                Some(Change::DeadLettered)
            }
        }
    }

    fn hide(&mut self, hidden: Hidden<Body, Error>) {
        self.hidden.insert(self.place_in_hidden(hidden.until_us, hidden.message.id), hidden);
    }

    fn take_in_flight(
        &mut self,
        Receipt { id, receives, until_us }: Receipt,
        now_us: Micros,
    ) -> Result<Message<Body, Error>, Late> {
        let place = self.place_in_hidden(until_us, id);
        let held = self.hidden.get(place).is_some_and(|Hidden { in_flight, message, .. }| {
            *in_flight && (message.id, message.receives) == (id, receives)
        });
        if !held || now_us >= until_us {
            return Err(Late);
        }
        self.hidden.remove(place).map(|hidden| hidden.message).ok_or(Late)
    }

    fn place_in_hidden(&self, until_us: Micros, id: MessageId) -> usize {
        self.hidden.partition_point(|other| (other.until_us, other.message.id) < (until_us, id))
    }
}
