//! The answers that the store can give.

use std::time::Duration;

/// The longest key that the store takes.
pub const KEY_BYTES_MAX: usize = 255;

/// What a request may do.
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

/// Why a request may neither do the work nor have its result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    /// Treating "no key" as a key would give one customer another's receipt.
    #[error("the request has no idempotency key")]
    MissingKey,
    /// See [`KEY_BYTES_MAX`].
    #[error("the idempotency key is longer than {KEY_BYTES_MAX} bytes")]
    KeyTooLong,
    /// Another request holds the lease. The client should ask again later.
    #[error("a request with this key is still running")]
    InFlight,
    /// Replaying would confirm something that the client did not ask for.
    #[error("this key was used for a different payload")]
    PayloadMismatch,
    /// Evicting a live key would let its retry run again, so new keys wait instead.
    #[error("the store has no room for a new key")]
    Full {
        /// Until the oldest key expires.
        retry_after: Duration,
    },
    /// This client has used up its share of the store. Others are not affected.
    #[error("this client has too many keys in the store")]
    OverShare {
        /// Until the client's oldest key expires.
        retry_after: Duration,
    },
}

impl Refusal {
    /// The HTTP status to answer with.
    pub fn status(self) -> u16 {
        match self {
            Self::MissingKey | Self::KeyTooLong => 400,
            Self::InFlight => 409,
            Self::PayloadMismatch => 422,
            Self::OverShare { .. } => 429,
            Self::Full { .. } => 503,
        }
    }

    /// The `Retry-After` header to send, rounded up so that an obedient client is never early.
    pub fn retry_after_s(self) -> Option<u64> {
        match self {
            Self::Full { retry_after } | Self::OverShare { retry_after } => {
                Some(retry_after.as_secs().saturating_add((retry_after.subsec_nanos() > 0).into()))
            }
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

/// The holder of a lease came back too late, and its response was not stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the lease lapsed, and the key has since expired or passed to another request")]
pub struct LeaseLost;
