//! The producer, the consumers' handler, and whoever is on call.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use super::config::{AFTER_WORK, BEFORE_WORK, Config, Dedupe};
use super::incident::{Incident, Move, Payload};
use super::{PRODUCER, QueueFact as Fact};
use crate::actors::broker::{Broker, CONSUMER, HandlerError, Job, QUEUE};
use crate::queue::Exhausted;
use crate::sim::{LEG_MAX_US, World};
use crate::time::{Micros, SECOND, between};

/// From the queue going quiet to the next move.
const DIAGNOSIS_US: Micros = 2 * SECOND;
/// The story waits for ignored dead letters to expire, if they do so within this long.
pub const RETENTION_FOLLOWED_US: Micros = 60 * SECOND;
/// With no limit on receives, this many failures past the limit count as "for ever".
const RECEIVES_FOLLOWED: u32 = 5;
/// So do this many deliveries between two moves, however they are shared out.
const DELIVERIES_FOLLOWED: u32 = 6_000;

pub struct Pipeline {
    world: World<Fact>,
    config: Config,
    broker: Rc<Broker<Fact>>,
    pub incident: Incident,
    pub payloads: Vec<Payload>,
    published: Cell<u32>,
    /// The consumers' table of what they have processed, sorted.
    seen: RefCell<Vec<u64>>,
    mended: Cell<bool>,
    calm: Cell<bool>,
    handled: Cell<u32>,
    pub over: Cell<bool>,
}

impl Pipeline {
    pub fn new(world: &World<Fact>, config: Config, broker: Rc<Broker<Fact>>) -> Rc<Self> {
        let incident = Incident::new(config.cause, world.luck);
        let payloads = incident.payloads(config.messages, config.bad, config.poison);
        let (published, seen, mended, calm, handled, over) = Default::default();
        let world = world.clone();
        #[rustfmt::skip]
        let pipeline = Self {
            world, config, broker, incident, payloads, published, seen, mended, calm, handled, over,
        };
        Rc::new(pipeline)
    }

    pub async fn produce(self: Rc<Self>, order: u32) {
        let Config { spread_us, messages, .. } = self.config;
        self.world.sleep(spread_us * u64::from(order - 1) / u64::from(messages)).await;
        self.broker.publish(PRODUCER, order, Fact::Publish).await;
        self.published.set(self.published.get() + 1);
    }

    pub async fn handle(self: Rc<Self>, Job { site, id }: Job) -> Result<(), HandlerError> {
        let (Self { world, config, .. }, order) = (&*self, site.subject);
        self.handled.set(self.handled.get() + 1);
        world.may_crash(CONSUMER, BEFORE_WORK, order, config.crash).await;
        let (shortest_us, longest_us) = config.work_us;
        world.sleep(between(shortest_us, longest_us, site.roll(world.luck, "work"))).await;

        let payload = self.payloads[order as usize - 1];
        let flaked = !self.calm.get() && site.roll(world.luck, "flaky") < config.flaky;
        let is_down = !self.calm.get() && world.now_us() < config.outage_us;
        if flaked || is_down || (payload.bad && !self.mended.get()) {
            let error = match (flaked, is_down) {
                (true, _) => HandlerError::Timeout,
                (_, true) => HandlerError::Unavailable,
                _ => self.incident.error(payload),
            };
            world.note(CONSUMER, order, Fact::Failed { error });
            return Err(error);
        }
        let is_new = match config.dedupe {
            Dedupe::None => true,
            Dedupe::MessageId => self.insert_unique(id),
            Dedupe::BusinessKey => self.insert_unique(order.into()),
        };
        world.note(CONSUMER, order, if is_new { Fact::Processed } else { Fact::Skipped });
        world.may_crash(CONSUMER, AFTER_WORK, order, config.crash).await;
        Ok(())
    }

    /// Makes each move once the queue has gone as far as it can, and then ends the story.
    pub async fn be_on_call(self: Rc<Self>) {
        self.settle().await;
        for action in self.config.moves().into_iter().filter(|&action| action != Move::Ignore) {
            self.act(action).await;
        }
        if self.config.follow_up {
            self.world.calm();
            self.calm.set(true);
            let has_bad = self.payloads.iter().any(|payload| payload.bad);
            self.act(if has_bad { Move::RightFix } else { Move::Redrive }).await;
        }
        if self.config.retention_us <= RETENTION_FOLLOWED_US {
            self.broker.until(&|| self.broker.queue().dead_letters().next().is_none()).await;
        }
        self.over.set(true);
    }

    async fn act(&self, action: Move) {
        if self.broker.is_drained() && self.broker.queue().dead_letters().next().is_none() {
            return;
        }
        self.world.sleep(DIAGNOSIS_US).await;
        let action = if action == Move::RightFix { self.incident.remedy() } else { action };
        self.mended.set(self.mended.get() || action == self.incident.remedy());
        self.world.note(QUEUE, 1, Fact::OnCall { action });
        self.broker.redrive();
        self.settle().await;
    }

    /// Waits until the queue is empty, or holds only what keeps failing and what waits behind it.
    async fn settle(&self) {
        let Self { broker, config, .. } = self;
        let so_far = broker.queue().messages().map(|message| message.receives).max().unwrap_or(0);
        let for_ever = so_far + config.receives + RECEIVES_FOLLOWED;
        let handled_max = self.handled.get() + DELIVERIES_FOLLOWED;
        let stuck = || {
            let queue = broker.queue();
            let deliverable = if config.ordered { 1 } else { usize::MAX };
            let mut messages = queue.messages().take(deliverable).peekable();
            let first = messages.peek()?.body;
            let unlimited = config.dlq == Exhausted::RetryForEver;
            let endless = self.handled.get() > handled_max
                || messages.all(|message| message.receives > for_ever);
            (unlimited && endless).then_some(first)
        };
        let all_published = || self.published.get() == config.messages;
        broker.until(&|| all_published() && (broker.is_drained() || stuck().is_some())).await;
        if let Some(order) = stuck() {
            // Let the last delivery arrive before the story moves on.
            self.world.sleep(2 * LEG_MAX_US).await;
            self.world.note(QUEUE, order, Fact::Stuck);
        }
    }

    /// Stands for a unique index, written in the same transaction as the work.
    fn insert_unique(&self, key: u64) -> bool {
        let mut seen = self.seen.borrow_mut();
        seen.binary_search(&key).map_err(|place| seen.insert(place, key)).is_err()
    }
}
