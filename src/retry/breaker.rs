//! A circuit breaker: stop calling a server that keeps failing.
//!
//! A budget holds back retries. A breaker holds back first attempts too, so the server gets real
//! silence and callers fail at once instead of after a timeout. The price is that some requests
//! that would have worked are never sent.
//!
//! ```
//! use riprova::retry::{Breaker, Circuit};
//!
//! let mut breaker = Breaker::new(2, 1_000);
//! for _ in 0..2 {
//!     let permit = breaker.admit(0).unwrap();
//!     breaker.record(permit, false, 0);
//! }
//! assert!(breaker.admit(999).is_none());
//!
//! let probe = breaker.admit(1_000).unwrap();
//! breaker.record(probe, true, 1_050);
//! assert_eq!(breaker.circuit(), Circuit::Closed);
//! ```

use crate::time::{Micros, SECOND};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Circuit {
    /// Requests pass.
    Closed,
    /// Nothing passes. The first request from `until_us` on is the probe.
    Open { until_us: Micros },
    /// One probe is out, and its result decides.
    HalfOpen,
}

/// Leave to send one request. Always hand it back to [`Breaker::record`], after a timeout too: a
/// half-open breaker waits for its probe.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Permit {
    era: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Breaker {
    window: u32,
    open_us: Micros,
    circuit: Circuit,
    /// Counts changes of circuit, so that a slow answer from before one is not taken for the probe's.
    era: u32,
    /// A bit for each recent result, the newest lowest: 1 is a failure.
    failures: u64,
    results: u32,
}

impl Default for Breaker {
    fn default() -> Self {
        Self::new(20, 2 * SECOND)
    }
}

impl Breaker {
    pub const WINDOW_MAX: u32 = u64::BITS;

    /// Opens for `open_us` when half of the last `window` attempts failed.
    ///
    /// # Panics
    /// Unless `window` is from 1 to [`Self::WINDOW_MAX`].
    pub fn new(window: u32, open_us: Micros) -> Self {
        assert!((1..=Self::WINDOW_MAX).contains(&window), "the window holds 1 to 64 results");
        Self { window, open_us, circuit: Circuit::Closed, era: 0, failures: 0, results: 0 }
    }

    pub fn circuit(&self) -> Circuit {
        self.circuit
    }

    /// `None` means: send nothing.
    pub fn admit(&mut self, now_us: Micros) -> Option<Permit> {
        match self.circuit {
            Circuit::Closed => {}
            Circuit::Open { until_us } if now_us >= until_us => self.switch(Circuit::HalfOpen),
            Circuit::Open { .. } | Circuit::HalfOpen => return None,
        }
        Some(Permit { era: self.era })
    }

    pub fn record(&mut self, permit: Permit, succeeded: bool, now_us: Micros) {
        if permit.era != self.era {
            return;
        }
        let open = Circuit::Open { until_us: now_us.saturating_add(self.open_us) };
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
        *self = Self { circuit, era: self.era.wrapping_add(1), failures: 0, results: 0, ..*self };
    }
}
