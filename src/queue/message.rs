//! What a queue is told, and what it answers.

use crate::choice;
use crate::time::{HOUR, Micros, SECOND};

/// Counted from 1, and never reused.
#[tsify::declare]
pub type MessageId = u64;

choice! {
    /// What becomes of a message whose last allowed delivery fails.
    pub enum Exhausted {
        DeadLetter = "on",
        /// Deliberately broken: there is no limit, and a poison message comes back for ever.
        RetryForEver = "off",
        /// Deliberately broken: the message is thrown away.
        Drop = "drop",
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules {
    /// How long a consumer has to answer. Make it longer than the work can take.
    pub visibility_us: Micros,
    /// Counts the first delivery: a limit of 3 means 3 deliveries.
    pub receives_max: u32,
    pub exhausted: Exhausted,
    /// How long a dead letter is kept, from the moment that it died.
    pub retention_us: Micros,
    /// No message is delivered while an earlier one is still in the queue.
    pub ordered: bool,
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            visibility_us: 30 * SECOND,
            receives_max: 10,
            exhausted: Exhausted::DeadLetter,
            retention_us: 14 * 24 * HOUR,
            ordered: false,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Message<Body, Error> {
    pub id: MessageId,
    pub body: Body,
    pub receives: u32,
    /// Why each delivery failed, up to the limit on receives. `None` is no answer in time.
    pub errors: Vec<Option<Error>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Delivery<Body> {
    pub body: Body,
    /// Counts this one.
    pub receives: u32,
    pub receipt: Receipt,
}

/// The right to answer for one delivery, until its visibility timeout.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Receipt {
    pub id: MessageId,
    pub(super) receives: u32,
    pub(super) until_us: Micros,
}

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
    DeadLettered,
    Dropped,
    /// It was a dead letter for longer than the retention.
    Expired,
}
