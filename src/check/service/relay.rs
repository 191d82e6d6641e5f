//! Between the host and the scenes, which own all else while they wait.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;

use crate::check::outcome::CheckOutcome;
use crate::check::protocol::{CheckTurn, Event};
use crate::time::Micros;

#[derive(Default)]
pub struct Relay {
    /// With no event, a record only tells the time.
    records: RefCell<VecDeque<(Micros, Option<Event>)>>,
    reply: Cell<Option<(CheckTurn, Vec<CheckOutcome>)>>,
}

impl Relay {
    pub fn put(&self, at_us: Micros, event: Option<Event>) {
        self.records.borrow_mut().push_back((at_us, event));
    }

    pub fn next_time_us(&self) -> Option<Micros> {
        self.records.borrow().front().map(|(at_us, _)| *at_us)
    }

    pub fn take(&self) -> Option<Event> {
        self.records.borrow_mut().pop_front()?.1
    }

    pub fn reply(&self, turn: CheckTurn, outcomes: Vec<CheckOutcome>) {
        self.reply.set(Some((turn, outcomes)));
    }

    pub fn take_reply(&self) -> Option<(CheckTurn, Vec<CheckOutcome>)> {
        self.reply.take()
    }
}
