//! The declarations as the command line needs them: for `--help` and the tables in the docs.

use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use super::to_js;
use crate::{labs, practice};

#[derive(Serialize, Tsify)]
pub struct CliOption {
    name: &'static str,
    default: &'static str,
    /// In English.
    accepts: String,
    meaning: &'static str,
}

/// The parameters of a lab, or else of the practice server.
#[wasm_bindgen(js_name = cliOptions, unchecked_return_type = "CliOption[]")]
pub fn cli_options(lab: Option<String>) -> Result<JsValue, JsValue> {
    let params = match lab {
        Some(lab) => labs::find(&lab)?.params(),
        None => practice::PARAMS.to_vec(),
    };
    let options = params.iter().map(|param| CliOption {
        name: param.name,
        default: param.default,
        accepts: param.kind.to_string(),
        meaning: param.meaning,
    });
    to_js(&options.collect::<Vec<_>>())
}
