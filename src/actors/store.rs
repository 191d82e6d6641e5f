//! A server's table of idempotency keys, used in the right way or in the textbook recipe's.

use std::cell::RefCell;
use std::collections::BTreeMap;

use serde::Serialize;
use tsify::Tsify;

use super::bank::Receipt;
use crate::idempotency::{Claim, Lease, LeaseLost, Limits, Store};
use crate::sim::{Lane, World};
use crate::time::{Micros, duration};

#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
#[serde(tag = "type", rename_all = "kebab-case", rename_all_fields = "camelCase")]
pub enum StoreFact {
    /// A plain read finds nothing, and reserves nothing.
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
    /// The claim passed to another request before this one could save its result.
    LeaseLost {
        key: String,
    },
}

impl StoreFact {
    pub fn key(&self) -> &str {
        let (Self::NotFound { key }
        | Self::Claimed { key, .. }
        | Self::Saved { key, .. }
        | Self::LeaseLost { key }) = self;
        key
    }
}

pub struct KeyStore<F> {
    world: World<F>,
    lane: Lane,
    /// `None` is a claim that never lapses.
    lease_us: Option<Micros>,
    ttl_us: Micros,
    claims: RefCell<Store<Receipt>>,
    /// For [`Self::get`] and [`Self::set`]: a receipt and its expiry for each key.
    receipts: RefCell<BTreeMap<String, (Receipt, Micros)>>,
}

impl<F: From<StoreFact>> KeyStore<F> {
    pub fn new(world: &World<F>, lane: Lane, lease_us: Option<Micros>, ttl_us: Micros) -> Self {
        let (lease, ttl) = (duration(lease_us.unwrap_or(Micros::MAX)), duration(ttl_us));
        let limits = Limits { lease, ttl, keys_max: usize::MAX, ..Limits::default() };
        let claims = RefCell::new(Store::new(limits));
        Self { world: world.clone(), lane, lease_us, ttl_us, claims, receipts: RefCell::default() }
    }

    pub fn claim(&self, customer: u32, key: &str, cents: u32) -> Claim<Receipt> {
        let (now_us, client, payload) =
            (self.world.now_us(), customer.to_string(), cents.to_be_bytes());
        let claim = self.claims.borrow_mut().claim(&client, Some(key), &payload, duration(now_us));
        if let Claim::Granted(_) = claim {
            let lapses_us = self.lease_us.map(|lease_us| now_us + lease_us);
            self.note(customer, StoreFact::Claimed { key: key.to_owned(), lapses_us });
        }
        claim
    }

    pub fn complete(
        &self,
        customer: u32,
        key: &str,
        lease: Lease,
        receipt: Receipt,
    ) -> Result<(), LeaseLost> {
        let completed =
            self.claims.borrow_mut().complete(lease, receipt, duration(self.world.now_us()));
        match completed {
            Ok(()) => self.note_saved(customer, key, receipt),
            Err(LeaseLost) => self.note(customer, StoreFact::LeaseLost { key: key.to_owned() }),
        }
        completed
    }

    pub fn get(&self, customer: u32, key: &str) -> Option<Receipt> {
        let stored = self.receipts.borrow().get(key).copied();
        let live = stored.filter(|&(_, expires_us)| self.world.now_us() < expires_us);
        if live.is_none() {
            self.note(customer, StoreFact::NotFound { key: key.to_owned() });
        }
        live.map(|(receipt, _)| receipt)
    }

    pub fn set(&self, customer: u32, key: &str, receipt: Receipt) {
        self.receipts.borrow_mut().insert(key.to_owned(), (receipt, self.expiry_us()));
        self.note_saved(customer, key, receipt);
    }

    fn note_saved(&self, customer: u32, key: &str, receipt: Receipt) {
        let expires_us = self.expiry_us();
        self.note(customer, StoreFact::Saved { key: key.to_owned(), receipt, expires_us });
    }

    fn expiry_us(&self) -> Micros {
        self.world.now_us() + self.ttl_us
    }

    fn note(&self, customer: u32, fact: StoreFact) {
        self.world.note(self.lane, customer, fact.into());
    }
}
