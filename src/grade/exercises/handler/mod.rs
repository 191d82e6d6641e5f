//! `handlePayment(request)` facing sound customers, over a network and a bank that are not.

mod shop;

use std::rc::Rc;

use self::shop::{Purchase, Shop};
use crate::grade::exercise::{Check, Exercise};
use crate::grade::flaw::DueStatus;
use crate::grade::harness::{Harness, Task};
use crate::grade::ledger;
use crate::grade::servers::{LATE_US, PATIENCE_US};
use crate::grade::trouble::Trouble::{Crashes, FailingWork, LostMessages, SlowWork};
use crate::labs::payments::SERVER;
use crate::sim::Lane;
use crate::time::{MILLISECOND, Micros, SECOND};

pub static EXERCISE: Exercise = Exercise {
    name: "handler",
    checks: &[
        Check::basic("charges", once),
        Check::basic("replay", |harness| repeated(harness, ONE, &[0])).faults(2, &[LostMessages]),
        Check::basic("distinct-keys", two_customers).cases(SECOND_CUSTOMERS.len()),
        Check::production("missing-key", missing_key).cases(2),
        Check::production("changed-payload", changed_payload).cases(3),
        Check::production("instances", elsewhere).cases(2),
        Check::production("overlap", overlap).cases(LAGS_US.len()).faults(2, &[SlowWork]),
        Check::production("late-retry", late),
        Check::production("failing-bank", |harness| match harness.case() {
            2 => changed_after_failure(harness),
            _ => alone_or_doubled(harness),
        })
        .cases(3)
        .faults(2, &[FailingWork]),
        Check::production("crash", alone_or_doubled).cases(2).faults(2, &[Crashes]),
    ],
    audit: ledger::audit,
};

const ONE: &[Lane] = &[SERVER];
const TWO: &[Lane] = &["server-1", "server-2"];

/// A copy arrives with the request, while it is at the bank, and as it saves.
const LAGS_US: [Micros; 3] = [MILLISECOND, 110 * MILLISECOND, 200 * MILLISECOND];

const FIRST: Purchase = Purchase::new(1, "7c9e6679-7425-40de-944b-e07fc1f90ae7", 96);
/// Two differ from the first key only at one end, so that no part of a key can stand for it.
const SECOND_CUSTOMERS: [Purchase; 3] = [
    Purchase::new(2, "7c9e6679-7425-40de-944b-e07fc1f90ae2", 96),
    Purchase::new(2, "3c9e6679-7425-40de-944b-e07fc1f90ae7", 96),
    Purchase::new(2, "e4b1a2d0-38f5-4c6b-9a77-51d3c8f2b604", 35),
];

fn once(harness: Rc<Harness>) -> Task {
    Box::pin(async move { Shop::open(&harness, ONE).await.pay(FIRST, &[0]).await })
}

/// The payment is sent with each of these lags until it is confirmed, and then once more.
fn repeated(harness: Rc<Harness>, lanes: &'static [Lane], lags_us: &[Micros]) -> Task {
    let lags_us = lags_us.to_vec();
    Box::pin(async move {
        let shop = Shop::open(&harness, lanes).await;
        shop.pay(FIRST, &lags_us).await;
        harness.world.calm();
        shop.pay(FIRST, &[0]).await;
    })
}

fn overlap(harness: Rc<Harness>) -> Task {
    let lag_us = LAGS_US[harness.case()];
    repeated(harness, TWO, &[0, lag_us])
}

fn alone_or_doubled(harness: Rc<Harness>) -> Task {
    let copies = harness.case() + 1;
    repeated(harness, TWO, &[0, LAGS_US[0]][..copies])
}

/// The handler may have no record of the first body, and then only the bank can refuse to charge.
fn changed_after_failure(harness: Rc<Harness>) -> Task {
    Box::pin(async move {
        let shop = Shop::open(&harness, TWO).await;
        if !shop.try_once(FIRST).await {
            harness.world.calm();
            shop.wait(FIRST, PATIENCE_US).await;
            shop.try_once(Purchase { currency: "USD", ..FIRST }).await;
        }
    })
}

fn two_customers(harness: Rc<Harness>) -> Task {
    Box::pin(async move {
        let shop = Shop::open(&harness, ONE).await;
        let second = SECOND_CUSTOMERS[harness.case()];
        let pay = |purchase| {
            let shop = shop.clone();
            Box::pin(async move { shop.pay(purchase, &[0]).await }) as Task
        };
        if harness.case() == 0 {
            pay(FIRST).await;
            pay(second).await;
        } else {
            harness.together(vec![pay(FIRST), pay(second)]).await;
        }
        pay(FIRST).await;
        pay(second).await;
    })
}

fn missing_key(harness: Rc<Harness>) -> Task {
    Box::pin(async move {
        let keyless = Purchase { key: [None, Some("")][harness.case()], ..FIRST };
        Shop::open(&harness, ONE).await.expect_refusal(keyless, DueStatus::NoKey).await;
    })
}

fn changed_payload(harness: Rc<Harness>) -> Task {
    Box::pin(async move {
        let shop = Shop::open(&harness, ONE).await;
        let changed = match harness.case() {
            1 => Purchase { customer: 2, currency: "USD", ..FIRST },
            _ => Purchase { customer: 2, euros: 999, ..FIRST },
        };
        let paying = shop.clone();
        let first = harness.start(Box::pin(async move { paying.pay(FIRST, &[0]).await }));
        // In the last case, the first payment is still at the bank.
        harness.world.sleep(if harness.case() == 2 { LAGS_US[1] } else { 2 * SECOND }).await;
        shop.expect_refusal(changed, DueStatus::OtherBody).await;
        first.receive().await;
        shop.pay(FIRST, &[0]).await;
    })
}

/// The repeat reaches the other instance, or the same one after a restart.
fn elsewhere(harness: Rc<Harness>) -> Task {
    Box::pin(async move {
        let shop = Shop::open(&harness, [TWO, ONE][harness.case()]).await;
        shop.compares_answers.set(true);
        shop.pay(FIRST, &[0]).await;
        if harness.case() == 1 {
            shop.instances.restart().await;
        }
        shop.pay(FIRST, &[0]).await;
        let changed = Purchase { customer: 2, euros: 999, ..FIRST };
        shop.instances.restart().await;
        shop.expect_refusal(changed, DueStatus::OtherBody).await;
    })
}

fn late(harness: Rc<Harness>) -> Task {
    Box::pin(async move {
        let shop = Shop::open(&harness, ONE).await;
        shop.pay(FIRST, &[0]).await;
        shop.wait(FIRST, LATE_US).await;
        shop.pay(FIRST, &[0]).await;
        let changed = Purchase { customer: 2, euros: 999, ..FIRST };
        shop.expect_refusal(changed, DueStatus::OtherBody).await;
    })
}
