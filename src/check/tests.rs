//! What takes minutes of real time. `tests/cli/check` runs real programs for the rest.

use std::collections::{BTreeMap, BTreeSet};

#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

use self::Ask::{Other, Request};
use super::CheckResult::{Fail, Pass, Skipped};
use super::*;
use crate::actors::provider::Reply;
use crate::choice::Choice;
use crate::grade::{EXERCISES, Flaw};
use crate::time::{MILLISECOND, SECOND};

/// What a made-up program is asked to do. Each request of a burst comes by itself.
enum Ask {
    Request(HostRequest),
    Other(HostCommand),
}

/// Plays `program`, whose events each take as long as `delay_us` says.
fn play_slowly(
    query: &str,
    delay_us: impl Fn(&Event) -> Micros,
    mut program: impl FnMut(Ask) -> Vec<Event>,
) -> (Vec<CheckOutcome>, Option<Hindrance>) {
    let mut now_us = 1_800_000_000 * SECOND;
    let mut checker = Checker::new(Options::read(query).unwrap(), now_us);
    let mut coming: Vec<(Micros, Event)> = Vec::new();
    loop {
        let CheckTurn { commands, wake_us, hindrance, .. } = checker.step(now_us);
        let Some(wake_us) = wake_us else { return (checker.outcomes().to_vec(), hindrance) };
        let asks = commands.into_iter().flat_map(|command| match command {
            HostCommand::Send { requests } => requests.into_iter().map(Ask::Request).collect(),
            other => vec![Ask::Other(other)],
        });
        coming.extend(asks.flat_map(&mut program).map(|event| (now_us + delay_us(&event), event)));
        now_us = coming.iter().map(|(at_us, _)| *at_us).fold(wake_us, Micros::min);
        coming.sort_by_key(|(at_us, _)| *at_us);
        let due = coming.partition_point(|(at_us, _)| *at_us <= now_us);
        coming.drain(..due).for_each(|(_, event)| checker.hear(event, now_us));
    }
}

/// The outcome of the last check.
fn play(query: &str, program: impl FnMut(Ask) -> Vec<Event>) -> CheckOutcome {
    play_slowly(query, |_| MILLISECOND, program).0.pop().unwrap()
}

fn post(id: usize, process: usize, key: Option<String>, body: String) -> Event {
    let (method, path) = ("POST".to_owned(), "/".to_owned());
    Event::Called(Call { id: id as u32, process, method, path, key, body })
}

#[test]
fn every_forced_check_has_its_name_in_the_code_lab() {
    for (target, name) in CheckTarget::ALL.iter().zip(["pay", "handler", "webhook"]) {
        let exercise = EXERCISES.iter().find(|exercise| exercise.name == name).unwrap();
        assert_eq!(target.checks()[0], exercise.checks[0].name);
        for check in target.checks().iter().filter(|&&check| check != "brief-race") {
            assert!(exercise.checks.iter().any(|known| known.name == *check), "{check}");
        }
    }
}

#[test]
fn the_usual_wait_is_long_enough_to_fail_a_client_with_no_timeout() {
    let client = |ask| match ask {
        Other(HostCommand::Start { process }) => vec![post(process, process, None, String::new())],
        Other(HostCommand::Respond { call, .. }) => {
            vec![Event::Exited { process: call as usize, code: 0 }]
        }
        _ => Vec::new(),
    };
    let flaw = Flaw::NoTimeout { after_us: 65 * SECOND, has_signal: false };
    assert_eq!(play("target=client&only=timeout", client).offence, Some(flaw.into()));
    let impatient = play("target=client&only=timeout&wait=60", client);
    assert_eq!(impatient.doubt, Some(Doubt::StillTrying { after_us: 60 * SECOND }));
}

#[test]
fn a_claim_that_never_lapses_fails_only_once_the_wait_outlasts_any_lease() {
    let server = || {
        let mut claimed = Vec::new();
        let answer = |request, status| Event::Answered {
            request,
            status: Some(status),
            body: String::new(),
        };
        move |ask| match ask {
            Other(HostCommand::Start { process }) => vec![Event::Listening { process }],
            Other(HostCommand::Kill { process }) => vec![Event::Exited { process, code: 137 }],
            Request(HostRequest { request, key, .. }) if claimed.contains(&key) => {
                vec![answer(request, 409)]
            }
            Request(HostRequest { request, process, key, body, .. }) => {
                claimed.push(key.clone());
                vec![post(request, process, key, body)]
            }
            Other(HostCommand::Respond { call, .. }) => vec![answer(call as usize, 201)],
            Other(_) => Vec::new(),
        }
    };
    let usual = play("target=server&only=crash", server());
    assert_eq!(usual.doubt, Some(Doubt::StillClaimed { status: 409, after_us: 35 * SECOND }));
    let patient = play("target=server&only=crash&wait=960", server());
    assert_eq!(patient.offence, Some(Offence::NeverFinal { status: 409, within_us: 960 * SECOND }));
}

/// Its instances never run in the same instant. One looks for a claim, and makes it, this long after
/// a request has come.
fn one_core_server(look_us: Micros, claim_us: Micros) -> impl FnMut(Ask) -> Vec<Event> {
    let answer =
        |request, status| Event::Answered { request, status: Some(status), body: String::new() };
    let mut statuses = BTreeMap::new();
    let mut keys = BTreeMap::new();
    move |ask| {
        let mut serve = |sent: HostRequest, has_looked: bool| {
            let HostRequest { request, process, key, body, .. } = sent;
            if let Some(&status) = statuses.get(&key).filter(|_| !has_looked) {
                return answer(request, status);
            }
            statuses.insert(key.clone(), 409);
            keys.insert(request, key.clone());
            post(request, process, key, body)
        };
        match ask {
            Other(HostCommand::Start { process }) => vec![Event::Listening { process }],
            Request(request) => vec![serve(request, false)],
            Other(HostCommand::Overtake(Overtaking { first, second, lead_us, .. })) => {
                if lead_us >= claim_us {
                    vec![serve(first, true), serve(second, false)]
                } else {
                    vec![serve(second, false), serve(first, lead_us >= look_us)]
                }
            }
            Other(HostCommand::Respond { call, .. }) => {
                statuses.insert(keys[&(call as usize)].clone(), 201);
                vec![answer(call as usize, 201)]
            }
            Other(_) => Vec::new(),
        }
    }
}

#[test]
fn pauses_close_in_on_a_gap_of_a_hundredth_wherever_it_lies() {
    let raced = Some(Flaw::ReachedBankAgain { was_finished: false }.into());
    for look_us in [100, 390, 700, 3_000, 20_000] {
        let server = one_core_server(look_us, look_us + look_us / 100);
        assert_eq!(play("target=server&only=brief-race", server).offence, raced, "{look_us} µs");
    }
}

#[test]
fn a_search_that_finds_no_race_passes_only_on_the_tries_that_the_user_asked_for() {
    let search = |flag: &str| {
        play(&format!("target=server&only=brief-race&{flag}"), one_core_server(700, 700))
    };
    assert_eq!(search("").doubt, Some(Doubt::FewTries { tries: 2_000 + 300, advised: 5_000 }));
    let asked = search("tries=1001");
    assert_eq!((asked.result, asked.tries), (Pass, 1_001));
}

const WEBHOOK: &str = "target=webhook&secret=whsec_c2VjcmV0IGZvciBhIHRlc3Q=";

/// It answers 202 to all, and applies what `wants` picks by order and version.
fn receiver(mut wants: impl FnMut(u64, u64) -> bool) -> impl FnMut(Ask) -> Vec<Event> {
    move |ask| match ask {
        Other(HostCommand::Start { process }) => vec![Event::Listening { process }],
        Request(HostRequest { request, process, body, .. }) => {
            let event: serde_json::Value = serde_json::from_str(&body).unwrap();
            let [order, version] = ["order", "version"].map(|name| event[name].as_u64().unwrap());
            let answer = Event::Answered { request, status: Some(202), body: String::new() };
            let effect = wants(order, version).then(|| post(request, process, None, body));
            effect.into_iter().chain([answer]).collect()
        }
        _ => Vec::new(),
    }
}

/// It applies an event if its version is the highest yet under the name that `name` gives it.
fn newest_only(name: fn(u64) -> u64) -> impl FnMut(Ask) -> Vec<Event> {
    let mut versions = BTreeMap::new();
    receiver(move |order, version| {
        let newest = versions.entry(name(order)).or_insert(0);
        version > std::mem::replace(newest, version.max(*newest))
    })
}

#[test]
fn an_event_that_came_early_may_wait_for_a_slow_worker() {
    let in_sequence = || {
        let mut versions = BTreeMap::new();
        receiver(move |order, version| {
            let applied = versions.entry(order).or_insert(0);
            let is_next = version == *applied + 1;
            *applied += u64::from(is_next);
            is_next
        })
    };
    let query = format!("{WEBHOOK}&only=reordering");
    assert_eq!(
        play(&query, in_sequence()).doubt,
        Some(Doubt::NotYetApplied { after_us: 35 * SECOND })
    );
    let bound = play(&format!("{query}&deadline=35"), in_sequence());
    assert_eq!(bound.offence, Some(Offence::NotApplied { within_us: 35 * SECOND }));
}

#[test]
fn a_right_receiver_never_fails_for_its_slow_worker_and_passes_given_the_time() {
    let only = "only=duplicates,reordering,simultaneous,overlapping-events";
    let results = |flag: &str, worker_s: Micros| {
        let delay_us = |event: &Event| match event {
            Event::Called(_) => worker_s * SECOND,
            _ => MILLISECOND,
        };
        let query = format!("{WEBHOOK}&{only}&{flag}");
        let (outcomes, hindrance) = play_slowly(&query, delay_us, newest_only(|order| order));
        (outcomes.iter().map(|outcome| outcome.result).collect::<Vec<_>>(), hindrance)
    };
    for worker_s in [1, 20, 34, 36, 40] {
        assert_eq!(results("", worker_s), (vec![Pass; 5], None), "{worker_s} s");
    }
    for worker_s in [45, 300] {
        assert_eq!(results("", worker_s), (vec![Skipped; 5], Some(Hindrance::EventOutstanding)));
        assert_eq!(results("wait=400", worker_s), (vec![Pass; 5], None));
        assert_eq!(results("deadline=35", worker_s).0[0], Fail);
    }
}

#[test]
fn an_event_is_lost_if_a_later_one_is_applied_before_it() {
    let lost = Some(Offence::PassedOver { within_us: 35 * SECOND });
    let mut orders = BTreeSet::new();
    let once_an_order = receiver(move |order, _| orders.insert(order));
    let outcome = play(&format!("{WEBHOOK}&only=applies"), once_an_order);
    assert_eq!(outcome.offence, lost);
    // The answer to the first order's second event, and not to a later order's.
    let culprit = &outcome.trace[outcome.culprit.unwrap() as usize];
    assert_eq!((culprit.subject, &culprit.fact), (1, &Some(Reply(202).into())));
    let one_version_for_all = newest_only(|_| 0);
    assert_eq!(play(&format!("{WEBHOOK}&only=duplicates"), one_version_for_all).offence, lost);
}

#[test]
fn no_two_of_many_events_share_an_id() {
    // Under this nonce, two of the first 20,000 draws are equal in nine digits.
    let query = format!("{WEBHOOK}&only=brief-race&tries=20000&nonce=9");
    let outcome = play(&query, newest_only(|order| order));
    assert_eq!((outcome.result, outcome.tries), (Pass, 20_000));
}

#[test]
fn a_long_search_waits_for_a_backlog_that_is_worked_newest_first() {
    // The oldest event of each batch waits for minutes, while the others are applied one by one.
    let delay_us = |event: &Event| match event {
        Event::Called(Call { id: id @ 2..2_162, .. }) => {
            Micros::from(180 - (id - 2) % 180) * SECOND
        }
        _ => MILLISECOND,
    };
    let query = format!("{WEBHOOK}&only=brief-race&tries=1080&wait=20");
    let (outcomes, _) = play_slowly(&query, delay_us, newest_only(|order| order));
    assert_eq!((outcomes[1].result, outcomes[1].tries), (Pass, 1_080));
}

#[test]
fn a_copy_that_a_rate_limit_turned_away_is_no_try() {
    let (mut sound, mut seen) = (newest_only(|order| order), BTreeSet::new());
    let limited = |ask| match ask {
        Request(HostRequest { request, ref body, .. }) if !seen.insert(body.clone()) => {
            vec![Event::Answered { request, status: Some(429), body: String::new() }]
        }
        _ => sound(ask),
    };
    let outcome = play(&format!("{WEBHOOK}&only=brief-race&tries=1000"), limited);
    assert_eq!(outcome.doubt, Some(Doubt::TurnedAway { tries: 0, asked: 1_000 }));
}

#[test]
fn a_worker_that_stops_leaves_no_verdict() {
    let mut left = 0..2;
    let tiring = receiver(move |_, _| left.next().is_some());
    let (outcomes, hindrance) = play_slowly(WEBHOOK, |_| MILLISECOND, tiring);
    assert_eq!(outcomes[0].result, Pass);
    assert_eq!(outcomes[2].doubt, Some(Doubt::FirstFailed { first: "duplicates" }));
    assert_eq!(hindrance, Some(Hindrance::EventOutstanding));
}
