//! The referee of the course. A round's rules and a learner's moves are both data, and [`play`]
//! says what they lead to: the runs to draw, the moves now open, and whether the goal is met.

mod condition;
mod figures;
mod games;
mod position;
mod rules;

use serde::Serialize;
use tsify::Tsify;

use self::figures::RoundFigures;
use self::position::Position;
use self::rules::Rules;
use crate::params::Problem;
use crate::report::Report;

/// No round needs half as many.
const MOVES_MAX: u64 = 40;

/// Where a round stands after some moves.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Turn {
    /// The moves that may come next. With none, the round is over.
    pub options: Vec<String>,
    pub met: bool,
    /// Once it is over: the first of the round's outcomes that is true of it.
    pub outcome: Option<String>,
    /// One for each side.
    pub reports: Vec<Report>,
    #[tsify(type = "Record<string, number>")]
    pub figures: RoundFigures,
    /// The site of the message that waits for the next move.
    pub paused_at: Option<String>,
    /// How many seeds were tried, and on how many the goal was met. It must be met on all.
    pub seeds: u32,
    pub seeds_met: u32,
}

/// `rules` is a query, and `moves` a list with commas.
///
/// Of several seeds, the one reported is the first to miss the goal. So luck cannot win, and the
/// picture never shows a success beside a verdict of failure.
pub fn play(rules: &str, moves: &str, seed: u32) -> Result<Turn, Problem> {
    let rules = Rules::parse(rules)?;
    let moves = moves.to_ascii_lowercase();
    let moves: Vec<&str> = moves.split(',').map(str::trim).filter(|one| !one.is_empty()).collect();
    Problem::unless_within("values", moves.len() as u64, MOVES_MAX, &["moves"])?;

    let judged = |seed| -> Result<(Position, bool), Problem> {
        let position = rules.game.play(&rules, &moves, seed)?;
        let met = position.is_over() && rules.is_met(&position.figures(), &moves)?;
        Ok((position, met))
    };
    let (mut shown, mut met) = judged(seed)?;
    let seeds = if shown.is_over() { rules.seeds } else { 1 };
    let mut seeds_met = u32::from(met);
    for later in 1..seeds {
        let (position, also_met) = judged(seed.wrapping_add(later))?;
        seeds_met += u32::from(also_met);
        if met && !also_met {
            (shown, met) = (position, false);
        }
    }

    let figures = shown.figures();
    let outcome = if shown.is_over() { rules.outcome(&figures, &moves)? } else { None };
    let mut reports = Vec::new();
    for run in &shown.runs {
        reports.push(run.report()?);
    }
    let Position { options, paused_at, .. } = shown;
    let outcome = outcome.map(str::to_owned);
    Ok(Turn { options, met, outcome, reports, figures, paused_at, seeds, seeds_met })
}
