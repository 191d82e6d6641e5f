//! A real client: one process for each script of failures, many at a time, since they mostly wait.

mod lag;
mod run;
mod waits;

use self::lag::Lag;
use self::run::{End, Run};
use super::options::Options;
use super::outcome::{CheckOutcome, CheckResult, Doubt};
use super::protocol::{CheckTurn, Event, Hindrance, HostCommand};
use crate::grade::Step::{Fail, FailAfterWork, Hang, Hint, LoseRequest, LoseResponse};
use crate::grade::{Flaw, KEY_CHARS_MIN, RetryAfter, Script, Setback, Step};
use crate::time::{MILLISECOND, Micros};

/// Starting takes the processor, which would disturb the timers of the runs under way.
const STARTING_MAX: usize = 2;
/// A program that is slow to start may only be waiting, so on an idle machine more may join it.
const SLOW_START_US: Micros = 700 * MILLISECOND;
const SLOW_STARTING_MAX: usize = 8;

/// Keys from a clock, a counter or a process id differ in no more characters than this.
const COUNTED_CHARS_MAX: usize = 6;

/// The checks that share the runs of one outage.
const SURVEYS: [&str; 2] = ["backoff", "jitter"];

/// Beside the 503 of the surveys.
const OTHER_FAILURES: [(Step, Setback); 2] =
    [(Fail(429), Setback::Status { status: 429 }), (LoseRequest, Setback::NetworkError)];

/// No script but an outage fails more than twice, since a client may stop at three attempts.
fn scripts(check: &str) -> Vec<Script> {
    let (once, outage) = (Script::once, Script::outage);
    let (seconds, date) = (RetryAfter::Seconds(3), RetryAfter::Date(4));
    match check {
        "pays" | "separate-payments" => vec![once(&[])],
        "charged-once" => vec![once(&[LoseResponse]), once(&[FailAfterWork(504), LoseResponse])],
        "gets-through" => vec![
            once(&[Fail(503), LoseRequest]),
            once(&[Fail(429)]),
            once(&[FailAfterWork(500), FailAfterWork(502)]),
        ],
        "refused" => vec![once(&[Fail(400)]), once(&[Fail(422)]), once(&[Fail(503), Fail(402)])],
        "gives-up" => vec![outage(&[Fail(503)]), outage(&[Fail(429)]), outage(&[LoseResponse])],
        "in-progress" => vec![once(&[LoseResponse, Fail(409)])],
        "retry-after-seconds" => vec![once(&[Hint(429, seconds)]), once(&[Hint(503, seconds)])],
        "retry-after-date" => vec![once(&[Hint(503, date)])],
        "timeout" => vec![once(&[Hang])],
        "unique-keys" => vec![once(&[]), once(&[])],
        _ => Vec::new(),
    }
}

fn differing_chars(one: &str, other: &str) -> usize {
    let shared = one.bytes().zip(other.bytes()).filter(|(mine, theirs)| mine == theirs).count();
    one.len().max(other.len()) - shared
}

pub struct Client {
    options: Options,
    /// A run's place here is the number of its process.
    runs: Vec<Run>,
    commands: Vec<HostCommand>,
    /// Recorded while waits are being sampled.
    lag: Lag,
    pub outcomes: Vec<CheckOutcome>,
}

impl Client {
    pub fn new(options: Options) -> Self {
        let (runs, commands, lag, outcomes) = Default::default();
        let mut client = Self { options, runs, commands, lag, outcomes };
        client.plan(client.options.checks[0]);
        client
    }

    pub fn hear(&mut self, event: Event, now_us: Micros) {
        match event {
            Event::Called(call) => {
                let response = self.runs[call.process].answer(&call, now_us);
                let respond = |response| HostCommand::Respond { call: call.id, response };
                self.commands.extend(response.map(respond));
            }
            Event::HungUp { call } => {
                self.runs.iter_mut().for_each(|run| run.hang_up(call, now_us))
            }
            Event::Exited { process, code } => self.runs[process].exit(code, now_us),
            _ => {}
        }
    }

    pub fn step(&mut self, now_us: Micros) -> CheckTurn {
        for process in 0..self.runs.len() {
            let (next, run) = (self.runs.len(), &mut self.runs[process]);
            run.expire(&self.options, now_us);
            if run.end.is_some() && std::mem::take(&mut run.is_alive) {
                self.commands.push(HostCommand::Kill { process });
            }
            let again = run.second_chance(next);
            self.runs.extend(again);
        }
        let hindrance = self.runs.iter().find_map(|run| match &run.end {
            Some(End::Hindered(hindrance)) => Some(Hindrance::clone(hindrance)),
            _ => None,
        });
        if hindrance.is_none() {
            self.judge();
        }
        let is_over = hindrance.is_some() || self.outcomes.len() == self.options.checks.len();
        let wake_us = (!is_over).then(|| self.launch(now_us));
        let commands = std::mem::take(&mut self.commands);
        CheckTurn { commands, wake_us, ended: self.outcomes.len(), tries: 0, hindrance }
    }

    fn plan(&mut self, check: &'static str) {
        if check == "always-waits" {
            for (step, _) in OTHER_FAILURES.repeat(waits::PAUSE_SAMPLES) {
                self.runs.push(Run::sample(check, self.runs.len(), Script::outage(&[step])));
            }
        }
        for script in scripts(check) {
            self.runs.push(Run::new(check, self.runs.len(), script));
        }
    }

    /// Plans runs of an outage, until there are `samples` of them.
    fn plan_survey(&mut self, samples: usize) {
        for _ in self.samples().len()..samples {
            self.runs.push(Run::sample(SURVEYS[0], self.runs.len(), Script::outage(&[Fail(503)])));
        }
    }

    fn samples(&self) -> Vec<&Run> {
        self.runs.iter().filter(|run| run.check == SURVEYS[0]).collect()
    }

    /// Starts what may start, and returns when to look again.
    fn launch(&mut self, now_us: Micros) -> Micros {
        let latest_us = self.runs.iter().filter_map(|run| run.started_us).max().unwrap_or(0);
        let is_sampling = self.runs.iter().any(|run| run.is_sample && run.is_alive);
        let probe_us = self.lag.probe(now_us, is_sampling);
        let is_idle = self.lag.latest_us < waits::BUSY_US;
        let mut is_overdue = is_idle && now_us >= latest_us + SLOW_START_US;
        while let Some(process) = self.runs.iter().position(|run| run.started_us.is_none()) {
            let alive = self.runs.iter().filter(|run| run.is_alive);
            let starting = alive.clone().filter(|run| run.is_starting()).count();
            let starting_max = if is_overdue { SLOW_STARTING_MAX } else { STARTING_MAX };
            if alive.count() >= self.options.jobs || starting >= starting_max {
                break;
            }
            self.runs[process].start(now_us);
            self.commands.push(HostCommand::Start { process });
            is_overdue = false;
        }
        let limits_us = self.runs.iter().filter_map(|run| run.limit_us(&self.options));
        limits_us.fold(probe_us, Micros::min)
    }

    fn judge(&mut self) {
        let checks = self.options.checks.clone();
        let first = checks[0];
        if self.outcomes.is_empty() {
            let Some(outcome) = self.of_runs(first) else { return };
            let has_passed = outcome.result == CheckResult::Pass;
            self.outcomes.push(outcome);
            if !has_passed {
                let skip = |name| CheckOutcome::skip(name, Doubt::FirstFailed { first });
                return self.outcomes.extend(checks[1..].iter().copied().map(skip));
            }
            checks[1..].iter().for_each(|check| self.plan(check));
            let can_judge_jitter = self.options.samples >= waits::SAMPLES_NEEDED;
            if checks.contains(&SURVEYS[0]) || (checks.contains(&SURVEYS[1]) && can_judge_jitter) {
                self.plan_survey(self.options.samples);
            }
        }
        for name in checks {
            if self.outcomes.iter().all(|outcome| outcome.name != name) {
                let outcome = match name {
                    "backoff" | "jitter" => self.of_survey(name),
                    "always-waits" => self.of_pauses(name),
                    "separate-payments" | "unique-keys" => self.of_keys(name),
                    _ => self.of_runs(name),
                };
                self.outcomes.extend(outcome);
            }
        }
    }

    /// In the order of the scripts, so that the same one is blamed each time.
    fn of_runs(&self, name: &'static str) -> Option<CheckOutcome> {
        let mut outcome = CheckOutcome::pass(name);
        let mut runs: Vec<&Run> = self.runs.iter().filter(|run| run.check == name).collect();
        runs.sort_by_key(|run| run.place);
        for run in runs {
            match run.end.as_ref()? {
                End::Failed(offence) => {
                    return Some(CheckOutcome::fail(
                        name,
                        offence.clone(),
                        &run.trace,
                        run.process,
                    ));
                }
                End::Unsettled(doubt) => outcome = CheckOutcome::skip(name, doubt.clone()),
                _ => {}
            }
        }
        Some(outcome)
    }

    /// Each run is another payment. `separate-payments` compares one with the very first, and
    /// `unique-keys` those that start together.
    fn of_keys(&self, name: &'static str) -> Option<CheckOutcome> {
        let outcome = self.of_runs(name)?;
        let is_compared = |run: &&Run| run.check == name || run.process == 0;
        let runs: Vec<&Run> = self.runs.iter().filter(is_compared).collect();
        if outcome.result != CheckResult::Pass {
            return Some(outcome);
        }
        let Some(key) = runs[0].key() else { return Some(CheckOutcome::skip(name, Doubt::NoKey)) };
        for (index, later) in runs.iter().enumerate() {
            let Some(earlier) = runs[..index].iter().find(|run| run.key() == later.key()) else {
                continue;
            };
            if earlier.is_for_same_order(later) {
                return Some(CheckOutcome::skip(name, Doubt::SameOrder));
            }
            let mut trace = earlier.trace.clone();
            trace.append(&later.trace);
            let culprit = Some(earlier.trace.events.len() as u32);
            let failure = CheckOutcome::fail(name, Flaw::KeyShared.into(), &trace, later.process);
            return Some(CheckOutcome { culprit, ..failure });
        }
        if name == "unique-keys" && key.len() < KEY_CHARS_MIN {
            let offence = Flaw::KeyTooShort { length: key.len() }.into();
            let failure = CheckOutcome::fail(name, offence, &runs[0].trace, 0);
            return Some(CheckOutcome { culprit: Some(0), ..failure });
        }
        let differing = |run: &&Run| differing_chars(&key, &run.key().unwrap_or_default());
        if name == "unique-keys"
            && runs.iter().map(differing).all(|count| count <= COUNTED_CHARS_MAX)
        {
            return Some(CheckOutcome::skip(name, Doubt::SimilarKeys));
        }
        Some(outcome)
    }

    fn of_pauses(&self, name: &'static str) -> Option<CheckOutcome> {
        let all: Vec<&Run> = self.runs.iter().filter(|run| run.check == name).collect();
        if all.iter().any(|run| run.end.is_none()) {
            return None;
        }
        let mut outcome = CheckOutcome::pass(name);
        for (first, (_, after)) in OTHER_FAILURES.into_iter().enumerate() {
            let runs = all[first..].iter().step_by(OTHER_FAILURES.len());
            let samples: Vec<_> = runs.map(|run| run.waits_us()).collect();
            match waits::pause(&samples, after, self.lag.high_us()) {
                Ok(Some(flaw)) => return Some(all[first].fail_for_waits(name, flaw)),
                Ok(None) => {}
                Err(doubt) => outcome = CheckOutcome::skip(name, doubt),
            }
        }
        Some(outcome)
    }

    fn of_survey(&mut self, name: &'static str) -> Option<CheckOutcome> {
        let (asked, needed) = (self.options.samples, waits::SAMPLES_NEEDED);
        if name == "jitter" && asked < needed {
            return Some(CheckOutcome::skip(name, Doubt::FewSamples { samples: asked, needed }));
        }
        let runs = self.samples();
        if runs.iter().any(|run| run.end.is_none()) {
            return None;
        }
        let samples: Vec<_> = runs.iter().map(|run| run.waits_us()).collect();
        let lag_us = self.lag.high_us();
        let judged = if name == "jitter" {
            waits::jitter(&samples, lag_us)
        } else {
            waits::growth(&samples, lag_us)
        };
        match judged {
            Ok(None) => Some(CheckOutcome::pass(name)),
            Ok(Some(flaw)) => Some(runs[0].fail_for_waits(name, flaw)),
            Err(Doubt::FewSamples { samples, .. }) if samples < needed => {
                self.plan_survey(needed);
                None
            }
            Err(doubt) => Some(CheckOutcome::skip(name, doubt)),
        }
    }
}
