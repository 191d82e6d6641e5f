#![cfg(not(target_arch = "wasm32"))]

use riprova::retry::{Breaker, Budget, Circuit};
use riprova::time::SECOND;

fn record(breaker: &mut Breaker, succeeded: bool, times: u32) {
    for _ in 0..times {
        let permit = breaker.admit(0).unwrap();
        breaker.record(permit, succeeded, 0);
    }
}

fn retries_left(mut budget: Budget) -> usize {
    std::iter::from_fn(|| budget.try_retry().then_some(())).count()
}

#[test]
fn a_budget_saves_no_more_than_its_size() {
    let mut budget = Budget::default();
    (0..1_000).for_each(|_| budget.record_first_attempt());
    assert_eq!(retries_left(budget), 10);
}

#[test]
fn exactly_ten_first_attempts_earn_one_retry() {
    let mut budget = Budget::default();
    while budget.try_retry() {}
    (0..9).for_each(|_| budget.record_first_attempt());
    assert_eq!(retries_left(budget), 0);
    budget.record_first_attempt();
    assert_eq!(retries_left(budget), 1);
}

#[test]
fn a_breaker_opens_when_half_of_the_last_twenty_failed() {
    let mut breaker = Breaker::default();
    record(&mut breaker, false, 9);
    record(&mut breaker, true, 11);
    record(&mut breaker, false, 9);
    assert_eq!(breaker.circuit(), Circuit::Closed);
    record(&mut breaker, false, 1);
    assert_eq!(breaker.circuit(), Circuit::Open { until_us: 2 * SECOND });
}

#[test]
fn only_the_probe_decides_whether_a_breaker_closes() {
    let mut breaker = Breaker::default();
    let straggler = breaker.admit(0).unwrap();
    record(&mut breaker, false, 20);
    let probe = breaker.admit(2 * SECOND).unwrap();
    breaker.record(straggler, true, 2 * SECOND);
    assert!(breaker.admit(2 * SECOND).is_none());

    breaker.record(probe, false, 3 * SECOND);
    assert!(breaker.admit(5 * SECOND - 1).is_none());
    let probe = breaker.admit(5 * SECOND).unwrap();
    breaker.record(probe, true, 5 * SECOND);
    record(&mut breaker, false, 19);
    assert_eq!(breaker.circuit(), Circuit::Closed);
}
