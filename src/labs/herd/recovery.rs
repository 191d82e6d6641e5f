//! Whether the server ends up serving its stream of clients as well as it ever could.

use serde::Serialize;
use tsify::Tsify;

use super::config::Setup;
use crate::time::{Micros, SECOND};

/// Recovery is judged on those who arrive this close to the end of the stream.
const CLOSING_US: Micros = 10 * SECOND;

pub fn closing_us(setup: &Setup) -> std::ops::Range<Micros> {
    setup.duration_us.saturating_sub(CLOSING_US)..setup.duration_us
}

/// There was an outage or a burst, and it was over before the last clients began to arrive.
pub fn had_time_to_recover(setup: &Setup) -> bool {
    let (down_us, up_us) = setup.server.outage_us;
    let outage_over_us = (down_us < up_us).then_some(up_us);
    let burst_over_us = (setup.burst > 0).then_some(setup.spread_us);
    outage_over_us.max(burst_over_us).is_some_and(|over_us| over_us <= closing_us(setup).start)
}

/// What became of the stream's last clients.
#[derive(Clone, Copy, Serialize, Tsify)]
pub struct Recovery {
    pub arrived: u32,
    /// Served within one timeout of arriving.
    pub prompt: u32,
    pub recovered: bool,
}

impl Recovery {
    /// A short queue turns some clients away even on a good day, and that is no failure to recover.
    /// `on_a_good_day` is how many of the same clients an undisturbed server serves at once.
    pub fn judge(
        setup: &Setup,
        arrived: u32,
        prompt: u32,
        on_a_good_day: impl FnOnce() -> u32,
    ) -> Self {
        let recovered = is_nearly_all(prompt, arrived)
            || (setup.keeps_up() && is_nearly_all(prompt, on_a_good_day()));
        Self { arrived, prompt, recovered }
    }
}

pub fn is_nearly_all(some: u32, all: u32) -> bool {
    all > 0 && 10 * some >= 9 * all
}
