//! Links made with a released version give the same runs for ever. Each line of the file is a lab,
//! a link and the summary that release 0.1.0 gave for it. Never regenerate it.
#![cfg(not(target_arch = "wasm32"))]

use crate::common;

#[test]
fn released_links_give_the_same_runs() {
    for line in include_str!("released-runs.txt").lines() {
        let [lab, query, figures] = line.split(' ').collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        let summary = common::run(lab, query).summary();
        for (metric, value) in figures.split(',').map(|figure| figure.split_once('=').unwrap()) {
            assert_eq!(summary.get(metric), value.parse().ok(), "{metric} of {lab}?{query}");
        }
    }
}
