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

use crate::actors::retrying::{ATTEMPTS, DEADLINE, POLICY, more_attempts, rolls};
use crate::choice;
use crate::choice::Choice;
use crate::contract::{Lab, Model, Preset, Remedy};
use crate::params;
use crate::params::{Field, Problem};
use crate::report::{Harms, Report, Run, SUBJECTS_SHOWN_MAX, Summary, Tally, to_json};
use crate::retry::{Action, Attempt, Method, Outcome, Policy, Request, Runtime, Stop};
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

pub static LAB: Lab = Lab::of::<Http>();

choice! {
    pub enum WrongStatus {
        BadRequest = "400",
        Unauthorized = "401",
        Forbidden = "403",
        NotFound = "404",
        Unprocessable = "422",
        NotImplemented = "501",
    }
}

params! {
    pub struct Config {
        /// Which failures a client retries.
        retry_on: RetryOn = Field::choice("retry-on", "transient"),
        /// How many clients each make one request.
        clients: u32 = Field::count("clients", "20", 1, 50_000).sliding_to(100),
        /// The clients arrive evenly over this time.
        spread_us: Micros = Field::millis("spread-ms", "3000", 0, 600_000).sliding_to(20_000),
        /// The chance that a request is wrong, and is refused every time.
        wrong: f64 = Field::probability("wrong", "0.4"),
        /// The status that a wrong request gets.
        status: WrongStatus = Field::choice("status", "400"),
        /// The chance that a sound attempt gets a 503.
        busy: f64 = Field::probability("busy", "0.25"),
        policy: Policy = POLICY,
    }
}

const CONTROLS: &[&str] = &[Config::wrong.name(), Config::busy.name(), ATTEMPTS.name()];

const PRESETS: &[Preset] = &[
    Preset { name: "retry-everything", query: "a.retry-on=everything", controls: CONTROLS },
    Preset {
        name: "retry-nothing",
        query: "wrong=0.1&busy=0.4&a.retry-on=nothing",
        controls: CONTROLS,
    },
];

choice! {
    pub enum HttpMetric {
        Requests = "requests",
        GaveUp = "gaveUp",
        Served = "served",
        Busy = "busy",
        Refused = "refused",
        Wasted = "wasted",
    }
}

choice! {
    pub enum HttpCause {
        /// The client sent again a request that it had been told was wrong.
        RepeatedWrong = "repeated-wrong",
        /// The client took a 503 for a final answer.
        NeverRetried = "never-retried",
        OutOfAttempts = "out-of-attempts",
        PastDeadline = "past-deadline",
    }
}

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

impl Exchange {
    fn metric(self) -> HttpMetric {
        match self {
            Self::Served => HttpMetric::Served,
            Self::Busy => HttpMetric::Busy,
            Self::Refused => HttpMetric::Refused,
            Self::Wasted => HttpMetric::Wasted,
        }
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
    /// Also the limit that stopped the client, if it wanted to go on.
    fn attempts(&self, client: u32, start_us: Micros) -> (Vec<HttpAttempt>, Option<Stop>) {
        let Self { luck, policy, .. } = self;
        let is_wrong = luck.of("wrong").roll(client, 1) < self.wrong;
        let now_us = Cell::new(start_us);
        let pass = |span_us| now_us.update(|now_us| now_us + span_us);
        let runtime = Runtime {
            now: || duration(now_us.get()),
            roll: rolls(luck.of("jitter"), client),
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
        let stop = policy.run_blocking(runtime, attempt).err().and_then(|gave_up| gave_up.stop);
        (attempts, stop)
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
    tally: Tally<HttpMetric>,
    harms: Harms,
    end_us: Micros,
    detail: HttpDetail,
}

struct Http;

impl Model for Http {
    const NAME: &str = "http";
    const PRESETS: &[Preset] = PRESETS;

    type Config = Config;
    type Metric = HttpMetric;
    type Cause = HttpCause;

    const HARMS: &[HttpMetric] = &[HttpMetric::GaveUp, HttpMetric::Wasted];

    fn run(config: Config, seed: u32) -> Result<impl Run + 'static, Problem> {
        let (clients, policy) = (config.clients, config.policy);
        let requests = u64::from(clients) * u64::from(policy.attempts_max);
        Problem::unless_within(
            "requests",
            requests,
            REQUESTS_MAX,
            const { &[Config::clients.name(), ATTEMPTS.name()] },
        )?;
        let crowd = Crowd {
            luck: Luck::new(seed),
            retry_on: config.retry_on,
            policy,
            wrong: config.wrong,
            status: config.status.name().parse().expect("every choice is a number"),
            busy: config.busy,
        };

        let (mut tally, mut harms) = (Tally::default(), Harms::default());
        let (mut end_us, mut shown) = (0, Vec::new());
        for client in 1..=clients {
            let start_us = config.spread_us * u64::from(client) / u64::from(clients);
            let (attempts, stop) = crowd.attempts(client, start_us);
            for attempt in &attempts {
                tally.add(HttpMetric::Requests, attempt.answered_us, 1);
                tally.add(attempt.exchange.metric(), attempt.answered_us, 1);
                if attempt.exchange == Exchange::Wasted {
                    harms.add(HttpMetric::Wasted, HttpCause::RepeatedWrong, 1);
                }
            }
            let last = attempts[attempts.len() - 1];
            if last.exchange == Exchange::Busy {
                tally.add(HttpMetric::GaveUp, last.answered_us, 1);
                let cause = match stop {
                    None => HttpCause::NeverRetried,
                    Some(Stop::OutOfAttempts) => HttpCause::OutOfAttempts,
                    Some(Stop::PastDeadline) => HttpCause::PastDeadline,
                };
                harms.add(HttpMetric::GaveUp, cause, 1);
            }
            end_us = end_us.max(last.answered_us);
            if client <= SUBJECTS_SHOWN_MAX {
                shown.push(attempts);
            }
        }
        Ok(Counted { tally, harms, end_us, detail: HttpDetail { clients: shown } })
    }

    fn remedies(cause: HttpCause, config: &Config) -> Vec<Remedy> {
        match cause {
            HttpCause::RepeatedWrong | HttpCause::NeverRetried => {
                vec![vec![Config::retry_on.set_to(RetryOn::Transient)]]
            }
            HttpCause::OutOfAttempts => more_attempts(config.policy.attempts_max),
            HttpCause::PastDeadline => vec![vec![DEADLINE.set_to(None)]],
        }
    }

    fn is_flaw(cause: HttpCause) -> bool {
        matches!(cause, HttpCause::RepeatedWrong | HttpCause::NeverRetried)
    }
}

impl Run for Counted {
    fn summary(&self) -> Summary {
        self.tally.summary()
    }

    fn harms(&self) -> Harms {
        self.harms.clone()
    }

    fn report(&self) -> Result<Report, Problem> {
        Ok(Report::new(self.summary(), self.tally.series(), self.end_us, to_json(&self.detail)))
    }

    fn steps(&self) -> u64 {
        self.summary().figure(HttpMetric::Requests) as u64
    }
}
