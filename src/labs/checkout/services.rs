//! The three effects of a checkout: the charge, the order and the email.

use std::cell::{Cell, RefCell};

use super::config::{Config, EMAIL};
use super::{CheckoutFact as Fact, MAILER, SHOP};
use crate::labs::broker::HandlerError;
use crate::labs::payments::bank::{Bank, Charge};
use crate::labs::payments::{BANK, Receipt};
use crate::sim::{Fault, Lane, Leg, World};
use crate::time::{MILLISECOND, Micros};

/// The charge, the order and the email each take about this long.
pub const STEP_US: Micros = 400 * MILLISECOND;

/// What outlives a crash, for one customer.
#[derive(Default)]
pub struct Records {
    pub paid: Cell<bool>,
    pub has_intent: Cell<bool>,
    ordered: Cell<bool>,
    /// The shop's own note that the email went out.
    pub emailed: Cell<bool>,
    /// The provider's.
    delivered: Cell<bool>,
}

pub struct Services {
    pub world: World<Fact>,
    pub config: Config,
    bank: RefCell<Bank>,
    records: Vec<Records>,
}

impl Services {
    pub fn new(world: &World<Fact>, config: Config) -> Self {
        let records = (0..config.customers).map(|_| Records::default()).collect();
        Self { world: world.clone(), config, bank: RefCell::default(), records }
    }

    pub fn records(&self, customer: u32) -> &Records {
        &self.records[customer as usize - 1]
    }

    pub fn basket_cents(&self, customer: u32) -> u32 {
        (10 + (self.world.luck.of("amount").roll(customer, 1) * 90.0) as u32) * 100
    }

    pub async fn charge(&self, customer: u32) -> Receipt {
        let (world, cents) = (&self.world, self.basket_cents(customer));
        let key = self.config.forward_key.then(|| key(customer));
        let request = Fact::Charge { cents, key: key.clone() };
        world.carry(SHOP, BANK, customer, STEP_US / 2, request).await;
        let (receipt, fact) = match self.bank.borrow_mut().charge(cents, key.as_deref()) {
            Charge::New(receipt) => (receipt, Fact::Charged { receipt }),
            Charge::Repeated(receipt) => (receipt, Fact::AlreadyCharged { receipt }),
        };
        world.note(BANK, customer, fact);
        world.carry(BANK, SHOP, customer, STEP_US / 2, Fact::Approved { receipt }).await;
        receipt
    }

    /// With `dedupe`, a unique index on the key turns a second insert into nothing.
    pub async fn create_order(&self, lane: Lane, customer: u32) {
        self.world.sleep(STEP_US).await;
        let exists = self.records(customer).ordered.replace(true) && self.config.dedupe;
        self.world.note(
            lane,
            customer,
            if exists { Fact::OrderExists } else { Fact::OrderCreated },
        );
    }

    pub async fn send_email(&self, lane: Lane, customer: u32) -> Result<(), HandlerError> {
        let Self { world, config, .. } = self;
        world.sleep(STEP_US / 2).await;
        let risks = vec![(Fault::Lose, config.lose_email)];
        let leg = Leg { name: EMAIL, from: lane, to: MAILER, risks };
        let request = Fact::SendEmail { key: config.email_key.then(|| key(customer) + "-email") };
        let transits_us = world.send(&leg, world.next_site(EMAIL, customer), STEP_US, request);
        let Some(&transit_us) = transits_us.first() else {
            world.sleep(STEP_US / 2).await;
            world.note(lane, customer, Fact::EmailFailed);
            return Err(HandlerError::Timeout);
        };
        world.sleep(transit_us).await;
        let known = self.records(customer).delivered.replace(true) && config.email_key;
        world.note(MAILER, customer, if known { Fact::EmailDeduplicated } else { Fact::EmailSent });
        world.carry(MAILER, lane, customer, transit_us, Fact::EmailAccepted).await;
        Ok(())
    }
}

/// Real keys are random UUIDs. These are short enough to read from the back of a room.
pub fn key(customer: u32) -> String {
    format!("k{customer}")
}
