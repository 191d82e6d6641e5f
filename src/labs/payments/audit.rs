//! Reads a trace the way an auditor would: what customers believe against what the bank did.

use serde::Serialize;
use tsify::Tsify;

use super::{Order, PaymentFact as Fact, Receipt};
use crate::choice;
use crate::labs::{SUBJECTS_SHOWN_MAX, Tally, Violation};
use crate::sim::{Shape, TraceEvent};
use crate::time::Micros;

pub const CHARGED_AT_MOST_ONCE: &str = "charged-at-most-once";
pub const CONFIRMED_MEANS_CHARGED: &str = "confirmed-means-charged";
pub const ANSWERED_EVENTUALLY: &str = "answered-eventually";

#[rustfmt::skip]
const METRICS: &[&str] = &[
    "attempts", "charges", "confirmed", "doubleCharged", "chargedUnconfirmed", "confirmedUncharged",
    "refused", "gaveUp", "believedCents", "chargedCents", "overchargedCents",
];

choice! {
    /// How the customer's belief about an order stands against the bank's ledger.
    pub enum Standing {
        Pending = "pending",
        Paid = "paid",
        /// Not charged, and the customer does not think otherwise.
        Unpaid = "unpaid",
        DoubleCharged = "double-charged",
        ChargedUnconfirmed = "charged-unconfirmed",
        ConfirmedUncharged = "confirmed-uncharged",
    }
}

choice! {
    pub enum Belief {
        Waiting = "waiting",
        Confirmed = "confirmed",
        Refused = "refused",
        GaveUp = "gave-up",
    }
}

/// An order as it stands from one instant on.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Balance {
    pub at_us: Micros,
    pub belief: Belief,
    pub charges: u32,
    pub charged_cents: u32,
    pub standing: Standing,
}

/// One order's line in the ledger.
#[derive(Debug, Serialize, Tsify)]
pub struct Account {
    pub customer: u32,
    pub order: Order,
    pub history: Vec<Balance>,
    /// What the server's store held because of this order's requests.
    pub store: Vec<StoreEntry>,
}

#[derive(Clone, Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct StoreEntry {
    pub key: String,
    pub from_us: Micros,
    /// When the lease lapses or the key expires. A later entry for the key replaces this one.
    pub until_us: Option<Micros>,
    /// Absent while the key is only claimed.
    pub receipt: Option<Receipt>,
}

pub struct Audit {
    /// For the first customers only.
    pub accounts: Vec<Account>,
    pub tally: Tally,
    pub violations: Vec<Violation>,
}

pub fn audit(trace: &[TraceEvent<Fact>]) -> Audit {
    let mut books =
        Books { customers: Vec::new(), tally: Tally::new(METRICS), violations: Vec::new() };
    for event in trace {
        books.enter(event);
    }
    let Books { customers, tally, violations } = books;
    let shown = customers.into_iter().take(SUBJECTS_SHOWN_MAX as usize + 1);
    Audit { accounts: shown.flatten().collect(), tally, violations }
}

struct Books {
    /// Indexed by customer, who are counted from 1.
    customers: Vec<Vec<Account>>,
    tally: Tally,
    violations: Vec<Violation>,
}

impl Books {
    fn enter(&mut self, event: &TraceEvent<Fact>) {
        let Some(fact) = &event.fact else { return };
        let believe = |belief| move |balance: &mut Balance| balance.belief = belief;
        match *fact {
            Fact::Pay { order, .. }
                if matches!(event.shape, Shape::Message { copy: false, .. }) =>
            {
                self.tally.add("attempts", event.at_us, 1);
                self.account(event, order);
            }
            Fact::Charged { order, receipt } => self.update(event, order, &|balance| {
                balance.charges += 1;
                balance.charged_cents += receipt.cents;
            }),
            Fact::Confirmed { order } => self.update(event, order, &believe(Belief::Confirmed)),
            Fact::Refused { order, .. } => self.update(event, order, &believe(Belief::Refused)),
            Fact::GaveUp { order } => self.update(event, order, &believe(Belief::GaveUp)),
            Fact::Stuck { .. } => self.violate(ANSWERED_EVENTUALLY, event),
            Fact::Claimed { ref key, lapses_us } => self.stored(event, key, lapses_us, None),
            Fact::Saved { ref key, receipt, expires_us } => {
                self.stored(event, key, Some(expires_us), Some(receipt));
            }
            _ => {}
        }
    }

    /// Every figure is a sum over orders, so a change to one order moves it by the difference.
    fn update(&mut self, event: &TraceEvent<Fact>, order: Order, change: &dyn Fn(&mut Balance)) {
        let history = &mut self.account(event, order).history;
        let before = history[history.len() - 1];
        let mut after = Balance { at_us: event.at_us, ..before };
        change(&mut after);
        after.standing = standing(after.belief, after.charges);
        history.push(after);

        for ((metric, old), (_, new)) in
            figures(order, before).into_iter().zip(figures(order, after))
        {
            if new != old {
                self.tally.add(metric, event.at_us, i64::from(new) - i64::from(old));
            }
        }
        match after.standing {
            Standing::DoubleCharged => self.violate(CHARGED_AT_MOST_ONCE, event),
            Standing::ConfirmedUncharged => self.violate(CONFIRMED_MEANS_CHARGED, event),
            _ => {}
        }
    }

    fn account(&mut self, event: &TraceEvent<Fact>, order: Order) -> &mut Account {
        let customer = event.subject;
        self.customers.resize_with(self.customers.len().max(customer as usize + 1), Vec::new);
        let accounts = &mut self.customers[customer as usize];
        let found = accounts.iter().position(|account| account.order.number == order.number);
        let index = found.unwrap_or_else(|| {
            let (at_us, belief, standing) = (event.at_us, Belief::Waiting, Standing::Pending);
            let opening = Balance { at_us, belief, charges: 0, charged_cents: 0, standing };
            accounts.push(Account { customer, order, history: vec![opening], store: Vec::new() });
            accounts.len() - 1
        });
        &mut accounts[index]
    }

    fn stored(
        &mut self,
        event: &TraceEvent<Fact>,
        key: &str,
        until_us: Option<Micros>,
        receipt: Option<Receipt>,
    ) {
        let latest =
            self.customers.get_mut(event.subject as usize).and_then(|orders| orders.last_mut());
        if let Some(account) = latest {
            account.store.push(StoreEntry {
                key: key.to_owned(),
                from_us: event.at_us,
                until_us,
                receipt,
            });
        }
    }

    fn violate(&mut self, property: &'static str, event: &TraceEvent<Fact>) {
        Violation::keep_first(&mut self.violations, property, event.id);
    }
}

fn standing(belief: Belief, charges: u32) -> Standing {
    match (belief, charges) {
        (_, 2..) => Standing::DoubleCharged,
        (Belief::Waiting, _) => Standing::Pending,
        (Belief::Confirmed, 1) => Standing::Paid,
        (Belief::Confirmed, 0) => Standing::ConfirmedUncharged,
        (Belief::Refused | Belief::GaveUp, 1) => Standing::ChargedUnconfirmed,
        (Belief::Refused | Belief::GaveUp, 0) => Standing::Unpaid,
    }
}

/// What one order adds to each figure.
fn figures(
    order: Order,
    Balance { belief, charges, charged_cents, .. }: Balance,
) -> [(&'static str, u32); 10] {
    let confirmed = belief == Belief::Confirmed;
    let stopped = matches!(belief, Belief::Refused | Belief::GaveUp);
    [
        ("charges", charges),
        ("confirmed", confirmed.into()),
        ("doubleCharged", (charges >= 2).into()),
        ("chargedUnconfirmed", (stopped && charges > 0).into()),
        ("confirmedUncharged", (confirmed && charges == 0).into()),
        ("refused", (belief == Belief::Refused).into()),
        ("gaveUp", (belief == Belief::GaveUp).into()),
        ("believedCents", if confirmed { order.cents } else { 0 }),
        ("chargedCents", charged_cents),
        ("overchargedCents", charged_cents.saturating_sub(order.cents)),
    ]
}
