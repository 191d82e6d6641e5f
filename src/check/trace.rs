//! What happened in one check, in the labs' own facts, so that the page's diagram can draw it.

use crate::grade::GradedFact;
use crate::sim::{Fault, FaultPoint, Lane, Shape, Site, TraceEvent};
use crate::time::Micros;

#[derive(Clone, Default)]
pub struct Trace {
    began_us: Option<Micros>,
    pub events: Vec<TraceEvent<GradedFact>>,
    /// Each subject is a try of its own, and has no bearing on the others.
    pub has_rounds: bool,
}

/// When something happened, and to which payment or order, counted from 1.
#[derive(Clone, Copy)]
pub struct Stamp {
    pub at_us: Micros,
    pub subject: u32,
}

impl Trace {
    pub fn note(&mut self, stamp: Stamp, lane: Lane, fact: impl Into<GradedFact>) {
        self.push(stamp, lane, Shape::Note, Some(fact.into()));
    }

    /// A note on the payment or order of the latest event.
    pub fn add_to_story(&mut self, at_us: Micros, lane: Lane, fact: impl Into<GradedFact>) {
        let subject = self.events.last().map_or(1, |event| event.subject);
        self.note(Stamp { at_us, subject }, lane, fact);
    }

    pub fn message(&mut self, stamp: Stamp, (from, to): (Lane, Lane), fact: impl Into<GradedFact>) {
        let arrives_us = self.elapsed_us(stamp);
        self.push(stamp, from, Shape::Message { to, arrives_us, copy: false }, Some(fact.into()));
    }

    /// The message that was just written down never arrives.
    pub fn lose_last(&mut self) {
        self.strike_last("response", Fault::Lose);
    }

    pub fn crash(&mut self, stamp: Stamp, lane: Lane, site: &'static str) {
        self.push(stamp, lane, Shape::Step, None);
        self.strike_last(site, Fault::Crash);
    }

    /// Goes on with the story of another payment.
    pub fn append(&mut self, other: &Self) {
        let offset_us = self.events.last().map_or(0, |event| event.at_us);
        for mut event in other.events.iter().cloned() {
            (event.id, event.subject) = (self.events.len() as u32, 2);
            event.at_us += offset_us;
            if let Shape::Message { arrives_us, .. } = &mut event.shape {
                *arrives_us += offset_us;
            }
            self.events.push(event);
        }
    }

    /// The events that bear on this one.
    pub fn story_of(&self, culprit: u32) -> Vec<TraceEvent<GradedFact>> {
        if !self.has_rounds {
            return self.events.clone();
        }
        let subject = self.events[culprit as usize].subject;
        let round = self.events.iter().filter(|event| event.subject == subject);
        round.map(|event| TraceEvent { subject: 1, ..event.clone() }).collect()
    }

    pub fn last_id(&self) -> Option<u32> {
        self.events.last().map(|event| event.id)
    }

    fn elapsed_us(&mut self, stamp: Stamp) -> Micros {
        stamp.at_us - *self.began_us.get_or_insert(stamp.at_us)
    }

    fn push(&mut self, stamp: Stamp, lane: Lane, shape: Shape, fact: Option<GradedFact>) {
        let (id, at_us, subject) =
            (self.events.len() as u32, self.elapsed_us(stamp), stamp.subject);
        self.events.push(TraceEvent { id, at_us, subject, lane, shape, fact, point: None });
    }

    fn strike_last(&mut self, name: &'static str, fault: Fault) {
        let Some(event) = self.events.last_mut() else { return };
        let site = Site { name, subject: event.subject, nth: 1, copy: false };
        event.point = Some(FaultPoint { site, options: Vec::new(), fault: Some(fault) });
    }
}
