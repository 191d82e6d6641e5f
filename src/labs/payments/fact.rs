//! What can happen to a payment.

use serde::Serialize;
use tsify::Tsify;

use crate::sim::Lane;
use crate::time::Micros;

pub const CUSTOMER: Lane = "customer";
pub const SERVER: Lane = "server";
pub const BANK: Lane = "bank";

/// One thing that a customer means to pay for, once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Tsify)]
pub struct Order {
    /// Among that customer's orders, counted from 1.
    pub number: u32,
    pub cents: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Tsify)]
pub struct Receipt {
    /// The bank's number for the charge.
    pub charge: u32,
    pub cents: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Tsify)]
pub struct Answer {
    pub status: u16,
    pub receipt: Option<Receipt>,
    pub replayed: bool,
}

impl Answer {
    pub fn accept(receipt: Receipt) -> Self {
        Self { receipt: Some(receipt), ..Self::bare(201) }
    }

    pub fn replay(receipt: Receipt) -> Self {
        Self { replayed: true, ..Self::accept(receipt) }
    }

    pub fn bare(status: u16) -> Self {
        Self { status, receipt: None, replayed: false }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
#[serde(tag = "type", rename_all = "kebab-case", rename_all_fields = "camelCase")]
pub enum PaymentFact {
    // Messages.
    Pay {
        order: Order,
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

    // The customer.
    TimedOut,
    Waits {
        wait_us: Micros,
    },
    Confirmed {
        order: Order,
    },
    /// A final no.
    Refused {
        order: Order,
        status: u16,
    },
    /// The customer stops without a final answer.
    GaveUp {
        order: Order,
    },
    /// Nothing fails any more and every lease has lapsed, yet there is still no final answer.
    Stuck {
        order: Order,
    },

    // The server's store.
    NotFound {
        key: String,
    },
    Claimed {
        key: String,
        lapses_us: Option<Micros>,
    },
    Saved {
        key: String,
        receipt: Receipt,
        expires_us: Micros,
    },
    LeaseLost {
        key: String,
    },

    // The bank.
    Charged {
        order: Order,
        receipt: Receipt,
    },
    AlreadyCharged {
        receipt: Receipt,
    },
}

impl From<Answer> for PaymentFact {
    fn from(answer: Answer) -> Self {
        Self::Answered { answer }
    }
}
