//! `checkout(cart, idempotencyKey)` in a process that may crash before any of its effects.

mod customer;
mod database;

mod shop;
mod visit;

use std::rc::Rc;

use self::customer::Customer;
use self::shop::Shop;
use self::visit::{HASTY, Habit, PATIENT, visit};
use crate::actors::bank::BankFact;
use crate::grade::exercise::{Check, Exercise};
use crate::grade::fact::{CodeFact, Fact, Supply, as_seen_by};
use crate::grade::flaw::{Clue, Failure, Flaw};
use crate::grade::harness::{Harness, Task};
use crate::grade::ledger::BEFORE_RETRY_US;
use crate::grade::servers::PATIENCE_US;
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
        Check::production("failing-steps", |harness| match harness.case() {
            0 => failing_step(harness, PATIENT),
            1 => failing_step(harness, HASTY),
            case => outage(harness, STEPS[case - 2]),
        })
        .cases(2 + STEPS.len())
        .faults(2, &[FailingWork]),
        Check::production("long-history", long_history),
        Check::production("restart", restart).faults(1, &[Crashes]),
    ],
    audit,
};

/// Time for restarts, redeliveries and delayed requests.
const SETTLE_US: Micros = 30 * SECOND;
/// The task says that `recover` is called this often.
const RECOVERY_PERIOD_US: Micros = 600 * SECOND;
const RECOVERY_ROUNDS: u32 = 3;
/// Each stays down for this many rounds, which is over three hours.
const STEPS: [Supply; 3] = [Supply::Bank, Supply::CreateOrder, Supply::SendEmail];
const OUTAGE_ROUNDS: u32 = 19;
/// Finished checkouts, enough to fill a page of the usual size.
const HISTORY: u32 = 100;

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
        let shop = trade(&harness, cases[harness.case()]).await;
        close(&shop, RECOVERY_ROUNDS).await;
    })
}

/// A step can fail in the first recovery too, which must leave the work to the next.
fn failing_step(harness: Rc<Harness>, habit: Habit) -> Task {
    Box::pin(async move {
        let shop = trade(&harness, &[habit]).await;
        recover(&shop, 1).await;
        close(&shop, RECOVERY_ROUNDS).await;
    })
}

fn outage(harness: Rc<Harness>, step: Supply) -> Task {
    let for_us = Micros::from(OUTAGE_ROUNDS) * RECOVERY_PERIOD_US;
    harness.take_down(SHOP, step, for_us);
    harness.suspect(Clue::Outage { for_us });
    Box::pin(async move {
        let shop = trade(&harness, &[HASTY]).await;
        // Each round takes a little over its period, so the step is down for all but the last.
        recover(&shop, OUTAGE_ROUNDS - 1).await;
        // This wipes any retry that is only in memory.
        shop.instances.restart().await;
        recover(&shop, 1).await;
        // No consumer can outlast an outage in five deliveries, so an operator steps in.
        shop.redrive();
        // A recovery that backs off may need as long again.
        close(&shop, OUTAGE_ROUNDS + RECOVERY_ROUNDS).await;
    })
}

/// Once everything is done, a restart must find nothing to do.
fn restart(harness: Rc<Harness>) -> Task {
    Box::pin(async move {
        let shop = trade(&harness, &[HASTY]).await;
        close(&shop, RECOVERY_ROUNDS).await;
        // After a crash, one last pass over a record that was never closed is fair.
        for is_last in [harness.is_faultless(), true] {
            shop.is_finished.set(is_last && shop.customers.iter().all(Customer::is_complete));
            harness.world.sleep(PATIENCE_US).await;
            shop.instances.restart().await;
            harness.world.sleep(SETTLE_US).await;
        }
    })
}

/// The first checkout loses its receipt and the last meets a crash, with many finished in between.
fn long_history(harness: Rc<Harness>) -> Task {
    Box::pin(async move {
        let shop = Shop::open(&harness, (1..=HISTORY + 2).map(Customer::ranked).collect()).await;
        let [first, finished @ .., last] = &shop.customers[..] else { return };
        shop.ledger.loss_chance.set(1.0);
        visit(shop.clone(), first.number, HASTY).await;
        harness.world.sleep(SETTLE_US).await;
        for customer in finished {
            visit(shop.clone(), customer.number, HASTY).await;
            // One at a time, so that an email can only be for this one.
            let limit_us = harness.world.now_us() + RECOVERY_PERIOD_US;
            while !customer.is_complete() {
                if harness.world.now_us() > limit_us {
                    harness.admit_fault();
                    return close(&shop, RECOVERY_ROUNDS).await;
                }
                harness.world.sleep(100 * MILLISECOND).await;
            }
        }
        harness.world.sleep(SETTLE_US).await;
        harness.note(SHOP, 1, CodeFact::History { checkouts: HISTORY });
        harness.suspect(Clue::LongHistory { checkouts: HISTORY });
        last.is_unlucky.set(true);
        visit(shop.clone(), last.number, HASTY).await;
        close(&shop, RECOVERY_ROUNDS).await;
    })
}

/// Opens the shop to a customer for each habit.
async fn trade(harness: &Rc<Harness>, habits: &[Habit]) -> Rc<Shop> {
    let customers = habits.iter().zip(1..).map(|(habit, number)| {
        Customer::new(number, habit.cents, if habit.buys_again { 1 } else { number })
    });
    if !harness.is_faultless() {
        harness.set_midnight(BEFORE_RETRY_US);
    }
    let shop = Shop::open(harness, customers.collect()).await;
    for (&habit, number) in habits.iter().zip(1..) {
        harness.world.spawn(visit(shop.clone(), number, habit));
    }
    harness.world.sleep(SETTLE_US).await;
    shop
}

/// Calls `recover` every so often, for as long as something is left to do.
async fn recover(shop: &Shop, rounds: u32) {
    for _ in 0..rounds {
        if shop.customers.iter().all(Customer::is_settled) {
            return;
        }
        shop.harness.world.sleep(RECOVERY_PERIOD_US).await;
        // With no fault, a checkout must not be left to the recovery.
        if !shop.harness.is_faultless() {
            shop.instances.recover(SHOP);
        }
        shop.harness.world.sleep(SETTLE_US).await;
    }
}

/// A design is judged once faults have stopped and it has had every chance to mend.
async fn close(shop: &Shop, recoveries: u32) {
    shop.harness.world.calm();
    recover(shop, recoveries).await;
    // A shop may answer first and charge from its queue, so an early yes is judged only now.
    for customer in &shop.customers {
        if customer.acceptance.get().is_some() && customer.receipts.borrow().is_empty() {
            shop.harness.fail_at(Flaw::AcceptedNotCharged, customer.acceptance.get());
        }
    }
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
