//! One record per key, in bounded memory.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use sha2::{Digest, Sha256};

use super::claim::{Claim, KEY_BYTES_MAX, Lease, LeaseLost, Refusal, ScopedKey};

/// How long a [`Store`] remembers, and how much.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// How long a claim holds, 30 s by default. Make it longer than the work can take.
    pub lease: Duration,
    /// How long a key is remembered, a day by default. Make it longer than any client keeps retrying.
    pub ttl: Duration,
    /// How many keys the store holds, 100,000 by default. Past it, new keys are refused.
    pub keys_max: usize,
    /// How many of them one client may hold, so that a runaway loop cannot shut others out. By
    /// default, all.
    pub keys_per_client_max: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            lease: Duration::from_secs(30),
            ttl: Duration::from_secs(24 * 3_600),
            keys_max: 100_000,
            keys_per_client_max: usize::MAX,
        }
    }
}

enum State<Response> {
    Running { lapses_at: Duration },
    Done(Response),
}

struct Record<Response> {
    fingerprint: [u8; 32],
    token: u64,
    expires_at: Duration,
    state: State<Response>,
}

/// The keys that have been seen, each with its response once there is one.
pub struct Store<Response> {
    limits: Limits,
    records: BTreeMap<ScopedKey, Record<Response>>,
    /// Every record's expiry and token, soonest first.
    expiries: BTreeMap<(Duration, u64), ScopedKey>,
    /// The same for each client, if clients have a share.
    shares: BTreeMap<String, BTreeSet<(Duration, u64)>>,
    grants: u64,
}

impl<Response: Clone> Store<Response> {
    /// An empty store.
    pub fn new(limits: Limits) -> Self {
        let (records, expiries, shares) = Default::default();
        Self { limits, records, expiries, shares, grants: 0 }
    }

    /// Decides, in one step, whether this request does the work.
    ///
    /// `client` is whoever the request was authenticated as, and `payload` is what must be the same
    /// for a repeat to count as one.
    pub fn claim(
        &mut self,
        client: &str,
        key: Option<&str>,
        payload: &[u8],
        now: Duration,
    ) -> Claim<Response> {
        let key = match key {
            None | Some("") => return Claim::Refused(Refusal::MissingKey),
            Some(key) if key.len() > KEY_BYTES_MAX => return Claim::Refused(Refusal::KeyTooLong),
            Some(key) => ScopedKey { client: client.to_owned(), key: key.to_owned() },
        };
        let fingerprint: [u8; 32] = Sha256::digest(payload).into();
        self.forget_expired(now);

        match self.records.get(&key) {
            Some(record) if record.fingerprint != fingerprint => {
                Claim::Refused(Refusal::PayloadMismatch)
            }
            Some(Record { state: State::Done(response), .. }) => Claim::Replay(response.clone()),
            Some(Record { state: State::Running { lapses_at }, .. }) if now < *lapses_at => {
                Claim::Refused(Refusal::InFlight)
            }
            // Its holder has gone quiet.
            Some(_) => Claim::Granted(self.grant(key, fingerprint, now)),
            None => match self.check_room(client, now) {
                Ok(()) => Claim::Granted(self.grant(key, fingerprint, now)),
                Err(refusal) => Claim::Refused(refusal),
            },
        }
    }

    /// Stores the response, success or error, for every later request with this key.
    ///
    /// A holder that is late still succeeds, as long as nobody has taken over.
    pub fn complete(
        &mut self,
        lease: Lease,
        response: Response,
        now: Duration,
    ) -> Result<(), LeaseLost> {
        self.forget_expired(now);
        let record = self.take_held(&lease)?;
        let expires_at = now.saturating_add(self.limits.ttl);
        self.insert(lease.key, Record { expires_at, state: State::Done(response), ..record });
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

    fn grant(&mut self, key: ScopedKey, fingerprint: [u8; 32], now: Duration) -> Lease {
        self.remove(&key);
        self.grants += 1;
        let Limits { lease, ttl, .. } = self.limits;
        let record = Record {
            fingerprint,
            token: self.grants,
            expires_at: now.saturating_add(ttl.max(lease)),
            state: State::Running { lapses_at: now.saturating_add(lease) },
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

    fn has_shares(&self) -> bool {
        self.limits.keys_per_client_max < self.limits.keys_max
    }

    fn check_room(&self, client: &str, now: Duration) -> Result<(), Refusal> {
        let wait_for = |soonest: Option<&(Duration, u64)>| {
            soonest.map_or(self.limits.ttl, |(expires_at, _)| *expires_at - now)
        };
        let share = self.shares.get(client);
        if self.has_shares() && share.map_or(0, BTreeSet::len) >= self.limits.keys_per_client_max {
            return Err(Refusal::OverShare {
                retry_after: wait_for(share.and_then(BTreeSet::first)),
            });
        }
        if self.records.len() >= self.limits.keys_max {
            return Err(Refusal::Full { retry_after: wait_for(self.expiries.keys().next()) });
        }
        Ok(())
    }

    fn forget_expired(&mut self, now: Duration) {
        while let Some(soonest) = self.expiries.first_entry()
            && soonest.key().0 <= now
        {
            let key = soonest.remove();
            self.remove(&key);
        }
    }

    fn insert(&mut self, key: ScopedKey, record: Record<Response>) {
        self.expiries.insert((record.expires_at, record.token), key.clone());
        if self.has_shares() {
            let share = self.shares.entry(key.client.clone()).or_default();
            share.insert((record.expires_at, record.token));
        }
        self.records.insert(key, record);
    }

    fn remove(&mut self, key: &ScopedKey) -> Option<Record<Response>> {
        let record = self.records.remove(key)?;
        self.expiries.remove(&(record.expires_at, record.token));
        if let Some(share) = self.shares.get_mut(&key.client) {
            share.remove(&(record.expires_at, record.token));
            if share.is_empty() {
                self.shares.remove(&key.client);
            }
        }
        Some(record)
    }
}
