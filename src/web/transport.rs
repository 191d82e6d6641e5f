//! One request, sent any number of times through the platform's `fetch`, and the timers around it.

use std::cell::Cell;
use std::future::poll_fn;
use std::pin::pin;
use std::task::Poll;
use std::time::Duration;

use gloo_timers::future::TimeoutFuture;
use js_sys::{Array, Error, Promise, WeakMap};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{AbortController, AbortSignal, Request, RequestInit, Response};

use crate::retry::Outcome;

/// `setTimeout` takes an `i32`, and fires at once when given more.
const TIMER_MS_MAX: u64 = i32::MAX as u64;

#[wasm_bindgen]
extern "C" {
    // web-sys hangs this on `Window`, which workers and Node lack.
    fn fetch(request: &Request, init: &RequestInit) -> Promise;
}

thread_local! {
    /// Node links one signal to the next weakly. Each body keeps its own chain of them alive here,
    /// or a garbage collection would leave the caller unable to stop reading it.
    static SIGNALS: WeakMap = WeakMap::new();
}

pub struct Transport {
    request: Request,
    /// What every attempt adds to the request.
    init: RequestInit,
    timeout: Duration,
    connection: Cell<Option<AbortController>>,
}

impl Transport {
    /// Reads the body to its end, since a request gives it only once. Cloning the request for each
    /// attempt would lose Node's `dispatcher`, and with it the caller's proxy.
    pub async fn new(request: Request, timeout: Duration) -> Result<Self, JsValue> {
        let signal = request.signal();
        let reading = unless_aborted(JsFuture::from(request.blob()?), &signal);
        let body = first(reading, sleep(timeout)).await.ok_or_else(|| {
            timeout_error("the request's body did not end before the timeout: nothing was sent")
        })???;

        let init = RequestInit::new();
        if request.body_used() {
            init.set_body(&body);
        }
        // Any option at all makes `fetch` forget these two.
        init.set_referrer(&request.referrer());
        init.set_referrer_policy(request.referrer_policy());
        Ok(Self { request, init, timeout, connection: Cell::new(None) })
    }

    /// The response once its headers have come, or what happened instead and the error to throw.
    pub async fn send(&self) -> Result<Response, (Outcome, JsValue)> {
        let connection = AbortController::new().unwrap_throw();
        let signal = AbortSignal::any(&Array::of2(&self.request.signal(), &connection.signal()));
        self.connection.set(Some(connection));
        self.init.set_signal(Some(&signal));

        match first(JsFuture::from(fetch(&self.request, &self.init)), sleep(self.timeout)).await {
            Some(Ok(response)) => {
                let response: Response = response.unchecked_into();
                if let Some(body) = response.body() {
                    SIGNALS.with(|kept| kept.set(&body, &Array::of2(&self.request, &signal)));
                }
                Ok(response)
            }
            Some(Err(error)) if signal.aborted() => Err((Outcome::Cancelled, error)),
            Some(Err(error)) => Err((Outcome::NetworkError, error)),
            None => {
                self.hang_up();
                let error = timeout_error("no answer before the timeout: the outcome is unknown");
                Err((Outcome::Timeout, error))
            }
        }
    }

    /// Frees the last attempt's connection and waits, unless the caller cancels first.
    pub async fn pause(&self, wait: Duration) {
        self.hang_up();
        unless_aborted(sleep(wait), &self.request.signal()).await.ok();
    }

    /// The caller's reason, if it has cancelled.
    pub fn cancellation(&self) -> Option<JsValue> {
        let signal = self.request.signal();
        signal.aborted().then(|| signal.reason())
    }

    fn hang_up(&self) {
        if let Some(connection) = self.connection.take() {
            connection.abort();
        }
    }
}

/// Rounded up, so that a wait is never cut short.
pub fn whole_ms(span: Duration) -> u64 {
    span.as_micros().div_ceil(1_000).try_into().unwrap_or(u64::MAX)
}

fn timeout_error(message: &str) -> JsValue {
    let error = Error::new(message);
    error.set_name("TimeoutError");
    error.into()
}

/// `signal` belongs to a request of ours, so its handler is free to use.
async fn unless_aborted<T>(
    work: impl Future<Output = T>,
    signal: &AbortSignal,
) -> Result<T, JsValue> {
    if signal.aborted() {
        return Err(signal.reason());
    }
    let aborted =
        JsFuture::from(Promise::new(&mut |resolve, _| signal.set_onabort(Some(&resolve))));
    let result = first(work, aborted).await;
    signal.set_onabort(None);
    result.ok_or_else(|| signal.reason())
}

/// Dropping it clears its timer.
async fn sleep(span: Duration) {
    let mut left_ms = whole_ms(span);
    while left_ms > 0 {
        let step_ms = left_ms.min(TIMER_MS_MAX);
        TimeoutFuture::new(step_ms as u32).await;
        left_ms -= step_ms;
    }
}

/// The result of `work`, unless `limit` ends before it.
async fn first<T>(work: impl Future<Output = T>, limit: impl Future) -> Option<T> {
    let (mut work, mut limit) = (pin!(work), pin!(limit));
    poll_fn(|context| match work.as_mut().poll(context) {
        Poll::Ready(result) => Poll::Ready(Some(result)),
        Poll::Pending => limit.as_mut().poll(context).map(|_| None),
    })
    .await
}
