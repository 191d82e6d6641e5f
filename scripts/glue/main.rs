//! `riprova-glue CORE.wasm FOLDER` does the work of
//! `wasm-bindgen CORE.wasm --target web --omit-default-module-path --out-dir FOLDER`.
//!
//! That command takes minutes to compile, mostly for a test runner that a build never uses.

use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [core, folder] = arguments.as_slice() else {
        return Err("usage: riprova-glue CORE.wasm FOLDER".into());
    };
    Bindgen::new()
        .input_path(core)
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .generate(folder)?;
    Ok(())
}
