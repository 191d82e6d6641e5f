//! The HTTP request that carries an event, and whatever answers it.

use std::pin::Pin;
use std::rc::Rc;

use super::{OrderEvent, Reply};
use crate::time::{Micros, SECOND};
use crate::webhook::{Message, Scheme, Signer};

/// Shared by the provider and the receiver, and unknown to the forger.
pub const SECRET: &str = "whsec_cmlwcm92YS1leGFtcGxlLXNlY3JldCEh";

/// A run starts at this many seconds since 1970.
pub const START_S: u64 = 1_800_000_000;

/// A receiver, as the provider and the forger see it.
pub type Endpoint = Rc<dyn Fn(Delivery) -> Pin<Box<dyn Future<Output = Reply>>>>;

/// A request in the Standard Webhooks scheme.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Delivery {
    /// `webhook-id`.
    pub id: String,
    /// `webhook-timestamp`.
    pub timestamp_s: u64,
    /// `webhook-signature`.
    pub signature: String,
    pub body: String,
    /// What the body says, true or not.
    pub event: OrderEvent,
}

impl Delivery {
    pub fn signed(event: OrderEvent, timestamp_s: u64) -> Self {
        let (id, body) = (event.id(), event.body());
        let signature = signer().sign(Message { id: &id, timestamp_s, body: body.as_bytes() });
        Self { id, timestamp_s, signature, body, event }
    }

    /// Another event under this delivery's signature.
    pub fn tampered(self, event: OrderEvent) -> Self {
        Self { id: event.id(), body: event.body(), event, ..self }
    }

    pub fn message(&self) -> Message<'_> {
        Message { id: &self.id, timestamp_s: self.timestamp_s, body: self.body.as_bytes() }
    }
}

pub fn signer() -> Signer {
    Signer::new(Scheme::Standard, SECRET).unwrap_or_else(|_| unreachable!("the secret is base64"))
}

/// The wall clock at an instant of the run.
pub fn clock_s(now_us: Micros) -> u64 {
    START_S + now_us / SECOND
}
