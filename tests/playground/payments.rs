#![cfg(not(target_arch = "wasm32"))]
use crate::common;

use common::{assert_mean, figure, measure, report};
use proptest::prelude::*;
use proptest::sample::select;
use serde_json::Value;

const RACE: &str =
    "payments=1000&lose-request=0&lose-response=0&charge-min-ms=200&charge-max-ms=2000";
const QUIET: &str = "payments=1&lose-request=0&lose-response=0";

fn detail(query: &str) -> Value {
    serde_json::from_str(report("payments", query).detail.get()).unwrap()
}

#[test]
fn measurement_and_theory_both_match_the_published_table() {
    let metrics = ["confirmed", "attempts", "charges", "doubleCharged", "chargedUnconfirmed"];
    let table = [
        (
            "key=none&lose-request=0.1&lose-response=0.2",
            [998.279, 1386.499, 1247.849, 199.908, 1.711],
        ),
        ("key=stable&lose-request=0.1&lose-response=0.2", [998.279, 1386.499, 999.990, 0.0, 1.711]),
        ("key=none&lose-request=0&lose-response=0.3", [997.570, 1425.100, 1425.100, 300.0, 2.430]),
        (
            "key=per-attempt&lose-request=0&lose-response=0.3",
            [997.570, 1425.100, 1425.100, 300.0, 2.430],
        ),
        ("key=stable&lose-request=0&lose-response=0.3", [997.570, 1425.100, 1000.0, 0.0, 2.430]),
    ];
    for (query, row) in table {
        let query = format!("payments=1000&{query}");
        let (measured, theory) = (measure("payments", &query, 40), &detail(&query)["theory"]);
        for (metric, expected) in metrics.into_iter().zip(row) {
            assert_mean(&measured, metric, expected, 0.02);
            assert!(
                (theory[metric].as_f64().unwrap() - expected).abs() < 0.001,
                "{metric} in {query}"
            );
        }
    }
}

#[test]
fn theory_is_withheld_where_its_assumptions_fail() {
    for query in [RACE, "ttl-s=1&forward-key=off", "crash=0.1", "faults=lose.request.1.1"] {
        assert!(detail(query)["theory"].is_null(), "{query}");
    }
}

#[test]
fn failures_before_the_charge_never_charge_twice() {
    assert_eq!(
        figure("payments", "key=none&lose-request=0.5&lose-response=0", "doubleCharged"),
        0.0
    );
}

#[test]
fn the_race_beats_get_then_set_but_not_an_atomic_claim() {
    let race = |design| measure("payments", &format!("{RACE}&{design}"), 30);
    assert_mean(&race("key=none"), "doubleCharged", 577.0, 1.0);
    assert_mean(&race("store=lookup"), "doubleCharged", 305.0, 1.0);
    assert_mean(&race("store=atomic"), "doubleCharged", 0.0, 0.0);
    assert_mean(&race("store=atomic&retry-409=off"), "chargedUnconfirmed", 305.0, 1.0);
    assert_mean(&race("lease-ms=1500&forward-key=off"), "doubleCharged", 80.0, 5.0);
    assert_mean(&race("lease-ms=1500"), "doubleCharged", 0.0, 0.0);
}

#[test]
fn both_sides_lose_the_same_messages() {
    let losses = |design| {
        let trace: Vec<Value> =
            serde_json::from_str(report("payments", design).trace.get()).unwrap();
        let lost = trace.iter().filter(|event| event["point"]["fault"] == "lose");
        let mut sites: Vec<String> = lost.map(|event| event["point"]["site"].to_string()).collect();
        sites.sort();
        sites
    };
    assert!(losses("key=none").len() > 20);
    assert_eq!(losses("key=none&backoff=fixed"), losses("key=stable&backoff=full"));
}

#[test]
fn another_amount_gets_the_old_receipt_from_lookup_and_a_422_from_the_atomic_store() {
    let reused =
        |store, metric| figure("payments", &format!("{QUIET}&reuse-key=1&store={store}"), metric);
    assert_eq!((reused("lookup", "confirmedUncharged"), reused("lookup", "refused")), (1.0, 0.0));
    assert_eq!((reused("atomic", "confirmedUncharged"), reused("atomic", "refused")), (0.0, 1.0));
}

#[test]
fn an_expired_key_runs_again() {
    let query = |ttl_s| format!("{QUIET}&forward-key=off&faults=lose.response.1.1&ttl-s={ttl_s}");
    assert_eq!(figure("payments", &query(1), "charges"), 2.0);
    assert_eq!(figure("payments", &query(2), "charges"), 1.0);
}

#[test]
fn a_required_key_that_is_missing_charges_nobody() {
    let query = format!("{QUIET}&key=none&require-key=on");
    assert_eq!(
        (figure("payments", &query, "refused"), figure("payments", &query, "charges")),
        (1.0, 0.0)
    );
}

#[test]
fn a_reply_after_the_timeout_is_ignored() {
    let query = format!("{QUIET}&attempts=1&faults=delay.response.1.1");
    assert_eq!(figure("payments", &query, "chargedUnconfirmed"), 1.0);
}

#[test]
fn a_fault_that_the_run_never_offers_is_reported() {
    let unused = report("payments", &format!("{QUIET}&faults=lose.request.1.1,lose.request.1.9"))
        .unused_faults;
    assert_eq!(unused.iter().map(ToString::to_string).collect::<Vec<_>>(), ["lose.request.1.9"]);
}

proptest! {
    #![proptest_config(common::seeded(150))]

    #[test]
    fn ledgers_balance(
        seed in any::<u32>(),
        key in select(&["none", "per-attempt", "stable"][..]),
        store in select(&["none", "lookup", "atomic"][..]),
        (request, response, crash) in (0..=100, 0..=100, 0..50),
        (charge_ms, lease_ms) in (100..4_000, 0..4_000),
    ) {
        let report = report("payments", &format!(
            "payments=20&seed={seed}&key={key}&store={store}&lose-request={request}%25\
             &lose-response={response}%25&crash={crash}%25&charge-max-ms={charge_ms}&lease-ms={lease_ms}"
        ));
        let total = |metric| report.summary.get(metric).unwrap();
        let trace: Vec<Value> = serde_json::from_str(report.trace.get()).unwrap();
        let charged = trace.iter().filter(|event| event["fact"]["type"] == "charged");
        let cents: Vec<f64> = charged.map(|event| event["fact"]["receipt"]["cents"].as_f64().unwrap()).collect();

        prop_assert_eq!(total("charges"), cents.len() as f64);
        prop_assert_eq!(total("chargedCents"), cents.iter().sum::<f64>());
        prop_assert_eq!(total("confirmed") + total("gaveUp") + total("refused"), 20.0);
        prop_assert!(total("believedCents") <= total("chargedCents"));
        if (key, store) == ("stable", "atomic") {
            prop_assert_eq!(total("charges"), total("confirmed") + total("chargedUnconfirmed"));
        }
    }
}

#[test]
fn each_harm_is_blamed_on_what_caused_it() {
    let twice = [
        ("key=none&faults=lose.response.1.1", "no-key → key=stable"),
        ("key=per-attempt&faults=lose.response.1.1", "new-key → key=stable"),
        (
            "key=per-attempt&store=none&forward-key=on&faults=lose.response.1.1",
            "new-key → key=stable",
        ),
        ("store=none&faults=lose.response.1.1", "key-ignored → store=atomic"),
        ("store=lookup&faults=duplicate.request.1.1", "not-saved-yet → store=atomic"),
        ("store=lookup&faults=crash.after-charge.1.1", "never-saved → forward-key=on"),
        ("store=lookup&ttl-s=1&faults=lose.response.1.1", "expired → ttl-s=86400"),
        ("forward-key=off&faults=crash.after-charge.1.1", "lease-lapsed → forward-key=on"),
        // A key alone would only uncover the race.
        ("key=none&store=lookup&faults=duplicate.request.1.1", "no-key → key=stable&store=atomic"),
        // The first order's key has expired, but the second order is charged twice by a race.
        (
            "store=lookup&ttl-s=1&reuse-key=1&faults=lose.request.1.2,duplicate.request.1.3",
            "not-saved-yet → store=atomic",
        ),
    ];
    let others = [
        ("store=lookup&reuse-key=1", "confirmedUncharged: old-receipt → store=atomic"),
        ("reuse-key=1", "unpaid: key-reused → "),
        ("key=none&require-key=on", "unpaid: key-required → key=stable"),
        ("attempts=1&faults=lose.request.1.1", "unpaid: out-of-attempts → attempts=5"),
        ("deadline-ms=500&faults=lose.request.1.1", "unpaid: past-deadline → deadline-ms=0"),
        ("lease-ms=0&faults=crash.before-charge.1.1", "unpaid: key-stuck → lease-ms=3000"),
        (
            "lease-ms=60000&faults=crash.before-charge.1.1",
            "unpaid: key-still-claimed → lease-ms=3000",
        ),
        (
            "base-ms=0&attempts=50&faults=crash.before-charge.1.1",
            "unpaid: key-still-claimed → base-ms=300",
        ),
        ("timeout-ms=20", "chargedUnconfirmed: answer-too-late → timeout-ms=1000"),
        (
            "retry-409=off&faults=crash.after-charge.1.1",
            "chargedUnconfirmed: took-conflict-as-final → retry-409=on",
        ),
    ];
    let twice = twice.map(|(query, cause)| (query, format!("doubleCharged: {cause}")));
    for (query, finding) in
        twice.into_iter().chain(others.map(|(query, text)| (query, text.into())))
    {
        let found = common::findings("payments", &format!("{QUIET}&{query}"));
        assert_eq!(found, [format!("1 {finding}")], "{query}");
    }
}

#[test]
fn a_crowd_with_two_causes_has_a_finding_for_each() {
    // Side b differs only in keys that outlive the run, so the lapsed leases are all that it has.
    assert_eq!(figure("payments", "preset=expired-key&side=b&crash=0.1", "doubleCharged"), 9.0);
    assert_eq!(
        common::findings("payments", "preset=expired-key&side=a&crash=0.1")[..2],
        [
            "26 doubleCharged: expired → forward-key=on",
            "9 doubleCharged: lease-lapsed → forward-key=on"
        ]
    );
}

#[test]
fn when_no_request_arrives_nobody_pays_and_no_design_helps() {
    assert_eq!(common::findings("payments", "lose-request=1"), ["100 unpaid: out-of-attempts → "]);
}

#[test]
fn a_design_is_broken_only_if_something_breaks_it() {
    let broken = |query| common::verdict("payments", query).broken;
    assert!(
        !broken("store=lookup&forward-key=on") && !broken("attempts=1") && !broken("reuse-key=0.2")
    );
    assert!(broken("store=lookup") && broken("forward-key=off") && broken("lease-ms=0"));
    // The search keeps a side's own danger.
    let reused =
        common::counterexamples("payments", "store=lookup&forward-key=on&reuse-key=0.2", 0);
    assert_eq!(reused, ["confirmed-means-charged: "]);
}

#[test]
fn every_order_and_every_cent_is_accounted_for() {
    for side in crate::random_settings::sides(&riprova::labs::payments::LAB, 150) {
        let report = report("payments", &side.to_query());
        let [confirmed, unconfirmed, unpaid, believed, charged, over, unheard, uncharged] = [
            "confirmed",
            "chargedUnconfirmed",
            "unpaid",
            "believedCents",
            "chargedCents",
            "overchargedCents",
            "unconfirmedCents",
            "unchargedCents",
        ]
        .map(|metric| report.summary.get(metric).unwrap());
        let orders = serde_json::from_str::<Value>(report.detail.get()).unwrap()["accounts"]
            .as_array()
            .unwrap()
            .len();
        assert_eq!(confirmed + unconfirmed + unpaid, orders as f64, "{}", side.to_query());
        assert_eq!(charged, believed + over + unheard - uncharged, "{}", side.to_query());
    }
}
