//! The checks of a real webhook receiver.

mod event;

mod effects;

mod provider;

pub use self::provider::Webhooks;
use self::provider::is_success;
use super::bursts::{BURST, Effort, begin_search, end_search, keep_bursting};
use super::scene::{Post, SETTLE_US, Scene, placeholder};
use super::stage::{Flow, Instance, Request, Stage, Stop};
use crate::actors::provider::OrderStatus::{Delivered, Paid, Placed, Refunded, Shipped};
use crate::actors::provider::{FORGER, PROVIDER, RECEIVER, Reply, WebhookFact};
use crate::check::outcome::{Doubt, Forgery, Offence};
use crate::check::protocol::Call;
use crate::grade::CodeFact;
use crate::report::Property::{AppliedAtMostOnce, NoForgedEvent, NoStaleEvent};
use crate::sim::Lane;
use crate::webhook::Scheme;

/// Events that a long search sends ahead of their effects, since a worker may poll only now and then.
const BACKLOG: usize = 90;

impl Webhooks<'_> {
    async fn applies(&mut self) -> Flow {
        let paid = self.new_order(Paid);
        self.announce(paid, AppliedAtMostOnce).await?;
        let shipped = self.same_order(paid, Shipped);
        self.announce(shipped, AppliedAtMostOnce).await
    }

    async fn duplicates(&mut self) -> Flow {
        let paid = self.new_order(Paid);
        self.announce(paid, AppliedAtMostOnce).await?;
        self.deliver(paid).await?;
        self.flush(AppliedAtMostOnce).await
    }

    async fn forgeries(&mut self) -> Flow {
        self.forge(Refunded, Forgery::Tampered).await?;
        self.forge(Refunded, Forgery::Unsigned).await?;
        self.forge(Refunded, Forgery::Blank).await?;
        // GitHub signs no date, so its replays are duplicates like any other.
        if self.stage.options.scheme != Scheme::Github {
            self.forge(Placed, Forgery::Replayed).await?;
        }
        // What the forger leaves behind must not stand in the way of the genuine event.
        let borrowed = self.forge(Paid, Forgery::Tampered).await?;
        self.flush(NoForgedEvent).await?;
        self.effects.events[borrowed].forgery = None;
        self.announce(borrowed, NoForgedEvent).await
    }

    /// A late event must not lower the version that the next one is compared with. A receiver may
    /// also put off an event until its predecessors have come, and then apply them all in order.
    async fn reordering(&mut self) -> Flow {
        self.needs_versions()?;
        let newest = self.new_order(Delivered);
        let request = self.send(newest, 0).await?;
        let is_accepted = self.answer(request).await?.is_some_and(is_success);
        let is_running = self.stage.options.is_running;
        let within_us =
            if is_running { self.stage.options.wait_us } else { SETTLE_US + self.overlap_us() };
        if !is_accepted || !self.is_applied_within(newest, within_us).await? {
            if is_running && is_accepted {
                self.stage.stall();
            }
            // A count does not show in which order they are then applied.
            self.needs_control()?;
        }
        for status in [Paid, Shipped] {
            let older = self.same_order(newest, status);
            self.deliver(older).await?;
        }
        if !is_running {
            self.see_through(newest).await?;
        }
        self.flush(NoStaleEvent).await
    }

    async fn simultaneous(&mut self) -> Flow {
        self.stage.begin_rounds();
        let is_running = self.stage.options.is_running;
        if !is_running {
            let paid = self.new_order(Paid);
            let first = self.hold(paid).await?;
            let copy = self.send(paid, 0).await?;
            self.let_overlap(&[first, copy]).await?;
            self.see_through(paid).await?;
        }
        // A count does not say whose effect it has gained.
        let (width, effort) =
            if is_running { (1, Effort::REAL_BURSTS) } else { (BURST / 2, Effort::BURSTS) };
        keep_bursting(self, width, effort, Self::burst).await?;
        self.flush(AppliedAtMostOnce).await?;
        if is_running { Err(Stop::Skipped(Doubt::NotForced)) } else { Ok(()) }
    }

    async fn brief_race(&mut self) -> Flow {
        self.needs_control()?;
        begin_search(&mut self.stage, "simultaneous")?;
        let (width, effort) = match self.stage.options.tries {
            Some(asked) => (BACKLOG, Effort::exactly(asked)),
            None => (BURST / 2, Effort::SEARCH.fitted(&self.stage)),
        };
        keep_bursting(self, width, effort, Self::burst).await?;
        self.flush(AppliedAtMostOnce).await?;
        end_search(&self.stage)
    }

    /// Sends `width` events, a burst at a time, and only then waits for their effects.
    async fn burst(&mut self, width: usize) -> Flow<usize> {
        let events: Vec<_> = (0..width).map(|_| self.new_order(Paid)).collect();
        let (mut due, mut met) = (Vec::new(), 0);
        for events in events.chunks(BURST / 2) {
            let requests = self.send_pairs(events, 0).await?;
            for (&event, pair) in events.iter().zip(requests.chunks(2)) {
                let is_accepted = self.effects.events[event].is_accepted();
                let is_limited =
                    pair.iter().any(|&copy| self.stage.requests[copy].status == Some(429));
                met += usize::from(is_accepted && !is_limited);
                due.extend((is_accepted || width == 1).then_some(event));
            }
        }
        if width > 1 {
            self.let_work_through(&due).await?;
        }
        for event in due {
            self.see_through(event).await?;
        }
        Ok(met)
    }

    /// An older event arrives while a newer one for its order is being applied, and the reverse.
    async fn overlapping_events(&mut self) -> Flow {
        self.needs_control()?;
        self.needs_versions()?;
        let shipped = self.new_order(Shipped);
        self.effects.to_hold = Some(shipped);
        let first = self.send(shipped, 0).await?;
        let is_decided = |scene: &Self| scene.is_holding() || scene.is_refused(first);
        self.wait(SETTLE_US + self.overlap_us(), is_decided).await?;
        self.effects.to_hold = None;
        let paid = self.same_order(shipped, Paid);
        let second = self.send(paid, 0).await?;
        self.let_overlap(&[first, second]).await?;
        self.get_accepted(paid).await?;
        self.see_through(shipped).await?;

        let paid = self.new_order(Paid);
        let first = self.hold(paid).await?;
        let shipped = self.same_order(paid, Shipped);
        let second = self.send(shipped, 0).await?;
        self.let_overlap(&[first, second]).await?;
        self.see_through(shipped).await?;
        self.flush(NoStaleEvent).await
    }

    async fn failing_apply(&mut self) -> Flow {
        self.needs_control()?;
        let earlier = self.new_order(Paid);
        self.announce(earlier, AppliedAtMostOnce).await?;
        let after_us = self.stage.options.wait_us;

        let paid = self.new_order(Paid);
        let request = self.hold(paid).await?;
        let answers_first = self.wait(self.overlap_us(), |scene| !scene.is_open(request)).await?;
        self.effects.fail_held(&mut self.stage);
        let refusal = self.answer(request).await?.filter(|&status| !is_success(status));
        let unheeded = |status| Doubt::RetryNotApplied { status, after_us };
        let doubt = refusal.map_or(Doubt::NotYetApplied { after_us }, unheeded);
        self.expect_retry(paid, earlier, doubt).await?;
        if answers_first {
            return Ok(());
        }

        // A provider that has given up on the first delivery stops at the copy's 2xx.
        let paid = self.new_order(Paid);
        let (first, copy) = (self.hold(paid).await?, self.send(paid, 0).await?);
        self.wait(self.overlap_us(), |scene| !scene.is_open(copy)).await?;
        self.effects.fail_held(&mut self.stage);
        self.answer(first).await?;
        self.answer(copy).await?;
        self.expect_retry(paid, earlier, Doubt::CopyNotApplied { after_us }).await
    }

    /// The effect of `paid` has failed, and that of `earlier` has not. `doubt` is for a loss that
    /// nothing proves.
    async fn expect_retry(&mut self, paid: usize, earlier: usize, doubt: Doubt) -> Flow {
        self.get_accepted(paid).await?;
        let within_us = self.stage.options.wait_us;
        if self.is_applied_within(paid, within_us).await? {
            return self.flush(AppliedAtMostOnce).await;
        }
        if self.is_wait_enough() {
            return self.lost(paid, Offence::NotApplied { within_us });
        }

        // Its worker may only be slow to retry. But then it has a store that outlives a restart.
        self.kill(0).await?;
        let (trace, stamp) = self.effects.events[paid].trace(&mut self.stage);
        trace.note(stamp, RECEIVER, CodeFact::Restarted);
        self.running(0).await?;
        if self.is_applied_within(paid, SETTLE_US + self.overlap_us()).await? {
            return self.maybe_lost(paid, Doubt::AppliedAfterRestart { after_us: within_us });
        }
        // Sending `paid` again would prove nothing: a sound inbox may take that as a cue to retry.
        self.effects.if_repeated = Some((earlier, Offence::Forgotten { within_us }));
        let repeat = self.send(earlier, 0).await?;
        self.answer(repeat).await?;
        self.pause(self.overlap_us()).await?;
        self.maybe_lost(paid, doubt)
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

    async fn play(&mut self, check: &str) -> Flow {
        if self.stage.options.is_running {
            self.expected = self.count().await?;
        }
        match check {
            "duplicates" => self.duplicates().await,
            "forgeries" => self.forgeries().await,
            "reordering" => self.reordering().await,
            "simultaneous" => self.simultaneous().await,
            "brief-race" => self.brief_race().await,
            "overlapping-events" => self.overlapping_events().await,
            "failing-apply" => self.failing_apply().await,
            _ => self.applies().await,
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

    fn is_holding(&self) -> bool {
        self.effects.is_holding()
    }

    fn release(&mut self) {
        self.effects.release(&mut self.stage);
    }
}
