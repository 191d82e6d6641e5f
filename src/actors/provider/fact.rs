//! What can happen to an event.

use serde::Serialize;
use tsify::Tsify;

use crate::choice;
use crate::choice::Choice;
use crate::retry::Stop;
use crate::sim::Lane;
use crate::time::Micros;
use crate::webhook::Rejection;

pub const PROVIDER: Lane = "provider";
pub const RECEIVER: Lane = "receiver";
pub const FORGER: Lane = "forger";

choice! {
    /// The states of an order, oldest first.
    pub enum OrderStatus {
        /// Delivered and applied a month before the run. The forger kept a copy.
        Placed = "placed",
        Paid = "paid",
        Shipped = "shipped",
        Delivered = "delivered",
        /// In the lab, only the forger says so.
        Refunded = "refunded",
    }
}

impl OrderStatus {
    /// What the provider announces during a run, in order.
    pub const ANNOUNCED: [Self; 3] = [Self::Paid, Self::Shipped, Self::Delivered];

    pub fn version(self) -> u64 {
        self as u64
    }
}

/// A snapshot of one order, so a newer event makes an older one needless.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Tsify)]
pub struct OrderEvent {
    /// The subject of the trace, counted from 1.
    pub order: u32,
    pub status: OrderStatus,
}

impl OrderEvent {
    pub fn id(self) -> String {
        format!("evt_{}_{}", self.order, self.status.version())
    }

    pub fn from_id(id: &str) -> Option<Self> {
        let (order, version) = id.strip_prefix("evt_")?.split_once('_')?;
        let status = *OrderStatus::ALL.get(version.parse::<u32>().ok()? as usize)?;
        Some(Self { order: order.parse().ok()?, status })
    }

    /// JSON with spaces, which `JSON.stringify` would not put back.
    pub fn body(self) -> String {
        let (id, order, status) = (self.id(), self.order, self.status.name());
        let version = self.status.version();
        format!(r#"{{"id": "{id}", "order": {order}, "status": "{status}", "version": {version}}}"#)
    }
}

/// The receiver's HTTP status.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reply(pub u16);

/// The audit needs only `Applied` from a receiver. Its other facts are there to tell the story.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Tsify)]
#[serde(tag = "type", rename_all = "kebab-case", rename_all_fields = "camelCase")]
pub enum WebhookFact {
    // Messages.
    Deliver {
        event: OrderEvent,
    },
    /// A changed body under a genuine signature.
    Tamper {
        event: OrderEvent,
    },
    /// A genuine delivery from long ago, byte for byte.
    Replay {
        event: OrderEvent,
    },
    Answered {
        status: u16,
    },

    // The provider.
    TimedOut {
        event: OrderEvent,
    },
    Waits {
        wait_us: Micros,
    },
    /// It heard a 2xx, and will never send the event again.
    Acknowledged {
        event: OrderEvent,
    },
    /// Its schedule of retries is over.
    GaveUp {
        event: OrderEvent,
        stop: Option<Stop>,
    },
    /// Nothing fails any more, yet the event is still not accepted.
    Stuck {
        event: OrderEvent,
    },

    // The receiver.
    Rejected {
        event: OrderEvent,
        rejection: Rejection,
    },
    Stored {
        event: OrderEvent,
    },
    DuplicateIgnored {
        event: OrderEvent,
    },
    StaleIgnored {
        event: OrderEvent,
    },
    /// After a crash, a worker finds the event in the inbox.
    Resumed {
        event: OrderEvent,
    },
    /// The order takes the event's status, and its customer is notified.
    Applied {
        event: OrderEvent,
    },
}

impl From<Reply> for WebhookFact {
    fn from(Reply(status): Reply) -> Self {
        Self::Answered { status }
    }
}
