//! Time is a whole number of microseconds, so that sums are exact on every machine.

/// An instant or a duration, in microseconds.
#[tsify::declare]
pub type Micros = u64;

pub const MILLISECOND: Micros = 1_000;
pub const SECOND: Micros = 1_000 * MILLISECOND;
pub const HOUR: Micros = 3_600 * SECOND;

/// The point that lies `fraction` (0 to 1) of the way from `low` to `high`.
#[inline]
pub fn between(low: Micros, high: Micros, fraction: f64) -> Micros {
    let width = high - low;
    // Past 2^53 the product is rounded, possibly upwards.
    low + ((width as f64 * fraction) as Micros).min(width)
}
