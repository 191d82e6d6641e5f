//! Idempotency, retries, dead letter queues and webhooks, as four mechanisms that do no I/O.
//!
//! | Module | Answers |
//! |---|---|
//! | [`retry`] | Should this be tried again, when, and how often? |
//! | [`idempotency`] | Has this request been carried out already? |
//! | [`queue`] | Who handles this message next, and what if nobody can? |
//! | [`webhook`] | Is this event genuine, new and current? |
//!
//! Time and randomness are arguments, so the same code serves a real program and a simulation. An
//! argument called `now` is a [`Duration`](std::time::Duration) since any moment that you keep
//! fixed, such as `start.elapsed()`. Where it is compared with a date, it is since 1970 and says so.
//!
//! The default feature, `playground`, adds the simulator, the labs and their JavaScript bindings,
//! which are no stable interface. Depend on the crate with `default-features = false`.

#[warn(missing_docs)]
pub mod idempotency;
#[warn(missing_docs)]
pub mod queue;
#[warn(missing_docs)]
pub mod retry;
#[warn(missing_docs)]
pub mod webhook;

#[warn(missing_docs)]
pub mod choice;
#[doc(hidden)]
pub mod time;

#[cfg(feature = "playground")]
#[doc(hidden)]
pub mod actors;
#[cfg(feature = "playground")]
#[doc(hidden)]
pub mod check;
#[cfg(feature = "playground")]
#[doc(hidden)]
pub mod contract;
#[cfg(feature = "playground")]
#[doc(hidden)]
pub mod explore;
#[cfg(feature = "playground")]
#[doc(hidden)]
pub mod grade;
#[cfg(feature = "playground")]
#[doc(hidden)]
pub mod labs;
#[cfg(feature = "playground")]
#[doc(hidden)]
pub mod level;
#[cfg(feature = "playground")]
#[doc(hidden)]
pub mod link;
#[cfg(feature = "playground")]
#[doc(hidden)]
pub mod params;
#[cfg(feature = "playground")]
#[doc(hidden)]
pub mod practice;
#[cfg(feature = "playground")]
#[doc(hidden)]
pub mod report;
#[cfg(feature = "playground")]
#[doc(hidden)]
pub mod room;
#[cfg(feature = "playground")]
#[doc(hidden)]
pub mod sim;
#[cfg(feature = "playground")]
#[doc(hidden)]
pub mod study;
#[cfg(feature = "playground")]
#[doc(hidden)]
pub mod verdict;
#[cfg(all(feature = "playground", target_arch = "wasm32"))]
#[doc(hidden)]
pub mod web;
