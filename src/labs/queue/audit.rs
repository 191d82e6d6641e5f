//! Follows each message through a trace: where it is, and how often its work was done.

use serde::Serialize;
use tsify::Tsify;

use super::QueueFact as Fact;
use super::incident::{Cause, Incident, Move, Payload};
use crate::actors::broker::{BrokerEvent, HandlerError};
use crate::choice;
use crate::queue::MessageId;
use crate::report::{Audit, Property, Tally, Violation};
use crate::sim::TraceEvent;
use crate::time::Micros;

choice! {
    /// The first five count messages by place, and add up to `sent`.
    pub enum QueueMetric {
        Queued = "queued",
        Working = "working",
        Done = "done",
        Dead = "dead",
        Lost = "lost",
        Sent = "sent",
        Processed = "processed",
        Duplicates = "duplicates",
        Deliveries = "deliveries",
        DeadLettered = "deadLettered",
        Redriven = "redriven",
        Expired = "expired",
        Stuck = "stuck",
        /// Still queued or in flight when the story stops following them.
        LeftOver = "leftOver",
        /// Deliveries that ended with a nack or a timeout.
        Failures = "failures",
        /// Repeats that a consumer recognised.
        Skipped = "skipped",
    }
}

use QueueMetric as Metric;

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
    fn metric(self) -> Metric {
        match self {
            Self::Ready | Self::Backoff => Metric::Queued,
            Self::Consumer | Self::Unanswered => Metric::Working,
            Self::Done => Metric::Done,
            Self::Dead => Metric::Dead,
            Self::Lost => Metric::Lost,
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

/// The body of a message from the instant that someone corrected it.
#[derive(Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Repair {
    pub at_us: Micros,
    pub payload: Payload,
}

#[derive(Debug, Serialize, Tsify)]
pub struct Journey {
    /// As it was sent.
    pub payload: Payload,
    #[tsify(type = "Repair | null")]
    pub repair: Option<Repair>,
    pub history: Vec<Whereabouts>,
    pub deaths: Vec<DeadLetter>,
    /// The queue has forgotten it.
    #[serde(skip)]
    gone: bool,
    /// The event that put it where it is.
    #[serde(skip)]
    moved_by: u32,
}

choice! {
    pub enum MoveOutcome {
        Solved = "solved",
        /// The cause is gone, yet some messages died again.
        Unlucky = "unlucky",
        NoFix = "no-fix",
        WrongFix = "wrong-fix",
    }
}

/// One move of whoever is on call, and what came of it before the next.
#[derive(Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Round {
    pub at_us: Micros,
    pub action: Move,
    pub redriven: u32,
    pub came_back: u32,
    pub outcome: MoveOutcome,
}

#[derive(Serialize, Tsify)]
pub struct QueueDetail {
    pub cause: Cause,
    pub remedy: Move,
    pub messages: Vec<Journey>,
    pub rounds: Vec<Round>,
}

impl QueueDetail {
    /// When a move mended the cause.
    pub fn mended_us(&self) -> Option<Micros> {
        self.rounds.iter().find(|round| round.action == self.remedy).map(|round| round.at_us)
    }

    fn begin_round(&mut self, at_us: Micros, action: Move) {
        let is_mended = action == self.remedy
            || self.mended_us().is_some()
            || !self.messages.iter().any(|message| message.payload.bad);
        let outcome = match action {
            _ if is_mended => MoveOutcome::Solved,
            Move::Redrive => MoveOutcome::NoFix,
            _ => MoveOutcome::WrongFix,
        };
        self.rounds.push(Round { at_us, action, redriven: 0, came_back: 0, outcome });
    }
}

impl Round {
    fn count_death(&mut self) {
        self.came_back += 1;
        if self.outcome == MoveOutcome::Solved {
            self.outcome = MoveOutcome::Unlucky;
        }
    }
}

type QueueAudit = Audit<Metric, QueueDetail>;

pub fn audit(trace: &[TraceEvent<Fact>], incident: Incident, payloads: &[Payload]) -> QueueAudit {
    let journey = |&payload| Journey {
        payload,
        repair: None,
        history: vec![],
        deaths: vec![],
        gone: false,
        moved_by: 0,
    };
    let (cause, remedy, messages) =
        (incident.cause, incident.remedy(), payloads.iter().map(journey).collect());
    let detail = QueueDetail { cause, remedy, messages, rounds: Vec::new() };
    let mut audit = Audit { tally: Tally::default(), violations: Vec::new(), detail };
    for event in trace {
        audit.count(event);
        audit.follow(event);
    }
    audit.close(incident, trace.last().map_or(0, |last| last.at_us));
    audit
}

impl QueueAudit {
    /// A late copy can still rescue a message, so losses are judged only at the end.
    fn close(&mut self, incident: Incident, end_us: Micros) {
        let mended_us = self.detail.mended_us();
        for message in &mut self.detail.messages {
            let repair = mended_us.zip(incident.repaired(message.payload));
            message.repair = repair.map(|(at_us, payload)| Repair { at_us, payload });
            match message.history.last().map(|last| last.place.metric()) {
                Some(Metric::Lost) => Violation::keep_first(
                    &mut self.violations,
                    Property::NoMessageLost,
                    message.moved_by,
                ),
                Some(Metric::Queued | Metric::Working) => {
                    self.tally.add(Metric::LeftOver, end_us, 1)
                }
                _ => {}
            }
        }
    }

    fn count(&mut self, event: &TraceEvent<Fact>) {
        let (at_us, round) = (event.at_us, self.detail.rounds.last_mut());
        let metric = match &event.fact {
            Some(Fact::Queue { event: queue_event }) => match queue_event {
                BrokerEvent::Enqueued { .. } => Metric::Sent,
                BrokerEvent::Deliver { .. } if !event.is_copy() => Metric::Deliveries,
                BrokerEvent::Expired => Metric::Expired,
                BrokerEvent::Returned | BrokerEvent::Dropped => Metric::Failures,
                BrokerEvent::Redriven { .. } => {
                    round.into_iter().for_each(|round| round.redriven += 1);
                    Metric::Redriven
                }
                BrokerEvent::DeadLettered { id, errors } => {
                    round.into_iter().for_each(Round::count_death);
                    self.tally.add(Metric::Failures, at_us, 1);
                    let letter = DeadLetter { at_us, id: *id, errors: errors.clone() };
                    self.detail.messages[event.subject as usize - 1].deaths.push(letter);
                    Metric::DeadLettered
                }
                _ => return,
            },
            Some(Fact::Stuck) => {
                Violation::keep_first(&mut self.violations, Property::QueueDrains, event.id);
                Metric::Stuck
            }
            Some(Fact::Skipped) => Metric::Skipped,
            &Some(Fact::OnCall { action }) => return self.detail.begin_round(at_us, action),
            _ => return,
        };
        self.tally.add(metric, at_us, 1);
    }

    fn follow(&mut self, event: &TraceEvent<Fact>) {
        let (at_us, message) = (event.at_us, &mut self.detail.messages[event.subject as usize - 1]);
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
            self.tally.add(
                if last.processed == 0 { Metric::Processed } else { Metric::Duplicates },
                at_us,
                1,
            );
        }
        if next.processed > 1 {
            Violation::keep_first(&mut self.violations, Property::ProcessedAtMostOnce, event.id);
        }
    }
}

fn after(event: &TraceEvent<Fact>, last: Whereabouts, gone: &mut bool) -> Whereabouts {
    let mut next = last;
    let struck = event.fault().is_some();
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
