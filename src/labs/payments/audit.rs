//! Reads a trace the way an auditor would: what customers believe against what the bank did.

use serde::Serialize;
use tsify::Tsify;

use super::PaymentFact as Fact;
use crate::actors::bank::{BankFact, Order, Receipt};
use crate::actors::customer::CustomerFact;
use crate::actors::store::StoreFact;
use crate::choice;
use crate::report::{Audit, Property, Tally, Violation};
use crate::sim::TraceEvent;
use crate::time::Micros;

choice! {
    /// Every order ends as `confirmed`, `chargedUnconfirmed` or `unpaid`.
    pub enum PaymentsMetric {
        Attempts = "attempts",
        Charges = "charges",
        Confirmed = "confirmed",
        DoubleCharged = "doubleCharged",
        ConfirmedUncharged = "confirmedUncharged",
        ChargedUnconfirmed = "chargedUnconfirmed",
        /// Neither confirmed nor charged.
        Unpaid = "unpaid",
        Refused = "refused",
        GaveUp = "gaveUp",
        /// Requests that the store or the bank recognised as repeats.
        RepeatsCaught = "repeatsCaught",
        BelievedCents = "believedCents",
        /// What customers believe, plus the next two, less the third.
        ChargedCents = "chargedCents",
        /// In charges after an order's first.
        OverchargedCents = "overchargedCents",
        /// In first charges that their customer has not heard of.
        UnconfirmedCents = "unconfirmedCents",
        /// In orders that were confirmed and never charged.
        UnchargedCents = "unchargedCents",
    }
}

use PaymentsMetric as Metric;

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

impl Account {
    /// As it stands now.
    pub fn balance(&self) -> Balance {
        self.history[self.history.len() - 1]
    }
}

/// The detail is an account for each order, by customer.
pub fn audit(trace: &[TraceEvent<Fact>]) -> Audit<Metric, Vec<Account>> {
    let mut books = Books::default();
    for event in trace {
        match &event.fact {
            Some(Fact::Customer(fact)) => books.enter_customer(event, fact),
            Some(Fact::Bank(fact)) => books.enter_bank(event, fact),
            Some(Fact::Store(fact)) => books.enter_store(event, fact),
            None => {}
        }
    }
    let Books { customers, tally, violations } = books;
    Audit { tally, violations, detail: customers.into_iter().flatten().collect() }
}

#[derive(Default)]
struct Books {
    /// Indexed by customer, who are counted from 1.
    customers: Vec<Vec<Account>>,
    tally: Tally<Metric>,
    violations: Vec<Violation>,
}

impl Books {
    fn enter_customer(&mut self, event: &TraceEvent<Fact>, fact: &CustomerFact) {
        let believe = |belief| move |balance: &mut Balance| balance.belief = belief;
        match *fact {
            _ if event.is_copy() => {}
            CustomerFact::Pay { order, .. } => {
                self.tally.add(Metric::Attempts, event.at_us, 1);
                self.account(event, order);
            }
            CustomerFact::Answered { answer } if answer.replayed || answer.is_in_flight() => {
                self.tally.add(Metric::RepeatsCaught, event.at_us, 1);
            }
            CustomerFact::Confirmed { order } => {
                self.update(event, order, &believe(Belief::Confirmed))
            }
            CustomerFact::Refused { order, .. } => {
                self.update(event, order, &believe(Belief::Refused))
            }
            CustomerFact::GaveUp { order, .. } => {
                self.update(event, order, &believe(Belief::GaveUp))
            }
            CustomerFact::Stuck { .. } => self.violate(Property::AnsweredEventually, event),
            _ => {}
        }
    }

    fn enter_bank(&mut self, event: &TraceEvent<Fact>, fact: &BankFact) {
        match *fact {
            BankFact::Charged { order, receipt } => self.update(event, order, &|balance| {
                balance.charges += 1;
                balance.charged_cents += receipt.cents;
            }),
            BankFact::AlreadyCharged { .. } => {
                self.tally.add(Metric::RepeatsCaught, event.at_us, 1)
            }
            BankFact::Charge { .. } | BankFact::Approved { .. } => {}
        }
    }

    fn enter_store(&mut self, event: &TraceEvent<Fact>, fact: &StoreFact) {
        let (until_us, receipt) = match *fact {
            StoreFact::Claimed { lapses_us, .. } => (lapses_us, None),
            StoreFact::Saved { receipt, expires_us, .. } => (Some(expires_us), Some(receipt)),
            StoreFact::NotFound { .. } | StoreFact::LeaseLost { .. } => return,
        };
        let orders = self.customers.get_mut(event.subject as usize);
        if let Some(latest) = orders.and_then(|orders| orders.last_mut()) {
            let key = fact.key().to_owned();
            latest.store.push(StoreEntry { key, from_us: event.at_us, until_us, receipt });
        }
    }

    /// Every figure is a sum over orders, so a change to one order moves it by the difference.
    fn update(&mut self, event: &TraceEvent<Fact>, order: Order, change: &dyn Fn(&mut Balance)) {
        let account = self.account(event, order);
        let before = account.balance();
        let mut after = Balance { at_us: event.at_us, ..before };
        change(&mut after);
        after.standing = standing(after.belief, after.charges);
        account.history.push(after);

        self.tally.replace(event.at_us, &figures(order, before), &figures(order, after));
        match after.standing {
            Standing::DoubleCharged => self.violate(Property::ChargedAtMostOnce, event),
            Standing::ConfirmedUncharged => self.violate(Property::ConfirmedMeansCharged, event),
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

    fn violate(&mut self, property: Property, event: &TraceEvent<Fact>) {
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
fn figures(order: Order, balance: Balance) -> [(Metric, u32); 13] {
    let Balance { belief, charges, charged_cents, .. } = balance;
    let (confirmed, charged) = (belief == Belief::Confirmed, charges > 0);
    let stopped = matches!(belief, Belief::Refused | Belief::GaveUp);
    let price_if = |condition| if condition { order.cents } else { 0 };
    [
        (Metric::Charges, charges),
        (Metric::Confirmed, confirmed.into()),
        (Metric::DoubleCharged, (charges >= 2).into()),
        (Metric::ConfirmedUncharged, (confirmed && !charged).into()),
        (Metric::ChargedUnconfirmed, (stopped && charged).into()),
        (Metric::Unpaid, (stopped && !charged).into()),
        (Metric::Refused, (belief == Belief::Refused).into()),
        (Metric::GaveUp, (belief == Belief::GaveUp).into()),
        (Metric::BelievedCents, price_if(confirmed)),
        (Metric::ChargedCents, charged_cents),
        (Metric::OverchargedCents, charged_cents.saturating_sub(order.cents)),
        (Metric::UnconfirmedCents, price_if(charged && !confirmed)),
        (Metric::UnchargedCents, price_if(confirmed && !charged)),
    ]
}
