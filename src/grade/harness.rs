//! One run: a world, and the learner's code as an actor in it.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::rc::Rc;

use serde_json::value::RawValue;

use super::exercise::{Scene, Task};
use super::flaw::Failure;
use super::protocol::{EPOCH_US, clip};
use super::run::{ConsoleLine, Ending, Run};
use super::{CodeFact, Command, Fact, Flaw, Instruction, Message, Op};
use crate::sim::{Lane, Luck, Mailbox, Plan, World};
use crate::time::{MILLISECOND, Micros};

/// For each process.
const REQUESTS_MAX: u32 = 2_000;
const LINES_MAX: u32 = 1_000;

const LINES_KEPT: usize = 100;
const LINE_CHARS_MAX: usize = 300;

/// The functions that an exercise supplies, apart from timers.
pub trait Services {
    /// The answer, in JSON.
    fn serve(self: Rc<Self>, process: u32, request: Message) -> Task<String>;

    fn answer_at_once(&self, _request: &Message) -> bool {
        false
    }
}

#[derive(Default)]
struct Process {
    /// People try their function out at the bottom of the file. Those calls are not graded.
    rehearsing: bool,
    loading: bool,
    awaited: Vec<u32>,
    calls_open: u32,
    requests: u32,
    lines: u32,
    draws: u32,
}

pub struct Harness {
    pub world: World<Fact>,
    /// Which variant of the scene this is, counted from 0.
    pub case: usize,
    cases: u32,
    services: RefCell<Option<Rc<dyn Services>>>,
    processes: RefCell<Vec<Process>>,
    /// The process that took the last command.
    current: Cell<u32>,
    commands: RefCell<VecDeque<Command>>,
    /// Each with its process. `None` tells the caller that the process was killed.
    calls: RefCell<Vec<(u32, Mailbox<Option<Ending>>)>>,
    record: RefCell<Run>,
    over: Cell<bool>,
}

impl Harness {
    pub fn open(scene: Scene, case: u32, cases: u32, plan: Plan) -> Rc<Self> {
        let harness = Rc::new(Self {
            world: World::new(case + 1, plan),
            case: case as usize,
            cases,
            services: RefCell::default(),
            processes: RefCell::default(),
            current: Cell::default(),
            commands: RefCell::default(),
            calls: RefCell::default(),
            record: RefCell::default(),
            over: Cell::default(),
        });
        let played = harness.clone();
        harness.world.spawn(async move {
            scene(played.clone()).await;
            played.over.set(true);
        });
        harness
    }

    /// Runs the world until the code has something to do, or gives `None` if the run is over.
    pub fn step(&self) -> Option<Command> {
        while !self.over.get() {
            if let Some(command) = self.commands.borrow_mut().pop_front() {
                self.current.set(command.process);
                return Some(command);
            }
            if !self.world.step() {
                self.halt(Flaw::NeverSettles);
            }
        }
        None
    }

    /// `false` if the run is over. For an op that is answered at once, the answer.
    pub fn hear(self: &Rc<Self>, message: Message) -> bool {
        if self.over.get() || self.processes.borrow().is_empty() {
            return false;
        }
        match message.op {
            Op::Return | Op::Throw => self.end_call(&message),
            Op::Uncaught => self.halt(Flaw::threw(&message, 0)),
            Op::Unreadable => self.halt(Flaw::unreadable(&message)),
            Op::Missing => self.halt(Flaw::Missing),
            Op::Log => self.log(&message),
            Op::Verify | Op::Subscribe => {
                let services = self.services.borrow().clone();
                return services.is_some_and(|services| services.answer_at_once(&message));
            }
            Op::Cancel => _ = self.stop_awaiting(self.current.get(), message.id),
            _ => self.request(message),
        }
        !self.record.borrow().halted
    }

    /// `Math.random`. The nth draw falls in a different slice of 0 to 1 in each case, so a mean
    /// over a few dozen cases is almost exact and sampling error fails nobody.
    pub fn random(&self) -> f64 {
        let process = self.current.get();
        let mut processes = self.processes.borrow_mut();
        let Some(Process { draws, .. }) = processes.get_mut(process as usize) else { return 0.0 };
        *draws = draws.wrapping_add(1);
        let (luck, case) = (Luck::new(process).of("code"), self.case as u32);
        let ahead = |other: &u32| luck.bits(*other, *draws) < luck.bits(case, *draws);
        let slice = (0..self.cases).filter(ahead).count() as f64;
        (slice + luck.of("within").roll(case, *draws)) / f64::from(self.cases)
    }

    pub fn close(&self) -> Run {
        self.services.take();
        let mut run = Run { trace: self.world.clone().into_trace(), ..self.record.take() };
        let hangs = |process: &Process| process.calls_open > 0 && process.awaited.is_empty();
        if !run.halted && self.processes.borrow().iter().any(hangs) {
            run.slip.get_or_insert(Flaw::NeverSettles);
        }
        run
    }

    pub fn supply(&self, services: Rc<dyn Services>) {
        self.services.replace(Some(services));
    }

    /// Evaluates the code afresh, and gives the number of the new process.
    pub async fn boot(&self) -> u32 {
        let process = self.processes.borrow().len();
        let fresh = Process { rehearsing: true, loading: true, ..Process::default() };
        self.processes.borrow_mut().push(fresh);
        let load = Instruction::Load { id: self.next_call(), epoch_us: EPOCH_US };
        if let Err(flaw) = self.run_to_end(process as u32, load).await.result {
            self.halt(flaw);
        }
        // A rehearsal takes no time, so this outlasts it.
        self.world.sleep(1).await;
        let loaded = &mut self.processes.borrow_mut()[process];
        (loaded.rehearsing, loaded.loading) = (false, false);
        process as u32
    }

    /// Calls one of the learner's functions. `args` is a JSON array.
    pub async fn call(&self, process: u32, entry: &'static str, args: String) -> Ending {
        let call = Instruction::Call { id: self.next_call(), entry, args };
        self.run_to_end(process, call).await
    }

    /// Calls the main function of the only process as a request handler.
    pub async fn handle(&self, lane: Lane, args: String) -> Ending {
        let ending = self.call(0, "main", args).await;
        if ending.result.is_err() {
            self.note_ending(lane, &ending);
        }
        ending
    }

    /// The process hears nothing more, and the tasks that wait for its calls crash with it.
    pub fn kill(&self, process: u32) {
        self.processes.borrow_mut()[process as usize] = Process::default();
        self.commands.borrow_mut().retain(|command| command.process != process);
        for (_, call) in self.calls.borrow().iter().filter(|(owner, _)| *owner == process) {
            call.send(None);
        }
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

    pub fn attach(&self, json: Box<RawValue>) {
        self.record.borrow_mut().attachment = Some(json);
    }

    pub fn awaits(&self, process: u32, id: u32) -> bool {
        self.processes.borrow()[process as usize].awaited.contains(&id)
    }

    pub fn is_loading(&self, process: u32) -> bool {
        self.processes.borrow()[process as usize].loading
    }

    pub fn slipped(&self) -> bool {
        self.record.borrow().slip.is_some()
    }

    pub fn note(&self, lane: Lane, fact: impl Into<Fact>) {
        self.world.note(lane, 1, fact.into());
    }

    pub fn note_ending(&self, lane: Lane, ending: &Ending) {
        match &ending.result {
            Err(Flaw::Threw { message, .. }) => {
                self.note(lane, CodeFact::Threw { message: message.clone() });
            }
            _ => self.note(lane, CodeFact::Returned),
        }
    }

    /// Blames the latest event, unless the run has failed already. The scene goes on.
    pub fn fail(&self, flaw: Flaw) {
        let event = self.world.latest_event();
        self.record.borrow_mut().failure.get_or_insert(Failure { flaw, event });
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

    fn next_call(&self) -> u32 {
        self.calls.borrow().len() as u32
    }

    async fn run_to_end(&self, process: u32, instruction: Instruction) -> Ending {
        let ending = Mailbox::new(&self.world);
        self.calls.borrow_mut().push((process, ending.clone()));
        self.processes.borrow_mut()[process as usize].calls_open += 1;
        self.command(process, instruction);
        loop {
            match ending.receive().await {
                Some(ending) => return ending,
                None => self.world.crash().await,
            }
        }
    }

    fn end_call(&self, message: &Message) {
        let status = message.text(0).parse().ok();
        let result = match message.op {
            Op::Return => Ok(message.text(1).to_owned()),
            _ => Err(Flaw::threw(message, 1)),
        };
        if let Err(flaw) = &result {
            let mut record = self.record.borrow_mut();
            if record.failure.is_none() {
                record.error.get_or_insert(flaw.clone());
            }
            if message.optional(3).is_some() {
                record.slip.get_or_insert(flaw.clone());
            }
        }
        if let Some((process, call)) = self.calls.borrow().get(message.id as usize) {
            let open = &mut self.processes.borrow_mut()[*process as usize].calls_open;
            *open = open.saturating_sub(1);
            call.send(Some(Ending { status, result }));
        }
    }

    fn command(&self, process: u32, instruction: Instruction) {
        let command = Command { process, now_us: self.world.now_us(), instruction };
        self.commands.borrow_mut().push_back(command);
    }

    fn log(&self, message: &Message) {
        let process = &mut self.processes.borrow_mut()[self.current.get() as usize];
        process.lines += 1;
        if process.lines > LINES_MAX {
            return self.halt(Flaw::LogFlood { lines: LINES_MAX });
        }
        let console = &mut self.record.borrow_mut().console;
        if console.len() < LINES_KEPT {
            let (level, text) = (clip(message.text(0), 5), clip(message.text(1), LINE_CHARS_MAX));
            console.push(ConsoleLine { at_us: self.world.now_us(), level, text });
        }
    }

    fn request(self: &Rc<Self>, request: Message) {
        let (harness, number, id) = (self.clone(), self.current.get(), request.id);
        let process = &mut self.processes.borrow_mut()[number as usize];
        process.requests += 1;
        if process.requests > REQUESTS_MAX {
            return self.halt(Flaw::Restless);
        }
        process.awaited.push(id);
        // Code that lists the database as it restarts is recovering, which is no rehearsal.
        let recovers = request.op == Op::Entries && number > 0;
        let services = self.services.borrow().clone().filter(|_| recovers || !process.rehearsing);
        self.world.spawn(async move {
            let value = match (request.op, services) {
                (Op::Timer, _) => {
                    // As in Node, so that a loop of zero waits still moves the clock.
                    let wait_ms = request.number(0).unwrap_or(0).max(1);
                    harness.world.sleep(Micros::from(wait_ms) * MILLISECOND).await;
                    "null".to_owned()
                }
                (_, Some(services)) => services.serve(number, request).await,
                (op, None) => rehearsed(op).to_owned(),
            };
            if recovers && value != "[]" {
                harness.processes.borrow_mut()[number as usize].rehearsing = false;
            }
            if harness.stop_awaiting(number, id) {
                harness.command(number, Instruction::Settle { id, value });
            }
        });
    }

    fn stop_awaiting(&self, process: u32, id: u32) -> bool {
        let awaited = &mut self.processes.borrow_mut()[process as usize].awaited;
        let index = awaited.iter().position(|other| *other == id);
        index.map(|index| awaited.swap_remove(index)).is_some()
    }
}

/// In a rehearsal everything succeeds and nothing is remembered.
fn rehearsed(op: Op) -> &'static str {
    match op {
        Op::Fetch => r#"{"status":200,"body":{"ok":true}}"#,
        Op::Charge => r#"{"id":"ch_0"}"#,
        Op::Claim => "true",
        Op::Order => r#"{"id":"order_0"}"#,
        Op::Entries => "[]",
        _ => "null",
    }
}
