//! What can happen to a checkout. A subject is one customer with one basket.

use serde::Serialize;
use tsify::Tsify;

use crate::actors::bank::BankFact;
use crate::actors::broker::BrokerEvent;
use crate::actors::customer::CustomerFact;
use crate::actors::mailer::MailerFact;
use crate::facts;
use crate::sim::Lane;

pub const SHOP: Lane = "shop";

facts! {
    pub enum CheckoutFact {
        Customer(CustomerFact),
        Shop(ShopFact),
        Bank(BankFact),
        Mailer(MailerFact),
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum ShopFact {
    IntentSaved,
    /// One transaction marks the intent as paid and adds a row to the outbox.
    OutboxSaved,
    /// The recovery job takes up an intent that nobody finished.
    Recovering,
    /// The message to the queue.
    Publish,
    Queue {
        event: BrokerEvent,
    },
    OrderCreated,
    OrderExists,
    AlreadyEmailed,
}

impl From<BrokerEvent> for CheckoutFact {
    fn from(event: BrokerEvent) -> Self {
        Self::Shop(ShopFact::Queue { event })
    }
}
