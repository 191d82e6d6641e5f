//! The four mechanisms and the retrying client. Every test runs in Chrome and Firefox through
//! `wasm-pack test`, and all but the client's run natively too.

#[cfg(all(feature = "playground", target_arch = "wasm32"))]
mod client;
mod driver;
mod guards;
mod idempotency;
mod inbox;
mod queue;
mod retry;
mod signature;

#[path = "../common/seeded.rs"]
mod seeded;

#[cfg(not(target_arch = "wasm32"))]
use std::prelude::v1::test;
use std::time::Duration;

use seeded::seeded;
#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

#[cfg(target_arch = "wasm32")]
wasm_bindgen_test::wasm_bindgen_test_configure!(run_in_browser);

const fn ms(milliseconds: u64) -> Duration {
    Duration::from_millis(milliseconds)
}

const fn secs(seconds: u64) -> Duration {
    Duration::from_secs(seconds)
}
