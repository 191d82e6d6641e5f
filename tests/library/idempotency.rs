#![cfg(not(target_arch = "wasm32"))]
use crate::common;

use proptest::prelude::*;
use riprova::idempotency::*;
use riprova::time::{HOUR, Micros, SECOND};

const LIMITS: Limits = Limits { lease_us: 3 * SECOND, ttl_us: 24 * HOUR, keys_max: 2 };

fn claim(store: &mut Store<u32>, key: &str, now_us: Micros) -> Claim<u32> {
    store.claim("shop", Some(key), b"100", now_us)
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
    store.complete(lease, 7, SECOND).unwrap();
    assert_eq!(claim(&mut store, "k", SECOND + 24 * HOUR - 1), Claim::Replay(7));
    granted(claim(&mut store, "k", SECOND + 24 * HOUR));
}

#[test]
fn bad_requests_are_refused() {
    let mut store = Store::new(LIMITS);
    assert_eq!(status(store.claim("shop", None, b"100", 0)), 400);
    assert_eq!(status(claim(&mut store, "", 0)), 400);
    assert_eq!(status(claim(&mut store, &"k".repeat(256), 0)), 400);
    let lease = granted(claim(&mut store, "k", 0));
    assert_eq!(status(store.claim("shop", Some("k"), b"999", 1)), 422);
    store.complete(lease, 7, 2).unwrap();
    assert_eq!(status(store.claim("shop", Some("k"), b"999", 3)), 422);
}

#[test]
fn keys_are_scoped_by_client() {
    let mut store = Store::new(LIMITS);
    granted(store.claim("a", Some("bc"), b"100", 0));
    granted(store.claim("b", Some("bc"), b"100", 0));
}

#[test]
fn a_lapsed_holder_cannot_overwrite_its_successor() {
    let mut store = Store::new(LIMITS);
    let slow = granted(claim(&mut store, "k", 0));
    let successor = granted(claim(&mut store, "k", 3 * SECOND));
    store.complete(successor, 2, 4 * SECOND).unwrap();
    assert_eq!(store.complete(slow, 1, 5 * SECOND), Err(LeaseLost));
    assert_eq!(claim(&mut store, "k", 6 * SECOND), Claim::Replay(2));
}

#[test]
fn a_late_holder_with_no_successor_still_stores_its_result() {
    let mut store = Store::new(LIMITS);
    let slow = granted(claim(&mut store, "k", 0));
    store.complete(slow, 1, 5 * SECOND).unwrap();
    assert_eq!(claim(&mut store, "k", 6 * SECOND), Claim::Replay(1));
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
        store.complete(lease, 7, 0).unwrap();
    }
    let Claim::Refused(full) = claim(&mut store, "c", HOUR + 1) else { panic!("room for a third") };
    assert_eq!((full.status(), full.retry_after_s()), (503, Some(23 * 3_600)));
    assert_eq!(claim(&mut store, "a", HOUR + 2), Claim::Replay(7));
    granted(claim(&mut store, "c", 24 * HOUR));
}

proptest! {
    #![proptest_config(common::seeded(500))]

    #[test]
    fn no_key_runs_twice_while_its_lease_or_result_holds(
        steps in prop::collection::vec((0..5usize, 0..8u64, any::<bool>()), 1..200),
    ) {
        let limits = Limits { lease_us: 10, ttl_us: 40, keys_max: 3 };
        let mut store = Store::new(limits);
        let mut held_until_us = [0; 5];
        let mut leases: Vec<(usize, Lease)> = Vec::new();
        let mut now_us = 0;
        for (key, pause_us, finish) in steps {
            now_us += pause_us;
            if finish && !leases.is_empty() {
                let (key, lease) = leases.remove(key % leases.len());
                if store.complete(lease, 0, now_us).is_ok() {
                    held_until_us[key] = now_us + limits.ttl_us;
                }
            } else if let Claim::Granted(lease) = claim(&mut store, &key.to_string(), now_us) {
                prop_assert!(now_us >= held_until_us[key]);
                held_until_us[key] = now_us + limits.lease_us;
                leases.push((key, lease));
            }
            prop_assert!(store.keys() <= limits.keys_max);
        }
    }
}
