//! A virtual clock and the tasks that wait on it.
//!
//! Tasks are ordinary `async` blocks. The kernel polls whichever is due next and jumps the clock
//! forward, so a day of waiting costs nothing and ties always go in the order they were made.

use std::cell::{Cell, RefCell};
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::future::poll_fn;
use std::pin::Pin;
use std::rc::Rc;
use std::task::{Context, Poll, Waker};

use crate::time::Micros;

type Task = Pin<Box<dyn Future<Output = ()>>>;
type TaskId = usize;

#[derive(Default)]
pub struct Kernel {
    now_us: Cell<Micros>,
    agenda: RefCell<BinaryHeap<Reverse<(Micros, u64, TaskId)>>>,
    sequence: Cell<u64>,
    tasks: RefCell<Vec<Option<Task>>>,
    running: Cell<TaskId>,
    crashing: Cell<bool>,
}

/// The task was dropped before it finished.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Crashed;

impl Kernel {
    pub fn now_us(&self) -> Micros {
        self.now_us.get()
    }

    /// Starts a task at the present instant, behind those already due.
    pub fn spawn(&self, task: impl Future<Output = ()> + 'static) {
        self.spawn_boxed(Box::pin(task));
    }

    fn spawn_boxed(&self, task: Task) {
        let mut tasks = self.tasks.borrow_mut();
        self.wake_at(self.now_us(), tasks.len());
        tasks.push(Some(task));
    }

    /// Runs `work` as a task of its own and waits for it, so that the caller outlives its crash.
    pub async fn supervise<T: 'static>(
        self: &Rc<Self>,
        work: impl Future<Output = T> + 'static,
    ) -> Result<T, Crashed> {
        let result = Mailbox::new(self);
        let mut report = ReportOnDrop { mailbox: result.clone(), result: Err(Crashed) };
        self.spawn(async move {
            report.result = Ok(work.await);
            drop(report);
        });
        result.receive().await
    }

    pub async fn sleep(&self, duration_us: Micros) {
        let until_us = self.now_us().saturating_add(duration_us);
        self.wake_at(until_us, self.running.get());
        // Even a sleep of zero lets the other tasks that are due go first.
        let mut yielded = false;
        poll_fn(|_| {
            let over = std::mem::replace(&mut yielded, true) && self.now_us() >= until_us;
            if over { Poll::Ready(()) } else { Poll::Pending }
        })
        .await;
    }

    /// Drops the running task on the spot, with everything it held in memory.
    pub async fn crash(&self) {
        self.crashing.set(true);
        std::future::pending().await
    }

    /// Polls the task that is due next. Returns `false` when none is.
    pub fn step(&self) -> bool {
        let Some(Reverse((at_us, _, id))) = self.agenda.borrow_mut().pop() else { return false };
        // Taken out while it runs, because it may spawn others.
        let Some(mut task) = self.tasks.borrow_mut()[id].take() else { return true };
        self.now_us.set(at_us);
        self.running.set(id);
        let pending = task.as_mut().poll(&mut Context::from_waker(Waker::noop())).is_pending();
        if !self.crashing.take() && pending {
            self.tasks.borrow_mut()[id] = Some(task);
        }
        true
    }

    /// Drops the tasks still waiting. They hold the kernel, so without this it would leak.
    pub fn shut_down(&self) {
        drop(self.tasks.take());
        self.agenda.take();
    }

    fn wake_at(&self, at_us: Micros, task: TaskId) {
        let sequence = self.sequence.replace(self.sequence.get() + 1);
        self.agenda.borrow_mut().push(Reverse((at_us, sequence, task)));
    }
}

/// Hands a value to a waiting task. While it holds one, later ones are ignored.
pub struct Mailbox<T> {
    kernel: Rc<Kernel>,
    slot: Rc<Slot<T>>,
}

struct Slot<T> {
    held: Cell<Option<T>>,
    receiver: Cell<Option<TaskId>>,
}

impl<T> Clone for Mailbox<T> {
    fn clone(&self) -> Self {
        Self { kernel: Rc::clone(&self.kernel), slot: Rc::clone(&self.slot) }
    }
}

impl<T> Mailbox<T> {
    pub fn new(kernel: &Rc<Kernel>) -> Self {
        Self {
            kernel: Rc::clone(kernel),
            slot: Rc::new(Slot { held: Cell::new(None), receiver: Cell::new(None) }),
        }
    }

    pub fn send(&self, value: T) {
        let Slot { held, receiver } = &*self.slot;
        held.set(held.take().or(Some(value)));
        if let Some(task) = receiver.take() {
            self.kernel.wake_at(self.kernel.now_us(), task);
        }
    }

    pub async fn receive(&self) -> T {
        poll_fn(|_| self.poll()).await
    }

    /// `None` if nothing came in time.
    pub async fn receive_within(&self, timeout_us: Micros) -> Option<T> {
        let until_us = self.kernel.now_us().saturating_add(timeout_us);
        self.kernel.wake_at(until_us, self.kernel.running.get());
        poll_fn(|_| match self.poll() {
            Poll::Pending if self.kernel.now_us() >= until_us => Poll::Ready(None),
            other => other.map(Some),
        })
        .await
    }

    fn poll(&self) -> Poll<T> {
        let Slot { held, receiver } = &*self.slot;
        let value = held.take();
        receiver.set(value.is_none().then(|| self.kernel.running.get()));
        value.map_or(Poll::Pending, Poll::Ready)
    }
}

struct ReportOnDrop<T> {
    mailbox: Mailbox<Result<T, Crashed>>,
    result: Result<T, Crashed>,
}

impl<T> Drop for ReportOnDrop<T> {
    fn drop(&mut self) {
        self.mailbox.send(std::mem::replace(&mut self.result, Err(Crashed)));
    }
}
