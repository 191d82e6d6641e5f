//! The simulator, the labs and the practice server. The digests also run in Chrome and Firefox,
//! which shows that what the other tests find natively holds there too.

#[path = "../common/mod.rs"]
mod common;

mod checkout;
mod contention;
mod digests;
mod explore;
mod findings;
mod herd;
mod http;
mod layering;
mod layers;
mod limits;
mod links;
mod payments;
mod practice;
mod queue;
mod random_settings;
mod released;
mod room;
mod signature;
mod sim;
mod study;
mod webhook;

#[cfg(target_arch = "wasm32")]
wasm_bindgen_test::wasm_bindgen_test_configure!(run_in_browser);
