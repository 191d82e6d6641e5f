//! The course's referee.

use wasm_bindgen::prelude::*;

use super::to_js;

/// Where a round stands after `moves`.
#[wasm_bindgen(unchecked_return_type = "Turn")]
pub fn play(rules: &str, moves: &str, seed: u32) -> Result<JsValue, JsValue> {
    to_js(&crate::level::play(rules, moves, seed)?)
}
