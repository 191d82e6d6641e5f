//! What the three server exercises share: processes that crash, a remote store, and a network.

mod instances;

mod store;

use std::rc::Rc;

pub use instances::Instances;
pub use store::RemoteStore;

use crate::actors::customer::{REQUEST, RESPONSE};
use crate::sim::{Fault, Lane, Leg, Route};
use crate::time::{Micros, SECOND};

/// A last try comes this long into a run. The tasks ask for locks that lapse within 15 minutes,
/// and one may be taken some seconds in.
pub const PATIENCE_US: Micros = (15 * 60 + 15) * SECOND;
/// The tasks ask that a result be remembered for an hour, so `ttl: 3600` is just enough.
pub const LATE_US: Micros = 3_590 * SECOND;
/// How long the bank or `applyEvent` stays down.
pub const OUTAGE_US: Micros = 10 * 60 * SECOND;

pub fn route(from: Lane, to: Lane, timeout_us: Micros) -> Rc<Route> {
    use Fault::{Delay, Duplicate, Lose};
    let risks = vec![(Lose, 0.0), (Delay, 0.0), (Duplicate, 0.0)];
    let request = Leg { name: REQUEST, from, to, risks };
    let reply = Leg { name: RESPONSE, from: to, to: from, risks: vec![(Lose, 0.0)] };
    Rc::new(Route { request, reply, timeout_us })
}
