//! The three effects of a checkout: the charge, the order and the email.

use std::cell::Cell;

use super::config::Config;
use super::{CheckoutFact, SHOP, ShopFact};
use crate::actors::bank::{Bank, ChargeRequest, Order, Receipt};
use crate::actors::broker::HandlerError;
use crate::actors::customer::stable_key;
use crate::actors::mailer::Mailer;
use crate::sim::{Lane, World};
use crate::time::{MILLISECOND, Micros};

/// The charge, the order and the email each take about this long.
pub const STEP_US: Micros = 400 * MILLISECOND;

/// What outlives a crash, for one customer.
#[derive(Default)]
pub struct Records {
    /// What the customer set out to buy, saved before any money moves.
    pub intent: Cell<Option<Order>>,
    pub paid: Cell<bool>,
    ordered: Cell<bool>,
    /// The shop's own note that the email went out.
    pub emailed: Cell<bool>,
}

pub struct Services {
    pub world: World<CheckoutFact>,
    pub config: Config,
    bank: Bank<CheckoutFact>,
    mailer: Mailer<CheckoutFact>,
    records: Vec<Records>,
}

impl Services {
    pub fn new(world: &World<CheckoutFact>, config: Config) -> Self {
        let records = (0..config.customers).map(|_| Records::default()).collect();
        let (bank, mailer) = (Bank::new(world), Mailer::new(world, config.lose_email));
        Self { world: world.clone(), config, bank, mailer, records }
    }

    pub fn records(&self, customer: u32) -> &Records {
        &self.records[customer as usize - 1]
    }

    pub async fn charge(&self, customer: u32, order: Order) -> Receipt {
        let key = self.config.forward_key.then(|| stable_key(customer));
        self.bank.charge(ChargeRequest { from: SHOP, customer, order, key }, STEP_US).await
    }

    /// With `dedupe`, a unique index on the key turns a second insert into nothing.
    pub async fn create_order(&self, lane: Lane, customer: u32) {
        self.world.sleep(STEP_US).await;
        let exists = self.records(customer).ordered.replace(true) && self.config.dedupe;
        let fact = if exists { ShopFact::OrderExists } else { ShopFact::OrderCreated };
        self.world.note(lane, customer, fact.into());
    }

    pub async fn send_email(&self, lane: Lane, customer: u32) -> Result<(), HandlerError> {
        let key = self.config.email_key.then(|| stable_key(customer) + "-email");
        self.mailer.send(lane, customer, key).await
    }
}
