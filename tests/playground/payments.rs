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
        let lost = trace.iter().filter(|event| event["hazard"]["fault"] == "lose");
        let mut sites: Vec<String> =
            lost.map(|event| event["hazard"]["site"].to_string()).collect();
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
fn a_double_charge_is_blamed_on_what_caused_it() {
    let cause = |query| {
        let quiet = "payments=1&lose-request=0&lose-response=0&store=lookup";
        let detail = common::report("payments", &format!("{quiet}&{query}")).detail;
        serde_json::from_str::<serde_json::Value>(detail.get()).unwrap()["finding"]["cause"].clone()
    };
    assert_eq!(cause("key=per-attempt&faults=lose.response.1.1"), "new-key");
    assert_eq!(cause("key=per-attempt&faults=duplicate.request.1.1"), "not-saved-yet");
    assert_eq!(cause("ttl-s=1&faults=lose.response.1.1"), "expired");
    // The first order's key has expired, but the second order is charged twice by a race.
    let race = "ttl-s=1&reuse-key=1&faults=lose.request.1.2,duplicate.request.1.3";
    assert_eq!(cause(race), "not-saved-yet");
}
