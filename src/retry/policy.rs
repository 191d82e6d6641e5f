//! When to try again and when to stop.

use std::time::Duration;

use super::Backoff;
use super::backoff::MicroBackoff;
use crate::choice;
use crate::time::{Micros, duration, micros};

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
        /// That was the last attempt allowed.
        OutOfAttempts = "out-of-attempts",
        /// The next attempt could not start before the deadline.
        PastDeadline = "past-deadline",
    }
}

/// The rules, which any number of operations can share.
///
/// By default: five attempts within two minutes, the default [`Backoff`], and hints obeyed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Policy {
    /// How long to wait between attempts.
    pub backoff: Backoff,
    /// Counts the first try: 5 attempts have 4 waits.
    pub attempts_max: u32,
    /// No wait ends this long after the first attempt began, or later. Without a deadline, one
    /// `Retry-After` can park the caller for ever. It does not cut a running attempt short.
    pub deadline: Option<Duration>,
    /// What to do when the server says how long to wait.
    pub obey: Obey,
}

impl Default for Policy {
    fn default() -> Self {
        Self {
            backoff: Backoff::default(),
            attempts_max: 5,
            deadline: Some(Duration::from_secs(120)),
            obey: Obey::Jittered,
        }
    }
}

/// What one operation remembers between its attempts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    /// How many attempts have failed.
    pub failures: u32,
    /// The last wait that the backoff chose, without any hint.
    pub backoff: Duration,
}

/// An attempt that failed in a way worth retrying.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Failure {
    /// Since the first attempt began.
    pub elapsed: Duration,
    /// How long the server asked us to wait, if it did.
    pub retry_after: Option<Duration>,
}

/// What follows a failure.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub enum Next {
    /// Try again after this long.
    Wait(Duration),
    /// Make no more attempts.
    GiveUp(Stop),
}

impl Policy {
    /// Records a failure and decides what follows. `roll` is a random number from 0 to 1.
    ///
    /// This is one step of [`run`](Self::run), for callers that have an event loop of their own.
    pub fn after_failure(&self, progress: &mut Progress, failure: Failure, roll: f64) -> Next {
        let retry = progress.failures;
        progress.failures = retry.saturating_add(1);
        let mut backoff_us = micros(progress.backoff);
        // Rounded up, so that we are never early.
        let hint_us =
            failure.retry_after.map(|hint| micros(hint.saturating_add(Duration::from_nanos(999))));
        let next = self.in_micros().wait_us(
            retry,
            &mut backoff_us,
            micros(failure.elapsed),
            hint_us,
            roll,
        );
        progress.backoff = duration(backoff_us);
        next.map_or_else(Next::GiveUp, |wait_us| Next::Wait(duration(wait_us)))
    }

    pub(crate) fn in_micros(&self) -> MicroPolicy {
        let Self { backoff, attempts_max, deadline, obey } = *self;
        let (backoff, deadline_us) = (backoff.in_micros(), deadline.map(micros));
        MicroPolicy { backoff, attempts_max, deadline_us, obey }
    }
}

/// A [`Policy`] in whole microseconds. The rule itself is here, where a simulated crowd can apply
/// it millions of times without converting.
#[derive(Clone, Copy)]
pub(crate) struct MicroPolicy {
    backoff: MicroBackoff,
    attempts_max: u32,
    deadline_us: Option<Micros>,
    obey: Obey,
}

impl MicroPolicy {
    /// The wait before retry number `retry`, counted from 0. `backoff_us` is [`Progress::backoff`].
    #[inline(always)]
    pub(crate) fn wait_us(
        &self,
        retry: u32,
        backoff_us: &mut Micros,
        elapsed_us: Micros,
        hint_us: Option<Micros>,
        roll: f64,
    ) -> Result<Micros, Stop> {
        if retry.saturating_add(1) >= self.attempts_max {
            return Err(Stop::OutOfAttempts);
        }

        *backoff_us = self.backoff.wait_us(retry, *backoff_us, roll);
        let wait_us = match (hint_us, self.obey) {
            (None, _) | (_, Obey::Ignore) => *backoff_us,
            (Some(hint_us), Obey::Exact) => hint_us,
            (Some(hint_us), Obey::Jittered) => hint_us.saturating_add(*backoff_us),
        };

        // Shortening the wait to fit would mean returning before the server asked us to.
        let retry_at_us = elapsed_us.saturating_add(wait_us);
        if self.deadline_us.is_some_and(|deadline_us| retry_at_us >= deadline_us) {
            return Err(Stop::PastDeadline);
        }
        Ok(wait_us)
    }
}
