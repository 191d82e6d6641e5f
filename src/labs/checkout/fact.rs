//! What can happen to a checkout. A subject is one customer with one basket.

use serde::Serialize;
use tsify::Tsify;

use crate::labs::broker::BrokerEvent;
use crate::labs::payments::{Answer, Receipt};
use crate::sim::Lane;
use crate::time::Micros;

pub const SHOP: Lane = "shop";
pub const MAILER: Lane = "mailer";

/// The audit reads only `Charged`, `OrderCreated`, `EmailSent`, `Confirmed` and `Stuck`, and what
/// interrupts a checkout. The rest is there to be read in a diagram.
#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
#[serde(tag = "type", rename_all = "kebab-case", rename_all_fields = "camelCase")]
pub enum CheckoutFact {
    // Messages.
    Checkout {
        cents: u32,
        key: Option<String>,
    },
    Answered {
        answer: Answer,
    },
    Charge {
        cents: u32,
        key: Option<String>,
    },
    Approved {
        receipt: Receipt,
    },
    Publish,
    SendEmail {
        key: Option<String>,
    },
    EmailAccepted,

    // The customer.
    TimedOut,
    Waits {
        wait_us: Micros,
    },
    Confirmed,
    /// The shop crashed, and the customer does not try again.
    WalkedAway,
    /// The customer stops without a confirmation.
    GaveUp,
    /// Nothing fails any more and every lease has lapsed, yet there is still no confirmation.
    Stuck,

    // The shop's database.
    IntentSaved,
    /// One transaction marks the intent as paid and adds a row to the outbox.
    OutboxSaved,
    /// The recovery job takes up an intent that nobody finished.
    Recovering,
    OrderCreated,
    OrderExists,
    AlreadyEmailed,
    /// The email provider did not answer.
    EmailFailed,

    // The bank.
    Charged {
        receipt: Receipt,
    },
    AlreadyCharged {
        receipt: Receipt,
    },

    // The email provider.
    EmailSent,
    EmailDeduplicated,

    Queue {
        event: BrokerEvent,
    },
}

impl From<Answer> for CheckoutFact {
    fn from(answer: Answer) -> Self {
        Self::Answered { answer }
    }
}

impl From<BrokerEvent> for CheckoutFact {
    fn from(event: BrokerEvent) -> Self {
        Self::Queue { event }
    }
}
