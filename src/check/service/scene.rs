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

/// A POST, but for its address.
pub struct Post {
    pub key: Option<String>,
    pub headers: Vec<(&'static str, String)>,
    pub body: String,
}

pub trait Scene<'a>: Sized {
    fn stage(&self) -> &Stage<'a>;
    fn stage_mut(&mut self) -> &mut Stage<'a>;

    async fn play(&mut self, check: &str) -> Flow;
    fn lane(instance: Instance) -> Lane;
    /// Writes the request for a payment or an event, and traces it.
    fn post(&mut self, item: usize, instance: Instance) -> Post;
    fn on_answer(&mut self, request: usize, body: &str);
    fn on_call(&mut self, call: &Call);
    fn on_hang_up(&mut self, call: u32);
    fn is_holding(&self) -> bool;
    /// Lets go of a call that is being held, and serves the next ones.
    fn release(&mut self);

    async fn play_all(mut self) {
        for name in &self.stage().options.checks {
            if let Err(Stop::Hindered(hindrance)) = self.play_one(name).await {
                return self.stage_mut().hand_over(None, Some(hindrance));
            }
        }
        let hindrance = self.stage().loose_end();
        self.stage_mut().hand_over(None, hindrance);
    }

    async fn play_one(&mut self, name: &'static str) -> Flow {
        let stage = self.stage_mut();
        let check = stage.outcomes.len();
        stage.outcomes.push(CheckOutcome::pass(name));
        stage.traces.push(Default::default());
        let played = async {
            if let Some(first) = self.stage().blocker() {
                return Err(Stop::Skipped(Doubt::FirstFailed { first }));
            }
            self.play(name).await?;
            self.pause(QUIET_US).await
        };
        match played.await {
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
        self.listen(SETTLE_US, |scene| (0..requests).all(|request| !scene.is_open(request)))
            .await?;
        // A late effect can still fail an earlier check, but only while Riprova listens. A count
        // would take one that a failure has left behind for the next check's.
        let (options, has_failed) = (self.stage().options, self.stage().has_failed(name));
        let is_last = check + 1 == options.checks.len();
        if (options.is_running && has_failed) || (!options.is_running && is_last) {
            self.listen(self.aftermath_us(), |_| false).await?;
        }
        self.stage_mut().close_requests();
        self.stage_mut().ended += 1;
        Ok(())
    }

    /// Handles events until `is_over` holds, and says whether it did in time.
    async fn listen(&mut self, within_us: Micros, is_over: impl Fn(&Self) -> bool) -> Flow<bool> {
        let until_us = self.stage().now_us + within_us;
        loop {
            if let Some(hindrance) = self.stage_mut().hindrance.take() {
                return Err(Stop::Hindered(hindrance));
            }
            if is_over(self) {
                return Ok(true);
            }
            let Some(event) = self.stage_mut().next_event(until_us).await else { return Ok(false) };
            self.handle(&event);
        }
    }

    /// Like [`Self::listen`], but an offence ends the check.
    async fn wait(&mut self, within_us: Micros, is_over: impl Fn(&Self) -> bool) -> Flow<bool> {
        let check = self.stage().check();
        let has_failed = |scene: &Self| scene.stage().outcomes[check].result == CheckResult::Fail;
        let was_in_time =
            self.listen(within_us, |scene| has_failed(scene) || is_over(scene)).await?;
        if has_failed(self) { Err(Stop::Failed) } else { Ok(was_in_time) }
    }

    async fn pause(&mut self, pause_us: Micros) -> Flow {
        self.wait(pause_us, |_| false).await.map(drop)
    }

    /// Before asking again. The longer it has lasted, the more rarely.
    async fn pause_since(&mut self, began_us: Micros) -> Flow {
        self.pause(POLL_MIN_US.max((self.stage().now_us - began_us) / 12)).await
    }

    fn handle(&mut self, event: &Event) {
        let stage = self.stage_mut();
        match *event {
            Event::Listening { process } => stage.processes[process].is_listening = true,
            Event::Exited { process, code } => {
                stage.processes[process].exit_code = Some(code);
                if stage.check() == 0 {
                    stage.hindrance = Some(Hindrance::Crashed { process, code });
                } else if !stage.processes[process].may_exit {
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
                let stage = self.stage_mut();
                stage.requests[request].answer = stage.traces[stage.check()].last_id();
            }
            Event::Answered { .. } => {}
            Event::Called(ref call) => self.on_call(call),
            Event::HungUp { call } => self.on_hang_up(call),
            Event::Counted { count } => stage.count = Some(count),
        }
    }

    /// Starts the instance unless it runs, as a supervisor would after a crash.
    async fn running(&mut self, instance: Instance) -> Flow<usize> {
        let stage = self.stage_mut();
        let alive = stage.process(instance).filter(|&at| stage.processes[at].exit_code.is_none());
        let process = alive.unwrap_or(stage.processes.len());
        if alive.is_none() {
            let is_listening = stage.options.is_running;
            stage.processes.push(Process {
                instance,
                is_listening,
                may_exit: false,
                exit_code: None,
            });
            stage.commands.extend((!is_listening).then_some(HostCommand::Start { process }));
        }
        self.listen(HOST_US, |scene| scene.stage().processes[process].is_listening).await?;
        Ok(process)
    }

    async fn kill(&mut self, instance: Instance) -> Flow {
        let process = self.running(instance).await?;
        self.stage_mut().processes[process].may_exit = true;
        self.stage_mut().commands.push(HostCommand::Kill { process });
        self.listen(HOST_US, |scene| scene.stage().processes[process].exit_code.is_some())
            .await
            .map(drop)
    }

    fn needs_control(&self) -> Flow {
        if self.stage().options.is_running {
            Err(Stop::Skipped(Doubt::NeedsControl))
        } else {
            Ok(())
        }
    }

    async fn send(&mut self, item: usize, instance: Instance) -> Flow<usize> {
        Ok(self.send_together(&[(item, instance)]).await?[0])
    }

    /// Each item twice, in the same order. An instance that falls behind finds them taken and
    /// catches up, so the two keep meeting at one key, however they started.
    async fn send_pairs(&mut self, items: &[usize], other: Instance) -> Flow<Vec<usize>> {
        let copies: Vec<_> = items.iter().flat_map(|&item| [(item, 0), (item, other)]).collect();
        let requests = self.send_together(&copies).await?;
        self.wait(self.patience_us(), |scene| scene.are_answered(&requests)).await?;
        Ok(requests)
    }

    async fn send_together(&mut self, copies: &[(usize, Instance)]) -> Flow<Vec<usize>> {
        let mut processes = Vec::new();
        for &(_, instance) in copies {
            processes.push(self.running(instance).await?);
        }
        let open = |(&(item, _), process)| self.open_request(item, process);
        let requests: Vec<_> = copies.iter().zip(processes).map(open).collect();
        let sent = requests.iter().map(|sent| sent.request).collect();
        self.stage_mut().commands.push(HostCommand::Send { requests });
        Ok(sent)
    }

    /// Puts a request on record. It is for the caller to have it sent.
    fn open_request(&mut self, item: usize, process: usize) -> HostRequest {
        let instance = self.stage().processes[process].instance;
        let Post { key, headers, body } = self.post(item, instance);
        let stage = self.stage_mut();
        let request = stage.requests.len();
        stage.first_sent_us.entry(item).or_insert(stage.now_us);
        stage.requests.push(Request { item, process, is_open: true, ..Request::default() });
        HostRequest { request, process, key, headers, body }
    }

    fn is_open(&self, request: usize) -> bool {
        self.stage().requests[request].is_open
    }

    fn are_answered(&self, requests: &[usize]) -> bool {
        !requests.iter().any(|&request| self.is_open(request))
    }

    fn patience_us(&self) -> Micros {
        self.stage().options.wait_us.max(ANSWER_MIN_US)
    }

    /// The request's status, or `None` if the connection failed.
    async fn answer(&mut self, request: usize) -> Flow<Option<u16>> {
        let within_us = self.patience_us();
        if !self.wait(within_us, |scene| !scene.is_open(request)).await? {
            return self.stage_mut().fail(Flaw::NoAnswer { within_us });
        }
        Ok(self.stage().requests[request].status)
    }

    /// Sends `copies` together until `is_final` accepts a status, a call is held or `within_us` is
    /// over. Of the last copies, it gives one that is final or still open, if any is. A program may
    /// keep a request open for all that time, until a lease lapses.
    async fn insist(
        &mut self,
        copies: &[(usize, Instance)],
        within_us: Micros,
        is_final: impl Fn(u16) -> bool,
    ) -> Flow<usize> {
        let began_us = self.stage().now_us;
        loop {
            let requests = self.send_together(copies).await?;
            let has_news = |scene: &Self| scene.are_answered(&requests) || scene.is_holding();
            self.wait(self.patience_us(), has_news).await?;
            let is_telling = |&request: &usize| {
                self.is_open(request)
                    || self.stage().requests[request].status.is_some_and(&is_final)
            };
            let telling = requests.iter().copied().find(is_telling);
            if telling.is_some() || self.is_holding() || self.stage().now_us >= began_us + within_us
            {
                return Ok(telling.unwrap_or(requests[0]));
            }
            self.pause_since(began_us).await?;
        }
    }

    /// The status of a request that was owed an answer.
    async fn status(&mut self, request: usize) -> Flow<u16> {
        let Request { is_open, status, .. } = self.stage().requests[request];
        match status {
            Some(status) => Ok(status),
            None if is_open => {
                let within_us = self.patience_us();
                self.stage_mut().fail(Flaw::NoAnswer { within_us })
            }
            None => {
                // If it has exited, that says more.
                self.pause(SECOND).await?;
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
    async fn count(&mut self) -> Flow<u64> {
        self.stage_mut().count = None;
        self.stage_mut().commands.push(HostCommand::Count);
        self.listen(HOST_US, |scene| scene.stage().count.is_some()).await?;
        Ok(self.stage().count.unwrap_or(0))
    }

    /// Counts until there are `expected` effects, or there has been no new one for `within_us`.
    async fn count_up_to(&mut self, expected: u64, within_us: Micros) -> Flow<u64> {
        let (mut highest, mut risen_us) = (0, self.stage().now_us);
        loop {
            let count = self.count().await?;
            if count > highest {
                (highest, risen_us) = (count, self.stage().now_us);
            }
            if count >= expected || self.stage().now_us >= risen_us + within_us {
                return Ok(count);
            }
            self.pause_since(risen_us).await?;
        }
    }

    /// For a program that runs already: the count must go from `before` to `expected`.
    /// It must then stay there for `quiet_us`. This says whether it got there.
    async fn audit_count(
        &mut self,
        (before, expected): (u64, u64),
        quiet_us: Micros,
        too_many: impl Into<Offence>,
    ) -> Flow<bool> {
        let began_us = self.stage().now_us;
        self.count_up_to(expected, self.stage().options.wait_us).await?;
        let stage = self.stage_mut();
        if expected == before + 1 {
            stage.reaction_us = stage.reaction_us.max(stage.now_us - began_us);
        }
        self.pause(quiet_us).await?;
        match self.count().await? {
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
