//! Runs natively and, through `wasm-pack test`, in Chrome and Firefox: all three must produce the
//! same bytes. After a deliberate change to a model, `BLESS=1 cargo test digests` rewrites
//! the digests.
use crate::common;

use riprova::labs::LABS;
use riprova::report::to_json;
use sha2::{Digest, Sha256};
#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

/// One line for each side of each preset, covering its whole report: trace, series and detail.
fn digests() -> String {
    let mut lines = String::new();
    for lab in LABS {
        for preset in lab.presets {
            for side in ["a", "b"] {
                let report =
                    common::report(lab.name, &format!("preset={}&side={side}&seed=7", preset.name));
                let digest = format!("{:x}", Sha256::digest(to_json(&report).get()));
                lines += &format!("{} {} {side} {}\n", lab.name, preset.name, &digest[..16]);
            }
        }
    }
    lines
}

#[test]
fn every_preset_has_the_same_digest_on_every_platform() {
    if std::env::var_os("BLESS").is_some() {
        return std::fs::write("tests/digests.txt", digests()).unwrap();
    }
    let (found, recorded) = (digests(), include_str!("../digests.txt"));
    assert_eq!(found.lines().collect::<Vec<_>>(), recorded.lines().collect::<Vec<_>>());
}

#[test]
fn fresh_seeds_differ() {
    let seeds = [(); 8].map(|()| riprova::sim::fresh_seed().unwrap());
    assert!(seeds.iter().any(|&seed| seed != seeds[0]));
}
