use riprova::retry::{Breaker, Budget, Circuit};

use crate::{ms, secs, test};

fn record(breaker: &mut Breaker, succeeded: bool, times: u32) {
    for _ in 0..times {
        let permit = breaker.admit(secs(0)).unwrap();
        breaker.record(permit, succeeded, secs(0));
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
    assert_eq!(breaker.circuit(), Circuit::Open { until: secs(2) });
}

#[test]
fn only_the_probe_decides_whether_a_breaker_closes() {
    let mut breaker = Breaker::default();
    let straggler = breaker.admit(secs(0)).unwrap();
    record(&mut breaker, false, 20);
    let probe = breaker.admit(secs(2)).unwrap();
    breaker.record(straggler, true, secs(2));
    assert!(breaker.admit(secs(2)).is_none());

    breaker.record(probe, false, secs(3));
    assert!(breaker.admit(ms(4_999)).is_none());
    let probe = breaker.admit(secs(5)).unwrap();
    breaker.record(probe, true, secs(5));
    record(&mut breaker, false, 19);
    assert_eq!(breaker.circuit(), Circuit::Closed);
}

#[test]
fn a_dropped_probe_makes_way_for_another() {
    let mut breaker = Breaker::default();
    record(&mut breaker, false, 20);
    drop(breaker.admit(secs(2)).unwrap());
    let probe = breaker.admit(secs(2)).unwrap();
    assert!(breaker.admit(secs(2)).is_none());
    breaker.record(probe, true, secs(3));
    assert_eq!(breaker.circuit(), Circuit::Closed);
}

#[test]
fn a_permit_counts_only_on_the_breaker_that_gave_it() {
    let mut giver = Breaker::new(1, secs(2));
    for mut other in [giver.clone(), Breaker::new(1, secs(2))] {
        other.record(giver.admit(secs(0)).unwrap(), false, secs(0));
        assert_eq!(other.circuit(), Circuit::Closed);
    }
}
