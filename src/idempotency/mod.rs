//! Making a repeated request harmless.
//!
//! A client that hears nothing cannot tell a lost request from a lost response, so it sends the
//! request again under the same **key**. The server keeps one record per key.
//!
//! The obvious handler reads the record, does the work and then writes the record. Two requests
//! that overlap both read "nothing", and both do the work. So the [`Store`] has no `get` or `set`:
//! [`Store::claim`] checks and reserves in one step, and only one request can win.
//!
//! The winner may crash, so its claim is a **lease** that lapses. Whoever takes over cannot know
//! how far the first holder got: pass the key on to whatever you call, and let that deduplicate
//! too. A key gives *at most* one effect; it is the retries that aim for at least one.
//!
//! ```
//! use std::time::Duration;
//! use riprova::idempotency::{Claim, Limits, Refusal, Store};
//!
//! let mut store = Store::new(Limits::default());
//! let claim = |store: &mut Store<_>, now_s| {
//!     store.claim("shop", Some("key-1"), b"100", Duration::from_secs(now_s))
//! };
//!
//! let Claim::Granted(lease) = claim(&mut store, 0) else { panic!() };
//! assert_eq!(claim(&mut store, 10), Claim::Refused(Refusal::InFlight));
//! store.complete(lease, "receipt 1", Duration::from_secs(20)).unwrap();
//! assert_eq!(claim(&mut store, 30), Claim::Replay("receipt 1"));
//! ```

mod claim;
mod store;

pub use claim::{Claim, KEY_BYTES_MAX, Lease, LeaseLost, Refusal};
pub use store::{Limits, Store};
