//! The store that a server's instances share. It is some way off, so calls to it can interleave.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use super::instances::Instances;
use crate::grade::fact::{CodeFact, StoreResult, Supply};
use crate::grade::flaw::Clue;
use crate::grade::harness::{Harness, Origin};
use crate::grade::protocol::{Settlement, StoreOperation};
use crate::grade::rows::{Applied, Rows};
use crate::grade::trouble::WORK;
use crate::sim::Fault;
use crate::time::{MILLISECOND, Micros};

/// Long enough for a duplicate to slip in between a `get` and the `set` that follows at once.
const LEG_US: Micros = 25 * MILLISECOND;
/// Long enough for a whole other request to overtake it.
const SLOW_LEG_US: Micros = 600 * MILLISECOND;

pub struct RemoteStore {
    harness: Rc<Harness>,
    instances: Rc<Instances>,
    rows: RefCell<Rows>,
    /// The next claim for this customer is slow.
    pub slow_claim_of: Cell<Option<u32>>,
}

impl RemoteStore {
    pub fn new(harness: &Rc<Harness>, instances: &Rc<Instances>) -> Self {
        let (rows, slow_claim_of) = Default::default();
        Self { harness: harness.clone(), instances: instances.clone(), rows, slow_claim_of }
    }

    /// The process may crash just before a write arrives, if `may_crash` allows it then.
    pub async fn serve(
        &self,
        origin: Origin,
        operation: StoreOperation,
        may_crash: &dyn Fn() -> bool,
    ) -> Settlement {
        let (harness, world) = (&self.harness, &self.harness.world);
        let (lane, subject) = (self.instances.lane_of(origin.process), origin.subject.unwrap_or(1));
        let is_slow_claim = matches!(operation, StoreOperation::Claim { .. })
            && self.slow_claim_of.get() == Some(subject)
            && self.slow_claim_of.take().is_some();
        let is_slow = is_slow_claim
            || (!origin.is_load
                && world.gap(lane, WORK, subject, &[(Fault::Delay, 0.0)]).is_some());
        if is_slow {
            harness.note(lane, subject, CodeFact::Slow { supply: Supply::Store });
        }
        world.sleep(if is_slow { SLOW_LEG_US } else { LEG_US }).await;
        // A crash before a read or a claim is the same as one before the previous step's answer.
        let site = match operation {
            StoreOperation::Set { .. } => Some("before-set"),
            StoreOperation::Delete { .. } => Some("before-delete"),
            _ => None,
        };
        if let Some(site) = site.filter(|_| may_crash()) {
            self.instances.may_crash(origin.process, site, subject).await;
        }

        let Applied { reply, key, result, clue } =
            self.rows.borrow_mut().apply(operation, world.now_us());
        // A worker that polls would fill the diagram.
        if !origin.is_load || result == StoreResult::Saved {
            harness.note(lane, subject, CodeFact::Store { key, result });
        }
        // After a crash, a claim is meant to expire.
        let is_telling =
            |clue: &Clue| self.instances.crashes() == 0 || !matches!(clue, Clue::Expired { .. });
        if let Some(clue) = clue.filter(is_telling) {
            harness.suspect(clue);
        }
        world.sleep(LEG_US).await;
        reply
    }
}
