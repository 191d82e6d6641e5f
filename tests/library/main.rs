//! The four mechanisms and the retrying client. Every test runs in Chrome and Firefox through
//! `wasm-pack test`, and all but the client's run natively too.

#[cfg(target_arch = "wasm32")]
mod client;
#[path = "../common/mod.rs"]
mod common;
mod guards;
mod idempotency;
mod retry;

#[cfg(target_arch = "wasm32")]
wasm_bindgen_test::wasm_bindgen_test_configure!(run_in_browser);
