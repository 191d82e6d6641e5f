//! A race that bursts cannot bring about where two processes share one core, and so never run in the
//! same instant. The first is paused near its claim, and a copy overtakes it at the second.

use super::Payments;
use super::bank::{Plan, lane};
use super::purchase::Purchase;
use crate::check::protocol::{HostCommand, Overtaking};
use crate::check::service::bursts::Effort;
use crate::check::service::scene::Scene;
use crate::check::service::stage::Flow;
use crate::grade::CodeFact;
use crate::time::{MILLISECOND, Micros};

const FIRST_LEAD_US: Micros = 400;
/// A lead doubles until a pause has come late. It then changes by this part of itself, so it must
/// not fall below that.
const LEAD_STEPS: Micros = 16;
/// With twice the lead, enough for the copy to get past its own claim, and far below any lease.
const PAUSE_MIN_US: Micros = 15 * MILLISECOND;
const LEAD_MAX_US: Micros = 50 * MILLISECOND;

impl Payments<'_> {
    /// Whoever calls the bank tells on which side of the claim the pause fell, so the pauses close in
    /// on it. They interrupt some system calls, which a sound program need not survive. So whatever
    /// else goes wrong ends them, with no verdict.
    pub(super) async fn race_paused(&mut self, effort: Effort) -> Flow {
        if self.other_instance() == 0 {
            return Ok(());
        }
        let (paused, other) = (self.running(0).await?, self.running(1).await?);
        self.stage.processes[paused].may_exit = true;
        let until_us = self.stage.now_us + effort.within_us;
        let (mut lead_us, mut has_come_late) = (FIRST_LEAD_US, false);
        for _ in 0..effort.tries {
            let purchase = self.add(Purchase::in_burst(&self.bank.purchases, &self.stage));
            let pair = self.overtake_paused(purchase, (paused, other), lead_us).await?;
            let callers = &self.bank.purchases[purchase].callers;
            let calls = callers.iter().filter(|&&caller| caller == paused).count();
            if calls > 1 || !self.judge_pair(purchase, &pair)? {
                break;
            }
            self.stage.count_tries(1);
            if self.stage.now_us >= until_us {
                break;
            }
            has_come_late |= calls > 0;
            let step_us = if has_come_late { lead_us / LEAD_STEPS } else { lead_us };
            lead_us = if calls == 0 { lead_us + step_us } else { lead_us - step_us };
            lead_us = lead_us.clamp(LEAD_STEPS, LEAD_MAX_US);
        }
        Ok(())
    }

    /// Gives the two requests, once they are answered.
    async fn overtake_paused(
        &mut self,
        purchase: usize,
        (paused, other): (usize, usize),
        lead_us: Micros,
    ) -> Flow<[usize; 2]> {
        self.bank.plan = Plan::Hold;
        let first = self.open_request(purchase, paused);
        let (trace, stamp) = self.bank.purchases[purchase].trace(&mut self.stage);
        trace.note(stamp, lane(0), CodeFact::Paused);
        let second = self.open_request(purchase, other);
        let (pair, pause_us) = ([first.request, second.request], PAUSE_MIN_US + 2 * lead_us);
        let overtaking = Overtaking { first, second, lead_us, pause_us };
        self.stage.commands.push(HostCommand::Overtake(overtaking));
        let has_news = |scene: &Self| scene.is_holding() || scene.are_answered(&pair);
        self.wait(self.patience_us(), has_news).await?;
        // A copy that had finished would hide the race from a program that looks for a receipt again.
        if self.bank.purchases[purchase].callers == [other] {
            self.wait(pause_us, |scene| !scene.is_holding() || !scene.is_open(pair[0])).await?;
        }
        self.release();
        self.wait(self.patience_us(), |scene| scene.are_answered(&pair)).await?;
        Ok(pair)
    }
}
