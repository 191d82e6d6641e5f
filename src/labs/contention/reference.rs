//! What the original simulator gives. `docs/models/contention.md` has the credit and the method.

use crate::retry::Backoff;
use crate::time::{MILLISECOND, SECOND};

/// Means and standard errors, with a header row.
pub const CSV: &str = include_str!("reference.csv");

/// The reference says nothing about another base or cap.
pub fn applies_to(backoff: &Backoff) -> bool {
    (backoff.base_us, backoff.cap_us) == (10 * MILLISECOND, 2 * SECOND)
}
