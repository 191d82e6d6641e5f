//! What holds of every lab's findings, over random legal settings.
#![cfg(not(target_arch = "wasm32"))]

use riprova::contract::Lab;
use riprova::labs::LABS;
use riprova::link::Side;
use riprova::params::Setting;
use riprova::report::Harm;
use riprova::verdict::{Finding, findings};

use crate::random_settings::sides;

const CASES: usize = 120;

/// The figure that `metric` has after `changes`, and its causes.
fn after(lab: &Lab, side: &Side, changes: &[Setting], metric: &str) -> (u64, Vec<Harm>) {
    let run = lab.run(&side.settings.with(changes).unwrap(), side.seed).unwrap();
    let causes = run.harms().sorted().into_iter().filter(|harm| harm.metric == metric);
    (run.summary().get(metric).unwrap() as u64, causes.collect())
}

fn check_one_harm(lab: &Lab, side: &Side, found: &[Finding]) {
    let (metric, link) = (found[0].harm, format!("{}?{}\n{found:?}", lab.name, side.to_query()));
    let counted: u64 = found.iter().map(|finding| finding.count).sum();
    assert_eq!(counted, after(lab, side, &[], metric).0, "causes must add up: {link}");

    let (fixable, stubborn): (Vec<_>, Vec<_>) = found.iter().partition(|one| !one.fix.0.is_empty());
    let mut whole: Vec<Setting> = Vec::new();
    for finding in &fixable {
        let (_, left) = after(lab, side, &finding.fix.0, metric);
        assert!(left.iter().all(|harm| harm.cause != finding.cause), "cause must go: {link}");
        whole.retain(|setting| !finding.fix.0.contains(setting));
        whole.extend(finding.fix.0.clone());
    }
    let is_ended = |changes: &[Setting]| {
        let (figure, left) = after(lab, side, changes, metric);
        figure == 0 || left.iter().all(|harm| stubborn.iter().any(|one| one.cause == harm.cause))
    };
    assert!(is_ended(&whole), "the fixes must end it: {link}");
    for index in 0..whole.len() {
        let without = [&whole[..index], &whole[index + 1..]].concat();
        assert!(!is_ended(&without), "{} must be needed: {link}", whole[index].name);
    }
}

#[test]
fn causes_add_up_and_their_fixes_end_the_harm_and_each_is_needed() {
    for lab in LABS.iter().filter(|lab| !lab.causes.is_empty()) {
        let mut harmed = 0;
        for side in sides(lab, CASES) {
            let run = lab.run(&side.settings, side.seed).unwrap();
            let found = findings(lab, &side, run.harms());
            let mut blamed = Vec::new();
            for one_harm in found.chunk_by(|one, other| one.harm == other.harm) {
                check_one_harm(lab, &side, one_harm);
                blamed.push(one_harm[0].harm);
            }
            let mut suffered = (lab.harms)();
            suffered.retain(|harm| run.summary().get(harm) != Some(0.0));
            suffered.sort_unstable();
            blamed.sort_unstable();
            assert_eq!(blamed, suffered, "{}?{}", lab.name, side.to_query());
            harmed += usize::from(!found.is_empty());
        }
        assert!(harmed > CASES / 4, "{} is hardly ever harmed", lab.name);
    }
}

#[test]
fn a_summary_has_exactly_the_metrics_that_its_lab_declares() {
    for lab in LABS {
        let summary = lab.run(&lab.defaults(), 1).unwrap().summary();
        let names: Vec<_> = summary.0.iter().map(|(name, _)| *name).collect();
        assert_eq!(names, lab.metrics, "{}", lab.name);
    }
}

#[test]
fn every_parameter_has_a_meaning() {
    for lab in LABS {
        for param in lab.params() {
            assert!(param.meaning.ends_with('.'), "{} of {}", param.name, lab.name);
        }
    }
}
