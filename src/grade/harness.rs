//! One run: a world, and the learner's code as an actor in it.
//!
//! The code takes one event at a time, so whatever it does next is caused by that event. The
//! harness follows these chains back to the call that began them. That tells whose payment a
//! request belongs to when several overlap, and which requests come from a trial in the file itself.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::mem::discriminant;
use std::pin::Pin;
use std::rc::Rc;

use serde_json::value::RawValue;

use super::draws::{Draw, Draws};
use super::ending::Ending;
use super::fact::{CodeFact, Fact, Supply};
use super::flaw::{Clue, Failure, Flaw};
use super::protocol::{
    CodeError, CodeMessage, CodeRequest, Command, EPOCH_US, Entry, Headers, Instruction, LogLevel,
    Settlement, clip,
};
use super::run::{ConsoleLine, Run};
use super::trial::Trial;
use crate::sim::{Lane, Mailbox, Plan, World};
use crate::time::{HOUR, MILLISECOND, Micros, SECOND};

pub type Task<T = ()> = Pin<Box<dyn Future<Output = T>>>;

/// For each call. Waiting out a lock of two minutes by asking again and again stays below it.
const REQUESTS_MAX: u32 = 5_000;
/// For each call.
const LINES_MAX: u32 = 1_000;
const LINES_KEPT: usize = 100;
const LINE_CHARS_MAX: usize = 300;

/// After this long with no call, the code's background timers slow down.
const IDLE_US: Micros = 3 * SECOND;

/// The functions that an exercise supplies, apart from timers.
pub trait Services {
    fn serve(self: Rc<Self>, ticket: Rc<Ticket>, request: CodeRequest) -> Task<Settlement>;

    /// Whether work that the file starts by itself is real, as a worker is. If not, it is a trial.
    fn allows_background_work(&self) -> bool {
        false
    }

    fn withdraw(&self, _ticket: &Ticket) {}

    fn verify(&self, _origin: Origin, _headers: &Headers, _raw_body: &str) -> bool {
        false
    }

    fn subscribe(&self, _process: u32, _kind: String) {}
}

/// What a piece of the code's work descends from.
#[derive(Clone, Copy, Default)]
pub struct Origin {
    pub process: u32,
    pub call: u32,
    /// The call is the evaluation of the file.
    pub is_load: bool,
    /// The customer, payment or order that the call was made for.
    pub subject: Option<u32>,
}

/// A request that the code is waiting for.
pub struct Ticket {
    pub id: u32,
    pub origin: Origin,
    /// A note that services may leave for whatever the code asks next.
    pub memo: Cell<Option<u32>>,
    /// How many commands the code had taken when it asked.
    turn: u32,
}

struct Call {
    origin: Origin,
    is_open: bool,
    /// `None` tells the caller that the process was killed.
    ending: Mailbox<Option<Ending>>,
    requests: u32,
    lines: u32,
    draws: u32,
}

/// Which run of a check this is.
#[derive(Clone, Copy)]
pub struct Variant {
    pub case: u32,
    /// Each case is played this many times, with different luck.
    pub samples: u32,
    pub sample: u32,
}

pub struct Harness {
    pub world: World<Fact>,
    pub variant: Variant,
    has_fault: Cell<bool>,
    /// What is down, and until when.
    outage: Cell<Option<(Supply, Micros)>>,
    pub draws: Cell<Draws>,
    /// What `Date.now()` says when the run begins.
    epoch_us: Cell<Micros>,
    services: RefCell<Option<Rc<dyn Services>>>,
    trial: RefCell<Trial>,
    /// By process.
    alive: RefCell<Vec<bool>>,
    calls: RefCell<Vec<Call>>,
    awaited: RefCell<Vec<Rc<Ticket>>>,
    /// Each with the origin and memo that the code's response inherits.
    commands: RefCell<VecDeque<(Instruction, Origin, Option<u32>)>>,
    current: Cell<(Origin, Option<u32>)>,
    turn: Cell<u32>,
    roused_us: Cell<Micros>,
    slowed_timers: RefCell<Vec<Mailbox<()>>>,
    record: RefCell<Run>,
    over: Cell<bool>,
}

// What the grader uses.
impl Harness {
    pub fn open(scene: fn(Rc<Self>) -> Task, variant: Variant, plan: Plan) -> Rc<Self> {
        let seed = variant.case * variant.samples + variant.sample + 1;
        let harness = Rc::new(Self {
            has_fault: Cell::new(!plan.0.is_empty()),
            outage: Cell::default(),
            world: World::new(seed, plan),
            variant,
            draws: Cell::default(),
            epoch_us: Cell::new(EPOCH_US),
            services: RefCell::default(),
            trial: RefCell::default(),
            alive: RefCell::default(),
            calls: RefCell::default(),
            awaited: RefCell::default(),
            commands: RefCell::default(),
            current: Cell::default(),
            turn: Cell::default(),
            roused_us: Cell::default(),
            slowed_timers: RefCell::default(),
            record: RefCell::default(),
            over: Cell::default(),
        });
        let played = harness.clone();
        harness.world.spawn(async move {
            scene(played.clone()).await;
            played.finish();
        });
        harness
    }

    /// Runs the world until the code has something to do, or gives `None` if the run is over.
    pub fn step(&self) -> Option<Command> {
        while !self.over.get() {
            if let Some((instruction, origin, memo)) = self.commands.borrow_mut().pop_front() {
                self.current.set((origin, memo));
                self.turn.set(self.turn.get() + 1);
                let now_us = self.world.now_us();
                return Some(Command { process: origin.process, now_us, instruction });
            }
            if !self.world.step() {
                self.halt(Flaw::NeverSettles);
            }
        }
        None
    }

    /// Gives the answer to a message that is answered at once.
    pub fn hear(self: &Rc<Self>, message: CodeMessage) -> bool {
        let services = self.services.borrow().clone();
        let Some(services) = services.filter(|_| !self.is_over() && self.next_process() > 0) else {
            return false;
        };
        let (origin, _) = self.current.get();
        let is_trial = origin.is_load && !services.allows_background_work();
        match message {
            CodeMessage::Ended { call, json, error } => {
                self.end_call(call, Ending::new(json, error))
            }
            CodeMessage::Request { id, request } => self.request(services, id, request),
            CodeMessage::Withdraw { id } => {
                if let Some(ticket) = self.stop_awaiting(origin.process, id) {
                    services.withdraw(&ticket);
                }
            }
            CodeMessage::Verify { headers, raw_body } => {
                return services.verify(origin, &headers, &raw_body);
            }
            CodeMessage::Subscribe { kind } => services.subscribe(origin.process, kind),
            CodeMessage::Log { level, text } => self.log(origin, level, &text),
            CodeMessage::Mistake { .. } | CodeMessage::Uncaught { .. } if is_trial => {}
            CodeMessage::Mistake { error } => self.suspect(Clue::Mistake { error }),
            CodeMessage::Uncaught { error } => self.halt(Flaw::Threw { error }),
            CodeMessage::Unawaited { .. } if is_trial => {}
            CodeMessage::Dropped { .. } if origin.is_load => {}
            CodeMessage::Dropped { line, is_pause: true } => {
                self.suspect(Clue::DroppedPause { line })
            }
            CodeMessage::Dropped { line, .. } => self.suspect(Clue::DroppedWork { line }),
            CodeMessage::Unawaited { line } => self.suspect(Clue::Unawaited { line }),
            CodeMessage::Caught { .. } | CodeMessage::NotJson { .. } if origin.is_load => {}
            CodeMessage::Caught { line } => self.suspect(Clue::OwnCatch { line }),
            CodeMessage::NotJson { line } => self.suspect(Clue::NotJson { line }),
            CodeMessage::Shadows { name } => self.suspect(Clue::Shadowed { name }),
            CodeMessage::CannotRun { obstacle } => self.halt(Flaw::CannotRun { obstacle }),
        }
        false
    }

    /// `Math.random`.
    pub fn random(&self) -> f64 {
        let (Origin { call, is_load, .. }, _) = self.current.get();
        let mut calls = self.calls.borrow_mut();
        let Some(Call { draws, .. }) = calls.get_mut(call as usize) else { return 0.0 };
        let nth = std::mem::replace(draws, draws.wrapping_add(1));
        self.draws.get().value(self.world.luck, Draw { call, nth, while_loading: is_load })
    }

    pub fn is_over(&self) -> bool {
        self.over.get()
    }

    pub fn close(&self) -> Run {
        self.services.take();
        let left_hanging = self.has_hanging_call();
        Run { trace: self.world.clone().into_trace(), left_hanging, ..self.record.take() }
    }
}

// What scenes use.
impl Harness {
    /// Which case of the check this is, counted from 0.
    pub fn case(&self) -> usize {
        self.variant.case as usize
    }

    /// Nothing is meant to go wrong in this run.
    pub fn is_faultless(&self) -> bool {
        !self.has_fault.get()
    }

    /// The scene brings about a fault of its own, which is in no plan.
    pub fn admit_fault(&self) {
        self.has_fault.set(true);
    }

    /// Every call to `supply` throws for this long, which outlasts a count of attempts. It is the
    /// only fault of the run.
    pub fn take_down(&self, lane: Lane, supply: Supply, for_us: Micros) {
        self.world.calm();
        self.admit_fault();
        self.outage.set(Some((supply, self.world.now_us() + for_us)));
        self.note(lane, 1, CodeFact::Outage { supply, for_us });
    }

    pub fn is_down(&self, supply: Supply) -> bool {
        let now_us = self.world.now_us();
        self.outage.get().is_some_and(|(down, until_us)| down == supply && now_us < until_us)
    }

    /// Midnight comes this long into the run, which changes whatever is made from the clock.
    pub fn set_midnight(&self, after_us: Micros) {
        self.epoch_us.set(EPOCH_US.next_multiple_of(24 * HOUR) - after_us);
    }

    pub fn supply(&self, services: Rc<dyn Services>) {
        self.services.replace(Some(services));
    }

    fn next_process(&self) -> u32 {
        self.alive.borrow().len() as u32
    }

    /// Evaluates the code afresh, and gives the number of the new process.
    pub async fn boot(&self) -> u32 {
        let process = self.next_process();
        self.alive.borrow_mut().push(true);
        let origin = Origin { process, call: self.next_call(), is_load: true, subject: None };
        let load = Instruction::Load { call: origin.call, epoch_us: self.epoch_us.get() };
        if let Some(error) = self.run_to_end(origin, load).await.error {
            self.halt(Flaw::Threw { error });
        }
        process
    }

    /// The number that the next [`Self::call`] will have.
    pub fn next_call(&self) -> u32 {
        self.calls.borrow().len() as u32
    }

    /// Calls one of the learner's functions. If the process is killed, so is the calling task.
    pub async fn call(&self, process: u32, subject: Option<u32>, entry: Entry) -> Ending {
        let origin = Origin { process, call: self.next_call(), is_load: false, subject };
        self.run_to_end(origin, Instruction::Call { call: origin.call, entry }).await
    }

    /// Background work has something new to do: it is back at full pace, with its limits renewed.
    pub fn rouse(&self) {
        self.roused_us.set(self.world.now_us());
        for timer in self.slowed_timers.take() {
            timer.send(());
        }
        for call in self.calls.borrow_mut().iter_mut().filter(|call| !call.is_open) {
            (call.requests, call.lines) = (0, 0);
        }
    }

    /// Aborts the signal that `call` was given.
    pub fn cancel(&self, call: u32) {
        let origin = self.calls.borrow()[call as usize].origin;
        self.commands.borrow_mut().push_back((Instruction::Cancel, origin, None));
    }

    /// The process hears nothing more, and the tasks that wait for its calls crash with it.
    pub fn kill(&self, process: u32) {
        self.alive.borrow_mut()[process as usize] = false;
        self.awaited.borrow_mut().retain(|ticket| ticket.origin.process != process);
        self.commands.borrow_mut().retain(|(_, origin, _)| origin.process != process);
        for call in self.calls.borrow_mut().iter_mut() {
            if call.origin.process == process && std::mem::take(&mut call.is_open) {
                call.ending.send(None);
            }
        }
    }

    pub fn is_alive(&self, process: u32) -> bool {
        self.alive.borrow()[process as usize]
    }

    pub fn is_open(&self, call: u32) -> bool {
        self.calls.borrow()[call as usize].is_open
    }

    pub fn awaits(&self, ticket: &Rc<Ticket>) -> bool {
        self.awaited.borrow().iter().any(|other| Rc::ptr_eq(other, ticket))
    }

    /// The code has asked for something that has not come yet.
    pub fn is_waiting(&self) -> bool {
        !self.awaited.borrow().is_empty()
    }

    /// A call is open in a process that waits for nothing from the world.
    pub fn has_hanging_call(&self) -> bool {
        let waits = |process| self.awaited.borrow().iter().any(|t| t.origin.process == process);
        self.calls.borrow().iter().any(|call| call.is_open && !waits(call.origin.process))
    }

    /// Runs `task` beside the scene. The mailbox tells when it is over.
    pub fn start(&self, task: Task) -> Mailbox<()> {
        let over = Mailbox::new(&self.world);
        let report = over.clone();
        self.world.spawn(async move {
            task.await;
            report.send(());
        });
        over
    }

    /// Runs the tasks side by side, and waits for them all.
    pub async fn together(&self, tasks: Vec<Task>) {
        for over in tasks.into_iter().map(|task| self.start(task)).collect::<Vec<_>>() {
            over.receive().await;
        }
    }

    pub fn attach(&self, json: Box<RawValue>) {
        self.record.borrow_mut().attachment = Some(json);
    }

    pub fn note(&self, lane: Lane, subject: u32, fact: impl Into<Fact>) {
        self.world.note(lane, subject, fact.into());
    }

    pub fn note_ending(&self, lane: Lane, subject: u32, ending: &Ending) {
        let fact = match &ending.error {
            Some(CodeError { message, .. }) => CodeFact::Threw { message: message.clone() },
            None => CodeFact::Returned { status: ending.status() },
        };
        self.note(lane, subject, fact);
    }

    /// Remembers something that may explain a failure.
    pub fn suspect(&self, clue: Clue) {
        let clues = &mut self.record.borrow_mut().clues;
        if clues.iter().all(|other| discriminant(other) != discriminant(&clue)) {
            clues.push(clue);
        }
    }

    /// Blames the latest event.
    pub fn fail(&self, flaw: Flaw) {
        self.fail_at(flaw, self.world.latest_event());
    }

    /// Only a run's first failure counts. The scene goes on.
    pub fn fail_at(&self, flaw: Flaw, event: Option<u32>) {
        self.record.borrow_mut().failure.get_or_insert(Failure { flaw, event });
    }

    /// Blames the event that the running task is about to record, such as an answer.
    pub fn fail_at_next_event(&self, flaw: Flaw) {
        self.fail_at(flaw, Some(self.world.latest_event().map_or(0, |latest| latest + 1)));
    }

    /// Fails and stops, for code that cannot go on or never would stop.
    pub fn halt(&self, flaw: Flaw) {
        self.fail(flaw);
        self.record.borrow_mut().halted = true;
        self.finish();
    }

    /// The scene has seen enough.
    pub fn finish(&self) {
        self.over.set(true);
    }
}

impl Harness {
    async fn run_to_end(&self, origin: Origin, instruction: Instruction) -> Ending {
        let ending = Mailbox::new(&self.world);
        let (requests, lines, draws) = Default::default();
        let call = Call { origin, is_open: true, ending: ending.clone(), requests, lines, draws };
        self.calls.borrow_mut().push(call);
        self.commands.borrow_mut().push_back((instruction, origin, origin.subject));
        self.rouse();
        loop {
            match ending.receive().await {
                Some(ending) => return ending,
                None => self.world.crash().await,
            }
        }
    }

    fn end_call(&self, call: u32, ending: Ending) {
        let mut calls = self.calls.borrow_mut();
        let Some(call) = calls.get_mut(call as usize).filter(|call| call.is_open) else { return };
        let mut record = self.record.borrow_mut();
        if record.failure.is_none() && record.error.is_none() {
            record.error.clone_from(&ending.error);
        }
        call.is_open = false;
        call.ending.send(Some(ending));
    }

    fn log(&self, origin: Origin, level: LogLevel, text: &str) {
        let lines = &mut self.calls.borrow_mut()[origin.call as usize].lines;
        *lines += 1;
        if *lines > LINES_MAX {
            return self.halt(Flaw::LogFlood { lines: LINES_MAX });
        }
        let console = &mut self.record.borrow_mut().console;
        if console.len() < LINES_KEPT {
            let (at_us, text) = (self.world.now_us(), clip(text, LINE_CHARS_MAX));
            console.push(ConsoleLine { at_us, level, text });
        }
    }

    fn request(self: &Rc<Self>, services: Rc<dyn Services>, id: u32, request: CodeRequest) {
        let (origin, memo) = self.current.get();
        let requests = &mut self.calls.borrow_mut()[origin.call as usize].requests;
        *requests += 1;
        if *requests > REQUESTS_MAX {
            return self.halt(Flaw::TooManyRequests);
        }
        let ticket = Rc::new(Ticket { id, origin, memo: Cell::new(memo), turn: self.turn.get() });
        self.awaited.borrow_mut().push(ticket.clone());
        let harness = self.clone();
        self.world.spawn(async move {
            let ticket = harness.handed_over(ticket);
            let reply = match request {
                CodeRequest::Timer { wait_ms } => harness.timer(ticket.origin, wait_ms).await,
                _ if origin.is_load && !services.allows_background_work() => {
                    harness.trial.borrow_mut().answer(request, harness.world.now_us())
                }
                _ => services.serve(ticket.clone(), request).await,
            };
            if harness.stop_awaiting(origin.process, id).is_some() {
                let settle = Instruction::Settle { id, reply };
                harness.commands.borrow_mut().push_back((settle, ticket.origin, ticket.memo.get()));
            }
        });
    }

    /// Code that queues its calls in memory starts the next one as the last one ends. So a request
    /// from a call that is over belongs to the oldest call that is waiting for nothing else.
    fn handed_over(&self, ticket: Rc<Ticket>) -> Rc<Ticket> {
        let Origin { process, call, is_load, .. } = ticket.origin;
        if is_load || self.is_open(call) {
            return ticket;
        }
        let (calls, mut awaited) = (self.calls.borrow(), self.awaited.borrow_mut());
        let is_busy = |call| {
            awaited.iter().any(|other| other.origin.call == call && other.turn != ticket.turn)
        };
        let mut open = calls.iter().filter(|call| call.is_open).map(|call| call.origin);
        let heir = open.find(|origin| origin.process == process && !is_busy(origin.call));
        let place = awaited.iter_mut().find(|other| Rc::ptr_eq(other, &ticket));
        let (Some(origin), Some(place)) = (heir, place) else { return ticket };
        *place = Rc::new(Ticket { origin, memo: Cell::new(origin.subject), ..*ticket });
        place.clone()
    }

    async fn timer(&self, origin: Origin, wait_ms: u32) -> Settlement {
        // As in Node, so that a loop of zero waits still moves the clock.
        let wait_us = Micros::from(wait_ms.max(1)) * MILLISECOND;
        self.world.sleep(wait_us).await;
        // A worker that polls through an idle hour would use up the grader's budget.
        let idle_us = self.world.now_us() - self.roused_us.get();
        if idle_us > IDLE_US && wait_us < idle_us / 2 && !self.is_open(origin.call) {
            let wake = Mailbox::new(&self.world);
            self.slowed_timers.borrow_mut().push(wake.clone());
            wake.receive_within(idle_us / 2 - wait_us).await;
        }
        Settlement::Done
    }

    fn stop_awaiting(&self, process: u32, id: u32) -> Option<Rc<Ticket>> {
        let mut awaited = self.awaited.borrow_mut();
        let is_it = |ticket: &Rc<Ticket>| (ticket.origin.process, ticket.id) == (process, id);
        awaited.iter().position(is_it).map(|index| awaited.swap_remove(index))
    }
}
