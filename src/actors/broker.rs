//! A [`Queue`] and its consumers in the simulated world, for every lab that has them.
//!
//! The body of a message is its subject, which is also its business key.

use std::cell::{Cell, Ref, RefCell};
use std::pin::Pin;
use std::rc::Rc;

use serde::Serialize;
use tsify::Tsify;

use crate::choice;
use crate::params::Field;
use crate::queue::{Change, Delivery, Message, MessageId, Queue, Rules};
use crate::retry::Backoff;
use crate::sim::{Fault, LEG_MAX_US, Lane, Leg, Mailbox, Site, World};
use crate::time::{MILLISECOND, Micros, duration, micros};

pub const QUEUE: Lane = "queue";
pub const CONSUMER: Lane = "consumer";
pub const DELIVERY: &str = "delivery";
pub const ACK: &str = "ack";

pub const RECEIVES: Field<u32> = Field::count("receives", "3", 1, 20)
    .sliding_to(10)
    .meaning("How many deliveries a message gets, counting the first.");
pub const VISIBILITY_MAX_MS: u32 = 60_000;
pub const VISIBILITY: Field<Micros> =
    Field::millis("visibility-ms", "2000", 100, VISIBILITY_MAX_MS)
        .sliding_to(5_000)
        .meaning("How long a consumer has to answer before the message is delivered again.");

const RESTART_US: Micros = 200 * MILLISECOND;

choice! {
    /// What a consumer reports when it cannot do the work.
    pub enum HandlerError {
        Timeout = "timeout",
        Unavailable = "unavailable",
        MissingField = "missing-field",
        NotANumber = "not-a-number",
        TypeError = "type-error",
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
#[serde(tag = "type", rename_all = "kebab-case", rename_all_fields = "camelCase")]
pub enum BrokerEvent {
    // Messages.
    Deliver {
        id: MessageId,
        receives: u32,
        consumer: u32,
    },
    Ack,
    Nack {
        error: HandlerError,
    },

    // The queue.
    Enqueued {
        id: MessageId,
    },
    Redriven {
        id: MessageId,
    },
    Deleted,
    /// An answer came for a delivery that was already over.
    Late,
    TimedOut,
    Delayed {
        wait_us: Micros,
    },
    Returned,
    DeadLettered {
        id: MessageId,
        errors: Vec<Option<HandlerError>>,
    },
    Dropped,
    Expired,
}

pub struct BrokerConfig {
    pub rules: Rules,
    pub consumers: u32,
    pub backoff: Backoff,
    /// Deliberately broken: acknowledge on arrival, and only then do the work.
    pub ack_first: bool,
    pub lose_ack: f64,
}

/// One delivery as it reaches a consumer.
#[derive(Clone, Copy)]
pub struct Job {
    pub site: Site,
    pub id: MessageId,
}

pub type Handling = Pin<Box<dyn Future<Output = Result<(), HandlerError>>>>;
pub type Handler = Rc<dyn Fn(Job) -> Handling>;

pub struct Broker<F> {
    world: World<F>,
    config: BrokerConfig,
    queue: RefCell<Queue<u32, HandlerError>>,
    /// The lowest number last, so that it is the next to be taken.
    idle: RefCell<Vec<u32>>,
    /// Deliveries that are still travelling, being handled or being answered.
    open: Cell<u32>,
    wake: Mailbox<()>,
    changed: Mailbox<()>,
}

impl<F: Clone + From<BrokerEvent> + 'static> Broker<F> {
    pub fn new(world: &World<F>, config: BrokerConfig) -> Rc<Self> {
        Rc::new(Self {
            world: world.clone(),
            queue: RefCell::new(Queue::new(config.rules)),
            idle: RefCell::new((1..=config.consumers).rev().collect()),
            open: Cell::new(0),
            wake: Mailbox::new(world),
            changed: Mailbox::new(world),
            config,
        })
    }

    /// Hands messages to idle consumers, for ever.
    pub async fn serve(self: Rc<Self>, handler: Handler) {
        loop {
            let now_us = self.world.now_us();
            for (change, message) in self.queue.borrow_mut().advance(duration(now_us)) {
                self.report(change, message, 0);
            }
            while let Some((consumer, delivery)) = self.next_delivery() {
                self.deliver(consumer, delivery, &handler);
            }
            self.changed.send(());
            let next_us = self.queue.borrow().next_change().map(micros);
            match next_us.filter(|&next_us| next_us < Micros::MAX) {
                Some(next_us) => self.wake.receive_within(next_us - now_us).await.unwrap_or(()),
                None => self.wake.receive().await,
            }
        }
    }

    /// Sends a message from `lane`, and waits until the queue has it.
    pub async fn publish(&self, lane: Lane, subject: u32, fact: F) {
        self.world.carry(lane, QUEUE, subject, LEG_MAX_US, fact).await;
        let id = self.queue.borrow_mut().send(subject);
        self.note(subject, BrokerEvent::Enqueued { id });
        self.wake.send(());
    }

    pub fn redrive(&self) {
        for (id, subject) in self.queue.borrow_mut().redrive(duration(self.world.now_us())) {
            self.note(subject, BrokerEvent::Redriven { id });
        }
        self.wake.send(());
    }

    pub fn queue(&self) -> Ref<'_, Queue<u32, HandlerError>> {
        self.queue.borrow()
    }

    /// Nothing is left but dead letters.
    pub fn is_drained(&self) -> bool {
        self.open.get() == 0 && self.queue().messages().next().is_none()
    }

    /// Waits for a condition on the queue. Only one task may wait at a time.
    pub async fn until(&self, condition: &dyn Fn() -> bool) {
        while !condition() {
            self.changed.receive().await;
        }
    }

    fn next_delivery(&self) -> Option<(u32, Delivery<u32>)> {
        let mut idle = self.idle.borrow_mut();
        idle.last()?;
        let delivery = self.queue.borrow_mut().receive(duration(self.world.now_us()))?;
        Some((idle.pop()?, delivery))
    }

    fn deliver(self: &Rc<Self>, consumer: u32, delivery: Delivery<u32>, handler: &Handler) {
        use Fault::{Delay, Duplicate, Lose, Reorder};
        let risks = vec![(Lose, 0.0), (Delay, 0.0), (Duplicate, 0.0), (Reorder, 0.0)];
        let leg = Leg { name: DELIVERY, from: QUEUE, to: CONSUMER, risks };
        let site = self.world.next_site(DELIVERY, delivery.body);
        let (id, receives) = (delivery.receipt.id, delivery.receives);
        let transits_us = self.send(&leg, site, BrokerEvent::Deliver { id, receives, consumer });
        if transits_us.is_empty() {
            self.release(consumer);
        }
        for (copies, transit_us) in transits_us.into_iter().enumerate() {
            let (broker, handler) = (self.clone(), handler.clone());
            let site = Site { copy: copies > 0, ..site };
            self.open.set(self.open.get() + 1);
            self.world.spawn(async move {
                broker.world.sleep(transit_us).await;
                broker.consume(site, delivery, handler).await;
                if !site.copy {
                    broker.release(consumer);
                }
                broker.open.set(broker.open.get() - 1);
                broker.wake.send(());
            });
        }
    }

    async fn consume(&self, site: Site, delivery: Delivery<u32>, handler: Handler) {
        if self.config.ack_first {
            self.answer(site, delivery, Ok(())).await;
        }
        match self.world.supervise(handler(Job { site, id: delivery.receipt.id })).await {
            Ok(_) if self.config.ack_first => {}
            Ok(result) => self.answer(site, delivery, result).await,
            Err(_) => self.world.sleep(RESTART_US).await,
        }
    }

    async fn answer(&self, site: Site, delivery: Delivery<u32>, result: Result<(), HandlerError>) {
        let risks = vec![(Fault::Lose, self.config.lose_ack), (Fault::Delay, 0.0)];
        let leg = Leg { name: ACK, from: CONSUMER, to: QUEUE, risks };
        let event = result.err().map_or(BrokerEvent::Ack, |error| BrokerEvent::Nack { error });
        let transits_us = self.send(&leg, Site { name: ACK, ..site }, event);
        let Some(&transit_us) = transits_us.first() else { return };
        self.world.sleep(transit_us).await;

        let (mut queue, now) = (self.queue.borrow_mut(), duration(self.world.now_us()));
        let accepted = match result {
            Ok(()) => queue
                .acknowledge(delivery.receipt, now)
                .map(|()| self.note(site.subject, BrokerEvent::Deleted)),
            Err(error) => {
                let wait_us = self.backoff_us(site.subject, delivery.receives);
                let rejected = queue.reject(delivery.receipt, error, duration(wait_us), now);
                rejected.map(|(change, message)| self.report(change, message, wait_us))
            }
        };
        if accepted.is_err() {
            self.note(site.subject, BrokerEvent::Late);
        }
        self.wake.send(());
    }

    /// Consumers remember nothing, so the wait is worked out from the count on the message.
    fn backoff_us(&self, subject: u32, receives: u32) -> Micros {
        let jitter = self.world.luck.of("redelivery");
        // By then every strategy has long reached its cap.
        (receives.saturating_sub(64)..receives).fold(0, |previous_us, retry| {
            self.config.backoff.in_micros().wait_us(retry, previous_us, jitter.roll(subject, retry))
        })
    }

    fn release(&self, consumer: u32) {
        let mut idle = self.idle.borrow_mut();
        let place = idle.partition_point(|&other| other > consumer);
        idle.insert(place, consumer);
    }

    fn report(&self, change: Change, message: Message<u32, HandlerError>, wait_us: Micros) {
        let Message { id, body, errors, .. } = message;
        let event = match change {
            Change::TimedOut => BrokerEvent::TimedOut,
            Change::Delayed => BrokerEvent::Delayed { wait_us },
            Change::Returned => BrokerEvent::Returned,
            Change::DeadLettered => BrokerEvent::DeadLettered { id, errors },
            Change::Dropped => BrokerEvent::Dropped,
            Change::Expired => BrokerEvent::Expired,
        };
        self.note(body, event);
    }

    fn send(&self, leg: &Leg, site: Site, event: BrokerEvent) -> Vec<Micros> {
        self.world.send(leg, site, micros(self.config.rules.visibility), event.into())
    }

    fn note(&self, subject: u32, event: BrokerEvent) {
        self.world.note(QUEUE, subject, event.into());
    }
}
