//! The room's rules, with phones that the tests play.

use riprova::room::RoomCommand::{Back, Count, Crash, Repeat, Restart, Revote, Simulate};
use riprova::room::{Room, RoomKind, RoomPayment, RoomRefusal, SEATS_FOR_ANYBODY, SEATS_MAX, Seat};
use riprova::time::{MILLISECOND, Micros, SECOND};
use serde_json::{Value, json, to_value};
#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

fn token(number: usize) -> String {
    format!("{number:032}")
}

fn class(phones: usize, kind: RoomKind, seed: u32) -> Room {
    let mut room = Room::new(seed);
    for number in 1..=phones {
        assert_eq!(room.join(&token(number), "school", 0), Ok(number as Seat));
    }
    room.show("step", kind, 3, "card", 0);
    room
}

fn projector(room: &Room) -> Value {
    to_value(room.on_projector()).unwrap()
}

fn vote(room: &mut Room, seat: Seat, option: u32) -> Result<(), RoomRefusal> {
    room.vote(seat, room.on_phone(seat).turn, option)
}

/// Each phone pays and retries as its wallet says. Returns when the last one stopped.
fn play(room: &mut Room, phones: Seat, start: Micros, key: impl Fn(usize) -> String) -> Micros {
    let turn = room.on_projector().turn;
    let mut due: Vec<_> = (1..=phones).map(|seat| (start, seat, 0)).collect();
    if room.held_turn().is_some() {
        for (at, seat, attempt) in &mut due {
            assert_eq!(room.pay(*seat, turn, None, start), Ok(RoomPayment::Held));
            (*at, *attempt) = (start + room.on_phone(*seat).wallet.unwrap().waits_us[0], 1);
        }
        room.steer(Crash, start);
    }
    while let Some(next) = due.iter().copied().min() {
        due.retain(|&other| other != next);
        let (now, seat, attempt) = next;
        let payment = room.pay(seat, turn, Some(&key(attempt)), now).unwrap();
        let waits_us = room.on_phone(seat).wallet.unwrap().waits_us;
        if let (RoomPayment::Lost | RoomPayment::Unavailable, Some(wait_us)) =
            (payment, waits_us.get(attempt))
        {
            due.push((now + wait_us + 5 * MILLISECOND, seat, attempt + 1));
        }
    }
    assert!(!room.advance(start + 60 * SECOND));
    start + 60 * SECOND
}

fn same_key(_: usize) -> String {
    "order".into()
}

#[test]
fn a_vote_counts_once_and_stays_hidden_until_the_count() {
    let mut room = class(3, RoomKind::Poll, 1);
    let before = to_value(room.on_phone(3)).unwrap();
    for (seat, option) in [(1, 0), (1, 2), (2, 2)] {
        vote(&mut room, seat, option).unwrap();
    }
    assert_eq!(room.join(&token(1), "another network", 0), Ok(1));
    assert_eq!(vote(&mut room, 3, 3), Err(RoomRefusal::Malformed));
    assert_eq!(projector(&room)["poll"]["voted"], 2);
    assert_eq!(projector(&room)["poll"]["histograms"], json!([]));
    assert_eq!(to_value(room.on_phone(3)).unwrap(), before);

    room.steer(Count, 0);
    assert_eq!(projector(&room)["poll"]["histograms"][0]["counts"], json!([0, 0, 2]));
    assert_eq!(vote(&mut room, 3, 0), Err(RoomRefusal::MovedOn));
}

#[test]
fn a_second_vote_stands_beside_the_first_and_takes_no_late_ballot() {
    let mut room = class(2, RoomKind::Poll, 1);
    let first = room.on_phone(1).turn;
    vote(&mut room, 1, 0).unwrap();
    for command in [Count, Revote, Back, Revote] {
        room.steer(command, 0);
    }
    assert_eq!(room.vote(2, first, 0), Err(RoomRefusal::MovedOn));
    vote(&mut room, 2, 1).unwrap();
    assert_eq!(projector(&room)["poll"]["histograms"].as_array().unwrap().len(), 1);

    room.reveal(true, &[]);
    assert_eq!(vote(&mut room, 1, 1), Err(RoomRefusal::MovedOn));
    assert!(room.on_phone(1).ballot.unwrap().answers.is_empty());
    room.reveal(true, &[1]);
    room.look_up();
    room.show("step", RoomKind::Poll, 3, "card", 0);
    room.reveal(false, &[]);
    let both = json!([
        { "counts": [1, 0, 0], "total": 1, "right": 0 },
        { "counts": [0, 1, 0], "total": 1, "right": 1 },
    ]);
    assert_eq!(projector(&room)["poll"]["histograms"], both);
    room.steer(Restart, 0);
    assert_eq!(projector(&room)["poll"]["voted"], 0);
}

#[test]
fn a_question_that_was_passed_over_opens_again() {
    let mut room = class(1, RoomKind::Poll, 1);
    room.reveal(true, &[1]);
    room.reveal(false, &[]);
    assert!(room.on_phone(1).ballot.unwrap().answers.is_empty());
    assert_eq!(vote(&mut room, 1, 0), Ok(()));
}

#[test]
fn only_refereed_moves_count_and_a_flood_of_them_waits_behind_the_others() {
    let mut room = class(3, RoomKind::Challenge, 1);
    let turn = room.on_phone(1).turn;
    for (seat, moves) in [(1, "a"), (2, "pay,cut"), (1, "b")] {
        room.submit(seat, turn, moves).unwrap();
    }
    assert_eq!(room.submit(1, turn, "a&step=b"), Err(RoomRefusal::Malformed));
    let expected = json!({ "solved": 0, "solutions": [], "unjudged": "pay,cut" });
    assert_eq!(projector(&room)["challenge"], expected);
    room.judge(turn, "pay,cut", true);
    room.judge(turn, "b", false);
    for seat in [2, 3] {
        room.submit(seat, turn, "pay,cut").unwrap();
    }
    let expected = json!({ "solved": 2, "solutions": ["pay,cut"], "unjudged": null });
    assert_eq!(projector(&room)["challenge"], expected);
}

#[test]
fn a_noisy_phone_is_refused_alone() {
    let mut room = class(2, RoomKind::Poll, 1);
    let admitted = (0..1_000).filter(|_| room.admit(&token(1), SECOND).is_ok()).count();
    assert_eq!(admitted, 30);
    assert_eq!(room.admit(&token(2), SECOND), Ok(2));
    assert_eq!(room.admit(&token(1), 2 * SECOND), Ok(1));
    assert_eq!(room.admit(&token(3), SECOND), Err(RoomRefusal::Stranger));
}

#[test]
fn a_flood_of_tokens_takes_no_voters_seat_and_leaves_room_for_other_addresses() {
    let mut room = class(1, RoomKind::Poll, 1);
    vote(&mut room, 1, 0).unwrap();
    for number in 2..2 * SEATS_MAX {
        let seat = room.join(&token(number), "loop", number as Micros).unwrap();
        assert!((2..=SEATS_FOR_ANYBODY as Seat).contains(&seat));
    }
    assert_eq!(room.admit(&token(1), SECOND), Ok(1));
    (2..=SEATS_FOR_ANYBODY as Seat).for_each(|seat| room.set_present(seat, true));
    assert_eq!(room.join(&token(0), "loop", SECOND), Err(RoomRefusal::NoSeat));
    assert!(room.join(&token(0), "latecomer", SECOND).is_ok());
}

#[test]
fn without_jitter_the_herd_comes_in_four_spikes_and_with_it_more_are_served() {
    for (phones, seed) in [5, 12, 25, 100].into_iter().flat_map(|n| (0..25).map(move |s| (n, s))) {
        let mut room = class(phones, RoomKind::Herd, seed);
        let now = play(&mut room, phones as Seat, 0, same_key);
        let drill = room.on_projector().drill.unwrap();
        let run = &drill.runs[0];
        // Waits of 2, 4, 4 and 4 s. The first retry finds the server down.
        let busy = run.slots.iter().enumerate().filter(|(_, slot)| slot.requests() > 0);
        assert_eq!(busy.map(|(index, _)| index).collect::<Vec<_>>(), [4, 12, 20, 28]);
        let served = 3 * phones.div_ceil(7);
        assert_eq!((run.peak as usize, run.paid, run.gave_up), (phones, served, phones - served));
        assert_eq!(run.idle_us, 10 * SECOND);
        assert_eq!(projector(&room)["drill"]["finding"], "stampede");

        room.steer(Repeat, now);
        play(&mut room, phones as Seat, now, same_key);
        assert_eq!(projector(&room)["drill"]["finding"], "jitter-helped", "{phones} {seed}");
    }
}

#[test]
fn a_herd_too_small_to_suffer_is_not_said_to() {
    let mut room = class(2, RoomKind::Herd, 1);
    let now = play(&mut room, 2, 0, same_key);
    assert_eq!(projector(&room)["drill"]["finding"], "nobody-gave-up");
    room.steer(Repeat, now);
    play(&mut room, 2, now, same_key);
    assert_eq!(projector(&room)["drill"]["finding"], "jitter-did-not-help");
    room.steer(Restart, now);
    assert_eq!(projector(&room)["drill"]["finding"], "nobody-gave-up");
}

#[test]
fn simulated_clients_are_counted_apart_and_a_sleeping_phone_has_not_given_up() {
    let mut room = class(3, RoomKind::Herd, 1);
    let turn = room.on_phone(1).turn;
    room.steer(Simulate, 0);
    for seat in [1, 2] {
        room.pay(seat, turn, None, 0).unwrap();
    }
    room.hang_up(2);
    room.steer(Crash, 0);
    assert_eq!(room.pay(3, turn, None, SECOND), Err(RoomRefusal::MovedOn));
    assert!(!room.advance(60 * SECOND));
    let run = &room.on_projector().drill.unwrap().runs[0];
    assert_eq!((run.phones, run.simulated), (1, 20));
    assert_eq!((run.paid, run.gave_up, run.silent), (9, 11, 1));
    assert_eq!(run.slots[4].refused, [0, 20]);
}

#[test]
fn each_lost_response_is_a_charge_without_keys_and_a_replay_with_them() {
    let mut findings = Vec::new();
    for (phones, seed) in [1, 30].into_iter().flat_map(|n| (0..20).map(move |s| (n, s))) {
        let mut room = class(phones, RoomKind::Statement, seed);
        let now = play(&mut room, phones as Seat, 0, same_key);
        let without = projector(&room)["drill"]["finding"].clone();
        room.steer(Repeat, now);
        play(&mut room, phones as Seat, now, same_key);
        let runs = room.on_projector().drill.unwrap().runs;
        let retries = runs[0].lost - runs[0].gave_up as u32;
        assert_eq!(runs[0].excess_cents, retries * 9_600);
        assert_eq!((runs[1].lost, runs[1].replayed), (runs[0].lost, retries));
        assert!(runs[1].accounts.iter().all(|account| account.charges == 1));

        let expected = if retries > 0 { ["paid-twice", "keys-held"] } else { ["nothing-lost"; 2] };
        assert_eq!([without, projector(&room)["drill"]["finding"].clone()], expected);
        findings.push(expected[0]);
    }
    assert!(findings.contains(&"nothing-lost") && findings.contains(&"paid-twice"));
}

#[test]
fn keys_get_no_credit_when_a_phone_changes_its_own() {
    let mut room = class(30, RoomKind::Statement, 1);
    let now = play(&mut room, 30, 0, same_key);
    room.steer(Repeat, now);
    assert_eq!(room.pay(1, room.on_phone(1).turn, None, now), Err(RoomRefusal::Malformed));
    assert_eq!(projector(&room)["drill"]["finding"], "nobody-paid");
    play(&mut room, 30, now, |attempt| attempt.to_string());
    assert_eq!(projector(&room)["drill"]["finding"], "key-changed");
}
