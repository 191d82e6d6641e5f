#![cfg(not(target_arch = "wasm32"))]
use crate::common;
use crate::random_settings::sides;

use common::{assert_mean, counterexamples, figure, findings, measure};
use proptest::prelude::*;
use riprova::actors::bank::{BankFact, Order, Receipt};
use riprova::actors::customer::CustomerFact;
use riprova::actors::mailer::MailerFact;
use riprova::choice::Choice;
use riprova::labs::checkout::{CheckoutFact, LAB, SHOP, ShopFact, audit};
use riprova::sim::{Plan, World};

const HARMS: [&str; 4] = ["doubleCharged", "paidNoOrder", "duplicateOrders", "missingEmails"];

fn harms(query: &str) -> [f64; 4] {
    let summary = measure("checkout", query, 1).summary;
    HARMS.map(|metric| summary.get(metric).unwrap())
}

#[test]
fn without_faults_every_design_works() {
    for design in ["sequential", "pay-then-enqueue", "outbox"] {
        let query = format!("design={design}&crash=0");
        assert_eq!(figure("checkout", &query, "complete"), 40.0);
        assert_eq!(figure("checkout", &query, "duplicateEmails"), 0.0);
    }
}

#[test]
fn one_fault_leaves_a_payment_without_an_order_unless_the_intent_is_recovered() {
    let stranded = "payment-ends-with-order: walk-away.after-charge.1.1".to_owned();
    for design in ["design=sequential", "design=pay-then-enqueue", "recovery=off"] {
        assert!(counterexamples("checkout", design, 0).is_empty());
        assert!(counterexamples("checkout", design, 1).contains(&stranded), "{design}");
    }
    assert_eq!(counterexamples("checkout", "design=pay-then-enqueue", 2), [stranded]);
}

#[test]
fn the_search_catches_each_other_missing_defence_with_the_fewest_faults() {
    for (design, property, fewest) in [
        ("design=sequential", "charged-at-most-once", 1),
        ("design=sequential", "order-is-emailed", 1),
        ("forward-key=off", "charged-at-most-once", 1),
        ("dedupe=off", "ordered-at-most-once", 1),
        ("dlq=off", "payment-ends-with-order", 2),
        ("dlq=off", "order-is-emailed", 2),
    ] {
        let breaks = |faults_max| {
            counterexamples("checkout", design, faults_max)
                .iter()
                .any(|found| found.starts_with(property))
        };
        assert!(!breaks(fewest - 1) && breaks(fewest), "{design} {property}");
    }
}

#[test]
fn email_stays_at_least_once_unless_the_provider_takes_keys() {
    let crash = "customers=1&crash=0&faults=crash.after-email.1.1";
    assert_eq!(figure("checkout", crash, "duplicateEmails"), 1.0);
    assert!(common::report("checkout", crash).violations.is_empty());
    assert_eq!(figure("checkout", &format!("{crash}&email-key=on"), "duplicateEmails"), 0.0);
}

#[test]
fn losses_match_their_formulas() {
    // Everyone walks away: the shop survives the first gap, and crashes in the next.
    let (p, query) = (0.2, "crash=0.2&walk-away=1&customers=100");
    let sequential = measure("checkout", &format!("{query}&design=sequential"), 100);
    assert_mean(&sequential, "unpaid", 100.0 * p, 0.0);
    assert_mean(&sequential, "paidNoOrder", 100.0 * (1.0 - p) * p, 0.0);
    assert_mean(&sequential, "missingEmails", 100.0 * (1.0 - p) * (1.0 - p) * p, 0.0);
    // A single attempt meets the same chance of a crash, whoever walks away.
    let once = "design=pay-then-enqueue&crash=0.2&walk-away=0.5&attempts=1&customers=100";
    assert_mean(&measure("checkout", once, 100), "paidNoOrder", 100.0 * (1.0 - p) * p, 0.0);
    // Three deliveries, each of which loses the email.
    let dropped = measure("checkout", "preset=mail-down&side=a", 100);
    assert_mean(&dropped, "missingEmails", 40.0 * 0.6 * 0.6 * 0.6, 0.0);
}

#[test]
fn the_outbox_mends_even_a_shop_that_always_crashes() {
    assert_eq!(figure("checkout", "crash=1&walk-away=1", "complete"), 40.0);
    assert_eq!(figure("checkout", "crash=0&lose-email=1", "complete"), 40.0);
}

proptest! {
    #![proptest_config(common::seeded(150))]

    #[test]
    fn the_outbox_does_no_harm_whatever_fails(
        seed: u32,
        chances in prop::array::uniform4(0..=100u32),
        attempts in 1..6u32,
        timeout_ms in 100..3000u32,
        visibility_ms in 100..3000u32,
    ) {
        let [crash, walk_away, lose_response, lose_email] = chances;
        let query = format!(
            "seed={seed}&customers=6&crash={crash}%25&walk-away={walk_away}%25&lose-response={lose_response}%25\
             &lose-email={lose_email}%25&attempts={attempts}&timeout-ms={timeout_ms}\
             &visibility-ms={visibility_ms}&follow-up=on"
        );
        prop_assert_eq!(harms(&query), [0.0; 4]);
        prop_assert_eq!(common::report("checkout", &query).violations, []);
    }
}

#[test]
fn the_audit_judges_a_trace_that_the_lab_did_not_write() {
    let order = Order { number: 1, cents: 100 };
    let charged = || BankFact::Charged { order, receipt: Receipt { charge: 1, cents: 100 } }.into();
    let confirmed = || CustomerFact::Confirmed { order }.into();
    let (ordered, emailed) = (|| ShopFact::OrderCreated.into(), || MailerFact::EmailSent.into());
    let broken = |facts: Vec<CheckoutFact>| {
        let world = World::new(1, Plan::default());
        facts.into_iter().for_each(|fact| world.note(SHOP, 1, fact));
        audit(&world.into_trace())
            .violations
            .iter()
            .map(|found| found.property.name())
            .collect::<Vec<_>>()
    };
    assert!(broken(vec![charged(), confirmed(), ordered(), emailed(), emailed()]).is_empty());
    assert!(broken(vec![ordered(), charged(), emailed()]).is_empty());
    assert_eq!(broken(vec![confirmed()]), ["confirmed-means-charged"]);
    assert_eq!(broken(vec![CustomerFact::Stuck { order }.into()]), ["answered-eventually"]);
    assert_eq!(broken(vec![charged(), emailed()]), ["payment-ends-with-order"]);
    assert_eq!(broken(vec![charged(), ordered()]), ["order-is-emailed"]);
}

#[test]
fn each_cause_is_read_off_a_story_with_the_faults_that_make_it() {
    let dropped = "dlq=off&receives=1&faults";
    #[rustfmt::skip]
    let cases: [(&str, &[&str]); 14] = [
        ("design=sequential&faults=crash.after-charge.1.1", &["1 doubleCharged: started-over → design=outbox"]),
        ("design=sequential&faults=walk-away.before-charge.1.1", &["1 unpaid: crashed-before-charge → design=outbox"]),
        ("design=sequential&faults=walk-away.after-order.1.1", &["1 missingEmails: crashed-before-email → design=outbox"]),
        ("design=sequential&attempts=1&faults=lose.email.1.1", &["1 missingEmails: email-failed → design=outbox"]),
        ("design=pay-then-enqueue&faults=walk-away.after-charge.1.1", &["1 paidNoOrder: crashed-after-charge → design=outbox"]),
        ("forward-key=off&faults=crash.after-charge.1.1", &["1 doubleCharged: key-not-forwarded → forward-key=on"]),
        ("recovery=off&faults=walk-away.after-charge.1.1", &["1 paidNoOrder: not-recovered → recovery=on"]),
        ("recovery=off&faults=walk-away.before-charge.1.1", &["1 unpaid: not-recovered → recovery=on"]),
        ("attempts=1&faults=lose.request.1.1", &["1 unpaid: never-arrived → attempts=5"]),
        ("dedupe=off&faults=lose.ack.1.1", &["1 duplicateOrders: consumer-repeated → dedupe=on", "1 duplicateEmails: consumer-repeated → dedupe=on"]),
        ("faults=crash.after-email.1.1", &["1 duplicateEmails: crashed-after-email → email-key=on"]),
        ("faults=duplicate.delivery.1.1", &["1 duplicateEmails: consumers-overlapped → email-key=on"]),
        (&format!("{dropped}=crash.before-order.1.1"), &["1 paidNoOrder: dropped → dlq=on"]),
        (&format!("{dropped}=lose.email.1.1"), &["1 missingEmails: dropped → dlq=on"]),
    ];
    for (query, expected) in cases {
        assert_eq!(
            findings("checkout", &format!("customers=1&crash=0&{query}")),
            expected,
            "{query}"
        );
    }
}

#[test]
fn duplicate_orders_are_the_consumers_repeats_whatever_else_is_missing() {
    for query in [
        "preset=redelivery&recovery=off",
        "preset=mail-down&dedupe=off",
        "preset=textbook&dedupe=off",
    ] {
        let query = format!("{query}&side=a");
        let count = figure("checkout", &query, "duplicateOrders");
        let mut found = findings("checkout", &query);
        found.retain(|finding| finding.contains("duplicateOrders"));
        assert_eq!(found, [format!("{count} duplicateOrders: consumer-repeated → dedupe=on")]);
    }
}

#[test]
fn leaving_the_sequential_design_also_needs_the_switches_that_it_ignored() {
    let query =
        "design=sequential&forward-key=off&customers=1&crash=0&faults=crash.after-charge.1.1";
    assert_eq!(
        findings("checkout", query),
        ["1 doubleCharged: started-over → design=outbox&forward-key=on"]
    );
}

#[test]
fn the_figures_account_for_every_customer_and_every_harm_has_a_fix() {
    for side in sides(&LAB, 120) {
        let run = LAB.run(&side.settings, side.seed).unwrap();
        let (summary, link) = (run.summary(), side.to_query());
        let endings = ["finished", "missingEmails", "paidNoOrder", "unpaid"];
        let counted: f64 = endings.iter().map(|ending| summary.get(ending).unwrap()).sum();
        let detail: serde_json::Value =
            serde_json::from_str(run.report().unwrap().detail.get()).unwrap();
        assert_eq!(counted as usize, detail["checkouts"].as_array().unwrap().len(), "{link}");
        for finding in riprova::verdict::findings(&LAB, &side, run.harms()) {
            assert!(!finding.fix.0.is_empty(), "{finding:?} of {link}");
        }
    }
}
