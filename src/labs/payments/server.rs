//! The payment handler, in three designs.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use super::bank::{Bank, Charge};
use super::config::{AFTER_CHARGE, BEFORE_CHARGE, BEFORE_REPLY, Config, StoreKind};
use super::{Answer, BANK, Order, PaymentFact as Fact, Receipt, SERVER};
use crate::idempotency::{Claim, Refusal, Store};
use crate::sim::{Site, World};
use crate::time::{Micros, between, duration};

pub struct Server {
    world: World<Fact>,
    config: Rc<Config>,
    store: RefCell<Store<Receipt>>,
    /// The textbook recipe's store: a receipt and its expiry for each key.
    lookup: RefCell<BTreeMap<String, (Receipt, Micros)>>,
    bank: RefCell<Bank>,
}

/// A request as it reaches the server.
pub struct Payment {
    pub site: Site,
    pub order: Order,
    pub key: Option<String>,
}

impl Server {
    pub fn new(world: &World<Fact>, config: &Rc<Config>) -> Self {
        Self {
            world: world.clone(),
            config: config.clone(),
            store: RefCell::new(Store::new(config.limits())),
            lookup: RefCell::default(),
            bank: RefCell::default(),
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
        let stored = self.lookup.borrow().get(key).copied();
        match stored {
            Some((receipt, expires_us)) if self.world.now_us() < expires_us => {
                return Answer::replay(receipt);
            }
            _ => self.note(payment, Fact::NotFound { key: key.to_owned() }),
        }
        let receipt = self.charge(payment).await;
        self.lookup.borrow_mut().insert(key.to_owned(), (receipt, self.expiry_us()));
        self.saved(payment, key, receipt).await
    }

    async fn claim_first(&self, payment: &Payment, key: &str) -> Answer {
        let (customer, payload) =
            (payment.site.subject.to_string(), payment.order.cents.to_be_bytes());
        let claim = self.store.borrow_mut().claim(
            &customer,
            Some(key),
            &payload,
            duration(self.world.now_us()),
        );
        let lease = match claim {
            Claim::Granted(lease) => lease,
            Claim::Replay(receipt) => return Answer::replay(receipt),
            Claim::Refused(refusal) => return Answer::bare(refusal.status()),
        };
        let lapses_us = self.config.lease_us.map(|lease_us| self.world.now_us() + lease_us);
        self.note(payment, Fact::Claimed { key: key.to_owned(), lapses_us });

        let receipt = self.charge(payment).await;
        let completed =
            self.store.borrow_mut().complete(lease, receipt, duration(self.world.now_us()));
        if completed.is_err() {
            // The charge is real even so, and the customer should hear of it.
            self.note(payment, Fact::LeaseLost { key: key.to_owned() });
            return Answer::accept(receipt);
        }
        self.saved(payment, key, receipt).await
    }

    async fn saved(&self, payment: &Payment, key: &str, receipt: Receipt) -> Answer {
        self.note(
            payment,
            Fact::Saved { key: key.to_owned(), receipt, expires_us: self.expiry_us() },
        );
        self.world.may_crash(SERVER, BEFORE_REPLY, payment.site.subject, 0.0).await;
        Answer::accept(receipt)
    }

    /// The money moves halfway through the call.
    async fn charge(&self, payment: &Payment) -> Receipt {
        let Self { world, config, .. } = self;
        let (order, customer) = (payment.order, payment.site.subject);
        let key = payment.key.clone().filter(|_| config.forward_key);
        let (shortest_us, longest_us) = config.charge_us;
        let duration_us = between(shortest_us, longest_us, payment.site.roll(world.luck, "charge"));

        world.may_crash(SERVER, BEFORE_CHARGE, customer, 0.0).await;
        let request = Fact::Charge { cents: order.cents, key: key.clone() };
        world.carry(SERVER, BANK, customer, duration_us / 2, request).await;
        let (receipt, fact) = match self.bank.borrow_mut().charge(order.cents, key.as_deref()) {
            Charge::New(receipt) => (receipt, Fact::Charged { order, receipt }),
            Charge::Repeated(receipt) => (receipt, Fact::AlreadyCharged { receipt }),
        };
        world.note(BANK, customer, fact);
        world
            .carry(BANK, SERVER, customer, duration_us.div_ceil(2), Fact::Approved { receipt })
            .await;
        world.may_crash(SERVER, AFTER_CHARGE, customer, config.crash).await;
        receipt
    }

    fn expiry_us(&self) -> Micros {
        self.world.now_us() + self.config.ttl_us
    }

    fn note(&self, payment: &Payment, fact: Fact) {
        self.world.note(SERVER, payment.site.subject, fact);
    }
}
