//! Why a check failed. The page words each variant in one sentence.

use serde::Serialize;
use tsify::Tsify;

use super::protocol::{Message, clip};
use crate::report::{Property, Violation};
use crate::time::Micros;

const MESSAGE_CHARS_MAX: usize = 200;

#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
#[serde(tag = "type", rename_all = "kebab-case", rename_all_fields = "camelCase")]
pub enum Flaw {
    // The code did not run to an end.
    Unreadable {
        message: String,
        line: Option<u32>,
    },
    Missing,
    Threw {
        message: String,
        line: Option<u32>,
    },
    NeverSettles,
    EndlessRetries {
        attempts: u32,
    },
    LogFlood {
        lines: u32,
    },
    /// More timers and requests than any solution needs.
    Restless,

    /// One of the labs' own properties.
    Broke {
        property: Property,
    },

    // A client.
    NoRequest,
    NoResponse,
    /// Without a status, the failure was a network error.
    NotRetried {
        status: Option<u16>,
    },
    Retried {
        status: u16,
    },
    TooFewAttempts {
        attempts: u32,
    },
    NoGrowth {
        first_us: Micros,
        longest_us: Micros,
    },
    WaitShrinks {
        from_us: Micros,
        to_us: Micros,
    },
    NoJitter {
        spread_us: Micros,
    },
    TooEarly {
        asked_us: Micros,
        waited_us: Micros,
    },

    // A payment.
    NoAmount,
    NoKey,
    KeyChanged,
    KeyShared,
    NotAwaited,
    GaveUp,
    Refused {
        status: u16,
    },
    NoAnswer {
        within_us: Micros,
    },
    NoReceipt,
    KeylessAccepted,
    ChangeAccepted,
    OrderUnpaid,
}

impl Flaw {
    /// The error whose description starts at argument `from`.
    pub(super) fn threw(message: &Message, from: usize) -> Self {
        let text = clip(message.text(from), MESSAGE_CHARS_MAX);
        Self::Threw { message: text, line: message.number(from + 1) }
    }

    pub(super) fn unreadable(message: &Message) -> Self {
        let text = clip(message.text(0), MESSAGE_CHARS_MAX);
        Self::Unreadable { message: text, line: message.number(1) }
    }
}

/// A flaw, and the `id` of the trace event that shows it.
#[derive(Clone, Debug, PartialEq)]
pub struct Failure {
    pub flaw: Flaw,
    pub event: Option<u32>,
}

impl Failure {
    pub fn first_of(violations: &[Violation]) -> Option<Self> {
        let Violation { property, event } = *violations.first()?;
        Some(Self { flaw: Flaw::Broke { property }, event: Some(event) })
    }
}
