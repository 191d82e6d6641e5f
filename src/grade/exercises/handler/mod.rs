//! `handlePayment(request)` facing sound customers, over a network and a bank that are not.

mod shop;

use std::rc::Rc;

use self::shop::{Purchase, Shop};
use crate::actors::bank::BANK;
use crate::grade::exercise::{Check, Exercise};
use crate::grade::fact::Supply;
use crate::grade::flaw::DueStatus;
use crate::grade::harness::{Harness, Task};
use crate::grade::ledger;
use crate::grade::servers::{LATE_US, OUTAGE_US, PATIENCE_US};
use crate::grade::trouble::Trouble::{Crashes, FailingWork, LostMessages, SlowWork};
use crate::idempotency::KEY_BYTES_MAX;
use crate::labs::payments::SERVER;
use crate::sim::Lane;
use crate::time::{MILLISECOND, Micros, SECOND};

pub static EXERCISE: Exercise = Exercise {
    name: "handler",
    checks: &[
        Check::basic("charges", once),
        Check::basic("replay", |harness| repeated(harness, ONE, &[0])).faults(2, &[LostMessages]),
        Check::basic("distinct-keys", |harness| {
            let second = SECOND_CUSTOMERS[harness.case()];
            two_customers(harness, FIRST, second)
        })
        .cases(SECOND_CUSTOMERS.len()),
        Check::production("whole-key", similar_keys).cases(SIMILAR_KEYS.len()),
        Check::production("exact-charge", exact_charge).cases(ODD_CHARGES.len()),
        Check::production("missing-key", missing_key).cases(2),
        Check::production("changed-payload", changed_payload).cases(4),
        Check::production("instances", elsewhere).cases(2),
        Check::production("overlap", overlap).cases(LAGS_US.len() + 1).faults(2, &[SlowWork]),
        Check::production("late-retry", late).cases(2),
        Check::production("failing-bank", |harness| match harness.case() {
            2 => changed_after_failure(harness),
            3 => bank_outage(harness),
            _ => alone_or_doubled(harness),
        })
        .cases(4)
        .faults(2, &[FailingWork]),
        Check::production("crash", alone_or_doubled).cases(2).faults(2, &[Crashes]),
    ],
    audit: ledger::audit,
};

const ONE: &[Lane] = &[SERVER];
const TWO: &[Lane] = &["server-1", "server-2"];

/// A copy arrives with the request, while it is at the bank, as it saves, and as a slow bank ends.
const LAGS_US: [Micros; 4] =
    [MILLISECOND, 110 * MILLISECOND, 200 * MILLISECOND, 3_020 * MILLISECOND];

const FIRST: Purchase = Purchase::new(1, "7c9e6679-7425-40de-944b-e07fc1f90ae7", 9_600);
/// Two differ from the first key only at one end, so that no part of a key can stand for it.
const SECOND_CUSTOMERS: [Purchase; 3] = [
    Purchase::new(2, "7c9e6679-7425-40de-944b-e07fc1f90ae2", 9_600),
    Purchase::new(2, "3c9e6679-7425-40de-944b-e07fc1f90ae7", 9_600),
    Purchase::new(2, "e4b1a2d0-38f5-4c6b-9a77-51d3c8f2b604", 3_500),
];

/// A key of the greatest length, with these characters at its start, middle and end.
macro_rules! longest_key {
    ($start:literal, $middle:literal, $end:literal) => {
        concat!($start, longest_key!(), $middle, longest_key!(), $end)
    };
    () => {
        concat!(
            "shop-eu-west/customer-5d17c4e8-0a2b-49f6-a8d9-f2e6b3c07a41/cart-",
            "a83b5f92-61ce-47d3-b2f0-6c4e19d7a5b3/instalment-0001-of-0012/v",
        )
    };
}
const LONGEST_KEY: &str = longest_key!("1", "1", "1");
const _: () = assert!(LONGEST_KEY.len() == KEY_BYTES_MAX);

/// Pairs that become one key if they are cut, put in one letter case or stripped of punctuation.
const SIMILAR_KEYS: [[&str; 2]; 9] = [
    [LONGEST_KEY, longest_key!("1", "1", "2")],
    [LONGEST_KEY, longest_key!("2", "1", "1")],
    [LONGEST_KEY, longest_key!("1", "2", "1")],
    ["V1StGXR8Z5jdHi6BmyTa", "V1StGXR8Z5jdHi6BmyTA"],
    ["customer:41/order:127", "customer:41/order/127"],
    ["customer 4 order 127", "customer 4 order 1 27"],
    ["customer=41,order=127", "customer=41,order=128"],
    // The same under the two short hashes that people copy: Java's `hashCode`, and djb2.
    ["V1StGXR8Z5jdHi6BmyAa", "V1StGXR8Z5jdHi6BmyBB"],
    ["V1StGXR8Z5jdHi6BmyAb", "V1StGXR8Z5jdHi6BmyBA"],
];

const ODD_CHARGES: [Purchase; 3] = [
    Purchase { cents: 1_999, ..FIRST },
    Purchase { cents: 50, ..FIRST },
    Purchase { currency: "USD", ..FIRST },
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
    match LAGS_US.get(harness.case()) {
        Some(&lag_us) => repeated(harness, TWO, &[0, lag_us]),
        None => overtaken_change(harness),
    }
}

/// Another body finds nothing saved, and the first payment is over before its claim arrives.
fn overtaken_change(harness: Rc<Harness>) -> Task {
    harness.world.calm();
    Box::pin(async move {
        let shop = Shop::open(&harness, TWO).await;
        let (changed, paying) = (Purchase { customer: 2, cents: 99_900, ..FIRST }, shop.clone());
        shop.store.slow_claim_of.set(Some(changed.customer));
        harness.start(Box::pin(async move { paying.pay(FIRST, &[0]).await }));
        harness.world.sleep(LAGS_US[1]).await;
        shop.expect_refusal(changed, DueStatus::OtherBody).await;
    })
}

fn alone_or_doubled(harness: Rc<Harness>) -> Task {
    harness.set_midnight(ledger::BEFORE_RETRY_US);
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

fn bank_outage(harness: Rc<Harness>) -> Task {
    harness.take_down(BANK, Supply::Bank, OUTAGE_US);
    Box::pin(async move {
        let shop = Shop::open(&harness, TWO).await;
        shop.insist(FIRST).await;
        shop.pay(FIRST, &[0]).await;
        shop.pay(FIRST, &[0]).await;
    })
}

fn similar_keys(harness: Rc<Harness>) -> Task {
    let [first, second] = SIMILAR_KEYS[harness.case()];
    two_customers(harness, Purchase::new(1, first, 9_600), Purchase::new(2, second, 9_600))
}

fn exact_charge(harness: Rc<Harness>) -> Task {
    let purchase = ODD_CHARGES[harness.case()];
    Box::pin(async move {
        let shop = Shop::open(&harness, ONE).await;
        shop.pay(purchase, &[0]).await;
        shop.pay(purchase, &[0]).await;
    })
}

fn two_customers(harness: Rc<Harness>, first: Purchase, second: Purchase) -> Task {
    Box::pin(async move {
        let shop = Shop::open(&harness, ONE).await;
        let pay = |purchase| {
            let shop = shop.clone();
            Box::pin(async move { shop.pay(purchase, &[0]).await }) as Task
        };
        if harness.case() == 0 {
            pay(first).await;
            pay(second).await;
        } else {
            harness.together(vec![pay(first), pay(second)]).await;
        }
        pay(first).await;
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
            3 => Purchase { customer: 2, cents: FIRST.cents + 1, ..FIRST },
            _ => Purchase { customer: 2, cents: 99_900, ..FIRST },
        };
        let paying = shop.clone();
        let first = harness.start(Box::pin(async move { paying.pay(FIRST, &[0]).await }));
        // In one case, the first payment is still at the bank.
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
        let changed = Purchase { customer: 2, cents: 99_900, ..FIRST };
        shop.instances.restart().await;
        shop.expect_refusal(changed, DueStatus::OtherBody).await;
    })
}

fn late(harness: Rc<Harness>) -> Task {
    Box::pin(async move {
        // Neither midnight nor an early repeat may cut the memory short.
        harness.set_midnight(LATE_US / 2);
        let shop = Shop::open(&harness, ONE).await;
        if harness.case() == 1 {
            shop.pay(FIRST, &[0]).await;
        }
        shop.pay(FIRST, &[0]).await;
        shop.wait(FIRST, LATE_US).await;
        shop.pay(FIRST, &[0]).await;
        let changed = Purchase { customer: 2, cents: 99_900, ..FIRST };
        shop.expect_refusal(changed, DueStatus::OtherBody).await;
    })
}
