//! How long to wait before a retry.

use std::time::Duration;

use crate::choice;
use crate::time::{Micros, between, duration, micros};

choice! {
    /// Below, `v` is the base doubled once per earlier retry, up to the cap.
    pub enum Strategy {
        /// No wait. Deliberately broken: it adds load just when the server has too much.
        Immediate = "immediate",
        /// Always the base.
        Fixed = "fixed",
        /// Exactly `v`.
        Exponential = "exponential",
        /// `v` plus up to one base of jitter: the textbook recipe.
        Additive = "additive",
        /// Anywhere from 0 to `v`.
        Full = "full",
        /// Anywhere from half of `v` to `v`.
        Equal = "equal",
        /// Anywhere from the base to three times the previous wait.
        Decorrelated = "decorrelated",
    }
}

/// The waits between attempts, in whole microseconds. By default [`Strategy::Additive`], from
/// 300 ms up to 30 s.
///
/// Growing waits give a struggling server room. They do not separate clients that failed
/// together: those come back together, only later. Jitter, a random part in each wait, does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Backoff {
    /// How the waits grow, and how much of each is random.
    pub strategy: Strategy,
    /// Where the waits start.
    pub base: Duration,
    /// No wait is longer than this.
    pub cap: Duration,
}

impl Default for Backoff {
    fn default() -> Self {
        let (base, cap) = (Duration::from_millis(300), Duration::from_secs(30));
        Self { strategy: Strategy::Additive, base, cap }
    }
}

impl Backoff {
    /// The wait before retry number `retry`, counted from 0.
    ///
    /// `previous` is what this gave for the retry before, and is ignored for the first.
    /// `roll` is a random number from 0 to 1: the ends give the shortest and the longest wait.
    pub fn wait(&self, retry: u32, previous: Duration, roll: f64) -> Duration {
        duration(self.in_micros().wait_us(retry, micros(previous), roll))
    }

    /// The endless sequence of waits, drawing once from `roll` for each.
    pub fn waits(self, mut roll: impl FnMut() -> f64) -> impl Iterator<Item = Duration> {
        (0..=u32::MAX).scan(Duration::ZERO, move |previous, retry| {
            *previous = self.wait(retry, *previous, roll());
            Some(*previous)
        })
    }

    #[inline]
    pub(crate) fn in_micros(&self) -> MicroBackoff {
        MicroBackoff {
            strategy: self.strategy,
            base_us: micros(self.base),
            cap_us: micros(self.cap),
        }
    }
}

/// A [`Backoff`] in the simulator's unit of time.
#[derive(Clone, Copy)]
pub(crate) struct MicroBackoff {
    strategy: Strategy,
    base_us: Micros,
    cap_us: Micros,
}

impl MicroBackoff {
    #[inline(always)]
    pub(crate) fn wait_us(&self, retry: u32, previous_us: Micros, roll: f64) -> Micros {
        let Self { strategy, base_us, cap_us } = *self;
        let past_cap = base_us > cap_us.unbounded_shr(retry);
        let doubled_us = if past_cap { cap_us } else { base_us.unbounded_shl(retry) };
        let (shortest_us, longest_us) = match strategy {
            Strategy::Immediate => (0, 0),
            Strategy::Fixed => (base_us, base_us),
            Strategy::Exponential => (doubled_us, doubled_us),
            Strategy::Additive => {
                // Clipping at the cap would line all clients up again, so the band slides down.
                let longest_us = doubled_us.saturating_add(base_us).min(cap_us);
                (longest_us.saturating_sub(base_us), longest_us)
            }
            Strategy::Full => (0, doubled_us),
            Strategy::Equal => (doubled_us / 2, doubled_us),
            Strategy::Decorrelated => {
                let previous_us = if retry == 0 { base_us } else { previous_us };
                (base_us, (3 * previous_us.min(Micros::MAX / 3)).max(base_us))
            }
        };
        between(shortest_us, longest_us, roll).min(cap_us)
    }
}
