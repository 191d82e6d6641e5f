//! One customer of the graded shop, and how far their checkout has come.

use std::cell::{Cell, RefCell};

use crate::actors::bank::Receipt;
use crate::grade::ledger::{Bill, receipt_id};
use crate::grade::protocol::{Entry, words};

/// A cart's id and a key. The first two keys differ only at the end, so neither can be cut short.
const IDENTITIES: [(&str, &str); 5] = [
    ("cart_7f3a", "7c9e6679-7425-40de-944b-e07fc1f90ae7"),
    ("cart_b52e", "7c9e6679-7425-40de-944b-e07fc1f90ae2"),
    ("cart_19dc", "2f6d8c31-b9a4-4e07-8c15-a3b7d0e94f68"),
    ("cart_e608", "a83b5f92-61ce-47d3-b2f0-6c4e19d7a5b3"),
    ("cart_4ca1", "5d17c4e8-0a2b-49f6-a8d9-f2e6b3c07a41"),
];

#[derive(Default)]
pub struct Customer {
    /// The subject of their trace events, counted from 1.
    pub number: u32,
    pub cents: u32,
    pub cart_id: &'static str,
    pub key: &'static str,
    pub is_trying: Cell<bool>,
    /// A request of theirs has reached the code.
    pub has_arrived: Cell<bool>,
    pub heard_yes: Cell<bool>,
    pub has_bank_failed: Cell<bool>,
    pub receipts: RefCell<Vec<Receipt>>,
    /// Their order has been asked for, and may still be on its way.
    pub is_ordering: Cell<bool>,
    pub has_order: Cell<bool>,
    pub emails: Cell<u32>,
}

impl Customer {
    /// `cart_of` is the number of the customer who first bought this cart.
    pub fn new(number: u32, cents: u32, cart_of: u32) -> Self {
        let (cart_id, _) = IDENTITIES[cart_of as usize - 1];
        let (_, key) = IDENTITIES[number as usize - 1];
        Self { number, cents, cart_id, key, ..Self::default() }
    }

    pub fn bill(&self) -> Bill {
        Bill { customer: self.number, cents: self.cents }
    }

    pub fn entry(&self) -> Entry {
        let (cart_id, key) = (self.cart_id.to_owned(), self.key.to_owned());
        Entry::Checkout { cart_id, total: self.bill().euros(), key }
    }

    /// The text holds their key or the id of a payment of theirs.
    pub fn is_named_in(&self, text: &str) -> bool {
        let has_receipt = |&receipt| words(text).any(|word| word == receipt_id(receipt));
        text.contains(self.key) || self.receipts.borrow().iter().any(has_receipt)
    }

    pub fn is_complete(&self) -> bool {
        !self.receipts.borrow().is_empty() && self.has_order.get() && self.emails.get() > 0
    }

    /// They have stopped trying, and either everything has happened or nothing has.
    pub fn is_settled(&self) -> bool {
        let has_begun =
            self.heard_yes.get() || self.has_order.get() || !self.receipts.borrow().is_empty();
        !self.is_trying.get() && (self.is_complete() || !has_begun)
    }
}
