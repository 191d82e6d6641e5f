//! Why each message that went wrong did, read off its story, and what to try against it.

use super::QueueFact as Fact;
use super::audit::{Journey, Place, QueueDetail, QueueMetric as Metric};
use super::config::{AFTER_WORK, AckTime, BEFORE_WORK, Config, Dedupe, RETENTION_MAX_S};
use super::incident::Move;
use crate::actors::broker::{BrokerEvent, VISIBILITY_MAX_MS};
use crate::choice;
use crate::contract::Remedy;
use crate::queue::Exhausted;
use crate::report::{Harms, stories};
use crate::sim::{LEG_MAX_US, Shape, TraceEvent};
use crate::time::{MILLISECOND, SECOND};

type Event = TraceEvent<Fact>;

choice! {
    pub enum QueueCause {
        // Of a dead letter.
        Poison = "poison",
        RedrivenUnfixed = "redriven-unfixed",
        /// Nothing is wrong with it, but each of its deliveries failed.
        BadLuck = "bad-luck",
        ProcessedTooSlowly = "processed-too-slowly",
        /// Its work was done, and then the ack was lost or the consumer crashed.
        ProcessedUnacknowledged = "processed-unacknowledged",

        // Of a loss.
        AckedFirst = "acked-first",
        Dropped = "dropped",
        Expired = "expired",

        // Of work done again: what brought the message back to a consumer that did not know it.
        TimedOut = "timed-out",
        AckLost = "ack-lost",
        CrashedBeforeAck = "crashed-before-ack",
        Copied = "copied",
        Redriven = "redriven",

        // Of a message that never leaves the queue.
        NoLimit = "no-limit",
        Blocked = "blocked",
    }
}

use QueueCause as Cause;

pub fn blame(trace: &[Event], detail: &QueueDetail) -> Harms {
    let mut harms = Harms::default();
    for (story, journey) in stories(trace).iter().zip(&detail.messages) {
        let Some(ending) = journey.history.last() else { continue };
        match ending.place {
            Place::Done => {}
            Place::Dead => harms.add(Metric::Dead, of_death(story, journey, detail), 1),
            Place::Lost => harms.add(Metric::Lost, of_loss(story), 1),
            _ => harms.add(Metric::LeftOver, of_staying(story), 1),
        }
        let processed: Vec<_> =
            (0..story.len()).filter(|&place| story[place].fact == Some(Fact::Processed)).collect();
        for pair in processed.windows(2) {
            harms.add(Metric::Duplicates, of_repeat(story, pair[0], pair[1]), 1);
        }
    }
    harms
}

fn of_death(story: &[&Event], journey: &Journey, detail: &QueueDetail) -> Cause {
    let redriven = story.iter().rposition(|event| is_redrive(event));
    let last_life = &story[redriven.unwrap_or(0)..];
    // Every move ends with a redrive, so a dead letter has been tried since the last of them.
    if journey.payload.bad && detail.mended_us().is_none() {
        return if redriven.is_some() { Cause::RedrivenUnfixed } else { Cause::Poison };
    }
    if !story.iter().any(|event| event.fact == Some(Fact::Processed)) {
        return Cause::BadLuck;
    }
    // An ack that arrived in time would have deleted it.
    if last_life.iter().any(|event| tells(event, BrokerEvent::Ack) && !event.is_lost()) {
        Cause::ProcessedTooSlowly
    } else {
        Cause::ProcessedUnacknowledged
    }
}

fn of_loss(story: &[&Event]) -> Cause {
    let ending = story.iter().find_map(|event| match broker_event(event)? {
        BrokerEvent::Deleted => Some(Cause::AckedFirst),
        BrokerEvent::Dropped => Some(Cause::Dropped),
        BrokerEvent::Expired => Some(Cause::Expired),
        _ => None,
    });
    ending.expect("a lost message has left the queue")
}

fn of_staying(story: &[&Event]) -> Cause {
    let came_back = story.iter().any(|event| tells(event, BrokerEvent::Returned));
    if came_back { Cause::NoLimit } else { Cause::Blocked }
}

/// The work was done at `story[first]`, and next at `story[again]`.
fn of_repeat(story: &[&Event], first: usize, again: usize) -> Cause {
    let (before, between) = (&story[..=first], &story[first..again]);
    if between.iter().any(|event| is_redrive(event)) {
        return Cause::Redriven;
    }
    let is_ack = |event: &&&Event| tells(event, BrokerEvent::Ack);
    let before_any_work = story.iter().take_while(|event| event.shape != Shape::Step);
    if before_any_work.filter(is_ack).count() > 0 {
        // These consumers answer on arrival, so how the work ended makes no difference.
        let lost = story[..again].iter().filter(is_ack).any(|ack| ack.is_lost());
        return if lost { Cause::AckLost } else { of_overlap(&story[..again]) };
    }
    let last_word = before.iter().rfind(|event| is_delivery(event) || is_timeout(event));
    if is_with_a_consumer(before) || last_word.is_some_and(|event| is_timeout(event)) {
        return of_overlap(before);
    }
    if between.get(1).is_some_and(|step| step.crashed_at(AFTER_WORK)) {
        Cause::CrashedBeforeAck
    } else if between.iter().find(is_ack).is_some_and(|ack| ack.is_lost()) {
        Cause::AckLost
    } else {
        Cause::TimedOut
    }
}

/// What last let a second consumer have the message.
fn of_overlap(story: &[&Event]) -> Cause {
    let last = story.iter().rfind(|event| event.is_copy() || is_timeout(event));
    if last.is_some_and(|event| event.is_copy()) { Cause::Copied } else { Cause::TimedOut }
}

/// At the end of these events, some delivery is still on its way or being worked on.
fn is_with_a_consumer(story: &[&Event]) -> bool {
    let begun = story.iter().filter(|event| is_delivery(event) && !event.is_lost());
    let ended = story.iter().filter(|event| {
        event.crashed_at(BEFORE_WORK)
            || matches!(event.fact, Some(Fact::Processed | Fact::Skipped | Fact::Failed { .. }))
    });
    begun.count() > ended.count()
}

fn broker_event(event: &Event) -> Option<&BrokerEvent> {
    match &event.fact {
        Some(Fact::Queue { event }) => Some(event),
        _ => None,
    }
}

fn tells(event: &Event, what: BrokerEvent) -> bool {
    broker_event(event) == Some(&what)
}

fn is_timeout(event: &Event) -> bool {
    tells(event, BrokerEvent::TimedOut)
}

fn is_delivery(event: &Event) -> bool {
    matches!(broker_event(event), Some(BrokerEvent::Deliver { .. }))
}

fn is_redrive(event: &Event) -> bool {
    matches!(broker_event(event), Some(BrokerEvent::Redriven { .. }))
}

pub fn remedies(cause: Cause, config: &Config) -> Vec<Remedy> {
    let mend = Config::move_1.set_to(Move::RightFix);
    let follow_up = Config::follow_up.set_to(true);
    let mut moves =
        [Config::move_1, Config::move_2, Config::move_3].into_iter().zip(config.moves());
    let spare_move = moves.find(|&(_, action)| action == Move::Ignore);
    let redrive = spare_move.map(|(field, _)| field.set_to(Move::Redrive));
    let enough_us = (config.work_us.1 + 2 * LEG_MAX_US + 1).next_multiple_of(SECOND);
    let longest_us = u64::from(VISIBILITY_MAX_MS) * MILLISECOND;
    let patience = Config::visibility_us.set_to(enough_us.clamp(config.visibility_us, longest_us));
    let settings = match cause {
        Cause::Poison | Cause::RedrivenUnfixed => vec![mend],
        Cause::BadLuck | Cause::ProcessedUnacknowledged => {
            redrive.into_iter().chain([follow_up]).collect()
        }
        Cause::ProcessedTooSlowly => vec![patience, follow_up],
        Cause::AckedFirst => vec![Config::ack.set_to(AckTime::AfterWork)],
        Cause::Dropped | Cause::NoLimit | Cause::Blocked => {
            vec![Config::dlq.set_to(Exhausted::DeadLetter)]
        }
        Cause::Expired => {
            vec![mend, Config::retention_us.set_to(u64::from(RETENTION_MAX_S) * SECOND)]
        }
        Cause::TimedOut
        | Cause::AckLost
        | Cause::CrashedBeforeAck
        | Cause::Copied
        | Cause::Redriven => vec![Config::dedupe.set_to(Dedupe::BusinessKey)],
    };
    settings.into_iter().map(|setting| vec![setting]).collect()
}
