//! A customer who checks out, tries again when there is no answer, or walks away.

use std::cell::Cell;
use std::rc::Rc;

use super::CheckoutFact as Fact;
use super::config::CheckoutDesign;
use super::services::{STEP_US, Services, key};
use super::shop::{Shop, Visit};
use crate::labs::payments::{CUSTOMER, reaction};
use crate::retry::{Action, Failure, Next, Progress};
use crate::sim::Route;
use crate::time::Micros;

pub struct Customer {
    id: u32,
    shop: Rc<Shop>,
    left: Rc<Cell<bool>>,
    gave_up: Cell<bool>,
}

impl Customer {
    pub fn new(id: u32, shop: &Rc<Shop>) -> Rc<Self> {
        Rc::new(Self { id, shop: shop.clone(), left: Rc::default(), gave_up: Cell::new(false) })
    }

    pub async fn check_out(self: Rc<Self>) {
        let Services { world, config, .. } = &self.shop.services;
        world.sleep(config.spread_us * u64::from(self.id - 1) / u64::from(config.customers)).await;
        let began_us = world.now_us();
        let mut progress = Progress::default();
        loop {
            match self.attempt(&config.route).await {
                Action::Success => return self.note(Fact::Confirmed),
                _ if self.left.get() => return self.note(Fact::WalkedAway),
                Action::GiveUp => break,
                Action::Retry => {}
            }
            let failure = Failure { elapsed_us: world.now_us() - began_us, retry_after_us: None };
            let roll = world.luck.of("jitter").roll(self.id, progress.failures);
            match config.policy.after_failure(&mut progress, failure, roll) {
                Next::Wait(wait_us) => self.wait(wait_us).await,
                Next::GiveUp(_) => break,
            }
        }
        self.gave_up.set(true);
        self.note(Fact::GaveUp);
    }

    /// One patient request after running out of attempts. Whoever walked away stays away.
    pub async fn follow_up(self: Rc<Self>) {
        if !self.gave_up.get() || self.left.get() {
            return;
        }
        let config = &self.shop.services.config;
        self.wait(config.lease_us).await;
        let timeout_us = config.route.timeout_us + 4 * STEP_US;
        let patient = Rc::new(Route { timeout_us, ..Route::clone(&config.route) });
        let confirmed = self.attempt(&patient).await == Action::Success;
        self.note(if confirmed { Fact::Confirmed } else { Fact::Stuck });
    }

    async fn attempt(&self, route: &Rc<Route>) -> Action {
        let services = &self.shop.services;
        let key = (services.config.design != CheckoutDesign::Sequential).then(|| key(self.id));
        let request = Fact::Checkout { cents: services.basket_cents(self.id), key };
        let shop = self.shop.clone();
        let visit = Visit { customer: self.id, left: Some(self.left.clone()) };
        let serve = move |_| shop.clone().handle(visit.clone());
        let answer = services.world.call(route, self.id, request, serve).await;
        if answer.is_none() {
            self.note(Fact::TimedOut);
        }
        reaction(answer)
    }

    async fn wait(&self, wait_us: Micros) {
        self.note(Fact::Waits { wait_us });
        self.shop.services.world.sleep(wait_us).await;
    }

    fn note(&self, fact: Fact) {
        self.shop.services.world.note(CUSTOMER, self.id, fact);
    }
}
