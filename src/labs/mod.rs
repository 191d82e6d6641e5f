//! The labs. Each is one module that exports a [`Lab`], and one line in [`LABS`].

pub mod broker;
mod calculation;
mod lab;
mod measure;
mod report;
pub mod retrying;
mod scenario;
mod study;
mod timeline;
mod traced_run;

pub mod checkout;
pub mod contention;
pub mod herd;
pub mod http;
pub mod layers;
pub mod payments;
pub mod queue;
pub mod retry_after;
pub mod signature;
pub mod webhook;

pub use calculation::Calculation;
pub use lab::{Design, Lab, Preset, SearchSpace};
pub use measure::{Measurement, RUNS, measure};
pub use report::{Report, Run, Series, Summary, Tally, Trial, Violation, to_json};
pub use scenario::{Scenario, Side};
pub use study::{Distribution, STUDY_RUNS, Study, Variant, study, sweep_values};
pub use timeline::Timeline;
pub use traced_run::{SUBJECTS_SHOWN_MAX, TracedRun};

use crate::params::Problem;

#[rustfmt::skip]
pub static LABS: &[&Lab] = &[
    &payments::LAB,
    &queue::LAB,
    &webhook::LAB,
    &checkout::LAB,
    &herd::LAB,
    &layers::LAB,
    &contention::LAB,
    &signature::LAB,
    &http::LAB,
    &http::methods::LAB,
    &http::classify::LAB,
    &http::schedule::LAB,
    &retry_after::LAB,
];

pub fn find(name: &str) -> Result<&'static Lab, Problem> {
    let found = LABS.iter().copied().find(|lab| lab.name.eq_ignore_ascii_case(name.trim()));
    found.ok_or_else(|| Problem::unknown("lab", name, LABS.iter().map(|lab| lab.name).collect()))
}
