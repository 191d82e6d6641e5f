//! The parameters of the webhook lab.

use std::rc::Rc;

use super::{PROVIDER, RECEIVER};
use crate::choice;
use crate::labs::retrying::{self, BACKOFF, BASE, CAP, DEADLINE, TIMEOUT};
use crate::params::{Param, Problem, Settings};
use crate::retry::Policy;
use crate::sim::{Fault, Leg, Route};
use crate::time::{Micros, SECOND};

choice! {
    /// When the receiver sends its 2xx.
    pub enum Answering {
        /// Deliberately broken: it promises what only its memory holds.
        BeforeStoring = "before-storing",
        AfterStoring = "after-storing",
        /// No inbox: the provider waits for the work, and slow work looks like a failure.
        AfterProcessing = "after-processing",
    }
}

pub const BEFORE_STORE: &str = "before-store";
pub const AFTER_STORE: &str = "after-store";
pub const BEFORE_APPLY: &str = "before-apply";
pub const AFTER_APPLY: &str = "after-apply";

/// Each event has sites of its own, so that one event's retries do not shift another's luck.
#[rustfmt::skip]
pub const SITES: &[&str] = &[
    "paid", "paid-reply", "shipped", "shipped-reply", "delivered", "delivered-reply",
    BEFORE_STORE, AFTER_STORE, BEFORE_APPLY, AFTER_APPLY,
];

const DELIVERIES_MAX: u64 = 100_000;

const VERIFY: Param = Param::switch("verify", "on");
const RAW_BODY: Param = Param::switch("raw-body", "on");
const CHECK_TIME: Param = Param::switch("check-time", "on");
const DEDUPE: Param = Param::switch("dedupe", "on");
const SKIP_STALE: Param = Param::switch("skip-stale", "on");
const ANSWER: Param = Param::choice::<Answering>("answer", "after-storing");
const ORDERS: Param = Param::count("orders", "24", 1, 5_000).sliding_to(100);
const EVENTS: Param = Param::count("events", "3", 1, 3);
const SPREAD: Param = Param::millis("spread-ms", "8000", 0, 600_000).sliding_to(20_000);
const GAP: Param = Param::millis("gap-ms", "300", 0, 600_000).sliding_to(3_000);
const LOSE_REQUEST: Param = Param::probability("lose-request", "0.05");
const LOSE_RESPONSE: Param = Param::probability("lose-response", "0.1");
const DUPLICATE: Param = Param::probability("duplicate", "0.1");
const LATE: Param = Param::probability("late", "0.15");
const TAMPER: Param = Param::probability("tamper", "0.15");
const REPLAY: Param = Param::probability("replay", "0.15");
const CRASH: Param = Param::probability("crash", "0");
const WORK_MIN: Param = Param::millis("work-min-ms", "50", 0, 600_000).sliding_to(5_000);
const WORK_MAX: Param = Param::millis("work-max-ms", "150", 0, 600_000).sliding_to(5_000);
/// Real providers stop well before this, and every attempt stays in the trace.
const ATTEMPTS: Param = Param::count(retrying::ATTEMPTS.name, "5", 1, 25).sliding_to(10);
const FOLLOW_UP: Param = Param::switch("follow-up", "off");

#[rustfmt::skip]
pub const PARAMS: &[Param] = &[
    VERIFY, RAW_BODY, CHECK_TIME, DEDUPE, SKIP_STALE, ANSWER,
    ORDERS, EVENTS, SPREAD, GAP, LOSE_REQUEST, LOSE_RESPONSE, DUPLICATE, LATE, TAMPER, REPLAY,
    CRASH, WORK_MIN, WORK_MAX, BACKOFF, ATTEMPTS, BASE, CAP, DEADLINE, TIMEOUT, FOLLOW_UP,
    Param::faults(SITES),
];

/// What the provider and the forger do, whoever receives it.
pub struct Traffic {
    pub orders: u32,
    pub spread_us: Micros,
    /// Between the events of one order.
    pub gap_us: Micros,
    /// One for each event of an order.
    pub routes: Vec<Rc<Route>>,
    pub policy: Policy,
    pub tamper: f64,
    pub replay: f64,
    pub follow_up: bool,
    /// How long the follow-up waits for its answer.
    pub patience_us: Micros,
}

impl Traffic {
    pub fn read(settings: &Settings) -> Result<Self, Problem> {
        use Fault::{Delay, Duplicate, Lose, Reorder};
        let (orders, events) = (settings.count(&ORDERS), settings.count(&EVENTS));
        let policy = retrying::policy(settings);
        let deliveries = u64::from(orders * events) * u64::from(policy.attempts_max);
        let lower = &[ORDERS.name, ATTEMPTS.name];
        Problem::unless_within("requests", deliveries, DELIVERIES_MAX, lower)?;

        let timeout_us = settings.micros(&TIMEOUT);
        let there = [
            (Lose, settings.number(&LOSE_REQUEST)),
            (Delay, 0.0),
            (Duplicate, settings.number(&DUPLICATE)),
            (Reorder, settings.number(&LATE)),
        ];
        let back = [(Lose, settings.number(&LOSE_RESPONSE)), (Delay, 0.0)];
        let route = |names: &[&'static str]| {
            let request =
                Leg { name: names[0], from: PROVIDER, to: RECEIVER, risks: there.to_vec() };
            let reply = Leg { name: names[1], from: RECEIVER, to: PROVIDER, risks: back.to_vec() };
            Rc::new(Route { request, reply, timeout_us })
        };
        Ok(Self {
            orders,
            spread_us: settings.micros(&SPREAD),
            gap_us: settings.micros(&GAP),
            routes: SITES.chunks(2).take(events as usize).map(route).collect(),
            policy,
            tamper: settings.number(&TAMPER),
            replay: settings.number(&REPLAY),
            follow_up: settings.is_on(&FOLLOW_UP),
            patience_us: timeout_us + settings.micros(&WORK_MAX) + SECOND,
        })
    }

    /// When an order's event with this version happens. Version 0 is the start of its story.
    pub fn happens_us(&self, order: u32, version: u64) -> Micros {
        self.spread_us * u64::from(order - 1) / u64::from(self.orders) + self.gap_us * version
    }
}

/// The receiver's design. Every `false` is deliberately broken.
pub struct Defences {
    pub verify: bool,
    pub raw_body: bool,
    pub check_time: bool,
    pub dedupe: bool,
    pub skip_stale: bool,
    pub answer: Answering,
    pub crash: f64,
    pub work_us: (Micros, Micros),
}

impl Defences {
    pub fn read(settings: &Settings) -> Result<Self, Problem> {
        Ok(Self {
            verify: settings.is_on(&VERIFY),
            raw_body: settings.is_on(&RAW_BODY),
            check_time: settings.is_on(&CHECK_TIME),
            dedupe: settings.is_on(&DEDUPE),
            skip_stale: settings.is_on(&SKIP_STALE),
            answer: settings.choice(&ANSWER),
            crash: settings.number(&CRASH),
            work_us: settings.span_us(&WORK_MIN, &WORK_MAX)?,
        })
    }
}
