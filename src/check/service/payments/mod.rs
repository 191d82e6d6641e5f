//! The customers of a real payment endpoint, and the checks that they play.

mod purchase;

mod bank;

use self::bank::{Bank, Plan};
use self::purchase::Purchase;
use super::scene::{BURST, Post, SETTLE_US, Scene};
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
}

fn is_final(status: u16) -> bool {
    !is_worth_retrying(Setback::Status { status })
}

impl<'a> Payments<'a> {
    pub fn new(stage: Stage<'a>) -> Self {
        Self { stage, bank: Bank::new(), counted_before: 0 }
    }

    fn replay(&mut self) -> Flow {
        let purchase = self.paid()?;
        // Some handlers forget a key once they have replayed it.
        self.pay(purchase, 0)?;
        self.pay(purchase, 0)?;
        self.audit(ChargedAtMostOnce)
    }

    /// The same body under keys that differ only at one end, so no part can stand for the whole.
    fn distinct_keys(&mut self) -> Flow {
        let first = self.paid()?;
        for is_at_start in [false, true] {
            let other =
                self.bank.purchases[first].with_similar_key(is_at_start, self.stage.options);
            let other = self.add(other);
            self.pay(other, 0)?;
        }
        self.audit(ChargedAtMostOnce)
    }

    fn missing_key(&mut self) -> Flow {
        let keyless = Purchase { key: None, due: Some(DueStatus::NoKey), ..self.fresh() };
        self.expect_refusal(keyless)?;
        self.audit(Flaw::KeylessCharged)
    }

    fn changed_payload(&mut self) -> Flow {
        let first = self.paid()?;
        let changes = self.bank.purchases[first].changes(self.stage.options);
        if changes.is_empty() {
            return Err(Stop::Skipped(Doubt::NoOtherBody));
        }
        changes.into_iter().try_for_each(|changed| self.expect_refusal(changed))?;
        self.audit(Flaw::ChangeCharged)?;
        self.pay(first, 0)?;
        self.audit(ChargedAtMostOnce)
    }

    /// The repeat reaches another instance, and then the first after a restart.
    fn instances(&mut self) -> Flow {
        self.needs_control()?;
        self.running(1)?;
        let purchase = self.paid()?;
        self.pay(purchase, 1)?;
        self.kill(0)?;
        self.running(0)?;
        let (trace, stamp) = self.bank.purchases[purchase].trace(&mut self.stage);
        trace.note(stamp, bank::lane(0), CodeFact::Restarted);
        self.pay(purchase, 0)
    }

    fn overlap(&mut self) -> Flow {
        self.stage.begin_rounds();
        if self.stage.options.is_running {
            self.keep_bursting(|scene| scene.burst(&[0; BURST]))?;
            self.audit(ChargedAtMostOnce)?;
            return Err(Stop::Skipped(Doubt::NotForced));
        }
        // Instances that share nothing have failed already, and that is another mistake.
        let other = usize::from(!self.stage.has_failed("instances"));
        self.race(0)?;
        self.race(other)?;
        self.keep_bursting(|scene| scene.burst(&[0, other, 0, other]))
    }

    /// A copy reaches `instance` while the bank holds the first charge open.
    fn race(&mut self, instance: Instance) -> Flow {
        self.running(instance)?;
        let purchase = self.add(self.fresh());
        self.bank.plan = Plan::Hold;
        let first = self.send(purchase, 0)?;
        self.reach_bank(first)?;
        let copy = self.send(purchase, instance)?;
        self.wait(self.overlap_us(), |scene| !scene.is_open(first) || !scene.is_open(copy))?;
        self.release();
        self.judge_copies(purchase, &[first, copy])
    }

    /// Any copy that slips past the claim calls the bank, so no charge needs holding.
    fn burst(&mut self, instances: &[Instance]) -> Flow {
        let purchase = self.add(self.fresh());
        let copies = self.send_together(purchase, instances)?;
        self.judge_copies(purchase, &copies)
    }

    fn judge_copies(&mut self, purchase: usize, requests: &[usize]) -> Flow {
        for &request in requests {
            self.answer(request)?;
            match self.status(request)? {
                200..300 | 409 => {}
                // It gave up on the bank, so it may rightly be unable to say more.
                500.. if self.bank.purchases[purchase].has_had_trouble => {}
                status => {
                    self.stage.fail(Flaw::WrongStatus { due: DueStatus::InProgress, status })?
                }
            }
        }
        self.pay(purchase, 0)
    }

    /// The bank fails once before charging, and once after. Both leases then run at the same time.
    fn failing_bank(&mut self) -> Flow {
        self.needs_control()?;
        let mut purchases = Vec::new();
        for plan in [Plan::Refuse, Plan::LoseResponse] {
            let purchase = self.add(self.fresh());
            self.bank.plan = plan;
            let request = self.send(purchase, 0)?;
            if let Some(status @ 300..) = self.answer(request)?.filter(|&status| is_final(status)) {
                return self.stage.fail(Flaw::UnknownRefused { status });
            }
            purchases.push(purchase);
        }
        self.recover(purchases)
    }

    /// The process dies waiting for the bank: once after the money has moved, and once before.
    fn crash(&mut self) -> Flow {
        self.needs_control()?;
        let mut purchases = Vec::new();
        for has_charged in [true, false] {
            let purchase = self.add(self.fresh());
            self.bank.plan = Plan::Hold;
            let request = self.send(purchase, 0)?;
            self.reach_bank(request)?;
            self.bank.abandon(&mut self.stage, has_charged);
            let (trace, stamp) = self.bank.purchases[purchase].trace(&mut self.stage);
            trace.crash(
                stamp,
                bank::lane(0),
                if has_charged { "before-reply" } else { "before-charge" },
            );
            self.stage.requests[request].is_open = false;
            self.kill(0)?;
            self.running(0)?;
            purchases.push(purchase);
        }
        self.recover(purchases)
    }

    /// Each purchase must be confirmed in the end, and then be replayed.
    fn recover(&mut self, purchases: Vec<usize>) -> Flow {
        self.release();
        for purchase in purchases {
            self.pay(purchase, 0)?;
            self.pay(purchase, 0)?;
        }
        Ok(())
    }

    fn fresh(&self) -> Purchase {
        Purchase::new(self.bank.purchases.len(), &self.stage)
    }

    fn add(&mut self, mut purchase: Purchase) -> usize {
        purchase.subject = self.of_this_check().count() as u32 + 1;
        self.bank.purchases.push(purchase);
        self.bank.purchases.len() - 1
    }

    fn of_this_check(&self) -> impl Iterator<Item = &Purchase> {
        self.bank.purchases.iter().filter(|purchase| purchase.check == self.stage.check())
    }

    /// A new purchase, confirmed.
    fn paid(&mut self) -> Flow<usize> {
        let purchase = self.add(self.fresh());
        self.pay(purchase, 0)?;
        Ok(purchase)
    }

    fn reach_bank(&mut self, request: usize) -> Flow {
        self.wait(self.patience_us(), |scene| scene.bank.is_holding() || !scene.is_open(request))?;
        let purchase = &self.bank.purchases[self.stage.requests[request].item];
        if purchase.calls > 0 {
            return Ok(());
        }
        let status = self.status(request)?;
        self.stage.fail(Flaw::Refused { status })
    }

    /// Asks until the purchase is confirmed, as a sound client would.
    fn pay(&mut self, purchase: usize, instance: Instance) -> Flow {
        let known = &self.bank.purchases[purchase];
        let was_confirmed = known.confirmation.is_some();
        let is_recovering = known.has_had_trouble && !was_confirmed;
        let within_us = if is_recovering { self.stage.options.wait_us } else { SETTLE_US };
        let request = self.insist((purchase, instance), within_us, is_final)?;
        if is_recovering && !self.stage.requests[request].status.is_some_and(is_final) {
            return self.stuck(request);
        }
        match self.status(request)? {
            200..300 => Ok(()),
            status if was_confirmed => self.stage.fail(Flaw::RepeatRefused { status }),
            status if is_recovering => self.stage.fail(Flaw::UnknownRefused { status }),
            status => self.stage.fail(Flaw::Refused { status }),
        }
    }

    fn expect_refusal(&mut self, purchase: Purchase) -> Flow {
        let due = purchase.due.unwrap_or(DueStatus::OtherBody);
        let purchase = self.add(purchase);
        // The first request may have been answered before it was saved.
        let within_us = if due == DueStatus::OtherBody { SETTLE_US } else { 0 };
        let request = self.insist((purchase, 0), within_us, |status| status != 409)?;
        match self.status(request)? {
            status if status == due.code() => Ok(()),
            status => self.stage.fail(Flaw::WrongStatus { due, status }),
        }
    }

    /// Where the bank is not ours, the count must have grown by the purchases that were confirmed.
    fn audit(&mut self, too_many: impl Into<Offence>) -> Flow {
        if !self.stage.options.is_running {
            return Ok(());
        }
        let due = self.due_count();
        if !self.audit_count((self.counted_before, due), self.aftermath_us(), too_many)? {
            return self.stage.fail_by_count(ConfirmedMeansCharged, due);
        }
        Ok(())
    }

    fn due_count(&self) -> u64 {
        let confirmed = self.of_this_check().filter(|one| one.confirmation.is_some());
        self.counted_before + confirmed.count() as u64
    }

    /// Where the bank is not ours, a repeat with another receipt may be all that shows of a second charge.
    fn explain_other_receipt(&mut self) -> Flow {
        let check = self.stage.check();
        let is_suspect = self.stage.outcomes[check].offence == Some(Flaw::ReplayDiffers.into());
        if self.stage.options.is_running && is_suspect && self.count()? > self.due_count() {
            self.stage.outcomes[check].offence = Some(ChargedAtMostOnce.into());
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

    fn into_stage(self) -> Stage<'a> {
        self.stage
    }

    fn play(&mut self, check: &str) -> Flow {
        if self.stage.options.is_running {
            self.counted_before = self.count()?;
        }
        let played = match check {
            "replay" => self.replay(),
            "distinct-keys" => self.distinct_keys(),
            "missing-key" => self.missing_key(),
            "changed-payload" => self.changed_payload(),
            "instances" => self.instances(),
            "overlap" => self.overlap(),
            "failing-bank" => self.failing_bank(),
            "crash" => self.crash(),
            _ => self.paid().and_then(|_| self.audit(ChargedAtMostOnce)),
        };
        if matches!(played, Err(Stop::Failed)) {
            self.explain_other_receipt()?;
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
            _ if purchase.calls == 0 && purchase.has_met_other_amount => Flaw::NoAmount.into(),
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

    fn release(&mut self) {
        self.bank.release(&mut self.stage);
    }
}
