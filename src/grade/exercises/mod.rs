//! The exercises. Each is one module that exports an [`Exercise`], and one line in [`EXERCISES`].

mod checkout;
mod handler;
mod herd;
mod keys;
mod ledger;
mod pay;
mod retry;
mod shop;
mod waits;
mod webhook;

use super::Exercise;
use crate::params::Problem;
use crate::time::{Micros, SECOND};

#[rustfmt::skip]
pub static EXERCISES: &[&Exercise] = &[
    &retry::EXERCISE,
    &pay::EXERCISE,
    &handler::EXERCISE,
    &webhook::EXERCISE,
    &checkout::EXERCISE,
];

pub fn find(name: &str) -> Result<&'static Exercise, Problem> {
    let names = || EXERCISES.iter().map(|exercise| exercise.name).collect();
    let found = EXERCISES.iter().find(|exercise| exercise.name.eq_ignore_ascii_case(name.trim()));
    found.copied().ok_or_else(|| Problem::unknown("exercise", name, names()))
}

/// A client that is still trying after this many attempts has no limit worth the name.
const ATTEMPTS_MAX: u32 = 100;

/// A last try comes this long after the others, when any lease or lock has lapsed.
const PATIENCE_US: Micros = 600 * SECOND;
