//! How late this machine makes a timer, measured on the host's own.

use crate::time::{MILLISECOND, Micros};

const PROBE_US: Micros = 50 * MILLISECOND;

#[derive(Default)]
pub struct Lag {
    /// When the next probe should wake the host.
    due_us: Option<Micros>,
    sorted_us: Vec<Micros>,
    pub latest_us: Micros,
}

impl Lag {
    /// Call it at every step. It returns when to step again.
    pub fn probe(&mut self, now_us: Micros, is_recorded: bool) -> Micros {
        if let Some(due_us) = self.due_us.take_if(|due_us| now_us >= *due_us) {
            self.latest_us = now_us - due_us;
            if is_recorded {
                let place = self.sorted_us.partition_point(|&lag_us| lag_us < self.latest_us);
                self.sorted_us.insert(place, self.latest_us);
            }
        }
        *self.due_us.get_or_insert(now_us + PROBE_US)
    }

    /// Nine in ten of the recorded probes were no later than this.
    pub fn high_us(&self) -> Micros {
        self.sorted_us.get(self.sorted_us.len() * 9 / 10).copied().unwrap_or(0)
    }
}
