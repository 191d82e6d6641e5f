//! What the checks of servers and of receivers do alike: start, kill, send, wait and count.

use super::stage::{Flow, Instance, Process, Request, Stage, Stop};
use crate::check::outcome::{CheckOutcome, CheckResult, Doubt, Offence};
use crate::check::protocol::{Call, Event, Hindrance, HostCommand, HostRequest};
use crate::grade::{CodeFact, Flaw, PATIENCE_US};
use crate::sim::Lane;
use crate::time::{HOUR, MILLISECOND, Micros, SECOND};

/// With no fault in its way, a program may still be warming up, or saving what it has answered.
pub const SETTLE_US: Micros = 5 * SECOND;
/// How long to listen for what must not happen, once all that must happen has.
pub const QUIET_US: Micros = 200 * MILLISECOND;
/// However short the wait is, an answer or a first effect may take this long.
const ANSWER_MIN_US: Micros = 15 * SECOND;
const OVERLAP_MIN_US: Micros = 750 * MILLISECOND;
const POLL_MIN_US: Micros = 250 * MILLISECOND;
/// The host has its own limits for starting, killing and counting.
const HOST_US: Micros = 3 * HOUR;
/// Copies sent in one instant, to find a gap that closes before the program calls out.
pub const BURST: usize = 4;
/// Nothing can hold such a gap open, so it is tried this often, or for this long.
const BURSTS_MAX: usize = 40;
const BURSTS_US: Micros = 3 * SECOND;

/// A POST, but for its address.
pub struct Post {
    pub key: Option<String>,
    pub headers: Vec<(&'static str, String)>,
    pub body: String,
}

pub trait Scene<'a>: Sized {
    fn stage(&self) -> &Stage<'a>;
    fn stage_mut(&mut self) -> &mut Stage<'a>;
    fn into_stage(self) -> Stage<'a>;

    fn play(&mut self, check: &str) -> Flow;
    fn lane(instance: Instance) -> Lane;
    /// Writes the request for a payment or an event, and traces it.
    fn post(&mut self, item: usize, instance: Instance) -> Post;
    fn on_answer(&mut self, request: usize, body: &str);
    fn on_call(&mut self, call: &Call);
    fn on_hang_up(&mut self, call: u32);
    /// Lets go of a call that is being held, and serves the next ones.
    fn release(&mut self);

    /// With no [`Stop`], all is over.
    fn play_all(mut self) -> (Option<Stop>, Stage<'a>) {
        let checks = &self.stage().options.checks;
        let played = checks.iter().try_for_each(|name| self.play_one(name));
        let stop = played.err().or_else(|| self.stage().loose_end().map(Stop::Hindered));
        (stop, self.into_stage())
    }

    fn play_one(&mut self, name: &'static str) -> Flow {
        let stage = self.stage_mut();
        let check = stage.outcomes.len();
        stage.outcomes.push(CheckOutcome::pass(name));
        stage.traces.push(Default::default());
        let played = match stage.blocker() {
            Some(first) => Err(Stop::Skipped(Doubt::FirstFailed { first })),
            None => self.play(name).and_then(|()| self.pause(QUIET_US)),
        };
        match played {
            Err(Stop::Skipped(doubt)) if !self.stage().has_failed(name) => {
                let outcome = &mut self.stage_mut().outcomes[check];
                *outcome =
                    CheckOutcome { culprit: outcome.culprit, ..CheckOutcome::skip(name, doubt) };
            }
            Ok(()) | Err(Stop::Failed | Stop::Skipped(_)) => {}
            Err(stop) => return Err(stop),
        }
        // A check that stopped early leaves work behind, which must not reach into the next.
        self.release();
        let requests = self.stage().requests.len();
        self.listen(SETTLE_US, |scene| (0..requests).all(|request| !scene.is_open(request)))?;
        // A late effect can still fail an earlier check, but only while Riprova listens.
        if check + 1 == self.stage().options.checks.len() && !self.stage().options.is_running {
            self.listen(self.aftermath_us(), |_| false)?;
        }
        self.stage_mut().requests.iter_mut().for_each(|request| request.is_open = false);
        self.stage_mut().ended += 1;
        Ok(())
    }

    /// Handles events until `is_over` holds, and says whether it did in time.
    fn listen(&mut self, within_us: Micros, is_over: impl Fn(&Self) -> bool) -> Flow<bool> {
        let until_us = self.stage().now_us + within_us;
        loop {
            if let Some(hindrance) = self.stage_mut().hindrance.take() {
                return Err(Stop::Hindered(hindrance));
            }
            if is_over(self) {
                return Ok(true);
            }
            let Some(event) = self.stage_mut().next_event(until_us)? else { return Ok(false) };
            self.handle(event);
        }
    }

    /// Like [`Self::listen`], but an offence ends the check.
    fn wait(&mut self, within_us: Micros, is_over: impl Fn(&Self) -> bool) -> Flow<bool> {
        let check = self.stage().check();
        let has_failed = |scene: &Self| scene.stage().outcomes[check].result == CheckResult::Fail;
        let was_in_time = self.listen(within_us, |scene| has_failed(scene) || is_over(scene))?;
        if has_failed(self) { Err(Stop::Failed) } else { Ok(was_in_time) }
    }

    fn pause(&mut self, pause_us: Micros) -> Flow {
        self.wait(pause_us, |_| false).map(drop)
    }

    /// Before asking again. The longer it has lasted, the more rarely.
    fn pause_since(&mut self, began_us: Micros) -> Flow {
        self.pause(POLL_MIN_US.max((self.stage().now_us - began_us) / 12))
    }

    fn handle(&mut self, event: &Event) {
        let stage = self.stage_mut();
        match *event {
            Event::Listening { process } => stage.processes[process].is_listening = true,
            Event::Exited { process, code } => {
                stage.processes[process].exit_code = Some(code);
                if stage.check() == 0 {
                    stage.hindrance = Some(Hindrance::Crashed { process, code });
                } else if !stage.processes[process].is_killed {
                    let (check, lane) =
                        (stage.check(), Self::lane(stage.processes[process].instance));
                    let status = u16::try_from(code).ok();
                    stage.traces[check].add_to_story(
                        stage.now_us,
                        lane,
                        CodeFact::Returned { status },
                    );
                    stage.blame(check, Offence::Exited { code });
                    stage.outcomes[check].process = Some(process);
                }
            }
            Event::Answered { request, status, ref body } if stage.requests[request].is_open => {
                (stage.requests[request].is_open, stage.requests[request].status) = (false, status);
                if let (0, Some(status @ (300..400 | 404 | 405))) = (request, status) {
                    stage.hindrance = Some(Hindrance::NoRoute { status });
                }
                self.on_answer(request, body);
            }
            Event::Answered { .. } => {}
            Event::Called(ref call) => self.on_call(call),
            Event::HungUp { call } => self.on_hang_up(call),
            Event::Counted { count } => stage.count = Some(count),
        }
    }

    /// Starts the instance unless it runs, as a supervisor would after a crash.
    fn running(&mut self, instance: Instance) -> Flow<usize> {
        let stage = self.stage_mut();
        let alive = stage.process(instance).filter(|&at| stage.processes[at].exit_code.is_none());
        let process = alive.unwrap_or(stage.processes.len());
        if alive.is_none() {
            let is_listening = stage.options.is_running;
            stage.processes.push(Process {
                instance,
                is_listening,
                is_killed: false,
                exit_code: None,
            });
            stage.commands.extend((!is_listening).then_some(HostCommand::Start { process }));
        }
        self.listen(HOST_US, |scene| scene.stage().processes[process].is_listening)?;
        Ok(process)
    }

    fn kill(&mut self, instance: Instance) -> Flow {
        let process = self.running(instance)?;
        self.stage_mut().processes[process].is_killed = true;
        self.stage_mut().commands.push(HostCommand::Kill { process });
        self.listen(HOST_US, |scene| scene.stage().processes[process].exit_code.is_some()).map(drop)
    }

    fn needs_control(&self) -> Flow {
        if self.stage().options.is_running {
            Err(Stop::Skipped(Doubt::NeedsControl))
        } else {
            Ok(())
        }
    }

    fn send(&mut self, item: usize, instance: Instance) -> Flow<usize> {
        Ok(self.send_together(item, &[instance])?[0])
    }

    /// A copy to each of `instances`.
    fn send_together(&mut self, item: usize, instances: &[Instance]) -> Flow<Vec<usize>> {
        let processes: Vec<_> =
            instances.iter().map(|&instance| self.running(instance)).collect::<Flow<_>>()?;
        let mut requests = Vec::new();
        for (&instance, process) in instances.iter().zip(processes) {
            let Post { key, headers, body } = self.post(item, instance);
            let stage = self.stage_mut();
            let (request, sent_us) = (stage.requests.len(), stage.now_us);
            stage.requests.push(Request { item, process, sent_us, is_open: true, status: None });
            requests.push(HostRequest { request, process, key, headers, body });
        }
        let sent = requests.iter().map(|sent| sent.request).collect();
        self.stage_mut().commands.push(HostCommand::Send { requests });
        Ok(sent)
    }

    /// Plays `burst` again and again, each time with a new payment or event.
    fn keep_bursting(&mut self, burst: impl Fn(&mut Self) -> Flow) -> Flow {
        let until_us = self.stage().now_us + BURSTS_US;
        for _ in 0..BURSTS_MAX {
            if self.stage().now_us < until_us {
                burst(self)?;
            }
        }
        Ok(())
    }

    fn is_open(&self, request: usize) -> bool {
        self.stage().requests[request].is_open
    }

    fn patience_us(&self) -> Micros {
        self.stage().options.wait_us.max(ANSWER_MIN_US)
    }

    /// The request's status, or `None` if the connection failed.
    fn answer(&mut self, request: usize) -> Flow<Option<u16>> {
        let within_us = self.patience_us();
        if !self.wait(within_us, |scene| !scene.is_open(request))? {
            return self.stage_mut().fail(Flaw::NoAnswer { within_us });
        }
        Ok(self.stage().requests[request].status)
    }

    /// Sends until `is_final` accepts a status, or `within_us` is over. Gives the last request.
    /// A program may also hold a request for all that time, until a lease lapses.
    fn insist(
        &mut self,
        (item, instance): (usize, Instance),
        within_us: Micros,
        is_final: impl Fn(u16) -> bool,
    ) -> Flow<usize> {
        let began_us = self.stage().now_us;
        loop {
            let request = self.send(item, instance)?;
            let is_answered = self.wait(self.patience_us(), |scene| !scene.is_open(request))?;
            let Stage { requests, now_us, .. } = self.stage();
            let is_late = *now_us >= began_us + within_us;
            if !is_answered || is_late || requests[request].status.is_some_and(&is_final) {
                return Ok(request);
            }
            self.pause_since(began_us)?;
        }
    }

    /// The status of a request that was owed an answer.
    fn status(&mut self, request: usize) -> Flow<u16> {
        let Request { is_open, status, .. } = self.stage().requests[request];
        match status {
            Some(status) => Ok(status),
            None if is_open => {
                let within_us = self.patience_us();
                self.stage_mut().fail(Flaw::NoAnswer { within_us })
            }
            None => {
                // If it has exited, that says more.
                self.pause(SECOND)?;
                self.stage_mut().fail(Offence::HungUp)
            }
        }
    }

    /// Whether a wait that ran out is a failure. The code lab's patience outlasts any lease.
    fn is_wait_enough(&self) -> bool {
        let options = self.stage().options;
        options.is_wait_binding || options.wait_us >= PATIENCE_US
    }

    /// After a fault, the program still has no final answer.
    fn stuck(&mut self, request: usize) -> Flow {
        let status = self.stage().requests[request].status.unwrap_or(0);
        let within_us = self.stage().options.wait_us;
        if self.is_wait_enough() {
            return self.stage_mut().fail(Offence::NeverFinal { status, within_us });
        }
        Err(Stop::Skipped(Doubt::StillClaimed { status, after_us: within_us }))
    }

    /// How long to hold a call while a copy has its chance. A program that waits for the first
    /// copy shows nothing meanwhile, so this is the one place where time must decide. Too short a
    /// time could only miss a race, never invent one.
    fn overlap_us(&self) -> Micros {
        OVERLAP_MIN_US + 2 * self.stage().reaction_us
    }

    /// How long an effect that must not come could take, by the slowest that has come.
    fn aftermath_us(&self) -> Micros {
        QUIET_US + 2 * self.stage().reaction_us
    }

    /// How many effects the user's command counts.
    fn count(&mut self) -> Flow<u64> {
        self.stage_mut().count = None;
        self.stage_mut().commands.push(HostCommand::Count);
        self.listen(HOST_US, |scene| scene.stage().count.is_some())?;
        Ok(self.stage().count.unwrap_or(0))
    }

    /// Counts until there are `expected` effects, or there has been no new one for `within_us`.
    fn count_up_to(&mut self, expected: u64, within_us: Micros) -> Flow<u64> {
        let (mut highest, mut risen_us) = (0, self.stage().now_us);
        loop {
            let count = self.count()?;
            if count > highest {
                (highest, risen_us) = (count, self.stage().now_us);
            }
            if count >= expected || self.stage().now_us >= risen_us + within_us {
                return Ok(count);
            }
            self.pause_since(risen_us)?;
        }
    }

    /// For a program that runs already: the count must go from `before` to `expected`.
    /// It must then stay there for `quiet_us`. This says whether it got there.
    fn audit_count(
        &mut self,
        (before, expected): (u64, u64),
        quiet_us: Micros,
        too_many: impl Into<Offence>,
    ) -> Flow<bool> {
        let began_us = self.stage().now_us;
        self.count_up_to(expected, self.stage().options.wait_us)?;
        let stage = self.stage_mut();
        if expected == before + 1 {
            stage.reaction_us = stage.reaction_us.max(stage.now_us - began_us);
        }
        self.pause(quiet_us)?;
        match self.count()? {
            after if after == expected => Ok(true),
            // The count itself is then in doubt.
            after if self.stage().check() == 0 || after < before => {
                Err(Stop::Hindered(Hindrance::OddCount { before, after }))
            }
            after if after < expected => Ok(false),
            _ => self.stage_mut().fail_by_count(too_many, expected),
        }
    }
}

/// Puts each value in place of its `{{name}}`.
pub fn fill(template: &str, values: &[(&str, &str)]) -> String {
    let put = |text: String, (name, value): &(&str, &str)| text.replace(&placeholder(name), value);
    values.iter().fold(template.to_owned(), put)
}

pub fn placeholder(name: &str) -> String {
    ["{{", name, "}}"].concat()
}
