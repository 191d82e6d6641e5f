//! Receiving webhooks.
//!
//! A provider delivers each event *at least* once, in no particular order, to an address that
//! anyone can call. A sound receiver takes four steps, in this order:
//!
//! 1. **Verify** the signature over the raw bytes, and its timestamp: [`Signer::verify`].
//! 2. **Store** the event under its id, unless the id is already there: [`Inbox::store`].
//! 3. **Answer** 2xx. It is a promise: the provider will never send that event again.
//! 4. **Process** the event later, unless it [`is_stale`].
//!
//! ```
//! use std::time::Duration;
//! use riprova::webhook::{Inbox, Message, Rejection, Scheme, Signer};
//!
//! let second = Duration::from_secs;
//! let signer = Signer::new(Scheme::Stripe, "whsec_example")?;
//! let message = Message { id: "evt_1", timestamp_s: 1_000, body: br#"{"paid": true}"# };
//! let header = signer.sign(message);
//! assert_eq!(signer.verify(message, &header, second(1_300)), Ok(()));
//! assert_eq!(signer.verify(message, &header, second(1_301)), Err(Rejection::TooOld));
//!
//! let mut inbox = Inbox::new(second(4 * 24 * 3_600));
//! assert!(inbox.store("evt_1", "paid", second(0)).is_some());
//! assert!(inbox.store("evt_1", "paid", second(3_600)).is_none());
//! # Ok::<(), Rejection>(())
//! ```

mod inbox;
mod scheme;
mod signer;

pub use inbox::{Inbox, Ticket, is_stale};
pub use scheme::{Message, Scheme};
pub use signer::{Rejection, Signer, TOLERANCE};
