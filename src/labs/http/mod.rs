//! Some requests fail by bad luck and some because they are wrong. What does it cost to treat
//! both alike?
//!
//! Three smaller labs stand beside this one: [`methods`], [`classify`] and [`schedule`].

pub mod classify;
pub mod methods;
pub mod schedule;

use std::cell::Cell;

use serde::Serialize;
use tsify::Tsify;

use super::retrying::{self, ATTEMPTS, BACKOFF, BASE, CAP, DEADLINE};
use super::{Lab, Preset, Report, Run, SUBJECTS_SHOWN_MAX, Summary, Tally, to_json};
use crate::choice;
use crate::choice::Choice;
use crate::params::{Kind, Param, Problem, Settings};
use crate::retry::{Action, Attempt, Method, Outcome, Policy, Request, Runtime};
use crate::sim::{LEG_MAX_US, LEG_MIN_US, Luck};
use crate::time::{Micros, duration, micros};

choice! {
    pub enum RetryOn {
        /// Deliberately broken: any answer but a 2xx.
        Everything = "everything",
        /// What the classifier calls useful.
        Transient = "transient",
        /// Deliberately broken: a moment's overload becomes an error on screen.
        Nothing = "nothing",
    }
}

const REQUESTS_MAX: u64 = 500_000;
const REQUEST: Request = Request { method: Method::Post, has_key: true };

const RETRY_ON: Param = Param::choice::<RetryOn>("retry-on", "transient");
const CLIENTS: Param = Param::count("clients", "20", 1, 50_000).sliding_to(100);
const SPREAD: Param = Param::millis("spread-ms", "3000", 0, 600_000).sliding_to(20_000);
const WRONG: Param = Param::probability("wrong", "0.4");
const STATUS: Param = Param {
    name: "status",
    default: "400",
    kind: Kind::Choice { choices: &["400", "401", "403", "404", "422", "501"] },
};
const BUSY: Param = Param::probability("busy", "0.25");

#[rustfmt::skip]
pub static LAB: Lab = Lab {
    name: "http",
    params: &[RETRY_ON, CLIENTS, SPREAD, WRONG, STATUS, BUSY, BACKOFF, ATTEMPTS, BASE, CAP, DEADLINE],
    presets: &[
        Preset { name: "retry-everything", query: "a.retry-on=everything", controls: &["wrong", "busy", "attempts"] },
        Preset { name: "retry-nothing", query: "wrong=0.1&busy=0.4&a.retry-on=nothing", controls: &["busy", "wrong", "attempts"] },
    ],
    search: None,
    run,
};

choice! {
    /// What one request came to. Each is also a figure of the summary.
    pub enum Exchange {
        Served = "served",
        /// A 503, which says nothing about the request.
        Busy = "busy",
        /// The first time that a wrong request is told so.
        Refused = "refused",
        /// Sent after the client had been told that it is wrong.
        Wasted = "wasted",
    }
}

#[derive(Clone, Copy, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct HttpAttempt {
    pub answered_us: Micros,
    pub status: u16,
    pub exchange: Exchange,
}

#[derive(Serialize, Tsify)]
pub struct HttpDetail {
    /// The attempts of each of the first clients.
    pub clients: Vec<Vec<HttpAttempt>>,
}

struct Crowd {
    luck: Luck,
    retry_on: RetryOn,
    policy: Policy,
    wrong: f64,
    status: u16,
    busy: f64,
}

impl Crowd {
    fn attempts(&self, client: u32, start_us: Micros) -> Vec<HttpAttempt> {
        let Self { luck, policy, .. } = self;
        let is_wrong = luck.of("wrong").roll(client, 1) < self.wrong;
        let now_us = Cell::new(start_us);
        let pass = |span_us| now_us.update(|now_us| now_us + span_us);
        let runtime = Runtime {
            now: || duration(now_us.get()),
            roll: retrying::rolls(luck.of("jitter"), client),
            sleep: |wait| pass(micros(wait)),
        };
        let mut attempts = Vec::new();
        let attempt = |number: u32| {
            let nth = number - 1;
            pass(luck.of("trip").between(2 * LEG_MIN_US, 2 * LEG_MAX_US, client, nth));
            // Checking a request is cheap, so even a busy server does it first.
            let (status, exchange) = match (is_wrong, nth) {
                (true, 0) => (self.status, Exchange::Refused),
                (true, _) => (self.status, Exchange::Wasted),
                _ if luck.of("busy").roll(client, nth) < self.busy => (503, Exchange::Busy),
                _ => (200, Exchange::Served),
            };
            attempts.push(HttpAttempt { answered_us: now_us.get(), status, exchange });
            if self.retries(status) { Attempt::retry(()) } else { Attempt::Success(()) }
        };
        // The last attempt tells how it ended.
        policy.run_blocking(runtime, attempt).ok();
        attempts
    }

    fn retries(&self, status: u16) -> bool {
        let action = crate::retry::classify(REQUEST, Outcome::Status(status)).action;
        match self.retry_on {
            RetryOn::Everything => action != Action::Success,
            RetryOn::Transient => action == Action::Retry,
            RetryOn::Nothing => false,
        }
    }
}

struct Counted {
    tally: Tally,
    end_us: Micros,
    detail: HttpDetail,
}

fn run(settings: &Settings, seed: u32) -> Result<Box<dyn Run>, Problem> {
    let (clients, policy) = (settings.count(&CLIENTS), retrying::policy(settings));
    let requests = u64::from(clients) * u64::from(policy.attempts_max);
    Problem::unless_within("requests", requests, REQUESTS_MAX, &[CLIENTS.name, ATTEMPTS.name])?;
    let crowd = Crowd {
        luck: Luck::new(seed),
        retry_on: settings.choice(&RETRY_ON),
        policy,
        wrong: settings.number(&WRONG),
        status: settings.text(&STATUS).parse().expect("every choice is a number"),
        busy: settings.number(&BUSY),
    };

    let mut tally = Tally::new(&[&["requests", "gaveUp"], Exchange::NAMES].concat());
    let (mut end_us, mut shown) = (0, Vec::new());
    for client in 1..=clients {
        let start_us = settings.micros(&SPREAD) * u64::from(client) / u64::from(clients);
        let attempts = crowd.attempts(client, start_us);
        for attempt in &attempts {
            tally.add("requests", attempt.answered_us, 1);
            tally.add(attempt.exchange.name(), attempt.answered_us, 1);
        }
        let last = attempts[attempts.len() - 1];
        if last.exchange == Exchange::Busy {
            tally.add("gaveUp", last.answered_us, 1);
        }
        end_us = end_us.max(last.answered_us);
        if client <= SUBJECTS_SHOWN_MAX {
            shown.push(attempts);
        }
    }
    Ok(Box::new(Counted { tally, end_us, detail: HttpDetail { clients: shown } }))
}

impl Run for Counted {
    fn summary(&self) -> Summary {
        self.tally.summary()
    }

    fn report(&self) -> Report {
        Report::new(self.summary(), self.tally.series(), self.end_us, to_json(&self.detail))
    }
}
