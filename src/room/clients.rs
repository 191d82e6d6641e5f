//! Whoever pays during a drill: a phone, or a simulated client that follows the same policy.

use crate::choice;
use crate::retry::{Failure, Next, Policy, Progress};
use crate::sim::Luck;
use crate::time::{Micros, duration, micros};

/// Phones go by their seat, and simulated clients by numbers from here on.
pub const FIRST_SIMULATED: u32 = 10_000;

choice! {
    pub enum RoomStanding {
        /// May press Pay.
        Ready = "ready",
        Trying = "trying",
        Paid = "paid",
        GaveUp = "gave-up",
        /// The run ended while it still had attempts left: a phone that slept or lost the network.
        Silent = "silent",
        /// Had not pressed Pay when the server crashed.
        Watching = "watching",
    }
}

pub struct Client {
    pub id: u32,
    /// One before each retry. When they run out, it gives up.
    pub waits_us: Vec<Micros>,
    pub attempts: usize,
    pub charges: u32,
    pub has_receipt: bool,
    /// When a simulated client next sends a request.
    pub due_at: Option<Micros>,
}

impl Client {
    pub fn new(id: u32, policy: &Policy, luck: Luck) -> Self {
        let (mut progress, mut waits_us) = (Progress::default(), Vec::new());
        loop {
            let failure = Failure { elapsed: duration(waits_us.iter().sum()), retry_after: None };
            let roll = luck.of("wait").roll(id, progress.failures);
            let Next::Wait(wait) = policy.after_failure(&mut progress, failure, roll) else {
                return Self {
                    id,
                    waits_us,
                    attempts: 0,
                    charges: 0,
                    has_receipt: false,
                    due_at: None,
                };
            };
            waits_us.push(micros(wait));
        }
    }

    pub fn is_simulated(&self) -> bool {
        self.id >= FIRST_SIMULATED
    }

    pub fn is_spent(&self) -> bool {
        self.attempts > self.waits_us.len()
    }

    /// Notes how an attempt ended. A phone keeps its own time.
    pub fn attempted(&mut self, has_receipt: bool, now: Micros) {
        let wait_us =
            self.waits_us.get(self.attempts).filter(|_| !has_receipt && self.is_simulated());
        self.due_at = wait_us.map(|wait_us| now + wait_us);
        self.attempts += 1;
        self.has_receipt = has_receipt;
    }

    pub fn standing(&self, is_over: bool) -> RoomStanding {
        match (self.has_receipt, self.is_spent(), is_over) {
            (true, ..) => RoomStanding::Paid,
            (_, true, _) => RoomStanding::GaveUp,
            (.., true) => RoomStanding::Silent,
            _ => RoomStanding::Trying,
        }
    }
}
