//! When to try again and when to stop.

use super::Backoff;
use crate::choice;
use crate::time::Micros;

choice! {
    /// What a client does with a `Retry-After` hint.
    pub enum Obey {
        /// Deliberately broken: come back whenever the backoff says.
        Ignore = "ignore",
        /// Wait just the hint. Clients that were refused together return together.
        Exact = "exact",
        /// Wait the hint and then the backoff: never early, and still spread out.
        Jittered = "jittered",
    }
}

choice! {
    /// Why a failure that could be retried is not.
    pub enum Stop {
        OutOfAttempts = "out-of-attempts",
        /// The next attempt could not start before the deadline.
        PastDeadline = "past-deadline",
    }
}

/// The rules, which any number of operations can share.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Policy {
    pub backoff: Backoff,
    /// Counts the first try: 5 attempts have 4 waits.
    pub attempts_max: u32,
    /// No attempt starts this long after the first, or later.
    pub deadline_us: Option<Micros>,
    pub obey: Obey,
}

impl Default for Policy {
    fn default() -> Self {
        Self {
            backoff: Backoff::default(),
            attempts_max: 5,
            deadline_us: None,
            obey: Obey::Jittered,
        }
    }
}

/// What one operation remembers between its attempts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    pub failures: u32,
    /// The last wait that the backoff chose, without any hint.
    pub backoff_us: Micros,
}

/// An attempt that failed in a way worth retrying.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Failure {
    /// Since the first attempt began.
    pub elapsed_us: Micros,
    pub retry_after_us: Option<Micros>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Next {
    Wait(Micros),
    GiveUp(Stop),
}

impl Policy {
    /// Records a failure and decides what follows. `roll` is a random number from 0 to 1.
    #[inline]
    pub fn after_failure(&self, progress: &mut Progress, failure: Failure, roll: f64) -> Next {
        let retry = progress.failures;
        progress.failures = retry.saturating_add(1);
        if progress.failures >= self.attempts_max {
            return Next::GiveUp(Stop::OutOfAttempts);
        }

        progress.backoff_us = self.backoff.wait_us(retry, progress.backoff_us, roll);
        let wait_us = match (failure.retry_after_us, self.obey) {
            (None, _) | (_, Obey::Ignore) => progress.backoff_us,
            (Some(hint_us), Obey::Exact) => hint_us,
            (Some(hint_us), Obey::Jittered) => hint_us.saturating_add(progress.backoff_us),
        };

        // Shortening the wait to fit would mean returning before the server asked us to.
        let retry_at_us = failure.elapsed_us.saturating_add(wait_us);
        if self.deadline_us.is_some_and(|deadline_us| retry_at_us >= deadline_us) {
            return Next::GiveUp(Stop::PastDeadline);
        }
        Next::Wait(wait_us)
    }
}
