//! The shop's database, whose transactions run one at a time.

use std::cell::{Cell, RefCell};

use crate::grade::harness::Harness;
use crate::grade::protocol::{Settlement, StoreOperation};
use crate::grade::rows::Rows;
use crate::sim::Mailbox;

#[derive(Default)]
pub struct Database {
    rows: RefCell<Rows>,
    /// The process that has a transaction open.
    holder: Cell<Option<u32>>,
    waiting: RefCell<Vec<Mailbox<()>>>,
}

impl Database {
    pub fn apply(&self, harness: &Harness, operation: StoreOperation) -> Settlement {
        self.rows.borrow_mut().apply(operation, harness.world.now_us()).reply
    }

    /// A crash ends the open transaction, and those waiting are in the same process.
    pub async fn begin(&self, harness: &Harness, process: u32) {
        while self.holder.get().is_some_and(|holder| harness.is_alive(holder)) {
            let turn = Mailbox::new(&harness.world);
            self.waiting.borrow_mut().push(turn.clone());
            turn.receive().await;
            if !harness.is_alive(process) {
                return;
            }
        }
        self.holder.set(Some(process));
    }

    pub fn end(&self) {
        self.holder.set(None);
        for turn in self.waiting.take() {
            turn.send(());
        }
    }
}
