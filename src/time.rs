//! Inside the simulator, time is a whole number of microseconds: exact, small and quick to add.

use std::time::Duration;

/// An instant or a duration, in microseconds.
#[cfg_attr(feature = "playground", tsify::declare)]
pub type Micros = u64;

pub const MILLISECOND: Micros = 1_000;
pub const SECOND: Micros = 1_000 * MILLISECOND;
pub const HOUR: Micros = 3_600 * SECOND;

/// The point that lies `fraction` (0 to 1) of the way from `low` to `high`.
#[inline(always)]
pub fn between(low: Micros, high: Micros, fraction: f64) -> Micros {
    let width = high - low;
    // Past 2^53 the product is rounded, possibly upwards.
    low + ((width as f64 * fraction) as Micros).min(width)
}

/// The same span, as the library's interface takes it.
#[inline]
pub const fn duration(span_us: Micros) -> Duration {
    Duration::from_micros(span_us)
}

/// Rounded down. More than 584,000 years saturates.
#[inline]
pub fn micros(span: Duration) -> Micros {
    span.as_secs().saturating_mul(SECOND).saturating_add(span.subsec_micros().into())
}

#[cfg(test)]
mod tests {
    #[cfg(target_arch = "wasm32")]
    use wasm_bindgen_test::wasm_bindgen_test as test;

    use super::*;

    #[cfg(target_arch = "wasm32")]
    wasm_bindgen_test::wasm_bindgen_test_configure!(run_in_browser);

    #[test]
    fn microseconds_survive_a_round_trip_and_longer_spans_saturate() {
        for span_us in [0, 1, SECOND - 1, SECOND, HOUR + 1, Micros::MAX] {
            assert_eq!(micros(duration(span_us)), span_us);
        }
        assert_eq!(micros(Duration::from_nanos(1_999)), 1);
        assert_eq!(micros(Duration::MAX), Micros::MAX);
    }
}
