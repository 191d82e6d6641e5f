//! A customer who checks out, tries again when there is no answer, or walks away.

use std::cell::Cell;
use std::rc::Rc;

use super::CheckoutFact as Fact;
use super::config::CheckoutDesign;
use super::services::{STEP_US, Services, key};
use super::shop::{Shop, Visit};
use crate::labs::payments::{CUSTOMER, reaction};
use crate::labs::retrying::rolls;
use crate::retry::{Action, Attempt, Runtime};
use crate::sim::Route;
use crate::time::{Micros, duration, micros};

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
        let runtime = Runtime {
            now: || duration(world.now_us()),
            roll: rolls(world.luck.of("jitter"), self.id),
            sleep: |wait| self.wait(micros(wait)),
        };
        let attempt = |_| async {
            match self.attempt(&config.route).await {
                Action::Success => Attempt::Success(Fact::Confirmed),
                _ if self.left.get() => Attempt::Success(Fact::WalkedAway),
                Action::GiveUp => Attempt::GiveUp(()),
                Action::Retry => Attempt::retry(()),
            }
        };
        let ending = config.policy.run(runtime, attempt).await;
        self.gave_up.set(ending.is_err());
        self.note(ending.unwrap_or(Fact::GaveUp));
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
