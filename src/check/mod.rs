//! `riprova check`: the code lab's checks, aimed at a real program over real HTTP.
//!
//! Like the rest of the core it does no I/O. A host tells [`Checker::hear`] what the program did,
//! asks [`Checker::step`] what to do about it, and carries out each [`HostCommand`]. The verdicts are a
//! function of those events and their times alone.
//!
//! No rule here is called through a `dyn` or a function pointer: the build can drop only directly
//! called code from the page's copy of the core.

// Each module uses only those above it.
mod options;
mod protocol;
mod trace;

mod outcome;

mod client;
mod service;

#[cfg(test)]
mod tests;

pub use options::{CheckTarget, Options};
pub use outcome::{CheckOutcome, CheckResult, Doubt, Offence};
pub use protocol::{
    Call, CheckTurn, Event, Hindrance, HostCommand, HostRequest, HostResponse, Overtaking,
};

use crate::time::Micros;

pub struct Checker(Checks);

enum Checks {
    Client(Box<client::Client>),
    Service(service::Service),
}

impl Checker {
    /// Times are since 1970, because signatures and `Retry-After` carry dates.
    pub fn new(options: Options, now_us: Micros) -> Self {
        Self(match options.target {
            CheckTarget::Client => Checks::Client(Box::new(client::Client::new(options))),
            _ => Checks::Service(service::Service::new(options, now_us)),
        })
    }

    pub fn hear(&mut self, event: Event, now_us: Micros) {
        match &mut self.0 {
            Checks::Client(client) => client.hear(event, now_us),
            Checks::Service(service) => service.hear(event, now_us),
        }
    }

    /// Call it after each event, and at the time that the last turn named.
    pub fn step(&mut self, now_us: Micros) -> CheckTurn {
        match &mut self.0 {
            Checks::Client(client) => client.step(now_us),
            Checks::Service(service) => service.step(now_us),
        }
    }

    /// Of the checks that have ended. A pass stands only once the last turn is over.
    pub fn outcomes(&self) -> &[CheckOutcome] {
        match &self.0 {
            Checks::Client(client) => &client.outcomes,
            Checks::Service(service) => &service.outcomes,
        }
    }
}
