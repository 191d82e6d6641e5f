//! Lays the bank's ledger, the orders and the sent emails side by side, whoever wrote the shop.
//!
//! What is missing is judged where the trace ends, so let recovery and redrive finish first.

use serde::Serialize;
use tsify::Tsify;

use super::CheckoutFact as Fact;
use crate::choice;
use crate::labs::broker::BrokerEvent;
use crate::labs::payments::{ANSWERED_EVENTUALLY, CHARGED_AT_MOST_ONCE, CONFIRMED_MEANS_CHARGED};
use crate::labs::{Tally, Violation};
use crate::sim::{Shape, TraceEvent};
use crate::time::Micros;

pub const PAYMENT_ENDS_WITH_ORDER: &str = "payment-ends-with-order";
pub const ORDERED_AT_MOST_ONCE: &str = "ordered-at-most-once";
/// At least once: without keys at the provider, no design can promise more.
pub const ORDER_IS_EMAILED: &str = "order-is-emailed";

pub const PROPERTIES: &[&str] = &[
    CHARGED_AT_MOST_ONCE,
    CONFIRMED_MEANS_CHARGED,
    PAYMENT_ENDS_WITH_ORDER,
    ORDERED_AT_MOST_ONCE,
    ORDER_IS_EMAILED,
    ANSWERED_EVENTUALLY,
];

#[rustfmt::skip]
const METRICS: &[&str] = &[
    "complete", "doubleCharged", "paidNoOrder", "duplicateOrders", "missingEmails",
    "duplicateEmails", "unpaid", "crashes", "recoveries", "deadLettered",
];

choice! {
    /// The first thing that a checkout still lacks.
    pub enum Milestone {
        Payment = "payment",
        Order = "order",
        Email = "email",
        Complete = "complete",
    }
}

/// A checkout as it stands from one instant on.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct CheckoutState {
    pub at_us: Micros,
    pub charges: u32,
    pub orders: u32,
    pub emails: u32,
    pub stage: Milestone,
    /// A crash or a failure has struck at this stage.
    pub interrupted: bool,
    /// Its story ends at this stage, short of complete.
    pub stranded: bool,
}

#[derive(Serialize, Tsify)]
pub struct CheckoutDetail {
    /// The history of each customer, in order.
    pub checkouts: Vec<Vec<CheckoutState>>,
}

pub struct Audit {
    pub detail: CheckoutDetail,
    pub tally: Tally,
    pub violations: Vec<Violation>,
}

#[derive(Default)]
struct File {
    history: Vec<CheckoutState>,
    /// The event to blame if the checkout never leaves its stage.
    blame: u32,
    last_us: Micros,
}

pub fn audit(trace: &[TraceEvent<Fact>]) -> Audit {
    let detail = CheckoutDetail { checkouts: Vec::new() };
    let mut audit = Audit { detail, tally: Tally::new(METRICS), violations: Vec::new() };
    let mut files: Vec<File> = Vec::new();
    for event in trace {
        files.resize_with(files.len().max(event.subject as usize), File::default);
        audit.enter(&mut files[event.subject as usize - 1], event);
    }
    for mut file in files {
        audit.close(&mut file);
        audit.detail.checkouts.push(file.history);
    }
    audit
}

impl Audit {
    fn enter(&mut self, file: &mut File, event: &TraceEvent<Fact>) {
        let TraceEvent { id, at_us, .. } = *event;
        if file.history.is_empty() {
            file.history.push(CheckoutState {
                at_us,
                charges: 0,
                orders: 0,
                emails: 0,
                stage: Milestone::Payment,
                interrupted: false,
                stranded: false,
            });
        }
        file.last_us = at_us;
        let before = file.history[file.history.len() - 1];
        let mut after = CheckoutState { at_us, ..before };
        let mut violate = |property| Violation::keep_first(&mut self.violations, property, id);
        match &event.fact {
            Some(Fact::Charged { .. }) => after.charges += 1,
            Some(Fact::OrderCreated) => after.orders += 1,
            Some(Fact::EmailSent) => after.emails += 1,
            Some(Fact::Confirmed) if before.charges == 0 => violate(CONFIRMED_MEANS_CHARGED),
            Some(Fact::Stuck) => violate(ANSWERED_EVENTUALLY),
            Some(Fact::Recovering) => self.tally.add("recoveries", at_us, 1),
            Some(Fact::Queue { event: BrokerEvent::DeadLettered { .. } }) => {
                self.tally.add("deadLettered", at_us, 1);
            }
            None if is_crash(event) => self.tally.add("crashes", at_us, 1),
            _ => {}
        }
        if after.charges > 1 {
            Violation::keep_first(&mut self.violations, CHARGED_AT_MOST_ONCE, id);
        }
        if after.orders > 1 {
            Violation::keep_first(&mut self.violations, ORDERED_AT_MOST_ONCE, id);
        }

        after.stage = stage(after);
        if after.stage != before.stage || interrupts(event) {
            after.interrupted = after.stage == before.stage && after.stage != Milestone::Complete;
            file.blame = id;
        }
        self.update(file, after);
    }

    fn close(&mut self, file: &mut File) {
        let Some(&last) = file.history.last() else { return };
        let stranded = last.stage != Milestone::Complete;
        self.update(file, CheckoutState { at_us: file.last_us, stranded, ..last });
        let property = match last.stage {
            Milestone::Order => PAYMENT_ENDS_WITH_ORDER,
            Milestone::Email => ORDER_IS_EMAILED,
            Milestone::Payment | Milestone::Complete => return,
        };
        Violation::keep_first(&mut self.violations, property, file.blame);
    }

    /// Every figure is a count of customers, so a change to one moves it by the difference.
    fn update(&mut self, file: &mut File, after: CheckoutState) {
        let before = file.history[file.history.len() - 1];
        if before == (CheckoutState { at_us: before.at_us, ..after }) {
            return;
        }
        file.history.push(after);
        for ((metric, old), (_, new)) in figures(before).into_iter().zip(figures(after)) {
            if new != old {
                self.tally.add(metric, after.at_us, i64::from(new) - i64::from(old));
            }
        }
    }
}

fn is_crash(event: &TraceEvent<Fact>) -> bool {
    event.shape == Shape::Step && event.hazard.as_ref().is_some_and(|hazard| hazard.fault.is_some())
}

fn interrupts(event: &TraceEvent<Fact>) -> bool {
    use BrokerEvent::{DeadLettered, Dropped};
    is_crash(event)
        || matches!(
            event.fact,
            Some(Fact::EmailFailed | Fact::Queue { event: DeadLettered { .. } | Dropped })
        )
}

fn stage(CheckoutState { charges, orders, emails, .. }: CheckoutState) -> Milestone {
    match (charges, orders, emails) {
        (0, _, _) => Milestone::Payment,
        (_, 0, _) => Milestone::Order,
        (_, _, 0) => Milestone::Email,
        _ => Milestone::Complete,
    }
}

/// The figures that count this checkout. Nothing is missing while somebody may still come back.
fn figures(state: CheckoutState) -> [(&'static str, bool); 7] {
    let stranded_at = |stage| state.stranded && state.stage == stage;
    [
        ("complete", state.stage == Milestone::Complete && (state.charges, state.orders) == (1, 1)),
        ("doubleCharged", state.charges > 1),
        ("paidNoOrder", stranded_at(Milestone::Order)),
        ("duplicateOrders", state.orders > 1),
        ("missingEmails", stranded_at(Milestone::Email)),
        ("duplicateEmails", state.emails > 1),
        ("unpaid", stranded_at(Milestone::Payment)),
    ]
}
