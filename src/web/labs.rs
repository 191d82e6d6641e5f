//! Describing, running and searching any lab.

use js_sys::Function;
use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use super::{tell, to_js};
use crate::explore::{FAULTS_MAX, search_space};
use crate::labs::{self, LABS, RUNS, Scenario, Side};
use crate::params::Settings;

const RUNS_BETWEEN_REPORTS: usize = 256;

#[derive(Serialize, Tsify)]
pub struct ResolvedSide {
    #[tsify(type = "Record<string, number | string>")]
    settings: Settings,
    /// What `report`, `measure` and `explore` take.
    query: String,
}

#[derive(Serialize, Tsify)]
pub struct ResolvedLink {
    /// Empty for a lab without presets.
    preset: &'static str,
    seed: u32,
    a: ResolvedSide,
    b: ResolvedSide,
    /// The query of a link that writes out every value.
    share: String,
}

#[wasm_bindgen(unchecked_return_type = "Lab[]")]
pub fn catalogue() -> Result<JsValue, JsValue> {
    to_js(&LABS)
}

/// Reads a link. With `small`, the sides are the small instance on which faults are placed.
#[wasm_bindgen(unchecked_return_type = "ResolvedLink")]
pub fn resolve(lab: &str, query: &str, small: bool) -> Result<JsValue, JsValue> {
    let lab = labs::find(lab)?;
    let mut scenario = Scenario::parse(lab, query)?;
    let share = scenario.to_query();
    if small {
        scenario.overlay(search_space(lab)?.small)?;
    }
    let Scenario { preset, seed, a, b } = scenario;
    let side = |settings| {
        let side = Side { seed, settings };
        ResolvedSide { query: side.to_query(), settings: side.settings }
    };
    let preset = preset.map_or("", |preset| preset.name);
    to_js(&ResolvedLink { preset, seed, a: side(a), b: side(b), share })
}

/// Runs one side for playback.
#[wasm_bindgen(unchecked_return_type = "Report")]
pub fn report(lab: &str, query: &str) -> Result<JsValue, JsValue> {
    let lab = labs::find(lab)?;
    let side = Side::parse(lab, query)?;
    to_js(&(lab.run)(&side.settings, side.seed)?.report())
}

/// The means of one side over `runs` seeds. `runs` is text because it is read like any setting.
#[wasm_bindgen(unchecked_return_type = "Measurement")]
pub fn measure(
    lab: &str,
    query: &str,
    runs: Option<String>,
    progress: Option<Function>,
) -> Result<JsValue, JsValue> {
    let lab = labs::find(lab)?;
    let runs = RUNS.parse_count(runs.as_deref().unwrap_or(RUNS.default))?;
    let mut progress = |done| tell(progress.as_ref(), done as usize, runs as usize);
    to_js(&labs::measure(lab, Side::parse(lab, query)?, runs, &mut progress)?)
}

/// Tries every placement of up to `faults` faults on a small instance of one side.
#[wasm_bindgen(unchecked_return_type = "Exploration")]
pub fn explore(
    lab: &str,
    query: &str,
    faults: Option<String>,
    progress: Option<Function>,
) -> Result<JsValue, JsValue> {
    let lab = labs::find(lab)?;
    let faults_max = FAULTS_MAX.parse_count(faults.as_deref().unwrap_or(FAULTS_MAX.default))?;
    let mut progress = |done, planned| {
        if done % RUNS_BETWEEN_REPORTS == 0 {
            tell(progress.as_ref(), done, planned);
        }
    };
    to_js(&crate::explore::explore(lab, &Side::parse(lab, query)?, faults_max, &mut progress)?)
}

#[wasm_bindgen(js_name = freshSeed)]
pub fn fresh_seed() -> Result<u32, JsError> {
    crate::sim::fresh_seed().map_err(|_| JsError::new("no source of randomness"))
}
