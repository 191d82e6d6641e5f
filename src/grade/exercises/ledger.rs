//! The bank and the audit of the payments lab, for the exercises that take money.

use std::cell::RefCell;

use crate::grade::fact::as_seen_by;
use crate::grade::flaw::Failure;
use crate::grade::harness::Harness;
use crate::grade::run::Run;
use crate::grade::{Evidence, Fact, Flaw};
use crate::labs::payments::bank::{Bank, Charge};
use crate::labs::payments::{self, BANK, Order, PaymentFact, Receipt};
use crate::sim::{Lane, TraceEvent};
use crate::time::{MILLISECOND, Micros};

const BANK_LEG_US: Micros = 50 * MILLISECOND;

pub async fn charge(
    harness: &Harness,
    from: Lane,
    bank: &RefCell<Bank>,
    order: Order,
    key: Option<String>,
) -> Receipt {
    let request = PaymentFact::Charge { cents: order.cents, key: key.clone() };
    harness.world.carry(from, BANK, 1, BANK_LEG_US, request.into()).await;
    let (receipt, fact) = match bank.borrow_mut().charge(order.cents, key.as_deref()) {
        Charge::New(receipt) => (receipt, PaymentFact::Charged { order, receipt }),
        Charge::Repeated(receipt) => (receipt, PaymentFact::AlreadyCharged { receipt }),
    };
    harness.note(BANK, fact);
    harness.world.carry(BANK, from, 1, BANK_LEG_US, PaymentFact::Approved { receipt }.into()).await;
    receipt
}

/// A receipt as the learner's code sees it.
pub fn to_json(Receipt { charge, cents }: Receipt) -> String {
    format!(r#"{{"id":"ch_{charge}","amount":{0},"importo":{0}}}"#, cents / 100)
}

pub fn audit(trace: &[TraceEvent<Fact>]) -> Option<Failure> {
    Failure::first_of(&payments::audit(&payment_facts(trace)).violations)
}

/// The payments lab's figures, summed over the runs.
pub fn totals(runs: &[Run]) -> (Evidence, Option<Flaw>) {
    let figures = |trace| payments::audit(&payment_facts(trace)).tally.summary();
    let mut summary = figures(&[]);
    for run in runs {
        for ((_, total), (_, value)) in summary.0.iter_mut().zip(figures(&run.trace).0) {
            *total += value;
        }
    }
    (Evidence::Ledger { summary }, None)
}

fn payment_facts(trace: &[TraceEvent<Fact>]) -> Vec<TraceEvent<PaymentFact>> {
    as_seen_by(trace, |fact| match fact {
        Fact::Payments(fact) => Some(fact.clone()),
        _ => None,
    })
}
