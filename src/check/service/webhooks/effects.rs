//! Where a receiver applies its events, which can hold an effect open, and the rules for calling it.

use std::collections::BTreeMap;

use super::event::Announcement;
use crate::actors::provider::{RECEIVER, WebhookFact};
use crate::check::outcome::Offence;
use crate::check::protocol::{Call, Hindrance, HostResponse};
use crate::check::service::stage::Stage;
use crate::grade::CodeFact;
use crate::report::Property;
use crate::sim::Lane;
use crate::time::Micros;

const EFFECT: Lane = "effect";

struct Held {
    call: u32,
    event: usize,
    since_us: Micros,
}

#[derive(Default)]
pub struct Effects {
    pub events: Vec<Announcement>,
    /// The places of each order's events, by its number.
    orders: BTreeMap<u64, Vec<usize>>,
    /// The event whose next effect is to be held open.
    pub to_hold: Option<usize>,
    held: Option<Held>,
    /// An applied event, and what another effect of it would prove.
    pub if_repeated: Option<(usize, Offence)>,
    /// An effect has named no event of this run.
    pub has_met_stranger: bool,
}

impl Effects {
    pub fn add(&mut self, event: Announcement) -> usize {
        self.orders.entry(event.order).or_default().push(self.events.len());
        self.events.push(event);
        self.events.len() - 1
    }

    /// The first event of the order with the highest number.
    pub fn latest_order(&self) -> Option<&Announcement> {
        self.orders.last_key_value().map(|(_, places)| &self.events[places[0]])
    }

    pub fn is_holding(&self) -> bool {
        self.held.is_some()
    }

    /// Effects are ordered as they arrive, so one that is being held comes before the next.
    pub fn receive(&mut self, stage: &mut Stage, call: &Call) {
        if call.method != "POST" {
            return stage.respond(call.id, HostResponse::failure(405, None));
        }
        let Some(index) = self.named_in(call) else {
            // An inbox may still hold events of an earlier run.
            self.has_met_stranger = true;
            return stage.respond(call.id, success());
        };
        if self
            .held
            .as_ref()
            .is_some_and(|held| held.event == index && stage.is_overdue(held.since_us))
        {
            self.fail_held(stage);
        }
        let offence = match self.if_repeated.take_if(|(event, _)| *event == index) {
            Some((_, offence)) => Some(offence),
            None => self.broken_by(index),
        };
        let known = &mut self.events[index];
        if !known.is_applied && !known.has_had_trouble && known.forgery.is_none() {
            stage.time_reaction(index);
        }
        known.is_applied = true;
        let (trace, stamp) = known.trace(stage);
        trace.message(stamp, (RECEIVER, EFFECT), WebhookFact::Applied { event: known.event });
        if let Some(offence) = offence {
            stage.blame(known.check, offence);
        }
        if self.to_hold.take_if(|event| *event == index).is_some() {
            let (trace, stamp) = known.trace(stage);
            trace.note(stamp, EFFECT, CodeFact::Held);
            self.held = Some(Held { call: call.id, event: index, since_us: stage.now_us });
        } else {
            self.respond(stage, (call.id, index), 200);
        }
    }

    pub fn release(&mut self, stage: &mut Stage) {
        self.to_hold = None;
        if let Some(Held { call, event, .. }) = self.held.take() {
            self.respond(stage, (call, event), 200);
        }
    }

    /// The effect that is being held fails, with nothing done.
    pub fn fail_held(&mut self, stage: &mut Stage) {
        if let Some(Held { call, event, .. }) = self.held.take() {
            (self.events[event].is_applied, self.events[event].has_had_trouble) = (false, true);
            self.respond(stage, (call, event), 503);
        }
    }

    /// A receiver that stops waiting cannot know, so it is forgiven for trying again.
    pub fn hang_up(&mut self, stage: &mut Stage, call: u32) {
        if self.held.as_ref().is_some_and(|held| held.call == call) {
            self.fail_held(stage);
        }
    }

    /// Its effect failed, or it came before an older event, so a worker may come back to it late.
    pub fn may_be_put_off(&self, event: usize) -> bool {
        let known = &self.events[event];
        let came_after = |at: usize| at > event && self.events[at].version() < known.version();
        known.has_had_trouble || self.events_of(known.order).any(came_after)
    }

    /// Why an event's effect never came, if the receiver is not to blame for that.
    pub fn hindrance(&self, stage: &Stage) -> Option<Hindrance> {
        (self.has_met_stranger && stage.check() == 0).then_some(Hindrance::UnknownEffect)
    }

    fn events_of(&self, order: u64) -> impl Iterator<Item = usize> {
        self.orders.get(&order).into_iter().flatten().copied()
    }

    /// An event's id holds the number of its order.
    fn named_in(&self, call: &Call) -> Option<usize> {
        let effect = [&call.body, " ", call.key.as_deref().unwrap_or("")].concat();
        let numbers = effect.split(|c: char| !c.is_ascii_digit()).flat_map(str::parse);
        let places = || numbers.clone().flat_map(|order| self.events_of(order));
        let by_id = places().filter(|&at| self.events[at].is_named_by_id(&effect)).max();
        by_id.or_else(|| places().filter(|&at| self.events[at].has_status_in(&effect)).max())
    }

    fn broken_by(&self, index: usize) -> Option<Offence> {
        let known = &self.events[index];
        if let Some(forgery) = known.forgery {
            Some(Offence::Forged { forgery })
        } else if known.is_applied {
            Some(Property::AppliedAtMostOnce.into())
        } else {
            let mut others = self.events_of(known.order).map(|at| &self.events[at]);
            let is_stale =
                others.any(|other| other.is_applied && other.version() > known.version());
            is_stale.then(|| Property::NoStaleEvent.into())
        }
    }

    fn respond(&self, stage: &mut Stage, (call, event): (u32, usize), status: u16) {
        let (trace, stamp) = self.events[event].trace(stage);
        trace.message(stamp, (EFFECT, RECEIVER), CodeFact::Response { status, retry_after: None });
        stage.respond(
            call,
            if status == 200 { success() } else { HostResponse::failure(status, None) },
        );
    }
}

fn success() -> HostResponse {
    let (content_type, body) = ("application/json", r#"{"ok":true}"#.to_owned());
    HostResponse::Plain { status: 200, retry_after: None, content_type, body }
}
