//! Imports inside `src` point one way. Biome holds the same rule for `www`.
#![cfg(not(target_arch = "wasm32"))]

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

/// A module may use only those on earlier lines.
const LAYERS: &[&[&str]] = &[
    &["time", "choice"],
    &["retry", "idempotency", "queue", "webhook"],
    &["sim"],
    &["params"],
    &["report", "actors"],
    &["contract"],
    &["link", "labs"],
    &["explore"],
    &["verdict"],
    &["study", "grade", "practice", "room"],
    &["level"],
    &["check"],
    &["web"],
];

fn layer(module: &str) -> Option<usize> {
    LAYERS.iter().position(|modules| modules.contains(&module))
}

fn sources(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { sources(&path) } else { vec![path] }).collect()
}

/// The name after each `prefix` in a file's code, such as `sim` in `crate::sim::World`.
fn names_after(prefix: &str, file: &Path) -> BTreeSet<String> {
    let text = fs::read_to_string(file).unwrap();
    let code = text.lines().filter(|line| !line.trim_start().starts_with("//"));
    let name = |rest: &str| rest.chars().take_while(|c| c.is_alphanumeric() || *c == '_').collect();
    code.flat_map(|line| line.split(prefix).skip(1).map(name)).collect()
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap().to_str().unwrap().to_owned()
}

#[test]
fn a_module_uses_only_the_layers_below_it() {
    for file in sources(Path::new("src")).into_iter().filter(|file| stem(file) != "lib") {
        let module = stem(Path::new(file.iter().nth(1).unwrap()));
        let own = layer(&module).unwrap_or_else(|| panic!("{module} has no layer"));
        for used in names_after("crate::", &file).into_iter().filter(|used| *used != module) {
            assert!(layer(&used).is_none_or(|other| other < own), "{} uses {used}", file.display());
        }
    }
}

#[test]
fn the_files_of_a_folder_do_not_import_each_other_in_a_circle() {
    let mut imports: BTreeMap<PathBuf, Vec<PathBuf>> = BTreeMap::new();
    for file in sources(Path::new("src")).into_iter().filter(|file| stem(file) != "mod") {
        let sibling = |name: String| file.with_file_name(name + ".rs");
        imports
            .insert(file.clone(), names_after("super::", &file).into_iter().map(sibling).collect());
    }
    // Whatever imports nothing that is left can go. What remains is in a circle, or imports one.
    while let Some((free, _)) =
        imports.iter().find(|(_, used)| used.iter().all(|file| !imports.contains_key(file)))
    {
        imports.remove(&free.clone());
    }
    assert_eq!(imports.keys().collect::<Vec<_>>(), Vec::<&PathBuf>::new());
}
