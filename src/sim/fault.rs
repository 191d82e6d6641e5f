//! Faults are data: a click, a link, a counter-example and a regression test share one format.
//!
//! `lose.pay-reply.1.2` reads "lose the reply to customer 1's second `pay` request".

use std::fmt;

use serde::{Serialize, Serializer};

use crate::choice;
use crate::choice::Choice;

choice! {
    pub enum Fault {
        Lose = "lose",
        /// The message arrives after its sender has stopped waiting.
        Delay = "delay",
        /// A copy arrives just behind the message.
        Duplicate = "duplicate",
        /// The message is held back so that later ones overtake it, but still arrives in time.
        Reorder = "reorder",
        Crash = "crash",
        /// A crash after which the customer leaves instead of trying again.
        WalkAway = "walk-away",
    }
}

/// A place where a fault can strike. It is named by what happens there, not by when, so the same
/// site exists in every design that sends that message or takes that step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Site {
    pub name: &'static str,
    /// Whose story this is: a customer, a message, an event. Counted from 1.
    pub subject: u32,
    /// Which occurrence for that subject, counted from 1. A reply has its request's number.
    pub nth: u32,
    /// It answers the copy of a duplicated request.
    pub copy: bool,
}

impl fmt::Display for Site {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let copy = if self.copy { "b" } else { "" };
        write!(out, "{}.{}.{}{copy}", self.name, self.subject, self.nth)
    }
}

impl Serialize for Site {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.to_string())
    }
}

/// One fault at one site.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct InjectedFault {
    pub fault: Fault,
    pub site: Site,
}

impl InjectedFault {
    fn parse(text: &str, site_names: &[&'static str]) -> Option<Self> {
        let mut parts = text.split('.');
        let fault = Fault::named(parts.next()?)?;
        let name = parts.next()?;
        let name = site_names.iter().find(|known| **known == name)?;
        let subject = parts.next()?.parse().ok()?;
        let last = parts.next()?;
        let nth = last.strip_suffix('b').unwrap_or(last).parse().ok()?;
        let site = Site { name, subject, nth, copy: last.ends_with('b') };
        (parts.next().is_none() && subject > 0 && nth > 0).then_some(Self { fault, site })
    }
}

impl fmt::Display for InjectedFault {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}.{}", self.fault.name(), self.site)
    }
}

impl Serialize for InjectedFault {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.to_string())
    }
}

/// The scripted faults of a run, at most one per site.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Plan(pub Vec<InjectedFault>);

impl Plan {
    pub const FAULTS_MAX: usize = 50;

    /// Reads strikes separated by commas. `site_names` are the lab's, so a typo is refused.
    pub fn parse(text: &str, site_names: &[&'static str]) -> Option<Self> {
        let mut plan = Self::default();
        let text = text.to_ascii_lowercase();
        for part in text.split(',').map(str::trim).filter(|part| !part.is_empty()) {
            let placed = InjectedFault::parse(part, site_names)?;
            if plan.0.len() == Self::FAULTS_MAX || plan.fault_at(placed.site).is_some() {
                return None;
            }
            plan.0.push(placed);
        }
        Some(plan)
    }

    pub fn fault_at(&self, site: Site) -> Option<Fault> {
        self.0.iter().find(|placed| placed.site == site).map(|placed| placed.fault)
    }
}

impl fmt::Display for Plan {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let strikes: Vec<String> = self.0.iter().map(InjectedFault::to_string).collect();
        out.write_str(&strikes.join(","))
    }
}
