#![cfg(not(target_arch = "wasm32"))]
use crate::common;
use crate::random_settings::sides;

use common::{assert_mean, figure, findings, measure, report, side, verdict};
use proptest::prelude::*;
use proptest::sample::select;
use riprova::labs::herd::{self, Config, Ending, Environment, Heard, Request};
use riprova::link::Side;
use riprova::params::Params;
use riprova::sim::Wheel;
use serde_json::Value;

const OVERLOAD: &str = "clients=0&rate=50&service-ms=50&outage-start-ms=10000&outage-end-ms=20000";

fn detail(query: &str) -> Value {
    serde_json::from_str(report("herd", query).detail.get()).unwrap()
}

#[test]
fn bursts_match_the_reference_table() {
    let refusing = "outage=refuse&retry-after-s=3";
    // Percent served and how far it was rounded, requests, retry peak.
    let table = [
        ("attempts=1".into(), 10.7, 0.05, 200.0, 0.0),
        ("backoff=immediate&attempts=3".into(), 17.2, 0.05, 554.0, 209.0),
        ("backoff=exponential".into(), 51.7, 0.05, 788.0, 157.0),
        ("backoff=additive".into(), 100.0, 0.05, 532.0, 64.0),
        ("backoff=full".into(), 99.9, 0.05, 574.0, 73.0),
        ("backoff=decorrelated".into(), 100.0, 0.05, 452.0, 37.0),
        ("clients=1000".into(), 44.0, 0.5, 4385.0, 334.0),
        ("clients=1000&backoff=decorrelated".into(), 91.0, 0.5, 3767.0, 188.0),
        (format!("{refusing}&obey=ignore"), 59.0, 0.5, 994.0, 71.0),
        (format!("{refusing}&obey=exact"), 43.0, 0.5, 869.0, 176.0),
        (format!("{refusing}&obey=jittered"), 100.0, 0.5, 591.0, 71.0),
        ("outage=refuse&outage-end-ms=6000".into(), 0.0, 0.0, 1000.0, 71.0),
    ];
    for (query, percent, rounding, requests, retry_peak) in table {
        let measured = measure("herd", &query, 100);
        let one_percent = measured.summary.get("clients").unwrap() / 100.0;
        assert_mean(&measured, "served", percent * one_percent, rounding * one_percent);
        assert_mean(&measured, "requests", requests, 0.5);
        assert_mean(&measured, "retryPeak", retry_peak, 0.5);
    }
}

#[test]
fn overloads_match_the_reference_table() {
    // Percent served and how far it was rounded, attempts each, share of runs that recover.
    let table = [
        ("outage=freeze&queue=200&attempts=1", 84.3, 0.05, 1.00, 1.0),
        ("outage=freeze&queue=200", 11.9, 0.05, 4.56, 0.0),
        ("outage=freeze&queue=200&guard=budget", 83.5, 0.05, 1.02, 1.0),
        ("outage=freeze&queue=200&guard=breaker", 86.0, 0.5, 0.88, 1.0),
        ("outage=freeze&queue=40", 92.6, 0.05, 1.46, 1.0),
        ("outage=refuse&queue=200&backoff=immediate&attempts=3", 89.0, 0.5, 1.22, 1.0),
        ("outage=refuse&queue=200", 14.0, 0.5, 4.51, 0.0),
    ];
    for (query, percent, rounding, attempts, recovered) in table {
        let measured = measure("herd", &format!("{OVERLOAD}&{query}"), 30);
        let clients = measured.summary.get("clients").unwrap();
        assert_mean(&measured, "clients", 4500.0, 0.0);
        assert_mean(&measured, "served", percent * clients / 100.0, rounding * clients / 100.0);
        assert_mean(&measured, "requests", attempts * clients, 0.005 * clients);
        assert_eq!(measured.summary.get("recovered"), Some(recovered), "{query}");
    }
}

#[test]
fn a_burst_has_recovered_only_if_it_was_served() {
    let queries = ["", "backoff=exponential", "outage=refuse&outage-end-ms=6000", "clients=0"];
    let recovered = queries.map(|query| common::figure("herd", query, "recovered"));
    assert_eq!(recovered, [1.0, 0.0, 0.0, 0.0]);
}

/// Erlang's loss formula holds for any distribution of service times.
#[test]
fn a_server_without_a_queue_refuses_the_share_that_erlang_predicts() {
    let offered = 150.0 * 0.025;
    let lost = (1..=4).fold(1.0, |lost, k| offered * lost / (f64::from(k) + offered * lost));
    let measured = measure("herd", "clients=0&rate=150&queue=0&attempts=1", 30);
    assert_mean(&measured, "gaveUp", lost * 150.0 * 90.0, 2.0);
}

#[test]
fn dropping_expired_work_is_not_enough_but_dropping_it_early_is() {
    let run = |drop| {
        let query = format!("{OVERLOAD}&outage=freeze&queue=200&drop-expired={drop}");
        let summary = measure("herd", &query, 5).summary;
        ["recovered", "wasted", "dropped"].map(|metric| summary.get(metric).unwrap())
    };
    assert!(matches!(run("off"), [0.0, (5000.0..), 0.0]));
    assert!(matches!(run("on"), [0.0, (4000.0..), (1000.0..)]));
    assert!(matches!(run("early"), [1.0, 0.0, (100.0..)]));
}

/// A guard makes the engine take every step in order instead of running ahead. Only two requests
/// that arrive in the same microsecond may then swap, which in so small a crowd is rare.
#[test]
fn a_guard_that_never_acts_changes_nothing() {
    for query in ["backoff=exponential", "queue=100&timeout-ms=200", "outage=freeze"] {
        let runs = |guard| measure("herd", &format!("clients=60&{query}&{guard}"), 50).samples;
        let pairs = runs("").into_iter().zip(runs("guard=budget&budget-tokens=1000000"));
        assert!(pairs.filter(|(free, guarded)| free == guarded).count() >= 46, "{query}");
    }
}

#[test]
fn a_request_that_outlives_its_timeout_on_the_way_is_still_worked_on() {
    let query = "clients=1&timeout-ms=1&backoff=immediate";
    let figures = ["served", "requests", "wasted"].map(|metric| figure("herd", query, metric));
    assert_eq!(figures, [0.0, 5.0, 5.0]);
}

#[test]
fn each_cause_comes_with_its_fix() {
    let cases = [
        ("backoff=exponential", "waves → backoff=additive"),
        ("preset=retry-after&side=a", "waves → obey=jittered"),
        ("preset=naive&side=a", "no-wait → backoff=additive&attempts=5"),
        ("base-ms=0", "no-wait → base-ms=300"),
        ("attempts=1", "no-retry → attempts=5"),
        ("clients=1000", "full → attempts=20"),
        // Spread out from the start, they fail for lack of room, not of jitter.
        ("backoff=fixed&clients=1000&spread-ms=3000", "full → backoff=additive"),
        ("outage=refuse&outage-end-ms=6000", "outage → attempts=10"),
        ("timeout-ms=10", "timeout-too-short → timeout-ms=1000"),
        ("queue=200&timeout-ms=300&attempts=1", "queued-too-long → attempts=5"),
        ("deadline-ms=500", "past-deadline → deadline-ms=0"),
        ("guard=budget", "no-budget → guard=none"),
        ("guard=breaker", "breaker-open → guard=none"),
        ("preset=budget&side=a", "retry-storm → drop-expired=early"),
    ];
    let commonest = |query| findings("herd", query)[0].split_once(": ").unwrap().1.to_owned();
    assert_eq!(
        cases.map(|(query, _)| (query, commonest(query))),
        cases.map(|(query, found)| (query, found.to_owned()))
    );
}

#[test]
fn only_waves_haste_and_storms_are_mistakes() {
    let broken = |query| verdict("herd", query).broken;
    assert_eq!(
        ["backoff=exponential", "backoff=immediate", "preset=budget&side=a"].map(broken),
        [true; 3]
    );
    let sound = ["clients=1000", "clients=5&backoff=immediate", "preset=budget&side=b"];
    assert_eq!(sound.map(broken), [false; 3]);
}

#[test]
fn retries_are_not_blamed_for_an_overload_that_one_attempt_meets_too() {
    for query in
        ["preset=budget&side=a&rate=78&queue=300", "clients=0&rate=200&service-ms=50&queue=200"]
    {
        let found = findings("herd", query);
        assert!(found.iter().all(|finding| !finding.contains("retry-storm")), "{found:?}");
        assert_eq!(figure("herd", &format!("{query}&attempts=1"), "recovered"), 0.0);
    }
}

#[test]
fn a_storm_ends_with_one_attempt_and_waves_shrink_with_jitter() {
    let gave_up = |side: &Side, changes| {
        let run = herd::LAB.run(&side.settings.with_query(changes).unwrap(), side.seed);
        run.unwrap().summary().get("gaveUp").unwrap()
    };
    let mut checked = [0, 0];
    for side in sides(&herd::LAB, 600) {
        for harm in herd::LAB.run(&side.settings, side.seed).unwrap().harms().sorted() {
            let (kind, changes) = match harm.cause {
                "retry-storm" => (0, "attempts=1&guard=none"),
                "waves" => (1, "backoff=decorrelated&obey=jittered&base-ms=300&cap-ms=30000"),
                _ => continue,
            };
            assert!(gave_up(&side, changes) < gave_up(&side, ""), "{harm:?} {}", side.to_query());
            checked[kind] += 1;
        }
    }
    assert!(checked.iter().all(|&cases| cases >= 5), "{checked:?}");
}

#[test]
fn every_random_harm_has_a_fix() {
    let unfixed =
        |query: &String| findings("herd", query).iter().any(|found| found.ends_with("→ "));
    let queries = sides(&herd::LAB, 120).into_iter().map(|side| side.to_query());
    assert_eq!(queries.filter(unfixed).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn a_report_and_a_summary_blame_alike() {
    for query in ["backoff=exponential", "preset=budget&side=a"] {
        let filmed = common::run("herd", query);
        filmed.report().unwrap();
        assert_eq!(filmed.harms(), common::run("herd", query).harms());
    }
}

#[test]
fn a_server_that_always_turns_some_away_has_recovered_when_it_does_no_worse() {
    for outage in ["", "&outage-start-ms=0"] {
        let query = format!("preset=budget&side=a&queue=0&attempts=1{outage}");
        let recovery = &detail(&query)["recovery"];
        let [prompt, arrived] = ["prompt", "arrived"].map(|name| recovery[name].as_f64().unwrap());
        assert!(prompt < 0.9 * arrived && recovery["recovered"] == true);
        assert_eq!(measure("herd", &query, 20).summary.get("recovered"), Some(1.0));
    }
    // One that cannot keep up at all never has.
    assert_eq!(
        figure("herd", "preset=budget&side=a&queue=0&attempts=1&rate=100", "recovered"),
        0.0
    );
}

#[test]
fn recovery_is_shown_only_with_a_stream_and_something_to_recover_from() {
    assert_eq!(figure("herd", "duration-ms=5000", "recovered"), 1.0);
    for query in ["duration-ms=5000", "clients=0&rate=50", "preset=budget&side=a&duration-ms=25000"]
    {
        assert_eq!(detail(query)["recovery"], Value::Null, "{query}");
    }
    assert_eq!(detail("rate=50")["recovery"]["recovered"], true);
}

#[test]
fn too_much_is_refused_by_name() {
    let refusal =
        |query| herd::LAB.run(&side("herd", query).settings, 1).err().unwrap().to_string();
    assert!(refusal("rate=1000000").contains("90000200 clients and the limit is 2000000"));
    assert!(refusal("clients=1000000&attempts=21").contains("requests and the limit is 20000000"));
    assert!(refusal("clients=1000000&timeout-ms=1").contains("requests in flight"));
}

#[test]
fn a_report_stays_small_however_large_or_long_the_run() {
    for query in [
        "clients=100000&workers=2000&queue=5000",
        "clients=5000&attempts=100&outage=refuse&outage-end-ms=3600000",
        "clients=5000&queue=5000&workers=1&service-ms=600000",
    ] {
        assert!(
            riprova::report::to_json(&report("herd", query)).get().len() < 3_000_000,
            "{query}"
        );
    }
}

#[test]
fn clients_driven_from_outside_meet_the_same_server() {
    let config = herd::Setup::new(&Config::from_query("backoff=fixed").unwrap()).unwrap();
    let entries = herd::arrivals_us(&config, 1);
    let mut environment = Environment::filmed(&config, 1, 200);
    let mut requests = Wheel::with_capacity(200);
    for (client, &at_us) in (0..).zip(&entries) {
        environment.enter(client, at_us.into());
        requests
            .push(environment.arrival_us(client, 0, at_us.into()), (client, 0, u64::from(at_us)));
    }
    while let Some((now_us, (client, attempt, sent_us))) = requests.pop() {
        let trip =
            environment.deliver(Request { client, attempt, sent_us, expires_us: !0 }, now_us);
        let entered_us = entries[client as usize].into();
        if trip.heard == Heard::Served {
            environment.leave(client, entered_us, trip.heard_us, Ending::Served);
        } else if attempt == 4 {
            environment.leave(client, entered_us, trip.heard_us, Ending::OutOfAttempts);
        } else {
            let (attempt, sent_us) = (attempt + 1, trip.heard_us + 300_000);
            requests
                .push(environment.arrival_us(client, attempt, sent_us), (client, attempt, sent_us));
        }
    }
    assert_eq!(environment.report().detail.get(), report("herd", "backoff=fixed").detail.get());
}

fn any_herd() -> impl Strategy<Value = String> {
    let clients = (
        (0..60u32, 0..40u32, 1..7u32, select(&[1, 20, 70, 1000][..]), select(&[0, 500][..])),
        select(&["immediate", "exponential", "additive", "decorrelated"][..]),
        select(&["none", "budget", "breaker"][..]),
    );
    let server = (
        (1..5u32, 0..30u32, 1..80u32, 0..2u32),
        select(&["none", "refuse", "freeze"][..]),
        select(&["off", "on", "early"][..]),
    );
    (any::<u32>(), clients, server).prop_map(|(seed, clients, server)| {
        let ((clients, rate, attempts, timeout, deadline), backoff, guard) = clients;
        let ((workers, queue, service, hint), outage, drop) = server;
        format!(
            "seed={seed}&clients={clients}&rate={rate}&duration-ms=4000&attempts={attempts}\
             &timeout-ms={timeout}&deadline-ms={deadline}&backoff={backoff}&guard={guard}\
             &workers={workers}&queue={queue}&service-ms={service}&retry-after-s={hint}\
             &outage={outage}&outage-start-ms=100&drop-expired={drop}"
        )
    })
}

proptest! {
    #![proptest_config(common::seeded(150))]

    #[test]
    fn every_client_and_every_request_is_accounted_for(query in any_herd()) {
        let (report, detail) = (report("herd", &query), detail(&query));
        let get = |metric| report.summary.get(metric).unwrap();
        let sum = |list: &str| -> f64 {
            detail[list].as_array().unwrap().iter().map(|bin| bin.as_f64().unwrap()).sum()
        };
        prop_assert_eq!(&report.summary, &measure("herd", &query, 1).summary);
        prop_assert_eq!(get("served") + get("gaveUp"), get("clients"));
        prop_assert_eq!(sum("first") + sum("retries"), get("requests"));
        prop_assert_eq!((sum("useful"), sum("wasted")), (get("served"), get("wasted")));
        if query.contains("guard=budget") {
            prop_assert!(sum("retries") <= 10.0 + sum("first") / 10.0);
        }
    }

    #[test]
    fn the_server_never_holds_more_than_it_has_room_for(query in any_herd()) {
        let detail = detail(&query);
        let clients = detail["sample"].as_array().unwrap().iter();
        let trips: Vec<_> = clients.flat_map(|client| client["trips"].as_array().unwrap()).collect();
        for (from, to, room) in [("arrivesUs", "startsUs", "places"), ("startsUs", "endsUs", "workers")] {
            let mut changes: Vec<_> = trips
                .iter()
                .flat_map(|trip| [(trip[from].as_u64(), 1), (trip[to].as_u64(), -1)])
                .collect();
            changes.sort_unstable();
            let mut held = 0;
            for (_, change) in changes {
                held += change;
                prop_assert!(held <= detail[room].as_i64().unwrap());
            }
        }
    }

    #[test]
    fn the_wheel_agrees_with_a_heap(steps in prop::collection::vec((0..50u32, any::<u64>(), 0..40u32), 0..200)) {
        let (mut wheel, mut heap) = (Wheel::with_capacity(0), std::collections::BinaryHeap::new());
        let (mut now_us, mut sequence) = (0, 0u32);
        for (bits, random, copies) in steps {
            for _ in 0..copies {
                let at_us = now_us + random % (1 << bits);
                sequence += 1;
                wheel.push(at_us, sequence);
                heap.push(std::cmp::Reverse((at_us, sequence)));
            }
            for _ in 0..random % 37 {
                let expected = heap.pop().map(|next| next.0);
                prop_assert_eq!(wheel.pop(), expected);
                now_us = expected.map_or(now_us, |(at_us, _)| at_us);
            }
        }
    }
}

#[test]
fn a_budget_is_shown_full_from_the_first_instant() {
    let report = common::report("herd", "guard=budget&budget-tokens=7");
    let tokens = report.series.iter().find(|series| series.metric == "guard").unwrap();
    assert_eq!((tokens.at_us[0], tokens.values[0]), (0, 700.0));
}

#[test]
fn extra_jitter_as_wide_as_the_base_is_additive_backoff() {
    for seed in 1..=5 {
        let summary = |query: &str| common::report("herd", &format!("{query}&seed={seed}")).summary;
        assert_eq!(summary("backoff=exponential&jitter-ms=300"), summary("backoff=additive"));
    }
}
