//! Goals and outcomes, as a level writes them: `charges>=2 confirmed=1`.

use std::cmp::Ordering::{self, Equal, Greater, Less};

use super::figures::RoundFigures;
use crate::params::{Problem, parse_decimal};

/// The longer signs come first, so that `>=` is not read as `>`.
const SIGNS: [(&str, &[Ordering]); 5] = [
    (">=", &[Greater, Equal]),
    ("<=", &[Less, Equal]),
    (">", &[Greater]),
    ("<", &[Less]),
    ("=", &[Equal]),
];

/// Whether every part of `condition` is true. A part compares two figures or numbers, or is
/// `move=NAME`: that move was made.
pub fn holds(condition: &str, figures: &RoundFigures, moves: &[&str]) -> Result<bool, Problem> {
    let mut all = true;
    // Every part is read, so that a misspelt figure is refused whatever the others say.
    for part in condition.split_whitespace() {
        all &= match part.strip_prefix("move=") {
            Some(name) => moves.contains(&name),
            None => compare(part, figures).ok_or_else(|| Problem::unknown("goal", part, vec![]))?,
        };
    }
    Ok(all)
}

fn compare(part: &str, figures: &RoundFigures) -> Option<bool> {
    let (sign, wanted) = SIGNS.iter().find(|(sign, _)| part.contains(sign))?;
    let (left, right) = part.split_once(sign)?;
    let value = |name: &str| figures.get(name).or_else(|| parse_decimal(name));
    Some(wanted.contains(&value(left)?.partial_cmp(&value(right)?)?))
}
