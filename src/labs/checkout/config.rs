//! The parameters of the checkout lab.

use std::rc::Rc;

use super::SHOP;
use crate::choice;
use crate::labs::SUBJECTS_SHOWN_MAX;
use crate::labs::broker::{ACK, BrokerConfig, DELIVERY, RECEIVES, VISIBILITY};
use crate::labs::payments::CUSTOMER;
use crate::labs::retrying::{self, ATTEMPTS, BACKOFF, BASE, CAP, DEADLINE};
use crate::params::{Param, Settings};
use crate::queue::{Exhausted, Rules};
use crate::retry::Policy;
use crate::sim::{Fault, Leg, Route};
use crate::time::{Micros, duration};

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
pub const EMAIL: &str = "email";
const REQUEST: &str = "request";
const RESPONSE: &str = "response";

const DESIGN: Param = Param::choice::<CheckoutDesign>("design", "outbox");
const FORWARD_KEY: Param = Param::switch("forward-key", "on");
const RECOVERY: Param = Param::switch("recovery", "on");
const DEDUPE: Param = Param::switch("dedupe", "on");
const DLQ: Param = Param::switch("dlq", "on");
const EMAIL_KEY: Param = Param::switch("email-key", "off");
const CUSTOMERS: Param = Param::count("customers", "40", 1, SUBJECTS_SHOWN_MAX);
const SPREAD: Param = Param::millis("spread-ms", "8000", 0, 600_000).sliding_to(20_000);
const CRASH: Param = Param::probability("crash", "0.12");
const WALK_AWAY: Param = Param::probability("walk-away", "0.6");
const LOSE_RESPONSE: Param = Param::probability("lose-response", "0");
const LOSE_EMAIL: Param = Param::probability("lose-email", "0");
const LEASE: Param = Param::millis("lease-ms", "3000", 1_000, 600_000).sliding_to(10_000);
const TIMEOUT: Param = retrying::TIMEOUT.defaulting_to("2000");
const CONSUMERS: Param = Param::count("consumers", "8", 1, 32);
const FOLLOW_UP: Param = Param::switch("follow-up", "off");

#[rustfmt::skip]
pub const PARAMS: &[Param] = &[
    DESIGN, FORWARD_KEY, RECOVERY, DEDUPE, DLQ, EMAIL_KEY,
    CUSTOMERS, SPREAD, CRASH, WALK_AWAY, LOSE_RESPONSE, LOSE_EMAIL,
    LEASE, CONSUMERS, RECEIVES, VISIBILITY,
    BACKOFF, ATTEMPTS, BASE, CAP, DEADLINE, TIMEOUT, FOLLOW_UP,
    Param::faults(&[
        REQUEST, RESPONSE, BEFORE_CHARGE, AFTER_CHARGE, BEFORE_REPLY, AFTER_PUBLISH,
        DELIVERY, ACK, BEFORE_ORDER, AFTER_ORDER, EMAIL, AFTER_EMAIL,
    ]),
];

pub struct Config {
    pub design: CheckoutDesign,
    pub forward_key: bool,
    pub recovery: bool,
    pub dedupe: bool,
    pub email_key: bool,
    pub customers: u32,
    pub spread_us: Micros,
    pub crash: f64,
    pub walk_away: f64,
    pub lose_email: f64,
    pub lease_us: Micros,
    pub policy: Policy,
    pub follow_up: bool,
    pub route: Rc<Route>,
}

impl Config {
    pub fn read(settings: &Settings) -> Self {
        let design = settings.choice(&DESIGN);
        let defended = |switch| design != CheckoutDesign::Sequential && settings.is_on(switch);
        Self {
            design,
            forward_key: defended(&FORWARD_KEY),
            recovery: defended(&RECOVERY),
            dedupe: defended(&DEDUPE),
            email_key: defended(&EMAIL_KEY),
            customers: settings.count(&CUSTOMERS),
            spread_us: settings.micros(&SPREAD),
            crash: settings.number(&CRASH),
            walk_away: settings.number(&WALK_AWAY),
            lose_email: settings.number(&LOSE_EMAIL),
            lease_us: settings.micros(&LEASE),
            policy: retrying::policy(settings),
            follow_up: settings.is_on(&FOLLOW_UP),
            route: Rc::new(route(settings.number(&LOSE_RESPONSE), settings.micros(&TIMEOUT))),
        }
    }
}

pub fn broker(settings: &Settings) -> BrokerConfig {
    let rules = Rules {
        visibility: duration(settings.micros(&VISIBILITY)),
        receives_max: settings.count(&RECEIVES),
        exhausted: if settings.is_on(&DLQ) { Exhausted::DeadLetter } else { Exhausted::Drop },
        retention: duration(Micros::MAX),
        ordered: false,
    };
    let (consumers, backoff) = (settings.count(&CONSUMERS), retrying::backoff(settings));
    BrokerConfig { rules, consumers, backoff, ack_first: false, lose_ack: 0.0 }
}

/// From a customer to the shop and back.
pub fn route(lose_response: f64, timeout_us: Micros) -> Route {
    use Fault::{Delay, Duplicate, Lose, Reorder};
    let request = vec![(Lose, 0.0), (Delay, 0.0), (Duplicate, 0.0), (Reorder, 0.0)];
    let reply = vec![(Lose, lose_response), (Delay, 0.0), (Duplicate, 0.0)];
    Route {
        request: Leg { name: REQUEST, from: CUSTOMER, to: SHOP, risks: request },
        reply: Leg { name: RESPONSE, from: SHOP, to: CUSTOMER, risks: reply },
        timeout_us,
    }
}
