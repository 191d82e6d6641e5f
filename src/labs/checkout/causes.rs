//! Why each checkout that went wrong did, read off its customer's story, and what to try against it.

use super::audit::{CheckoutMetric as Metric, CheckoutState, figures};
use super::config::{AFTER_EMAIL, AFTER_ORDER, BEFORE_CHARGE, CheckoutDesign, Config};
use super::{CheckoutFact as Fact, ShopFact};
use crate::actors::broker::BrokerEvent;
use crate::actors::customer::CustomerFact;
use crate::actors::mailer::MailerFact;
use crate::actors::retrying::{DEADLINE, more_attempts};
use crate::choice;
use crate::contract::Remedy;
use crate::report::{Harms, stories};
use crate::sim::TraceEvent;

type Event = TraceEvent<Fact>;

choice! {
    pub enum CheckoutCause {
        // Of a step that was done twice.
        /// A second request without a key ran the checkout from the top.
        StartedOver = "started-over",
        KeyNotForwarded = "key-not-forwarded",
        ConsumerRepeated = "consumer-repeated",
        CrashedAfterEmail = "crashed-after-email",
        /// A second consumer took up the email before the first had finished with it.
        ConsumersOverlapped = "consumers-overlapped",

        // Of a step that was never done.
        NeverArrived = "never-arrived",
        CrashedBeforeCharge = "crashed-before-charge",
        CrashedAfterCharge = "crashed-after-charge",
        CrashedBeforeEmail = "crashed-before-email",
        EmailFailed = "email-failed",
        /// The intent was saved, and nobody came back to it.
        NotRecovered = "not-recovered",
        Dropped = "dropped",
    }
}

use CheckoutCause as Cause;

pub fn blame(trace: &[Event], checkouts: &[Vec<CheckoutState>]) -> Harms {
    let mut harms = Harms::default();
    for (story, history) in stories(trace).iter().zip(checkouts) {
        let Some(&ending) = history.last() else { continue };
        for (metric, _) in figures(ending).into_iter().filter(|&(_, count)| count > 0) {
            if let Some(cause) = cause_of(metric, story) {
                harms.add(metric, cause, 1);
            }
        }
    }
    harms
}

/// `None` for a figure that counts no harm.
fn cause_of(metric: Metric, story: &[&Event]) -> Option<Cause> {
    let keyless = story.iter().any(|event| {
        matches!(event.fact, Some(Fact::Customer(CustomerFact::Pay { key: None, .. })))
    });
    let dropped = story.iter().any(|event| tells(event, BrokerEvent::Dropped));
    let intent_saved = story.iter().any(|event| tells(event, ShopFact::IntentSaved));
    Some(match metric {
        Metric::DoubleCharged | Metric::DuplicateOrders | Metric::DuplicateEmails if keyless => {
            Cause::StartedOver
        }
        Metric::DoubleCharged => Cause::KeyNotForwarded,
        Metric::DuplicateOrders => Cause::ConsumerRepeated,
        Metric::DuplicateEmails => of_second_email(story),

        Metric::PaidNoOrder | Metric::MissingEmails if dropped => Cause::Dropped,
        Metric::Unpaid | Metric::PaidNoOrder if intent_saved => Cause::NotRecovered,
        Metric::Unpaid if story.iter().any(|event| event.crashed_at(BEFORE_CHARGE)) => {
            Cause::CrashedBeforeCharge
        }
        Metric::Unpaid => Cause::NeverArrived,
        Metric::PaidNoOrder => Cause::CrashedAfterCharge,
        Metric::MissingEmails => of_missing_email(story),
        _ => return None,
    })
}

/// In a shop that sends the email itself, the last try at it decides.
fn of_missing_email(story: &[&Event]) -> Cause {
    let last_try = story.iter().rev().find_map(|event| {
        let failed = tells(event, MailerFact::EmailFailed).then_some(Cause::EmailFailed);
        failed.or(event.crashed_at(AFTER_ORDER).then_some(Cause::CrashedBeforeEmail))
    });
    last_try.expect("a shop that has created the order goes on to the email")
}

/// What had become of the first email when a consumer decided to send the second.
fn of_second_email(story: &[&Event]) -> Cause {
    let is_decision = |&place: &usize| {
        let backs_out =
            story.get(place + 1).is_some_and(|next| tells(next, ShopFact::AlreadyEmailed));
        passed(story[place], AFTER_ORDER) && !backs_out
    };
    let requests = story
        .iter()
        .filter(|event| matches!(event.fact, Some(Fact::Mailer(MailerFact::SendEmail { .. }))));
    // Every email takes equally long to write, so requests leave in the order of their decisions.
    let mut sent = (0..story.len())
        .filter(is_decision)
        .zip(requests)
        .filter(|(_, request)| !request.is_lost());
    let (decided, _) = sent.nth(1).expect("a second email was asked for");
    let before = &story[..decided];
    if before.iter().any(|event| passed(event, AFTER_EMAIL)) {
        Cause::ConsumerRepeated
    } else if before.iter().any(|event| event.crashed_at(AFTER_EMAIL)) {
        Cause::CrashedAfterEmail
    } else {
        Cause::ConsumersOverlapped
    }
}

fn tells(event: &Event, fact: impl Into<Fact>) -> bool {
    event.fact == Some(fact.into())
}

/// The event is the gap `site`, and nothing crashed there.
fn passed(event: &Event, site: &str) -> bool {
    event.point.as_ref().is_some_and(|point| point.site.name == site && point.fault.is_none())
}

pub fn remedies(cause: Cause, config: &Config) -> Vec<Remedy> {
    let only = |setting| vec![vec![setting]];
    match cause {
        // The sequential design ignores every switch, and only the outbox remembers an intent.
        Cause::StartedOver
        | Cause::CrashedBeforeCharge
        | Cause::CrashedAfterCharge
        | Cause::CrashedBeforeEmail
        | Cause::EmailFailed => only(Config::design.set_to(CheckoutDesign::Outbox)),
        Cause::KeyNotForwarded => only(Config::forward_key.set_to(true)),
        Cause::ConsumerRepeated => only(Config::dedupe.set_to(true)),
        Cause::CrashedAfterEmail | Cause::ConsumersOverlapped => {
            only(Config::email_key.set_to(true))
        }
        Cause::NotRecovered => only(Config::recovery.set_to(true)),
        Cause::Dropped => only(Config::dlq.set_to(true)),
        Cause::NeverArrived => {
            [only(DEADLINE.set_to(None)), more_attempts(config.policy.attempts_max)].concat()
        }
    }
}
