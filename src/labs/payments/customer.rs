//! A customer who pays, and tries again when there is no answer.

use std::cell::Cell;
use std::rc::Rc;

use super::config::{Config, KeyUse};
use super::server::{Payment, Server};
use super::{Answer, CUSTOMER, Order, PaymentFact as Fact};
use crate::idempotency::Refusal;
use crate::retry::{Action, Attempt, Method, Outcome, Request, Runtime, classify};
use crate::sim::{LEG_MAX_US, Route, World};
use crate::time::{Micros, duration, micros};

/// The customer always believes that retrying is safe. With `key=none` or `key=per-attempt` that
/// belief is the mistake on show: told the truth, `classify` would stop the retry.
const BELIEF: Request = Request { method: Method::Post, has_key: true };

pub struct Customer {
    id: u32,
    world: World<Fact>,
    config: Rc<Config>,
    server: Rc<Server>,
    attempts: Cell<u32>,
    unanswered: Cell<Option<Order>>,
}

impl Customer {
    pub fn new(id: u32, world: &World<Fact>, config: &Rc<Config>, server: &Rc<Server>) -> Self {
        let (world, config, server) = (world.clone(), config.clone(), server.clone());
        Self { id, world, config, server, attempts: Cell::new(0), unanswered: Cell::new(None) }
    }

    pub async fn shop(self: Rc<Self>) {
        let Self { id, world, config, .. } = &*self;
        world.sleep(config.spread_us * u64::from(id - 1) / u64::from(config.payments)).await;
        let euros = 10 + (world.luck.of("amount").roll(*id, 1) * 90.0) as u32;
        let confirmed = self.pay(Order { number: 1, cents: euros * 100 }).await;
        if confirmed && world.luck.of("reuse-key").roll(*id, 1) < config.reuse_key {
            // Deliberately broken, if the key is stable: a new order needs a new key.
            self.pay(Order { number: 2, cents: (euros + 100) * 100 }).await;
        }
    }

    /// One patient request for an order left without an answer, once any lease has lapsed.
    pub async fn follow_up(self: Rc<Self>) {
        let Some(order) = self.unanswered.take() else { return };
        self.wait(self.config.lease_us.unwrap_or(0).max(self.config.route.timeout_us)).await;
        let timeout_us = self.config.route.timeout_us + self.config.charge_us.1 + 2 * LEG_MAX_US;
        let patient = Rc::new(Route { timeout_us, ..Route::clone(&self.config.route) });
        let answer = self.attempt(&patient, order).await;
        self.note(conclusion(order, answer).unwrap_or(Fact::Stuck { order }));
    }

    async fn pay(&self, order: Order) -> bool {
        let runtime = Runtime {
            now: || duration(self.world.now_us()),
            roll: || self.world.luck.of("jitter").roll(self.id, self.attempts.get()),
            sleep: |wait| self.wait(micros(wait)),
        };
        let attempt = |_| async {
            let answer = self.attempt(&self.config.route, order).await;
            let in_flight =
                answer.is_some_and(|answer| answer.status == Refusal::InFlight.status());
            match conclusion(order, answer) {
                Some(conclusion) => Attempt::Success(conclusion),
                None if in_flight && !self.config.retry_conflict => Attempt::GiveUp(()),
                None => Attempt::retry(()),
            }
        };
        let ending = self.config.policy.run(runtime, attempt).await.unwrap_or_else(|_| {
            self.unanswered.set(Some(order));
            Fact::GaveUp { order }
        });
        let confirmed = ending == Fact::Confirmed { order };
        self.note(ending);
        confirmed
    }

    async fn attempt(&self, route: &Rc<Route>, order: Order) -> Option<Answer> {
        self.attempts.set(self.attempts.get() + 1);
        // Real keys are random UUIDs. These are short enough to read from the back of a room.
        let key = match self.config.key {
            KeyUse::None => None,
            KeyUse::PerAttempt => Some(format!("k{}-{}", self.id, self.attempts.get())),
            KeyUse::Stable => Some(format!("k{}", self.id)),
        };
        let request = Fact::Pay { order, key: key.clone() };
        let server = self.server.clone();
        let serve = move |site| server.clone().handle(Payment { site, order, key: key.clone() });
        let answer = self.world.call(route, self.id, request, serve).await;
        if answer.is_none() {
            self.note(Fact::TimedOut);
        }
        answer
    }

    async fn wait(&self, wait_us: Micros) {
        self.note(Fact::Waits { wait_us });
        self.world.sleep(wait_us).await;
    }

    fn note(&self, fact: Fact) {
        self.world.note(CUSTOMER, self.id, fact);
    }
}

/// What a customer does about an answer, or about a timeout.
pub fn reaction(answer: Option<Answer>) -> Action {
    let outcome = answer.map_or(Outcome::Timeout, |answer| Outcome::Status(answer.status));
    classify(BELIEF, outcome).action
}

/// What the customer concludes from a final answer, or `None` if it is worth asking again.
pub fn conclusion(order: Order, answer: Option<Answer>) -> Option<Fact> {
    match reaction(answer) {
        Action::Success => Some(Fact::Confirmed { order }),
        Action::GiveUp => Some(Fact::Refused { order, status: answer?.status }),
        Action::Retry => None,
    }
}
