#![cfg(not(target_arch = "wasm32"))]
use crate::common;

use std::rc::Rc;

use common::{assert_mean, counterexamples, figure, findings, measure, report, verdict};
use proptest::prelude::*;
use proptest::sample::select;
use riprova::actors::provider::{self, Endpoint, OrderEvent, Provider, Reply, WebhookFact};
use riprova::choice::Choice;
use riprova::labs::webhook;
use riprova::params::Params;
use riprova::report::Property;
use riprova::sim::{Plan, World};
use serde_json::Value;

use crate::random_settings::sides;

const QUIET: &str = "lose-request=0&lose-response=0&duplicate=0&late=0&tamper=0&replay=0";
const HARMS: [&str; 5] = ["appliedForged", "appliedReplay", "appliedTwice", "appliedStale", "lost"];

#[test]
fn the_search_finds_what_each_defence_is_for() {
    assert_eq!(counterexamples("webhook", "verify=off", 0), ["no-forged-event: "]);
    assert_eq!(counterexamples("webhook", "check-time=off", 2), ["no-forged-event: "]);
    assert_eq!(counterexamples("webhook", "raw-body=off", 1), ["accepted-eventually: "]);
    assert_eq!(
        counterexamples("webhook", "dedupe=off", 2),
        ["applied-at-most-once: lose.shipped-reply.1.1"]
    );
    assert_eq!(counterexamples("webhook", "skip-stale=off", 2), ["no-stale-event: lose.paid.1.1"]);
    assert_eq!(
        counterexamples("webhook", "answer=before-storing", 2),
        ["no-event-lost: crash.before-store.1.2"]
    );
}

#[test]
fn answering_late_or_running_out_of_attempts_breaks_no_property() {
    for query in
        ["answer=after-processing", "answer=after-processing&work-max-ms=9000", "attempts=1"]
    {
        assert_eq!(counterexamples("webhook", query, 2), [""; 0], "{query}");
    }
}

#[test]
fn each_preset_shows_its_own_harm_and_only_on_side_a() {
    let presets = [
        ("forgery", "appliedForged"),
        ("replay", "appliedReplay"),
        ("duplicates", "appliedTwice"),
        ("out-of-order", "appliedStale"),
        ("early-2xx", "lost"),
        ("parsed-body", "missed"),
    ];
    for (preset, harm) in presets {
        let of = |side, metric| figure("webhook", &format!("preset={preset}&side={side}"), metric);
        assert!(of("a", harm) >= 3.0, "{preset}");
        assert_eq!((of("b", harm), of("b", "ordersRight")), (0.0, 24.0), "{preset}");
        if preset != "forgery" {
            assert!(HARMS.iter().all(|other| *other == harm || of("a", other) == 0.0), "{preset}");
        }
    }
}

#[test]
fn each_cause_is_read_off_its_own_story() {
    let cases = [
        ("tamper=1&verify=off", "1 appliedForged: signature-unchecked → verify=on"),
        ("replay=1&check-time=off", "1 appliedReplay: timestamp-unchecked → check-time=on"),
        ("replay=1&verify=off", "1 appliedReplay: timestamp-unchecked → verify=on"),
        ("dedupe=off&faults=lose.shipped-reply.1.1", "1 appliedTwice: ids-forgotten → dedupe=on"),
        ("skip-stale=off&faults=lose.paid.1.1", "1 wentBack: version-unchecked → skip-stale=on"),
        (
            "answer=before-storing&faults=crash.before-store.1.2",
            "1 lost: crash-after-2xx → answer=after-storing",
        ),
        (
            "answer=before-storing&faults=crash.before-store.1.1",
            "1 vanished: crash-after-2xx → answer=after-storing",
        ),
        ("raw-body=off", "2 missed: body-parsed → raw-body=on"),
        ("attempts=1&faults=lose.shipped.1.1", "1 missed: out-of-attempts → attempts=5"),
        ("deadline-ms=500&faults=lose.shipped.1.1", "1 missed: past-deadline → deadline-ms=0"),
        (
            "answer=after-processing&work-min-ms=1100&work-max-ms=1100",
            "2 slowAnswers: work-before-2xx → answer=after-storing",
        ),
    ];
    for (query, finding) in cases {
        let calm = QUIET.split('&').filter(|pair| !query.contains(&pair[..pair.len() - 1]));
        let query = format!("orders=1&events=2&{}&{query}", calm.collect::<Vec<_>>().join("&"));
        assert_eq!(findings("webhook", &query), [finding], "{query}");
    }
}

#[test]
fn a_timeout_that_a_prompt_answer_would_not_avoid_is_not_blamed_on_the_work() {
    for trouble in ["timeout-ms=40", "faults=lose.paid-reply.1.1", "faults=delay.paid.1.1"] {
        let query = format!("{QUIET}&orders=1&answer=after-processing&{trouble}");
        let of = |metric| figure("webhook", &query, metric);
        assert!(of("timeouts") > 0.0 && of("slowAnswers") == 0.0, "{trouble}");
    }
}

#[test]
fn a_repeat_that_lands_on_a_newer_status_goes_back_too() {
    let of = |metric| figure("webhook", "preset=naive&side=a", metric);
    assert_eq!((of("appliedStale"), of("wentBack")), (2.0, 9.0));
}

#[test]
fn a_forged_refund_is_blamed_for_the_events_that_it_made_stale() {
    let found = findings("webhook", "preset=forgery&side=a");
    assert!(found.contains(&"4 lost: forged-refund → verify=on".to_owned()), "{found:?}");
}

#[test]
fn an_early_2xx_that_met_no_crash_offers_one() {
    let verdict = verdict("webhook", "answer=before-storing");
    let weak: Vec<_> = verdict.weaknesses.iter().map(|weakness| weakness.property).collect();
    assert!(verdict.findings.is_empty() && verdict.broken);
    assert_eq!(weak, [Property::NoEventLost]);
}

#[test]
fn every_order_ends_right_or_harmed_and_a_harmed_one_has_a_finding() {
    for side in sides(&webhook::LAB, 120) {
        let (link, run) = (side.to_query(), webhook::LAB.run(&side.settings, side.seed).unwrap());
        let detail: Value = serde_json::from_str(run.report().unwrap().detail.get()).unwrap();
        let orders = webhook::Config::read(&side.settings).unwrap().orders;
        let standing = |order: u32| {
            let endings = detail["endings"].as_array().unwrap();
            endings.iter().rfind(|ending| ending["order"] == order).unwrap()["standing"].clone()
        };
        let count = |wanted: &str| (1..=orders).filter(|&order| standing(order) == wanted).count();
        assert_eq!(count("right") + count("harmed"), orders as usize, "{link}");
        assert_eq!(run.summary().get("ordersRight"), Some(count("right") as f64), "{link}");

        let mut harms = run.harms().sorted();
        harms.retain(|harm| !["vanished", "slowAnswers"].contains(&harm.metric));
        let blamed: u64 = harms.iter().map(|harm| harm.count).sum();
        assert!(blamed >= count("harmed") as u64, "{link}");
        assert_eq!(blamed == 0, count("harmed") == 0, "{link}");
    }
}

#[test]
fn only_bad_luck_is_ever_left_without_a_fix() {
    for side in sides(&webhook::LAB, 120) {
        let harms = webhook::LAB.run(&side.settings, side.seed).unwrap().harms();
        let found = riprova::verdict::findings(&webhook::LAB, &side, harms);
        for unfixed in found.iter().filter(|finding| finding.fix.0.is_empty()) {
            // Whatever else is mended, no schedule gets past a receiver that is never reached.
            let config = webhook::Config::read(&side.settings).unwrap();
            let chance = (1.0 - config.lose_request) * (1.0 - config.crash);
            assert!(unfixed.harm == "missed" && chance < 0.3, "{} {found:?}", side.to_query());
        }
    }
}

#[test]
fn the_figures_follow_the_formulas() {
    let run = |query| {
        let rest = "orders=500&events=1&duplicate=0&late=0&tamper=0&replay=0";
        measure("webhook", &format!("{rest}&{query}"), 20)
    };
    // An attempt fails with probability f, so three attempts send 1 + f + f² deliveries.
    let lossy = run("lose-request=0.5&lose-response=0.2&attempts=3&dedupe=off");
    let deliveries = 500.0 * (1.0 + 0.6 + 0.36);
    assert_mean(&lossy, "deliveries", deliveries, 0.0);
    assert_mean(&lossy, "missed", 500.0 * 0.125, 0.0);
    assert_mean(&lossy, "appliedTwice", deliveries * 0.5 - 500.0 * 0.875, 0.0);

    let crashing = |answer| format!("lose-request=0&lose-response=0&crash=0.3&answer={answer}");
    let (early, sound) = (crashing("before-storing"), crashing("after-storing"));
    assert_mean(&run(&early), "lost", 150.0, 0.0);
    assert_mean(&run(&sound), "lost", 0.0, 0.0);
}

#[test]
fn slow_work_inside_the_request_makes_the_provider_send_everything_twice() {
    let slow = |answer| format!("{QUIET}&work-min-ms=1100&work-max-ms=1100&answer={answer}");
    assert_eq!(figure("webhook", &slow("after-processing"), "deliveries"), 144.0);
    assert_eq!(figure("webhook", &slow("after-storing"), "deliveries"), 72.0);
}

#[test]
fn a_retry_hours_later_is_signed_afresh() {
    let query = format!(
        "{QUIET}&orders=1&events=1&base-ms=600000&cap-ms=3600000&faults=lose.paid.1.1,lose.paid.1.2"
    );
    assert_eq!(figure("webhook", &query, "ordersRight"), 1.0);
}

#[test]
fn a_stored_event_survives_its_worker() {
    let query = format!("{QUIET}&orders=1&events=1&faults=crash.before-apply.1.1");
    let of = |metric| figure("webhook", &query, metric);
    assert_eq!((of("crashed"), of("deliveries"), of("applied")), (1.0, 1.0, 1.0));
}

#[test]
fn the_audit_judges_a_receiver_that_is_not_the_labs() {
    let broken = |status, applies: bool| {
        let small = common::side("webhook", "").small(&webhook::LAB).unwrap();
        let traffic = Rc::new(webhook::Config::read(&small.settings).unwrap().traffic());
        let world = World::new(1, Plan::default());
        let shop = world.clone();
        let endpoint: Endpoint = Rc::new(move |delivery| {
            let event = OrderEvent::from_id(&delivery.id).unwrap();
            if applies {
                shop.note(provider::RECEIVER, event.order, WebhookFact::Applied { event });
            }
            Box::pin(async move { Reply(status) })
        });
        provider::start_forger(&world, &traffic, &endpoint);
        let provider = Provider::start(&world, &traffic, &endpoint);
        world.run();
        provider.follow_up();
        world.run();
        let violations = webhook::audit(&world.into_trace()).violations;
        violations.iter().map(|violation| violation.property.name()).collect::<Vec<_>>()
    };
    assert_eq!(broken(204, true), ["no-forged-event"]);
    assert_eq!(broken(200, false), ["no-event-lost"]);
    assert_eq!(broken(500, false), ["accepted-eventually"]);
}

proptest! {
    #![proptest_config(common::seeded(100))]

    #[test]
    fn the_sound_receiver_is_never_harmed_and_catches_up(
        seed in any::<u32>(),
        answer in select(&["after-storing", "after-processing"][..]),
        chances in proptest::array::uniform7(0..=100),
        (gap_ms, work_ms, attempts) in (0..2_000, 50..3_000, 1..6),
    ) {
        let names = ["lose-request", "lose-response", "duplicate", "late", "tamper", "replay", "crash"];
        let chances: Vec<_> = names.iter().zip(chances).map(|(name, chance)| format!("{name}={chance}%25")).collect();
        let report = report("webhook", &format!(
            "orders=8&follow-up=on&seed={seed}&answer={answer}&gap-ms={gap_ms}&work-max-ms={work_ms}\
             &attempts={attempts}&{}", chances.join("&")
        ));
        let total = |metric| report.summary.get(metric).unwrap();
        prop_assert_eq!(&report.violations, &[]);
        prop_assert_eq!((total("ordersRight"), total("missed")), (8.0, 0.0));
        prop_assert_eq!(total("badSignature") + total("tooOld"), total("attacks"));
        prop_assert_eq!(total("applied") + total("staleIgnored"), total("events"));
    }
}
