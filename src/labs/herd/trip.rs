//! One request, and what a client makes of it.

use serde::Serialize;
use tsify::Tsify;

use super::config::{Outage, ServerConfig};
use super::server::Handling;
use crate::choice;
use crate::time::Micros;

choice! {
    /// What a client learns of an attempt.
    pub enum Heard {
        Served = "served",
        Refused = "refused",
        TimedOut = "timed-out",
    }
}

choice! {
    /// How a client's story ends.
    pub enum Ending {
        Served = "served",
        OutOfAttempts = "out-of-attempts",
        PastDeadline = "past-deadline",
        NoBudget = "no-budget",
        BreakerOpen = "breaker-open",
    }
}

#[derive(Clone, Copy)]
pub struct Request {
    /// An index into [`arrivals_us`](super::arrivals_us).
    pub client: u32,
    /// Counted from 0.
    pub attempt: u32,
    pub sent_us: Micros,
    /// When the client stops waiting: `Micros::MAX` if it never does.
    pub expires_us: Micros,
}

/// One request, from start to finish.
#[derive(Clone, Copy, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Trip {
    pub sent_us: Micros,
    pub arrives_us: Micros,
    /// When it leaves the queue.
    pub starts_us: Micros,
    pub ends_us: Micros,
    pub handling: Handling,
    pub heard_us: Micros,
    pub heard: Heard,
}

impl Trip {
    /// It arrived during the outage, or was still in the queue when the server froze.
    #[inline(always)]
    pub fn met_outage(&self, server: &ServerConfig) -> bool {
        let (down_us, up_us) = server.outage_us;
        let until_us =
            if server.outage == Outage::Freeze { self.starts_us } else { self.arrives_us };
        self.arrives_us < up_us && until_us >= down_us && down_us < up_us
    }

    /// Work whose answer nobody was left to hear.
    #[inline(always)]
    pub fn is_wasted(&self) -> bool {
        self.handling == Handling::Worked && self.heard != Heard::Served
    }
}
