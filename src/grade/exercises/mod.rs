//! The exercises. Each is one module that exports an [`Exercise`], and one line in [`EXERCISES`].

mod checkout;
mod handler;
mod pay;
mod retry;
mod webhook;

use super::exercise::Exercise;
use crate::params::Problem;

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
