//! The payment handler, in three designs.

use std::rc::Rc;

use super::config::{AFTER_CHARGE, BEFORE_CHARGE, BEFORE_REPLY, Config, StoreKind};
use super::{PaymentFact, SERVER};
use crate::actors::bank::{Bank, ChargeRequest, Receipt};
use crate::actors::customer::{Answer, Payment};
use crate::actors::store::KeyStore;
use crate::idempotency::{Claim, Refusal};
use crate::sim::World;
use crate::time::between;

pub struct Server {
    world: World<PaymentFact>,
    config: Rc<Config>,
    store: KeyStore<PaymentFact>,
    bank: Bank<PaymentFact>,
}

impl Server {
    pub fn new(world: &World<PaymentFact>, config: &Rc<Config>) -> Self {
        Self {
            world: world.clone(),
            config: config.clone(),
            store: KeyStore::new(world, SERVER, config.lease_us, config.ttl_us),
            bank: Bank::new(world),
        }
    }

    pub async fn handle(self: Rc<Self>, payment: Payment) -> Answer {
        match (&payment.key, self.config.store) {
            (None, _) if self.config.require_key => Answer::bare(Refusal::MissingKey.status()),
            (None, _) | (_, StoreKind::None) => Answer::accept(self.charge(&payment).await),
            (Some(key), StoreKind::Lookup) => self.get_then_set(&payment, key).await,
            (Some(key), StoreKind::Atomic) => self.claim_first(&payment, key).await,
        }
    }

    /// Deliberately broken: nothing marks the key as taken while the bank is working, and the
    /// amount is never compared.
    async fn get_then_set(&self, payment: &Payment, key: &str) -> Answer {
        let customer = payment.site.subject;
        if let Some(receipt) = self.store.get(customer, key) {
            return Answer::replay(receipt);
        }
        let receipt = self.charge(payment).await;
        self.store.set(customer, key, receipt);
        self.world.may_crash(SERVER, BEFORE_REPLY, customer, 0.0).await;
        Answer::accept(receipt)
    }

    async fn claim_first(&self, payment: &Payment, key: &str) -> Answer {
        let customer = payment.site.subject;
        let lease = match self.store.claim(customer, key, payment.order.cents) {
            Claim::Granted(lease) => lease,
            Claim::Replay(receipt) => return Answer::replay(receipt),
            Claim::Refused(refusal) => return Answer::bare(refusal.status()),
        };
        let receipt = self.charge(payment).await;
        // If the lease was lost, the charge is real even so, and the customer should hear of it.
        if self.store.complete(customer, key, lease, receipt).is_ok() {
            self.world.may_crash(SERVER, BEFORE_REPLY, customer, 0.0).await;
        }
        Answer::accept(receipt)
    }

    async fn charge(&self, payment: &Payment) -> Receipt {
        let Self { world, config, .. } = self;
        let (order, customer) = (payment.order, payment.site.subject);
        let key = payment.key.clone().filter(|_| config.forwards_key());
        let (shortest_us, longest_us) = config.charge_us;
        let duration_us = between(shortest_us, longest_us, payment.site.roll(world.luck, "charge"));

        world.may_crash(SERVER, BEFORE_CHARGE, customer, 0.0).await;
        let request = ChargeRequest { from: SERVER, customer, order, key };
        let receipt = self.bank.charge(request, duration_us).await;
        world.may_crash(SERVER, AFTER_CHARGE, customer, config.crash).await;
        receipt
    }
}
