//! What takes minutes of real time. `tests/cli/check` runs real programs for the rest.

#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

use super::*;
use crate::choice::Choice;
use crate::grade::{EXERCISES, Flaw};
use crate::report::Property;
use crate::time::{MILLISECOND, SECOND};

/// Plays `program`, which turns each command into events, and gives the outcome of the last check.
fn play(query: &str, mut program: impl FnMut(HostCommand) -> Vec<Event>) -> CheckOutcome {
    let mut now_us = 1_800_000_000 * SECOND;
    let mut checker = Checker::new(Options::read(query).unwrap(), now_us);
    loop {
        let CheckTurn { commands, wake_us, hindrance, .. } = checker.step(now_us);
        assert_eq!(hindrance, None);
        let Some(wake_us) = wake_us else { return checker.outcomes().last().unwrap().clone() };
        let events: Vec<Event> = commands.into_iter().flat_map(&mut program).collect();
        now_us = if events.is_empty() { wake_us } else { now_us + MILLISECOND };
        events.into_iter().for_each(|event| checker.hear(event, now_us));
    }
}

fn post(id: usize, process: usize, key: Option<String>, body: String) -> Event {
    let (method, path) = ("POST".to_owned(), "/".to_owned());
    Event::Called(Call { id: id as u32, process, method, path, key, body })
}

#[test]
fn every_check_has_its_name_in_the_code_lab() {
    for (target, name) in CheckTarget::ALL.iter().zip(["pay", "handler", "webhook"]) {
        let exercise = EXERCISES.iter().find(|exercise| exercise.name == name).unwrap();
        assert_eq!(target.checks()[0], exercise.checks[0].name);
        for check in target.checks() {
            assert!(exercise.checks.iter().any(|known| known.name == *check), "{check}");
        }
    }
}

#[test]
fn the_usual_wait_is_long_enough_to_fail_a_client_with_no_timeout() {
    let client = |command| match command {
        HostCommand::Start { process } => vec![post(process, process, None, String::new())],
        HostCommand::Respond { call, .. } => {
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
        move |command| match command {
            HostCommand::Start { process } => vec![Event::Listening { process }],
            HostCommand::Kill { process } => vec![Event::Exited { process, code: 137 }],
            HostCommand::Send { request, key, .. } if claimed.contains(&key) => {
                vec![answer(request, 409)]
            }
            HostCommand::Send { request, process, key, body, .. } => {
                claimed.push(key.clone());
                vec![post(request, process, key, body)]
            }
            HostCommand::Respond { call, .. } => vec![answer(call as usize, 201)],
            HostCommand::Count => Vec::new(),
        }
    };
    let usual = play("target=server&only=crash", server());
    assert_eq!(usual.doubt, Some(Doubt::StillClaimed { after_us: 35 * SECOND }));
    let patient = play("target=server&only=crash&wait=960", server());
    assert_eq!(patient.offence, Some(Property::AnsweredEventually.into()));
}

#[test]
fn an_event_that_came_early_may_wait_for_a_slow_worker() {
    // It accepts all, but applies only the next version of an order.
    let receiver = || {
        let mut versions = std::collections::BTreeMap::new();
        move |command| match command {
            HostCommand::Start { process } => vec![Event::Listening { process }],
            HostCommand::Send { request, process, body, .. } => {
                let event: serde_json::Value = serde_json::from_str(&body).unwrap();
                let applied = versions.entry(event["order"].as_u64()).or_insert(0);
                let is_next = event["version"] == *applied + 1;
                *applied += u64::from(is_next);
                let answer = Event::Answered { request, status: Some(202), body: String::new() };
                let effect = is_next.then(|| post(request, process, None, body));
                effect.into_iter().chain([answer]).collect()
            }
            _ => Vec::new(),
        }
    };
    let query = "target=webhook&only=reordering&secret=whsec_c2VjcmV0IGZvciBhIHRlc3Q=";
    let usual = play(query, receiver());
    assert_eq!(usual.doubt, Some(Doubt::NotYetApplied { after_us: 35 * SECOND }));
    let bound = play(&format!("{query}&deadline=35"), receiver());
    assert_eq!(bound.offence, Some(Offence::NotApplied { within_us: 35 * SECOND }));
}
