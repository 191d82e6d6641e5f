//! The one thing most worth saying about a run, and its cause.

use serde::Serialize;
use tsify::Tsify;

use super::config::{Config, KeyUse, StoreKind};
use super::{CHARGED_AT_MOST_ONCE, PaymentFact as Fact};
use crate::choice;
use crate::idempotency::Refusal;
use crate::labs::{Summary, Violation};
use crate::sim::{Shape, TraceEvent};

#[derive(Debug, PartialEq, Serialize, Tsify)]
#[serde(tag = "type", rename_all = "kebab-case", rename_all_fields = "camelCase")]
pub enum PaymentsFinding {
    /// `cause` is that of the first double charge.
    DoubleCharged {
        orders: u64,
        extra_cents: u64,
        cause: DoubleChargeCause,
    },
    ConfirmedUncharged {
        orders: u64,
    },
    ChargedUnconfirmed {
        orders: u64,
    },
    Refused {
        orders: u64,
    },
    /// The store or the bank recognised this many requests as repeats.
    Deduplicated {
        repeats: u64,
    },
    /// Nothing went wrong, and nothing tested the design either.
    NoRepeats,
}

choice! {
    pub enum DoubleChargeCause {
        NoKey = "no-key",
        NewKey = "new-key",
        KeyIgnored = "key-ignored",
        NotSavedYet = "not-saved-yet",
        Expired = "expired",
        LeaseLapsed = "lease-lapsed",
    }
}

pub fn finding(
    config: &Config,
    trace: &[TraceEvent<Fact>],
    summary: &Summary,
    violations: &[Violation],
) -> PaymentsFinding {
    let total = |metric| summary.get(metric).unwrap_or(0.0) as u64;
    if let Some(first) = violations.iter().find(|found| found.property == CHARGED_AT_MOST_ONCE) {
        let cause = cause(config, &trace[..=first.event as usize]);
        return PaymentsFinding::DoubleCharged {
            orders: total("doubleCharged"),
            extra_cents: total("overchargedCents"),
            cause,
        };
    }
    let repeats = trace.iter().filter(|event| is_caught_repeat(event)).count() as u64;
    match (total("confirmedUncharged"), total("chargedUnconfirmed"), total("refused")) {
        (orders @ 1.., _, _) => PaymentsFinding::ConfirmedUncharged { orders },
        (_, orders @ 1.., _) => PaymentsFinding::ChargedUnconfirmed { orders },
        (_, _, orders @ 1..) => PaymentsFinding::Refused { orders },
        _ if repeats > 0 => PaymentsFinding::Deduplicated { repeats },
        _ => PaymentsFinding::NoRepeats,
    }
}

fn is_caught_repeat(event: &TraceEvent<Fact>) -> bool {
    match (&event.fact, event.shape) {
        (Some(Fact::Answered { answer }), Shape::Message { copy: false, .. }) => {
            answer.replayed || answer.status == Refusal::InFlight.status()
        }
        (fact, _) => matches!(fact, Some(Fact::AlreadyCharged { .. })),
    }
}

/// `story` ends with the second charge.
fn cause(config: &Config, story: &[TraceEvent<Fact>]) -> DoubleChargeCause {
    let Some(TraceEvent { subject, fact: Some(Fact::Charged { order: twice, .. }), .. }) =
        story.last()
    else {
        unreachable!("only a charge can be the second")
    };
    let facts = story
        .iter()
        .filter(|event| event.subject == *subject)
        .filter_map(|event| event.fact.as_ref());
    let mut keys = facts.clone().filter_map(|fact| match fact {
        Fact::Pay { order, key } if order == twice => Some(key),
        _ => None,
    });
    // The network can repeat a request too, and its copy has the same key.
    let first_key = keys.next();
    let changed_key = keys.any(|key| Some(key) != first_key);
    let mut after_saving = facts
        .skip_while(|fact| !matches!(fact, Fact::Charged { order, .. } if order == twice))
        .skip_while(|fact| !matches!(fact, Fact::Saved { .. }));
    let forgotten =
        after_saving.any(|fact| matches!(fact, Fact::NotFound { .. } | Fact::Claimed { .. }));
    match (config.key, config.store) {
        (KeyUse::None, _) => DoubleChargeCause::NoKey,
        (_, StoreKind::None) if !config.forward_key => DoubleChargeCause::KeyIgnored,
        _ if changed_key => DoubleChargeCause::NewKey,
        _ if forgotten => DoubleChargeCause::Expired,
        (_, StoreKind::Atomic) => DoubleChargeCause::LeaseLapsed,
        _ => DoubleChargeCause::NotSavedYet,
    }
}
