//! The labs. Each is one module that exports a [`Lab`], and one line in [`LABS`].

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

use crate::contract::Lab;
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
