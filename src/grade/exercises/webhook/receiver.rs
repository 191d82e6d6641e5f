//! The learner's receiver, with the store and the functions that it is given.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use crate::actors::provider::{OrderEvent, OrderStatus, Reply, WebhookFact, clock_s, signer};
use crate::choice::Choice;
use crate::grade::fact::{CodeFact, Supply};
use crate::grade::flaw::{Clue, Flaw};
use crate::grade::harness::{Harness, Origin, Services, Task, Ticket};
use crate::grade::ledger::SLOW_WORK_US;
use crate::grade::protocol::{CodeRequest, Entry, Headers, Settlement, StoreOperation};
use crate::grade::servers::{Instances, RemoteStore};
use crate::grade::trouble::WORK;
use crate::sim::{Fault, Lane};
use crate::time::{MILLISECOND, Micros, SECOND, duration};
use crate::webhook::Message;

const APPLY_US: Micros = 100 * MILLISECOND;
/// How long a worker has to record an event that it has applied.
const RECORDING_US: Micros = 500 * MILLISECOND;
/// A worker's timers slow down when no delivery comes, which would hide a limit on its attempts.
const FAILURES_AT_FULL_PACE: u32 = 120;

pub struct Receiver {
    pub harness: Rc<Harness>,
    pub instances: Rc<Instances>,
    /// An event is a new one, even if its order has had that status.
    pub is_second_parcel: Cell<bool>,
    pub is_always_slow: Cell<bool>,
    store: RemoteStore,
    /// Every event that has reached the code, genuine or not.
    received: RefCell<Vec<OrderEvent>>,
    applications: RefCell<Vec<Application>>,
    /// A crash, a failure, a worker or another delivery may have been in a delivery's way.
    may_be_busy: Cell<bool>,
    deliveries_open: Cell<u32>,
    failures: Cell<u32>,
}

/// One call of `applyEvent`.
struct Application {
    origin: Origin,
    /// The delivery had not been answered yet.
    is_before_answer: bool,
    began_us: Micros,
    ends_us: Micros,
    /// The same delivery has since saved something.
    is_recorded: bool,
}

impl Receiver {
    pub async fn open(harness: &Rc<Harness>, lanes: &'static [Lane]) -> Rc<Self> {
        let instances = Instances::new(harness, lanes, false);
        let receiver = Rc::new(Self {
            harness: harness.clone(),
            store: RemoteStore::new(harness, &instances),
            instances,
            is_second_parcel: Cell::default(),
            is_always_slow: Cell::default(),
            received: RefCell::default(),
            applications: RefCell::default(),
            may_be_busy: Cell::new(lanes.len() > 1),
            deliveries_open: Cell::default(),
            failures: Cell::default(),
        });
        harness.supply(receiver.clone());
        receiver.instances.start().await;
        receiver
    }

    pub fn is_idle(&self) -> bool {
        self.deliveries_open.get() == 0
    }

    pub fn has_applied(&self) -> bool {
        !self.applications.borrow().is_empty()
    }

    pub async fn handle(
        self: Rc<Self>,
        lane: Lane,
        event: OrderEvent,
        headers: Headers,
        raw_body: String,
    ) -> Reply {
        let process = self.instances.running(lane).await;
        self.received.borrow_mut().push(event);
        if self.deliveries_open.replace(self.deliveries_open.get() + 1) > 0 {
            self.may_be_busy.set(true);
        }
        let entry = Entry::Handle { headers, raw_body };
        let ending = self.instances.call(process, Some(event.order), entry).await;
        self.deliveries_open.set(self.deliveries_open.get() - 1);
        if self.can_crash(process) {
            self.instances.may_crash(process, "before-reply", event.order).await;
        }

        let status = ending.http_status();
        if status >= 300 && self.owes_prompt_answer(event) {
            self.harness.fail_at_next_event(Flaw::EventRefused { status });
        }
        Reply(status)
    }

    /// The event is genuine and nothing is in its way. A receiver may put off one that comes
    /// before its predecessors.
    pub fn owes_prompt_answer(&self, event: OrderEvent) -> bool {
        let place = OrderStatus::ANNOUNCED.iter().position(|&status| status == event.status);
        let has_come = |&status| self.received.borrow().contains(&OrderEvent { status, ..event });
        !self.may_be_busy.get()
            && place.is_some_and(|place| OrderStatus::ANNOUNCED[..place].iter().all(has_come))
    }

    /// No code can apply an event and record that in one step with these supplies, so no crash
    /// comes between the two. One can come between two records.
    fn can_crash(&self, process: u32) -> bool {
        let is_unrecorded = |application: &Application| {
            let Application { origin, is_before_answer, began_us, is_recorded, .. } = *application;
            let is_recent = self.harness.world.now_us() < began_us + APPLY_US + RECORDING_US;
            let is_open = self.harness.is_open(origin.call) && !is_recorded;
            origin.process == process && if is_before_answer { is_open } else { is_recent }
        };
        !self.applications.borrow().iter().any(is_unrecorded)
    }

    async fn use_store(&self, origin: Origin, operation: StoreOperation) -> Settlement {
        let asked_us = self.harness.world.now_us();
        let is_write = matches!(operation, StoreOperation::Set { .. });
        let reply = self.store.serve(origin, operation, &|| self.can_crash(origin.process)).await;
        for applied in self.applications.borrow_mut().iter_mut() {
            applied.is_recorded |=
                is_write && applied.origin.call == origin.call && applied.ends_us <= asked_us;
        }
        reply
    }

    async fn apply(&self, origin: Origin, event: OrderEvent) -> Settlement {
        let (harness, world) = (&self.harness, &self.harness.world);
        let lane = self.instances.lane_of(origin.process);
        if self.can_crash(origin.process) {
            self.instances.may_crash(origin.process, "before-apply", event.order).await;
        }
        let fault = world.gap(lane, WORK, event.order, &[(Fault::Delay, 0.0), (Fault::Lose, 0.0)]);
        let supply = Supply::ApplyEvent;
        if fault == Some(Fault::Lose) || harness.is_down(supply) {
            world.sleep(2 * APPLY_US).await;
            harness.note(lane, event.order, CodeFact::Failed { supply });
            if self.failures.replace(self.failures.get() + 1) < FAILURES_AT_FULL_PACE {
                harness.rouse();
            }
            return Settlement::Failed { message: "The database is unavailable" };
        }
        let is_before_answer = !origin.is_load && harness.is_open(origin.call);
        let is_slow = fault.is_some() || self.is_always_slow.get();
        let (began_us, work_us) = (world.now_us(), if is_slow { SLOW_WORK_US } else { APPLY_US });
        let ends_us = began_us + work_us;
        let application =
            Application { origin, is_before_answer, began_us, ends_us, is_recorded: false };
        self.applications.borrow_mut().push(application);
        if is_slow {
            harness.note(lane, event.order, CodeFact::Slow { supply });
        }
        world.sleep(work_us).await;
        harness.note(lane, event.order, WebhookFact::Applied { event });
        Settlement::Done
    }
}

impl Services for Receiver {
    fn serve(self: Rc<Self>, ticket: Rc<Ticket>, request: CodeRequest) -> Task<Settlement> {
        Box::pin(async move {
            let origin = ticket.origin;
            if origin.is_load {
                self.may_be_busy.set(true);
            }
            match request {
                CodeRequest::Store { operation } => self.use_store(origin, operation).await,
                CodeRequest::Apply { order, status } => {
                    let event = order.zip(OrderStatus::named(&status));
                    let event = event.map(|(order, status)| OrderEvent { order, status });
                    // An event that nobody sent comes from a trial in the file.
                    match event.filter(|event| self.received.borrow().contains(event)) {
                        Some(event) => self.apply(origin, event).await,
                        None if origin.is_load => Settlement::Done,
                        None => {
                            self.harness.suspect(Clue::EventAltered);
                            Settlement::Done
                        }
                    }
                }
                _ => Settlement::NetworkError,
            }
        })
    }

    fn allows_background_work(&self) -> bool {
        true
    }

    fn verify(&self, origin: Origin, headers: &Headers, raw_body: &str) -> bool {
        let header = |name: &str| headers.get(name).map_or("", String::as_str);
        let timestamp_s = header("webhook-timestamp").parse().unwrap_or(0);
        let message = Message { id: header("webhook-id"), timestamp_s, body: raw_body.as_bytes() };
        let now = duration(clock_s(self.harness.world.now_us()) * SECOND);
        let valid = signer().verify(message, header("webhook-signature"), now).is_ok();
        if let Some(order) = origin.subject {
            let lane = self.instances.lane_of(origin.process);
            self.harness.note(lane, order, CodeFact::Verified { valid });
        }
        valid
    }
}
