//! What a design promises. The labs, the search and the code lab judge by the same properties.

use serde::Serialize;
use tsify::Tsify;

use crate::choice;

choice! {
    pub enum Property {
        ChargedAtMostOnce = "charged-at-most-once",
        ConfirmedMeansCharged = "confirmed-means-charged",
        /// Once faults stop and leases lapse, one more request gets a final answer.
        AnsweredEventually = "answered-eventually",

        NoMessageLost = "no-message-lost",
        ProcessedAtMostOnce = "processed-at-most-once",
        QueueDrains = "queue-drains",

        /// Nothing that the forger sent takes effect, whether tampered with or replayed.
        NoForgedEvent = "no-forged-event",
        AppliedAtMostOnce = "applied-at-most-once",
        /// No event takes effect after a newer one for the same order.
        NoStaleEvent = "no-stale-event",
        /// An acknowledged event takes effect in the end, unless a newer one does.
        NoEventLost = "no-event-lost",
        /// Once faults stop, one more delivery of a genuine event gets a 2xx.
        AcceptedEventually = "accepted-eventually",

        PaymentEndsWithOrder = "payment-ends-with-order",
        OrderedAtMostOnce = "ordered-at-most-once",
        /// At least once: without keys at the provider, no design can promise more.
        OrderIsEmailed = "order-is-emailed",
    }
}

/// The first place where a run broke a property.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Tsify)]
pub struct Violation {
    pub property: Property,
    /// The `id` of the trace event at which it went wrong.
    pub event: u32,
}

impl Violation {
    /// Adds a violation unless the property is already broken.
    pub fn keep_first(violations: &mut Vec<Self>, property: Property, event: u32) {
        if !violations.iter().any(|earlier| earlier.property == property) {
            violations.push(Self { property, event });
        }
    }
}
