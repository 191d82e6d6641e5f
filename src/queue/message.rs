//! What a queue is told, and what it answers.

use std::time::Duration;

use crate::choice;

/// Counted from 1, and never reused.
#[cfg_attr(feature = "playground", tsify::declare)]
pub type MessageId = u64;

choice! {
    /// What becomes of a message whose last allowed delivery fails.
    pub enum Exhausted {
        /// It is set aside, with its errors.
        DeadLetter = "on",
        /// Deliberately broken: there is no limit, and a poison message comes back for ever.
        RetryForEver = "off",
        /// Deliberately broken: the message is thrown away.
        Drop = "drop",
    }
}

/// How a [`Queue`](super::Queue) treats its messages. By default: 30 s to answer, 10 receives,
/// and dead letters kept for 14 days.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules {
    /// How long a consumer has to answer. Make it longer than the work can take.
    pub visibility: Duration,
    /// Counts the first delivery: a limit of 3 means 3 deliveries.
    pub receives_max: u32,
    /// What follows the last of them.
    pub exhausted: Exhausted,
    /// How long a dead letter is kept, from the moment that it died.
    pub retention: Duration,
    /// No message is delivered while an earlier one is still in the queue.
    pub ordered: bool,
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            visibility: Duration::from_secs(30),
            receives_max: 10,
            exhausted: Exhausted::DeadLetter,
            retention: Duration::from_secs(14 * 24 * 3_600),
            ordered: false,
        }
    }
}

/// A message as the queue holds it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Message<Body, Error> {
    /// A redrive gives the same body a new one.
    pub id: MessageId,
    /// What was sent.
    pub body: Body,
    /// How many times it has been delivered.
    pub receives: u32,
    /// Why each delivery failed, up to the limit on receives. `None` is no answer in time.
    pub errors: Vec<Option<Error>>,
}

/// A message as a consumer gets it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Delivery<Body> {
    /// What was sent.
    pub body: Body,
    /// Counts this one.
    pub receives: u32,
    /// For acknowledging or rejecting this delivery.
    pub receipt: Receipt,
}

/// The right to answer for one delivery, until its visibility timeout.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Receipt {
    /// The message that was delivered.
    pub id: MessageId,
    pub(super) receives: u32,
    pub(super) until: Duration,
}

/// The answer changed nothing, so the message may be handled again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("this delivery has timed out or was already answered")]
pub struct Late;

/// Something that the queue did to a message, for logs and alarms.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    /// Its consumer did not answer within the visibility timeout.
    TimedOut,
    /// It waits out a backoff.
    Delayed,
    /// It can be received again.
    Returned,
    /// It ran out of receives and was set aside.
    DeadLettered,
    /// It ran out of receives and was thrown away.
    Dropped,
    /// It was a dead letter for longer than the retention.
    Expired,
}
