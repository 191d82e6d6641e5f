use std::time::Duration;

use riprova::practice::Remark;
use riprova::retry::{Backoff, Strategy};
use riprova::sim::Luck;
use riprova::time::micros;

use super::{Shop, order};

const BUSY: &str = "lose-request=1&retry-after-s=0";

/// The remarks on a keyed client that meets `faults` every time, and waits this long in between.
fn remarks_after(faults: &str, waits_ms: &[u64]) -> Vec<Remark> {
    let mut shop = Shop::new(faults);
    shop.pay(Some("k"));
    for &wait_ms in waits_ms {
        shop.wait(wait_ms).pay(Some("k"));
    }
    shop.remarks()
}

#[test]
fn coming_back_before_retry_after_is_remarked_and_obeying_it_is_not() {
    let early = Remark::Early { waited_us: 400_000, asked_s: 1 };
    assert_eq!(remarks_after("lose-request=1", &[400]), [early]);
    assert_eq!(remarks_after("lose-request=1", &[1_000, 999, 1_001, 1_000, 1_000]), []);
}

#[test]
fn waits_that_are_absent_or_flat_are_remarked_once_luck_cannot_explain_them() {
    let hot = Remark::NoBackoff { retries: 4, waited_us: 9_000 };
    assert_eq!(remarks_after(BUSY, &[3, 9, 4, 4]), [hot]);
    let flat = Remark::FlatBackoff { waited_us: 510_000 };
    assert_eq!(remarks_after(BUSY, &[500, 510, 505, 502]), [flat]);
    let innocent: [&[u64]; 6] =
        [&[0], &[3, 9], &[0, 600], &[500, 540, 520], &[300, 600, 1_200], &[10, 20, 40]];
    for waits_ms in innocent {
        assert_eq!(remarks_after(BUSY, waits_ms), [], "{waits_ms:?}");
    }
}

/// In how many of `seeds` sessions a client is ever said not to back off. Each session makes 20
/// payments of up to 6 attempts, and `waits_us` gives one payment's waits from a source of luck.
fn accused(faults: &str, seeds: u32, waits_us: impl Fn(&dyn Fn(u32) -> f64) -> Vec<u64>) -> usize {
    let is_accused = |&seed: &u32| {
        let mut shop = Shop::seeded(seed);
        shop.server.configure(faults).unwrap();
        let (jitter, latency) = (Luck::new(seed).of("jitter"), Luck::new(seed).of("latency"));
        (0..20).any(|number| {
            let waits_us = waits_us(&|retry| jitter.roll(number, retry));
            (0..6)
                .map_while(|attempt| {
                    let reply = shop.send(Some(&number.to_string()), order(number.into()));
                    let remarks = shop.remarks();
                    shop.now_us +=
                        waits_us[attempt as usize] + latency.between(500, 4_000, number, attempt);
                    let is_named = remarks.iter().any(|remark| {
                        matches!(remark, Remark::NoBackoff { .. } | Remark::FlatBackoff { .. })
                    });
                    (is_named || reply.status != 201 || reply.dropped).then_some(is_named)
                })
                .any(|is_named| is_named)
        })
    };
    (0..seeds).filter(is_accused).count()
}

fn library(strategy: Strategy, base_ms: u64) -> impl Fn(&dyn Fn(u32) -> f64) -> Vec<u64> {
    let backoff = Backoff { strategy, base: Duration::from_millis(base_ms), ..Backoff::default() };
    move |roll| {
        let mut retries = 0..;
        backoff.waits(|| roll(retries.next().unwrap())).map(micros).take(6).collect()
    }
}

/// The default 30% of faults, with no Retry-After to obey.
const USUAL: &str = "retry-after-s=0";

#[test]
fn growing_and_jittered_waits_are_not_taken_for_no_backoff() {
    use Strategy::*;
    for faults in [USUAL, BUSY] {
        for strategy in [Exponential, Additive, Full, Equal, Decorrelated] {
            // Full jitter from 100 ms is the faintest backoff that the rule allows for.
            for base_ms in [100, 300] {
                let count = accused(faults, 200, library(strategy, base_ms));
                assert_eq!(count, 0, "{strategy:?} from {base_ms} ms, {faults}: {count}");
            }
        }
        // The offered Python file: urllib3 makes its first retry at once.
        let urllib3 = |roll: &dyn Fn(u32) -> f64| {
            let wait_us = |retry| (300_000_u64 << retry) + (300_000.0 * roll(retry)) as u64;
            (0..6).map(|retry| if retry == 0 { 0 } else { wait_us(retry) }).collect()
        };
        assert_eq!(accused(faults, 200, urllib3), 0);
    }
}

#[test]
fn hot_loops_and_fixed_waits_are_named() {
    assert_eq!(accused(BUSY, 200, library(Strategy::Immediate, 0)), 200);
    assert_eq!(accused(BUSY, 200, library(Strategy::Fixed, 300)), 200);
    // A shell loop, which takes a while to start each curl.
    assert_eq!(accused(BUSY, 200, library(Strategy::Fixed, 25)), 200);
    // The other sessions met too few faults in a row to tell.
    let named = accused(USUAL, 200, library(Strategy::Immediate, 0));
    println!("hot loops named with the usual faults: {named} of 200");
    assert!(named >= 100, "{named}");
}
