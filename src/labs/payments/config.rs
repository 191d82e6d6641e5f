//! The parameters of the payments lab.

use crate::actors::customer::{KeyUse, REQUEST, RESPONSE};
use crate::actors::retrying::{POLICY, TIMEOUT};
use crate::params::{Field, Span};
use crate::retry::Policy;
use crate::sim::Plan;
use crate::time::Micros;
use crate::{choice, params};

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
    pub enum Forwarding {
        /// On with the atomic store, off with the others.
        Auto = "auto",
        On = "on",
        Off = "off",
    }
}

pub const BEFORE_CHARGE: &str = "before-charge";
pub const AFTER_CHARGE: &str = "after-charge";
pub const BEFORE_REPLY: &str = "before-reply";

params! {
    pub struct Config {
        /// Which idempotency key a customer sends with each attempt.
        key: KeyUse = Field::choice("key", "stable"),
        /// How the server remembers keys: not at all, by get and then set, or by an atomic claim.
        store: StoreKind = Field::choice("store", "atomic"),
        /// The server passes the key on to the bank. `auto` is on with the atomic store.
        forward_key: Forwarding = Field::choice("forward-key", "auto"),
        /// The server answers 400 to a request without a key.
        require_key: bool = Field::switch("require-key", false),
        /// How long a claim on a key holds. 0 is for ever.
        lease_us: Option<Micros> =
            Field::millis("lease-ms", "3000", 0, 600_000).or_none().sliding_to(10_000),
        /// How long the server remembers a key.
        ttl_us: Micros = Field::seconds("ttl-s", "86400", 1, 2_592_000).sliding_to(86_400),
        /// How many customers pay.
        payments: u32 = Field::count("payments", "100", 1, 20_000).sliding_to(1_000),
        /// The customers arrive evenly over this time.
        spread_us: Micros = Field::millis("spread-ms", "4000", 0, 600_000).sliding_to(20_000),
        /// The chance that a request fails before anything is charged.
        lose_request: f64 = Field::probability("lose-request", "0.125"),
        /// The chance that a response is lost on its way back.
        lose_response: f64 = Field::probability("lose-response", "0.2"),
        /// The chance that the server crashes after a charge and before saving it.
        crash: f64 = Field::probability("crash", "0"),
        /// The chance that a customer orders again, for another amount, without a new stable key.
        reuse_key: f64 = Field::probability("reuse-key", "0"),
        charge_us: (Micros, Micros) = Span {
            low: Field::millis("charge-min-ms", "100", 0, 600_000)
                .sliding_to(5_000)
                .meaning("The shortest time that a charge takes."),
            high: Field::millis("charge-max-ms", "300", 0, 600_000)
                .sliding_to(5_000)
                .meaning("The longest time that a charge takes."),
        },
        policy: Policy = POLICY,
        timeout_us: Micros = TIMEOUT,
        /// A customer tries again after a 409, which says that the key is still in use.
        retry_conflict: bool = Field::switch("retry-409", true),
        /// Whoever gave up asks once more, after faults have stopped and leases have lapsed.
        follow_up: bool = Field::switch("follow-up", false),
        plan: Plan = Field::faults(&[REQUEST, RESPONSE, BEFORE_CHARGE, AFTER_CHARGE, BEFORE_REPLY]),
    }
}

impl Config {
    pub fn forwards_key(&self) -> bool {
        match self.forward_key {
            Forwarding::Auto => self.store == StoreKind::Atomic,
            chosen => chosen == Forwarding::On,
        }
    }
}
