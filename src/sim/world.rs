//! What the actors of a story can do: wait, take a step, and leave a record.

use std::cell::RefCell;
use std::ops::Deref;
use std::rc::Rc;

use super::injector::FaultInjector;
use super::{Fault, FaultPoint, Kernel, Lane, Luck, Plan, Shape, Site, TraceEvent};

/// Retries multiply each other in ways that no formula on the settings foresees, so the work itself
/// is bounded. The trace then stays under 200 MB.
pub const EVENTS_MAX: usize = 1_000_000;

/// The run was stopped at [`EVENTS_MAX`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Overrun;

/// A cheap handle on one run. `F` is the lab's own enum of facts. The clock and the tasks are the
/// [`Kernel`]'s, which this dereferences to.
pub struct World<F> {
    kernel: Rc<Kernel>,
    injector: Rc<RefCell<FaultInjector>>,
    trace: Rc<RefCell<Vec<TraceEvent<F>>>>,
    pub luck: Luck,
}

impl<F> Clone for World<F> {
    fn clone(&self) -> Self {
        let Self { kernel, injector, trace, luck } = self;
        Self {
            kernel: kernel.clone(),
            injector: injector.clone(),
            trace: trace.clone(),
            luck: *luck,
        }
    }
}

impl<F> Deref for World<F> {
    type Target = Rc<Kernel>;

    fn deref(&self) -> &Rc<Kernel> {
        &self.kernel
    }
}

impl<F> World<F> {
    pub fn new(seed: u32, plan: Plan) -> Self {
        let luck = Luck::new(seed);
        let injector = Rc::new(RefCell::new(FaultInjector::new(luck, plan)));
        Self { kernel: Rc::default(), injector, trace: Rc::default(), luck }
    }

    pub fn note(&self, lane: Lane, subject: u32, fact: F) {
        self.record(lane, subject, Shape::Note, Some(fact), None);
    }

    /// A message that takes no time, for a story in which a learner is the clock.
    pub fn tell(&self, from: Lane, to: Lane, subject: u32, fact: F) {
        let shape = Shape::Message { to, arrives_us: self.now_us(), copy: false };
        self.record(from, subject, shape, Some(fact), None);
    }

    /// The gap between two actions, where the running task may crash.
    pub async fn may_crash(&self, lane: Lane, name: &'static str, subject: u32, chance: f64) {
        if self.gap(lane, name, subject, &[(Fault::Crash, chance)]).is_some() {
            self.crash().await;
        }
    }

    /// Passes a gap between two actions and says what struck there. Acting on it is up to the caller.
    pub fn gap(
        &self,
        lane: Lane,
        name: &'static str,
        subject: u32,
        risks: &[(Fault, f64)],
    ) -> Option<Fault> {
        let point = self.decide(self.next_site(name, subject), risks);
        let fault = point.fault;
        self.record(lane, subject, Shape::Step, None, Some(point));
        fault
    }

    /// From now on nothing goes wrong, so that a design can show that it recovers.
    pub fn calm(&self) {
        self.injector.borrow_mut().calm();
    }

    /// The `id` of the last event recorded.
    pub fn latest_event(&self) -> Option<u32> {
        self.trace.borrow().last().map(|event| event.id)
    }

    /// Polls the task that is due next. Returns `false` when none is, or at [`EVENTS_MAX`].
    pub fn step(&self) -> bool {
        !self.is_overrun() && self.kernel.step()
    }

    /// Steps until every task has finished or waits for something that will never come.
    pub fn run(&self) {
        while self.step() {}
    }

    fn is_overrun(&self) -> bool {
        self.trace.borrow().len() >= EVENTS_MAX
    }

    /// The whole trace, unless the run was cut short.
    pub fn finish(self) -> Result<Vec<TraceEvent<F>>, Overrun> {
        let overrun = self.is_overrun();
        let trace = self.into_trace();
        if overrun { Err(Overrun) } else { Ok(trace) }
    }

    /// Ends the run where it stands.
    pub fn into_trace(self) -> Vec<TraceEvent<F>> {
        self.shut_down();
        self.trace.take()
    }

    /// The site of the next occurrence of `name` for `subject`.
    pub fn next_site(&self, name: &'static str, subject: u32) -> Site {
        self.injector.borrow_mut().next_site(name, subject)
    }

    pub(super) fn decide(&self, site: Site, risks: &[(Fault, f64)]) -> FaultPoint {
        self.injector.borrow().decide(site, risks)
    }

    pub(super) fn record(
        &self,
        lane: Lane,
        subject: u32,
        shape: Shape,
        fact: Option<F>,
        point: Option<FaultPoint>,
    ) {
        let mut trace = self.trace.borrow_mut();
        let id = trace.len() as u32;
        trace.push(TraceEvent { id, at_us: self.now_us(), subject, lane, shape, fact, point });
    }
}
