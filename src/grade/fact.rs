//! What can happen in a graded run: the labs' own facts, and a few that only code has.

use serde::Serialize;
use tsify::Tsify;

use crate::actors::bank::BankFact;
use crate::actors::broker::BrokerEvent;
use crate::actors::customer::{Answer, CustomerFact};
use crate::actors::mailer::MailerFact;
use crate::actors::provider::{OrderEvent, Reply, WebhookFact};
use crate::choice;
use crate::labs::checkout::{CheckoutFact, ShopFact};
use crate::labs::payments::PaymentFact;
use crate::sim::TraceEvent;
use crate::time::Micros;

pub type Fact = GradedFact;

#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
#[serde(tag = "lab", content = "fact", rename_all = "kebab-case")]
pub enum GradedFact {
    Payments(PaymentFact),
    Webhook(WebhookFact),
    Checkout(CheckoutFact),
    Code(CodeFact),
}

#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
#[serde(tag = "type", rename_all = "kebab-case", rename_all_fields = "camelCase")]
pub enum CodeFact {
    // A client.
    Request {
        method: String,
        attempt: u32,
    },
    Response {
        status: u16,
        retry_after: Option<String>,
    },
    NetworkError,
    /// The connection drops after the status and the headers.
    CutOff,
    /// The status and the headers arrive, and then nothing more.
    Stalls,
    /// The server keeps the connection open and never answers.
    Hangs,
    /// The connection drops, and the server goes on with the request.
    StillWorking,
    /// The code aborted an attempt.
    Aborted,
    /// The code called `fetch` with a signal that had aborted already.
    NotSent,
    /// The caller aborted its signal.
    Cancelled,
    /// From the end of one attempt to the start of the next.
    Waited {
        wait_us: Micros,
    },
    PageLoaded,
    /// The customer's next request is in another currency.
    InDollars,

    // A server.
    Store {
        key: String,
        result: StoreResult,
    },
    Verified {
        valid: bool,
    },
    /// From the forger, with no signature at all.
    Unsigned {
        event: OrderEvent,
    },
    /// From here on, the provider announces new events with statuses that it has sent before.
    SecondParcel,
    Committed {
        /// Of the first row written.
        key: Option<String>,
        is_deletion: bool,
        has_messages: bool,
    },
    Pushed {
        kind: String,
    },
    Slow {
        supply: Supply,
    },
    Failed {
        supply: Supply,
    },
    Outage {
        supply: Supply,
        for_us: Micros,
    },
    Restarted,
    /// For a moment, as a busy machine may do to any process.
    Paused,
    /// Riprova keeps a call of the program waiting.
    Held,
    /// A diagram begins here, since all went well before.
    History {
        checkouts: u32,
    },

    // Any call.
    Returned {
        status: Option<u16>,
    },
    Threw {
        message: String,
    },
}

choice! {
    pub enum StoreResult {
        Found = "found",
        Missing = "missing",
        Saved = "saved",
        Claimed = "claimed",
        Taken = "taken",
        Deleted = "deleted",
    }
}

choice! {
    /// Something that a server's code relies on.
    pub enum Supply {
        Store = "store",
        Bank = "bank",
        ApplyEvent = "apply-event",
        CreateOrder = "create-order",
        SendEmail = "send-email",
    }
}

macro_rules! facts_from {
    ($($source:ty => $variant:ident),+ $(,)?) => {$(
        impl From<$source> for Fact {
            fn from(fact: $source) -> Self {
                Self::$variant(fact.into())
            }
        }
    )+};
}

facts_from! {
    CustomerFact => Payments,
    BankFact => Payments,
    WebhookFact => Webhook,
    Reply => Webhook,
    ShopFact => Checkout,
    MailerFact => Checkout,
    BrokerEvent => Checkout,
    CodeFact => Code,
}

impl From<Answer> for Fact {
    fn from(answer: Answer) -> Self {
        CustomerFact::Answered { answer }.into()
    }
}

/// The trace as one lab's audit reads it: every event stays, without the facts of others.
pub fn as_seen_by<F>(
    trace: &[TraceEvent<Fact>],
    own: fn(&Fact) -> Option<F>,
) -> Vec<TraceEvent<F>> {
    let convert = |event: &TraceEvent<Fact>| {
        let TraceEvent { id, at_us, subject, lane, shape, .. } = *event;
        let (fact, point) = (event.fact.as_ref().and_then(own), event.point.clone());
        TraceEvent { id, at_us, subject, lane, shape, fact, point }
    };
    trace.iter().map(convert).collect()
}
