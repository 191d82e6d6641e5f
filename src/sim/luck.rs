//! Keyed randomness: both sides of a lab meet the same luck.
//!
//! A draw depends on the seed and on what it is for, never on how many draws came before. With a
//! sequential generator, one side drawing jitter would shift every later loss on that side.

use crate::time::{Micros, between};

/// The draws for one purpose, such as "service time".
#[derive(Clone, Copy, Debug)]
pub struct Luck(u64);

impl Luck {
    pub fn new(seed: u32) -> Self {
        Self(mix(u64::from(seed)))
    }

    /// Draws that are independent of those for any other purpose.
    pub fn of(self, purpose: &str) -> Self {
        Self(purpose.bytes().fold(self.0, |state, byte| mix(state ^ u64::from(byte))))
    }

    /// 64 random bits for the `nth` time that `subject` (a client, a message) needs them.
    #[inline(always)]
    pub fn bits(self, subject: u32, nth: u32) -> u64 {
        let position = (u64::from(subject) << 32) | u64::from(nth);
        mix(self.0.wrapping_add(position.wrapping_mul(GOLDEN_GAMMA)))
    }

    /// Uniform from 0, included, to 1, excluded.
    #[inline(always)]
    pub fn roll(self, subject: u32, nth: u32) -> f64 {
        (self.bits(subject, nth) >> 11) as f64 / (1u64 << 53) as f64
    }

    #[inline]
    pub fn between(self, low_us: Micros, high_us: Micros, subject: u32, nth: u32) -> Micros {
        between(low_us, high_us, self.roll(subject, nth))
    }

    /// Like [`Self::between`] for a span under 71 minutes, in whole numbers only: for crowds.
    #[inline(always)]
    pub fn within(self, low_us: Micros, high_us: Micros, subject: u32, nth: u32) -> Micros {
        debug_assert!(high_us - low_us <= Micros::from(u32::MAX));
        low_us + ((self.bits(subject, nth) >> 32).wrapping_mul(high_us - low_us) >> 32)
    }
}

/// A seed that nobody chose, short enough to copy from a projector.
pub fn fresh_seed() -> Result<u32, getrandom::Error> {
    Ok(getrandom::u32()? % 1_000_000)
}

const GOLDEN_GAMMA: u64 = 0x9e37_79b9_7f4a_7c15;

/// One step of SplitMix64 (Steele, Lea and Flood, 2014).
#[inline(always)]
fn mix(state: u64) -> u64 {
    let z = state.wrapping_add(GOLDEN_GAMMA);
    let z = (z ^ (z >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    z ^ (z >> 31)
}
