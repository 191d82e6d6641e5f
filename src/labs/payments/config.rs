//! The parameters of the payments lab.

use std::rc::Rc;

use super::fact::{CUSTOMER, SERVER};
use crate::choice;
use crate::idempotency::Limits;
use crate::labs::retrying::{self, ATTEMPTS, BACKOFF, BASE, CAP, DEADLINE, TIMEOUT};
use crate::params::{Param, Problem, Settings};
use crate::retry::Policy;
use crate::sim::{Fault, Leg, Route};
use crate::time::{Micros, duration};

choice! {
    pub enum KeyUse {
        /// Deliberately broken: the customer retries anyway.
        None = "none",
        /// Deliberately broken: a new key makes each retry look like a new payment.
        PerAttempt = "per-attempt",
        Stable = "stable",
    }
}

choice! {
    pub enum StoreKind {
        /// Deliberately broken: the server ignores keys.
        None = "none",
        /// Deliberately broken: get, charge, then set, as in the textbook recipe.
        Lookup = "lookup",
        Atomic = "atomic",
    }
}

choice! {
    enum Forwarding {
        /// On with the atomic store, off with the others.
        Auto = "auto",
        On = "on",
        Off = "off",
    }
}

pub const BEFORE_CHARGE: &str = "before-charge";
pub const AFTER_CHARGE: &str = "after-charge";
pub const BEFORE_REPLY: &str = "before-reply";
const REQUEST: &str = "request";
const RESPONSE: &str = "response";

const REQUESTS_MAX: u64 = 200_000;

const KEY: Param = Param::choice::<KeyUse>("key", "stable");
const STORE: Param = Param::choice::<StoreKind>("store", "atomic");
const FORWARD_KEY: Param = Param::choice::<Forwarding>("forward-key", "auto");
const REQUIRE_KEY: Param = Param::switch("require-key", "off");
/// 0 is a claim that never lapses.
const LEASE: Param = Param::millis("lease-ms", "3000", 0, 600_000).sliding_to(10_000);
const TTL: Param = Param::seconds("ttl-s", "86400", 1, 2_592_000).sliding_to(86_400);
const PAYMENTS: Param = Param::count("payments", "100", 1, 20_000).sliding_to(1_000);
const SPREAD: Param = Param::millis("spread-ms", "4000", 0, 600_000).sliding_to(20_000);
pub const LOSE_REQUEST: Param = Param::probability("lose-request", "0.125");
pub const LOSE_RESPONSE: Param = Param::probability("lose-response", "0.2");
const CRASH: Param = Param::probability("crash", "0");
const REUSE_KEY: Param = Param::probability("reuse-key", "0");
pub const CHARGE_MIN: Param = Param::millis("charge-min-ms", "100", 0, 600_000).sliding_to(5_000);
pub const CHARGE_MAX: Param = Param::millis("charge-max-ms", "300", 0, 600_000).sliding_to(5_000);
const RETRY_CONFLICT: Param = Param::switch("retry-409", "on");
const FOLLOW_UP: Param = Param::switch("follow-up", "off");

#[rustfmt::skip]
pub const PARAMS: &[Param] = &[
    KEY, STORE, FORWARD_KEY, REQUIRE_KEY, LEASE, TTL,
    PAYMENTS, SPREAD, LOSE_REQUEST, LOSE_RESPONSE, CRASH, REUSE_KEY, CHARGE_MIN, CHARGE_MAX,
    BACKOFF, ATTEMPTS, BASE, CAP, DEADLINE, TIMEOUT, RETRY_CONFLICT, FOLLOW_UP,
    Param::faults(&[REQUEST, RESPONSE, BEFORE_CHARGE, AFTER_CHARGE, BEFORE_REPLY]),
];

pub struct Config {
    pub payments: u32,
    pub spread_us: Micros,
    pub key: KeyUse,
    pub store: StoreKind,
    pub forward_key: bool,
    pub require_key: bool,
    pub lease_us: Option<Micros>,
    pub ttl_us: Micros,
    pub lose_request: f64,
    pub lose_response: f64,
    pub crash: f64,
    pub reuse_key: f64,
    pub charge_us: (Micros, Micros),
    pub policy: Policy,
    pub retry_conflict: bool,
    pub follow_up: bool,
    pub route: Rc<Route>,
}

impl Config {
    pub fn read(settings: &Settings) -> Result<Self, Problem> {
        let (payments, policy) = (settings.count(&PAYMENTS), retrying::policy(settings));
        let reuse_key = settings.number(&REUSE_KEY);
        let orders = u64::from(payments) * if reuse_key > 0.0 { 2 } else { 1 };
        let requests = orders * u64::from(policy.attempts_max);
        Problem::unless_within(
            "requests",
            requests,
            REQUESTS_MAX,
            &[PAYMENTS.name, ATTEMPTS.name],
        )?;

        let store = settings.choice(&STORE);
        let lose_request = settings.number(&LOSE_REQUEST);
        let lose_response = settings.number(&LOSE_RESPONSE);
        Ok(Self {
            payments,
            spread_us: settings.micros(&SPREAD),
            key: settings.choice(&KEY),
            store,
            forward_key: match settings.choice(&FORWARD_KEY) {
                Forwarding::Auto => store == StoreKind::Atomic,
                chosen => chosen == Forwarding::On,
            },
            require_key: settings.is_on(&REQUIRE_KEY),
            lease_us: settings.micros_if_set(&LEASE),
            ttl_us: settings.micros(&TTL),
            lose_request,
            lose_response,
            crash: settings.number(&CRASH),
            reuse_key,
            charge_us: settings.span_us(&CHARGE_MIN, &CHARGE_MAX)?,
            policy,
            retry_conflict: settings.is_on(&RETRY_CONFLICT),
            follow_up: settings.is_on(&FOLLOW_UP),
            route: Rc::new(route(lose_request, lose_response, settings.micros(&TIMEOUT))),
        })
    }

    pub fn limits(&self) -> Limits {
        let lease = duration(self.lease_us.unwrap_or(Micros::MAX));
        Limits { lease, ttl: duration(self.ttl_us), keys_max: usize::MAX, ..Limits::default() }
    }
}

/// From a customer to the server and back.
pub fn route(lose_request: f64, lose_response: f64, timeout_us: Micros) -> Route {
    use Fault::{Delay, Duplicate, Lose, Reorder};
    let request = vec![(Lose, lose_request), (Delay, 0.0), (Duplicate, 0.0), (Reorder, 0.0)];
    let reply = vec![(Lose, lose_response), (Delay, 0.0), (Duplicate, 0.0)];
    Route {
        request: Leg { name: REQUEST, from: CUSTOMER, to: SERVER, risks: request },
        reply: Leg { name: RESPONSE, from: SERVER, to: CUSTOMER, risks: reply },
        timeout_us,
    }
}
