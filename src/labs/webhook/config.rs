//! The parameters of the webhook lab.

use std::rc::Rc;

use crate::actors::provider::{PROVIDER, RECEIVER, Traffic};
use crate::actors::retrying::{ATTEMPTS, POLICY, PolicyFields, TIMEOUT};
use crate::params::{Field, Span};
use crate::retry::Policy;
use crate::sim::{Fault, Leg, Plan, Route};
use crate::time::{Micros, SECOND};
use crate::{choice, params};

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

/// Real providers stop well before this, and every attempt stays in the trace.
pub const ATTEMPTS_MAX: u32 = 25;

/// Only for a receiver that answers before it stores.
pub const BEFORE_ANSWER: &str = "before-answer";
pub const BEFORE_STORE: &str = "before-store";
pub const AFTER_STORE: &str = "after-store";
pub const BEFORE_APPLY: &str = "before-apply";
pub const AFTER_APPLY: &str = "after-apply";

/// Each event has sites of its own, so that one event's retries do not shift another's luck.
#[rustfmt::skip]
pub const SITES: &[&str] = &[
    "paid", "paid-reply", "shipped", "shipped-reply", "delivered", "delivered-reply",
    BEFORE_STORE, AFTER_STORE, BEFORE_APPLY, AFTER_APPLY, BEFORE_ANSWER,
];

params! {
    /// Each of the five switches is a defence, and is deliberately broken when off.
    pub struct Config {
        /// The receiver checks the signature.
        verify: bool = Field::switch("verify", true),
        /// It checks the bytes as they arrived, rather than the JSON written out again.
        raw_body: bool = Field::switch("raw-body", true),
        /// It refuses a signed timestamp that is too old.
        check_time: bool = Field::switch("check-time", true),
        /// It ignores an event whose id it has already stored.
        dedupe: bool = Field::switch("dedupe", true),
        /// It ignores an event older than the order's status.
        skip_stale: bool = Field::switch("skip-stale", true),
        /// When the receiver sends its 2xx.
        answer: Answering = Field::choice("answer", "after-storing"),
        /// How many orders the provider announces.
        orders: u32 = Field::count("orders", "24", 1, 5_000).sliding_to(100),
        /// How many events each order has: paid, shipped, delivered.
        events: u32 = Field::count("events", "3", 1, 3),
        /// The orders begin evenly over this time.
        spread_us: Micros = Field::millis("spread-ms", "8000", 0, 600_000).sliding_to(20_000),
        /// The time between two events of one order.
        gap_us: Micros = Field::millis("gap-ms", "300", 0, 600_000).sliding_to(3_000),
        /// The chance that a delivery is lost.
        lose_request: f64 = Field::probability("lose-request", "0.05"),
        /// The chance that the receiver's answer is lost.
        lose_response: f64 = Field::probability("lose-response", "0.1"),
        /// The chance that a delivery arrives twice.
        duplicate: f64 = Field::probability("duplicate", "0.1"),
        /// The chance that a delivery is held back, so that later ones overtake it.
        late: f64 = Field::probability("late", "0.15"),
        /// The chance, for each order, that a forger sends a refund under a copied signature.
        tamper: f64 = Field::probability("tamper", "0.15"),
        /// The chance, for each order, that a forger resends a genuine event from a month ago.
        replay: f64 = Field::probability("replay", "0.15"),
        /// The chance that the receiver crashes before an event is safe on disk.
        crash: f64 = Field::probability("crash", "0"),
        work_us: (Micros, Micros) = Span {
            low: Field::millis("work-min-ms", "50", 0, 600_000)
                .sliding_to(5_000)
                .meaning("The shortest time that applying an event takes."),
            high: Field::millis("work-max-ms", "150", 0, 600_000)
                .sliding_to(5_000)
                .meaning("The longest time that applying an event takes."),
        },
        policy: Policy = PolicyFields { attempts: ATTEMPTS.up_to(ATTEMPTS_MAX), ..POLICY },
        timeout_us: Micros = TIMEOUT,
        /// In the end faults stop, and the provider resends whatever it gave up on.
        follow_up: bool = Field::switch("follow-up", false),
        plan: Plan = Field::faults(SITES),
    }
}

impl Config {
    pub fn traffic(&self) -> Traffic {
        use Fault::{Delay, Duplicate, Lose, Reorder};
        let &Self { orders, events, spread_us, gap_us, policy, timeout_us, .. } = self;
        let there = [
            (Lose, self.lose_request),
            (Delay, 0.0),
            (Duplicate, self.duplicate),
            (Reorder, self.late),
        ];
        let back = [(Lose, self.lose_response), (Delay, 0.0)];
        let route = |names: &[&'static str]| {
            let request =
                Leg { name: names[0], from: PROVIDER, to: RECEIVER, risks: there.to_vec() };
            let reply = Leg { name: names[1], from: RECEIVER, to: PROVIDER, risks: back.to_vec() };
            Rc::new(Route { request, reply, timeout_us })
        };
        Traffic {
            orders,
            spread_us,
            gap_us,
            routes: SITES.chunks(2).take(events as usize).map(route).collect(),
            policy,
            tamper: self.tamper,
            replay: self.replay,
            follow_up: self.follow_up,
            patience_us: timeout_us + self.work_us.1 + SECOND,
        }
    }
}
