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
    pub cart_id: String,
    pub key: String,
    /// The shop crashes as soon as it has charged them.
    pub is_unlucky: Cell<bool>,
    pub is_trying: Cell<bool>,
    /// A request of theirs has reached the code.
    pub has_arrived: Cell<bool>,
    /// The `id` of the event by which they had heard a yes.
    pub acceptance: Cell<Option<u32>>,
    pub has_reached_bank: Cell<bool>,
    pub has_bank_failed: Cell<bool>,
    pub receipts: RefCell<Vec<Receipt>>,
    /// Their order has been asked for, and may still be on its way.
    pub is_ordering: Cell<bool>,
    pub has_order: Cell<bool>,
    /// Those on their way too.
    pub emails: Cell<u32>,
    pub has_email: Cell<bool>,
}

impl Customer {
    /// `cart_of` is the number of the customer who first bought this cart.
    pub fn new(number: u32, cents: u32, cart_of: u32) -> Self {
        let (cart_id, _) = IDENTITIES[cart_of as usize - 1];
        let (_, key) = IDENTITIES[number as usize - 1];
        Self { number, cents, cart_id: cart_id.into(), key: key.into(), ..Self::default() }
    }

    /// One of many, whose keys and carts sort as their numbers do.
    pub fn ranked(number: u32) -> Self {
        let cart_id = format!("cart_{number:02x}c7");
        let key = format!("{number:02x}d41b9e-3f60-4c85-a7e2-58b1c09f{number:04x}");
        Self { number, cents: 1_000 + 100 * number, cart_id, key, ..Self::default() }
    }

    pub fn bill(&self) -> Bill {
        Bill { customer: self.number, cents: self.cents }
    }

    pub fn entry(&self) -> Entry {
        let (cart_id, key) = (self.cart_id.clone(), self.key.clone());
        Entry::Checkout { cart_id, total: self.bill().euros(), key }
    }

    /// The text holds their key or the id of a payment of theirs.
    pub fn is_named_in(&self, text: &str) -> bool {
        let has_word = |id: String| words(text).any(|word| word == id);
        text.contains(&self.key)
            || self.receipts.borrow().iter().copied().map(receipt_id).any(has_word)
    }

    pub fn is_complete(&self) -> bool {
        !self.receipts.borrow().is_empty() && self.has_order.get() && self.has_email.get()
    }

    /// They have stopped trying, and either everything has happened or nothing has.
    pub fn is_settled(&self) -> bool {
        let has_begun = self.acceptance.get().is_some()
            || self.has_reached_bank.get()
            || self.is_ordering.get()
            || self.has_order.get();
        !self.is_trying.get() && (self.is_complete() || !has_begun)
    }
}
