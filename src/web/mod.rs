//! The boundary with JavaScript. Settings come in as a link's query; results go out as JSON.

mod check;
pub mod client;
mod grade;
mod labs;
mod level;
mod options;
mod practice;
mod room;
mod store;
mod study;
mod transport;

use js_sys::{Error, Function, JSON, Reflect};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::params::Problem;
use crate::report::to_json;

fn to_js(value: &impl Serialize) -> Result<JsValue, JsValue> {
    JSON::parse(to_json(value).get())
}

/// Thrown as an `Error` with an English message, and the same as data under `problem`.
impl From<Problem> for JsValue {
    fn from(problem: Problem) -> Self {
        let error = Error::new(&problem.to_string());
        let attached =
            to_js(&problem).and_then(|data| Reflect::set(&error, &"problem".into(), &data));
        attached.err().unwrap_or(error.into())
    }
}

/// Tells an optional listener how far a long job is. A listener that throws does not stop it.
fn tell(listener: Option<&Function>, done: usize, total: usize) {
    if let Some(listener) = listener {
        listener.call2(&JsValue::NULL, &(done as u32).into(), &(total as u32).into()).ok();
    }
}
