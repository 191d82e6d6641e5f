use std::time::Duration;

use proptest::prelude::{any, prop_assert, proptest};
use proptest::sample::select;
use riprova::choice::Choice;
use riprova::retry::*;

use crate::{ms, secs, seeded, test};

fn waits_ms(strategy: Strategy, roll: f64, count: usize) -> Vec<u128> {
    let backoff = Backoff { strategy, ..Backoff::default() };
    backoff.waits(|| roll).take(count).map(|wait| wait.as_millis()).collect()
}

#[test]
fn each_strategy_spans_its_band() {
    let bands = [
        (Strategy::Immediate, [0, 0, 0, 0], [0, 0, 0, 0]),
        (Strategy::Fixed, [300; 4], [300; 4]),
        (Strategy::Exponential, [300, 600, 1200, 2400], [300, 600, 1200, 2400]),
        (Strategy::Additive, [300, 600, 1200, 2400], [600, 900, 1500, 2700]),
        (Strategy::Full, [0; 4], [300, 600, 1200, 2400]),
        (Strategy::Equal, [150, 300, 600, 1200], [300, 600, 1200, 2400]),
        (Strategy::Decorrelated, [300; 4], [900, 2700, 8100, 24_300]),
    ];
    for (strategy, shortest, longest) in bands {
        assert_eq!(waits_ms(strategy, 0.0, 4), shortest, "{strategy:?}");
        assert_eq!(waits_ms(strategy, 1.0, 4), longest, "{strategy:?}");
    }
}

#[test]
fn additive_keeps_its_jitter_at_the_cap() {
    assert_eq!(waits_ms(Strategy::Additive, 0.0, 200)[199], 29_700);
    assert_eq!(waits_ms(Strategy::Additive, 1.0, 200)[199], 30_000);
}

proptest! {
    #![proptest_config(seeded(4_000))]

    #[test]
    fn no_wait_passes_the_cap(
        strategy in select(Strategy::ALL),
        (base_s, cap_s, previous_s, retry) in any::<(u64, u64, u64, u32)>(),
        (base_shift, cap_shift, retry_shift) in (0..64, 0..64, 0..32),
        roll in 0.0..=1.0,
    ) {
        let backoff = Backoff { strategy, base: secs(base_s >> base_shift), cap: secs(cap_s >> cap_shift) };
        prop_assert!(backoff.wait(retry >> retry_shift, secs(previous_s), roll) <= backoff.cap);
    }
}

fn first_step(policy: Policy, retry_after: Option<Duration>) -> Next {
    policy.after_failure(&mut Progress::default(), Failure { elapsed: ms(0), retry_after }, 0.0)
}

#[test]
fn five_attempts_have_four_waits() {
    let mut progress = Progress::default();
    let failure = Failure { elapsed: ms(0), retry_after: None };
    let steps = [(); 5].map(|()| Policy::default().after_failure(&mut progress, failure, 0.0));
    assert_eq!(steps[..4], [300, 600, 1200, 2400].map(|wait| Next::Wait(ms(wait))));
    assert_eq!(steps[4], Next::GiveUp(Stop::OutOfAttempts));
}

#[test]
fn a_hint_is_ignored_obeyed_or_jittered() {
    let with = |obey| first_step(Policy { obey, ..Policy::default() }, Some(secs(3)));
    assert_eq!(with(Obey::Ignore), Next::Wait(ms(300)));
    assert_eq!(with(Obey::Exact), Next::Wait(ms(3_000)));
    assert_eq!(with(Obey::Jittered), Next::Wait(ms(3_300)));
}

#[test]
fn a_hint_beyond_the_deadline_means_giving_up_not_retrying_early() {
    let endless = parse_retry_after("99999999999999999999999", ms(0));
    assert_eq!(first_step(Policy::default(), endless), Next::GiveUp(Stop::PastDeadline));
    let patient = Policy { deadline: None, ..Policy::default() };
    assert_eq!(first_step(patient, endless), Next::Wait(Duration::from_micros(u64::MAX)));
}

fn retried_statuses(method: Method, has_key: bool) -> Vec<u16> {
    let action = |status| classify(Request { method, has_key }, Outcome::Status(status)).action;
    (100..600).filter(|&status| action(status) == Action::Retry).collect()
}

#[test]
fn only_transient_statuses_are_retried() {
    assert_eq!(retried_statuses(Method::Get, false), [408, 421, 425, 429, 500, 502, 503, 504]);
    assert_eq!(retried_statuses(Method::Post, true), [408, 409, 421, 425, 429, 500, 502, 503, 504]);
    assert_eq!(retried_statuses(Method::Post, false), [408, 421, 425, 429]);
    assert_eq!(retried_statuses(Method::Put, true), retried_statuses(Method::Put, false));
}

#[test]
fn a_retry_after_changes_the_verdict_only_for_413() {
    let request = Request { method: Method::Post, has_key: false };
    let differs = |&status: &u16| {
        let hinted = Outcome::Answer(Answer { status, has_retry_after: true, redirected: false });
        classify(request, hinted) != classify(request, Outcome::Status(status))
    };
    assert_eq!((100..600).filter(differs).collect::<Vec<_>>(), [413]);
}

#[test]
fn after_a_redirect_only_a_harmless_request_is_repeated() {
    for status in 100..600 {
        let answer = Outcome::Answer(Answer { status, has_retry_after: false, redirected: true });
        for (&method, has_key) in Method::ALL.iter().flat_map(|m| [(m, false), (m, true)]) {
            let request = Request { method, has_key };
            if has_key || method.is_idempotent() {
                assert_eq!(classify(request, answer), classify(request, Outcome::Status(status)));
            } else {
                assert_ne!(classify(request, answer).action, Action::Retry, "{status}");
            }
        }
    }
}

#[test]
fn an_unknown_outcome_is_retried_only_when_repeating_is_harmless() {
    for outcome in [Outcome::Timeout, Outcome::NetworkError] {
        let reason = |method, has_key| classify(Request { method, has_key }, outcome).reason;
        assert_eq!(reason(Method::Post, false), Reason::UnsafeToRepeat);
        assert_eq!(reason(Method::Patch, false), Reason::UnsafeToRepeat);
        assert_eq!(reason(Method::Post, true), Reason::NoAnswer);
        assert_eq!(reason(Method::Delete, false), Reason::NoAnswer);
    }
    let get = Request { method: Method::Get, has_key: false };
    assert_eq!(classify(get, Outcome::Cancelled).action, Action::GiveUp);
}

#[test]
fn retry_after_reads_seconds_and_all_three_date_forms() {
    let cases = [
        ("30", Some(30)),
        (" 30 \r\n", Some(30)),
        ("030", Some(30)),
        ("0", Some(0)),
        ("9999999999", Some(9_999_999_999)),
        ("Sun, 06 Nov 1994 08:49:37 GMT", Some(120)),
        ("Sunday, 06-Nov-94 08:49:37 GMT", Some(120)),
        ("Sun Nov  6 08:49:37 1994", Some(120)),
        ("Sat, 05 Nov 1994 08:49:37 GMT", Some(0)),
        ("Sun, 06 Nov 1994 23:59:60 GMT", Some(54_743)),
        ("Sun, 06 Nov 1994 08:49:60 GMT", Some(143)),
        ("Wed, 31 Dec 1969 23:59:59 GMT", Some(0)),
        ("Wednesday, 31-Dec-69 23:59:59 GMT", Some(0)),
        ("Wed Dec 31 23:59:59 1969", Some(0)),
        ("Wed, 32 Dec 1969 23:59:59 GMT", None),
        ("soon", None),
        ("0.5", None),
        ("-1", None),
        ("+1", None),
        ("", None),
        ("Sunday, 06-Nov-é", None),
    ];
    for (header, wait_s) in cases {
        let wait = parse_retry_after(header, secs(784_111_657));
        assert_eq!(wait, wait_s.map(secs), "{header:?}");
    }
}

#[test]
fn a_two_digit_year_is_never_more_than_fifty_years_ahead() {
    let new_year_2030 = secs(1_893_456_000);
    let wait = |header| parse_retry_after(header, new_year_2030);
    assert_eq!(wait("Wednesday, 01-Jan-70 00:00:00 GMT"), Some(secs(1_262_304_000)));
    assert_eq!(wait("Tuesday, 01-Jan-85 00:00:00 GMT"), Some(secs(0)));
}
