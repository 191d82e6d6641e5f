//! The learner's client in a scene: calls it, and answers its attempts as a script says.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use super::operation::{ATTEMPTS_MAX, Attempt, Heard, Operation, Success};
use super::script::{RetryAfter, Script, Step, Suite};
use crate::actors::customer::{CUSTOMER, REQUEST, RESPONSE};
use crate::grade::draws::Draws;
use crate::grade::ending::Ending;
use crate::grade::fact::{CodeFact, Fact};
use crate::grade::flaw::{Clue, Flaw, Setback};
use crate::grade::harness::{Harness, Services, Task, Ticket, Variant};
use crate::grade::protocol::{CodeRequest, EPOCH_US, Entry, HttpRequest, Settlement};
use crate::labs::payments::SERVER;
use crate::retry::parse_retry_after;
use crate::sim::{Fault, Lane, Leg, Site};
use crate::time::{HOUR, MILLISECOND, Micros, SECOND, duration, micros};

/// When a message is lost, `fetch` rejects after this long.
const RESET_US: Micros = 500 * MILLISECOND;
/// The tasks say that an answer can take a second.
const SLOW_US: Micros = 900 * MILLISECOND;
/// The longest timeout that a client may have.
pub const TIMEOUT_MAX_US: Micros = 60 * SECOND;
/// How many waits a survey looks at.
pub const WAITS_SAMPLED: usize = 6;

/// What a client exercise's server does, when the script lets it.
pub trait Api {
    /// How the operation with this number is called.
    fn entry(&self, number: u32, script: &Script) -> Entry;

    /// What is wrong with the request itself.
    fn inspect(&self, operation: &Operation, request: &HttpRequest) -> Option<Flaw>;

    /// The request in the trace.
    fn describe(&self, operation: &Operation, request: &HttpRequest) -> Fact;

    fn work(self: Rc<Self>, operation: Rc<Operation>, request: HttpRequest) -> Task<Served>;

    /// What is wrong with the ending, beyond the rules for every client.
    fn inspect_ending(&self, _: &Operation, _: &Ending) -> Option<Flaw> {
        None
    }

    /// The ending in the trace.
    fn conclude(&self, harness: &Harness, operation: &Operation, ending: &Ending) {
        harness.note_ending(CUSTOMER, operation.number, ending);
    }
}

/// A response on its way back.
pub struct Served {
    pub status: u16,
    pub retry_after: Option<String>,
    /// For a success: a word that only this body has, and the body.
    pub content: Option<(String, String)>,
    /// For the trace, if a lab has a fact of its own for it.
    pub fact: Option<Fact>,
}

impl Served {
    pub fn bare(status: u16) -> Self {
        Self { status, retry_after: None, content: None, fact: None }
    }
}

pub struct Client {
    pub harness: Rc<Harness>,
    api: Rc<dyn Api>,
    /// That a message is lost, apart from the script.
    pub loss_chance: Cell<f64>,
    operations: RefCell<Vec<Rc<Operation>>>,
}

impl Client {
    pub fn new(harness: &Rc<Harness>, api: Rc<dyn Api>) -> Rc<Self> {
        let (loss_chance, operations) = Default::default();
        let client = Rc::new(Self { harness: harness.clone(), api, loss_chance, operations });
        harness.supply(client.clone());
        client
    }

    /// One call, with this case's script and typical luck.
    pub fn play(self: Rc<Self>, suite: &Suite) -> Task {
        let Variant { sample, samples, .. } = self.harness.variant;
        self.harness.draws.set(Draws::Spread { sample, samples });
        let script = suite.script(self.harness.case());
        self.play_rounds(vec![vec![script]])
    }

    /// In one page: the rounds one after another, and the calls of a round at the same instant.
    pub fn play_rounds(self: Rc<Self>, rounds: Vec<Vec<Script>>) -> Task {
        Box::pin(async move {
            let process = self.harness.boot().await;
            for scripts in rounds {
                let was_outage = scripts.iter().any(|script| script.repeats);
                let call = |script| self.clone().operate(process, script);
                self.harness.together(scripts.into_iter().map(call).collect()).await;
                // Stray attempts show up meanwhile, and a circuit breaker has time to close.
                self.harness.world.sleep(if was_outage { 300 * SECOND } else { 2 * SECOND }).await;
            }
        })
    }

    /// Calls the learner's function once, and judges how it ends.
    pub fn operate(self: Rc<Self>, process: u32, script: Script) -> Task {
        Box::pin(async move {
            let (harness, number) = (&self.harness, self.operations.borrow().len() as u32 + 1);
            let entry = self.api.entry(number, &script);
            let (call, began_us) = (harness.next_call(), harness.world.now_us());
            let operation = Rc::new(Operation::new(number, call, script, began_us));
            self.operations.borrow_mut().push(operation.clone());
            if operation.script.step(0) == Step::CancelBefore {
                operation.is_cancelled.set(true);
                self.note(&operation, CodeFact::Cancelled);
            }
            harness.world.spawn(watch(harness.clone(), call));

            let ending = harness.call(process, Some(number), entry).await;
            self.api.conclude(harness, &operation, &ending);
            self.gather_clues(&operation, &ending);
            let flaw = operation.flaw_in_ending(&ending, harness.world.now_us());
            if let Some(flaw) = flaw.or_else(|| self.api.inspect_ending(&operation, &ending)) {
                harness.fail(flaw);
            }
        })
    }

    fn gather_clues(&self, operation: &Operation, ending: &Ending) {
        let is_returned = |Success { proof, .. }| ending.returned_words().any(|word| word == proof);
        match operation.attempts.borrow().last().map(|attempt| &attempt.heard) {
            Some(&Some(Heard { asked_us: asked_us @ 1.., .. })) => {
                self.harness.suspect(Clue::ShortHint { asked_us });
            }
            None if self
                .operations
                .borrow()
                .iter()
                .filter_map(|it| it.success())
                .any(is_returned) =>
            {
                self.harness.suspect(Clue::SharedResult);
            }
            _ => {}
        }
    }

    fn operation(&self, ticket: &Ticket) -> Option<Rc<Operation>> {
        self.operations.borrow().get(ticket.origin.subject? as usize - 1).cloned()
    }

    fn note(&self, operation: &Operation, fact: CodeFact) {
        self.harness.note(CUSTOMER, operation.number, fact);
    }

    async fn attempt(
        &self,
        operation: Rc<Operation>,
        ticket: Rc<Ticket>,
        request: HttpRequest,
    ) -> Settlement {
        let (harness, world) = (&self.harness, &self.harness.world);
        let (index, sent_us) = (operation.attempts.borrow().len(), world.now_us());
        let (step, waited_us) = (operation.script.step(index), operation.waited_us(sent_us));
        if let Some(wait_us) = waited_us {
            self.note(&operation, CodeFact::Waited { wait_us });
        }
        let attempt = Attempt {
            ticket: ticket.id,
            request: request.clone(),
            sent_us,
            waited_us,
            heard: None,
        };
        operation.attempts.borrow_mut().push(attempt);

        let site = world.next_site(REQUEST, operation.number);
        let fact = self.api.describe(&operation, &request);
        let transit_us = self.send(site, (CUSTOMER, SERVER), step == Step::LoseRequest, fact);
        self.judge_attempt(&operation, &request);
        let served = match transit_us {
            Some(transit_us) => {
                world.sleep(transit_us).await;
                Some(self.answer(&operation, &ticket, step, request).await)
            }
            None => None,
        };
        let served = served.filter(|_| step != Step::DropWhileWorking);
        let is_dropped = step == Step::LoseResponse;
        let transit_us =
            served.as_ref().and_then(|Served { status, retry_after, fact, .. }| {
                let plain =
                    CodeFact::Response { status: *status, retry_after: retry_after.clone() };
                let fact = fact.clone().unwrap_or(plain.into());
                self.send(Site { name: RESPONSE, ..site }, (SERVER, CUSTOMER), is_dropped, fact)
            });
        world.sleep(transit_us.unwrap_or(RESET_US)).await;

        let arrived = served.filter(|_| transit_us.is_some());
        let (heard, settlement) = arrival(arrived, step, world.now_us());
        if harness.awaits(&ticket) {
            match heard.result {
                Err(Setback::NetworkError) => self.note(&operation, CodeFact::NetworkError),
                Err(_) if step == Step::StallBody => self.note(&operation, CodeFact::Stalls),
                Err(Setback::CutOff) => self.note(&operation, CodeFact::CutOff),
                _ => {}
            }
            operation.attempts.borrow_mut()[index].heard = Some(heard);
        }
        if step == Step::CancelAfter {
            let (harness, operation) = (harness.clone(), operation.clone());
            world.spawn(async move { cancel(&harness, &operation, 1).await });
        }
        settlement
    }

    /// How long the message takes, unless it is lost.
    fn send(
        &self,
        site: Site,
        (from, to): (Lane, Lane),
        is_lost: bool,
        fact: Fact,
    ) -> Option<Micros> {
        let risks = vec![(Fault::Lose, if is_lost { 1.0 } else { self.loss_chance.get() })];
        let leg = Leg { name: site.name, from, to, risks };
        self.harness.world.send(&leg, site, RESET_US, fact).first().copied()
    }

    fn judge_attempt(&self, operation: &Operation, request: &HttpRequest) {
        let (harness, attempts) = (&self.harness, operation.attempts.borrow().len());
        if let Some(flaw) = self.api.inspect(operation, request) {
            harness.halt(flaw);
        } else if let Some(flaw) = operation.flaw_in_retry() {
            harness.halt(flaw);
        } else if attempts > ATTEMPTS_MAX as usize {
            harness.halt(Flaw::EndlessRetries { attempts: ATTEMPTS_MAX });
        } else if operation.script.repeats
            && harness.variant.samples > 1
            && attempts > WAITS_SAMPLED
        {
            harness.finish();
        }
    }

    async fn answer(
        &self,
        operation: &Rc<Operation>,
        ticket: &Rc<Ticket>,
        step: Step,
        request: HttpRequest,
    ) -> Served {
        let (harness, world) = (&self.harness, &self.harness.world);
        let hinted = |status, hint: RetryAfter| Served {
            retry_after: Some(hint.header(world.now_us())),
            ..Served::bare(status)
        };
        let work = || self.api.clone().work(operation.clone(), request.clone());
        match step {
            Step::Fail(status) => Served::bare(status),
            Step::Hint(status, hint) => hinted(status, hint),
            Step::CancelAfter => hinted(503, RetryAfter::Seconds(2)),
            Step::FailAfterWork(status) => {
                work().await;
                Served::bare(status)
            }
            // The diagram must not show a receipt that never arrives.
            Step::CutBody | Step::StallBody => Served { fact: None, ..work().await },
            Step::DropWhileWorking => {
                let served = work().await;
                harness.note(SERVER, operation.number, CodeFact::StillWorking);
                served
            }
            Step::ServeSlowly => {
                world.sleep(SLOW_US).await;
                work().await
            }
            Step::Hang => {
                let attempts = operation.attempts.borrow().len();
                work().await;
                harness.note(SERVER, operation.number, CodeFact::Hangs);
                let has_signal = operation.script.cancels();
                let flaw = Flaw::NoTimeout { after_us: TIMEOUT_MAX_US, has_signal };
                self.keep_waiting(operation, ticket, attempts, flaw).await
            }
            Step::CancelDuring => {
                cancel(harness, operation, 20 * MILLISECOND).await;
                world.sleep(100 * MILLISECOND).await;
                if harness.awaits(ticket) {
                    harness.halt(Flaw::CancelIgnored);
                }
                std::future::pending().await
            }
            _ => work().await,
        }
    }

    /// Never answers. It is a `flaw` if the code still waits, with no attempt beyond `attempts`.
    async fn keep_waiting<T>(
        &self,
        operation: &Operation,
        ticket: &Rc<Ticket>,
        attempts: usize,
        flaw: Flaw,
    ) -> T {
        let harness = &self.harness;
        harness.world.sleep(TIMEOUT_MAX_US + SECOND).await;
        let has_moved_on = operation.attempts.borrow().len() > attempts;
        if harness.awaits(ticket) && harness.is_open(operation.call) && !has_moved_on {
            harness.halt(flaw);
        }
        std::future::pending().await
    }
}

impl Services for Client {
    fn serve(self: Rc<Self>, ticket: Rc<Ticket>, request: CodeRequest) -> Task<Settlement> {
        Box::pin(async move {
            match (self.operation(&ticket), request) {
                (Some(operation), CodeRequest::Fetch { http }) => {
                    return self.attempt(operation, ticket, http).await;
                }
                (Some(operation), CodeRequest::StalledBody) => {
                    let attempts = operation.attempts.borrow().len();
                    if let Some(attempt) = operation.attempts.borrow_mut().last_mut() {
                        attempt.ticket = ticket.id;
                    }
                    let flaw = Flaw::NoBodyTimeout { after_us: TIMEOUT_MAX_US };
                    return self.keep_waiting(&operation, &ticket, attempts, flaw).await;
                }
                (Some(operation), CodeRequest::AbortedFetch) => {
                    self.note(&operation, CodeFact::NotSent);
                    if !operation.is_cancelled.get() {
                        self.harness.suspect(Clue::SpentSignal);
                    } else if operation.has_seen_cancel.replace(true) {
                        self.harness.halt(Flaw::RetriedAfterCancel);
                    }
                }
                _ => {}
            }
            Settlement::Done
        })
    }

    fn withdraw(&self, ticket: &Ticket) {
        let Some(operation) = self.operation(ticket) else { return };
        let mut attempts = operation.attempts.borrow_mut();
        let Some(attempt) = attempts.iter_mut().find(|attempt| attempt.ticket == ticket.id) else {
            return;
        };
        // A body that is given up on stays a success that was cut off.
        let result = attempt.heard.take().map_or(Err(Setback::Timeout), |heard| heard.result);
        let at_us = self.harness.world.now_us();
        attempt.heard = Some(Heard { at_us, result, retry_after: None, asked_us: 0 });
        operation.has_seen_cancel.set(operation.is_cancelled.get());
        self.note(&operation, CodeFact::Aborted);
    }
}

/// No caller waits an hour.
async fn watch(harness: Rc<Harness>, call: u32) {
    harness.world.sleep(HOUR).await;
    if harness.is_open(call) {
        let still_waiting = Flaw::StillWaiting { after_us: HOUR };
        harness.halt(if harness.has_hanging_call() { Flaw::NeverSettles } else { still_waiting });
    }
}

async fn cancel(harness: &Harness, operation: &Operation, after_us: Micros) {
    harness.world.sleep(after_us).await;
    operation.is_cancelled.set(true);
    harness.note(CUSTOMER, operation.number, CodeFact::Cancelled);
    harness.cancel(operation.call);
}

/// The content type and the body of a failed response.
pub fn failure_content(status: u16) -> (&'static str, String) {
    match status {
        // These come from a proxy, which knows nothing of the API's JSON.
        413 | 502 | 504 => ("text/html", format!("<h1>Error {status}</h1>")),
        _ => ("application/json", format!(r#"{{"ok":false,"error":"HTTP {status}"}}"#)),
    }
}

/// What the client learns from a response, or from the lack of one.
fn arrival(served: Option<Served>, step: Step, at_us: Micros) -> (Heard, Settlement) {
    let Some(Served { status, retry_after, content, .. }) = served else {
        let result = Err(Setback::NetworkError);
        return (Heard { at_us, result, retry_after: None, asked_us: 0 }, Settlement::NetworkError);
    };
    let asked = parse_retry_after(retry_after.as_deref().unwrap_or(""), duration(EPOCH_US + at_us));
    let (result, (content_type, body)) = match content {
        Some((proof, body)) => (Ok(Success { status, proof }), ("application/json", body)),
        None => (Err(Setback::Status { status }), failure_content(status)),
    };
    let stalls = step == Step::StallBody;
    let is_cut = stalls || step == Step::CutBody;
    let (result, body) =
        if is_cut && result.is_ok() { (Err(Setback::CutOff), None) } else { (result, Some(body)) };
    let asked_us = asked.map_or(0, micros);
    let heard = Heard { at_us, result, retry_after: retry_after.clone(), asked_us };
    (heard, Settlement::Response { status, content_type, retry_after, body, stalls })
}
