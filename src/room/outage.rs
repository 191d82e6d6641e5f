//! A server that hangs, crashes and comes back with little room.
//!
//! People never press a button at the same instant. What lines them up is the crash, which fails
//! every request that the server was holding.

use serde::Serialize;
use tsify::Tsify;

use crate::retry::{Backoff, Policy, Strategy};
use crate::time::{MILLISECOND, Micros, SECOND, duration};

pub const SLOT_US: Micros = 500 * MILLISECOND;
pub const DOWN_US: Micros = 3 * SECOND;
const DEADLINE_US: Micros = 16 * SECOND;
/// A little past the clients' deadline, for a slow network.
pub const WATCHED_US: Micros = DEADLINE_US + 2 * SECOND;
/// In one slot the server takes one in this many of the herd, whatever the size of the class.
/// Three spikes are then too few, even if a slow network smears each over two slots.
const HERD_PER_PLACE: usize = 7;

pub fn policy(has_jitter: bool) -> Policy {
    let strategy = if has_jitter { Strategy::Full } else { Strategy::Exponential };
    Policy {
        backoff: Backoff { strategy, base: duration(2 * SECOND), cap: duration(4 * SECOND) },
        attempts_max: 20,
        deadline: Some(duration(DEADLINE_US)),
        ..Policy::default()
    }
}

/// The retries of one slot of time. Each pair is the phones', then the simulated clients'.
#[derive(Clone, Copy, Default, Serialize, Tsify)]
pub struct RoomSlot {
    pub served: [u32; 2],
    pub refused: [u32; 2],
}

impl RoomSlot {
    pub fn requests(&self) -> u32 {
        self.served.iter().chain(&self.refused).sum()
    }
}

#[derive(Default)]
pub struct Outage {
    pub crashed_at: Option<Micros>,
    /// Since the crash. It stops when the run is over.
    pub elapsed_us: Micros,
    pub is_over: bool,
    pub slots: Vec<RoomSlot>,
}

/// How many requests of a herd the server takes in one slot.
pub fn capacity(herd: usize) -> u32 {
    herd.div_ceil(HERD_PER_PLACE) as u32
}

impl Outage {
    /// Whether a retry is served.
    pub fn admit(&mut self, herd: usize, is_simulated: bool, now: Micros) -> bool {
        let since_us = now.saturating_sub(self.crashed_at.unwrap_or(now));
        let index = (since_us / SLOT_US) as usize;
        self.slots.resize(self.slots.len().max(index + 1), RoomSlot::default());
        let slot = &mut self.slots[index];
        let is_served = since_us >= DOWN_US && slot.served.iter().sum::<u32>() < capacity(herd);
        let counts = if is_served { &mut slot.served } else { &mut slot.refused };
        counts[usize::from(is_simulated)] += 1;
        is_served
    }

    pub fn advance(&mut self, is_anyone_trying: bool, now: Micros) {
        if let Some(crashed_at) = self.crashed_at.filter(|_| !self.is_over) {
            self.elapsed_us = now.saturating_sub(crashed_at).min(WATCHED_US);
            self.is_over = !is_anyone_trying || self.elapsed_us == WATCHED_US;
        }
    }
}
