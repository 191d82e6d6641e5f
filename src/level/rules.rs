//! One round of a level, as far as the core needs it. `docs/levels.md` has the format.

use super::condition::holds;
use super::figures::RoundFigures;
use crate::choice;
use crate::contract::Lab;
use crate::labs;
use crate::params::{Field, Pairs, Problem, Settings};
use crate::report::Run;

choice! {
    /// What a move is.
    pub enum Game {
        /// A value for each of some settings of a lab.
        Controls = "controls",
        /// The name of the outcome that the learner expects.
        Predict = "predict",
        /// Letting a message in flight pass, or cutting it.
        Intercept = "intercept",
        /// Which of two copies of a request runs its next line.
        Interleave = "interleave",
        /// Which webhook to send next.
        Deliver = "deliver",
    }
}

const GAME: Field<Game> = Field::choice("game", "controls");
const SEEDS: Field<u32> = Field::count("seeds", "1", 1, 20);

pub struct Rules {
    pub game: Game,
    pub lab: &'static Lab,
    /// One for each side.
    pub sides: Vec<Settings>,
    pub seeds: u32,
    /// Each setting that the learner moves, with its stops.
    pub controls: Vec<(String, String)>,
    /// The moves on offer, in a game that has more.
    cards: String,
    goal: String,
    /// Each name with its condition, in order.
    pub outcomes: Vec<(String, String)>,
}

impl Rules {
    pub fn parse(query: &str) -> Result<Self, Problem> {
        let mut pairs = Pairs::parse(query)?;
        let mut text = |name| pairs.take(name).unwrap_or_default();
        let lab = labs::find(&text("lab"))?;
        let first = lab.defaults().with_query(&text("settings"))?;
        let (cards, goal) = (text("cards"), text("goal"));
        let second = pairs.take("against").map(|changes| first.with_query(&changes)).transpose()?;
        let group = |pairs: &Pairs, prefix: &str| {
            let member = |(name, value): &(String, String)| {
                Some((name.strip_prefix(prefix)?.to_owned(), value.clone()))
            };
            pairs.0.iter().filter_map(member).collect()
        };
        Ok(Self {
            game: GAME.parse(pairs.take(GAME.name()).as_deref())?,
            seeds: SEEDS.parse(pairs.take(SEEDS.name()).as_deref())?,
            lab,
            sides: [first].into_iter().chain(second).collect(),
            controls: group(&pairs, "controls."),
            outcomes: group(&pairs, "outcomes."),
            cards,
            goal,
        })
    }

    pub fn cards(&self) -> Vec<&str> {
        self.cards.split_whitespace().collect()
    }

    /// Runs every side, with these names set to these values.
    pub fn run(&self, changes: &[(&str, &str)], seed: u32) -> Result<Vec<Box<dyn Run>>, Problem> {
        let mut runs = Vec::new();
        for mut settings in self.sides.iter().cloned() {
            for (name, value) in changes {
                settings.set(name, value)?;
            }
            runs.push(self.lab.run(&settings, seed)?);
        }
        Ok(runs)
    }

    /// A prediction has no goal but to name the outcome.
    pub fn is_met(&self, figures: &RoundFigures, moves: &[&str]) -> Result<bool, Problem> {
        match self.game {
            Game::Predict => Ok(self.outcome(figures, moves)? == moves.first().copied()),
            _ => holds(&self.goal, figures, moves),
        }
    }

    pub fn outcome(&self, figures: &RoundFigures, moves: &[&str]) -> Result<Option<&str>, Problem> {
        for (name, condition) in &self.outcomes {
            if holds(condition, figures, moves)? {
                return Ok(Some(name));
            }
        }
        Ok(None)
    }
}
