#![cfg(not(target_arch = "wasm32"))]
use crate::common;

use std::collections::BTreeSet;

use common::{counterexamples, verdict};
use riprova::choice::Choice;
use riprova::explore::{Effort, Exploration, Search, explore};
use riprova::labs::{self, LABS};
use riprova::link::{Scenario, Side};
use riprova::params::Kind;
use riprova::sim::Fault;
use riprova::verdict::Finding;

fn search(lab: &str, query: &str, faults_max: u32) -> Exploration {
    explore(
        labs::find(lab).unwrap(),
        &common::side(lab, query),
        Effort::thorough(faults_max),
        &mut |_, _| {},
    )
    .unwrap()
}

#[test]
fn one_fault_breaks_each_payments_design_that_lacks_a_defence() {
    for design in ["key=none", "key=per-attempt", "store=lookup", "store=none"] {
        assert!(counterexamples("payments", design, 0).is_empty());
        assert!(
            counterexamples("payments", design, 1)[0].starts_with("charged-at-most-once"),
            "{design}"
        );
    }
    assert_eq!(
        counterexamples("payments", "key=none", 2),
        ["charged-at-most-once: lose.response.1.1"]
    );
    assert_eq!(
        counterexamples("payments", "forward-key=off", 1),
        ["charged-at-most-once: crash.after-charge.1.1"]
    );
    assert_eq!(
        counterexamples("payments", "lease-ms=0", 1),
        ["answered-eventually: crash.before-charge.1.1"]
    );
}

#[test]
fn running_out_of_attempts_is_no_violation() {
    assert!(counterexamples("payments", "attempts=1", 2).is_empty());
}

#[test]
fn in_every_lab_the_defaults_and_the_last_design_survive_three_faults() {
    for lab in LABS {
        let Some(space) = &lab.search else { continue };
        let sound = space.designs.last().unwrap().query;
        assert_eq!(common::side(lab.name, sound).settings, common::side(lab.name, "").settings);
        let found = search(lab.name, sound, 3);
        assert!(found.violations.is_empty() && !found.cut_short && found.runs > 100, "{found:?}");
    }
}

#[test]
fn every_broken_design_is_caught_and_its_link_replays_the_violation() {
    for lab in LABS {
        let Some(space) = &lab.search else { continue };
        for design in space.designs.split_last().unwrap().1 {
            let found = search(lab.name, design.query, 2);
            assert!(!found.violations.is_empty(), "{} {}", lab.name, design.name);
            for counterexample in found.violations {
                assert!(space.properties.contains(&counterexample.property));
                let query =
                    counterexample.link.split_once('?').unwrap().1.replace("&view=story", "");
                let Scenario { seed, a, b, preset } = Scenario::parse(lab, &query).unwrap();
                assert!(preset.is_none());
                // The link has the side as it was searched for, and only the tab makes it small.
                let asked = format!("{}&faults={}", design.query, counterexample.faults);
                assert_eq!(a, common::side(lab.name, &asked).settings);
                let [a, b] =
                    [a, b].map(|settings| Side { seed, settings }.small(lab).unwrap().settings);
                let replay = lab.run(&a, seed).unwrap().report().unwrap();
                assert!(
                    replay
                        .violations
                        .iter()
                        .any(|broken| broken.property == counterexample.property)
                );
                assert!(replay.unused_faults.is_empty());
                // The page shows the figure of each harm, and the queue's `stuck` always.
                let harms = lab.run(&a, seed).unwrap().harms().sorted();
                let stuck = replay.summary.get("stuck") > Some(0.0);
                assert!(stuck || !harms.is_empty(), "{}", counterexample.link);
                assert!(lab.run(&b, seed).unwrap().report().unwrap().violations.is_empty());
            }
        }
    }
}

#[test]
fn the_search_meets_every_harm_that_sets_a_presets_sides_apart() {
    for lab in LABS.iter().filter(|lab| lab.search.is_some()) {
        for preset in lab.presets {
            let [a, b] = ["a", "b"].map(|side| format!("preset={}&side={side}", preset.name));
            let [harmed, spared] = [&a, &b].map(|query| common::run(lab.name, query));
            let found = search(lab.name, &a, 2);
            let at = format!("{} {}: {found:?}", lab.name, preset.name);

            let spared_of = |property| {
                spared.trial().violations.iter().all(|broken| broken.property != property)
            };
            for broken in harmed.trial().violations {
                let met = found.violations.iter().any(|one| one.property == broken.property);
                assert!(met || !spared_of(broken.property), "{:?} of {at}", broken.property);
            }
            let tolerates_its_harm = found.tolerated.iter().any(|tolerated| {
                harmed.summary().get(tolerated.harm) > spared.summary().get(tolerated.harm)
            });
            assert!(!found.violations.is_empty() || tolerates_its_harm, "{at}");
        }
    }
}

#[test]
fn an_ignored_dead_letter_queue_breaks_and_a_tended_one_does_not() {
    assert_eq!(counterexamples("queue", "preset=ignored&side=a", 2), ["no-message-lost: "]);
    assert_eq!(counterexamples("queue", "preset=ignored&side=b", 2), [""; 0]);
}

#[test]
fn every_switch_shows_its_harm_or_offers_the_fault_that_does() {
    // These shape the traffic or the incident, and defend against nothing.
    let scenery = ["backoff", "follow-up", "cause", "move-1", "move-2", "move-3"];
    let mut silent = Vec::new();
    for lab in LABS.iter().filter(|lab| lab.search.is_some()) {
        let plain = verdict(lab.name, "");
        for param in lab.params().iter().filter(|param| !scenery.contains(&param.name)) {
            let Kind::Choice { choices } = param.kind else { continue };
            for query in choices.iter().map(|choice| format!("{}={choice}", param.name)) {
                let judged = verdict(lab.name, &query);
                let is_default = common::side(lab.name, &query).settings == lab.defaults();
                let harms = judged.findings.iter().any(|found| {
                    let same = |old: &&Finding| (old.harm, old.cause) == (found.harm, found.cause);
                    !plain.findings.iter().any(|old| same(&old))
                });
                let broken = !common::report(lab.name, &query).violations.is_empty();
                let shown = harms || !judged.weaknesses.is_empty() || broken && judged.broken;
                if !is_default && !shown {
                    silent.push(format!("{} {query}", lab.name));
                }
            }
        }
    }
    let harmless = [
        "payments forward-key=on",
        "payments require-key=on",
        // Its harm needs a 409, and the search's follow-up then makes it good.
        "payments retry-409=off",
        "queue ordered=on",
        // Sound. It costs timeouts only when the work is slow.
        "webhook answer=after-processing",
        "checkout email-key=on",
    ];
    assert_eq!(silent, harmless);
}

#[test]
fn a_property_is_said_to_hold_only_if_its_faults_break_it_in_another_design() {
    let held = |lab, query: &str| {
        let small = common::side(lab, query).small(labs::find(lab).unwrap()).unwrap();
        verdict(lab, &small.to_query()).held.iter().map(|kept| kept.name()).collect::<Vec<_>>()
    };
    assert_eq!(held("payments", "faults=lose.response.1.1"), ["charged-at-most-once"]);
    assert_eq!(held("payments", "faults=crash.before-reply.1.1"), ["charged-at-most-once"]);
    assert_eq!(held("payments", "reuse-key=1"), ["confirmed-means-charged"]);
    assert_eq!(held("webhook", "raw-body=off"), ["no-forged-event"]);
    // No fault, one that hurts no design, one that broke this design, one that never reached it.
    for query in [
        "",
        "faults=lose.request.1.1",
        "key=none&faults=lose.response.1.1",
        "key=none&faults=crash.before-reply.1.1",
    ] {
        assert_eq!(held("payments", query), [""; 0], "{query}");
    }
}

const TINY: &str = "payments=1&lose-request=0&lose-response=0&attempts=2&key=none";

fn run_search(search: &mut Search) -> Vec<BTreeSet<String>> {
    let mut side = common::side("payments", TINY);
    let mut plans = Vec::new();
    while let Some(plan) = search.next_plan() {
        side.settings.set_plan(plan.clone());
        search.record(&plan, &labs::payments::LAB.run(&side.settings, 1).unwrap().trial());
        plans.push(plan.0.iter().map(ToString::to_string).collect());
    }
    plans
}

#[test]
fn the_plans_searched_equal_a_brute_force_enumeration() {
    // Every fault at every conceivable site, with no knowledge of what a run reaches.
    let mut faults = Vec::new();
    for fault in Fault::NAMES {
        for site in ["request", "response", "before-charge", "after-charge", "before-reply"] {
            for nth in ["1", "2", "3", "4", "1b", "2b"] {
                faults.push(format!("{fault}.{site}.1.{nth}"));
            }
        }
    }
    let mut candidates = vec![vec![]];
    for (index, first) in faults.iter().enumerate() {
        candidates.push(vec![first.clone()]);
        candidates.extend(faults[..index].iter().map(|second| vec![first.clone(), second.clone()]));
    }
    let mut side = common::side("payments", TINY);
    candidates.retain(|plan| {
        side.settings.set("faults", &plan.join(",")).is_ok()
            && labs::payments::LAB
                .run(&side.settings, 1)
                .unwrap()
                .report()
                .unwrap()
                .unused_faults
                .is_empty()
    });
    let mut brute: Vec<BTreeSet<String>> =
        candidates.into_iter().map(BTreeSet::from_iter).collect();

    let mut searched = run_search(&mut Search::new(2, usize::MAX));
    assert!(searched.is_sorted_by_key(BTreeSet::len));
    searched.sort();
    brute.sort();
    assert!(brute.len() > 50);
    assert_eq!(searched, brute);
}

#[test]
fn a_search_that_meets_its_limit_says_so() {
    let mut search = Search::new(2, 20);
    assert_eq!(run_search(&mut search).len(), 20);
    assert!(search.cut_short);
}

#[test]
fn long_runs_cut_a_search_short() {
    let side = common::side("payments", "payments=1&lose-request=0&lose-response=0");
    let trial = labs::find("payments").unwrap().run(&side.settings, 1).unwrap().trial();
    let mut search = Search::new(2, usize::MAX).within_points(3 * trial.points.len());
    while let Some(plan) = search.next_plan() {
        search.record(&plan, &trial);
    }
    assert_eq!((search.runs, search.cut_short), (3, true));
}
