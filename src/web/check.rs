//! The checks of real programs, for the Node process that hosts them.

use wasm_bindgen::prelude::*;

use super::to_js;
use crate::check::{Call, Checker, Event, Options};
use crate::time::Micros;

/// Times are microseconds since 1970, which a JavaScript number holds exactly.
#[wasm_bindgen]
pub struct ProgramChecker {
    checker: Checker,
    checks: Vec<&'static str>,
    start_us: Micros,
}

#[wasm_bindgen]
impl ProgramChecker {
    #[wasm_bindgen(constructor)]
    pub fn new(query: &str, now_us: f64) -> Result<Self, JsValue> {
        let options = Options::read(query)?;
        let (checks, start_us) = (options.checks.clone(), options.start_us);
        Ok(Self { checker: Checker::new(options, now_us as Micros), checks, start_us })
    }

    #[wasm_bindgen(unchecked_return_type = "string[]")]
    pub fn checks(&self) -> Result<JsValue, JsValue> {
        to_js(&self.checks)
    }

    /// How long a program may take to start.
    #[wasm_bindgen(getter, js_name = startUs)]
    pub fn start_us(&self) -> f64 {
        self.start_us as f64
    }

    #[wasm_bindgen(unchecked_return_type = "CheckTurn")]
    pub fn step(&mut self, now_us: f64) -> Result<JsValue, JsValue> {
        to_js(&self.checker.step(now_us as Micros))
    }

    #[wasm_bindgen(unchecked_return_type = "CheckOutcome[]")]
    pub fn outcomes(&self) -> Result<JsValue, JsValue> {
        to_js(&self.checker.outcomes())
    }

    pub fn listening(&mut self, process: usize, now_us: f64) {
        self.hear(Event::Listening { process }, now_us);
    }

    pub fn exited(&mut self, process: usize, code: i32, now_us: f64) {
        self.hear(Event::Exited { process, code }, now_us);
    }

    pub fn answered(&mut self, request: usize, status: Option<u16>, body: String, now_us: f64) {
        self.hear(Event::Answered { request, status, body }, now_us);
    }

    #[expect(
        clippy::too_many_arguments,
        reason = "reading an object would need serde's Deserialize"
    )]
    pub fn called(
        &mut self,
        id: u32,
        process: usize,
        method: String,
        path: String,
        key: Option<String>,
        body: String,
        now_us: f64,
    ) {
        self.hear(Event::Called(Call { id, process, method, path, key, body }), now_us);
    }

    #[wasm_bindgen(js_name = hungUp)]
    pub fn hung_up(&mut self, call: u32, now_us: f64) {
        self.hear(Event::HungUp { call }, now_us);
    }

    pub fn counted(&mut self, count: f64, now_us: f64) {
        self.hear(Event::Counted { count: count as u64 }, now_us);
    }

    fn hear(&mut self, event: Event, now_us: f64) {
        self.checker.hear(event, now_us as Micros);
    }
}
