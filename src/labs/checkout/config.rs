//! The parameters of the checkout lab.

use std::time::Duration;

use crate::actors::broker::{ACK, BrokerConfig, DELIVERY, RECEIVES, VISIBILITY};
use crate::actors::customer::{REQUEST, RESPONSE};
use crate::actors::mailer::EMAIL;
use crate::actors::retrying::{POLICY, TIMEOUT};
use crate::params::Field;
use crate::queue::{Exhausted, Rules};
use crate::report::SUBJECTS_SHOWN_MAX;
use crate::retry::Policy;
use crate::sim::Plan;
use crate::time::{Micros, duration};
use crate::{choice, params};

choice! {
    pub enum CheckoutDesign {
        /// Deliberately broken: pay, create the order, send the email, with no key anywhere.
        Sequential = "sequential",
        /// Deliberately broken: the textbook recipe. A crash before the push loses the order.
        PayThenEnqueue = "pay-then-enqueue",
        Outbox = "outbox",
    }
}

pub const BEFORE_CHARGE: &str = "before-charge";
pub const AFTER_CHARGE: &str = "after-charge";
pub const BEFORE_REPLY: &str = "before-reply";
pub const AFTER_PUBLISH: &str = "after-publish";
pub const BEFORE_ORDER: &str = "before-order";
pub const AFTER_ORDER: &str = "after-order";
pub const AFTER_EMAIL: &str = "after-email";

#[rustfmt::skip]
const SITES: &[&str] = &[
    REQUEST, RESPONSE, BEFORE_CHARGE, AFTER_CHARGE, BEFORE_REPLY, AFTER_PUBLISH,
    DELIVERY, ACK, BEFORE_ORDER, AFTER_ORDER, EMAIL, AFTER_EMAIL,
];

params! {
    pub struct Config {
        /// How the shop ties the charge, the order and the email together.
        design: CheckoutDesign = Field::choice("design", "outbox"),
        /// The bank gets the key, and charges once for it.
        forward_key: bool = Field::switch("forward-key", true),
        /// A job takes up each intent that is still unpaid after a lease.
        recovery: bool = Field::switch("recovery", true),
        /// The order has a unique index on the key, and the consumer notes that it has emailed.
        dedupe: bool = Field::switch("dedupe", true),
        /// A message that uses up its deliveries is kept and redriven, rather than discarded.
        dlq: bool = Field::switch("dlq", true),
        /// The email provider deduplicates by key.
        email_key: bool = Field::switch("email-key", false),
        /// How many customers check out.
        customers: u32 = Field::count("customers", "40", 1, SUBJECTS_SHOWN_MAX),
        /// The customers arrive evenly over this time.
        spread_us: Micros = Field::millis("spread-ms", "8000", 0, 600_000).sliding_to(20_000),
        /// The chance of a crash in each gap between two steps.
        crash: f64 = Field::probability("crash", "0.12"),
        /// The chance that a customer whose request crashed leaves instead of retrying.
        walk_away: f64 = Field::probability("walk-away", "0.6"),
        /// The chance that a response is lost on its way back.
        lose_response: f64 = Field::probability("lose-response", "0"),
        /// The chance that a request to the email provider is lost.
        lose_email: f64 = Field::probability("lose-email", "0"),
        /// How long a claim on a key holds.
        lease_us: Micros = Field::millis("lease-ms", "3000", 1_000, 600_000).sliding_to(10_000),
        /// How many consumers share the queue.
        consumers: u32 = Field::count("consumers", "8", 1, 32),
        receives: u32 = RECEIVES,
        visibility_us: Micros = VISIBILITY,
        policy: Policy = POLICY,
        timeout_us: Micros = TIMEOUT.defaulting_to("2000"),
        /// Whoever ran out of attempts asks once more, after faults have stopped.
        follow_up: bool = Field::switch("follow-up", false),
        plan: Plan = Field::faults(SITES),
    }
}

impl Config {
    /// The sequential design has none of the defences, whatever their switches say.
    pub fn into_built(self) -> Self {
        if self.design != CheckoutDesign::Sequential {
            return self;
        }
        Self { forward_key: false, recovery: false, dedupe: false, email_key: false, ..self }
    }

    pub fn broker(&self) -> BrokerConfig {
        let rules = Rules {
            visibility: duration(self.visibility_us),
            receives_max: self.receives,
            exhausted: if self.dlq { Exhausted::DeadLetter } else { Exhausted::Drop },
            retention: Duration::MAX,
            ordered: false,
        };
        let (consumers, backoff) = (self.consumers, self.policy.backoff);
        BrokerConfig { rules, consumers, backoff, ack_first: false, lose_ack: 0.0 }
    }
}
