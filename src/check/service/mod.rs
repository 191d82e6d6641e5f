//! A real server or webhook receiver, which meets its checks one after another.
//!
//! A check is a plain function that reads like its story. When it needs an event that has not
//! happened yet, it stops. At the next step all is played again from the recorded events, and only
//! the commands beyond those already given are new.

mod stage;

mod scene;

mod payments;
mod webhooks;

use self::scene::Scene;
use self::stage::{Record, Stage, Stop};
use super::options::{CheckTarget, Options};
use super::outcome::CheckOutcome;
use super::protocol::{CheckTurn, Event, Hindrance};
use crate::time::Micros;
use crate::webhook::Signer;

pub struct Service {
    options: Options,
    began_us: Micros,
    records: Vec<Record>,
    commands_given: usize,
    pub outcomes: Vec<CheckOutcome>,
}

impl Service {
    pub fn new(options: Options, began_us: Micros) -> Self {
        Self { options, began_us, records: Vec::new(), commands_given: 0, outcomes: Vec::new() }
    }

    pub fn hear(&mut self, event: Event, at_us: Micros) {
        self.records.push(Record { at_us, event: Some(event) });
    }

    pub fn step(&mut self, at_us: Micros) -> CheckTurn {
        self.records.push(Record { at_us, event: None });
        let stage = Stage::new(&self.options, &self.records, self.began_us);
        let signer = Signer::new(self.options.scheme, &self.options.secret);
        let (stop, mut stage) = match (self.options.target, signer) {
            (CheckTarget::Webhook, Ok(signer)) => webhooks::Webhooks::new(stage, signer).play_all(),
            (CheckTarget::Webhook, Err(_)) => (Some(Stop::Hindered(Hindrance::BadSecret)), stage),
            _ => payments::Payments::new(stage).play_all(),
        };
        let commands = stage.commands.split_off(self.commands_given);
        self.commands_given += commands.len();
        self.outcomes = stage.into_outcomes();
        let (wake_us, hindrance) = match stop {
            Some(Stop::Pending { until_us }) => (Some(until_us), None),
            Some(Stop::Hindered(hindrance)) => (None, Some(hindrance)),
            _ => (None, None),
        };
        CheckTurn { commands, wake_us, ended: self.outcomes.len(), hindrance }
    }
}
