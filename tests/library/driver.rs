use std::cell::Cell;
use std::future::{pending, ready};
use std::pin::pin;
use std::task::{Context, Waker};

use riprova::retry::{Attempt, GaveUp, Policy, Runtime, Stop};

use crate::{ms, secs, test};

type Scripted = Attempt<&'static str, u16>;

/// The result, and when each attempt began. Each takes 100 ms, on a clock that starts far from 0.
fn play(script: &[Scripted]) -> (Result<&'static str, GaveUp<u16>>, Vec<u128>) {
    let (origin, now) = (secs(1_000), Cell::new(secs(1_000)));
    let pass = |span| now.set(now.get() + span);
    let mut began_ms = Vec::new();
    let runtime = Runtime { now: || now.get(), roll: || 0.0, sleep: pass };
    let result = Policy::default().run_blocking(runtime, |number| {
        began_ms.push((now.get() - origin).as_millis());
        pass(ms(100));
        script[number as usize - 1]
    });
    (result, began_ms)
}

fn busy(seconds: u64) -> Scripted {
    Attempt::Retry { error: 429, retry_after: Some(secs(seconds)) }
}

#[test]
fn it_waits_for_the_backoff_and_the_hint_until_an_attempt_succeeds() {
    let script = [Attempt::retry(500), busy(2), Attempt::Success("paid")];
    assert_eq!(play(&script), (Ok("paid"), vec![0, 400, 3_100]));
}

#[test]
fn giving_up_keeps_the_last_error_and_says_why() {
    let gave_up = |error, attempts, stop| Err(GaveUp { error, attempts, stop });
    assert_eq!(play(&[Attempt::retry(500), Attempt::GiveUp(422)]).0, gave_up(422, 2, None));
    let failures = [501, 502, 503, 504, 505].map(Attempt::retry);
    assert_eq!(play(&failures).0, gave_up(505, 5, Some(Stop::OutOfAttempts)));
    assert_eq!(play(&[busy(60), busy(60)]).0, gave_up(429, 2, Some(Stop::PastDeadline)));
}

#[test]
fn the_future_can_move_between_threads_and_waits_for_the_callers_sleep() {
    fn sendable<T: Send>(future: T) -> T {
        future
    }
    let mut attempts = 0;
    {
        let runtime = Runtime { now: || ms(0), roll: || 0.0, sleep: |_| pending() };
        let mut running = pin!(sendable(Policy::default().run(runtime, |number| {
            attempts = number;
            ready(Scripted::retry(500))
        })));
        assert!(running.as_mut().poll(&mut Context::from_waker(Waker::noop())).is_pending());
    }
    assert_eq!(attempts, 1);
}
