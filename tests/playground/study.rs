#![cfg(not(target_arch = "wasm32"))]
use crate::common;

use common::{figure, side};
use riprova::labs::herd;
use riprova::params::{Field, Problem};
use riprova::study::{Distribution, Study, study, sweep_values};

fn herds(queries: &[&str], runs: u32) -> Result<Study, Problem> {
    let sides = queries.iter().map(|query| side("herd", query)).collect();
    study(&herd::LAB, sides, runs, &mut |_, _| {})
}

fn served(study: &Study) -> Vec<&Distribution> {
    let figures = study.variants.iter().flat_map(|variant| &variant.figures);
    figures.filter(|figure| figure.metric == "served").collect()
}

#[test]
fn percentiles_interpolate_as_spreadsheets_do() {
    let found = Distribution::of("x", vec![40.0, 10.0, 30.0, 20.0, 100.0]);
    for (found, expected) in found.percentiles.iter().zip([10, 12, 20, 30, 40, 88, 100]) {
        assert!((found - f64::from(expected)).abs() < 1e-9);
    }
    assert_eq!((found.mean, found.standard_error), (40.0, 250f64.sqrt()));
}

#[test]
fn each_value_is_the_run_of_its_seed() {
    let study = herds(&["seed=5&backoff=exponential"], 3).unwrap();
    let alone = |seed| figure("herd", &format!("seed={seed}&backoff=exponential"), "served");
    assert_eq!(served(&study)[0].values, [5, 6, 7].map(alone));
}

#[test]
fn variants_that_only_luck_separates_share_a_rank() {
    let queries = ["backoff=exponential", "backoff=exponential&base-ms=301", "", "attempts=1"];
    let study = herds(&queries, 100).unwrap();
    let ranks: Vec<_> = served(&study).iter().map(|figure| figure.clearly_higher + 1).collect();
    assert_eq!(ranks, [2, 2, 1, 4]);
}

#[test]
fn a_refused_variant_is_left_out_and_explained() {
    let study = herds(&["rate=1000000", "clients=5"], 2).unwrap();
    assert_eq!((study.variants.len(), study.variants[0].index), (1, 1));
    assert!(matches!(study.refused, Some(Problem::OverLimit { .. })));
    assert!(herds(&["rate=1000000"], 2).is_err());
}

#[test]
fn a_sweep_takes_round_steps_and_both_ends() {
    let count = Field::count("n", "1", 0, 10_000).param;
    let values = |from, to| sweep_values(&count, from, to).unwrap();
    assert_eq!(values("5", "1"), [1.0, 2.0, 3.0, 4.0, 5.0]);
    assert_eq!(values("7", "7"), [7.0]);
    assert_eq!(values("1", "1 000")[..3], [1.0, 50.0, 100.0]);
    assert_eq!(values("9", "209")[19..], [190.0, 200.0, 209.0]);
    let chances = sweep_values(&Field::probability("p", "0").param, "0", "100%").unwrap();
    assert_eq!((chances.len(), chances[3]), (21, 0.15));
    assert!(sweep_values(&count, "0", "soon").is_err());
}
