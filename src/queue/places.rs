//! The three places where a message can be: ready, hidden or dead. It is always in exactly one.

use std::collections::VecDeque;
use std::time::Duration;

use super::{Change, Delivery, Exhausted, Late, Message, MessageId, Receipt, Rules};

struct Hidden<Body, Error> {
    until: Duration,
    /// With a consumer, rather than waiting out a backoff.
    in_flight: bool,
    message: Message<Body, Error>,
}

/// An at-least-once queue and its dead letters.
///
/// Time passes only through [`advance`](Self::advance): call it before receiving.
pub struct Queue<Body, Error> {
    rules: Rules,
    ready: VecDeque<Message<Body, Error>>,
    /// Soonest first, then by id.
    hidden: VecDeque<Hidden<Body, Error>>,
    /// Each with its expiry, soonest first.
    dead: VecDeque<(Duration, Message<Body, Error>)>,
    last_id: MessageId,
}

impl<Body: Clone, Error: Clone> Queue<Body, Error> {
    /// An empty queue.
    pub fn new(rules: Rules) -> Self {
        let (ready, hidden, dead) = Default::default();
        Self { rules, ready, hidden, dead, last_id: 0 }
    }

    /// Adds a message at the back.
    pub fn send(&mut self, body: Body) -> MessageId {
        self.last_id += 1;
        self.ready.push_back(Message { id: self.last_id, body, receives: 0, errors: Vec::new() });
        self.last_id
    }

    /// Hands out the next message, and hides it for the visibility timeout.
    pub fn receive(&mut self, now: Duration) -> Option<Delivery<Body>> {
        if self.rules.ordered && !self.hidden.is_empty() {
            return None;
        }
        let mut message = self.ready.pop_front()?;
        message.receives = message.receives.saturating_add(1);
        let Message { id, receives, .. } = message;
        let until = now.saturating_add(self.rules.visibility);
        let body = message.body.clone();
        self.hide(Hidden { until, in_flight: true, message });
        Some(Delivery { body, receives, receipt: Receipt { id, receives, until } })
    }

    /// The work is done: deletes the message.
    pub fn acknowledge(&mut self, receipt: Receipt, now: Duration) -> Result<(), Late> {
        self.take_in_flight(receipt, now).map(drop)
    }

    /// The work failed: the message comes back after `delay`, if it has receives left.
    pub fn reject(
        &mut self,
        receipt: Receipt,
        error: Error,
        delay: Duration,
        now: Duration,
    ) -> Result<(Change, Message<Body, Error>), Late> {
        let mut message = self.take_in_flight(receipt, now)?;
        let change = self.fail(&mut message, Some(error), now).unwrap_or_else(|| {
            let until = now.saturating_add(delay);
            self.hide(Hidden { until, in_flight: false, message: message.clone() });
            Change::Delayed
        });
        Ok((change, message))
    }

    /// Ends the timeouts, backoffs and retentions that are due, and reports what that changed.
    pub fn advance(&mut self, now: Duration) -> Vec<(Change, Message<Body, Error>)> {
        let mut changes = Vec::new();
        while self.hidden.front().is_some_and(|soonest| soonest.until <= now)
            && let Some(Hidden { until, in_flight, mut message }) = self.hidden.pop_front()
        {
            if in_flight {
                changes.push((Change::TimedOut, message.clone()));
                if let Some(end) = self.fail(&mut message, None, until) {
                    changes.push((end, message));
                    continue;
                }
            }
            changes.push((Change::Returned, message.clone()));
            // Without an order to keep, a message that failed must not starve the others.
            let place = if self.rules.ordered { 0 } else { self.ready.len() };
            self.ready.insert(place, message);
        }
        let expired = self.dead.partition_point(|(expires, _)| *expires <= now);
        changes.extend(self.dead.drain(..expired).map(|(_, message)| (Change::Expired, message)));
        changes
    }

    /// When [`advance`](Self::advance) next has something to do.
    pub fn next_change(&self) -> Option<Duration> {
        let hidden = self.hidden.front().map(|soonest| soonest.until);
        hidden.into_iter().chain(self.dead.front().map(|(expires, _)| *expires)).min()
    }

    /// Sends every dead letter that has not expired again, as a new message, and returns those.
    pub fn redrive(&mut self, now: Duration) -> Vec<(MessageId, Body)> {
        let expired = self.dead.partition_point(|(expires, _)| *expires <= now);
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
        at: Duration,
    ) -> Option<Change> {
        if message.receives <= self.rules.receives_max.max(1) {
            message.errors.push(error);
        }
        match self.rules.exhausted {
            _ if message.receives < self.rules.receives_max => None,
            Exhausted::RetryForEver => None,
            Exhausted::Drop => Some(Change::Dropped),
            Exhausted::DeadLetter => {
                let expires = at.saturating_add(self.rules.retention);
                let place = self.dead.partition_point(|(earlier, _)| *earlier <= expires);
                self.dead.insert(place, (expires, message.clone()));
                Some(Change::DeadLettered)
            }
        }
    }

    fn hide(&mut self, hidden: Hidden<Body, Error>) {
        self.hidden.insert(self.place_in_hidden(hidden.until, hidden.message.id), hidden);
    }

    fn take_in_flight(
        &mut self,
        Receipt { id, receives, until }: Receipt,
        now: Duration,
    ) -> Result<Message<Body, Error>, Late> {
        let place = self.place_in_hidden(until, id);
        let held = self.hidden.get(place).is_some_and(|Hidden { in_flight, message, .. }| {
            *in_flight && (message.id, message.receives) == (id, receives)
        });
        if !held || now >= until {
            return Err(Late);
        }
        self.hidden.remove(place).map(|hidden| hidden.message).ok_or(Late)
    }

    fn place_in_hidden(&self, until: Duration, id: MessageId) -> usize {
        self.hidden.partition_point(|other| (other.until, other.message.id) < (until, id))
    }
}
