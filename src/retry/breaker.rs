//! A circuit breaker.

use std::sync::Arc;
use std::time::Duration;

/// What a [`Breaker`] does with requests.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Circuit {
    /// Requests pass.
    Closed,
    /// Nothing passes.
    Open {
        /// The first request from this time on is the probe.
        until: Duration,
    },
    /// One probe at a time passes, and its result decides.
    HalfOpen,
}

/// Leave to send one request. Hand it to [`Breaker::record`] with the result, or drop it if the
/// request was cancelled.
///
/// Only [`Breaker::admit`] makes one, and it counts once:
///
/// ```compile_fail,E0382
/// # use std::time::Duration;
/// let mut breaker = riprova::retry::Breaker::default();
/// let permit = breaker.admit(Duration::ZERO).unwrap();
/// breaker.record(permit, false, Duration::ZERO);
/// breaker.record(permit, false, Duration::ZERO);
/// ```
#[derive(Debug)]
#[must_use = "the breaker learns only from permits that are recorded"]
pub struct Permit {
    era: Arc<()>,
}

/// Stops calls to a server that keeps failing.
///
/// A budget holds back retries. A breaker holds back first attempts too, so the server gets real
/// silence and callers fail at once instead of after a timeout. The price is that some requests
/// that would have worked are never sent.
///
/// ```
/// use std::time::Duration;
/// use riprova::retry::{Breaker, Circuit};
///
/// let second = Duration::from_secs;
/// let mut breaker = Breaker::new(2, second(10));
/// for _ in 0..2 {
///     let permit = breaker.admit(second(0)).unwrap();
///     breaker.record(permit, false, second(0));
/// }
/// assert!(breaker.admit(second(9)).is_none());
///
/// let probe = breaker.admit(second(10)).unwrap();
/// breaker.record(probe, true, second(11));
/// assert_eq!(breaker.circuit(), Circuit::Closed);
/// ```
#[derive(Debug)]
pub struct Breaker {
    window: u32,
    open_for: Duration,
    circuit: Circuit,
    /// Replaced at every change of circuit, and shared with the permits given since. Its address
    /// tells those from any other permit, and its count tells whether a probe is still out.
    era: Arc<()>,
    /// A bit for each recent result, the newest lowest: 1 is a failure.
    failures: u64,
    results: u32,
}

/// A window of 20 results, and 2 seconds open.
impl Default for Breaker {
    fn default() -> Self {
        Self::new(20, Duration::from_secs(2))
    }
}

/// The copy is another breaker: it does not take this one's permits.
impl Clone for Breaker {
    fn clone(&self) -> Self {
        Self { era: Arc::default(), ..*self }
    }
}

impl Breaker {
    /// The most results that a window holds.
    pub const WINDOW_MAX: u32 = u64::BITS;

    /// Opens for `open_for` when half of the last `window` attempts failed.
    ///
    /// # Panics
    /// Unless `window` is from 1 to [`Self::WINDOW_MAX`].
    pub fn new(window: u32, open_for: Duration) -> Self {
        assert!((1..=Self::WINDOW_MAX).contains(&window), "the window holds 1 to 64 results");
        let (circuit, era) = (Circuit::Closed, Arc::default());
        Self { window, open_for, circuit, era, failures: 0, results: 0 }
    }

    /// The state that the last call left it in.
    pub fn circuit(&self) -> Circuit {
        self.circuit
    }

    /// `None` means: send nothing.
    pub fn admit(&mut self, now: Duration) -> Option<Permit> {
        match self.circuit {
            Circuit::Closed => {}
            Circuit::Open { until } if now >= until => self.switch(Circuit::HalfOpen),
            // The probe was dropped without a result, so this request takes its place.
            Circuit::HalfOpen if Arc::strong_count(&self.era) == 1 => {}
            Circuit::Open { .. } | Circuit::HalfOpen => return None,
        }
        Some(Permit { era: self.era.clone() })
    }

    /// Counts a request's result. A timeout is a failure.
    ///
    /// Another breaker's permit counts for nothing. Nor does one from before the circuit last
    /// changed, so that a slow answer is not taken for the probe's.
    pub fn record(&mut self, permit: Permit, succeeded: bool, now: Duration) {
        if !Arc::ptr_eq(&permit.era, &self.era) {
            return;
        }
        let open = Circuit::Open { until: now.saturating_add(self.open_for) };
        if self.circuit == Circuit::HalfOpen {
            return self.switch(if succeeded { Circuit::Closed } else { open });
        }
        let kept = u64::MAX >> (u64::BITS - self.window);
        self.failures = ((self.failures << 1) | u64::from(!succeeded)) & kept;
        self.results = (self.results + 1).min(self.window);
        if self.results == self.window && 2 * self.failures.count_ones() >= self.window {
            self.switch(open);
        }
    }

    fn switch(&mut self, circuit: Circuit) {
        *self = Self { circuit, era: Arc::default(), failures: 0, results: 0, ..*self };
    }
}
