//! The learner's server as one or more processes, which share no variables, crash and restart.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use crate::grade::ending::Ending;
use crate::grade::fact::CodeFact;
use crate::grade::harness::Harness;
use crate::grade::protocol::Entry;
use crate::sim::{Fault, Lane, Mailbox};
use crate::time::{MILLISECOND, Micros};

const RESTART_US: Micros = 500 * MILLISECOND;

pub struct Instances {
    harness: Rc<Harness>,
    /// One for each instance.
    lanes: &'static [Lane],
    /// Every process that an instance has had, oldest first.
    processes: RefCell<Vec<Process>>,
    /// Tasks that wait for a process to load.
    waiting: RefCell<Vec<Mailbox<()>>>,
    turn: Cell<usize>,
    crashes: Cell<u32>,
    /// That a process crashes at the next gap.
    crash_chance: Cell<f64>,
    /// Call the learner's `recover` after each restart.
    recovers: bool,
}

#[derive(Clone, Copy)]
struct Process {
    lane: Lane,
    has_loaded: bool,
}

impl Instances {
    pub fn new(harness: &Rc<Harness>, lanes: &'static [Lane], recovers: bool) -> Rc<Self> {
        let (processes, waiting, turn, crashes, crash_chance) = Default::default();
        Rc::new(Self {
            harness: harness.clone(),
            lanes,
            processes,
            waiting,
            turn,
            crashes,
            crash_chance,
            recovers,
        })
    }

    pub async fn start(&self) {
        for &lane in self.lanes {
            self.boot(lane).await;
        }
    }

    /// The instances take turns, as behind a load balancer.
    pub fn next_lane(&self) -> Lane {
        self.lanes[self.turn.replace(self.turn.get() + 1) % self.lanes.len()]
    }

    pub fn lane_of(&self, process: u32) -> Lane {
        self.processes.borrow()[process as usize].lane
    }

    pub fn crashes(&self) -> u32 {
        self.crashes.get()
    }

    /// The instance's process. Waits out a restart.
    pub async fn running(&self, lane: Lane) -> u32 {
        loop {
            let is_it = |process: &Process| process.lane == lane && process.has_loaded;
            let latest = self.processes.borrow().iter().rposition(is_it);
            match latest.map(|process| process as u32) {
                Some(process) if self.harness.is_alive(process) => return process,
                _ => {
                    let loaded = Mailbox::new(&self.harness.world);
                    self.waiting.borrow_mut().push(loaded.clone());
                    loaded.receive().await;
                }
            }
        }
    }

    /// Calls the code, and shows it in the trace if it throws.
    pub async fn call(&self, process: u32, subject: Option<u32>, entry: Entry) -> Ending {
        let ending = self.harness.call(process, subject, entry).await;
        if ending.error.is_some() {
            self.harness.note_ending(self.lane_of(process), subject.unwrap_or(1), &ending);
        }
        ending
    }

    /// A crash takes the whole process, with every call in it and all its variables. The running
    /// task ends too, as it does if the process has crashed already.
    pub async fn may_crash(self: &Rc<Self>, process: u32, site: &'static str, subject: u32) {
        let (world, Process { lane, has_loaded }) =
            (&self.harness.world, self.processes.borrow()[process as usize]);
        if self.harness.is_alive(process) {
            let risks = [(Fault::Crash, self.crash_chance.take())];
            if !has_loaded || world.gap(lane, site, subject, &risks).is_none() {
                return;
            }
            self.crashes.set(self.crashes.get() + 1);
            self.harness.kill(process);
            world.spawn(self.clone().come_back(lane));
        }
        world.crash().await;
    }

    /// The next gap is a crash.
    pub fn doom(&self) {
        self.harness.admit_fault();
        self.crash_chance.set(1.0);
    }

    /// An orderly restart of every instance, as for a new release.
    pub async fn restart(self: &Rc<Self>) {
        for &lane in self.lanes {
            self.harness.kill(self.running(lane).await);
            self.clone().come_back(lane).await;
        }
    }

    /// Starts the learner's `recover`, if there is one.
    pub fn recover(self: &Rc<Self>, lane: Lane) {
        let instances = self.clone();
        self.harness.world.spawn(async move {
            instances.call(instances.running(lane).await, None, Entry::Recover).await;
        });
    }

    async fn come_back(self: Rc<Self>, lane: Lane) {
        self.harness.world.sleep(RESTART_US).await;
        self.harness.note(lane, 1, CodeFact::Restarted);
        self.boot(lane).await;
        if self.recovers {
            self.recover(lane);
        }
    }

    async fn boot(&self, lane: Lane) {
        self.processes.borrow_mut().push(Process { lane, has_loaded: false });
        let process = self.harness.boot().await;
        self.processes.borrow_mut()[process as usize].has_loaded = true;
        for loaded in self.waiting.take() {
            loaded.send(());
        }
    }
}
