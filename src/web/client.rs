//! A real retrying client: the core's policy around the platform's `fetch`.
//!
//! It runs in pages, in workers and in Node. Only here does [`retry`](crate::retry) meet a clock,
//! a timer and real randomness.

use std::cell::Cell;
use std::time::Duration;

use js_sys::{Date, Error, Function, Promise};
use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{Request, Response};

use super::to_js;
use super::transport::{Transport, whole_ms};
use crate::actors::retrying::{self, DEADLINE, POLICY, PolicyFields, TIMEOUT};
use crate::choice;
use crate::choice::Choice;
use crate::params;
use crate::params::{Field, Params};
use crate::retry::{self, Action, Answer, Attempt, Method, Outcome, Runtime, Stop, Verdict};
use crate::sim::Luck;
use crate::time::{Micros, duration};

const KEY_HEADER: &str = "Idempotency-Key";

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

params! {
    struct Options {
        key: KeySource = Field::choice("key", "request"),
        // Without a deadline, one `Retry-After` could park the caller for a day.
        policy: retry::Policy = PolicyFields { deadline: DEADLINE.defaulting_to("120000"), ..POLICY },
        timeout_us: Micros = TIMEOUT.defaulting_to("10000"),
    }
}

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
    #[wasm_bindgen(unchecked_param_type = "((attempt: FetchAttempt) => unknown) | undefined")]
    on_attempt: Option<Function>,
) -> Result<Response, JsValue> {
    let Options { key: key_source, policy, timeout_us } = Options::from_query(&query)?;
    let key = attach_key(&request, key_source)?;
    let shape = retry::Request {
        // A method that we do not know is not known to be idempotent.
        method: Method::named(&request.method()).unwrap_or(Method::Post),
        has_key: key.is_some() || key_source == KeySource::Reckless,
    };

    let transport = Transport::new(request, duration(timeout_us)).await?;

    // An attempt is reported once we know what follows it.
    let unreported = Cell::new(None);
    let report = |wait: Option<Duration>, stop| {
        if let (Some(attempt), Some(listener)) = (unreported.take(), &on_attempt) {
            notify(listener, &FetchAttempt { wait_ms: wait.map(whole_ms), stop, ..attempt });
        }
    };
    let attempt = async |number| {
        if let Some(reason) = transport.cancellation() {
            return Attempt::GiveUp(Err(reason));
        }
        let sent = transport.send().await;
        let retry_after = sent.as_ref().ok().and_then(retry_after);
        let outcome = match &sent {
            Ok(response) => Outcome::Answer(Answer {
                status: response.status(),
                has_retry_after: retry_after.is_some(),
                redirected: response.redirected(),
            }),
            Err((outcome, _)) => *outcome,
        };
        let (verdict, result) = (retry::classify(shape, outcome), sent.map_err(|(_, error)| error));
        let (key, status) = (key.clone(), result.as_ref().ok().map(Response::status));
        unreported.set(Some(FetchAttempt {
            number,
            key,
            status,
            verdict,
            wait_ms: None,
            stop: None,
        }));
        match verdict.action {
            Action::Success => Attempt::Success(result),
            Action::Retry => Attempt::Retry { error: result, retry_after },
            Action::GiveUp => Attempt::GiveUp(result),
        }
    };
    let runtime = Runtime {
        now: || from_ms(monotonic_ms()),
        roll: retrying::rolls(Luck::new(random_bits()? as u32), 0),
        sleep: |wait| {
            report(Some(wait), None);
            transport.pause(wait)
        },
    };

    let ending = policy.run(runtime, &attempt).await;
    report(None, ending.as_ref().err().and_then(|gave_up| gave_up.stop));
    ending.unwrap_or_else(|gave_up| gave_up.error)
}

/// A listener's mistake, thrown or as a rejected promise, must not hide whether the payment went
/// through. In Node, a rejection that nobody handles ends the process.
fn notify(listener: &Function, attempt: &FetchAttempt) {
    if let Ok(returned) = to_js(attempt).and_then(|value| listener.call1(&JsValue::NULL, &value)) {
        let settled = JsFuture::from(Promise::resolve(&returned));
        spawn_local(async { drop(settled.await) });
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

fn retry_after(response: &Response) -> Option<Duration> {
    retry::parse_retry_after(&response.headers().get("Retry-After").ok()??, from_ms(Date::now()))
}

fn random_bits() -> Result<u64, JsValue> {
    getrandom::u64().map_err(|_| Error::new("no source of randomness").into())
}

fn from_ms(milliseconds: f64) -> Duration {
    Duration::from_micros((milliseconds * 1_000.0) as u64)
}
