//! The customers of a real payment endpoint, and the checks that they play.

mod purchase;

mod bank;

mod pauses;
mod races;

use self::bank::{Bank, Plan};
use self::purchase::Purchase;
use super::scene::{Post, SETTLE_US, Scene};
use super::stage::{Flow, Instance, Request, Stage, Stop};
use crate::actors::bank::Receipt;
use crate::actors::customer::{Answer, CUSTOMER, CustomerFact};
use crate::check::outcome::{Doubt, Offence};
use crate::check::protocol::Call;
use crate::grade::{CodeFact, DueStatus, Flaw, Setback, is_worth_retrying};
use crate::report::Property::{ChargedAtMostOnce, ConfirmedMeansCharged};
use crate::sim::Lane;

pub struct Payments<'a> {
    stage: Stage<'a>,
    bank: Bank,
    /// Of a program that runs already: its count when the check began.
    counted_before: u64,
    /// Where the copy of a retry is sent.
    rival: Instance,
}

fn is_final(status: u16) -> bool {
    !is_worth_retrying(Setback::Status { status })
}

impl<'a> Payments<'a> {
    pub fn new(stage: Stage<'a>) -> Self {
        Self { stage, bank: Bank::new(), counted_before: 0, rival: 0 }
    }

    async fn charges(&mut self) -> Flow {
        self.paid().await?;
        self.audit(ChargedAtMostOnce).await
    }

    async fn replay(&mut self) -> Flow {
        let purchase = self.paid().await?;
        // Some handlers forget a key once they have replayed it.
        self.pay(purchase, 0).await?;
        self.pay(purchase, 0).await?;
        self.audit(ChargedAtMostOnce).await
    }

    /// The same body under keys that differ only at one end, so no part can stand for the whole.
    async fn distinct_keys(&mut self) -> Flow {
        let first = self.paid().await?;
        for is_at_start in [false, true] {
            let other =
                self.bank.purchases[first].with_similar_key(is_at_start, self.stage.options);
            let other = self.add(other);
            self.pay(other, 0).await?;
        }
        self.audit(ChargedAtMostOnce).await
    }

    async fn missing_key(&mut self) -> Flow {
        let keyless = Purchase { key: None, due: Some(DueStatus::NoKey), ..self.fresh() };
        self.expect_refusal(keyless).await?;
        self.audit(Flaw::KeylessCharged).await
    }

    async fn changed_payload(&mut self) -> Flow {
        let first = self.paid().await?;
        let changes = self.bank.purchases[first].changes(self.stage.options);
        if changes.is_empty() {
            return Err(Stop::Skipped(Doubt::NoOtherBody));
        }
        for changed in changes {
            self.expect_refusal(changed).await?;
        }
        self.audit(Flaw::ChangeCharged).await?;
        self.pay(first, 0).await?;
        self.audit(ChargedAtMostOnce).await
    }

    /// The repeat reaches another instance, and then the first after a restart.
    async fn instances(&mut self) -> Flow {
        self.needs_control()?;
        self.running(1).await?;
        let purchase = self.paid().await?;
        self.pay(purchase, 1).await?;
        self.restart(purchase).await?;
        self.pay(purchase, 0).await
    }

    /// Kills the first instance and starts it again, in the story of `purchase`.
    async fn restart(&mut self, purchase: usize) -> Flow {
        self.kill(0).await?;
        let (trace, stamp) = self.bank.purchases[purchase].trace(&mut self.stage);
        trace.note(stamp, bank::lane(0), CodeFact::Restarted);
        self.running(0).await.map(drop)
    }

    /// The bank fails before charging, and after. All the leases then run at the same time.
    async fn failing_bank(&mut self) -> Flow {
        self.needs_control()?;
        self.stage.begin_rounds();
        self.choose_rival().await?;
        let mut purchases = Vec::new();
        for plan in [Plan::LoseResponse, Plan::Refuse, Plan::LoseResponse] {
            let purchase = self.add(self.fresh());
            purchases.push(purchase);
            let request = self.reach_bank(purchase, plan).await?;
            let answer = self.answer(request).await?;
            if let Some(status @ 300..) = answer.filter(|&status| is_final(status)) {
                return self.stage.fail(Flaw::UnknownRefused { status });
            }
        }
        self.recover(&purchases[1..]).await?;
        self.change_after_loss(purchases[0]).await
    }

    /// The program may have no record of the first body, and then only the bank can refuse to charge.
    async fn change_after_loss(&mut self, purchase: usize) -> Flow {
        let changes = self.bank.purchases[purchase].changes(self.stage.options);
        let Some(changed) = changes.into_iter().next() else { return Ok(()) };
        let changed = self.add(Purchase { has_had_trouble: true, ..changed });
        // Its story goes on.
        self.bank.purchases[changed].subject = self.bank.purchases[purchase].subject;
        self.insist(&[(changed, 0)], SETTLE_US, |status| status != 409).await.map(drop)
    }

    /// The process dies waiting for the bank: once after the money has moved, and once before.
    async fn crash(&mut self) -> Flow {
        self.needs_control()?;
        self.stage.begin_rounds();
        self.choose_rival().await?;
        let (mut purchases, mut stranded) = (Vec::new(), Vec::new());
        for has_charged in [true, false] {
            let purchase = self.add(self.fresh());
            self.reach_bank(purchase, Plan::Hold).await?;
            if has_charged {
                stranded = self.strand().await?;
            }
            self.bank.abandon(&mut self.stage, has_charged);
            self.note_crash(purchase, if has_charged { "before-reply" } else { "before-charge" });
            self.stage.close_requests();
            self.restart(purchase).await?;
            purchases.push(purchase);
        }
        self.recover(&purchases).await?;
        self.burst_takeovers(&stranded).await
    }

    fn note_crash(&mut self, purchase: usize, site: &'static str) {
        let (trace, stamp) = self.bank.purchases[purchase].trace(&mut self.stage);
        trace.crash(stamp, bank::lane(0), site);
    }

    /// Each purchase must be confirmed in the end, and then be replayed.
    async fn recover(&mut self, purchases: &[usize]) -> Flow {
        self.release();
        for &purchase in purchases {
            self.race_takeover(purchase).await?;
            self.pay(purchase, 0).await?;
            self.pay(purchase, 0).await?;
        }
        Ok(())
    }

    fn fresh(&self) -> Purchase {
        Purchase::new(&self.bank.purchases, &self.stage)
    }

    fn add(&mut self, mut purchase: Purchase) -> usize {
        let last = self.bank.purchases.last().filter(|last| last.check == purchase.check);
        purchase.subject = last.map_or(1, |last| last.subject + 1);
        self.bank.purchases.push(purchase);
        self.bank.purchases.len() - 1
    }

    /// A new purchase, confirmed.
    async fn paid(&mut self) -> Flow<usize> {
        let purchase = self.add(self.fresh());
        self.pay(purchase, 0).await?;
        Ok(purchase)
    }

    /// Sends a new purchase until its call has met `plan`, and gives the request.
    async fn reach_bank(&mut self, purchase: usize, plan: Plan) -> Flow<usize> {
        self.bank.plan = plan;
        let began_us = self.stage.now_us;
        loop {
            let request = self.send(purchase, 0).await?;
            let has_news = |scene: &Self| scene.is_holding() || !scene.is_open(request);
            self.wait(self.patience_us(), has_news).await?;
            if !self.bank.purchases[purchase].callers.is_empty() {
                return Ok(request);
            }
            let status = self.status(request).await?;
            // An earlier fault may have opened a circuit breaker.
            let has_had_fault = self.bank.purchases.iter().any(|other| other.has_had_trouble);
            if is_final(status) || !has_had_fault {
                return self.stage.fail_refused(status);
            }
            if self.stage.now_us >= began_us + self.stage.options.wait_us {
                return Err(Stop::Skipped(Doubt::RateLimited { status }));
            }
            self.pause_since(began_us).await?;
        }
    }

    /// Asks until the purchase is confirmed, as a sound client would.
    async fn pay(&mut self, purchase: usize, instance: Instance) -> Flow {
        let known = &self.bank.purchases[purchase];
        let was_confirmed = known.confirmation.is_some();
        let is_recovering = known.has_had_trouble && !was_confirmed;
        let within_us = if is_recovering { self.stage.options.wait_us } else { SETTLE_US };
        let request = self.insist(&[(purchase, instance)], within_us, is_final).await?;
        if is_recovering && !self.stage.requests[request].status.is_some_and(is_final) {
            return self.stuck(request);
        }
        match self.status(request).await? {
            200..300 => Ok(()),
            status if was_confirmed => self.stage.fail(Flaw::RepeatRefused { status }),
            status if is_recovering => self.stage.fail(Flaw::UnknownRefused { status }),
            status => self.stage.fail_refused(status),
        }
    }

    async fn expect_refusal(&mut self, purchase: Purchase) -> Flow {
        let due = purchase.due.unwrap_or(DueStatus::OtherBody);
        let is_in_dollars = purchase.is_in_dollars;
        let purchase = self.add(purchase);
        if is_in_dollars {
            let (trace, stamp) = self.bank.purchases[purchase].trace(&mut self.stage);
            trace.note(stamp, CUSTOMER, CodeFact::InDollars);
        }
        // The first request may have been answered before it was saved.
        let within_us = if due == DueStatus::OtherBody { SETTLE_US } else { 0 };
        let request = self.insist(&[(purchase, 0)], within_us, |status| status != 409).await?;
        match self.status(request).await? {
            status if status == due.code() => Ok(()),
            // A shop may take only euros, and say so before it looks at the key.
            400 if is_in_dollars => Ok(()),
            status @ 200..300 if is_in_dollars => {
                self.stage.fail(Offence::CurrencyIgnored { status })
            }
            status => self.stage.fail(Flaw::WrongStatus { due, status }),
        }
    }

    /// Where the bank is not ours, the count must have grown by the purchases that were confirmed.
    async fn audit(&mut self, too_many: impl Into<Offence>) -> Flow {
        if !self.stage.options.is_running {
            return Ok(());
        }
        let due = self.due_count();
        if !self.audit_count((self.counted_before, due), self.aftermath_us(), too_many).await? {
            return self.stage.fail_by_count(ConfirmedMeansCharged, due);
        }
        Ok(())
    }

    fn due_count(&self) -> u64 {
        let is_due =
            |one: &&Purchase| one.check == self.stage.check() && one.confirmation.is_some();
        self.counted_before + self.bank.purchases.iter().filter(is_due).count() as u64
    }

    /// Where the bank is not ours, a repeat with another receipt may be all that shows of a second charge.
    async fn explain_other_receipt(&mut self) -> Flow {
        let check = self.stage.check();
        let is_suspect = self.stage.outcomes[check].offence == Some(Flaw::ReplayDiffers.into());
        if self.stage.options.is_running && is_suspect && self.count().await? > self.due_count() {
            return self.stage.fail_by_count(ChargedAtMostOnce, self.due_count());
        }
        Ok(())
    }
}

impl<'a> Scene<'a> for Payments<'a> {
    fn stage(&self) -> &Stage<'a> {
        &self.stage
    }

    fn stage_mut(&mut self) -> &mut Stage<'a> {
        &mut self.stage
    }

    async fn play(&mut self, check: &str) -> Flow {
        if self.stage.options.is_running {
            self.counted_before = self.count().await?;
        }
        let played = match check {
            "replay" => self.replay().await,
            "distinct-keys" => self.distinct_keys().await,
            "missing-key" => self.missing_key().await,
            "changed-payload" => self.changed_payload().await,
            "instances" => self.instances().await,
            "overlap" => self.overlap().await,
            "brief-race" => self.brief_race().await,
            "failing-bank" => self.failing_bank().await,
            "crash" => self.crash().await,
            _ => self.charges().await,
        };
        if matches!(played, Err(Stop::Failed)) {
            self.explain_other_receipt().await?;
        }
        played
    }

    fn lane(instance: Instance) -> Lane {
        bank::lane(instance)
    }

    fn post(&mut self, item: usize, instance: Instance) -> Post {
        self.bank.current = item;
        let purchase = &mut self.bank.purchases[item];
        purchase.is_late_repeat = purchase.confirmation.is_some();
        let (trace, stamp) = purchase.trace(&mut self.stage);
        let fact = CustomerFact::Pay { order: purchase.order(), key: purchase.key.clone() };
        trace.message(stamp, (CUSTOMER, bank::lane(instance)), fact);
        Post { key: purchase.key.clone(), headers: Vec::new(), body: purchase.body.clone() }
    }

    fn on_answer(&mut self, request: usize, body: &str) {
        let Request { item, process, status, .. } = self.stage.requests[request];
        let lane = bank::lane(self.stage.processes[process].instance);
        let (is_running, is_holding) = (self.stage.options.is_running, self.bank.is_holding());
        let purchase = &mut self.bank.purchases[item];
        let (trace, stamp) = purchase.trace(&mut self.stage);
        let Some(status) = status else {
            return trace.note(stamp, CUSTOMER, CodeFact::NetworkError);
        };
        let shown =
            purchase.receipt.filter(|&charge| status < 300 && purchase::is_in(body, charge));
        let receipt = shown.map(|charge| Receipt { charge, cents: purchase.order().cents });
        trace.message(stamp, (lane, CUSTOMER), Answer { status, receipt, replayed: false });

        // It may have lost the bank's answer, and then it is right to ask again.
        purchase.may_call |= status >= 500 && !is_holding;
        if !(200..300).contains(&status) || purchase.due.is_some() {
            return;
        }
        let offence: Offence = match &purchase.confirmation {
            _ if status == 202 && is_holding => {
                Flaw::WrongStatus { due: DueStatus::InProgress, status }.into()
            }
            _ if purchase.callers.is_empty() && purchase.has_met_other_amount => {
                Flaw::NoAmount.into()
            }
            _ if purchase.receipt.is_none() && !is_running => ConfirmedMeansCharged.into(),
            Some(first) if !purchase.is_replay_of(first, body) => Flaw::ReplayDiffers.into(),
            Some(_) => return,
            None => return purchase.confirmation = Some(body.to_owned()),
        };
        self.stage.blame(purchase.check, offence);
    }

    fn on_call(&mut self, call: &Call) {
        self.bank.receive(&mut self.stage, call);
    }

    fn on_hang_up(&mut self, call: u32) {
        self.bank.hang_up(&mut self.stage, call);
    }

    fn is_holding(&self) -> bool {
        self.bank.is_holding()
    }

    fn release(&mut self) {
        self.bank.release(&mut self.stage);
    }
}
