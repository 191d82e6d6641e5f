#![cfg(not(target_arch = "wasm32"))]
use crate::common;

use common::{figure, side};
use riprova::choice::Choice;
use riprova::labs::{contention, herd};
use riprova::params::{Field, Problem};
use riprova::retry::Strategy;
use riprova::sim::Luck;
use riprova::study::{
    Distribution, Study, Trend, is_clearly_above, standings, study, sweep_values, trend,
};

fn herds(queries: &[&str], runs: u32) -> Result<Study, Problem> {
    let sides = queries.iter().map(|query| side("herd", query)).collect();
    study(&herd::LAB, sides, runs, &mut |_, _| {})
}

fn samples<'a>(study: &'a Study, metric: &str) -> Vec<&'a [f64]> {
    let figures = study.variants.iter().flat_map(|variant| &variant.figures);
    figures.filter(|figure| figure.metric == metric).map(|figure| &figure.values[..]).collect()
}

fn ranks(samples: &[&[f64]]) -> Vec<usize> {
    standings(samples).iter().map(|standing| standing.above + 1).collect()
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
    assert_eq!(samples(&study, "served")[0], [5, 6, 7].map(alone));
}

#[test]
fn variants_that_only_luck_separates_share_a_rank() {
    let queries = ["backoff=exponential", "backoff=exponential&base-ms=301", "", "attempts=1"];
    let study = herds(&queries, 100).unwrap();
    assert_eq!(ranks(&samples(&study, "served")), [2, 2, 1, 4]);
}

#[test]
fn strategies_that_obey_a_retry_after_in_step_tie_for_last() {
    let queries = ["immediate", "fixed", "exponential", "additive"]
        .map(|backoff| format!("preset=retry-after&side=b&backoff={backoff}"));
    let study = herds(&queries.each_ref().map(String::as_str), 100).unwrap();
    assert_eq!(ranks(&samples(&study, "served")), [2, 2, 2, 1]);
}

#[test]
fn without_a_base_every_strategy_ties_in_contention() {
    let of = |backoff| side("contention", &format!("clients=30&base-ms=0&backoff={backoff}"));
    let sides = Strategy::NAMES.iter().map(of).collect();
    let study = study(&contention::LAB, sides, 5, &mut |_, _| {}).unwrap();
    for metric in ["calls", "completionMs"] {
        assert_eq!(ranks(&samples(&study, metric)), [1; 7]);
    }
}

#[test]
fn equal_variants_tie_and_those_ranked_apart_are_clearly_apart() {
    let (mut ties, mut gaps) = (0, 0);
    for seed in 0..500 {
        let luck = Luck::new(seed);
        let runs = [1, 2, 5, 40][seed as usize % 4];
        let draw = |variant| -> Vec<f64> {
            let [level, noise] = [0, 1].map(|nth| luck.of("shape").roll(variant, nth));
            (0..runs).map(|run| 9.0 * level + noise * luck.roll(variant, run)).collect()
        };
        let drawn = [0, 1, 2, 3, 4, 1].map(draw);
        let samples = drawn.each_ref().map(Vec::as_slice);
        let found = standings(&samples);
        assert_eq!(found[1], found[5]);
        for (one, standing) in found.iter().enumerate() {
            let lower: Vec<_> =
                (0..6).filter(|&other| found[other].above > standing.above).collect();
            let tied = found.iter().filter(|&other| other == standing).count();
            assert_eq!((standing.below, standing.above + tied + standing.below), (lower.len(), 6));
            assert!(lower.iter().all(|&other| is_clearly_above(samples[one], samples[other])));
            ties += usize::from(tied > 2);
            gaps += usize::from(tied == 1);
        }
    }
    assert!(ties > 100 && gaps > 100);
}

/// Three deviations leave 0.27% to chance. Three standard errors of three runs would leave 10%.
#[test]
fn luck_alone_rarely_makes_a_winner_however_few_the_runs() {
    for runs in [2, 3, 5, 20] {
        let has_winner = |&seed: &u32| {
            let luck = Luck::new(seed);
            let [a, b] =
                [0, 1].map(|side| (0..runs).map(|run| luck.roll(side, run)).collect::<Vec<_>>());
            ranks(&[&a, &b]) != [1, 1]
        };
        assert!((0..2_000).filter(has_winner).count() < 20, "{runs} runs");
    }
}

#[test]
fn a_sweep_has_a_tipping_point_only_if_one_step_stands_out() {
    let of = |means: &[f64]| {
        let noisy = |(nth, mean): (u32, &f64)| {
            (0..20).map(|run| mean + Luck::new(1).roll(nth, run)).collect()
        };
        let drawn: Vec<Vec<f64>> = (0..).zip(means).map(noisy).collect();
        trend(&drawn.iter().map(Vec::as_slice).collect::<Vec<_>>())
    };
    assert_eq!(trend(&[&[4.0, 5.0], &[4.0, 5.0]]), Trend::Constant);
    assert_eq!(of(&[5.0, 5.0, 5.0]), Trend::Level);
    assert_eq!(of(&[9.0, 9.0, 1.0, 0.0]), Trend::Step { after: 1 });
    assert_eq!(of(&[0.0, 3.0, 6.0, 9.0]), Trend::Gradual);
    assert_eq!(of(&[0.0, 9.0, 0.0]), Trend::Gradual);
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
