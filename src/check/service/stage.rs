//! What every check of a service works with: the clock, the instances, the requests and the verdicts.

use std::collections::BTreeMap;
use std::future::poll_fn;
use std::task::Poll;

use super::relay::Relay;
use crate::check::options::Options;
use crate::check::outcome::{CheckOutcome, CheckResult, Doubt, Miscount, Offence};
use crate::check::protocol::{CheckTurn, Event, Hindrance, HostCommand, HostResponse};
use crate::check::trace::Trace;
use crate::grade::{Flaw, SLOW_WORK_US};
use crate::time::{MILLISECOND, Micros};

const LEASE_MIN_US: Micros = 900 * MILLISECOND;
/// Beyond this many, a refusal may be a rate limit or a balance that Riprova itself has used up.
const UNLIMITED_REQUESTS: usize = 30;

/// Why a check goes no further.
pub enum Stop {
    /// The offence is on record.
    Failed,
    Skipped(Doubt),
    Hindered(Hindrance),
}

pub type Flow<T = ()> = Result<T, Stop>;

/// Which of the two instances of the program.
pub type Instance = usize;

pub struct Process {
    pub instance: Instance,
    pub is_listening: bool,
    /// Riprova has killed or paused it, so its exit is no fault.
    pub may_exit: bool,
    pub exit_code: Option<i32>,
}

#[derive(Default)]
pub struct Request {
    /// Which payment or event it carries.
    pub item: usize,
    pub process: usize,
    pub is_open: bool,
    /// `None` while it is open, or if the connection failed.
    pub status: Option<u16>,
    /// The `id` of its answer in the trace.
    pub answer: Option<u32>,
}

pub struct Stage<'a> {
    pub options: &'a Options,
    pub began_us: Micros,
    pub now_us: Micros,
    relay: &'a Relay,
    pub commands: Vec<HostCommand>,
    pub processes: Vec<Process>,
    pub requests: Vec<Request>,
    /// By payment or event.
    pub first_sent_us: BTreeMap<usize, Micros>,
    pub count: Option<u64>,
    pub hindrance: Option<Hindrance>,
    /// The longest that the program has taken from a request to the call that it led to.
    pub reaction_us: Micros,
    /// One of each for every check that has begun. A late effect can still fail an earlier check.
    pub outcomes: Vec<CheckOutcome>,
    pub traces: Vec<Trace>,
    pub ended: usize,
    /// A check that still awaits an effect. The later ones would wait too, or count it as theirs.
    stalled_at: Option<&'static str>,
}

impl<'a> Stage<'a> {
    pub fn new(options: &'a Options, relay: &'a Relay, began_us: Micros) -> Self {
        Self {
            options,
            began_us,
            now_us: began_us,
            relay,
            commands: Vec::new(),
            processes: Vec::new(),
            requests: Vec::new(),
            first_sent_us: BTreeMap::new(),
            count: None,
            hindrance: None,
            reaction_us: 0,
            outcomes: Vec::new(),
            traces: Vec::new(),
            ended: 0,
            stalled_at: None,
        }
    }

    /// The next event, or `None` if `until_us` comes first.
    pub async fn next_event(&mut self, until_us: Micros) -> Option<Event> {
        let relay = self.relay;
        poll_fn(|_| {
            while let Some(at_us) = relay.next_time_us() {
                self.now_us = at_us;
                if at_us >= until_us {
                    return Poll::Ready(None);
                }
                if let Some(event) = relay.take() {
                    return Poll::Ready(Some(event));
                }
            }
            self.hand_over(Some(until_us), None);
            Poll::Pending
        })
        .await
    }

    /// Ends a turn. With no time to wake at, all is over.
    pub fn hand_over(&mut self, wake_us: Option<Micros>, hindrance: Option<Hindrance>) {
        let (commands, ended) = (std::mem::take(&mut self.commands), self.ended);
        let outcomes = (0..ended).map(|check| self.illustrated(check)).collect();
        let tries = self.outcomes.get(ended).map_or(0, |outcome| outcome.tries);
        self.relay.reply(CheckTurn { commands, wake_us, ended, tries, hindrance }, outcomes);
    }

    /// With what followed its offence, which shows what that led to.
    fn illustrated(&self, check: usize) -> CheckOutcome {
        let (outcome, trace) = (self.outcomes[check].clone(), &self.traces[check]);
        match outcome.culprit {
            // A count does not say which request is to blame.
            _ if outcome.miscount.is_some() => {
                CheckOutcome { trace: trace.events.clone(), culprit: None, ..outcome }
            }
            Some(culprit) => CheckOutcome { trace: trace.story_of(culprit), ..outcome },
            None => outcome,
        }
    }

    /// The place of the check under way.
    pub fn check(&self) -> usize {
        self.outcomes.len() - 1
    }

    /// The check under way tries one thing many times, and a failure shows only its own try.
    pub fn begin_rounds(&mut self) {
        let check = self.check();
        self.traces[check].has_rounds = true;
    }

    pub fn tries(&self) -> usize {
        self.outcomes[self.check()].tries
    }

    pub fn count_tries(&mut self, more: usize) {
        let check = self.check();
        self.outcomes[check].tries += more;
    }

    /// `None` for a check that has not begun.
    pub fn result_of(&self, name: &str) -> Option<CheckResult> {
        self.outcomes.iter().find(|outcome| outcome.name == name).map(|outcome| outcome.result)
    }

    pub fn has_failed(&self, name: &str) -> bool {
        self.result_of(name) == Some(CheckResult::Fail)
    }

    pub fn stall(&mut self) {
        self.stalled_at = Some(self.outcomes[self.check()].name);
    }

    /// A check without which no later one can be judged.
    pub fn blocker(&self) -> Option<&'static str> {
        let first = self.options.checks[0];
        self.has_failed(first).then_some(first).or(self.stalled_at)
    }

    /// Once all checks have ended: why there is still no verdict on the program.
    pub fn loose_end(&self) -> Option<Hindrance> {
        let is_outstanding =
            |outcome: &CheckOutcome| outcome.doubt.as_ref().is_some_and(Doubt::is_of_loss);
        let has_failure = self.outcomes.iter().any(|outcome| outcome.offence.is_some());
        (!has_failure && self.outcomes.iter().any(is_outstanding))
            .then_some(Hindrance::EventOutstanding)
    }

    /// The latest event of that check's trace is the culprit. Only its first offence counts.
    pub fn blame(&mut self, check: usize, offence: impl Into<Offence>) {
        self.blame_event(check, offence, self.traces[check].last_id());
    }

    pub fn blame_event(&mut self, check: usize, offence: impl Into<Offence>, culprit: Option<u32>) {
        if self.outcomes[check].result != CheckResult::Fail {
            self.outcomes[check] = CheckOutcome { culprit, ..self.failure(check, offence.into()) };
        }
    }

    fn failure(&self, check: usize, offence: Offence) -> CheckOutcome {
        let process = self.requests.last().map_or(0, |request| request.process);
        CheckOutcome::fail(self.outcomes[check].name, offence, &self.traces[check], process)
    }

    /// Ends the check under way on the evidence of the user's count, which outweighs any other.
    pub fn fail_by_count<T>(&mut self, offence: impl Into<Offence>, due: u64) -> Flow<T> {
        let (check, counted) = (self.check(), self.count.unwrap_or(0));
        let miscount = Some(Miscount { due, counted });
        self.outcomes[check] = CheckOutcome { miscount, ..self.failure(check, offence.into()) };
        Err(Stop::Failed)
    }

    /// Ends the check under way, for what the program has answered.
    pub fn fail<T>(&mut self, offence: impl Into<Offence>) -> Flow<T> {
        if let Some(status @ (429 | 503)) = self.requests.last().and_then(|last| last.status)
            && self.may_have_met_limit()
        {
            return Err(Stop::Skipped(Doubt::RateLimited { status }));
        }
        self.blame(self.check(), offence);
        Err(Stop::Failed)
    }

    /// Ends the check under way, for a new payment that got no further than `status`.
    pub fn fail_refused<T>(&mut self, status: u16) -> Flow<T> {
        if (400..500).contains(&status) && status != 409 && self.may_have_met_limit() {
            return Err(Stop::Skipped(Doubt::RateLimited { status }));
        }
        self.fail(Flaw::Refused { status })
    }

    fn may_have_met_limit(&self) -> bool {
        self.requests.len() > UNLIMITED_REQUESTS
    }

    /// The process that is, or was last, this instance.
    pub fn process(&self, instance: Instance) -> Option<usize> {
        self.processes.iter().rposition(|process| process.instance == instance)
    }

    /// Whatever becomes of those that are still open is not heard.
    pub fn close_requests(&mut self) {
        self.requests.iter_mut().for_each(|request| request.is_open = false);
    }

    pub fn respond(&mut self, call: u32, response: HostResponse) {
        self.commands.push(HostCommand::Respond { call, response });
    }

    /// Notes how long the program took to act on the first request for `item`.
    pub fn time_reaction(&mut self, item: usize) {
        if let Some(sent_us) = self.first_sent_us.get(&item) {
            self.reaction_us = self.reaction_us.max(self.now_us - sent_us);
        }
    }

    /// A call that was held this long may have outlasted a short lease, or met a stalled machine.
    /// Its copy is then no proof of a race.
    pub fn is_overdue(&self, held_since_us: Micros) -> bool {
        self.now_us > held_since_us + (3 * self.reaction_us).clamp(LEASE_MIN_US, SLOW_WORK_US)
    }
}
