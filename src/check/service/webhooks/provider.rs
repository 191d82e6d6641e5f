//! What the provider and the forger can do to a receiver, and how they wait for its effects.

use super::effects::Effects;
use super::event::Announcement;
use crate::actors::provider::OrderEvent;
use crate::actors::provider::OrderStatus::{self, Delivered, Paid};
use crate::check::outcome::{Doubt, Forgery, Offence};
use crate::check::service::scene::{QUIET_US, SETTLE_US, Scene};
use crate::check::service::stage::{Flow, Stage, Stop};
use crate::grade::Flaw;
use crate::report::Property::{self, AppliedAtMostOnce};
use crate::time::Micros;
use crate::webhook::Signer;

pub struct Webhooks<'a> {
    pub(super) stage: Stage<'a>,
    pub(super) signer: Signer,
    pub(super) effects: Effects,
    /// Of a program that runs already: what its count should be.
    pub(super) expected: u64,
}

pub fn is_success(status: u16) -> bool {
    (200..300).contains(&status)
}

impl<'a> Webhooks<'a> {
    pub fn new(stage: Stage<'a>, signer: Signer) -> Self {
        Self { stage, signer, effects: Effects::default(), expected: 0 }
    }

    pub(super) fn is_refused(&self, request: usize) -> bool {
        !self.is_open(request) && !self.stage.requests[request].status.is_some_and(is_success)
    }

    /// Its number has nine digits, which any integer column holds. The numbers follow one another,
    /// since among thousands of random ones two would be the same.
    pub(super) fn new_order(&mut self, status: OrderStatus) -> usize {
        let last = self.effects.latest_order().filter(|last| last.check == self.stage.check());
        let subject = last.map_or(1, |last| last.event.order + 1);
        let first = 100_000_000 + (self.stage.options.draw(0) % 890_000_000) as u64;
        let order = first + self.effects.events.len() as u64;
        self.add(OrderEvent { order: subject, status }, order)
    }

    pub(super) fn same_order(&mut self, other: usize, status: OrderStatus) -> usize {
        let Announcement { event, order, .. } = self.effects.events[other];
        self.add(OrderEvent { status, ..event }, order)
    }

    fn add(&mut self, event: OrderEvent, order: u64) -> usize {
        let (forgery, deliveries, acceptance, is_applied, has_had_trouble) = Default::default();
        self.effects.add(Announcement {
            check: self.stage.check(),
            event,
            order,
            forgery,
            deliveries,
            acceptance,
            is_applied,
            has_had_trouble,
        })
    }

    /// Sends a genuine event until it gets a 2xx, as a provider does.
    pub(super) async fn deliver(&mut self, event: usize) -> Flow {
        let is_recovering = self.effects.events[event].has_had_trouble;
        let within_us = if is_recovering { self.stage.options.wait_us } else { SETTLE_US };
        let is_final =
            |status| is_success(status) || (!is_recovering && matches!(status, 400..=405));
        let request = self.insist(&[(event, 0)], within_us, is_final).await?;
        if self.stage.requests[request].status.is_some_and(is_success) {
            return Ok(());
        }
        if is_recovering {
            return self.stuck(request);
        }
        let status = self.status(request).await?;
        self.stage.fail(Flaw::EventRefused { status })
    }

    /// Like [`Self::deliver`], unless the event has had its 2xx.
    pub(super) async fn get_accepted(&mut self, event: usize) -> Flow {
        if self.effects.events[event].is_accepted() { Ok(()) } else { self.deliver(event).await }
    }

    /// Delivers an event and waits for its effect. `too_many` is what more than one would mean.
    pub(super) async fn announce(&mut self, event: usize, too_many: Property) -> Flow {
        self.deliver(event).await?;
        self.expect_effect(event, too_many).await
    }

    /// Like [`Self::announce`], for an event that may have been accepted already.
    pub(super) async fn see_through(&mut self, event: usize) -> Flow {
        self.get_accepted(event).await?;
        self.expect_effect(event, AppliedAtMostOnce).await
    }

    async fn expect_effect(&mut self, event: usize, too_many: Property) -> Flow {
        if self.stage.options.is_running {
            self.expected += 1;
            if self.audit_count((self.expected - 1, self.expected), QUIET_US, too_many).await? {
                return Ok(());
            }
            return self.judge_missing(event, self.stage.options.wait_us).await;
        }
        let within_us = self.patience_us();
        if self.is_applied_within(event, within_us).await? {
            return Ok(());
        }
        self.judge_missing(event, within_us).await
    }

    /// The event got a 2xx and the wait is over. It is lost, or its worker is slow.
    async fn judge_missing(&mut self, event: usize, within_us: Micros) -> Flow {
        if let Some(hindrance) = self.effects.hindrance(&self.stage) {
            return Err(Stop::Hindered(hindrance));
        }
        if self.is_wait_enough() {
            return self.lost(event, Offence::NotApplied { within_us });
        }
        let doubt = Doubt::NotYetApplied { after_us: within_us };
        // A count does not say whose effect it has gained.
        if !self.stage.options.is_running {
            if self.effects.may_be_put_off(event) {
                return self.maybe_lost(event, doubt);
            }
            let is_worker_alive = self.are_later_events_applied().await?;
            if self.is_applied_within(event, self.overlap_us()).await? {
                return Ok(());
            }
            if is_worker_alive {
                return self.lost(event, Offence::PassedOver { within_us });
            }
        }
        self.stage.stall();
        self.maybe_lost(event, doubt)
    }

    /// Its 2xx is the culprit, since what followed shows nothing of it.
    pub(super) fn lost(&mut self, event: usize, offence: Offence) -> Flow {
        let Announcement { check, acceptance, .. } = self.effects.events[event];
        self.stage.blame_event(check, offence, acceptance);
        Err(Stop::Failed)
    }

    pub(super) fn maybe_lost(&mut self, event: usize, doubt: Doubt) -> Flow {
        let Announcement { check, acceptance, .. } = self.effects.events[event];
        self.stage.outcomes[check].culprit = acceptance;
        Err(Stop::Skipped(doubt))
    }

    /// Of a low version and a high one, since a receiver that drops one may take the other.
    async fn are_later_events_applied(&mut self) -> Flow<bool> {
        let later = [Paid, Delivered].map(|status| self.new_order(status));
        for event in later {
            self.send(event, 0).await?;
        }
        let is_applied = |scene: &Self| later.iter().any(|&at| scene.effects.events[at].is_applied);
        self.wait(SETTLE_US + self.overlap_us(), is_applied).await
    }

    pub(super) async fn is_applied_within(
        &mut self,
        event: usize,
        within_us: Micros,
    ) -> Flow<bool> {
        if !self.stage.options.is_running {
            return self.wait(within_us, |scene| scene.effects.events[event].is_applied).await;
        }
        self.expected += 1;
        Ok(self.count_up_to(self.expected, within_us).await? >= self.expected)
    }

    /// Waits while a worker makes headway, since it may take `events` in any order.
    pub(super) async fn let_work_through(&mut self, events: &[usize]) -> Flow {
        let waiting = |scene: &Self| {
            events.iter().filter(|&&event| !scene.effects.events[event].is_applied).count()
        };
        while let before @ 2.. = waiting(self) {
            if !self.wait(self.patience_us(), |scene| waiting(scene) < before).await? {
                break;
            }
        }
        Ok(())
    }

    /// A receiver may work after answering. Once a later event has had its effect, whatever was
    /// queued before it has had its turn too.
    pub(super) async fn flush(&mut self, too_many: Property) -> Flow {
        let witness = self.new_order(Paid);
        self.announce(witness, too_many).await?;
        if !self.stage.options.is_running {
            return self.pause(QUIET_US).await;
        }
        // What was counted as the witness's effect may be another's, with its own still to come.
        self.audit_count((self.expected, self.expected), self.aftermath_us(), too_many)
            .await
            .map(drop)
    }

    pub(super) async fn forge(&mut self, status: OrderStatus, forgery: Forgery) -> Flow<usize> {
        let event = self.new_order(status);
        self.effects.events[event].forgery = Some(forgery);
        let request = self.send(event, 0).await?;
        match self.answer(request).await? {
            Some(..400) if forgery == Forgery::Replayed => {
                self.stage.fail(Offence::Forged { forgery })
            }
            Some(status @ ..400) => {
                let answer = self.stage.requests[request].answer;
                // A worker may be about to apply it, which is far worse than a wrong status.
                let (counts, quiet_us) = ((self.expected, self.expected), self.overlap_us());
                if self.stage.options.is_running {
                    self.audit_count(counts, quiet_us, Offence::Forged { forgery }).await?;
                } else {
                    self.pause(quiet_us).await?;
                }
                let check = self.stage.check();
                self.stage.blame_event(check, Flaw::ForgeryAccepted { status }, answer);
                Err(Stop::Failed)
            }
            // It may cut a forger off, but anybody could stop a receiver that dies of one.
            None => self.pause(self.overlap_us()).await.map(|()| event),
            _ => Ok(event),
        }
    }

    /// Sends an event, and returns the request once its effect is being held open.
    pub(super) async fn hold(&mut self, event: usize) -> Flow<usize> {
        self.effects.to_hold = Some(event);
        let (request, within_us) = (self.send(event, 0).await?, self.patience_us());
        self.wait(within_us, |scene| scene.effects.to_hold.is_none() || scene.is_refused(request))
            .await?;
        if self.effects.to_hold.is_none() {
            return Ok(request);
        }
        match self.status(request).await? {
            200..300 => self.judge_missing(event, within_us).await.map(|()| request),
            status => self.stage.fail(Flaw::EventRefused { status }),
        }
    }

    /// Keeps the effect open for a while, since even a delivery that was answered may yet be
    /// applied. Any status will do meanwhile: the provider tries again after all but a 2xx.
    pub(super) async fn let_overlap(&mut self, requests: &[usize]) -> Flow {
        self.pause(self.overlap_us()).await?;
        self.release();
        for &request in requests {
            self.answer(request).await?;
        }
        Ok(())
    }
}
