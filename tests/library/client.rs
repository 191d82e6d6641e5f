//! The live client in real browsers. Most tests replace `fetch` with a scripted one; real dropped
//! connections are in tests/e2e/live.spec.ts and tests/cli.

use js_sys::{Error, Function};
use riprova::web::client::retrying_fetch;
use wasm_bindgen::prelude::*;
use wasm_bindgen_test::wasm_bindgen_test as test;
use web_sys::{AbortController, AbortSignal, Request, RequestInit};

#[wasm_bindgen(inline_js = r#"
const realFetch = globalThis.fetch;
let calls = [];

// Each step is `drop`, `hang`, or a status followed by an optional Retry-After.
export function script(steps) {
  calls = [];
  globalThis.fetch = async (request, { signal, body }) => {
    signal.throwIfAborted();
    const [step, retryAfter] = steps[calls.length].split(/ (.*)/);
    const call = { at: performance.now(), key: request.headers.get("Idempotency-Key"), signal };
    calls.push(call);
    const aborted = new Promise((resolve) => signal.addEventListener("abort", resolve));
    call.body = await body?.text();
    if (step === "drop") throw new TypeError("dropped");
    if (step === "hang") throw await aborted.then(() => signal.reason);
    const headers = retryAfter ? { "Retry-After": retryAfter } : {};
    return new Response(null, { status: Number(step), headers });
  };
}
export function restore() { globalThis.fetch = realFetch; }
export function keys() { return calls.map((call) => call.key ?? ""); }
export function bodies() { return calls.map((call) => call.body); }
export function gap_ms(index) { return calls[index + 1].at - calls[index].at; }
export function was_aborted(index) { return calls[index].signal.aborted; }
export function abort_soon(controller) { return () => setTimeout(() => controller.abort(), 50); }
export function http_date_in(seconds) { return new Date(Date.now() + seconds * 1000).toUTCString(); }
"#)]
extern "C" {
    fn script(steps: Vec<String>);
    fn restore();
    fn keys() -> Vec<String>;
    fn bodies() -> Vec<String>;
    fn gap_ms(index: usize) -> f64;
    fn was_aborted(index: usize) -> bool;
    fn abort_soon(controller: &AbortController) -> Function;
    fn http_date_in(seconds: u32) -> String;
}

const BODY: &str = r#"{"amount":100}"#;

fn payment(signal: Option<&AbortSignal>) -> Request {
    let init = RequestInit::new();
    init.set_method("POST");
    init.set_body(&BODY.into());
    init.set_signal(signal);
    Request::new_with_str_and_init("/api/payments", &init).unwrap()
}

/// The final status, or the name of the error.
async fn send(
    request: Request,
    steps: &[&str],
    query: &str,
    listener: Option<Function>,
) -> Result<u16, String> {
    script(steps.iter().map(|step| step.to_string()).collect());
    let result = retrying_fetch(request, query.to_owned(), listener).await;
    restore();
    result.map(|response| response.status()).map_err(|e| e.unchecked_into::<Error>().name().into())
}

async fn pay(steps: &[&str], query: &str) -> Result<u16, String> {
    send(payment(None), steps, query, None).await
}

#[test]
async fn every_attempt_carries_the_same_body_and_key_and_the_next_payment_another() {
    assert_eq!(pay(&["drop", "503", "409", "201"], "key=fresh&base-ms=1").await, Ok(201));
    let first = keys();
    assert_eq!(first, [first[0].as_str(); 4]);
    assert_eq!(first[0].len(), 34);
    assert_eq!(bodies(), [BODY; 4]);
    pay(&["201"], "key=fresh").await.unwrap();
    assert_ne!(keys()[0], first[0]);
}

#[test]
async fn the_callers_own_key_is_kept() {
    let request = payment(None);
    request.headers().set("Idempotency-Key", "order-1").unwrap();
    assert_eq!(send(request, &["drop", "201"], "key=fresh&base-ms=1", None).await, Ok(201));
    assert_eq!(keys(), ["order-1"; 2]);
}

#[test]
async fn a_keyless_post_is_repeated_only_when_it_certainly_did_nothing() {
    assert_eq!(pay(&["429", "drop", "201"], "base-ms=1").await, Err("TypeError".into()));
    assert_eq!(keys(), [""; 2]);
    assert_eq!(pay(&["503", "201"], "base-ms=1").await, Ok(503));
    assert_eq!(pay(&["drop", "201"], "key=reckless&base-ms=1").await, Ok(201));
    assert_eq!(keys(), [""; 2]);
}

#[test]
async fn final_answers_and_the_last_attempt_come_back_as_responses() {
    assert_eq!(pay(&["422", "201"], "key=fresh").await, Ok(422));
    assert_eq!(pay(&["429", "429", "201"], "attempts=2&base-ms=1").await, Ok(429));
}

#[test]
async fn waits_grow_and_never_undercut_retry_after() {
    let steps = ["429", "429 soon", "429 1", "201"];
    assert_eq!(pay(&steps, "backoff=exponential&base-ms=40").await, Ok(201));
    for (index, wait_ms) in [40.0, 80.0, 1_160.0].into_iter().enumerate() {
        assert!(gap_ms(index) >= wait_ms - 2.0, "wait {index} was {}", gap_ms(index));
    }
}

#[test]
async fn a_date_beyond_the_deadline_ends_the_retries() {
    let step = format!("429 {}", http_date_in(3_600));
    assert_eq!(pay(&[&step, "201"], "").await, Ok(429));
}

#[test]
async fn a_wait_too_long_for_a_timer_does_not_fire_at_once_and_can_be_cancelled() {
    for step in ["429 2147484", "429 4294968", "429 99999999999999999999"] {
        let controller = AbortController::new().unwrap();
        let (request, listener) = (payment(Some(&controller.signal())), abort_soon(&controller));
        let result = send(request, &[step, "201"], "deadline-ms=0&base-ms=0", Some(listener)).await;
        assert_eq!((result, keys().len()), (Err("AbortError".into()), 1));
    }
}

#[test]
async fn a_silent_attempt_is_aborted_at_the_timeout() {
    let query = "key=fresh&timeout-ms=30&base-ms=1&attempts=2";
    assert_eq!(pay(&["hang", "hang"], query).await, Err("TimeoutError".into()));
    assert!(was_aborted(0) && was_aborted(1));
}

#[test]
async fn cancelling_an_attempt_is_never_retried() {
    let controller = AbortController::new().unwrap();
    abort_soon(&controller).call0(&JsValue::NULL).unwrap();
    let result =
        send(payment(Some(&controller.signal())), &["hang", "201"], "key=fresh", None).await;
    assert_eq!(result, Err("AbortError".into()));
    assert!(keys().len() <= 1);
}

#[test]
async fn the_browsers_own_fetch_works() {
    for (path, status) in [("/", 200), ("/no-such-file", 404)] {
        let request = Request::new_with_str(path).unwrap();
        assert_eq!(retrying_fetch(request, String::new(), None).await.unwrap().status(), status);
    }
}
