//! The bank charges whenever it is asked, unless it has seen the key before.

use std::collections::BTreeMap;

use super::Receipt;

#[derive(Default)]
pub struct Bank {
    charges: u32,
    receipts: BTreeMap<String, Receipt>,
}

pub enum Charge {
    New(Receipt),
    Repeated(Receipt),
}

impl Bank {
    pub fn charge(&mut self, cents: u32, key: Option<&str>) -> Charge {
        if let Some(&receipt) = key.and_then(|key| self.receipts.get(key)) {
            return Charge::Repeated(receipt);
        }
        self.charges += 1;
        let receipt = Receipt { charge: self.charges, cents };
        if let Some(key) = key {
            self.receipts.insert(key.to_owned(), receipt);
        }
        Charge::New(receipt)
    }
}
