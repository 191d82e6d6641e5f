//! A payment has failed with some status, and the learner is the client. Whatever they choose is
//! played out against a server that means what it said.

use std::cell::Cell;

use crate::actors::bank::{BANK, Bank, BankFact, Order, Receipt};
use crate::actors::customer::{self, Answer, CUSTOMER, CustomerFact, stable_key};
use crate::choice;
use crate::choice::Choice;
use crate::grade::{CodeFact, GradedFact};
use crate::idempotency::Refusal;
use crate::labs::http::classify::{ClassifyMetric, Config};
use crate::labs::payments::SERVER;
use crate::level::position::StagedRun;
use crate::level::rules::Rules;
use crate::params::Problem;
use crate::report::{Summary, to_json};
use crate::retry::Backoff;
use crate::sim::{Plan, World};
use crate::time::{Micros, SECOND, micros};

const CUSTOMER_ID: u32 = 1;
const RETRY_AFTER_US: Micros = 20 * SECOND;
/// Enough to show where retrying leads, and few enough to fit a phone.
const RETRIES: usize = 2;

choice! {
    /// Each is also a figure of the run, which is 1 for the right one.
    enum Reaction {
        Retry = "retry",
        Wait = "wait",
        Stop = "stop",
    }
}

/// With no move the run ends at the first response. With any other, it shows the right reaction.
pub fn stage(rules: &Rules, made: Option<&str>, seed: u32) -> Result<StagedRun, Problem> {
    let settings = &rules.sides[0];
    let can_pass = rules.lab.run(settings, seed)?.summary().figure(ClassifyMetric::Retry) > 0.0;
    let is_hinted = settings.get(&Config::retry_after);
    let right = match (can_pass, is_hinted) {
        (false, _) => Reaction::Stop,
        (true, true) => Reaction::Wait,
        (true, false) => Reaction::Retry,
    };

    let world = World::new(seed, Plan::default());
    let exchange = Exchange {
        order: customer::first_order(world.luck, CUSTOMER_ID),
        status: settings.get(&Config::status) as u16,
        passes_us: can_pass.then_some(if is_hinted { RETRY_AFTER_US } else { 1 }),
        is_hinted,
        receipt: Cell::new(None),
        world,
    };
    if exchange.status == Refusal::InFlight.status() {
        exchange.first_attempt_times_out();
    }
    exchange.attempt(0);
    if let Some(made) = made {
        exchange.react(Reaction::named(made).unwrap_or(right));
    }
    let summary = Summary::of(|reaction: Reaction| f64::from(reaction == right));
    Ok(StagedRun::new(summary, to_json(&exchange.world.into_trace()), Vec::new()))
}

struct Exchange {
    world: World<GradedFact>,
    order: Order,
    status: u16,
    is_hinted: bool,
    /// When the failure is over, if ever.
    passes_us: Option<Micros>,
    /// Of an earlier attempt that is still running.
    receipt: Cell<Option<Receipt>>,
}

impl Exchange {
    fn react(&self, reaction: Reaction) {
        let jitter = self.world.luck.of("jitter").roll(CUSTOMER_ID, 0);
        let waits_us: Vec<Micros> = match reaction {
            Reaction::Retry => {
                Backoff::default().waits(|| jitter).take(RETRIES).map(micros).collect()
            }
            Reaction::Wait => vec![RETRY_AFTER_US],
            Reaction::Stop => Vec::new(),
        };
        let mut now_us = 0;
        for wait_us in waits_us {
            self.note(CustomerFact::Waits { wait_us });
            now_us += wait_us;
            if self.attempt(now_us) {
                return self.note(CustomerFact::Confirmed { order: self.order });
            }
        }
        self.note(CustomerFact::Refused { order: self.order, status: self.status });
    }

    /// What a 409 is about: the bank has charged, and the first attempt has yet to finish.
    fn first_attempt_times_out(&self) {
        self.send();
        self.receipt.set(Some(self.charge()));
        self.note(CustomerFact::TimedOut);
    }

    /// Whether it got a receipt.
    fn attempt(&self, at_us: Micros) -> bool {
        let Self { world, status, .. } = self;
        self.send();
        let left_us = self.passes_us.map(|passes_us| passes_us.saturating_sub(at_us));
        if left_us != Some(0) {
            let hint = left_us.filter(|_| self.is_hinted);
            let retry_after = hint.map(|left_us| left_us.div_ceil(SECOND).to_string());
            let response = CodeFact::Response { status: *status, retry_after };
            world.tell(SERVER, CUSTOMER, CUSTOMER_ID, response.into());
            return false;
        }
        let answer =
            self.receipt.get().map_or_else(|| Answer::accept(self.charge()), Answer::replay);
        world.tell(SERVER, CUSTOMER, CUSTOMER_ID, answer.into());
        true
    }

    fn send(&self) {
        let request = CustomerFact::Pay { order: self.order, key: Some(stable_key(CUSTOMER_ID)) };
        self.world.tell(CUSTOMER, SERVER, CUSTOMER_ID, request.into());
    }

    fn charge(&self) -> Receipt {
        let Self { world, order, .. } = self;
        world.tell(SERVER, BANK, CUSTOMER_ID, BankFact::Charge { order: *order, key: None }.into());
        Bank::new(world).settle(CUSTOMER_ID, *order, None)
    }

    fn note(&self, fact: CustomerFact) {
        self.world.note(CUSTOMER, CUSTOMER_ID, fact.into());
    }
}
