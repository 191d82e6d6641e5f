#![cfg(not(target_arch = "wasm32"))]
use crate::common;
use crate::random_settings::sides;

use common::{assert_mean, counterexamples, figure, findings, measure};
use proptest::prelude::*;
use riprova::labs::queue::LAB;
use serde_json::Value;

fn figures<const N: usize>(query: &str, metrics: [&str; N]) -> [u32; N] {
    let summary = measure("queue", query, 1).summary;
    metrics.map(|metric| summary.get(metric).unwrap() as u32)
}

fn detail(query: &str) -> Value {
    serde_json::from_str(common::report("queue", query).detail.get()).unwrap()
}

proptest! {
    #![proptest_config(common::seeded(200))]

    #[test]
    fn the_places_add_up_and_the_sound_design_processes_everything_once(
        seed: u32,
        ordered: bool,
        dlq in "on|off|drop",
        ack in "before-work|after-work",
        chances in prop::array::uniform3(0..60u32),
        visibility_ms in 150..900u32,
    ) {
        let [flaky, crash, lose_ack] = chances;
        let query = format!(
            "seed={seed}&messages=8&ordered={ordered}&dlq={dlq}&ack={ack}&flaky={flaky}%25&crash={crash}%25\
             &lose-ack={lose_ack}%25&visibility-ms={visibility_ms}&move-1=redrive&follow-up=on"
        );
        let report = common::report("queue", &query);
        let at = |metric: &str, at_us| {
            let series = report.series.iter().find(|series| series.metric == metric).unwrap();
            let count = series.at_us.partition_point(|&earlier_us| earlier_us <= at_us);
            count.checked_sub(1).map_or(0.0, |index| series.values[index])
        };
        // A long series is thinned out, and then only its end is exact.
        let thinned = report.series.iter().any(|series| series.at_us.len() > 500);
        for at_us in (if thinned { 40 } else { 0 }..=40).map(|step| report.end_us * step / 40) {
            let places = ["queued", "working", "done", "dead", "lost"].map(|place| at(place, at_us));
            prop_assert!(places.iter().all(|&count| count >= 0.0));
            prop_assert_eq!(places.iter().sum::<f64>(), at("sent", at_us));
        }
        let total = |metric| report.summary.get(metric).unwrap();
        prop_assert_eq!(total("duplicates"), 0.0);
        if dlq != "off" {
            prop_assert_eq!(total("processed") + total("lost"), 8.0);
        }
        if dlq == "on" && ack == "after-work" {
            prop_assert!(report.violations.is_empty() && total("lost") == 0.0);
        }
    }
}

#[test]
fn a_poison_message_blocks_an_ordered_queue_unless_it_can_die() {
    for seed in 1..20 {
        let query = |side| format!("preset=poison&side={side}&seed={seed}");
        let messages = detail(&query("a"))["messages"].take();
        let is_bad = |message: &Value| message["payload"]["bad"] == true;
        let ahead = messages.as_array().unwrap().iter().position(is_bad).unwrap() as u32;
        assert_eq!(figures(&query("a"), ["processed", "stuck"]), [ahead, 1]);
        assert_eq!(figures(&query("b"), ["processed", "dead", "deliveries"]), [34, 2, 34 + 2 * 3]);
        assert_eq!(figures(&(query("a") + "&ordered=off"), ["processed", "stuck"]), [34, 1]);
    }
}

#[test]
fn only_the_fix_that_fits_the_cause_empties_the_dlq() {
    let causes = ["schema", "dependency", "corrupt", "bug"];
    let fixes = ["fix-schema", "fix-dependency", "fix-data", "fix-bug", "redrive"];
    for (cause, right) in causes.into_iter().zip(fixes) {
        for fix in fixes {
            let query = format!("cause={cause}&bad=7&move-1={fix}");
            let dead = if fix == right { 0 } else { 7 };
            assert_eq!(figures(&query, ["dead", "redriven", "processed"]), [dead, 7, 48 - dead]);
            assert_eq!(detail(&query)["rounds"][0]["cameBack"], dead);
            assert_eq!(figures(&format!("{query}&move-2={right}"), ["dead", "done"]), [0, 48]);
        }
    }
}

#[test]
fn the_mystery_takes_every_cause_and_the_payloads_give_it_away() {
    let mut causes = std::collections::BTreeSet::new();
    for seed in 1..30 {
        let detail = detail(&format!("cause=mystery&bad=12&seed={seed}"));
        let cause = detail["cause"].as_str().unwrap().to_owned();
        for message in detail["messages"].as_array().unwrap() {
            let payload = &message["payload"];
            let marked = match &*cause {
                "schema" => payload["version"] == 2,
                "dependency" => payload["express"] == true,
                "corrupt" => payload["total"] != "sound",
                _ => payload["coupon"] == true,
            };
            assert_eq!(payload["bad"], marked);
        }
        causes.insert(cause);
    }
    assert_eq!(causes.len(), 4);
}

#[test]
fn an_ignored_dlq_expires() {
    assert_eq!(figures("preset=ignored&side=a", ["expired", "lost", "dead"]), [16, 16, 0]);
    assert_eq!(figures("preset=ignored&side=b", ["expired", "processed"]), [0, 48]);
}

#[test]
fn a_handler_slower_than_the_visibility_timeout_does_the_work_once_per_receive() {
    let slow = "messages=5&bad=0&work-min-ms=2500&work-max-ms=2500&consumers=6";
    assert_eq!(figures(&format!("{slow}&dedupe=none"), ["duplicates", "dead"]), [10, 5]);
    assert_eq!(figures(slow, ["duplicates", "processed"]), [0, 5]);
    assert_eq!(
        figure("queue", &format!("{slow}&dedupe=none&visibility-ms=3000"), "duplicates"),
        0.0
    );
}

#[test]
fn random_failures_follow_the_geometric_law() {
    // Each delivery fails with p = 1/2, and there are at most three.
    let flaky = measure("queue", "bad=0&flaky=0.5", 200);
    assert_mean(&flaky, "dead", 48.0 / 8.0, 0.0);
    assert_mean(&flaky, "deliveries", 48.0 * 1.75, 0.0);
    // A message id fails for just those whose two acknowledgements were both lost.
    assert_mean(
        &measure("queue", "preset=new-id&side=a", 200),
        "duplicates",
        48.0 * 0.45 * 0.45,
        0.0,
    );
    assert_mean(&measure("queue", "preset=new-id&side=b", 20), "duplicates", 0.0, 0.0);
}

#[test]
fn the_search_catches_each_missing_defence_with_the_fewest_faults() {
    assert_eq!(counterexamples("queue", "dlq=off", 0), ["queue-drains: "]);
    assert_eq!(counterexamples("queue", "dlq=drop", 0), ["no-message-lost: "]);
    assert_eq!(counterexamples("queue", "ack=before-work", 0), ["no-message-lost: "]);
    for (design, fewest) in [("dedupe=none", 1), ("dedupe=message-id", 2)] {
        assert!(counterexamples("queue", design, fewest - 1).is_empty());
        assert!(counterexamples("queue", design, fewest)[0].starts_with("processed-at-most-once"));
    }
    assert!(counterexamples("queue", "ordered=on", 2).is_empty());
}

#[test]
fn a_crash_loses_a_healthy_message_only_if_it_was_acknowledged_first() {
    let crash = "messages=1&bad=0&faults=crash.before-work.1.1";
    assert_eq!(figures(&format!("{crash}&ack=before-work"), ["lost", "processed"]), [1, 0]);
    assert_eq!(figures(crash, ["lost", "processed"]), [0, 1]);
}

#[test]
fn each_cause_is_read_off_a_story_with_the_faults_that_make_it() {
    let slow = "work-min-ms=2500&work-max-ms=2500";
    #[rustfmt::skip]
    let cases: [(&str, &str); 17] = [
        ("bad=1", "1 dead: poison → move-1=right-fix"),
        ("bad=1&move-1=fix-bug", "1 dead: redriven-unfixed → move-1=right-fix"),
        ("bad=0&receives=1&faults=crash.before-work.1.1", "1 dead: bad-luck → move-1=redrive"),
        ("bad=0&receives=1&faults=lose.ack.1.1", "1 dead: processed-unacknowledged → move-1=redrive"),
        (&format!("bad=0&{slow}"), "1 dead: processed-too-slowly → visibility-ms=3000"),
        ("bad=1&ack=before-work", "1 lost: acked-first → ack=after-work"),
        ("bad=1&dlq=drop", "1 lost: dropped → dlq=on"),
        ("bad=1&retention-s=10", "1 lost: expired → move-1=right-fix"),
        ("bad=1&dlq=off", "1 leftOver: no-limit → dlq=on"),
        ("bad=0&dedupe=none&faults=delay.ack.1.1", "1 duplicates: timed-out → dedupe=business-key"),
        ("bad=0&dedupe=none&faults=delay.delivery.1.1", "1 duplicates: timed-out → dedupe=business-key"),
        ("bad=0&dedupe=none&faults=lose.ack.1.1", "1 duplicates: ack-lost → dedupe=business-key"),
        ("bad=0&dedupe=none&faults=crash.before-work.1.1,lose.ack.1.2", "1 duplicates: ack-lost → dedupe=business-key"),
        (&format!("bad=0&dedupe=none&ack=before-work&{slow}&faults=lose.ack.1.1"), "1 duplicates: ack-lost → dedupe=business-key"),
        ("bad=0&dedupe=none&faults=crash.after-work.1.1", "1 duplicates: crashed-before-ack → dedupe=business-key"),
        ("bad=0&dedupe=none&faults=duplicate.delivery.1.1", "1 duplicates: copied → dedupe=business-key"),
        ("bad=0&dedupe=message-id&receives=1&move-1=redrive&faults=lose.ack.1.1", "1 duplicates: redriven → dedupe=business-key"),
    ];
    for (query, expected) in cases {
        assert_eq!(findings("queue", &format!("messages=1&{query}")), [expected], "{query}");
    }
}

#[test]
fn the_message_that_blocks_the_queue_is_in_flight_and_the_rest_wait_behind_it() {
    let query = "preset=poison&side=a";
    let [done, queued, working] = figures(query, ["done", "queued", "working"]);
    assert_eq!((done + queued, working), (35, 1));
    assert_eq!(
        findings("queue", query),
        [&format!("{queued} leftOver: blocked → dlq=on"), "1 leftOver: no-limit → dlq=on"]
    );
}

#[test]
fn a_slow_handlers_dead_letter_was_processed_too_and_is_counted_once() {
    let query = "preset=slow-handler&side=a";
    assert_eq!(figures(query, ["processed", "done", "dead"]), [48, 47, 1]);
    assert_eq!(findings("queue", query)[0], "1 dead: processed-too-slowly → visibility-ms=2000");
}

#[test]
fn the_places_account_for_every_message_and_every_harm_has_a_fix() {
    for side in sides(&LAB, 120) {
        let run = LAB.run(&side.settings, side.seed).unwrap();
        let (summary, link) = (run.summary(), side.to_query());
        let sum = |names: &[&str]| names.iter().map(|name| summary.get(name).unwrap()).sum::<f64>();
        assert_eq!(sum(&["done", "dead", "lost", "leftOver"]), sum(&["sent"]), "{link}");
        assert_eq!(sum(&["queued", "working"]), sum(&["leftOver"]), "{link}");
        for finding in riprova::verdict::findings(&LAB, &side, run.harms()) {
            assert!(!finding.fix.0.is_empty(), "{finding:?} of {link}");
        }
    }
}

#[test]
fn each_move_is_judged_by_what_came_of_it() {
    let outcomes = |query: &str| -> Vec<Value> {
        let rounds = detail(query)["rounds"].take();
        rounds.as_array().unwrap().iter().map(|round| round["outcome"].clone()).collect()
    };
    let moves = "cause=corrupt&move-1=redrive&move-2=fix-bug&move-3=fix-data";
    assert_eq!(outcomes(moves), ["no-fix", "wrong-fix", "solved"]);
    let unlucky =
        "messages=1&bad=1&receives=1&move-1=fix-data&move-2=redrive&faults=crash.before-work.1.2";
    assert_eq!(outcomes(unlucky), ["unlucky", "solved"]);
}

#[test]
fn only_the_data_fix_changes_payloads_and_only_the_damaged_ones() {
    for (query, repairs) in [
        ("cause=corrupt&move-1=fix-bug&move-2=fix-data", true),
        ("cause=corrupt&move-1=fix-bug", false),
        ("cause=schema&move-1=fix-data&move-2=fix-schema", false),
    ] {
        let detail = detail(query);
        for message in detail["messages"].as_array().unwrap() {
            let repair = &message["repair"];
            if repairs && message["payload"]["bad"] == true {
                assert_eq!(repair["payload"]["total"], "sound");
                assert_eq!(repair["atUs"], detail["rounds"][1]["atUs"]);
            } else {
                assert!(repair.is_null());
            }
        }
    }
}

#[test]
fn an_outage_kills_a_healthy_message_only_if_it_outlasts_its_deliveries() {
    // A delivery takes 300 ms of work and 30 to 50 of travel, and the next comes 300 ms later.
    let alone = "messages=1&bad=0&work-min-ms=300&work-max-ms=300&backoff=fixed&outage-ms=2000";
    for (receives, dead) in [(3, 1.0), (4, 0.0)] {
        let report = common::report("queue", &format!("{alone}&receives={receives}"));
        assert_eq!(report.summary.get("dead"), Some(dead), "{receives} deliveries");
    }
}

#[test]
fn the_message_named_as_poison_stops_those_behind_it() {
    for poison in 1..=8 {
        let query = format!("messages=8&bad=0&ordered=on&dlq=off&poison={poison}");
        assert_eq!(
            common::report("queue", &query).summary.get("done"),
            Some(f64::from(poison - 1))
        );
    }
}
