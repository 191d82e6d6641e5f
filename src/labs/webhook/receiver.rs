//! The shop's endpoint: verify, store, answer, process. Each defence can be switched off.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::time::Duration;

use super::config::{
    AFTER_APPLY, AFTER_STORE, Answering, BEFORE_ANSWER, BEFORE_APPLY, BEFORE_STORE, Config,
};
use crate::actors::provider::{
    Delivery, OrderEvent, RECEIVER, Reply, WebhookFact as Fact, clock_s, signer,
};
use crate::choice::Choice;
use crate::sim::World;
use crate::time::{HOUR, MILLISECOND, Micros, duration};
use crate::webhook::{Inbox, Message, Rejection, Signer, Ticket, is_stale};

const OK: Reply = Reply(200);
const REFUSED: Reply = Reply(400);

const RETENTION_US: Micros = 7 * 24 * HOUR;
pub const WRITE_US: Micros = 30 * MILLISECOND;
const RESTART_US: Micros = 500 * MILLISECOND;

pub struct Receiver {
    world: World<Fact>,
    config: Config,
    signer: Signer,
    inbox: RefCell<Inbox<OrderEvent>>,
    /// The version of the status that each order has.
    versions: RefCell<Vec<u64>>,
    requests: Cell<u32>,
}

impl Receiver {
    pub fn new(world: &World<Fact>, config: Config) -> Self {
        let versions = RefCell::new(vec![0; config.orders as usize + 1]);
        Self {
            world: world.clone(),
            config,
            signer: signer(),
            inbox: RefCell::new(Inbox::new(duration(RETENTION_US))),
            versions,
            requests: Cell::new(0),
        }
    }

    pub async fn handle(self: Rc<Self>, delivery: Delivery) -> Reply {
        let event = delivery.event;
        if let Err(rejection) = self.verify(&delivery) {
            self.note(event, Fact::Rejected { event, rejection });
            return REFUSED;
        }
        let id = self.row_id(delivery);
        match self.config.answer {
            Answering::AfterStoring => {
                self.clone().store(id, event).await;
                self.may_crash(AFTER_STORE, event, 0.0).await;
            }
            Answering::BeforeStoring => {
                self.may_crash(BEFORE_ANSWER, event, 0.0).await;
                self.world.spawn(self.clone().store(id, event));
            }
            Answering::AfterProcessing => self.process_at_once(&id, event).await,
        }
        OK
    }

    fn verify(&self, delivery: &Delivery) -> Result<(), Rejection> {
        let Config { verify, raw_body, check_time, .. } = self.config;
        if !verify {
            return Ok(());
        }
        let mut body = delivery.body.clone();
        if !raw_body {
            // What parsing this body and writing it out again comes to.
            body.retain(|character| character != ' ');
        }
        let message = Message { body: body.as_bytes(), ..delivery.message() };
        let now_s = if check_time { clock_s(self.world.now_us()) } else { message.timestamp_s };
        self.signer.verify(message, &delivery.signature, Duration::from_secs(now_s))
    }

    /// Without deduplication, every request gets a row of its own.
    fn row_id(&self, delivery: Delivery) -> String {
        self.requests.set(self.requests.get() + 1);
        if self.config.dedupe { delivery.id } else { self.requests.get().to_string() }
    }

    async fn store(self: Rc<Self>, id: String, event: OrderEvent) {
        self.world.sleep(WRITE_US).await;
        self.may_crash(BEFORE_STORE, event, self.config.crash).await;
        if let Some(ticket) = self.insert(&id, event) {
            self.note(event, Fact::Stored { event });
            self.world.spawn(self.clone().work_through(ticket, event));
        }
    }

    /// A stored event outlives the worker that crashes on it.
    async fn work_through(self: Rc<Self>, ticket: Ticket, event: OrderEvent) {
        loop {
            let worker = self.clone();
            let work = async move {
                worker.work(event, 0.0).await;
                worker.commit(ticket);
            };
            if self.world.supervise(work).await.is_ok() {
                return;
            }
            self.world.sleep(RESTART_US).await;
            self.note(event, Fact::Resumed { event });
        }
    }

    /// Nothing is kept before the commit, so it is the provider's retry that mends a crash.
    async fn process_at_once(&self, id: &str, event: OrderEvent) {
        if self.inbox.borrow_mut().remembers(id, duration(self.world.now_us())) {
            return self.note(event, Fact::DuplicateIgnored { event });
        }
        self.work(event, self.config.crash).await;
        if let Some(ticket) = self.insert(id, event) {
            self.commit(ticket);
        }
        self.may_crash(AFTER_APPLY, event, 0.0).await;
    }

    fn insert(&self, id: &str, event: OrderEvent) -> Option<Ticket> {
        let ticket = self.inbox.borrow_mut().store(id, event, duration(self.world.now_us()));
        if ticket.is_none() {
            self.note(event, Fact::DuplicateIgnored { event });
        }
        ticket
    }

    async fn work(&self, event: OrderEvent, crash: f64) {
        let (shortest_us, longest_us) = self.config.work_us;
        let luck = self.world.luck.of("work").of(event.status.name());
        self.world.sleep(luck.between(shortest_us, longest_us, event.order, 1)).await;
        self.may_crash(BEFORE_APPLY, event, crash).await;
    }

    /// One transaction: the event leaves the inbox, is compared with the order and takes effect.
    fn commit(&self, ticket: Ticket) {
        let Some(event) = self.inbox.borrow_mut().finish(ticket) else { return };
        let held = &mut self.versions.borrow_mut()[event.order as usize];
        if self.config.skip_stale && is_stale(event.status.version(), *held) {
            return self.note(event, Fact::StaleIgnored { event });
        }
        *held = event.status.version();
        self.note(event, Fact::Applied { event });
    }

    async fn may_crash(&self, site: &'static str, event: OrderEvent, chance: f64) {
        self.world.may_crash(RECEIVER, site, event.order, chance).await;
    }

    fn note(&self, event: OrderEvent, fact: Fact) {
        self.world.note(RECEIVER, event.order, fact);
    }
}
