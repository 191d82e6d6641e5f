//! The checkout handler in three designs, and the jobs that run behind it.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use super::config::{
    AFTER_CHARGE, AFTER_EMAIL, AFTER_ORDER, AFTER_PUBLISH, BEFORE_CHARGE, BEFORE_ORDER,
    BEFORE_REPLY, CheckoutDesign,
};
use super::services::{STEP_US, Services};
use super::{CheckoutFact, SHOP, ShopFact};
use crate::actors::bank::{Order, Receipt};
use crate::actors::broker::{Broker, CONSUMER, HandlerError};
use crate::actors::customer::{Answer, Payment, stable_key};
use crate::idempotency::{Claim, Limits, Store};
use crate::sim::Fault;
use crate::time::duration;

/// The background jobs never give up. The story follows this many tries before faults stop.
const TRIES_FOLLOWED: u32 = 8;

pub struct Shop {
    pub services: Services,
    pub broker: Rc<Broker<CheckoutFact>>,
    store: RefCell<Store<Receipt>>,
}

/// A checkout in progress.
struct Visit {
    customer: u32,
    order: Order,
    /// Set when the customer walks away. Absent for the recovery job, which has nobody waiting.
    left: Option<Rc<Cell<bool>>>,
}

impl Shop {
    pub fn new(services: Services, broker: Rc<Broker<CheckoutFact>>) -> Rc<Self> {
        let limits = Limits { lease: duration(services.config.lease_us), ..Limits::default() };
        Rc::new(Self { services, broker, store: RefCell::new(Store::new(limits)) })
    }

    pub async fn handle(self: Rc<Self>, payment: Payment) -> Answer {
        let Payment { site, order, left, .. } = payment;
        let visit = Visit { customer: site.subject, order, left: Some(left) };
        let answer = match self.services.config.design {
            CheckoutDesign::Sequential => self.sequential(&visit).await,
            CheckoutDesign::PayThenEnqueue => self.pay_then_enqueue(&visit).await,
            CheckoutDesign::Outbox => self.intent_first(&visit).await,
        };
        if answer.receipt.is_some() && !answer.replayed {
            self.may_crash(BEFORE_REPLY, &visit).await;
        }
        answer
    }

    /// Deliberately broken: a crash leaves the job half done, and a retry does it all again.
    async fn sequential(&self, visit: &Visit) -> Answer {
        let receipt = self.charge(visit).await;
        self.services.create_order(SHOP, visit.customer).await;
        self.may_crash(AFTER_ORDER, visit).await;
        match self.services.send_email(SHOP, visit.customer).await {
            Ok(()) => Answer::accept(receipt),
            Err(_) => Answer::bare(500),
        }
    }

    /// Deliberately broken: between the charge and the push, only memory knows of the order.
    async fn pay_then_enqueue(&self, visit: &Visit) -> Answer {
        let receipt = self.charge(visit).await;
        self.broker.publish(SHOP, visit.customer, ShopFact::Publish.into()).await;
        Answer::accept(receipt)
    }

    /// The intent is on disk before any money moves, so somebody can always finish the job.
    async fn intent_first(self: &Rc<Self>, visit: &Visit) -> Answer {
        let (Services { world, config, .. }, customer) = (&self.services, visit.customer);
        let (key, basket) = (stable_key(customer), visit.order.cents.to_be_bytes());
        let claim =
            self.store.borrow_mut().claim(SHOP, Some(&key), &basket, duration(world.now_us()));
        let lease = match claim {
            Claim::Granted(lease) => lease,
            Claim::Replay(receipt) => return Answer::replay(receipt),
            Claim::Refused(refusal) => return Answer::bare(refusal.status()),
        };
        let records = self.services.records(customer);
        if records.intent.replace(Some(visit.order)).is_none() {
            world.note(SHOP, customer, ShopFact::IntentSaved.into());
            if config.recovery {
                self.watch(customer, visit.order);
            }
        } else if visit.left.is_none() {
            world.note(SHOP, customer, ShopFact::Recovering.into());
        }

        let receipt = self.charge(visit).await;
        if self.store.borrow_mut().complete(lease, receipt, duration(world.now_us())).is_ok() {
            records.paid.set(true);
            world.note(SHOP, customer, ShopFact::OutboxSaved.into());
            world.spawn(self.clone().relay(customer));
        }
        Answer::accept(receipt)
    }

    /// The recovery job: whenever a lease has had time to lapse, it looks at the intent again.
    pub fn watch(self: &Rc<Self>, customer: u32, order: Order) {
        let shop = self.clone();
        self.services.world.spawn(async move {
            let Services { world, config, .. } = &shop.services;
            for _ in 0..TRIES_FOLLOWED {
                world.sleep(config.lease_us).await;
                if shop.services.records(customer).paid.get() {
                    return;
                }
                let (shop, visit) = (shop.clone(), Visit { customer, order, left: None });
                world.supervise(async move { shop.intent_first(&visit).await }).await.ok();
            }
        });
    }

    /// Copies an outbox row to the queue. A crash before the row is marked as sent repeats that.
    async fn relay(self: Rc<Self>, customer: u32) {
        let Services { world, config, .. } = &self.services;
        for _ in 0..TRIES_FOLLOWED {
            world.sleep(STEP_US / 4).await;
            self.broker.publish(SHOP, customer, ShopFact::Publish.into()).await;
            if world.gap(SHOP, AFTER_PUBLISH, customer, &[(Fault::Crash, config.crash)]).is_none() {
                return;
            }
        }
    }

    /// The consumer. No transaction spans the email and the note of it, so it can go out twice.
    pub async fn fulfil(self: Rc<Self>, customer: u32) -> Result<(), HandlerError> {
        let services @ Services { world, config, .. } = &self.services;
        world.may_crash(CONSUMER, BEFORE_ORDER, customer, config.crash).await;
        services.create_order(CONSUMER, customer).await;
        world.may_crash(CONSUMER, AFTER_ORDER, customer, config.crash).await;
        if config.dedupe && services.records(customer).emailed.get() {
            world.note(CONSUMER, customer, ShopFact::AlreadyEmailed.into());
            return Ok(());
        }
        services.send_email(CONSUMER, customer).await?;
        world.may_crash(CONSUMER, AFTER_EMAIL, customer, config.crash).await;
        services.records(customer).emailed.set(true);
        Ok(())
    }

    async fn charge(&self, visit: &Visit) -> Receipt {
        self.may_crash(BEFORE_CHARGE, visit).await;
        let receipt = self.services.charge(visit.customer, visit.order).await;
        self.may_crash(AFTER_CHARGE, visit).await;
        receipt
    }

    async fn may_crash(&self, site: &'static str, visit: &Visit) {
        let Services { world, config, .. } = &self.services;
        let Some(left) = &visit.left else {
            return world.may_crash(SHOP, site, visit.customer, config.crash).await;
        };
        // The second chance applies only where the first did not strike.
        let leaves = config.crash * config.walk_away;
        let stays = if leaves < 1.0 { (config.crash - leaves) / (1.0 - leaves) } else { 0.0 };
        let risks = [(Fault::WalkAway, leaves), (Fault::Crash, stays)];
        if let Some(fault) = world.gap(SHOP, site, visit.customer, &risks) {
            left.set(left.get() || fault == Fault::WalkAway);
            world.crash().await;
        }
    }
}
