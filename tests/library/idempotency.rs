use proptest::prelude::*;
use riprova::idempotency::*;

use crate::{ms, secs, seeded, test};

const HOUR_MS: u64 = 3_600_000;
const LIMITS: Limits =
    Limits { lease: secs(3), ttl: ms(24 * HOUR_MS), keys_max: 2, keys_per_client_max: 2 };

fn claim(store: &mut Store<u32>, key: &str, now_ms: u64) -> Claim<u32> {
    store.claim("shop", Some(key), b"100", ms(now_ms))
}

#[track_caller]
fn granted(claim: Claim<u32>) -> Lease {
    match claim {
        Claim::Granted(lease) => lease,
        other => panic!("not granted: {other:?}"),
    }
}

#[track_caller]
fn status(claim: Claim<u32>) -> u16 {
    match claim {
        Claim::Refused(refusal) => refusal.status(),
        other => panic!("not refused: {other:?}"),
    }
}

#[test]
fn a_key_is_claimed_then_in_flight_then_replayed_for_a_day() {
    let mut store = Store::new(Limits::default());
    let lease = granted(claim(&mut store, "k", 0));
    assert_eq!(status(claim(&mut store, "k", 1)), 409);
    store.complete(lease, 7, ms(1_000)).unwrap();
    assert_eq!(claim(&mut store, "k", 1_000 + 24 * HOUR_MS - 1), Claim::Replay(7));
    granted(claim(&mut store, "k", 1_000 + 24 * HOUR_MS));
}

#[test]
fn bad_requests_are_refused() {
    let mut store = Store::new(LIMITS);
    assert_eq!(status(store.claim("shop", None, b"100", ms(0))), 400);
    assert_eq!(status(claim(&mut store, "", 0)), 400);
    assert_eq!(status(claim(&mut store, &"k".repeat(256), 0)), 400);
    let lease = granted(claim(&mut store, "k", 0));
    assert_eq!(status(store.claim("shop", Some("k"), b"999", ms(1))), 422);
    store.complete(lease, 7, ms(2)).unwrap();
    assert_eq!(status(store.claim("shop", Some("k"), b"999", ms(3))), 422);
}

#[test]
fn keys_are_scoped_by_client() {
    let mut store = Store::new(LIMITS);
    granted(store.claim("a", Some("bc"), b"100", ms(0)));
    granted(store.claim("b", Some("bc"), b"100", ms(0)));
}

#[test]
fn a_lapsed_holder_cannot_overwrite_its_successor() {
    let mut store = Store::new(LIMITS);
    let slow = granted(claim(&mut store, "k", 0));
    let successor = granted(claim(&mut store, "k", 3_000));
    store.complete(successor, 2, ms(4_000)).unwrap();
    assert_eq!(store.complete(slow, 1, ms(5_000)), Err(LeaseLost));
    assert_eq!(claim(&mut store, "k", 6_000), Claim::Replay(2));
}

#[test]
fn a_late_holder_with_no_successor_still_stores_its_result() {
    let mut store = Store::new(LIMITS);
    let slow = granted(claim(&mut store, "k", 0));
    store.complete(slow, 1, ms(5_000)).unwrap();
    assert_eq!(claim(&mut store, "k", 6_000), Claim::Replay(1));
}

#[test]
fn a_released_key_can_be_claimed_at_once() {
    let mut store = Store::new(LIMITS);
    let lease = granted(claim(&mut store, "k", 0));
    store.release(lease).unwrap();
    granted(claim(&mut store, "k", 1));
}

#[test]
fn a_full_store_turns_new_keys_away_and_forgets_none() {
    let mut store = Store::new(LIMITS);
    for key in ["a", "b"] {
        let lease = granted(claim(&mut store, key, 0));
        store.complete(lease, 7, ms(0)).unwrap();
    }
    let Claim::Refused(full) = claim(&mut store, "c", HOUR_MS + 1) else {
        panic!("room for a third")
    };
    assert_eq!((full.status(), full.retry_after_s()), (503, Some(23 * 3_600)));
    assert_eq!(claim(&mut store, "a", HOUR_MS + 2), Claim::Replay(7));
    granted(claim(&mut store, "c", 24 * HOUR_MS));
}

#[test]
fn a_client_over_its_share_is_refused_and_nobody_else_is() {
    let mut store = Store::new(Limits { keys_max: 10, ..LIMITS });
    let other = granted(store.claim("other", Some("a"), b"100", ms(0)));
    store.complete(other, 7, ms(0)).unwrap();
    let first = granted(claim(&mut store, "a", HOUR_MS));
    store.complete(first, 7, ms(HOUR_MS)).unwrap();
    let second = granted(claim(&mut store, "b", HOUR_MS));

    let Claim::Refused(over) = claim(&mut store, "c", 2 * HOUR_MS) else { panic!("a third key") };
    assert_eq!((over.status(), over.retry_after_s()), (429, Some(23 * 3_600)));
    assert_eq!(claim(&mut store, "a", 2 * HOUR_MS), Claim::Replay(7));
    granted(store.claim("other", Some("b"), b"100", ms(2 * HOUR_MS)));

    store.release(second).unwrap();
    granted(claim(&mut store, "c", 2 * HOUR_MS));
    assert_eq!(status(claim(&mut store, "d", 25 * HOUR_MS - 1)), 429);
    granted(claim(&mut store, "d", 25 * HOUR_MS));
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn no_key_runs_twice_while_its_lease_or_result_holds(
        steps in prop::collection::vec((0..5usize, 0..8u64, any::<bool>()), 1..200),
    ) {
        let limits = Limits { lease: ms(10), ttl: ms(40), keys_max: 3, ..Limits::default() };
        let mut store = Store::new(limits);
        let mut held_until_ms = [0; 5];
        let mut leases: Vec<(usize, Lease)> = Vec::new();
        let mut now_ms = 0;
        for (key, pause_ms, finish) in steps {
            now_ms += pause_ms;
            if finish && !leases.is_empty() {
                let (key, lease) = leases.remove(key % leases.len());
                if store.complete(lease, 0, ms(now_ms)).is_ok() {
                    held_until_ms[key] = now_ms + 40;
                }
            } else if let Claim::Granted(lease) = claim(&mut store, &key.to_string(), now_ms) {
                prop_assert!(now_ms >= held_until_ms[key]);
                held_until_ms[key] = now_ms + 10;
                leases.push((key, lease));
            }
            prop_assert!(store.keys() <= limits.keys_max);
        }
    }
}
