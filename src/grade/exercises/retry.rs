//! `fetchWithRetry(url, options)` against a server that fails as each check tells it to.

use std::cell::Cell;
use std::rc::Rc;
use std::time::{Duration, UNIX_EPOCH};

use super::waits::{self, WAITS_SAMPLED};
use super::{ATTEMPTS_MAX, herd};
use crate::grade::exercise::Task;
use crate::grade::harness::{Harness, Services};
use crate::grade::protocol::EPOCH_US;
use crate::grade::{Check, CodeFact, Exercise, Flaw, Message};
use crate::labs::payments::SERVER;
use crate::retry::{Action, Method, Outcome, Request, classify, parse_retry_after};
use crate::sim::{Fault, LEG_MAX_US, Lane, Leg};
use crate::time::{Micros, SECOND, duration, micros};

pub static EXERCISE: Exercise = Exercise {
    name: "retry",
    checks: &[
        Check::basic("success", |harness| play(harness, Script::Healthy)),
        Check::basic("transient", |harness| fail_once(harness, TRANSIENT)).cases(TRANSIENT.len()),
        Check::basic("client-error", |harness| fail_once(harness, REFUSALS)).cases(REFUSALS.len()),
        Check::basic("attempt-limit", outage).cases(OUTAGES.len()),
        Check::basic("backoff", sample).cases(SEEDS).surveyed(waits::growth),
        Check::basic("jitter", sample).cases(SEEDS).surveyed(waits::jitter),
        Check::production("permanent", |harness| fail_once(harness, PERMANENT))
            .cases(PERMANENT.len()),
        Check::production("retry-after-seconds", |harness| hint(harness, false)).cases(HINTS.len()),
        Check::production("retry-after-date", |harness| hint(harness, true)).cases(HINTS.len()),
        Check::finale("herd", herd::play).surveyed(herd::picture),
    ],
    audit: |_| None,
};

pub const CLIENT: Lane = "client";

const SEEDS: usize = 40;

/// `None` is a network error. Sound clients differ on 409 and 425, so neither is asked.
const TRANSIENT: &[Option<u16>] =
    &[Some(503), None, Some(500), Some(502), Some(504), Some(429), Some(408)];
const REFUSALS: &[Option<u16>] = &[Some(404), Some(400), Some(401), Some(403), Some(422)];
const OUTAGES: &[Option<u16>] = &[Some(503), None, Some(429)];
const PERMANENT: &[Option<u16>] = &[Some(501), Some(505)];

/// A status and its `Retry-After` in seconds. A client may give up rather than wait the long one.
const HINTS: &[(u16, u64)] = &[(429, 3), (503, 3), (503, LONG_HINT_S)];
const LONG_HINT_S: u64 = 30;

#[derive(Clone, Copy, PartialEq)]
enum Script {
    Healthy,
    FailsOnce(Option<u16>),
    Hints {
        status: u16,
        wait_s: u64,
        as_date: bool,
    },
    Down(Option<u16>),
    /// Down, for as long as it takes to see the first few waits.
    Sampled,
}

struct Server {
    harness: Rc<Harness>,
    script: Script,
    attempts: Cell<u32>,
    /// When the client heard how its last attempt ended, and what that asked it to wait.
    heard: Cell<Option<(Micros, Option<Micros>)>>,
    succeeded: Cell<bool>,
}

fn fail_once(harness: Rc<Harness>, outcomes: &[Option<u16>]) -> Task {
    let script = Script::FailsOnce(outcomes[harness.case]);
    play(harness, script)
}

fn hint(harness: Rc<Harness>, as_date: bool) -> Task {
    let (status, wait_s) = HINTS[harness.case];
    play(harness, Script::Hints { status, wait_s, as_date })
}

fn outage(harness: Rc<Harness>) -> Task {
    let script = Script::Down(OUTAGES[harness.case]);
    play(harness, script)
}

fn sample(harness: Rc<Harness>) -> Task {
    play(harness, Script::Sampled)
}

fn play(harness: Rc<Harness>, script: Script) -> Task {
    let (attempts, heard, succeeded) = Default::default();
    let server = Rc::new(Server { harness: harness.clone(), script, attempts, heard, succeeded });
    harness.supply(server.clone());
    Box::pin(async move {
        let process = harness.boot().await;
        let ending = harness.call(process, "main", r#"["/api/report"]"#.to_owned()).await;
        harness.note_ending(CLIENT, &ending);
        let flaw = match (script, ending.result) {
            (Script::Down(_) | Script::Sampled, _) => None,
            (Script::FailsOnce(status), _) if !worth_retrying(status) => None,
            (Script::Hints { wait_s: LONG_HINT_S, .. }, _) => None,
            (Script::FailsOnce(status), _) if server.attempts.get() == 1 => {
                Some(Flaw::NotRetried { status })
            }
            (Script::Hints { status, .. }, _) if server.attempts.get() == 1 => {
                Some(Flaw::NotRetried { status: Some(status) })
            }
            (_, Err(threw)) => Some(threw),
            _ if server.attempts.get() == 0 => Some(Flaw::NoRequest),
            (_, Ok(value)) if value.is_empty() || !server.succeeded.get() => Some(Flaw::NoResponse),
            _ => None,
        };
        if let Some(flaw) = flaw {
            harness.fail(flaw);
        }
    })
}

fn worth_retrying(status: Option<u16>) -> bool {
    let outcome = status.map_or(Outcome::NetworkError, Outcome::Status);
    classify(Request { method: Method::Get, has_key: false }, outcome).action == Action::Retry
}

impl Services for Server {
    fn serve(self: Rc<Self>, _: u32, _: Message) -> Task<String> {
        Box::pin(async move {
            let world = &self.harness.world;
            let attempt = self.attempts.get() + 1;
            self.attempts.set(attempt);
            let waited_us = self.heard.get().map(|(heard_us, _)| world.now_us() - heard_us);
            if let Some(wait_us) = waited_us {
                self.harness.note(CLIENT, CodeFact::Waited { wait_us });
            }
            let (status, retry_after) = self.answer(attempt);
            let site = world.next_site("request", 1);
            let risks = vec![(Fault::Lose, if status.is_none() { 1.0 } else { 0.0 })];
            let leg = Leg { name: site.name, from: CLIENT, to: SERVER, risks };
            world.send(&leg, site, 0, CodeFact::Request { attempt }.into());
            self.judge(attempt, waited_us.unwrap_or(0));
            world.sleep(LEG_MAX_US).await;

            let Some(status) = status else {
                self.harness.note(CLIENT, CodeFact::NetworkError);
                self.heard.set(Some((world.now_us(), None)));
                return "null".to_owned();
            };
            let response = CodeFact::Response { status, retry_after: retry_after.clone() };
            world.carry(SERVER, CLIENT, 1, LEG_MAX_US, response.into()).await;
            let hint = retry_after.unwrap_or_default();
            let asked_us =
                parse_retry_after(&hint, duration(EPOCH_US + world.now_us())).map(micros);
            self.heard.set(Some((world.now_us(), asked_us)));
            let ok = status == 200;
            self.succeeded.set(ok);
            format!(r#"{{"status":{status},"retryAfter":"{hint}","body":{{"ok":{ok}}}}}"#)
        })
    }
}

impl Server {
    fn answer(&self, attempt: u32) -> (Option<u16>, Option<String>) {
        match (self.script, attempt) {
            (Script::Down(status), _) => (status, None),
            (Script::Sampled, _) => (Some(503), None),
            (Script::FailsOnce(status), 1) => (status, None),
            (Script::Hints { status, wait_s, as_date: false }, 1) => {
                (Some(status), Some(wait_s.to_string()))
            }
            (Script::Hints { status, wait_s, as_date: true }, 1) => {
                let date_s = (EPOCH_US + self.harness.world.now_us()) / SECOND + wait_s;
                let date = UNIX_EPOCH + Duration::from_secs(date_s);
                (Some(status), Some(httpdate::fmt_http_date(date)))
            }
            _ => (Some(200), None),
        }
    }

    /// Looks at an attempt that has just been sent.
    fn judge(&self, attempt: u32, waited_us: Micros) {
        let harness = &self.harness;
        // The server sees when a request arrives, so rounding a wait down by a hair is no fault.
        if let Some((_, Some(asked_us))) = self.heard.get()
            && waited_us + LEG_MAX_US < asked_us
        {
            harness.fail(Flaw::TooEarly { asked_us, waited_us });
        }
        match self.script {
            _ if attempt > ATTEMPTS_MAX => {
                harness.halt(Flaw::EndlessRetries { attempts: ATTEMPTS_MAX });
            }
            Script::Sampled if attempt as usize > WAITS_SAMPLED => harness.finish(),
            Script::FailsOnce(Some(status)) if attempt > 1 && !worth_retrying(Some(status)) => {
                harness.fail(Flaw::Retried { status });
            }
            _ if self.succeeded.get() => harness.fail(Flaw::Retried { status: 200 }),
            _ => {}
        }
    }
}
