//! No legal input panics, or does more work than the stated limits allow. `bench/limits.bench.mjs`
//! measures what that much work costs in memory and time.
#![cfg(not(target_arch = "wasm32"))]

use riprova::labs::{self, LABS};
use riprova::params::Problem;
use riprova::report::to_json;
use riprova::sim::EVENTS_MAX;
use riprova::study::{STEPS_MAX, measure};

use crate::common;
use crate::random_settings::corner;

const CORNERS: usize = 12;
const REPORT_BYTES_MAX: usize = 30_000_000;

#[test]
fn a_corner_of_a_traced_lab_runs_within_the_limits_or_is_refused() {
    for lab in LABS.iter().filter(|lab| lab.search.is_some()) {
        let outcomes = (0..).map(|seed| corner(lab, seed)).filter_map(|side| {
            match lab.run(&side.settings, side.seed) {
                Err(Problem::OverLimit { .. } | Problem::OutOfOrder { .. }) => None,
                outcome => Some((side.to_query(), outcome)),
            }
        });
        for (query, outcome) in outcomes.take(CORNERS) {
            let report = outcome.and_then(|run| {
                assert!(run.steps() < EVENTS_MAX as u64, "{query}");
                run.report()
            });
            match report {
                Ok(report) => assert!(to_json(&report).get().len() < REPORT_BYTES_MAX, "{query}"),
                Err(Problem::Overrun { .. } | Problem::OverLimit { .. }) => {}
                Err(problem) => panic!("{problem}: {query}"),
            }
        }
    }
}

#[test]
fn retries_that_multiply_each_other_are_stopped_with_advice() {
    let storm = |customers| {
        let query = format!(
            "design=pay-then-enqueue&customers={customers}&attempts=100&timeout-ms=1\
             &backoff=immediate&lose-email=1&receives=20&forward-key=off&crash=0"
        );
        let side = common::side("checkout", &query);
        let report = labs::checkout::LAB.run(&side.settings, 1).and_then(|run| run.report());
        report.unwrap_err().to_string()
    };
    assert_eq!(
        storm(200),
        "these settings need more than the limit of 1000000 events: lower customers or attempts or receives"
    );
    assert!(storm(10).contains("events to draw and the limit is 100000"));
}

#[test]
fn many_runs_of_a_large_side_are_refused_after_the_first() {
    let mut done = 0;
    let side = common::side("payments", "payments=2000");
    let refusal = measure(&labs::payments::LAB, side, 100_000, STEPS_MAX, &mut |runs| done = runs);
    assert!(refusal.unwrap_err().to_string().ends_with("the limit is 500000000: lower runs"));
    assert_eq!(done, 0);
}
