//! The retry loop: attempt, ask the policy, wait, and go round again.

use std::future::ready;
use std::pin::pin;
use std::task::{Context, Poll, Waker};
use std::time::Duration;

use super::{Failure, Next, Policy, Progress, Stop};

/// The three things that the loop needs from the outside world, each as a function.
///
/// With Tokio and `fastrand`, that is
/// `Runtime { now: || start.elapsed(), roll: fastrand::f64, sleep: tokio::time::sleep }`.
#[derive(Clone, Copy, Debug)]
pub struct Runtime<Now, Roll, Sleep> {
    /// The time since any fixed moment, on a clock that never goes back.
    pub now: Now,
    /// A random number from 0 to 1. It is called once for each failure worth retrying.
    pub roll: Roll,
    /// Waits for the time given.
    pub sleep: Sleep,
}

/// How one attempt ended. For HTTP, [`classify`](super::classify()) says which it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attempt<T, E> {
    /// It worked.
    Success(T),
    /// It failed, and another attempt is both useful and safe.
    Retry {
        /// What the caller gets if this attempt turns out to be the last.
        error: E,
        /// How long the server asked us to wait, if it did.
        retry_after: Option<Duration>,
    },
    /// It failed, and must not be repeated.
    GiveUp(E),
}

impl<T, E> Attempt<T, E> {
    /// A failure worth retrying, with no hint from the server.
    pub fn retry(error: E) -> Self {
        Self::Retry { error, retry_after: None }
    }
}

/// An operation that did not succeed. If its last error is a timeout, it may still have had effect.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("gave up after attempt {attempts}")]
pub struct GaveUp<E> {
    /// The last attempt's.
    #[source]
    pub error: E,
    /// How many attempts were made.
    pub attempts: u32,
    /// The limit that was reached, or `None` if the attempt itself said to give up.
    pub stop: Option<Stop>,
}

impl Policy {
    /// Calls `attempt`, with its number from 1, until it succeeds or it is time to give up.
    ///
    /// This works on any executor, and the future is `Send` if the arguments are. To cancel, drop it.
    pub async fn run<T, E, Attempting, Sleeping>(
        self,
        mut runtime: Runtime<
            impl FnMut() -> Duration,
            impl FnMut() -> f64,
            impl FnMut(Duration) -> Sleeping,
        >,
        mut attempt: impl FnMut(u32) -> Attempting,
    ) -> Result<T, GaveUp<E>>
    where
        Attempting: Future<Output = Attempt<T, E>>,
        Sleeping: Future<Output = ()>,
    {
        let began = (runtime.now)();
        let mut progress = Progress::default();
        loop {
            let attempts = progress.failures + 1;
            let wait = match attempt(attempts).await {
                Attempt::Success(value) => return Ok(value),
                Attempt::GiveUp(error) => return Err(GaveUp { error, attempts, stop: None }),
                Attempt::Retry { error, retry_after } => {
                    let elapsed = (runtime.now)().saturating_sub(began);
                    let failure = Failure { elapsed, retry_after };
                    match self.after_failure(&mut progress, failure, (runtime.roll)()) {
                        Next::Wait(wait) => wait,
                        Next::GiveUp(stop) => {
                            return Err(GaveUp { error, attempts, stop: Some(stop) });
                        }
                    }
                }
            };
            (runtime.sleep)(wait).await;
        }
    }

    /// [`run`](Self::run) for code that blocks, with a sleep such as [`std::thread::sleep`].
    pub fn run_blocking<T, E>(
        self,
        runtime: Runtime<impl FnMut() -> Duration, impl FnMut() -> f64, impl FnMut(Duration)>,
        mut attempt: impl FnMut(u32) -> Attempt<T, E>,
    ) -> Result<T, GaveUp<E>> {
        let Runtime { now, roll, mut sleep } = runtime;
        let sleep = |wait| {
            sleep(wait);
            ready(())
        };
        let running = pin!(self.run(Runtime { now, roll, sleep }, |number| ready(attempt(number))));
        match running.poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(result) => result,
            Poll::Pending => unreachable!("every future in the loop is ready at once"),
        }
    }
}
