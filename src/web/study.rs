//! Many seeds, and many values of a parameter, for any lab.

use js_sys::Function;
use wasm_bindgen::prelude::*;

use super::{tell, to_js};
use crate::labs;
use crate::link::{Scenario, Side};
use crate::params::Problem;
use crate::study::{self, STUDY_RUNS};

/// Runs variants of a link's sides over `runs` seeds. Each line of `variants` is a side, a colon
/// and the values to set on it: `a:` or `b:clients=50&backoff=full`.
#[wasm_bindgen(unchecked_return_type = "Study")]
pub fn study(
    lab: &str,
    query: &str,
    variants: &str,
    runs: &str,
    progress: Option<Function>,
) -> Result<JsValue, JsValue> {
    let lab = labs::find(lab)?;
    let scenario = Scenario::parse(lab, query)?;
    let mut sides = Vec::new();
    for variant in variants.lines() {
        let mut varied = scenario.clone();
        varied.overlay(variant.get(2..).unwrap_or_default())?;
        let settings = if variant.starts_with('a') { varied.a } else { varied.b };
        sides.push(Side { seed: scenario.seed, settings });
    }
    let mut progress = |done, planned| tell(progress.as_ref(), done, planned);
    to_js(&study::study(lab, sides, STUDY_RUNS.parse(Some(runs))?, &mut progress)?)
}

/// The values at which to sweep a parameter between two typed ends.
#[wasm_bindgen(js_name = sweepValues, unchecked_return_type = "number[]")]
pub fn sweep_values(lab: &str, name: &str, from: &str, to: &str) -> Result<JsValue, JsValue> {
    let params = labs::find(lab)?.params();
    let names = || params.iter().map(|param| param.name).collect();
    let param = params.iter().find(|param| param.name == name);
    let param = param.ok_or_else(|| Problem::unknown("parameter", name, names()))?;
    to_js(&study::sweep_values(param, from, to)?)
}

/// Who is clearly above whom. `values` holds each variant's `runs` figures in turn.
#[wasm_bindgen(unchecked_return_type = "Tier[]")]
pub fn standings(values: &[f64], runs: usize) -> Result<JsValue, JsValue> {
    to_js(&study::standings(&samples(values, runs)))
}

/// How a figure moves from one variant to the next. `values` is as for `standings`.
#[wasm_bindgen(unchecked_return_type = "Trend")]
pub fn trend(values: &[f64], runs: usize) -> Result<JsValue, JsValue> {
    to_js(&study::trend(&samples(values, runs)))
}

fn samples(values: &[f64], runs: usize) -> Vec<&[f64]> {
    values.chunks_exact(runs.max(1)).collect()
}
