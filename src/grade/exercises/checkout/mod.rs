//! `checkout(cart, idempotencyKey)` in a process that may crash before any of its effects.

mod customer;
mod database;

mod shop;

use std::rc::Rc;

use self::customer::Customer;
use self::shop::Shop;
use crate::actors::bank::BankFact;
use crate::actors::customer::{Answer, CUSTOMER, CustomerFact};
use crate::grade::exercise::{Check, Exercise};
use crate::grade::fact::{Fact, Supply, as_seen_by};
use crate::grade::flaw::{Failure, Flaw};
use crate::grade::harness::{Harness, Task};
use crate::grade::servers::{PATIENCE_US, route};
use crate::grade::trouble::Trouble::{Crashes, FailingWork, LostMessages, Repeats};
use crate::labs::checkout::{self, CheckoutFact, SHOP, ShopFact};
use crate::labs::payments::PaymentFact;
use crate::sim::TraceEvent;
use crate::time::{MILLISECOND, Micros, SECOND};

pub static EXERCISE: Exercise = Exercise {
    name: "checkout",
    checks: &[
        Check::basic("completes", |harness| play(harness, &[&[PATIENT]])),
        Check::basic("repeated", |harness| play(harness, &[&[PATIENT]]))
            .faults(1, &[LostMessages, Repeats]),
        Check::basic("customers", |harness| play(harness, SEVERAL)).cases(SEVERAL.len()),
        Check::basic("crash-and-retry", |harness| play(harness, &[&[PATIENT]]))
            .faults(2, &[Crashes]),
        Check::production("crash-and-leave", |harness| play(harness, LEAVING))
            .cases(LEAVING.len())
            .faults(2, &[Crashes]),
        Check::production("busy-crash", |harness| play(harness, BUSY))
            .cases(BUSY.len())
            .faults(1, &[Crashes]),
        Check::production("failing-steps", failing_steps)
            .cases(2 + STEPS.len())
            .faults(2, &[FailingWork]),
        Check::production("restart", restart).faults(1, &[Crashes]),
    ],
    audit,
};

const TIMEOUT_US: Micros = 3 * SECOND;
const WAITS_US: [Micros; 3] = [SECOND, 3 * SECOND, PATIENCE_US];
/// Time for restarts, redeliveries and delayed requests.
const SETTLE_US: Micros = 30 * SECOND;
/// The task says that `recover` is called this often.
const RECOVERY_PERIOD_US: Micros = 600 * SECOND;
const RECOVERY_ROUNDS: u32 = 3;
/// Each stays down for this many rounds, which is over three hours.
const STEPS: [Supply; 3] = [Supply::Bank, Supply::CreateOrder, Supply::SendEmail];
const OUTAGE_ROUNDS: u32 = 19;

/// How one customer behaves.
#[derive(Clone, Copy)]
struct Habit {
    arrives_us: Micros,
    cents: u32,
    /// It leaves after this many.
    attempts: usize,
    /// It buys the first customer's cart again, under a new key.
    buys_again: bool,
}

const PATIENT: Habit =
    Habit { arrives_us: 0, cents: 4_700, attempts: WAITS_US.len() + 1, buys_again: false };
const HASTY: Habit = Habit { attempts: 1, ..PATIENT };
const OTHER: Habit = Habit { cents: 8_300, ..HASTY };

const SEVERAL: &[&[Habit]] = &[
    &[PATIENT, Habit { arrives_us: 20 * SECOND, buys_again: true, ..PATIENT }],
    &[PATIENT, PATIENT],
    &[PATIENT, Habit { arrives_us: 60 * MILLISECOND, cents: 1_999, ..PATIENT }],
];
const LEAVING: &[&[Habit]] = &[&[HASTY], &[Habit { attempts: 2, ..PATIENT }]];
const BUSY: &[&[Habit]] = &[
    // More than there are calls of `recover`, so it cannot finish just one each time.
    &[
        HASTY,
        OTHER,
        Habit { cents: 2_900, ..HASTY },
        Habit { cents: 6_400, ..HASTY },
        Habit { cents: 7_100, ..HASTY },
    ],
    &[HASTY, Habit { arrives_us: 120 * MILLISECOND, ..OTHER }],
    // One is finished when the other begins, and is listed after it, or before.
    &[HASTY, Habit { arrives_us: 2 * SECOND, ..OTHER }],
    &[Habit { arrives_us: 2 * SECOND, ..HASTY }, OTHER],
    &[HASTY, Habit { arrives_us: 120 * MILLISECOND, buys_again: true, ..HASTY }],
];

fn play(harness: Rc<Harness>, cases: &'static [&'static [Habit]]) -> Task {
    Box::pin(async move {
        trade(&harness, cases[harness.case()], 0).await;
    })
}

/// A step can fail in the first recovery too, which must leave the work to the next.
fn failing_steps(harness: Rc<Harness>) -> Task {
    Box::pin(async move {
        let Some(step) = harness.case().checked_sub(2) else {
            trade(&harness, &[[PATIENT, HASTY][harness.case()]], 1).await;
            return;
        };
        let for_us = Micros::from(OUTAGE_ROUNDS) * RECOVERY_PERIOD_US;
        harness.take_down(SHOP, STEPS[step], for_us);
        trade(&harness, &[HASTY], OUTAGE_ROUNDS).await;
    })
}

/// Once everything is done, a restart must find nothing to do.
fn restart(harness: Rc<Harness>) -> Task {
    Box::pin(async move {
        let shop = trade(&harness, &[HASTY], 0).await;
        // After a crash, one last pass over a record that was never closed is fair.
        for is_last in [harness.is_faultless(), true] {
            shop.is_finished.set(is_last && shop.customers.iter().all(Customer::is_complete));
            harness.world.sleep(PATIENCE_US).await;
            shop.instances.restart().await;
            harness.world.sleep(SETTLE_US).await;
        }
    })
}

/// A design is judged once faults have stopped and it has had every chance to mend.
async fn trade(harness: &Rc<Harness>, habits: &[Habit], shaky_rounds: u32) -> Rc<Shop> {
    let customers = habits.iter().zip(1..).map(|(habit, number)| {
        Customer::new(number, habit.cents, if habit.buys_again { 1 } else { number })
    });
    let shop = Shop::open(harness, customers.collect()).await;
    for (&habit, index) in habits.iter().zip(0..) {
        harness.world.spawn(visit(shop.clone(), index, habit));
    }
    harness.world.sleep(SETTLE_US).await;
    // A recovery that backs off may need as long again.
    for round in 0..2 * shaky_rounds + RECOVERY_ROUNDS {
        if round == shaky_rounds {
            harness.world.calm();
            // No consumer can outlast an outage in five deliveries, so an operator steps in.
            if shaky_rounds == OUTAGE_ROUNDS {
                shop.redrive();
            }
        }
        if !shop.customers.iter().all(Customer::is_settled) {
            harness.world.sleep(RECOVERY_PERIOD_US).await;
            // With no fault, a checkout must not be left to the recovery.
            if !harness.is_faultless() {
                shop.instances.recover(SHOP);
            }
            harness.world.sleep(SETTLE_US).await;
        }
    }
    // A shop may answer first and charge from its queue, so an early yes is judged only now.
    for customer in &shop.customers {
        if customer.heard_yes.get() && customer.receipts.borrow().is_empty() {
            harness.note(
                CUSTOMER,
                customer.number,
                CustomerFact::Confirmed { order: customer.bill().order() },
            );
        }
    }
    shop
}

async fn visit(shop: Rc<Shop>, index: usize, habit: Habit) {
    let (harness, customer) = (&shop.harness, &shop.customers[index]);
    let order = customer.bill().order();
    let note = |fact: CustomerFact| harness.note(CUSTOMER, customer.number, fact);
    harness.world.sleep(habit.arrives_us).await;
    customer.is_trying.set(true);
    for attempt in 1..=habit.attempts {
        let key = Some(customer.key.to_owned());
        let request = CustomerFact::Pay { order, key };
        let (serving, route) = (shop.clone(), route(CUSTOMER, SHOP, TIMEOUT_US));
        let serve = move |_| serving.clone().handle(index);
        match harness.world.call(&route, customer.number, request.into(), serve).await {
            Some(Answer { status: ..300, .. }) => {
                customer.heard_yes.set(true);
                if !customer.receipts.borrow().is_empty() {
                    note(CustomerFact::Confirmed { order });
                }
                break;
            }
            Some(Answer { status, .. }) if harness.is_faultless() => {
                harness.fail(Flaw::Refused { status });
            }
            Some(_) => {}
            None => note(CustomerFact::TimedOut),
        }
        match WAITS_US.get(attempt - 1) {
            None => note(CustomerFact::Stuck { order }),
            Some(_) if attempt == habit.attempts => note(CustomerFact::WalkedAway),
            Some(&wait_us) => {
                note(CustomerFact::Waits { wait_us });
                harness.world.sleep(wait_us).await;
            }
        }
    }
    customer.is_trying.set(false);
}

fn audit(trace: &[TraceEvent<Fact>]) -> Option<Failure> {
    let trace = as_seen_by(trace, |fact| match fact {
        Fact::Checkout(fact) => Some(fact.clone()),
        Fact::Payments(PaymentFact::Customer(fact)) => Some(fact.clone().into()),
        Fact::Payments(PaymentFact::Bank(fact)) => Some(fact.clone().into()),
        _ => None,
    });
    // The lab's designs all charge first, so its audit has no need to look for this.
    let has_paid = |customer| {
        let is_charge = |event: &&TraceEvent<_>| {
            matches!(event.fact, Some(CheckoutFact::Bank(BankFact::Charged { .. })))
        };
        trace.iter().filter(is_charge).any(|event| event.subject == customer)
    };
    let mut orders = trace.iter().filter(|event| event.fact == Some(ShopFact::OrderCreated.into()));
    let unpaid = orders.find(|order| !has_paid(order.subject));
    let unpaid = unpaid.map(|order| Failure { flaw: Flaw::OrderUnpaid, event: Some(order.id) });
    unpaid.or_else(|| Failure::first_of(&checkout::audit(&trace).violations))
}
