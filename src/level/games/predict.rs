//! The learner names one of the round's outcomes, and the run says which it is.

use super::respond;
use crate::labs::http::classify;
use crate::level::position::{Position, choose};
use crate::level::rules::Rules;
use crate::params::Problem;

/// Runs the round with no answer given, as a presenter does.
const WATCH: &str = "watch";

pub fn play(rules: &Rules, moves: &[&str], seed: u32) -> Result<Position, Problem> {
    let mut options: Vec<&str> = rules.outcomes.iter().map(|(name, _)| name.as_str()).collect();
    for &made in moves {
        if made != WATCH || options.is_empty() {
            choose(made, &options)?;
        }
        options.clear();
    }
    // That lab only gives a verdict, so there would be nothing to watch.
    if rules.lab.name == classify::LAB.name {
        let run = respond::stage(rules, moves.first().copied(), seed)?;
        return Ok(Position::of(Box::new(run), &options));
    }
    let options = options.into_iter().map(str::to_owned).collect();
    Ok(Position { options, runs: rules.run(&[], seed)?, paused_at: None })
}
