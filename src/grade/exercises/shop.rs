//! What surrounds a learner's checkout, and outlives its crashes: bank, orders, database, queue.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use super::keys::Keys;
use crate::actors::bank::Bank;
use crate::actors::bank::Order;
use crate::actors::broker::QUEUE;
use crate::actors::mailer::{MAILER, MailerFact};
use crate::grade::exercise::Task;
use crate::grade::harness::{Harness, Services};
use crate::grade::{CodeFact, Flaw, Message, Op};
use crate::labs::checkout::{CheckoutFact, SHOP, ShopFact};
use crate::sim::{Fault, LEG_MAX_US, Lane, Risks};
use crate::time::{MILLISECOND, Micros};

use super::ledger;

pub const CENTS: u32 = 5_000;

const STEP_US: Micros = 100 * MILLISECOND;
const RESTART_US: Micros = 500 * MILLISECOND;
const RECEIVES_MAX: u32 = 5;
/// The message that the shop's own worker understands, in the lesson's two languages.
const ORDER_TYPES: [&str; 2] = ["create-order", "crea-ordine"];

pub struct Shop {
    pub harness: Rc<Harness>,
    crashes: Risks,
    /// Absent from a crash until the restart.
    process: Cell<Option<u32>>,
    pub customers_waiting: Cell<u32>,
    pub customer_left: Cell<bool>,
    pub charged: Cell<bool>,
    emailed: Cell<bool>,
    bank: Bank<crate::grade::Fact>,
    database: Keys,
    order_keys: RefCell<Vec<Option<String>>>,
    /// The types of message that the learner's code consumes.
    subscriptions: RefCell<Vec<String>>,
}

impl Shop {
    pub fn new(harness: &Rc<Harness>, crashes: &[Fault]) -> Rc<Self> {
        Rc::new(Self {
            harness: harness.clone(),
            crashes: crashes.iter().map(|&fault| (fault, 0.0)).collect(),
            process: Cell::new(Some(0)),
            customers_waiting: Cell::default(),
            customer_left: Cell::default(),
            charged: Cell::default(),
            emailed: Cell::default(),
            bank: Bank::new(&harness.world),
            database: Keys::default(),
            order_keys: RefCell::default(),
            subscriptions: RefCell::default(),
        })
    }

    /// Either everything has happened or nothing has.
    pub fn is_settled(&self) -> bool {
        let ordered = !self.order_keys.borrow().is_empty();
        self.charged.get() == ordered && ordered == self.emailed.get()
    }

    /// Waits out a restart.
    pub async fn running(&self) -> u32 {
        loop {
            match self.process.get() {
                Some(process) => return process,
                None => self.harness.world.sleep(STEP_US).await,
            }
        }
    }

    /// A crash takes the whole process, with every call in it and all its variables.
    pub async fn may_crash(self: &Rc<Self>, process: u32, site: &'static str) {
        let world = &self.harness.world;
        if self.harness.is_loading(process) {
            return;
        }
        if self.process.get() == Some(process) {
            let mut risks = self.crashes.clone();
            risks.retain(|(fault, _)| *fault == Fault::Crash || self.customers_waiting.get() > 0);
            let Some(fault) = world.gap(SHOP, site, 1, &risks) else { return };
            self.customer_left.set(self.customer_left.get() || fault == Fault::WalkAway);
            self.customers_waiting.set(0);
            self.process.set(None);
            self.harness.kill(process);
            world.spawn(self.clone().restart());
        }
        world.crash().await;
    }

    async fn restart(self: Rc<Self>) {
        self.harness.world.sleep(RESTART_US).await;
        self.harness.note(SHOP, CodeFact::Restarted);
        self.process.set(Some(self.harness.boot().await));
        self.recover().await;
    }

    /// Starts the learner's `recover`, if there is one.
    pub async fn recover(self: Rc<Self>) {
        let process = self.running().await;
        self.harness.world.clone().spawn(async move {
            let ending = self.harness.call(process, "recover", "[]".to_owned()).await;
            if ending.result.is_err() {
                self.harness.note_ending(SHOP, &ending);
            }
        });
    }

    async fn create_order(&self, lane: Lane, key: Option<String>) {
        self.harness.world.sleep(STEP_US).await;
        let exists = key.is_some() && self.order_keys.borrow().contains(&key);
        self.order_keys.borrow_mut().push(key);
        let fact =
            CheckoutFact::Shop(if exists { ShopFact::OrderExists } else { ShopFact::OrderCreated });
        self.harness.note(lane, fact);
    }

    async fn send_email(&self, lane: Lane) {
        let request = CheckoutFact::Mailer(MailerFact::SendEmail { key: None });
        self.harness.world.carry(lane, MAILER, 1, STEP_US, request.into()).await;
        self.harness.note(MAILER, CheckoutFact::Mailer(MailerFact::EmailSent));
        self.emailed.set(true);
    }

    /// Applies every write at one instant.
    async fn commit(self: &Rc<Self>, request: &Message) {
        self.harness.world.sleep(LEG_MAX_US).await;
        let (mut rows, mut messages) = (0, 0);
        for write in request.parts() {
            if write.op == Op::Push {
                messages += 1;
                self.harness.world.spawn(self.clone().publish(write));
            } else {
                rows += 1;
                self.database.apply(&write, self.harness.world.now_us());
            }
        }
        self.harness.note(SHOP, CodeFact::Committed { rows, messages });
    }

    async fn publish(self: Rc<Self>, message: Message) {
        let (world, kind) = (&self.harness.world, message.key(0).unwrap_or_default());
        world.carry(SHOP, QUEUE, 1, LEG_MAX_US, CodeFact::Message { kind }.into()).await;
        world.spawn(self.clone().deliver(message));
    }

    /// At least once: until a consumer finishes without throwing or crashing.
    async fn deliver(self: Rc<Self>, message: Message) {
        let (harness, kind) = (&self.harness, message.key(0).unwrap_or_default());
        let own = self.subscriptions.borrow().contains(&kind);
        if !own && ORDER_TYPES.contains(&kind.as_str()) {
            // The worker shares the queue's lane, which keeps the diagram narrow.
            self.create_order(QUEUE, message.key(1)).await;
            if !self.emailed.get() {
                self.send_email(QUEUE).await;
            }
            return;
        }
        for _ in 0..if own { RECEIVES_MAX } else { 0 } {
            self.running().await;
            harness
                .world
                .carry(QUEUE, SHOP, 1, LEG_MAX_US, CodeFact::Message { kind: kind.clone() }.into())
                .await;
            let consume = self.clone().consume(format!("[{}]", message.text(2)));
            if harness.world.supervise(consume).await == Ok(true) {
                return;
            }
            harness.world.sleep(2 * RESTART_US).await;
        }
        harness.note(QUEUE, CodeFact::DeadLettered { kind });
    }

    async fn consume(self: Rc<Self>, args: String) -> bool {
        let process = self.running().await;
        let ending = self.harness.call(process, "consume", args).await;
        if ending.result.is_err() {
            self.harness.note_ending(SHOP, &ending);
        }
        self.may_crash(process, "before-ack").await;
        ending.result.is_ok()
    }
}

impl Services for Shop {
    fn serve(self: Rc<Self>, process: u32, request: Message) -> Task<String> {
        Box::pin(async move {
            let site = match request.op {
                Op::Charge => "before-charge",
                Op::Order => "before-order",
                Op::Email => "before-email",
                Op::Push => "before-publish",
                Op::Commit => "before-commit",
                // A crash before a read is the same as one before the next effect.
                _ => {
                    self.harness.world.sleep(LEG_MAX_US).await;
                    return self.database.apply(&request, self.harness.world.now_us()).0;
                }
            };
            self.may_crash(process, site).await;
            match request.op {
                Op::Charge if request.number(0) != Some(CENTS / 100) => {
                    self.harness.halt(Flaw::NoAmount);
                }
                Op::Charge => {
                    let (order, key) = (Order { number: 1, cents: CENTS }, request.key(1));
                    let receipt = ledger::charge(SHOP, &self.bank, order, key).await;
                    self.charged.set(true);
                    return ledger::to_json(receipt);
                }
                Op::Order => {
                    self.create_order(SHOP, request.key(0)).await;
                    return r#"{"id":"order_1"}"#.to_owned();
                }
                Op::Email => self.send_email(SHOP).await,
                Op::Push => self.publish(request).await,
                _ => self.commit(&request).await,
            }
            "null".to_owned()
        })
    }

    fn answer_at_once(&self, request: &Message) -> bool {
        self.subscriptions.borrow_mut().extend(request.key(0));
        true
    }
}
