//! Follows each message through a trace: where it is, and how often its work was done.

use serde::Serialize;
use tsify::Tsify;

use super::QueueFact as Fact;
use super::incident::{Cause, Move, Payload};
use crate::choice;
use crate::choice::Choice;
use crate::labs::broker::{BrokerEvent, HandlerError};
use crate::labs::{Tally, Violation};
use crate::queue::MessageId;
use crate::sim::{Shape, TraceEvent};
use crate::time::Micros;

pub const NO_MESSAGE_LOST: &str = "no-message-lost";
pub const PROCESSED_AT_MOST_ONCE: &str = "processed-at-most-once";
pub const QUEUE_DRAINS: &str = "queue-drains";

/// The first five count messages by place, and add up to `sent`.
#[rustfmt::skip]
const METRICS: &[&str] = &[
    "queued", "working", "done", "dead", "lost",
    "sent", "processed", "duplicates", "deliveries", "deadLettered", "redriven", "expired", "stuck",
];

choice! {
    pub enum Place {
        Ready = "ready",
        Backoff = "backoff",
        Consumer = "consumer",
        /// Still hidden, though its consumer has crashed or finished: it awaits the timeout.
        Unanswered = "unanswered",
        Done = "done",
        Dead = "dead",
        /// It left the queue for good without being processed.
        Lost = "lost",
    }
}

impl Place {
    fn metric(self) -> &'static str {
        match self {
            Self::Ready | Self::Backoff => "queued",
            Self::Consumer | Self::Unanswered => "working",
            other => other.name(),
        }
    }
}

/// A message as it stands from one instant on.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Whereabouts {
    pub at_us: Micros,
    pub place: Place,
    /// The last to receive it, counted from 1.
    pub consumer: u32,
    pub receives: u32,
    pub processed: u32,
    /// The last try at it failed.
    pub failing: bool,
}

#[derive(Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct DeadLetter {
    pub at_us: Micros,
    pub id: MessageId,
    /// `null` is no answer in time.
    #[tsify(type = "(HandlerError | null)[]")]
    pub errors: Vec<Option<HandlerError>>,
}

#[derive(Debug, Serialize, Tsify)]
pub struct Journey {
    pub payload: Payload,
    pub history: Vec<Whereabouts>,
    pub deaths: Vec<DeadLetter>,
    /// The queue has forgotten it.
    #[serde(skip)]
    gone: bool,
    /// The event that put it where it is.
    #[serde(skip)]
    moved_by: u32,
}

/// One move of whoever is on call, and what came of it before the next.
#[derive(Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Round {
    pub at_us: Micros,
    pub action: Move,
    pub redriven: u32,
    pub came_back: u32,
}

#[derive(Serialize, Tsify)]
pub struct QueueDetail {
    pub cause: Cause,
    pub remedy: Move,
    pub messages: Vec<Journey>,
    pub rounds: Vec<Round>,
}

pub struct Audit {
    pub messages: Vec<Journey>,
    pub rounds: Vec<Round>,
    pub tally: Tally,
    pub violations: Vec<Violation>,
}

pub fn audit(trace: &[TraceEvent<Fact>], payloads: &[Payload]) -> Audit {
    let journey =
        |&payload| Journey { payload, history: vec![], deaths: vec![], gone: false, moved_by: 0 };
    let (messages, tally) = (payloads.iter().map(journey).collect(), Tally::new(METRICS));
    let mut audit = Audit { messages, rounds: Vec::new(), tally, violations: Vec::new() };
    for event in trace {
        audit.count(event);
        audit.follow(event);
    }
    // A late copy can still rescue a message, so losses are judged only now.
    for message in &audit.messages {
        if message.history.last().is_some_and(|last| last.place == Place::Lost) {
            Violation::keep_first(&mut audit.violations, NO_MESSAGE_LOST, message.moved_by);
        }
    }
    audit
}

impl Audit {
    fn count(&mut self, event: &TraceEvent<Fact>) {
        let (at_us, round) = (event.at_us, self.rounds.last_mut());
        let metric = match &event.fact {
            Some(Fact::Queue { event: queue_event }) => match queue_event {
                BrokerEvent::Enqueued { .. } => "sent",
                BrokerEvent::Deliver { .. } if !is_copy(event) => "deliveries",
                BrokerEvent::Expired => "expired",
                BrokerEvent::Redriven { .. } => {
                    round.into_iter().for_each(|round| round.redriven += 1);
                    "redriven"
                }
                BrokerEvent::DeadLettered { id, errors } => {
                    round.into_iter().for_each(|round| round.came_back += 1);
                    let letter = DeadLetter { at_us, id: *id, errors: errors.clone() };
                    self.messages[event.subject as usize - 1].deaths.push(letter);
                    "deadLettered"
                }
                _ => return,
            },
            Some(Fact::Stuck) => {
                Violation::keep_first(&mut self.violations, QUEUE_DRAINS, event.id);
                "stuck"
            }
            &Some(Fact::OnCall { action }) => {
                return self.rounds.push(Round { at_us, action, redriven: 0, came_back: 0 });
            }
            _ => return,
        };
        self.tally.add(metric, at_us, 1);
    }

    fn follow(&mut self, event: &TraceEvent<Fact>) {
        let (at_us, message) = (event.at_us, &mut self.messages[event.subject as usize - 1]);
        let Some(&last) = message.history.last() else {
            if let Some(Fact::Queue { .. }) = event.fact {
                let (place, failing) = (Place::Ready, false);
                let first =
                    Whereabouts { at_us, place, consumer: 0, receives: 0, processed: 0, failing };
                message.history.push(first);
                self.tally.add(place.metric(), at_us, 1);
            }
            return;
        };
        let next = after(event, last, &mut message.gone);
        if next == last {
            return;
        }
        message.history.push(Whereabouts { at_us, ..next });
        if next.place != last.place {
            message.moved_by = event.id;
            self.tally.add(last.place.metric(), at_us, -1);
            self.tally.add(next.place.metric(), at_us, 1);
        }
        if next.processed > last.processed {
            self.tally.add(if last.processed == 0 { "processed" } else { "duplicates" }, at_us, 1);
        }
        if next.processed > 1 {
            Violation::keep_first(&mut self.violations, PROCESSED_AT_MOST_ONCE, event.id);
        }
    }
}

fn after(event: &TraceEvent<Fact>, last: Whereabouts, gone: &mut bool) -> Whereabouts {
    let mut next = last;
    let struck = event.hazard.as_ref().is_some_and(|hazard| hazard.fault.is_some());
    match &event.fact {
        Some(Fact::Processed) => (next.processed, next.failing) = (last.processed + 1, false),
        Some(Fact::Skipped) => next.failing = false,
        Some(Fact::Failed { .. }) => next.failing = true,
        None if struck => next.failing = true,
        Some(Fact::Queue { event: queue_event }) => match *queue_event {
            BrokerEvent::Deliver { receives, consumer, .. } => {
                (next.place, next.receives, next.consumer) = (Place::Consumer, receives, consumer);
            }
            BrokerEvent::Redriven { .. } => {
                (next.place, next.receives, next.failing) = (Place::Ready, 0, false);
            }
            BrokerEvent::TimedOut => next.failing = true,
            BrokerEvent::Returned => next.place = Place::Ready,
            BrokerEvent::Delayed { .. } => next.place = Place::Backoff,
            BrokerEvent::DeadLettered { .. } => next.place = Place::Dead,
            BrokerEvent::Deleted => (*gone, next.failing) = (true, false),
            BrokerEvent::Dropped | BrokerEvent::Expired => {
                (*gone, next.place) = (true, Place::Lost)
            }
            _ => {}
        },
        _ => {}
    }
    // Deleted but not processed is a consumer that acknowledged first, and holds the only copy.
    next.place = match next.place {
        _ if *gone && next.processed > 0 => Place::Done,
        _ if *gone && next.failing => Place::Lost,
        Place::Unanswered if *gone => Place::Consumer,
        Place::Consumer if struck && !*gone => Place::Unanswered,
        place => place,
    };
    next
}

fn is_copy(event: &TraceEvent<Fact>) -> bool {
    matches!(event.shape, Shape::Message { copy: true, .. })
}
