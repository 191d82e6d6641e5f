//! What can happen to a message. A subject is one order, whatever ids its message goes by.

use serde::Serialize;
use tsify::Tsify;

use super::incident::Move;
use crate::actors::broker::{BrokerEvent, HandlerError};
use crate::sim::Lane;

pub const PRODUCER: Lane = "producer";

#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
#[serde(tag = "type", rename_all = "kebab-case", rename_all_fields = "camelCase")]
pub enum QueueFact {
    Publish,
    Queue {
        event: BrokerEvent,
    },

    // A consumer.
    Processed,
    /// It has seen this one before.
    Skipped,
    Failed {
        error: HandlerError,
    },

    /// Whoever is on call acts, and then redrives. It is filed under the first message.
    OnCall {
        action: Move,
    },
    /// The story stops following a message that would come back for ever.
    Stuck,
}

impl From<BrokerEvent> for QueueFact {
    fn from(event: BrokerEvent) -> Self {
        Self::Queue { event }
    }
}
