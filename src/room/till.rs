//! A server that always charges, behind a network that loses some of its responses.

use super::clients::Client;
use super::protocol::{RoomPayment, RoomRefusal};
use crate::idempotency::{Claim, Limits, Store};
use crate::retry::{Backoff, Policy};
use crate::sim::Luck;
use crate::time::{Micros, SECOND, duration};

pub const PRICE_CENTS: u32 = 9_600;
const LOSE_RESPONSE: f64 = 1.0 / 3.0;

/// The textbook recipe, slow enough to follow on a phone.
pub fn policy() -> Policy {
    let backoff =
        Backoff { base: duration(SECOND), cap: duration(3 * SECOND), ..Backoff::default() };
    Policy { backoff, attempts_max: 6, ..Policy::default() }
}

pub struct Till {
    /// Without it, every request is a new payment.
    keys: Option<Store<()>>,
    /// By client and attempt, so that both runs lose the same responses.
    losses: Luck,
    pub lost: u32,
    pub replayed: u32,
}

impl Till {
    pub fn new(has_keys: bool, luck: Luck) -> Self {
        let keys = has_keys.then(|| Store::new(Limits::default()));
        Self { keys, losses: luck.of("loss"), lost: 0, replayed: 0 }
    }

    pub fn charge(
        &mut self,
        client: &mut Client,
        key: Option<&str>,
        now: Micros,
    ) -> Result<RoomPayment, RoomRefusal> {
        let is_new = self.claim(client.id, key, now)?;
        let is_lost = self.losses.roll(client.id, client.attempts as u32) < LOSE_RESPONSE;
        client.charges += u32::from(is_new);
        self.replayed += u32::from(!is_new);
        self.lost += u32::from(is_lost);
        Ok(match (is_lost, is_new) {
            (true, _) => RoomPayment::Lost,
            (_, true) => RoomPayment::Charged,
            _ => RoomPayment::Replayed,
        })
    }

    /// Whether this request is a new payment.
    fn claim(&mut self, client: u32, key: Option<&str>, now: Micros) -> Result<bool, RoomRefusal> {
        let Some(keys) = &mut self.keys else { return Ok(true) };
        match keys.claim(&client.to_string(), key, &[], duration(now)) {
            Claim::Granted(lease) => Ok(keys.complete(lease, (), duration(now)).is_ok()),
            Claim::Replay(()) => Ok(false),
            Claim::Refused(_) => Err(RoomRefusal::Malformed),
        }
    }
}
