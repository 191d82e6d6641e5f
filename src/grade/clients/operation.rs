//! One call of the learner's client, and the rules that its attempts and its ending must keep.

use std::cell::{Cell, RefCell};

use super::script::{Script, Step};
use crate::grade::ending::Ending;
use crate::grade::fact::CodeFact;
use crate::grade::flaw::{Flaw, RequestPart, Setback};
use crate::grade::protocol::{CodeError, HttpRequest, clip};
use crate::retry::{Action, Method, Outcome, Request, classify};
use crate::sim::LEG_MAX_US;
use crate::time::{MILLISECOND, Micros, SECOND};

/// A client that is still trying after this many attempts has no limit worth the name.
pub const ATTEMPTS_MAX: u32 = 100;
/// The tasks ask for this many.
const ATTEMPTS_MIN: usize = 3;
/// A client may give up when told to wait longer than this, or when two attempts have taken it.
const PATIENCE_MIN_US: Micros = 10 * SECOND;
/// A typical wait below this is no pause.
pub const PAUSE_MIN_US: Micros = 40 * MILLISECOND;
/// Shorter keys collide among thousands of customers, however random they are.
pub const KEY_CHARS_MIN: usize = 8;

pub struct Operation {
    /// The subject of its trace events, counted from 1.
    pub number: u32,
    pub call: u32,
    pub script: Script,
    pub began_us: Micros,
    pub attempts: RefCell<Vec<Attempt>>,
    pub is_cancelled: Cell<bool>,
    /// `fetch` has rejected because the caller cancelled.
    pub has_seen_cancel: Cell<bool>,
}

pub struct Attempt {
    /// Of the request, and then of its body if that stalls.
    pub ticket: u32,
    pub request: HttpRequest,
    pub sent_us: Micros,
    /// Since the previous attempt ended, if that is known.
    pub waited_us: Option<Micros>,
    pub heard: Option<Heard>,
}

#[derive(Clone)]
pub struct Heard {
    pub at_us: Micros,
    pub result: Result<Success, Setback>,
    pub retry_after: Option<String>,
    /// What a valid `Retry-After` asked for.
    pub asked_us: Micros,
}

#[derive(Clone)]
pub struct Success {
    pub status: u16,
    /// A word that only this answer's body has. Empty if it has no body.
    pub proof: String,
}

impl Operation {
    pub fn new(number: u32, call: u32, script: Script, began_us: Micros) -> Self {
        let (attempts, is_cancelled, has_seen_cancel) = Default::default();
        Self { number, call, script, began_us, attempts, is_cancelled, has_seen_cancel }
    }

    /// The wait that ends now, unless the client left its last attempt hanging.
    pub fn waited_us(&self, now_us: Micros) -> Option<Micros> {
        let attempts = self.attempts.borrow();
        match &attempts.last()?.heard {
            Some(heard) => Some(now_us - heard.at_us),
            None => (self.script.step(attempts.len() - 1) != Step::Hang).then_some(0),
        }
    }

    /// The latest attempt in the trace, with nothing said of what it asks for.
    pub fn plain_request(&self, request: &HttpRequest) -> CodeFact {
        let attempt = self.attempts.borrow().len() as u32;
        CodeFact::Request { method: clip(&request.method, 10), attempt }
    }

    pub fn success(&self) -> Option<Success> {
        self.attempts.borrow().iter().find_map(|attempt| attempt.heard.clone()?.result.ok())
    }

    /// Looks at the attempt that has just been sent.
    pub fn flaw_in_retry(&self) -> Option<Flaw> {
        let attempts = self.attempts.borrow();
        if self.is_cancelled.get() {
            let is_first = attempts.len() == 1;
            return Some(if is_first { Flaw::SentWhenCancelled } else { Flaw::CancelIgnored });
        }
        let [.., previous, latest] = &attempts[..] else { return None };
        if let Some(Success { status, .. }) = self.success() {
            return Some(Flaw::Retried { status });
        }
        if let Some(part) = changed_part(&attempts[0].request, &latest.request) {
            return Some(Flaw::RequestChanged { part });
        }
        let (heard, waited_us) = (previous.heard.as_ref()?, latest.waited_us?);
        match heard.result {
            Err(setback @ Setback::Status { status }) if !is_worth_retrying(setback) => {
                Some(Flaw::Retried { status })
            }
            // The server sees when a request arrives, so rounding a wait down by a hair is no fault.
            _ if waited_us + LEG_MAX_US < heard.asked_us => {
                Some(Flaw::TooEarly { asked_us: heard.asked_us, waited_us })
            }
            _ => None,
        }
    }

    pub fn flaw_in_ending(&self, ending: &Ending, now_us: Micros) -> Option<Flaw> {
        let threw = || ending.error.clone().map(|error| Flaw::Threw { error });
        if let Some(Success { status, proof }) = self.success() {
            let has_it = proof.is_empty() || ending.returned_words().any(|word| word == proof);
            return threw()
                .or((!has_it || ending.reports_failure())
                    .then_some(Flaw::SuccessNotReturned { status, is_blank: ending.is_blank() }))
                .or(ending.has_used_body().then_some(Flaw::BodyUsed));
        }
        if matches!(ending.error, Some(CodeError { is_mistake: true, .. })) {
            return threw();
        }
        let attempts = self.attempts.borrow();
        let is_reported = !ending.is_blank() && ending.reports_failure();
        let last = attempts.last().map(|attempt| attempt.heard.as_ref());
        let after = match last {
            None if !self.is_cancelled.get() => return threw().or(Some(Flaw::NoRequest)),
            Some(None) if !is_reported && ending.error.is_none() => return Some(Flaw::NotAwaited),
            _ if self.is_cancelled.get() => Setback::Cancel,
            Some(Some(Heard { result: Err(setback), .. })) => *setback,
            _ => Setback::Timeout,
        };
        let asked_us = last.flatten().map_or(0, |heard| heard.asked_us);
        let has_tried_enough = attempts.len() >= ATTEMPTS_MIN
            || (attempts.len() > 1 && now_us - self.began_us >= PATIENCE_MIN_US)
            || asked_us > PATIENCE_MIN_US;
        let may_stop = has_tried_enough || self.is_cancelled.get() || !is_worth_retrying(after);
        match (ending.status().filter(|_| ending.error.is_none()), after) {
            // Asking again is better, but letting the error through tells no lie.
            (_, Setback::CutOff) => ending.error.is_none().then_some(Flaw::ReceiptReplaced),
            _ if !is_reported && !ending.is_blank() => Some(Flaw::FalseSuccess { after }),
            _ if !may_stop => Some(Flaw::NotRetried { after, attempts: attempts.len() as u32 }),
            _ if !is_reported => {
                Some(Flaw::SilentFailure { after, has_thrown: ending.error.is_some() })
            }
            (Some(returned), Setback::Status { status: last })
                if returned != last && !is_worth_retrying(after) =>
            {
                Some(Flaw::EarlierAnswerReturned { returned, last })
            }
            _ if ending.error.is_none() && ending.has_used_body() => Some(Flaw::BodyUsed),
            _ => self.timeout_too_short().or_else(|| self.missing_pause(after)),
        }
    }

    fn timeout_too_short(&self) -> Option<Flaw> {
        let attempts = self.attempts.borrow();
        let last = attempts.last().filter(|_| self.script.steps == [Step::ServeSlowly])?;
        Some(Flaw::TimeoutTooShort { timeout_us: last.heard.as_ref()?.at_us - last.sent_us })
    }

    fn missing_pause(&self, after: Setback) -> Option<Flaw> {
        let attempts = self.attempts.borrow();
        let longest_us = attempts.iter().filter_map(|attempt| attempt.waited_us).max()?;
        let retry_after = attempts[0].heard.as_ref()?.retry_after.clone();
        let is_missing = self.script.judges_pauses && longest_us < PAUSE_MIN_US;
        is_missing.then_some(Flaw::NoPause { after, retry_after, longest_us })
    }
}

/// Every request of these exercises is safe to repeat, as a POST with a key is.
pub fn is_worth_retrying(setback: Setback) -> bool {
    let Setback::Status { status } = setback else { return true };
    let request = Request { method: Method::Post, has_key: true };
    classify(request, Outcome::Status(status)).action == Action::Retry
}

/// Headers may differ, as a count of attempts does. What a new key leads to is left to the audit.
fn changed_part(first: &HttpRequest, retry: &HttpRequest) -> Option<RequestPart> {
    let has_same_key = first.headers.get("idempotency-key") == retry.headers.get("idempotency-key");
    let changes = [
        (RequestPart::Method, first.method != retry.method),
        (RequestPart::Url, first.url != retry.url),
        (RequestPart::Body, first.body != retry.body && has_same_key),
    ];
    changes.into_iter().find_map(|(part, has_changed)| has_changed.then_some(part))
}
