//! The answers that the store can give.

use crate::time::{Micros, SECOND};

pub const KEY_BYTES_MAX: usize = 255;

#[derive(Debug, PartialEq, Eq)]
#[must_use = "only the holder of a lease may do the work"]
pub enum Claim<Response> {
    /// Do the work, then hand the lease back with the response.
    Granted(Lease),
    /// The work is done. Send this again and do nothing.
    Replay(Response),
    /// Do nothing, and answer with the refusal's status.
    Refused(Refusal),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    /// Treating "no key" as a key would give one customer another's receipt.
    #[error("the request has no idempotency key")]
    MissingKey,
    #[error("the idempotency key is longer than {KEY_BYTES_MAX} bytes")]
    KeyTooLong,
    #[error("a request with this key is still running")]
    InFlight,
    #[error("this key was used for a different payload")]
    PayloadMismatch,
    /// Evicting a live key would let its retry run again, so new keys wait instead.
    #[error("the store has no room for a new key")]
    Full { retry_after_us: Micros },
}

impl Refusal {
    pub fn status(self) -> u16 {
        match self {
            Self::MissingKey | Self::KeyTooLong => 400,
            Self::InFlight => 409,
            Self::PayloadMismatch => 422,
            Self::Full { .. } => 503,
        }
    }

    /// The `Retry-After` header to send, rounded up so that an obedient client is never early.
    pub fn retry_after_s(self) -> Option<u64> {
        match self {
            Self::Full { retry_after_us } => Some(retry_after_us.div_ceil(SECOND)),
            _ => None,
        }
    }
}

/// A key belongs to a client: two clients that pick the same text do not meet.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct ScopedKey {
    pub client: String,
    pub key: String,
}

/// The right to do the work for one key.
#[derive(Debug, PartialEq, Eq)]
pub struct Lease {
    pub(super) key: ScopedKey,
    /// Different for every grant, so that the store can tell a late holder from its successor.
    pub(super) token: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the lease lapsed, and the key has since expired or passed to another request")]
pub struct LeaseLost;
