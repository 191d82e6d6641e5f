//! Idempotency, retries, dead letter queues and webhooks: the mechanisms, and a simulator that
//! shows them at work.
//!
//! The mechanisms, such as [`retry`] and [`idempotency`], do no I/O and take time and randomness
//! as arguments, so they serve any Rust program. [`labs`] puts them in a simulated world
//! ([`sim`]), and [`explore`] searches that world for the faults that break a design.

pub mod choice;
pub mod explore;
pub mod grade;
pub mod idempotency;
pub mod labs;
pub mod params;
pub mod practice;
pub mod queue;
pub mod retry;
pub mod sim;
pub mod time;
#[cfg(target_arch = "wasm32")]
pub mod web;
pub mod webhook;
