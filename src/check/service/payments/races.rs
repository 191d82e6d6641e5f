//! Copies of a payment that meet: while the bank holds a call, and in bursts.

use super::bank::Plan;
use super::purchase::Purchase;
use super::{Payments, is_final};
use crate::check::outcome::{CheckResult, Doubt};
use crate::check::service::bursts::{BURST, Effort, begin_search, end_search, keep_bursting};
use crate::check::service::scene::{QUIET_US, Scene};
use crate::check::service::stage::{Flow, Instance, Request, Stop};
use crate::grade::{DueStatus, Flaw};
use crate::report::Property::ChargedAtMostOnce;

/// A lapsed key can be raced for only once, so a crash leaves this many bursts of them behind.
const STRANDED_BURSTS: usize = 4;
/// Of `--tries`. Pauses then take about as long as bursts.
const TRIES_PER_PAUSE: usize = 5;

impl Payments<'_> {
    pub(super) async fn overlap(&mut self) -> Flow {
        self.stage.begin_rounds();
        if self.stage.options.is_running {
            match keep_bursting(self, 1, Effort::REAL_BURSTS, Self::burst).await {
                Ok(()) | Err(Stop::Skipped(_)) => self.audit(ChargedAtMostOnce).await?,
                Err(stop) => return Err(stop),
            }
            return Err(Stop::Skipped(Doubt::NotForced));
        }
        for instance in 0..=self.other_instance() {
            self.race(instance).await?;
        }
        match self.bursts(Effort::BURSTS).await {
            // A limit that the bursts have used up takes nothing from what was forced.
            Err(Stop::Skipped(Doubt::RateLimited { .. })) => Ok(()),
            ended => ended,
        }
    }

    pub(super) async fn brief_race(&mut self) -> Flow {
        self.needs_control()?;
        begin_search(&mut self.stage, "overlap")?;
        let Some(asked) = self.stage.options.tries else {
            self.bursts(Effort::SEARCH.fitted(&self.stage)).await?;
            self.race_paused(Effort::PAUSES.fitted(&self.stage)).await?;
            return end_search(&self.stage);
        };
        let pauses = asked / TRIES_PER_PAUSE;
        self.bursts(Effort::exactly(asked - pauses)).await?;
        self.race_paused(Effort::exactly(pauses)).await?;
        if self.stage.tries() < asked {
            // The pauses have ended early, and what they did to the process must not be judged.
            self.kill(0).await?;
            self.bursts(Effort::exactly(asked - self.stage.tries())).await?;
        }
        end_search(&self.stage)
    }

    /// Instances that share nothing have failed already, and that is another mistake.
    pub(super) fn other_instance(&self) -> Instance {
        usize::from(!self.stage.options.is_running && !self.stage.has_failed("instances"))
    }

    /// A copy reaches `instance` while the bank holds the first charge open.
    async fn race(&mut self, instance: Instance) -> Flow {
        self.running(instance).await?;
        let purchase = self.add(self.fresh());
        let first = self.reach_bank(purchase, Plan::Hold).await?;
        let copy = self.overtake(purchase, instance).await?;
        self.answer(first).await?;
        // First, since a rate limit that has turned the copy away turns this away too.
        self.pay(purchase, 0).await?;
        self.judge_copy(first).await?;
        self.judge_copy(copy).await
    }

    /// Gives copies their chance while a call is held, and returns the last once it is answered.
    async fn overtake(&mut self, purchase: usize, instance: Instance) -> Flow<usize> {
        let mut copy = 0;
        // The second finds out whether the first, in being refused, has freed the key.
        for _ in 0..2 {
            copy = self.send(purchase, instance).await?;
            let has_news = |scene: &Self| !scene.is_holding() || !scene.is_open(copy);
            if !self.wait(self.overlap_us(), has_news).await? || !self.is_holding() {
                break;
            }
        }
        self.release();
        self.answer(copy).await?;
        Ok(copy)
    }

    async fn bursts(&mut self, effort: Effort) -> Flow {
        let width = (1 + self.other_instance()) * BURST / 2;
        keep_bursting(self, if self.bank.must_guess_payer { 1 } else { width }, effort, Self::burst)
            .await
    }

    async fn burst(&mut self, width: usize) -> Flow<usize> {
        let purchases = self.burst_of(width);
        self.race_pairs(&purchases, self.other_instance()).await
    }

    fn burst_of(&mut self, width: usize) -> Vec<usize> {
        (0..width)
            .map(|_| self.add(Purchase::in_burst(&self.bank.purchases, &self.stage)))
            .collect()
    }

    /// A copy that slips past the claim calls the bank, so no charge needs holding. This says how
    /// many pairs went well.
    async fn race_pairs(&mut self, purchases: &[usize], other: Instance) -> Flow<usize> {
        let requests = self.send_pairs(purchases, other).await?;
        let mut met = 0;
        for (&purchase, pair) in purchases.iter().zip(requests.chunks(2)) {
            match self.statuses(pair) {
                _ if self.judge_pair(purchase, pair)? => met += 1,
                _ if purchases.len() > 1 => continue,
                // A limit may end between the two, or be another at each instance.
                [Some(status @ (402 | 429 | 503)), _] | [_, Some(status @ (402 | 429 | 503))] => {
                    return Err(Stop::Skipped(Doubt::RateLimited { status }));
                }
                [Some(status @ 400..), Some(409)] | [Some(409), Some(status @ 400..)]
                    if is_final(status) && self.bank.purchases[purchase].callers.is_empty() =>
                {
                    return self.stage.fail_refused(status);
                }
                [Some(status), twin] if twin == Some(status) => {
                    return self.stage.fail_refused(status);
                }
                _ => {
                    self.judge_copy(pair[0]).await?;
                    self.judge_copy(pair[1]).await?;
                }
            }
            if self.bank.purchases[purchase].confirmation.is_none() {
                // Its lease may have some way to run.
                self.bank.purchases[purchase].has_had_trouble = true;
                self.pay(purchase, 0).await?;
            }
        }
        Ok(met)
    }

    /// Fails if both copies got past the claim, and otherwise says whether both were well answered.
    pub(super) fn judge_pair(&mut self, purchase: usize, pair: &[usize]) -> Flow<bool> {
        let Purchase { check, second_call, .. } = self.bank.purchases[purchase];
        match self.statuses(pair) {
            // Had either failed, the other would have been right to ask the bank again.
            [Some(200..300), Some(200..300)] if second_call.is_some() => {
                let flaw = Flaw::ReachedBankAgain { was_finished: false };
                self.stage.blame_event(check, flaw, second_call);
                Err(Stop::Failed)
            }
            statuses => Ok(matches!(statuses, [Some(200..300 | 409), Some(200..300 | 409)])),
        }
    }

    fn statuses(&self, pair: &[usize]) -> [Option<u16>; 2] {
        [0, 1].map(|copy| self.stage.requests[pair[copy]].status)
    }

    async fn judge_copy(&mut self, request: usize) -> Flow {
        let status = self.status(request).await?;
        let Request { item, answer, .. } = self.stage.requests[request];
        match status {
            200..300 | 409 => Ok(()),
            // It gave up on the bank, so it may rightly be unable to say more.
            500.. if self.bank.purchases[item].has_had_trouble => Ok(()),
            _ => {
                let flaw = Flaw::WrongStatus { due: DueStatus::InProgress, status };
                self.stage.blame_event(self.stage.check(), flaw, answer);
                Err(Stop::Failed)
            }
        }
    }

    /// The retry that takes a key over after a fault must keep copies out, as the first request did.
    pub(super) async fn race_takeover(&mut self, purchase: usize) -> Flow {
        self.bank.plan = Plan::Hold;
        let other = self.rival;
        let pair = [(purchase, 0), (purchase, other)];
        let request = self.insist(&pair, self.stage.options.wait_us, is_final).await?;
        if self.is_holding() {
            self.bank.purchases[purchase].has_had_trouble = false;
            self.overtake(purchase, other).await?;
            return self.answer(request).await.map(drop);
        }
        self.release();
        if self.stage.requests[request].status.is_some_and(is_final) {
            Ok(())
        } else {
            self.stuck(request)
        }
    }

    /// More purchases, whose calls the bank leaves unanswered for the crash that comes next.
    pub(super) async fn strand(&mut self) -> Flow<Vec<usize>> {
        let mut stranded = Vec::new();
        if self.bank.must_guess_payer {
            return Ok(stranded);
        }
        self.bank.deaf_to = self.stage.process(0);
        for _ in 0..STRANDED_BURSTS {
            let purchases = self.burst_of(BURST);
            let requests: Vec<_> = purchases.iter().map(|&purchase| (purchase, 0)).collect();
            self.send_together(&requests).await?;
            stranded.extend(&purchases);
            let have_called = |scene: &Self| {
                purchases.iter().all(|&at| !scene.bank.purchases[at].callers.is_empty())
            };
            if !self.wait(QUIET_US, have_called).await? {
                break;
            }
        }
        for &purchase in &stranded {
            self.note_crash(purchase, "before-charge");
        }
        Ok(stranded)
    }

    pub(super) async fn burst_takeovers(&mut self, stranded: &[usize]) -> Flow {
        for purchases in stranded.chunks(BURST) {
            // A recovery job may have been at the bank for any of them when it was killed in turn.
            for &purchase in purchases {
                let purchase = &mut self.bank.purchases[purchase];
                (purchase.may_call, purchase.second_call) = (true, None);
            }
            self.race_pairs(purchases, self.rival).await?;
        }
        Ok(())
    }

    /// Whether the second instance shares the first one's store, so that a copy there is a fair race.
    /// If `instances` was left out, a repeat finds that out, with no verdict.
    pub(super) async fn choose_rival(&mut self) -> Flow {
        let is_shared = match self.stage.result_of("instances") {
            Some(result) => result == CheckResult::Pass,
            None => {
                let paid = self.paid().await?;
                let purchase = &mut self.bank.purchases[paid];
                (purchase.confirmation, purchase.may_call) = (None, true);
                let repeat = self.send(paid, 1).await?;
                self.answer(repeat).await?;
                self.bank.purchases[paid].callers.len() == 1
            }
        };
        self.rival = usize::from(is_shared);
        Ok(())
    }
}
