#![cfg(not(target_arch = "wasm32"))]
use crate::common;

use std::rc::Rc;

use common::{assert_mean, counterexamples, figure, measure, report};
use proptest::prelude::*;
use proptest::sample::select;
use riprova::choice::Choice;
use riprova::labs::webhook::{self, Endpoint, OrderEvent, Provider, Reply, Traffic, WebhookFact};
use riprova::params::Params;
use riprova::sim::{Plan, World};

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
        let traffic = Rc::new(Traffic::new(&webhook::Config::read(&small.settings).unwrap()));
        let world = World::new(1, Plan::default());
        let shop = world.clone();
        let endpoint: Endpoint = Rc::new(move |delivery| {
            let event = OrderEvent::from_id(&delivery.id).unwrap();
            if applies {
                shop.note(webhook::RECEIVER, event.order, WebhookFact::Applied { event });
            }
            Box::pin(async move { Reply(status) })
        });
        webhook::start_forger(&world, &traffic, &endpoint);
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
