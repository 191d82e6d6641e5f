//! The bank and the audit of the payments lab, for the exercises that take money.

use std::cell::{Cell, RefCell};

use super::exercise::Evidence;
use super::fact::{CodeFact, Fact, Supply, as_seen_by};
use super::flaw::{Clue, Failure, Flaw};
use super::harness::Harness;
use super::protocol::{Settlement, clip};
use super::run::Run;
use super::trouble::{BANK_REQUEST, BANK_RESPONSE, WORK};
use crate::actors::bank::{BANK, Bank, BankFact, Order, Receipt};
use crate::choice::Choice;
use crate::idempotency::KEY_BYTES_MAX;
use crate::labs::payments::{self, PaymentFact, PaymentsMetric};
use crate::sim::{Fault, LEG_MIN_US, Lane, Leg, TraceEvent};
use crate::time::{MILLISECOND, Micros};

const CHARGE_US: Micros = 60 * MILLISECOND;
/// The tasks say that a supplied function takes up to 3 s.
pub const SLOW_WORK_US: Micros = 3_000 * MILLISECOND;
const TIMEOUT_US: Micros = 500 * MILLISECOND;
/// This long into a run, the first charge has been asked for and no retry has.
pub const BEFORE_RETRY_US: Micros = 400 * MILLISECOND;

/// Each customer of a graded run means to pay once.
#[derive(Clone, Copy)]
pub struct Bill {
    pub customer: u32,
    pub cents: u32,
}

impl Bill {
    pub fn order(self) -> Order {
        Order { number: 1, cents: self.cents }
    }

    pub fn euros(self) -> f64 {
        f64::from(self.cents) / 100.0
    }

    /// What to say of code that passes on another amount. Only one with cents can be rounded.
    pub fn wrong_amount(self) -> Flaw {
        match self.cents % 100 {
            0 => Flaw::NoAmount,
            _ => Flaw::InexactAmount { cents: self.cents },
        }
    }
}

pub struct Ledger {
    bank: Bank<Fact>,
    charges: RefCell<Vec<(u32, Receipt)>>,
    /// That the next receipt is lost.
    pub loss_chance: Cell<f64>,
}

impl Ledger {
    pub fn new(harness: &Harness) -> Self {
        Self {
            bank: Bank::new(&harness.world),
            charges: RefCell::default(),
            loss_chance: Cell::default(),
        }
    }

    /// `None` if the request or its answer was lost, so that the caller cannot tell which.
    pub async fn charge(
        &self,
        harness: &Harness,
        from: Lane,
        bill: Bill,
        key: Option<&str>,
    ) -> Option<Receipt> {
        let (order, customer) = (bill.order(), bill.customer);
        let request = BankFact::Charge { order, key: key.map(shown_key) };
        if harness.is_down(Supply::Bank) {
            harness.world.carry(from, BANK, customer, LEG_MIN_US, request.into()).await;
            harness.world.sleep(TIMEOUT_US).await;
            return None;
        }
        travel(harness, (BANK_REQUEST, from, BANK), customer, request, 0.0).await?;
        let is_slow = harness.world.gap(BANK, WORK, customer, &[(Fault::Delay, 0.0)]).is_some();
        if is_slow {
            harness.note(BANK, customer, CodeFact::Slow { supply: Supply::Bank });
        }
        harness.world.sleep(if is_slow { SLOW_WORK_US } else { CHARGE_US }).await;
        let receipt = self.bank.settle(customer, order, key.map(str::to_owned));
        // A receipt that has been seen before is the bank's answer to a known key.
        if self.charges.borrow().iter().all(|(_, earlier)| *earlier != receipt) {
            self.charges.borrow_mut().push((customer, receipt));
        }
        let (approval, loss_chance) = (BankFact::Approved { receipt }, self.loss_chance.take());
        travel(harness, (BANK_RESPONSE, BANK, from), customer, approval, loss_chance).await?;
        Some(receipt)
    }

    /// The receipts of the charges made for a customer.
    pub fn receipts(&self, customer: u32) -> Vec<Receipt> {
        let charges = self.charges.borrow();
        charges
            .iter()
            .filter(|(payer, _)| *payer == customer)
            .map(|(_, receipt)| *receipt)
            .collect()
    }
}

async fn travel(
    harness: &Harness,
    (name, from, to): (&'static str, Lane, Lane),
    customer: u32,
    fact: BankFact,
    loss_chance: f64,
) -> Option<()> {
    let (world, leg) =
        (&harness.world, Leg { name, from, to, risks: vec![(Fault::Lose, loss_chance)] });
    let transits_us = world.send(&leg, world.next_site(name, customer), TIMEOUT_US, fact.into());
    world.sleep(transits_us.first().copied().unwrap_or(TIMEOUT_US)).await;
    transits_us.first().map(drop)
}

pub fn shown_key(key: &str) -> String {
    clip(key, KEY_BYTES_MAX)
}

/// Why a repeat with this key would be charged again.
pub fn key_fault(key: Option<&str>) -> Clue {
    key.map_or(Clue::NoKey, |_| Clue::KeyChanged)
}

pub fn receipt_id(receipt: Receipt) -> String {
    format!("ch_{}", receipt.charge)
}

pub fn euros_json(cents: u32) -> String {
    match (cents / 100, cents % 100) {
        (euros, 0) => euros.to_string(),
        (euros, cents) => format!("{euros}.{cents:02}"),
    }
}

/// A receipt as the learner's code sees it.
pub fn receipt_json(receipt: Receipt) -> String {
    let (id, euros) = (receipt_id(receipt), euros_json(receipt.cents));
    format!(r#"{{"id":"{id}","amount":{euros},"importo":{euros}}}"#)
}

/// How a supplied function that charges ends.
pub fn settlement(receipt: Option<Receipt>) -> Settlement {
    let unknown = Settlement::Failed { message: "The bank did not answer" };
    receipt.map_or(unknown, |receipt| Settlement::Value { json: receipt_json(receipt) })
}

pub fn audit(trace: &[TraceEvent<Fact>]) -> Option<Failure> {
    Failure::first_of(&payments::audit(&payment_facts(trace)).violations)
}

/// The payments lab's figures, summed over the runs.
pub fn totals(runs: &[Run]) -> (Evidence, Option<Flaw>) {
    let figures = |trace| payments::audit(&payment_facts(trace)).tally.summary();
    let mut summary = figures(&[]);
    let mut unconfirmed = 0;
    for run in runs {
        for ((_, total), (name, value)) in summary.0.iter_mut().zip(figures(&run.trace).0) {
            *total += value;
            unconfirmed +=
                usize::from(name == PaymentsMetric::UnconfirmedCents.name() && value > 0.0);
        }
    }
    (Evidence::Ledger { summary, unconfirmed }, None)
}

fn payment_facts(trace: &[TraceEvent<Fact>]) -> Vec<TraceEvent<PaymentFact>> {
    as_seen_by(trace, |fact| match fact {
        Fact::Payments(fact) => Some(fact.clone()),
        _ => None,
    })
}
