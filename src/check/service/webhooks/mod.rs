//! The checks of a real webhook receiver.

mod event;

mod effects;

mod provider;

use self::event::Forgery;
pub use self::provider::Webhooks;
use self::provider::is_success;
use super::scene::{BURST, Post, SETTLE_US, Scene, placeholder};
use super::stage::{Flow, Instance, Request, Stage, Stop};
use crate::actors::provider::OrderStatus::{Delivered, Paid, Placed, Refunded, Shipped};
use crate::actors::provider::{FORGER, PROVIDER, RECEIVER, Reply, WebhookFact};
use crate::check::outcome::{Doubt, Offence};
use crate::check::protocol::Call;
use crate::grade::CodeFact;
use crate::report::Property::{AppliedAtMostOnce, NoForgedEvent, NoStaleEvent};
use crate::sim::Lane;
use crate::webhook::Scheme;

impl Webhooks<'_> {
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
        self.forge(Refunded, Forgery::Blank)?;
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
        let is_running = self.stage.options.is_running;
        let within_us =
            if is_running { self.stage.options.wait_us } else { SETTLE_US + self.overlap_us() };
        if !is_accepted || !self.is_applied_within(newest, within_us)? {
            if is_running && is_accepted {
                self.stage.stall();
            }
            // A count does not show in which order they are then applied.
            self.needs_control()?;
        }
        for status in [Paid, Shipped] {
            let older = self.same_order(newest, status);
            self.deliver(older)?;
        }
        if !is_running {
            self.see_through(newest)?;
        }
        self.flush(NoStaleEvent)
    }

    fn simultaneous(&mut self) -> Flow {
        self.stage.begin_rounds();
        let is_running = self.stage.options.is_running;
        if !is_running {
            let paid = self.new_order(Paid);
            let first = self.hold(paid)?;
            let copy = self.send(paid, 0)?;
            self.let_overlap(&[first, copy])?;
            self.see_through(paid)?;
        }
        self.keep_bursting(|scene| {
            let paid = scene.new_order(Paid);
            let copies = scene.send_together(paid, &[0; BURST])?;
            copies.iter().try_for_each(|&copy| scene.answer(copy).map(drop))?;
            scene.see_through(paid)
        })?;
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
        if !self.effects.events[paid].is_accepted() {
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
        let refusal = self.answer(request)?.filter(|&status| !is_success(status));
        if !self.effects.events[paid].is_accepted() {
            self.deliver(paid)?;
        }
        let within_us = self.stage.options.wait_us;
        if self.is_applied_within(paid, within_us)? {
            return self.flush(AppliedAtMostOnce);
        }
        if self.is_wait_enough() {
            return self.lost(paid, Offence::NotApplied { within_us });
        }

        // Its worker may only be slow to retry. But then it has a store that outlives a restart.
        self.kill(0)?;
        self.running(0)?;
        let (trace, stamp) = self.effects.events[paid].trace(&mut self.stage);
        trace.note(stamp, RECEIVER, CodeFact::Restarted);
        let after_us = within_us;
        if self.is_applied_within(paid, SETTLE_US + self.overlap_us())? {
            return self.maybe_lost(paid, Doubt::AppliedAfterRestart { after_us });
        }
        // Sending `paid` again would prove nothing: a sound inbox may take that as a cue to retry.
        self.effects.if_repeated = Some((earlier, Offence::Forgotten { within_us }));
        let repeat = self.send(earlier, 0)?;
        self.answer(repeat)?;
        self.pause(self.overlap_us())?;
        let unheeded = |status| Doubt::RetryNotApplied { status, after_us };
        self.maybe_lost(paid, refusal.map_or(Doubt::NotYetApplied { after_us }, unheeded))
    }

    fn needs_versions(&self) -> Flow {
        let Some(body) = &self.stage.options.body else { return Ok(()) };
        let has = |name| body.contains(&placeholder(name));
        let is_ordered = has("order") && (has("version") || has("created"));
        if is_ordered { Ok(()) } else { Err(Stop::Skipped(Doubt::NoVersion)) }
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

    fn lane(_: Instance) -> Lane {
        RECEIVER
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
            Some(Forgery::Unsigned | Forgery::Blank) => {
                trace.message(stamp, forged, CodeFact::Unsigned { event })
            }
            Some(Forgery::Replayed) => trace.message(stamp, forged, WebhookFact::Replay { event }),
        }
        post
    }

    fn on_answer(&mut self, request: usize, _: &str) {
        let Request { item, status, .. } = self.stage.requests[request];
        let known = &mut self.effects.events[item];
        let sender = if known.forgery.is_some() { FORGER } else { PROVIDER };
        let (trace, stamp) = known.trace(&mut self.stage);
        match status {
            Some(status) => trace.message(stamp, (RECEIVER, sender), Reply(status)),
            None => trace.note(stamp, sender, CodeFact::NetworkError),
        }
        if status.is_some_and(is_success) {
            known.acceptance = known.acceptance.or(trace.last_id());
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
