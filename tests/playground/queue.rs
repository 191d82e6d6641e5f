#![cfg(not(target_arch = "wasm32"))]
use crate::common;

use common::{assert_mean, figure, findings, measure};
use proptest::prelude::*;
use riprova::queue::{Change, Exhausted, Late, Queue, Rules};
use serde_json::Value;

const RULES: Rules = Rules {
    visibility_us: 100,
    receives_max: 3,
    exhausted: Exhausted::DeadLetter,
    retention_us: 1_000,
    ordered: false,
};

fn figures<const N: usize>(query: &str, metrics: [&str; N]) -> [u32; N] {
    let summary = measure("queue", query, 1).summary;
    metrics.map(|metric| summary.get(metric).unwrap() as u32)
}

fn detail(query: &str) -> Value {
    serde_json::from_str(common::report("queue", query).detail.get()).unwrap()
}

#[test]
fn a_limit_of_n_receives_means_n_deliveries_whether_they_fail_or_time_out() {
    for receives_max in 1..6 {
        for error in [Some("bad"), None] {
            let mut queue = Queue::new(Rules { receives_max, ..RULES });
            queue.send(());
            let (mut now_us, mut deliveries) = (0, 0);
            while let Some(delivery) = queue.receive(now_us) {
                deliveries += 1;
                if let Some(error) = error {
                    queue.reject(delivery.receipt, error, 50, now_us).unwrap();
                }
                now_us += 100;
                queue.advance(now_us);
            }
            assert_eq!(deliveries, receives_max);
            let letter = queue.dead_letters().next().unwrap();
            assert_eq!(letter.errors, vec![error; receives_max as usize]);
        }
    }
}

#[test]
fn a_receipt_is_good_for_one_answer_within_the_visibility_timeout() {
    let mut queue = Queue::<_, ()>::new(RULES);
    queue.send(());
    let first = queue.receive(0).unwrap().receipt;
    assert!(queue.advance(99).is_empty() && queue.receive(99).is_none());
    assert_eq!(queue.acknowledge(first, 100), Err(Late));
    queue.advance(100);
    let second = queue.receive(100).unwrap().receipt;
    assert_eq!(queue.acknowledge(first, 101), Err(Late));
    assert_eq!(queue.acknowledge(second, 199), Ok(()));
    assert_eq!(queue.acknowledge(second, 199), Err(Late));
}

#[test]
fn a_redrive_resets_the_count_changes_the_id_and_cannot_raise_the_expired() {
    let mut queue = Queue::new(Rules { receives_max: 1, ..RULES });
    for (body, now_us) in [("old", 0), ("recent", 500)] {
        queue.send(body);
        let receipt = queue.receive(now_us).unwrap().receipt;
        queue.reject(receipt, (), 0, now_us).unwrap();
    }
    assert_eq!(queue.redrive(1_000), [(3, "recent")]);
    assert_eq!(queue.receive(1_000).unwrap().receives, 1);
    let (change, message) = queue.advance(1_000).remove(0);
    assert_eq!((change, message.body), (Change::Expired, "old"));
}

proptest! {
    #![proptest_config(common::seeded(200))]

    #[test]
    fn every_message_is_always_in_exactly_one_place(
        ordered: bool,
        exhausted in prop::sample::select(&[Exhausted::DeadLetter, Exhausted::RetryForEver, Exhausted::Drop][..]),
        steps in prop::collection::vec((0..12u8, 0..80u64), 0..200),
    ) {
        let mut queue = Queue::new(Rules { ordered, exhausted, retention_us: 400, ..RULES });
        let (mut now_us, mut sent, mut ended, mut held) = (0, 0, Vec::new(), Vec::new());
        for (step, amount) in steps {
            let mut changes = Vec::new();
            let picked = held.get(amount as usize % 3 % held.len().max(1)).copied();
            match (step, picked) {
                (0 | 1, _) => {
                    queue.send(sent);
                    sent += 1;
                }
                (2..=4, _) => {
                    let oldest = queue.messages().map(|message| message.id).min();
                    if let Some(delivery) = queue.receive(now_us) {
                        prop_assert!(!ordered || Some(delivery.receipt.id) == oldest);
                        prop_assert!(exhausted == Exhausted::RetryForEver || delivery.receives <= 3);
                        held.insert(0, delivery);
                    }
                }
                (5, Some(delivery)) => {
                    ended.extend(queue.acknowledge(delivery.receipt, now_us).map(|()| delivery.body));
                }
                (6 | 7, Some(delivery)) => changes.extend(queue.reject(delivery.receipt, (), amount, now_us)),
                (8, _) if amount < 20 => drop(queue.redrive(now_us)),
                _ => {
                    now_us += amount;
                    changes = queue.advance(now_us);
                }
            }
            changes.retain(|(change, _)| matches!(change, Change::Dropped | Change::Expired));
            ended.extend(changes.iter().map(|(_, message)| message.body));
            let kept = queue.messages().chain(queue.dead_letters()).map(|message| message.body);
            let mut everywhere: Vec<u32> = kept.chain(ended.iter().copied()).collect();
            everywhere.sort();
            prop_assert_eq!(everywhere, (0..sent).collect::<Vec<_>>());
        }
    }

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
    assert_eq!(findings("queue", "dlq=off", 0), ["queue-drains: "]);
    assert_eq!(findings("queue", "dlq=drop", 0), ["no-message-lost: "]);
    assert_eq!(findings("queue", "ack=before-work", 0), ["no-message-lost: "]);
    for (design, fewest) in [("dedupe=none", 1), ("dedupe=message-id", 2)] {
        assert!(findings("queue", design, fewest - 1).is_empty());
        assert!(findings("queue", design, fewest)[0].starts_with("processed-at-most-once"));
    }
    assert!(findings("queue", "ordered=on", 2).is_empty());
}

#[test]
fn a_crash_loses_a_healthy_message_only_if_it_was_acknowledged_first() {
    let crash = "messages=1&bad=0&faults=crash.before-work.1.1";
    assert_eq!(figures(&format!("{crash}&ack=before-work"), ["lost", "processed"]), [1, 0]);
    assert_eq!(figures(crash, ["lost", "processed"]), [0, 1]);
}
