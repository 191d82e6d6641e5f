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
//! ```
//! use riprova::retry::{Action, Failure, Method, Next, Outcome, Policy, Progress, Request, classify};
//!
//! let request = Request { method: Method::Post, has_key: true };
//! assert_eq!(classify(request, Outcome::Timeout).action, Action::Retry);
//!
//! let mut progress = Progress::default();
//! let failure = Failure { elapsed_us: 1_000_000, retry_after_us: None };
//! let next = Policy::default().after_failure(&mut progress, failure, 0.5);
//! assert_eq!(next, Next::Wait(450_000));
//! ```

mod backoff;
mod breaker;
mod budget;
mod classify;
mod policy;
mod retry_after;

pub use backoff::{Backoff, Strategy};
pub use breaker::{Breaker, Circuit, Permit};
pub use budget::Budget;
pub use classify::{Action, Method, Outcome, Reason, Request, Verdict, classify};
pub use policy::{Failure, Next, Obey, Policy, Progress, Stop};
pub use retry_after::parse_retry_after;
