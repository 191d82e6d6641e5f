//! Lays the bank's ledger, the orders and the sent emails side by side, whoever wrote the shop.
//!
//! What is missing is judged where the trace ends, so let recovery and redrive finish first.

use serde::Serialize;
use tsify::Tsify;

use super::{CheckoutFact as Fact, ShopFact};
use crate::actors::bank::BankFact;
use crate::actors::broker::BrokerEvent;
use crate::actors::customer::CustomerFact;
use crate::actors::mailer::MailerFact;
use crate::choice;
use crate::report::{Audit, Property, Tally, Violation};
use crate::sim::TraceEvent;
use crate::time::Micros;

pub const PROPERTIES: &[Property] = &[
    Property::ChargedAtMostOnce,
    Property::ConfirmedMeansCharged,
    Property::PaymentEndsWithOrder,
    Property::OrderedAtMostOnce,
    Property::OrderIsEmailed,
    Property::AnsweredEventually,
];

choice! {
    /// `finished`, `missingEmails`, `paidNoOrder` and `unpaid` add up to the customers.
    pub enum CheckoutMetric {
        Complete = "complete",
        DoubleCharged = "doubleCharged",
        PaidNoOrder = "paidNoOrder",
        DuplicateOrders = "duplicateOrders",
        MissingEmails = "missingEmails",
        DuplicateEmails = "duplicateEmails",
        Unpaid = "unpaid",
        Crashes = "crashes",
        Recoveries = "recoveries",
        DeadLettered = "deadLettered",
        /// Every step was done, once or more.
        Finished = "finished",
    }
}

use CheckoutMetric as Metric;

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
    pub milestone: Milestone,
    /// A crash or a failure has struck on the way to this milestone.
    pub interrupted: bool,
    /// Its story ends short of this milestone.
    pub stranded: bool,
}

#[derive(Serialize, Tsify)]
pub struct CheckoutDetail {
    /// The history of each customer, in order.
    pub checkouts: Vec<Vec<CheckoutState>>,
}

type CheckoutAudit = Audit<Metric, CheckoutDetail>;

#[derive(Default)]
struct File {
    history: Vec<CheckoutState>,
    /// The event to blame if the checkout never reaches its milestone.
    blame: u32,
    last_us: Micros,
}

pub fn audit(trace: &[TraceEvent<Fact>]) -> CheckoutAudit {
    let detail = CheckoutDetail { checkouts: Vec::new() };
    let mut audit = Audit { detail, tally: Tally::default(), violations: Vec::new() };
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

impl CheckoutAudit {
    fn enter(&mut self, file: &mut File, event: &TraceEvent<Fact>) {
        let TraceEvent { id, at_us, .. } = *event;
        if file.history.is_empty() {
            file.history.push(CheckoutState {
                at_us,
                charges: 0,
                orders: 0,
                emails: 0,
                milestone: Milestone::Payment,
                interrupted: false,
                stranded: false,
            });
        }
        file.last_us = at_us;
        let before = file.history[file.history.len() - 1];
        let mut after = CheckoutState { at_us, ..before };
        let mut violate = |property| Violation::keep_first(&mut self.violations, property, id);
        match &event.fact {
            Some(Fact::Bank(BankFact::Charged { .. })) => after.charges += 1,
            Some(Fact::Shop(ShopFact::OrderCreated)) => after.orders += 1,
            Some(Fact::Mailer(MailerFact::EmailSent)) => after.emails += 1,
            Some(Fact::Customer(CustomerFact::Confirmed { .. })) if before.charges == 0 => {
                violate(Property::ConfirmedMeansCharged)
            }
            Some(Fact::Customer(CustomerFact::Stuck { .. })) => {
                violate(Property::AnsweredEventually)
            }
            Some(Fact::Shop(ShopFact::Recovering)) => self.tally.add(Metric::Recoveries, at_us, 1),
            Some(Fact::Shop(ShopFact::Queue { event: BrokerEvent::DeadLettered { .. } })) => {
                self.tally.add(Metric::DeadLettered, at_us, 1);
            }
            None if event.is_crash() => self.tally.add(Metric::Crashes, at_us, 1),
            _ => {}
        }
        if after.charges > 1 {
            Violation::keep_first(&mut self.violations, Property::ChargedAtMostOnce, id);
        }
        if after.orders > 1 {
            Violation::keep_first(&mut self.violations, Property::OrderedAtMostOnce, id);
        }

        after.milestone = milestone(after);
        if after.milestone != before.milestone || interrupts(event) {
            after.interrupted =
                after.milestone == before.milestone && after.milestone != Milestone::Complete;
            file.blame = id;
        }
        self.update(file, after);
    }

    fn close(&mut self, file: &mut File) {
        let Some(&last) = file.history.last() else { return };
        let stranded = last.milestone != Milestone::Complete;
        self.update(file, CheckoutState { at_us: file.last_us, stranded, ..last });
        let property = match last.milestone {
            Milestone::Order => Property::PaymentEndsWithOrder,
            Milestone::Email => Property::OrderIsEmailed,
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
        self.tally.replace(after.at_us, &figures(before), &figures(after));
    }
}

fn interrupts(event: &TraceEvent<Fact>) -> bool {
    use BrokerEvent::{DeadLettered, Dropped};
    event.is_crash()
        || matches!(
            event.fact,
            Some(
                Fact::Mailer(MailerFact::EmailFailed)
                    | Fact::Shop(ShopFact::Queue { event: DeadLettered { .. } | Dropped })
            )
        )
}

fn milestone(CheckoutState { charges, orders, emails, .. }: CheckoutState) -> Milestone {
    match (charges, orders, emails) {
        (0, _, _) => Milestone::Payment,
        (_, 0, _) => Milestone::Order,
        (_, _, 0) => Milestone::Email,
        _ => Milestone::Complete,
    }
}

/// The figures that count this checkout. Nothing is missing while somebody may still come back.
pub fn figures(state: CheckoutState) -> [(Metric, u32); 8] {
    let stranded_at = |milestone| state.stranded && state.milestone == milestone;
    [
        (
            Metric::Complete,
            state.milestone == Milestone::Complete && (state.charges, state.orders) == (1, 1),
        ),
        (Metric::Finished, state.milestone == Milestone::Complete),
        (Metric::DoubleCharged, state.charges > 1),
        (Metric::PaidNoOrder, stranded_at(Milestone::Order)),
        (Metric::DuplicateOrders, state.orders > 1),
        (Metric::MissingEmails, stranded_at(Milestone::Email)),
        (Metric::DuplicateEmails, state.emails > 1),
        (Metric::Unpaid, stranded_at(Milestone::Payment)),
    ]
    .map(|(metric, counts)| (metric, counts.into()))
}
