#![cfg(not(target_arch = "wasm32"))]
use crate::common;

use common::{assert_mean, figure, findings, measure, report, side, verdict};
use serde_json::Value;

#[test]
fn attempts_multiply_when_every_layer_retries() {
    let each = |query| figure("layers", query, "callsEach");
    assert_eq!(["", "attempts=4", "layers=4", "layers=1"].map(each), [27.0, 64.0, 81.0, 3.0]);
    assert_eq!(["retry-at=top", "retry-at=bottom"].map(each), [3.0, 3.0]);
}

#[test]
fn measurement_and_theory_follow_the_geometric_series() {
    for (retry_at, tries) in [("every", 27.0), ("top", 3.0), ("bottom", 3.0)] {
        let query = format!("clients=1000&fail=0.9&retry-at={retry_at}");
        let measured = measure("layers", &query, 30);
        let detail: Value = serde_json::from_str(report("layers", &query).detail.get()).unwrap();
        let served = 1000.0 * (1.0 - libm::pow(0.9, tries));
        for (metric, expected) in [("served", served), ("calls", served / 0.1)] {
            assert_mean(&measured, metric, expected, 0.0);
            assert!((detail["theory"][metric].as_f64().unwrap() - expected).abs() < 1e-6);
        }
    }
}

#[test]
fn each_cause_comes_with_its_fix() {
    let down = "100 gaveUp: database-down → ";
    assert_eq!(findings("layers", ""), [down, "2400 extraCalls: multiplied → retry-at=top"]);
    assert_eq!(findings("layers", "retry-at=bottom"), [down]);
    let flaky = findings("layers", "preset=flaky&side=b");
    assert!(flaky.len() == 1 && flaky[0].contains("gaveUp: out-of-attempts → attempts="));
}

#[test]
fn retrying_everywhere_is_broken_only_where_it_multiplies() {
    let queries = ["", "retry-at=top", "layers=1", "attempts=1", "fail=0"];
    assert_eq!(
        queries.map(|query| verdict("layers", query).broken),
        [true, false, false, false, false]
    );
}

#[test]
fn everyone_is_accounted_for_and_the_extra_calls_are_what_one_layer_would_save() {
    let lab = &riprova::labs::layers::LAB;
    for side in crate::random_settings::sides(lab, 120) {
        let run =
            |changes| lab.run(&side.settings.with_query(changes).unwrap(), side.seed).unwrap();
        let (ours, one_layer) = (run("").summary(), run("retry-at=top").summary());
        let get = |metric| ours.get(metric).unwrap();
        assert_eq!(get("served") + get("gaveUp"), get("clients"));
        assert_eq!(get("extraCalls"), get("calls") - one_layer.get("calls").unwrap());
    }
}

#[test]
fn too_many_calls_are_refused() {
    for query in ["attempts=100&layers=4", "clients=1000000"] {
        let refusal = riprova::labs::layers::LAB.run(&side("layers", query).settings, 1);
        assert!(refusal.err().unwrap().to_string().contains("calls"));
    }
}
