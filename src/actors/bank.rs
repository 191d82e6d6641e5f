//! The bank charges whenever it is asked, unless it has seen the key before.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;

use serde::Serialize;
use tsify::Tsify;

use crate::sim::{Lane, World};
use crate::time::Micros;

pub const BANK: Lane = "bank";

/// One thing that a customer means to pay for, once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Tsify)]
pub struct Order {
    /// Among that customer's orders, counted from 1.
    pub number: u32,
    pub cents: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Tsify)]
pub struct Receipt {
    /// The bank's number for the charge.
    pub charge: u32,
    pub cents: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum BankFact {
    /// The message that asks for a charge.
    Charge {
        order: Order,
        key: Option<String>,
    },
    Charged {
        order: Order,
        receipt: Receipt,
    },
    /// It knows the key, so no money moves.
    AlreadyCharged {
        receipt: Receipt,
    },
    /// The message that answers.
    Approved {
        receipt: Receipt,
    },
}

pub struct Bank<F> {
    world: World<F>,
    charges: Cell<u32>,
    receipts: RefCell<BTreeMap<String, Receipt>>,
}

/// Who asks the bank to charge whom.
pub struct ChargeRequest {
    pub from: Lane,
    pub customer: u32,
    pub order: Order,
    pub key: Option<String>,
}

impl<F: Clone + From<BankFact> + 'static> Bank<F> {
    pub fn new(world: &World<F>) -> Self {
        Self { world: world.clone(), charges: Cell::new(0), receipts: RefCell::default() }
    }

    /// A call that takes `duration_us` and never fails. The money moves halfway through.
    pub async fn charge(&self, request: ChargeRequest, duration_us: Micros) -> Receipt {
        let ChargeRequest { from, customer, order, key } = request;
        let asked = BankFact::Charge { order, key: key.clone() };
        self.world.carry(from, BANK, customer, duration_us / 2, asked.into()).await;
        let receipt = self.settle(customer, order, key);
        let approved = BankFact::Approved { receipt };
        self.world.carry(BANK, from, customer, duration_us.div_ceil(2), approved.into()).await;
        receipt
    }

    /// The instant at which the money moves, for a caller that tells the rest of the call itself.
    pub fn settle(&self, customer: u32, order: Order, key: Option<String>) -> Receipt {
        let mut receipts = self.receipts.borrow_mut();
        if let Some(&receipt) = key.as_ref().and_then(|key| receipts.get(key)) {
            self.world.note(BANK, customer, BankFact::AlreadyCharged { receipt }.into());
            return receipt;
        }
        self.charges.set(self.charges.get() + 1);
        let receipt = Receipt { charge: self.charges.get(), cents: order.cents };
        receipts.extend(key.map(|key| (key, receipt)));
        self.world.note(BANK, customer, BankFact::Charged { order, receipt }.into());
        receipt
    }
}
