//! The email provider sends whatever reaches it, unless it has seen the key before.

use std::cell::RefCell;
use std::collections::BTreeSet;

use serde::Serialize;
use tsify::Tsify;

use super::broker::HandlerError;
use crate::sim::{Fault, Lane, Leg, World};
use crate::time::{MILLISECOND, Micros};

pub const MAILER: Lane = "mailer";
/// The fault site of a request to the provider.
pub const EMAIL: &str = "email";

/// Writing an email takes this long, and so does giving up on an answer.
const WAIT_US: Micros = 200 * MILLISECOND;

#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum MailerFact {
    /// The message that asks for an email.
    SendEmail {
        key: Option<String>,
    },
    /// The sender heard nothing back.
    EmailFailed,
    EmailSent,
    /// It knows the key, so nothing is sent.
    EmailDeduplicated,
    /// The message that answers.
    EmailAccepted,
}

pub struct Mailer<F> {
    world: World<F>,
    /// The chance that a request never reaches it.
    lose: f64,
    keys: RefCell<BTreeSet<String>>,
}

impl<F: Clone + From<MailerFact> + 'static> Mailer<F> {
    pub fn new(world: &World<F>, lose: f64) -> Self {
        Self { world: world.clone(), lose, keys: RefCell::default() }
    }

    pub async fn send(
        &self,
        from: Lane,
        customer: u32,
        key: Option<String>,
    ) -> Result<(), HandlerError> {
        let world = &self.world;
        world.sleep(WAIT_US).await;
        let leg = Leg { name: EMAIL, from, to: MAILER, risks: vec![(Fault::Lose, self.lose)] };
        let request = MailerFact::SendEmail { key: key.clone() }.into();
        let transits_us = world.send(&leg, world.next_site(EMAIL, customer), WAIT_US, request);
        let Some(&transit_us) = transits_us.first() else {
            world.sleep(WAIT_US).await;
            world.note(from, customer, MailerFact::EmailFailed.into());
            return Err(HandlerError::Timeout);
        };
        world.sleep(transit_us).await;
        let known = key.is_some_and(|key| !self.keys.borrow_mut().insert(key));
        let fact = if known { MailerFact::EmailDeduplicated } else { MailerFact::EmailSent };
        world.note(MAILER, customer, fact.into());
        world.carry(MAILER, from, customer, transit_us, MailerFact::EmailAccepted.into()).await;
        Ok(())
    }
}
