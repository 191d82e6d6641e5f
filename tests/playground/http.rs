#![cfg(not(target_arch = "wasm32"))]
use crate::common;

use common::{assert_mean, figure, findings, measure, report};
use proptest::prelude::*;
use proptest::sample::select;
use riprova::choice::Choice;
use serde_json::Value;

fn detail(lab: &str, query: &str) -> Value {
    serde_json::from_str(report(lab, query).detail.get()).unwrap()
}

#[test]
fn the_counts_follow_the_formulas() {
    let run = |retry_on| {
        measure(
            "http",
            &format!("clients=1000&wrong=0.4&busy=0.5&attempts=3&retry-on={retry_on}"),
            30,
        )
    };
    // 600 right requests take 1 + ½ + ¼ attempts each, and one in eight never gets through.
    let table = [
        ("everything", [2250.0, 800.0, 525.0, 75.0]),
        ("transient", [1450.0, 0.0, 525.0, 75.0]),
        ("nothing", [1000.0, 0.0, 300.0, 300.0]),
    ];
    for (retry_on, row) in table {
        let measured = run(retry_on);
        for (metric, expected) in ["requests", "wasted", "served", "gaveUp"].into_iter().zip(row) {
            assert_mean(&measured, metric, expected, 0.0);
        }
    }
}

#[test]
fn retrying_a_permanent_error_serves_nobody_more() {
    for status in [400, 401, 403, 404, 422, 501] {
        let of = |side, metric| {
            figure("http", &format!("preset=retry-everything&status={status}&side={side}"), metric)
        };
        assert_eq!(of("a", "served"), of("b", "served"));
        assert_eq!((of("a", "wasted"), of("b", "wasted")), (4.0 * of("b", "refused"), 0.0));
    }
}

#[test]
fn each_cause_comes_with_its_fix() {
    let cases = [
        ("wrong=1&retry-on=everything", "80 wasted: repeated-wrong → retry-on=transient", true),
        (
            "preset=retry-nothing&side=a&seed=7",
            "6 gaveUp: never-retried → retry-on=transient",
            true,
        ),
        (
            "preset=retry-nothing&seed=7&side=b&attempts=1",
            "6 gaveUp: out-of-attempts → attempts=5",
            false,
        ),
        (
            "preset=retry-nothing&seed=7&side=b&deadline-ms=1",
            "6 gaveUp: past-deadline → deadline-ms=0",
            false,
        ),
        ("wrong=0&busy=1", "20 gaveUp: out-of-attempts → ", false),
    ];
    for (query, finding, broken) in cases {
        assert_eq!(findings("http", query), [finding]);
        assert_eq!(common::verdict("http", query).broken, broken, "{query}");
    }
}

#[test]
fn everyone_is_accounted_for_and_only_a_server_nearly_always_busy_has_no_fix() {
    for side in crate::random_settings::sides(&riprova::labs::http::LAB, 120) {
        let query = side.to_query();
        let setting = |name| {
            let (_, value) = side.settings.iter().find(|(found, _)| *found == name).unwrap();
            value.to_string().parse::<f64>().unwrap()
        };
        let sum =
            |metrics: &[&str]| metrics.iter().map(|name| figure("http", &query, name)).sum::<f64>();
        assert_eq!(sum(&["served", "gaveUp", "refused"]), setting("clients"));
        assert_eq!(sum(&["served", "busy", "refused", "wasted"]), sum(&["requests"]));
        let unfixed = findings("http", &query).iter().any(|found| found.ends_with("→ "));
        assert!(!unfixed || setting("busy") > 0.9, "{query}");
    }
}

#[test]
fn the_same_effect_is_not_the_same_response() {
    let table = [
        ("put", [201, 200, 200], [1.0, 0.0, 2.0]),
        ("delete", [204, 404, 404], [1.0, 0.0, 0.0]),
        ("patch-set", [200, 200, 200], [1.0, 1.0, 1.0]),
        ("patch-add", [200, 200, 200], [3.0, 0.0, 1.0]),
        ("post", [201, 201, 201], [3.0, 0.0, 4.0]),
    ];
    for (request, statuses, figures) in table {
        let query = format!("request={request}&times=3");
        let responses = &detail("methods", &query)["responses"];
        assert_eq!([0, 1, 2].map(|nth| responses[nth]["status"].as_u64().unwrap()), statuses);
        let found =
            ["effects", "sameResponse", "orders"].map(|name| figure("methods", &query, name));
        assert_eq!(found, figures, "{request}");
    }
}

#[test]
fn a_verdict_comes_with_its_reason() {
    let table = [
        ("method=post&outcome=timeout", 0.0, "unsafe-to-repeat"),
        ("method=post&outcome=timeout&key=on", 1.0, "no-answer"),
        ("method=put&outcome=network-error", 1.0, "no-answer"),
        ("method=get&outcome=cancelled", 0.0, "cancelled"),
        ("method=get&status=501", 0.0, "permanent"),
        ("status=409&key=on", 1.0, "key-in-flight"),
        ("status=409", 0.0, "conflict"),
        ("status=409&key=on&method=PUT", 0.0, "conflict"),
        ("status=503", 0.0, "unsafe-to-repeat"),
        ("status=503&key=on", 1.0, "busy"),
        ("status=421", 1.0, "misdirected"),
        ("status=413", 0.0, "bad-request"),
        ("status=413&retry-after=on", 1.0, "too-large-for-now"),
        ("status=404&method=DELETE", 0.0, "already-gone"),
        ("status=404&method=GET", 0.0, "bad-request"),
    ];
    for (query, retry, reason) in table {
        let found = measure("classify", query, 1);
        assert_eq!((found.summary.get("retry"), found.reason), (Some(retry), Some(reason)));
    }
}

#[test]
fn total_waits_match_the_published_defaults() {
    let table = [
        ("custom", [5.0, 4_500.0, 5_700.0]),
        ("aws", [3.0, 0.0, 3_000.0]),
        ("aws-2026", [3.0, 0.0, 150.0]),
        ("stripe-node", [3.0, 1_000.0, 1_000.0]),
        // 2^t · tanh(√(4t)) · 2 s / 1.4 at t = 2 and t = 3.
        ("dotnet", [4.0, 5_674.0, 11_406.0]),
        ("ky", [3.0, 900.0, 900.0]),
    ];
    for (client, row) in table {
        let of = |metric| figure("schedule", &format!("client={client}"), metric).round();
        assert_eq!(["attempts", "shortestMs", "longestMs"].map(of), row, "{client}");
    }
    assert_mean(&measure("schedule", "backoff=full", 200), "meanMs", 2_250.0, 0.0);
}

#[test]
fn retry_after_follows_the_table() {
    let read = |value: &str, rest| {
        let value: String = form_urlencoded::byte_serialize(value.as_bytes()).collect();
        let summary =
            measure("retry-after", &format!("now=784111657&value={value}{rest}"), 1).summary;
        ["valid", "waitMs", "givesUp"].map(|metric| summary.get(metric).unwrap())
    };
    let valid = [
        (&["30", " 30 ", "030", "retry-after: 30\r\n"][..], 30_000.0),
        (&["0", "Sun, 06 Nov 1994 08:00:00 GMT"], 0.0),
        (&["Sun, 06 Nov 1994 08:49:37 GMT", "Sunday, 06-Nov-94 08:49:37 GMT"], 120_000.0),
        (&["Sun Nov  6 08:49:37 1994"], 120_000.0),
        (&["9999999999"], 9_999_999_999_000.0),
    ];
    for (values, wait_ms) in valid {
        for value in values {
            assert_eq!(read(value, ""), [1.0, wait_ms, 0.0], "{value:?}");
        }
    }
    for value in ["soon", "0.5", "-1", ""] {
        let [valid, wait_ms, _] = read(value, "");
        assert!(valid == 0.0 && (300.0..=600.0).contains(&wait_ms), "{value:?}");
    }
    let [valid, wait_ms, gives_up] = read(&"9".repeat(400), "&deadline-ms=60000");
    assert!(valid == 1.0 && wait_ms > 1e15 && gives_up == 1.0);
}

proptest! {
    #![proptest_config(common::seeded(200))]

    #[test]
    fn every_sampled_retry_lies_within_its_band(
        seed in any::<u32>(),
        client in select(&["custom", "custom", "custom", "aws", "stripe-node", "dotnet"][..]),
        backoff in select(riprova::retry::Strategy::NAMES),
        (attempts, base_ms, cap_ms) in (1..20, 0..3_000, 0..60_000),
    ) {
        let detail = detail("schedule", &format!(
            "seed={seed}&client={client}&backoff={backoff}&attempts={attempts}&base-ms={base_ms}&cap-ms={cap_ms}"
        ));
        let mut before_us = [0; 24];
        for band in detail["retries"].as_array().unwrap() {
            let us = |name: &str| band[name].as_u64().unwrap();
            for (sample, before_us) in band["samplesUs"].as_array().unwrap().iter().zip(&mut before_us) {
                let at_us = sample.as_u64().unwrap();
                prop_assert!((us("earliestUs")..=us("latestUs")).contains(&at_us));
                prop_assert!((us("shortestUs")..=us("longestUs")).contains(&(at_us - *before_us)));
                *before_us = at_us;
            }
        }
    }
}
