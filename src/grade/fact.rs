//! What can happen in a graded run: the labs' own facts, and a few that only code has.

use serde::Serialize;
use tsify::Tsify;

use super::Op;
use crate::actors::bank::BankFact;
use crate::actors::customer::{Answer, CustomerFact};
use crate::labs::checkout::CheckoutFact;
use crate::labs::payments::PaymentFact;
use crate::labs::webhook::{Reply, WebhookFact};
use crate::sim::TraceEvent;
use crate::time::Micros;

pub(super) type Fact = GradedFact;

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
    Request {
        attempt: u32,
    },
    Response {
        status: u16,
        retry_after: Option<String>,
    },
    NetworkError,
    /// From the end of one attempt to the start of the next.
    Waited {
        wait_us: Micros,
    },
    /// `hit` says that `get` found a value, or that `claim` won.
    Store {
        op: Op,
        key: String,
        hit: bool,
    },
    Verified {
        valid: bool,
    },
    Committed {
        rows: u32,
        messages: u32,
    },
    /// To the queue, or from it.
    Message {
        kind: String,
    },
    DeadLettered {
        kind: String,
    },
    Restarted,
    Returned,
    Threw {
        message: String,
    },
}

impl From<PaymentFact> for Fact {
    fn from(fact: PaymentFact) -> Self {
        Self::Payments(fact)
    }
}

impl From<CustomerFact> for Fact {
    fn from(fact: CustomerFact) -> Self {
        Self::Payments(fact.into())
    }
}

impl From<BankFact> for Fact {
    fn from(fact: BankFact) -> Self {
        Self::Payments(fact.into())
    }
}

impl From<WebhookFact> for Fact {
    fn from(fact: WebhookFact) -> Self {
        Self::Webhook(fact)
    }
}

impl From<CheckoutFact> for Fact {
    fn from(fact: CheckoutFact) -> Self {
        Self::Checkout(fact)
    }
}

impl From<Reply> for Fact {
    fn from(reply: Reply) -> Self {
        Self::Webhook(reply.into())
    }
}

impl From<CodeFact> for Fact {
    fn from(fact: CodeFact) -> Self {
        Self::Code(fact)
    }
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
