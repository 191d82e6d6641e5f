//! `checkout(cart, idempotencyKey)` in a process that may crash before any of its effects.

use std::cell::Cell;
use std::rc::Rc;

use super::PATIENCE_US;
use super::shop::{CENTS, Shop};
use crate::actors::bank::{BankFact, Order};
use crate::actors::customer::{self, Answer, CUSTOMER, CustomerFact};
use crate::grade::exercise::Task;
use crate::grade::fact::as_seen_by;
use crate::grade::flaw::Failure;
use crate::grade::harness::Harness;
use crate::grade::{Check, Exercise, Fact, Flaw};
use crate::labs::checkout::{self, CheckoutFact, SHOP, ShopFact};
use crate::labs::payments::PaymentFact;
use crate::sim::Fault::{self, Crash, WalkAway};
use crate::sim::{Route, TraceEvent};
use crate::time::{Micros, SECOND};

pub static EXERCISE: Exercise = Exercise {
    name: "checkout",
    checks: &[
        Check::basic("completes", |harness| play(harness, false, &[])),
        Check::basic("repeated", |harness| play(harness, true, &[])).faults(1),
        Check::basic("crash-and-retry", |harness| play(harness, false, &[Crash])).faults(2),
        Check::production("crash-and-leave", |harness| play(harness, false, &[WalkAway, Crash]))
            .faults(2),
    ],
    audit,
};

const KEY: &str = "k1";
const ATTEMPTS: u32 = 4;
const TIMEOUT_US: Micros = 3 * SECOND;
/// Time for restarts, redeliveries and delayed requests.
const SETTLE_US: Micros = 10 * SECOND;

const ORDER: Order = Order { number: 1, cents: CENTS };

fn play(harness: Rc<Harness>, flaky_network: bool, crashes: &[Fault]) -> Task {
    let mut route = customer::route(SHOP, 0.0, 0.0, TIMEOUT_US);
    if !flaky_network {
        (route.request.risks, route.reply.risks) = (vec![], vec![]);
    }
    let shop = Shop::new(&harness, crashes);
    harness.supply(shop.clone());
    Box::pin(async move {
        harness.boot().await;
        let confirmed = check_out(&harness, &shop, &Rc::new(route)).await;
        harness.world.sleep(SETTLE_US).await;

        // A design is judged once faults have stopped and it has had every chance to mend.
        harness.world.calm();
        if !shop.is_settled() {
            harness.world.sleep(PATIENCE_US).await;
            shop.clone().recover().await;
            harness.world.sleep(SETTLE_US).await;
        }
        // A shop may answer first and charge from its queue, so an early yes is judged only now.
        if confirmed && !shop.charged.get() {
            harness
                .note(CUSTOMER, CheckoutFact::Customer(CustomerFact::Confirmed { order: ORDER }));
        }
    })
}

/// The customer. `true` if the shop said yes.
async fn check_out(harness: &Harness, shop: &Rc<Shop>, route: &Rc<Route>) -> bool {
    let error = Rc::new(Cell::new(None));
    for attempt in 1..=ATTEMPTS {
        let request =
            CheckoutFact::Customer(CustomerFact::Pay { order: ORDER, key: Some(KEY.to_owned()) });
        let (served, thrown) = (shop.clone(), error.clone());
        let serve = move |_| handle(served.clone(), thrown.clone());
        let answer = harness.world.call(route, 1, request.into(), serve).await;
        if shop.customer_left.get() {
            harness.note(CUSTOMER, CheckoutFact::Customer(CustomerFact::WalkedAway));
            return false;
        }
        match answer {
            Some(Answer { status: ..300, .. }) => {
                if shop.charged.get() {
                    harness.note(
                        CUSTOMER,
                        CheckoutFact::Customer(CustomerFact::Confirmed { order: ORDER }),
                    );
                }
                return true;
            }
            None => harness.note(CUSTOMER, CustomerFact::TimedOut),
            Some(_) => {}
        }
        if attempt < ATTEMPTS {
            let wait_us = if attempt + 1 == ATTEMPTS { PATIENCE_US } else { SECOND };
            harness.note(CUSTOMER, CustomerFact::Waits { wait_us });
            harness.world.sleep(wait_us).await;
        }
    }
    harness.note(CUSTOMER, CheckoutFact::Customer(CustomerFact::Stuck { order: ORDER }));
    if let Some(threw) = error.take() {
        harness.halt(threw);
    }
    false
}

/// A crash leaves the customer without an answer.
async fn handle(shop: Rc<Shop>, error: Rc<Cell<Option<Flaw>>>) -> Answer {
    let euros = CENTS / 100;
    let args = format!(r#"[{{"id":"cart_1","total":{euros},"totale":{euros}}},"{KEY}"]"#);
    let process = shop.running().await;
    shop.customers_waiting.set(shop.customers_waiting.get() + 1);
    let ending = shop.harness.call(process, "main", args).await;
    if ending.result.is_err() {
        shop.harness.note_ending(SHOP, &ending);
    }
    shop.may_crash(process, "before-reply").await;
    shop.customers_waiting.set(shop.customers_waiting.get() - 1);
    let status = ending.http_status();
    error.set(ending.result.err());
    Answer::bare(status)
}

fn audit(trace: &[TraceEvent<Fact>]) -> Option<Failure> {
    let trace = as_seen_by(trace, |fact| match fact {
        Fact::Checkout(fact) => Some(fact.clone()),
        Fact::Payments(PaymentFact::Bank(fact)) => Some(fact.clone().into()),
        _ => None,
    });
    // The lab's designs all charge first, so its audit has no need to look for this.
    let charged = trace
        .iter()
        .any(|event| matches!(event.fact, Some(CheckoutFact::Bank(BankFact::Charged { .. }))));
    let order = trace.iter().find(|event| event.fact == Some(ShopFact::OrderCreated.into()));
    let unpaid = order.filter(|_| !charged);
    let unpaid = unpaid.map(|order| Failure { flaw: Flaw::OrderUnpaid, event: Some(order.id) });
    unpaid.or_else(|| Failure::first_of(&checkout::audit(&trace).violations))
}
