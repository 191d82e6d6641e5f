//! Helpers for tests that run labs.
#![allow(dead_code, reason = "each test file uses its own share")]

mod seeded;

#[cfg(not(target_arch = "wasm32"))]
pub use seeded::seeded;

use riprova::choice::Choice;
use riprova::explore::{Effort, explore};
use riprova::labs;
use riprova::link::Side;
use riprova::report::{Report, Run};
use riprova::study::{self, Measurement, STEPS_MAX};
use riprova::verdict::{Finding, RunVerdict, judge};

pub fn side(lab: &str, query: &str) -> Side {
    Side::parse(labs::find(lab).unwrap(), query).unwrap()
}

pub fn run(lab: &str, query: &str) -> Box<dyn Run> {
    let side = side(lab, query);
    labs::find(lab).unwrap().run(&side.settings, side.seed).unwrap()
}

pub fn report(lab: &str, query: &str) -> Report {
    run(lab, query).report().unwrap()
}

/// Each finding of one run, as `count harm: cause → fix`.
pub fn findings(lab: &str, query: &str) -> Vec<String> {
    let word = |found: Finding| {
        let fix: Vec<_> =
            found.fix.0.iter().map(|to| format!("{}={}", to.name, to.value)).collect();
        format!("{} {}: {} → {}", found.count, found.harm, found.cause, fix.join("&"))
    };
    measure(lab, query, 1).findings.unwrap().into_iter().map(word).collect()
}

pub fn verdict(lab: &str, query: &str) -> RunVerdict {
    judge(labs::find(lab).unwrap(), &side(lab, query)).unwrap().verdict
}

pub fn measure(lab: &str, query: &str, runs: u32) -> Measurement {
    study::measure(labs::find(lab).unwrap(), side(lab, query), runs, STEPS_MAX, &mut |_| {})
        .unwrap()
}

/// One figure of one run.
pub fn figure(lab: &str, query: &str, metric: &str) -> f64 {
    run(lab, query).summary().get(metric).unwrap()
}

/// The standard error of a metric's mean over the seeds.
pub fn standard_error(measurement: &Measurement, metric: &str) -> f64 {
    let mean = measurement.summary.get(metric).unwrap();
    let deviations = measurement.samples.iter().map(|sample| sample.get(metric).unwrap() - mean);
    let runs = f64::from(measurement.runs);
    (deviations.map(|deviation| deviation * deviation).sum::<f64>() / (runs - 1.0) / runs).sqrt()
}

/// The mean is within four standard errors of `expected`, which was itself rounded by `rounding`.
#[track_caller]
pub fn assert_mean(measurement: &Measurement, metric: &str, expected: f64, rounding: f64) {
    let mean = measurement.summary.get(metric).unwrap();
    let allowed = 4.0 * standard_error(measurement, metric) + rounding;
    assert!(
        (mean - expected).abs() <= allowed,
        "{metric}: {mean}, expected {expected} ± {allowed}"
    );
}

/// Each property that a search finds broken, with the faults that break it.
pub fn counterexamples(lab: &str, query: &str, faults_max: u32) -> Vec<String> {
    let (found, side) = (labs::find(lab).unwrap(), side(lab, query));
    let search = explore(found, &side, Effort::thorough(faults_max), &mut |_, _| {}).unwrap();
    search
        .violations
        .iter()
        .map(|found| format!("{}: {}", found.property.name(), found.faults))
        .collect()
}
