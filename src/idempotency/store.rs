//! One record per key, in bounded memory.

use std::collections::BTreeMap;

use sha2::{Digest, Sha256};

use super::claim::{Claim, KEY_BYTES_MAX, Lease, LeaseLost, Refusal, ScopedKey};
use crate::time::{HOUR, Micros, SECOND};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// How long a claim holds. Make it longer than the work can take.
    pub lease_us: Micros,
    /// How long a key is remembered. Make it longer than any client keeps retrying.
    pub ttl_us: Micros,
    pub keys_max: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self { lease_us: 30 * SECOND, ttl_us: 24 * HOUR, keys_max: 100_000 }
    }
}

enum State<Response> {
    Running { lapses_at_us: Micros },
    Done(Response),
}

struct Record<Response> {
    fingerprint: [u8; 32],
    token: u64,
    expires_at_us: Micros,
    state: State<Response>,
}

pub struct Store<Response> {
    limits: Limits,
    records: BTreeMap<ScopedKey, Record<Response>>,
    /// Every record's expiry and token, soonest first.
    expiries: BTreeMap<(Micros, u64), ScopedKey>,
    grants: u64,
}

impl<Response: Clone> Store<Response> {
    pub fn new(limits: Limits) -> Self {
        Self { limits, records: BTreeMap::new(), expiries: BTreeMap::new(), grants: 0 }
    }

    /// Decides, in one step, whether this request does the work.
    pub fn claim(
        &mut self,
        client: &str,
        key: Option<&str>,
        payload: &[u8],
        now_us: Micros,
    ) -> Claim<Response> {
        let key = match key {
            None | Some("") => return Claim::Refused(Refusal::MissingKey),
            Some(key) if key.len() > KEY_BYTES_MAX => return Claim::Refused(Refusal::KeyTooLong),
            Some(key) => ScopedKey { client: client.to_owned(), key: key.to_owned() },
        };
        let fingerprint: [u8; 32] = Sha256::digest(payload).into();
        self.forget_expired(now_us);

        match self.records.get(&key) {
            Some(record) if record.fingerprint != fingerprint => {
                Claim::Refused(Refusal::PayloadMismatch)
            }
            Some(Record { state: State::Done(response), .. }) => Claim::Replay(response.clone()),
            Some(Record { state: State::Running { lapses_at_us }, .. })
                if now_us < *lapses_at_us =>
            {
                Claim::Refused(Refusal::InFlight)
            }
            None if self.records.len() >= self.limits.keys_max => {
                Claim::Refused(Refusal::Full { retry_after_us: self.wait_for_room_us(now_us) })
            }
            // A new key, or one whose holder has gone quiet.
            _ => Claim::Granted(self.grant(key, fingerprint, now_us)),
        }
    }

    /// Stores the response, success or error, for every later request with this key.
    ///
    /// A holder that is late still succeeds, as long as nobody has taken over.
    pub fn complete(
        &mut self,
        lease: Lease,
        response: Response,
        now_us: Micros,
    ) -> Result<(), LeaseLost> {
        self.forget_expired(now_us);
        let record = self.take_held(&lease)?;
        let expires_at_us = now_us.saturating_add(self.limits.ttl_us);
        self.insert(lease.key, Record { expires_at_us, state: State::Done(response), ..record });
        Ok(())
    }

    /// Frees the key. Only for work that certainly had no effect.
    pub fn release(&mut self, lease: Lease) -> Result<(), LeaseLost> {
        self.take_held(&lease).map(drop)
    }

    /// How many keys take up room.
    pub fn keys(&self) -> usize {
        self.records.len()
    }

    fn grant(&mut self, key: ScopedKey, fingerprint: [u8; 32], now_us: Micros) -> Lease {
        self.remove(&key);
        self.grants += 1;
        let Limits { lease_us, ttl_us, .. } = self.limits;
        let record = Record {
            fingerprint,
            token: self.grants,
            expires_at_us: now_us.saturating_add(ttl_us.max(lease_us)),
            state: State::Running { lapses_at_us: now_us.saturating_add(lease_us) },
        };
        self.insert(key.clone(), record);
        Lease { key, token: self.grants }
    }

    fn take_held(&mut self, lease: &Lease) -> Result<Record<Response>, LeaseLost> {
        match self.records.get(&lease.key) {
            Some(record) if record.token == lease.token => self.remove(&lease.key).ok_or(LeaseLost),
            _ => Err(LeaseLost),
        }
    }

    fn wait_for_room_us(&self, now_us: Micros) -> Micros {
        let soonest = self.expiries.keys().next();
        soonest.map_or(self.limits.ttl_us, |(expires_at_us, _)| expires_at_us - now_us)
    }

    fn forget_expired(&mut self, now_us: Micros) {
        while let Some(soonest) = self.expiries.first_entry()
            && soonest.key().0 <= now_us
        {
            self.records.remove(&soonest.remove());
        }
    }

    fn insert(&mut self, key: ScopedKey, record: Record<Response>) {
        self.expiries.insert((record.expires_at_us, record.token), key.clone());
        self.records.insert(key, record);
    }

    fn remove(&mut self, key: &ScopedKey) -> Option<Record<Response>> {
        let record = self.records.remove(key)?;
        self.expiries.remove(&(record.expires_at_us, record.token));
        Some(record)
    }
}
