//! The learner gives a value to each of some settings: a slider's stop, a request, a place to crash.

use crate::level::position::{Position, choose};
use crate::level::rules::Rules;
use crate::params::Problem;

pub fn play(rules: &Rules, moves: &[&str], seed: u32) -> Result<Position, Problem> {
    let stops = |index: usize| -> Vec<&str> {
        rules.controls.get(index).map_or("", |(_, stops)| stops).split_whitespace().collect()
    };
    let mut changes = Vec::new();
    for (index, &made) in moves.iter().enumerate() {
        choose(made, &stops(index))?;
        changes.push((rules.controls[index].0.as_str(), made));
    }
    let options = stops(moves.len()).into_iter().map(str::to_owned).collect();
    Ok(Position { options, runs: rules.run(&changes, seed)?, paused_at: None })
}
