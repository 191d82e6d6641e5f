//! Describing, running and searching any lab.

use js_sys::Function;
use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use super::{tell, to_js};
use crate::explore::{Effort, FAULTS_MAX};
use crate::labs::{self, LABS};
use crate::link::{Scenario, Side};
use crate::params::{Problem, Settings};
use crate::study::{self, RUNS, STEPS_MAX};
use crate::verdict;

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
    /// Empty for a lab without presets, and for a link that belongs to none.
    preset: &'static str,
    seed: u32,
    a: ResolvedSide,
    b: ResolvedSide,
    /// The query of a link that writes out every value.
    share: String,
    /// The parameters that the small instance fixes.
    fixed: Vec<&'static str>,
}

#[wasm_bindgen(unchecked_return_type = "Lab[]")]
pub fn catalogue() -> Result<JsValue, JsValue> {
    to_js(&LABS)
}

/// Reads a link. With `small`, the sides are the small instance on which faults are placed.
#[wasm_bindgen(unchecked_return_type = "ResolvedLink")]
pub fn resolve(lab: &str, query: &str, small: bool) -> Result<JsValue, JsValue> {
    let lab = labs::find(lab)?;
    let scenario = Scenario::parse(lab, query)?;
    let share = scenario.to_query();
    let Scenario { preset, seed, a, b } = scenario;
    let side = |settings| -> Result<ResolvedSide, Problem> {
        let side = Side { seed, settings };
        let side = if small { side.small(lab)? } else { side };
        Ok(ResolvedSide { query: side.to_query(), settings: side.settings })
    };
    let fixed = if small { lab.small(&a)? } else { Vec::new() };
    let fixed = fixed.iter().map(|setting| setting.name).collect();
    let preset = preset.map_or("", |preset| preset.name);
    to_js(&ResolvedLink { preset, seed, a: side(a)?, b: side(b)?, share, fixed })
}

/// The query of one side's small instance.
#[wasm_bindgen(js_name = smallInstance)]
pub fn small_instance(lab: &str, query: &str) -> Result<String, JsValue> {
    let lab = labs::find(lab)?;
    Ok(Side::parse(lab, query)?.small(lab)?.to_query())
}

/// Runs one side for playback.
#[wasm_bindgen(unchecked_return_type = "Report")]
pub fn report(lab: &str, query: &str) -> Result<JsValue, JsValue> {
    let lab = labs::find(lab)?;
    let side = Side::parse(lab, query)?;
    to_js(&lab.run(&side.settings, side.seed)?.report()?)
}

/// Runs one side for playback, and then again as often as it takes to judge it.
#[wasm_bindgen(unchecked_return_type = "JudgedRun")]
pub fn judge(lab: &str, query: &str) -> Result<JsValue, JsValue> {
    let lab = labs::find(lab)?;
    to_js(&verdict::judge(lab, &Side::parse(lab, query)?)?)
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
    let runs = RUNS.parse(runs.as_deref())?;
    let mut progress = |done| tell(progress.as_ref(), done as usize, runs as usize);
    to_js(&study::measure(lab, Side::parse(lab, query)?, runs, STEPS_MAX, &mut progress)?)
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
    let effort = Effort::thorough(FAULTS_MAX.parse(faults.as_deref())?);
    let mut progress = |done, planned| {
        if done % RUNS_BETWEEN_REPORTS == 0 {
            tell(progress.as_ref(), done, planned);
        }
    };
    to_js(&crate::explore::explore(lab, &Side::parse(lab, query)?, effort, &mut progress)?)
}

#[wasm_bindgen(js_name = freshSeed)]
pub fn fresh_seed() -> Result<u32, JsError> {
    crate::sim::fresh_seed().map_err(|_| JsError::new("no source of randomness"))
}
