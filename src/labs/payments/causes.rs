//! Why each order that went wrong did, read off its customer's story, and what to try against it.

use super::PaymentFact as Fact;
use super::audit::{Account, Belief, PaymentsMetric as Metric};
use super::config::{AFTER_CHARGE, Config, Forwarding, StoreKind};
use crate::actors::bank::{BankFact, Order};
use crate::actors::customer::{Answer, CustomerFact, KeyUse};
use crate::actors::retrying::{DEADLINE, more_attempts, textbook_waits};
use crate::actors::store::StoreFact;
use crate::choice;
use crate::contract::Remedy;
use crate::idempotency::Refusal;
use crate::report::{Harms, stories};
use crate::retry::Stop;
use crate::sim::{LEG_MAX_US, Shape, TraceEvent};
use crate::time::{HOUR, Micros, SECOND};

type Event = TraceEvent<Fact>;

choice! {
    pub enum PaymentsCause {
        // Of a second charge.
        NoKey = "no-key",
        NewKey = "new-key",
        KeyIgnored = "key-ignored",
        /// The repeat arrived between the first request's get and its set.
        NotSavedYet = "not-saved-yet",
        /// The server crashed between the charge and the set.
        NeverSaved = "never-saved",
        Expired = "expired",
        /// Another request took over the claim, and the bank was not given the key.
        LeaseLapsed = "lease-lapsed",

        // Of a confirmation without a charge.
        /// A key used for another order fetched that order's receipt.
        OldReceipt = "old-receipt",

        // Of a refusal.
        KeyRequired = "key-required",
        KeyReused = "key-reused",

        // Of giving up.
        /// A claim without a lease outlived the request that made it.
        KeyStuck = "key-stuck",
        TookConflictAsFinal = "took-conflict-as-final",
        PastDeadline = "past-deadline",
        /// The last attempt still found the key claimed.
        KeyStillClaimed = "key-still-claimed",
        /// The last attempt's answer came, but after the timeout.
        AnswerTooLate = "answer-too-late",
        OutOfAttempts = "out-of-attempts",
    }
}

use PaymentsCause as Cause;

pub fn blame(trace: &[Event], accounts: &[Account]) -> Harms {
    let (stories, mut harms) = (stories(trace), Harms::default());
    for account in accounts {
        let (story, order) = (&stories[account.customer as usize - 1][..], account.order);
        let balance = account.balance();
        if balance.charges > 1 {
            harms.add(Metric::DoubleCharged, of_second_charge(story, order), 1);
        }
        match (balance.belief, balance.charges) {
            (Belief::Confirmed, 0) => harms.add(Metric::ConfirmedUncharged, Cause::OldReceipt, 1),
            (Belief::Confirmed | Belief::Waiting, _) => {}
            (_, 0) => harms.add(Metric::Unpaid, of_stopping(story, order), 1),
            (_, _) => harms.add(Metric::ChargedUnconfirmed, of_stopping(story, order), 1),
        }
    }
    harms
}

fn of_second_charge(story: &[&Event], order: Order) -> Cause {
    let calls = calls_that_charged(story, order);
    let (first, second) = (calls[0].min(calls[1]), calls[0].max(calls[1]));
    let (Some(let_in), Some(let_in_again)) = (admission(story, first), admission(story, second))
    else {
        return without_a_store(story, first, order);
    };
    let between = &story[first..second];
    let saved = |event: &&Event| matches!(&event.fact, Some(Fact::Store(StoreFact::Saved { key, .. })) if key == let_in.key());
    match let_in {
        _ if let_in.key() != let_in_again.key() => Cause::NewKey,
        _ if between.iter().any(saved) => Cause::Expired,
        StoreFact::Claimed { .. } => Cause::LeaseLapsed,
        _ if between.iter().any(|event| event.crashed_at(AFTER_CHARGE)) => Cause::NeverSaved,
        _ => Cause::NotSavedYet,
    }
}

/// The places in the story of the calls to the bank that moved money, in the order that it moved.
fn calls_that_charged(story: &[&Event], order: Order) -> Vec<usize> {
    let (mut under_way, mut charged) = (Vec::<(usize, Micros)>::new(), Vec::new());
    for (place, event) in story.iter().enumerate() {
        match (&event.fact, event.shape) {
            (
                Some(Fact::Bank(BankFact::Charge { order: asked, .. })),
                Shape::Message { arrives_us, .. },
            ) if *asked == order => {
                under_way.push((place, arrives_us));
            }
            (Some(Fact::Bank(BankFact::Charged { order: paid, .. })), _) if *paid == order => {
                let call = under_way.iter().position(|&(_, arrives_us)| arrives_us == event.at_us);
                charged.extend(call.map(|call| under_way.remove(call).0));
            }
            _ => {}
        }
    }
    charged
}

/// What the store told the request that made this call. Only one step lies between the two.
fn admission<'a>(story: &[&'a Event], call: usize) -> Option<&'a StoreFact> {
    match &story[call.checked_sub(2)?].fact {
        Some(Fact::Store(fact @ (StoreFact::NotFound { .. } | StoreFact::Claimed { .. }))) => {
            Some(fact)
        }
        _ => None,
    }
}

fn without_a_store(story: &[&Event], call: usize, order: Order) -> Cause {
    let keyless = Some(Fact::Customer(CustomerFact::Pay { order, key: None }));
    match story[call].fact {
        // The bank charges once for each key that it is given.
        Some(Fact::Bank(BankFact::Charge { key: Some(_), .. })) => Cause::NewKey,
        _ if story.iter().any(|event| event.fact == keyless) => Cause::NoKey,
        _ => Cause::KeyIgnored,
    }
}

fn of_stopping(story: &[&Event], order: Order) -> Cause {
    let ending = story.iter().enumerate().rev().find_map(|(place, event)| match event.fact {
        Some(Fact::Customer(CustomerFact::Refused { order: refused, status }))
            if refused == order =>
        {
            let keyless = status == Refusal::MissingKey.status();
            Some(if keyless { Cause::KeyRequired } else { Cause::KeyReused })
        }
        Some(Fact::Customer(CustomerFact::GaveUp { order: left, stop })) if left == order => {
            Some(of_giving_up(story, place, stop))
        }
        _ => None,
    });
    ending.expect("a customer who has stopped was refused or gave up")
}

/// `story[gave_up]` is the event at which the customer gave up.
fn of_giving_up(story: &[&Event], gave_up: usize, stop: Option<Stop>) -> Cause {
    let last = last_answer(story, gave_up);
    let conflicts = story.iter().filter_map(|event| answer_in(event)).any(Answer::is_in_flight);
    match (stop, last) {
        _ if conflicts && holds_a_dead_claim(story) => Cause::KeyStuck,
        (None, _) => Cause::TookConflictAsFinal,
        (Some(Stop::PastDeadline), _) => Cause::PastDeadline,
        (_, Some((answer, true))) if answer.is_in_flight() => Cause::KeyStillClaimed,
        (_, Some((_, false))) => Cause::AnswerTooLate,
        _ => Cause::OutOfAttempts,
    }
}

/// The answer to the last attempt before `gave_up`, unless it was lost, and whether it came in time.
fn last_answer(story: &[&Event], gave_up: usize) -> Option<(Answer, bool)> {
    let is_request =
        |event: &&&Event| matches!(event.fact, Some(Fact::Customer(CustomerFact::Pay { .. })));
    let attempt = story[..gave_up]
        .iter()
        .filter(is_request)
        .filter_map(|event| event.point.as_ref())
        .next_back()?;
    story.iter().find_map(|event| {
        let (answer, point) = (answer_in(event)?, event.point.as_ref()?);
        let Shape::Message { arrives_us, .. } = event.shape else { return None };
        let arrived = point.site.nth == attempt.site.nth && !event.is_lost();
        arrived.then_some((answer, arrives_us <= story[gave_up].at_us))
    })
}

fn answer_in(event: &Event) -> Option<Answer> {
    match event.fact {
        Some(Fact::Customer(CustomerFact::Answered { answer })) => Some(answer),
        _ => None,
    }
}

/// The store's last word on this customer is a claim that never lapses, and nobody saved a result.
fn holds_a_dead_claim(story: &[&Event]) -> bool {
    let last = story.iter().rev().find(|event| matches!(event.fact, Some(Fact::Store(_))));
    last.is_some_and(|event| {
        matches!(event.fact, Some(Fact::Store(StoreFact::Claimed { lapses_us: None, .. })))
    })
}

const LEASE_US: Micros = 3 * SECOND;
const TTL_US: Micros = 24 * HOUR;

pub fn remedies(cause: Cause, config: &Config) -> Vec<Remedy> {
    let stable_key = vec![Config::key.set_to(KeyUse::Stable)];
    let atomic = vec![Config::store.set_to(StoreKind::Atomic)];
    let forward = vec![Config::forward_key.set_to(Forwarding::On)];
    let long_ttl = vec![Config::ttl_us.set_to(config.ttl_us.max(TTL_US))];
    let short_lease_us = config.lease_us.map_or(LEASE_US, |lease_us| lease_us.min(LEASE_US));
    let short_lease = vec![Config::lease_us.set_to(Some(short_lease_us))];
    let enough_us = (config.charge_us.1 + 2 * LEG_MAX_US).next_multiple_of(SECOND);
    let patience = vec![Config::timeout_us.set_to(config.timeout_us.max(enough_us))];
    // Quick retries spend every attempt before a lease lapses or a slow charge ends.
    let waits = textbook_waits(config.policy.backoff);
    let or_more_attempts = |first| [first, more_attempts(config.policy.attempts_max)].concat();
    match cause {
        Cause::NoKey | Cause::NewKey | Cause::KeyRequired => vec![stable_key],
        Cause::KeyIgnored | Cause::NotSavedYet => vec![atomic],
        Cause::NeverSaved | Cause::LeaseLapsed => vec![forward],
        Cause::Expired => vec![long_ttl, forward],
        Cause::OldReceipt => vec![atomic, long_ttl],
        // The server is right to refuse.
        Cause::KeyReused => vec![],
        Cause::KeyStuck => vec![short_lease],
        Cause::TookConflictAsFinal => vec![vec![Config::retry_conflict.set_to(true)]],
        Cause::PastDeadline => vec![vec![DEADLINE.set_to(None)]],
        Cause::KeyStillClaimed => or_more_attempts(vec![short_lease, waits]),
        Cause::AnswerTooLate => or_more_attempts(vec![patience]),
        Cause::OutOfAttempts => or_more_attempts(vec![]),
    }
}
