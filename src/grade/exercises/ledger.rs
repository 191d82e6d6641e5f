//! The bank and the audit of the payments lab, for the exercises that take money.

use crate::actors::bank::{Bank, ChargeRequest, Order, Receipt};
use crate::grade::fact::as_seen_by;
use crate::grade::flaw::Failure;
use crate::grade::run::Run;
use crate::grade::{Evidence, Fact, Flaw};
use crate::labs::payments::{self, PaymentFact};
use crate::sim::{Lane, TraceEvent};
use crate::time::{MILLISECOND, Micros};

const BANK_LEG_US: Micros = 50 * MILLISECOND;

pub async fn charge(from: Lane, bank: &Bank<Fact>, order: Order, key: Option<String>) -> Receipt {
    bank.charge(ChargeRequest { from, customer: 1, order, key }, 2 * BANK_LEG_US).await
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
