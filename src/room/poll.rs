//! A question: a vote, perhaps a second after discussion, and the answer.

use std::collections::BTreeMap;

use serde::Serialize;
use tsify::Tsify;

use super::protocol::{RoomCommand, RoomRefusal, Seat};

const OPTIONS_MAX: u32 = 12;

type Ballots = BTreeMap<Seat, u32>;

pub struct Poll {
    options: u32,
    first: Ballots,
    second: Option<Ballots>,
    /// The latest vote has ended, and may be shown.
    is_counted: bool,
    /// The projector has begun to give the answer.
    is_closed: bool,
    answers: Vec<u32>,
}

/// A poll on the projector.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct RoomPoll {
    /// In the latest vote.
    pub voted: usize,
    pub is_second: bool,
    pub is_counted: bool,
    pub is_closed: bool,
    /// Only votes that have ended.
    pub histograms: Vec<RoomHistogram>,
    /// The right options, once revealed.
    pub answers: Vec<u32>,
}

#[derive(Serialize, Tsify)]
pub struct RoomHistogram {
    pub counts: Vec<usize>,
    pub total: usize,
    pub right: usize,
}

/// A poll on a phone, which never learns how others voted.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct RoomBallot {
    pub is_open: bool,
    pub is_second: bool,
    pub choice: Option<u32>,
    pub answers: Vec<u32>,
}

impl Poll {
    pub fn new(options: u32) -> Self {
        Self {
            options: options.min(OPTIONS_MAX),
            first: Ballots::new(),
            second: None,
            is_counted: false,
            is_closed: false,
            answers: Vec::new(),
        }
    }

    pub fn options(&self) -> u32 {
        self.options
    }

    pub fn is_second(&self) -> bool {
        self.second.is_some()
    }

    fn latest(&self) -> &Ballots {
        self.second.as_ref().unwrap_or(&self.first)
    }

    /// A seat has one ballot, which it may change until the count.
    pub fn vote(&mut self, seat: Seat, option: u32) -> Result<(), RoomRefusal> {
        if self.is_counted {
            return Err(RoomRefusal::MovedOn);
        }
        if option >= self.options {
            return Err(RoomRefusal::Malformed);
        }
        self.second.as_mut().unwrap_or(&mut self.first).insert(seat, option);
        Ok(())
    }

    /// What a clicker's press forward does. With nothing, it is time for the answer.
    pub fn forward(&self) -> Option<RoomCommand> {
        match (self.is_counted, self.is_second()) {
            _ if self.is_closed || self.latest().is_empty() => None,
            (false, _) => Some(RoomCommand::Count),
            (true, false) => Some(RoomCommand::Revote),
            (true, true) => None,
        }
    }

    /// A second vote that has ballots is not taken back, since they would be lost.
    pub fn back(&self) -> Option<RoomCommand> {
        let is_unused = self.second.as_ref().is_some_and(Ballots::is_empty);
        (!self.is_closed && (self.is_counted || is_unused)).then_some(RoomCommand::Back)
    }

    pub fn steer(&mut self, command: RoomCommand) {
        if Some(command) != self.forward() && Some(command) != self.back() {
            return;
        }
        match command {
            RoomCommand::Revote => self.second = Some(Ballots::new()),
            RoomCommand::Back if !self.is_counted => self.second = None,
            _ => {}
        }
        self.is_counted = !self.is_counted;
    }

    /// Voting ends when the answer has begun to play, and `answers` come when it has been shown.
    /// A question that was passed over without a vote opens again.
    pub fn reveal(&mut self, has_begun: bool, answers: &[u32]) {
        if has_begun {
            (self.is_closed, self.is_counted) = (true, true);
            self.second.take_if(|ballots| ballots.is_empty());
            if !answers.is_empty() {
                self.answers = (0..self.options).filter(|one| answers.contains(one)).collect();
            }
        } else if self.first.is_empty() {
            *self = Self::new(self.options);
        }
    }

    fn histogram(&self, ballots: &Ballots) -> RoomHistogram {
        let count = |option| ballots.values().filter(|&&choice| choice == option).count();
        RoomHistogram {
            counts: (0..self.options).map(count).collect(),
            total: ballots.len(),
            right: self.answers.iter().copied().map(count).sum(),
        }
    }

    pub fn on_projector(&self) -> RoomPoll {
        let ended = usize::from(self.is_second()) + usize::from(self.is_counted);
        let votes = [&self.first].into_iter().chain(&self.second).take(ended);
        RoomPoll {
            voted: self.latest().len(),
            is_second: self.is_second(),
            is_counted: self.is_counted,
            is_closed: self.is_closed,
            histograms: votes
                .filter(|one| !one.is_empty())
                .map(|one| self.histogram(one))
                .collect(),
            answers: self.answers.clone(),
        }
    }

    pub fn on_phone(&self, seat: Seat) -> RoomBallot {
        // Whoever sat out the second vote still learns how their first one did.
        let first = self.first.get(&seat).filter(|_| self.is_closed);
        RoomBallot {
            is_open: !self.is_counted,
            is_second: self.is_second(),
            choice: self.latest().get(&seat).or(first).copied(),
            answers: self.answers.clone(),
        }
    }
}
