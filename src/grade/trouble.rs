//! The kinds of bad luck that a check searches through, and the sites where each can strike.

use crate::actors::customer::{REQUEST, RESPONSE};
use crate::actors::mailer::EMAIL;
use crate::sim::{Fault, Site};

pub const BANK_REQUEST: &str = "bank-request";
pub const BANK_RESPONSE: &str = "bank-response";
/// A supplied function at work. [`Fault::Delay`] slows it, and [`Fault::Lose`] makes it throw.
pub const WORK: &str = "work";

#[derive(Clone, Copy)]
pub enum Trouble {
    LostMessages,
    /// A request arrives twice or very late, or the queue delivers a message again.
    Repeats,
    Crashes,
    SlowWork,
    FailingWork,
}

impl Trouble {
    pub fn covers(self, site: Site, fault: Fault) -> bool {
        match (self, fault) {
            (Self::LostMessages, Fault::Lose) => matches!(site.name, REQUEST | RESPONSE),
            (Self::Repeats, Fault::Duplicate | Fault::Delay) => site.name != WORK,
            (Self::Crashes, Fault::Crash) => true,
            (Self::SlowWork, Fault::Delay) => site.name == WORK,
            (Self::FailingWork, Fault::Lose) => {
                matches!(site.name, BANK_REQUEST | BANK_RESPONSE | EMAIL | WORK)
            }
            _ => false,
        }
    }
}
