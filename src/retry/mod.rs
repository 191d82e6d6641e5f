//! Retrying, as three separate questions.
//!
//! 1. **Is another attempt useful, and is it safe?** [`classify`] looks at the request and at
//!    what came back.
//! 2. **Did the server say when?** [`parse_retry_after`] reads its hint.
//! 3. **How long do we wait, and when do we stop?** A [`Policy`] combines a [`Backoff`] with an
//!    attempt limit and a deadline.
//!
//! Each answer looks at one operation. When all of them fail together, it takes something that they
//! share to keep the retries from burying the server: a [`Budget`] or a [`Breaker`].
//!
//! Nothing here sleeps, reads a clock or draws a random number. The caller supplies all three,
//! which is why the same code drives a million simulated clients and one real `fetch`.
//!
//! [`Policy::run`] is the loop that joins them, and [`Policy::run_blocking`] the same without
//! `async`:
//!
//! ```
//! use std::time::Instant;
//! use riprova::retry::{Action, Attempt, Method, Outcome, Policy, Request, Runtime, classify};
//!
//! # let mut statuses = [503, 201].into_iter();
//! # let mut post_with_key = || statuses.next().unwrap();
//! let start = Instant::now();
//! let runtime = Runtime { now: || start.elapsed(), roll: fastrand::f64, sleep: std::thread::sleep };
//! let request = Request { method: Method::Post, has_key: true };
//!
//! let paid = Policy::default().run_blocking(runtime, |_number| {
//!     let status = post_with_key();
//!     match classify(request, Outcome::Status(status)).action {
//!         Action::Success => Attempt::Success(status),
//!         Action::Retry => Attempt::retry(status),
//!         Action::GiveUp => Attempt::GiveUp(status),
//!     }
//! });
//! assert_eq!(paid, Ok(201));
//! ```

mod backoff;
mod breaker;
mod budget;
mod classify;
mod driver;
mod policy;
mod retry_after;

pub use backoff::{Backoff, Strategy};
pub use breaker::{Breaker, Circuit, Permit};
pub use budget::Budget;
pub use classify::{Action, Answer, Method, Outcome, Reason, Request, Verdict, classify};
pub use driver::{Attempt, GaveUp, Runtime};
#[cfg(feature = "playground")]
pub(crate) use policy::MicroPolicy;
pub use policy::{Failure, Next, Obey, Policy, Progress, Stop};
pub use retry_after::parse_retry_after;
