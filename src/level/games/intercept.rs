//! The learner is the network. Each message waits in flight until it is let through or cut, and
//! after one cut the run plays on by itself.

use crate::level::position::{Position, choose};
use crate::level::rules::Rules;
use crate::params::{Param, Problem};
use crate::sim::{Fault, InjectedFault, Site};

const START: &str = "pay";
const CUT: &str = "cut";
const PASS: &str = "pass";

pub fn play(rules: &Rules, moves: &[&str], seed: u32) -> Result<Position, Problem> {
    let mut runs = rules.run(&[], seed)?;
    let points = runs[0].trial().points;
    let mut messages = points.iter().filter(|point| point.options.contains(&Fault::Lose));

    let mut options: &[&str] = &[START];
    let mut waiting: Option<Site> = None;
    for &made in moves {
        choose(made, options)?;
        waiting = match waiting.filter(|_| made == CUT) {
            Some(site) => {
                let cut = InjectedFault { fault: Fault::Lose, site }.to_string();
                runs = rules.run(&[(Param::FAULTS, &cut)], seed)?;
                None
            }
            None => messages.next().map(|point| point.site),
        };
        options = if waiting.is_some() { &[CUT, PASS] } else { &[] };
    }
    let paused_at = waiting.map(|site| site.to_string());
    Ok(Position { paused_at, ..Position::of(runs.swap_remove(0), options) })
}
