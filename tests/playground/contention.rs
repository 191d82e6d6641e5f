#![cfg(not(target_arch = "wasm32"))]
use crate::common;

use common::{assert_mean, figure, measure, standard_error};
use riprova::choice::Choice;
use riprova::retry::Strategy;

#[test]
fn all_twenty_rows_agree_with_the_original_simulator() {
    let rows: Vec<_> = include_str!("../../data/contention.csv").lines().collect();
    assert_eq!(rows.len(), 21);
    for row in &rows[1..] {
        let cells: Vec<_> = row.split(',').collect();
        let runs = 20_000 / cells[0].parse::<u32>().unwrap();
        let query = format!("clients={}&backoff={}", cells[0], cells[1]);
        let measured = measure("contention", &query, runs);
        for (metric, column) in [("calls", 2), ("completionMs", 4)] {
            let [mean, error] = [column, column + 1].map(|at| cells[at].parse::<f64>().unwrap());
            let combined = standard_error(&measured, metric).hypot(error);
            let errors = (measured.summary.get(metric).unwrap() - mean) / combined;
            assert!(errors.abs() <= 4.0, "{query}: {metric} is {errors} standard errors away");
        }
    }
}

#[test]
fn a_lone_client_needs_four_messages_of_10_ms_with_a_deviation_of_2() {
    let measured = measure("contention", "clients=1", 10_000);
    assert_eq!(measured.summary.get("calls"), Some(1.0));
    assert_mean(&measured, "completionMs", 40.0, 0.0);
    assert!((standard_error(&measured, "completionMs") * 100.0 - 4.0).abs() < 0.12);
}

#[test]
fn everyone_finishes_and_each_failure_is_owed_to_a_success() {
    for backoff in Strategy::NAMES {
        let query = format!("clients=40&backoff={backoff}");
        assert_eq!(figure("contention", &query, "done"), 40.0);
        assert!(figure("contention", &query, "calls") <= 40.0 * 41.0 / 2.0);
    }
}

#[test]
fn the_waiting_is_told_from_the_waits_that_were_taken() {
    let cases = [
        ("backoff=full", "scattered"),
        ("backoff=exponential", "in-step"),
        ("backoff=decorrelated&cap-ms=5", "in-step"),
        ("backoff=immediate", "not-at-all"),
        ("backoff=full&base-ms=0", "not-at-all"),
        ("clients=1", "untested"),
    ];
    for (query, waiting) in cases {
        let detail = common::report("contention", query).detail;
        assert!(detail.get().contains(&format!(r#""waiting":"{waiting}""#)), "{query}");
    }
}
