//! A real retrying client: the core's policy around the platform's `fetch`.
//!
//! It runs in pages, in workers and in Node. Only here does [`retry`](crate::retry) meet a clock,
//! a timer and real randomness.

use std::future::{Future, poll_fn};
use std::pin::pin;
use std::task::Poll;

use gloo_timers::future::TimeoutFuture;
use js_sys::{Array, Date, Error, Function, Promise};
use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{AbortController, AbortSignal, Request, RequestInit, Response};

use super::to_js;
use crate::choice;
use crate::choice::Choice;
use crate::labs::retrying::{self, ATTEMPTS, BACKOFF, BASE, CAP, DEADLINE, TIMEOUT};
use crate::params::{Param, Settings};
use crate::retry::{self, Action, Failure, Method, Next, Outcome, Progress, Stop, Verdict};
use crate::time::{MILLISECOND, Micros, duration};

const KEY_HEADER: &str = "Idempotency-Key";

/// `setTimeout` takes an `i32`, and fires at once when given more.
const TIMER_MS_MAX: u64 = i32::MAX as u64;

choice! {
    enum KeySource {
        /// Whatever the request carries. Only the caller knows whether the server honours keys.
        Request = "request",
        /// One random key for all attempts, unless the request has its own.
        Fresh = "fresh",
        /// Deliberately broken: retries as though there were a key.
        Reckless = "reckless",
    }
}

const KEY: Param = Param::choice::<KeySource>("key", "request");

const PARAMS: &[Param] = &[
    KEY,
    BACKOFF,
    ATTEMPTS,
    BASE,
    CAP,
    // Without a deadline, one `Retry-After` could park the caller for a day.
    DEADLINE.defaulting_to("120000"),
    TIMEOUT.defaulting_to("10000"),
];

/// How one attempt ended, and what the client does next.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct FetchAttempt {
    /// Counted from 1.
    number: u32,
    key: Option<String>,
    /// Null if no answer came.
    status: Option<u16>,
    verdict: Verdict,
    /// Present if another attempt follows.
    wait_ms: Option<u64>,
    /// Why an attempt worth retrying is the last.
    stop: Option<Stop>,
}

#[wasm_bindgen]
extern "C" {
    // web-sys hangs these on `Window`, which workers and Node lack.
    #[wasm_bindgen(js_name = fetch)]
    fn fetch(request: &Request, init: &RequestInit) -> Promise;
    #[wasm_bindgen(js_namespace = performance, js_name = now)]
    fn monotonic_ms() -> f64;
}

/// Sends `request` until the policy in `query` says stop, or the request's signal aborts.
///
/// Like `fetch`, it resolves with the last response whatever its status, and rejects if the last
/// attempt got none.
#[wasm_bindgen(js_name = retryingFetch)]
pub async fn retrying_fetch(
    request: Request,
    query: String,
    #[wasm_bindgen(unchecked_param_type = "((attempt: FetchAttempt) => void) | undefined")]
    on_attempt: Option<Function>,
) -> Result<Response, JsValue> {
    let settings = Settings::defaults(PARAMS).with_query(&query)?;
    let policy = retrying::policy(&settings);
    let key_source = settings.choice(&KEY);
    let key = attach_key(&request, key_source)?;
    let shape = retry::Request {
        // A method that we do not know is not known to be idempotent.
        method: Method::named(&request.method()).unwrap_or(Method::Post),
        has_key: key.is_some() || key_source == KeySource::Reckless,
    };

    let started_ms = monotonic_ms();
    let mut progress = Progress::default();
    loop {
        let connection = AbortController::new()?;
        let (outcome, result) = send(&request, &connection, settings.micros(&TIMEOUT)).await?;
        let mut attempt = FetchAttempt {
            number: progress.failures + 1,
            key: key.clone(),
            status: result.as_ref().ok().map(Response::status),
            verdict: retry::classify(shape, outcome),
            wait_ms: None,
            stop: None,
        };
        if attempt.verdict.action == Action::Retry {
            let failure = Failure {
                elapsed: duration(micros(monotonic_ms() - started_ms)),
                retry_after: result.as_ref().ok().and_then(retry_after),
            };
            let roll = f64::from(random_bits()? as u32) / f64::from(u32::MAX);
            match policy.after_failure(&mut progress, failure, roll) {
                Next::Wait(wait) => {
                    attempt.wait_ms = Some(crate::time::micros(wait).div_ceil(MILLISECOND))
                }
                Next::GiveUp(stop) => attempt.stop = Some(stop),
            }
        }
        if let Some(listener) = &on_attempt {
            // A listener's mistake must not hide whether the payment went through.
            listener.call1(&JsValue::NULL, &to_js(&attempt)?).ok();
        }
        let Some(wait_ms) = attempt.wait_ms else { return result };
        // Nobody will read this response, so its connection is freed.
        connection.abort();
        sleep_unless_aborted(wait_ms, &request.signal()).await?;
    }
}

/// The key that every attempt will carry.
fn attach_key(request: &Request, source: KeySource) -> Result<Option<String>, JsValue> {
    let headers = request.headers();
    let own = headers.get(KEY_HEADER)?.filter(|key| !key.is_empty());
    if own.is_none() && source == KeySource::Fresh {
        headers.set(KEY_HEADER, &format!("\"{:016x}{:016x}\"", random_bits()?, random_bits()?))?;
        // Read back, because a `no-cors` request discards the header without a word.
        return headers.get(KEY_HEADER);
    }
    Ok(own)
}

async fn send(
    request: &Request,
    connection: &AbortController,
    timeout_us: Micros,
) -> Result<(Outcome, Result<Response, JsValue>), JsValue> {
    let init = RequestInit::new();
    let signal = AbortSignal::any(&Array::of2(&request.signal(), &connection.signal()));
    init.set_signal(Some(&signal));
    // A body can be read only once, so each attempt sends a copy.
    let response = JsFuture::from(fetch(&request.clone()?, &init));

    Ok(match first(response, sleep(timeout_us / MILLISECOND)).await {
        Some(Ok(response)) => {
            let response: Response = response.unchecked_into();
            (Outcome::Status(response.status()), Ok(response))
        }
        Some(Err(error)) if request.signal().aborted() => (Outcome::Cancelled, Err(error)),
        Some(Err(error)) => (Outcome::NetworkError, Err(error)),
        None => {
            connection.abort();
            let error = Error::new("no answer before the timeout: the outcome is unknown");
            error.set_name("TimeoutError");
            (Outcome::Timeout, Err(error.into()))
        }
    })
}

fn retry_after(response: &Response) -> Option<std::time::Duration> {
    retry::parse_retry_after(
        &response.headers().get("Retry-After").ok()??,
        duration(micros(Date::now())),
    )
}

async fn sleep_unless_aborted(duration_ms: u64, signal: &AbortSignal) -> Result<(), JsValue> {
    if !signal.aborted() {
        // A signal of our own, so that the caller's handler stays in place.
        let own = AbortSignal::any(&Array::of1(signal));
        let aborted = Promise::new(&mut |resolve, _| own.set_onabort(Some(&resolve)));
        first(JsFuture::from(aborted), sleep(duration_ms)).await;
        own.set_onabort(None);
    }
    if signal.aborted() { Err(signal.reason()) } else { Ok(()) }
}

/// Dropping it clears its timer.
async fn sleep(duration_ms: u64) {
    let mut left_ms = duration_ms;
    while left_ms > 0 {
        let step_ms = left_ms.min(TIMER_MS_MAX);
        TimeoutFuture::new(step_ms as u32).await;
        left_ms -= step_ms;
    }
}

/// The result of `work`, unless `limit` ends before it.
async fn first<T>(work: impl Future<Output = T>, limit: impl Future<Output = ()>) -> Option<T> {
    let (mut work, mut limit) = (pin!(work), pin!(limit));
    poll_fn(|context| match work.as_mut().poll(context) {
        Poll::Ready(result) => Poll::Ready(Some(result)),
        Poll::Pending => limit.as_mut().poll(context).map(|()| None),
    })
    .await
}

fn random_bits() -> Result<u64, JsValue> {
    getrandom::u64().map_err(|_| Error::new("no source of randomness").into())
}

fn micros(milliseconds: f64) -> Micros {
    (milliseconds * 1_000.0) as Micros
}
