//! The provider and the forger that a real webhook receiver meets, and the checks that they play.

mod event;

mod effects;

use self::effects::Effects;
use self::event::{Announcement, Forgery};
use super::scene::{BURST, Post, QUIET_US, SETTLE_US, Scene, placeholder};
use super::stage::{Flow, Instance, Request, Stage, Stop};
use crate::actors::provider::OrderStatus::{self, Delivered, Paid, Placed, Refunded, Shipped};
use crate::actors::provider::{FORGER, OrderEvent, PROVIDER, RECEIVER, Reply, WebhookFact};
use crate::check::outcome::{Doubt, Offence};
use crate::check::protocol::Call;
use crate::grade::{CodeFact, Flaw};
use crate::report::Property::{
    self, AcceptedEventually, AppliedAtMostOnce, NoForgedEvent, NoStaleEvent,
};
use crate::time::Micros;
use crate::webhook::{Scheme, Signer};

pub struct Webhooks<'a> {
    stage: Stage<'a>,
    signer: Signer,
    effects: Effects,
    /// Of a program that runs already: what its count should be.
    expected: u64,
}

fn is_success(status: u16) -> bool {
    (200..300).contains(&status)
}

impl<'a> Webhooks<'a> {
    pub fn new(stage: Stage<'a>, signer: Signer) -> Self {
        Self { stage, signer, effects: Effects::default(), expected: 0 }
    }

    fn applies(&mut self) -> Flow {
        let paid = self.new_order(Paid);
        self.announce(paid, AppliedAtMostOnce)?;
        let shipped = self.same_order(paid, Shipped);
        self.announce(shipped, AppliedAtMostOnce)
    }

    fn duplicates(&mut self) -> Flow {
        let paid = self.new_order(Paid);
        self.announce(paid, AppliedAtMostOnce)?;
        self.deliver(paid)?;
        self.flush(AppliedAtMostOnce)
    }

    fn forgeries(&mut self) -> Flow {
        self.forge(Refunded, Forgery::Tampered)?;
        self.forge(Refunded, Forgery::Unsigned)?;
        // GitHub signs no date, so its replays are duplicates like any other.
        if self.stage.options.scheme != Scheme::Github {
            self.forge(Placed, Forgery::Replayed)?;
        }
        // What the forger leaves behind must not stand in the way of the genuine event.
        let borrowed = self.forge(Paid, Forgery::Tampered)?;
        self.flush(NoForgedEvent)?;
        self.effects.events[borrowed].forgery = None;
        self.announce(borrowed, NoForgedEvent)
    }

    /// A late event must not lower the version that the next one is compared with. A receiver may
    /// also put off an event until its predecessors have come, and then apply them all in order.
    fn reordering(&mut self) -> Flow {
        self.needs_versions()?;
        let newest = self.new_order(Delivered);
        let request = self.send(newest, 0)?;
        let is_accepted = self.answer(request)?.is_some_and(is_success);
        if !is_accepted || !self.is_applied_within(newest, SETTLE_US + self.overlap_us())? {
            // A count does not show in which order they are then applied.
            self.needs_control()?;
        }
        for status in [Paid, Shipped] {
            let older = self.same_order(newest, status);
            self.deliver(older)?;
        }
        if !self.stage.options.is_running {
            self.see_through(newest)?;
        }
        self.flush(NoStaleEvent)
    }

    fn simultaneous(&mut self) -> Flow {
        let is_running = self.stage.options.is_running;
        if !is_running {
            let paid = self.new_order(Paid);
            let first = self.hold(paid)?;
            let copy = self.send(paid, 0)?;
            self.let_overlap(&[first, copy])?;
            self.see_through(paid)?;
        }
        let paid = self.new_order(Paid);
        self.effects.to_hold = Some(paid);
        let copies = (0..BURST).map(|_| self.send(paid, 0)).collect::<Flow<Vec<_>>>()?;
        self.let_overlap(&copies)?;
        self.see_through(paid)?;
        self.flush(AppliedAtMostOnce)?;
        if is_running { Err(Stop::Skipped(Doubt::NotForced)) } else { Ok(()) }
    }

    /// An older event arrives while a newer one for its order is being applied.
    fn overlapping_events(&mut self) -> Flow {
        self.needs_control()?;
        self.needs_versions()?;
        let shipped = self.new_order(Shipped);
        self.effects.to_hold = Some(shipped);
        let first = self.send(shipped, 0)?;
        let is_decided = |scene: &Self| scene.effects.is_holding() || scene.is_refused(first);
        self.wait(SETTLE_US + self.overlap_us(), is_decided)?;
        self.effects.to_hold = None;
        let paid = self.same_order(shipped, Paid);
        let second = self.send(paid, 0)?;
        self.let_overlap(&[first, second])?;
        if !self.effects.events[paid].is_accepted {
            self.deliver(paid)?;
        }
        self.see_through(shipped)?;
        self.flush(NoStaleEvent)
    }

    fn failing_apply(&mut self) -> Flow {
        self.needs_control()?;
        let earlier = self.new_order(Paid);
        self.announce(earlier, AppliedAtMostOnce)?;
        let paid = self.new_order(Paid);
        let request = self.hold(paid)?;
        self.wait(self.overlap_us(), |scene| !scene.is_open(request))?;
        self.effects.fail_held(&mut self.stage);
        self.answer(request)?;
        if !self.effects.events[paid].is_accepted {
            self.deliver(paid)?;
        }
        let within_us = self.stage.options.wait_us;
        if self.is_applied_within(paid, within_us)? {
            return self.flush(AppliedAtMostOnce);
        }
        if self.is_wait_enough() {
            return self.stage.fail(Offence::NotApplied { within_us });
        }

        // Its worker may only be slow to retry. But then it has a store that outlives a restart.
        self.kill(0)?;
        self.running(0)?;
        let (trace, stamp) = self.effects.events[paid].trace(&mut self.stage);
        trace.note(stamp, RECEIVER, CodeFact::Restarted);
        if self.is_applied_within(paid, SETTLE_US + self.overlap_us())? {
            return Ok(());
        }
        // Sending `paid` again would prove nothing: a sound inbox may take that as a cue to retry.
        self.effects.if_repeated = Some((earlier, Offence::Forgotten { within_us }));
        let repeat = self.send(earlier, 0)?;
        self.answer(repeat)?;
        self.pause(self.overlap_us())?;
        Err(Stop::Skipped(Doubt::NotYetApplied { after_us: within_us }))
    }

    fn is_refused(&self, request: usize) -> bool {
        !self.is_open(request) && !self.stage.requests[request].status.is_some_and(is_success)
    }

    fn needs_versions(&self) -> Flow {
        let Some(body) = &self.stage.options.body else { return Ok(()) };
        let has = |name| body.contains(&placeholder(name));
        let is_ordered = has("order") && (has("version") || has("created"));
        if is_ordered { Ok(()) } else { Err(Stop::Skipped(Doubt::NoVersion)) }
    }

    /// Its number has nine digits, which any integer column holds.
    fn new_order(&mut self, status: OrderStatus) -> usize {
        let events = &self.effects.events;
        let last = events.iter().filter(|event| event.check == self.stage.check());
        let subject = last.map(|known| known.event.order).max().unwrap_or(0) + 1;
        let order = 100_000_000 + (self.stage.options.draw(events.len()) % 900_000_000) as u64;
        self.add(OrderEvent { order: subject, status }, order)
    }

    fn same_order(&mut self, other: usize, status: OrderStatus) -> usize {
        let Announcement { event, order, .. } = self.effects.events[other];
        self.add(OrderEvent { status, ..event }, order)
    }

    fn add(&mut self, event: OrderEvent, order: u64) -> usize {
        let (forgery, deliveries, is_accepted, is_applied, has_had_trouble) = Default::default();
        self.effects.events.push(Announcement {
            check: self.stage.check(),
            event,
            order,
            forgery,
            deliveries,
            is_accepted,
            is_applied,
            has_had_trouble,
        });
        self.effects.events.len() - 1
    }

    /// Sends a genuine event until it gets a 2xx, as a provider does.
    fn deliver(&mut self, event: usize) -> Flow {
        let is_recovering = self.effects.events[event].has_had_trouble;
        let within_us = if is_recovering { self.stage.options.wait_us } else { SETTLE_US };
        let is_final =
            |status| is_success(status) || (!is_recovering && matches!(status, 400..=405));
        let request = self.insist((event, 0), within_us, is_final)?;
        if self.stage.requests[request].status.is_some_and(is_success) {
            return Ok(());
        }
        if is_recovering {
            return self.stuck(AcceptedEventually);
        }
        let status = self.status(request)?;
        self.stage.fail(Flaw::EventRefused { status })
    }

    /// Delivers an event and waits for its effect. `too_many` is what more than one would mean.
    fn announce(&mut self, event: usize, too_many: Property) -> Flow {
        self.deliver(event)?;
        self.expect_effect(event, too_many)
    }

    /// Like [`Self::announce`], for an event that may have been accepted already.
    fn see_through(&mut self, event: usize) -> Flow {
        if !self.effects.events[event].is_accepted {
            self.deliver(event)?;
        }
        self.expect_effect(event, AppliedAtMostOnce)
    }

    fn expect_effect(&mut self, event: usize, too_many: Property) -> Flow {
        let within_us = self.patience_us();
        if self.stage.options.is_running {
            self.expected += 1;
            let (counts, within_us) =
                ((self.expected - 1, self.expected), self.stage.options.wait_us);
            return self.audit_count(counts, Offence::NotApplied { within_us }, too_many);
        }
        if self.is_applied_within(event, within_us)? {
            return Ok(());
        }
        if self.effects.may_be_put_off(event) && !self.is_wait_enough() {
            return Err(Stop::Skipped(Doubt::NotYetApplied { after_us: within_us }));
        }
        match self.effects.hindrance(&self.stage) {
            Some(hindrance) => Err(Stop::Hindered(hindrance)),
            None => self.stage.fail(Offence::NotApplied { within_us }),
        }
    }

    fn is_applied_within(&mut self, event: usize, within_us: Micros) -> Flow<bool> {
        if !self.stage.options.is_running {
            return self.wait(within_us, |scene| scene.effects.events[event].is_applied);
        }
        self.expected += 1;
        Ok(self.count_up_to(self.expected, within_us)? >= self.expected)
    }

    /// A receiver may work after answering. Once a later event has had its effect, whatever was
    /// queued before it has had its turn too.
    fn flush(&mut self, too_many: Property) -> Flow {
        let witness = self.new_order(Paid);
        self.announce(witness, too_many)?;
        self.pause(QUIET_US)
    }

    fn forge(&mut self, status: OrderStatus, forgery: Forgery) -> Flow<usize> {
        let event = self.new_order(status);
        self.effects.events[event].forgery = Some(forgery);
        let request = self.send(event, 0)?;
        let process = self.stage.requests[request].process;
        match self.answer(request)? {
            Some(status @ ..400) => self.stage.fail(Flaw::ForgeryAccepted { status }),
            // It may cut a forger off, but anybody could stop a receiver that dies of one.
            None if self.wait(self.overlap_us(), |scene| scene.has_exited(process))? => {
                self.stage.fail(Offence::HungUp { has_exited: true })
            }
            _ => Ok(event),
        }
    }

    /// Sends an event, and returns the request once its effect is being held open.
    fn hold(&mut self, event: usize) -> Flow<usize> {
        self.effects.to_hold = Some(event);
        let (request, within_us) = (self.send(event, 0)?, self.patience_us());
        self.wait(within_us, |scene| scene.effects.to_hold.is_none() || scene.is_refused(request))?;
        if self.effects.to_hold.is_none() {
            return Ok(request);
        }
        match self.status(request)? {
            200..300 => self.stage.fail(Offence::NotApplied { within_us }),
            status => self.stage.fail(Flaw::EventRefused { status }),
        }
    }

    /// Keeps the effect open for a while, since even a delivery that was answered may yet be
    /// applied. Any status will do meanwhile: the provider tries again after all but a 2xx.
    fn let_overlap(&mut self, requests: &[usize]) -> Flow {
        if !self.stage.options.is_running {
            self.wait(SETTLE_US + self.overlap_us(), |scene| scene.effects.to_hold.is_none())?;
            self.pause(self.overlap_us())?;
        }
        self.release();
        requests.iter().try_for_each(|&request| self.answer(request).map(drop))
    }
}

impl<'a> Scene<'a> for Webhooks<'a> {
    fn stage(&self) -> &Stage<'a> {
        &self.stage
    }

    fn stage_mut(&mut self) -> &mut Stage<'a> {
        &mut self.stage
    }

    fn into_stage(self) -> Stage<'a> {
        self.stage
    }

    fn play(&mut self, check: &str) -> Flow {
        if self.stage.options.is_running {
            self.expected = self.count()?;
        }
        match check {
            "duplicates" => self.duplicates(),
            "forgeries" => self.forgeries(),
            "reordering" => self.reordering(),
            "simultaneous" => self.simultaneous(),
            "overlapping-events" => self.overlapping_events(),
            "failing-apply" => self.failing_apply(),
            _ => self.applies(),
        }
    }

    fn post(&mut self, item: usize, _: Instance) -> Post {
        let known = &mut self.effects.events[item];
        let (post, event) = (known.post(&self.stage, &self.signer), known.event);
        known.deliveries += 1;
        let (trace, stamp) = known.trace(&mut self.stage);
        let forged = (FORGER, RECEIVER);
        match known.forgery {
            None => trace.message(stamp, (PROVIDER, RECEIVER), WebhookFact::Deliver { event }),
            Some(Forgery::Tampered) => trace.message(stamp, forged, WebhookFact::Tamper { event }),
            Some(Forgery::Unsigned) => trace.message(stamp, forged, CodeFact::Unsigned { event }),
            Some(Forgery::Replayed) => trace.message(stamp, forged, WebhookFact::Replay { event }),
        }
        post
    }

    fn on_answer(&mut self, request: usize, _: &str) {
        let Request { item, status, .. } = self.stage.requests[request];
        let known = &mut self.effects.events[item];
        let sender = if known.forgery.is_some() { FORGER } else { PROVIDER };
        known.is_accepted |= status.is_some_and(is_success);
        let (trace, stamp) = known.trace(&mut self.stage);
        match status {
            Some(status) => trace.message(stamp, (RECEIVER, sender), Reply(status)),
            None => trace.note(stamp, sender, CodeFact::NetworkError),
        }
    }

    fn on_call(&mut self, call: &Call) {
        self.effects.receive(&mut self.stage, call);
    }

    fn on_hang_up(&mut self, call: u32) {
        self.effects.hang_up(&mut self.stage, call);
    }

    fn release(&mut self) {
        self.effects.release(&mut self.stage);
    }
}
