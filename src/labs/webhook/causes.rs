//! Why each event that went wrong did, read off its order's story, and what to try against it.

use super::audit::{DeliveryEnding, Fate, WebhookMetric as Metric};
use super::config::{ATTEMPTS_MAX, Answering, Config};
use crate::actors::provider::WebhookFact as Fact;
use crate::actors::retrying::{ATTEMPTS, DEADLINE, more_attempts};
use crate::choice;
use crate::contract::Remedy;
use crate::report::{Harms, stories};
use crate::retry::Stop;
use crate::sim::TraceEvent;
use crate::webhook::Rejection;

type Entry = TraceEvent<Fact>;

choice! {
    pub enum WebhookCause {
        // Of applying what should have been stopped. Only one defence stands in the way of each.
        SignatureUnchecked = "signature-unchecked",
        TimestampUnchecked = "timestamp-unchecked",
        IdsForgotten = "ids-forgotten",
        VersionUnchecked = "version-unchecked",

        // Of never applying a genuine event.
        /// The receiver had answered, and crashed with the event only in its memory.
        CrashAfter2xx = "crash-after-2xx",
        /// A forged refund had raised the order's version, so the event was skipped as stale.
        ForgedRefund = "forged-refund",
        /// The signature was checked against JSON that had been written out again.
        BodyParsed = "body-parsed",
        PastDeadline = "past-deadline",
        OutOfAttempts = "out-of-attempts",

        // Of a needless timeout.
        WorkBefore2xx = "work-before-2xx",
    }
}

use WebhookCause as Cause;

/// `endings` are those of every order.
pub fn blame(trace: &[Entry], endings: &[DeliveryEnding], slow_answers: u64) -> Harms {
    let (stories, mut harms) = (stories(trace), Harms::default());
    for ending in endings {
        if ending.went_back {
            harms.add(Metric::WentBack, Cause::VersionUnchecked, 1);
        }
        let cause = match ending.fate {
            Fate::AppliedForged => Cause::SignatureUnchecked,
            Fate::AppliedReplay => Cause::TimestampUnchecked,
            Fate::AppliedTwice => Cause::IdsForgotten,
            Fate::Lost | Fate::Vanished | Fate::Missed => of_never_applying(
                &stories[ending.order as usize - 1],
                &trace[ending.entry as usize],
            ),
            _ => continue,
        };
        harms.add(ending.fate.metric(), cause, 1);
    }
    harms.add(Metric::SlowAnswers, Cause::WorkBefore2xx, slow_answers);
    harms
}

/// `settled` is the provider's last word on the event.
fn of_never_applying(story: &[&Entry], settled: &Entry) -> Cause {
    let (event, otherwise) = match settled.fact {
        Some(Fact::Acknowledged { event }) => (event, Cause::CrashAfter2xx),
        Some(Fact::GaveUp { event, stop: Some(Stop::PastDeadline) }) => {
            (event, Cause::PastDeadline)
        }
        Some(Fact::GaveUp { event, .. }) => (event, Cause::OutOfAttempts),
        _ => unreachable!("an event is settled by a 2xx or by giving up"),
    };
    let happened = |fact| story.iter().any(|entry| entry.fact == Some(fact));
    if happened(Fact::StaleIgnored { event }) {
        // Had the newer event been genuine, skipping this one would be no harm.
        Cause::ForgedRefund
    } else if happened(Fact::Rejected { event, rejection: Rejection::Mismatch }) {
        Cause::BodyParsed
    } else {
        otherwise
    }
}

pub fn remedies(cause: Cause, config: &Config) -> Vec<Remedy> {
    let verify = vec![Config::verify.set_to(true)];
    let store_then_answer = vec![Config::answer.set_to(Answering::AfterStoring)];
    match cause {
        Cause::SignatureUnchecked | Cause::ForgedRefund => vec![verify],
        // The timestamp is checked as part of the signature.
        Cause::TimestampUnchecked => vec![vec![Config::check_time.set_to(true)], verify],
        Cause::IdsForgotten => vec![vec![Config::dedupe.set_to(true)]],
        Cause::VersionUnchecked => vec![vec![Config::skip_stale.set_to(true)]],
        Cause::CrashAfter2xx | Cause::WorkBefore2xx => vec![store_then_answer],
        Cause::BodyParsed => vec![vec![Config::raw_body.set_to(true)]],
        Cause::PastDeadline => vec![vec![DEADLINE.set_to(None)]],
        Cause::OutOfAttempts => {
            let most = vec![ATTEMPTS.set_to(ATTEMPTS_MAX)];
            [more_attempts(config.policy.attempts_max), vec![most]].concat()
        }
    }
}
