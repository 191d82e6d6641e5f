//! The grader, for the code lab's sandbox and for the page that checks what it reports.

use sha2::{Digest, Sha256};
use wasm_bindgen::prelude::*;

use super::to_js;
use crate::grade::{self, CodeMessage, EXERCISES, FromJson, Scope};

#[wasm_bindgen(unchecked_return_type = "Exercise[]")]
pub fn exercises() -> Result<JsValue, JsValue> {
    to_js(&EXERCISES)
}

/// The browser's own digest settles in real time, which the code lab's clock would not wait for.
#[wasm_bindgen]
pub fn sha256(bytes: &[u8]) -> Vec<u8> {
    Sha256::digest(bytes).to_vec()
}

#[wasm_bindgen]
pub struct Grader(grade::Grader);

#[wasm_bindgen]
impl Grader {
    /// `scope` is a `Scope` in JSON.
    #[wasm_bindgen(constructor)]
    pub fn new(exercise: &str, scope: &str) -> Result<Self, JsValue> {
        let scope = Scope::parse(scope).ok_or_else(|| JsError::new("not a scope"))?;
        Ok(Self(grade::Grader::new(grade::find(exercise)?, &scope)?))
    }

    #[wasm_bindgen(unchecked_return_type = "Command | null")]
    pub fn step(&mut self) -> Result<JsValue, JsValue> {
        to_js(&self.0.step())
    }

    /// `message` is a `CodeMessage` in JSON. Anything else throws.
    pub fn hear(&mut self, message: &str) -> Result<bool, JsError> {
        let message = CodeMessage::parse(message).ok_or_else(|| JsError::new("not a message"))?;
        Ok(self.0.hear(message))
    }

    #[wasm_bindgen(js_name = isRunOver)]
    pub fn is_run_over(&self) -> bool {
        self.0.is_run_over()
    }

    pub fn random(&self) -> f64 {
        self.0.random()
    }

    #[wasm_bindgen(unchecked_return_type = "Grade | null")]
    pub fn grade(&self) -> Result<JsValue, JsValue> {
        to_js(&self.0.grade())
    }
}
