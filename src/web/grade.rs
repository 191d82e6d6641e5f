//! The grader, for the code lab's sandbox and for the page that checks its word.

use sha2::{Digest, Sha256};
use wasm_bindgen::prelude::*;

use super::to_js;
use crate::choice::Choice;
use crate::grade::{self, EXERCISES, Message, Op};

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
    #[wasm_bindgen(constructor)]
    pub fn new(exercise: &str) -> Result<Self, JsValue> {
        Ok(Self(grade::Grader::new(grade::find(exercise)?)))
    }

    #[wasm_bindgen(unchecked_return_type = "Command | null")]
    pub fn step(&mut self) -> Result<JsValue, JsValue> {
        to_js(&self.0.step())
    }

    pub fn hear(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Op")] op: &str,
        id: u32,
        args: Vec<String>,
    ) -> bool {
        Op::named(op).is_some_and(|op| self.0.hear(Message { op, id, args }))
    }

    pub fn random(&self) -> f64 {
        self.0.random()
    }

    #[wasm_bindgen(unchecked_return_type = "Grade | null")]
    pub fn grade(&self) -> Result<JsValue, JsValue> {
        to_js(&self.0.grade())
    }
}
