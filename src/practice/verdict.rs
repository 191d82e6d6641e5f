//! The answer to "Does your client pay once?", read off the journal and never off the settings.

use serde::Serialize;
use tsify::Tsify;

use super::backoff::{early, judge};
use super::journal::Journal;
use super::tally::{Repeats, Standing, Tally};
use super::{Complaint, Operation, Remark, RepeatCause};
use crate::time::Micros;

/// The gravest thing that the evidence shows, gravest first. `payments` counts those that show it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Tsify)]
#[serde(tag = "type", rename_all = "kebab-case", rename_all_fields = "camelCase")]
pub enum LiveVerdict {
    /// `guessed` means that the requests may have been for different payments.
    ChargedTwice {
        payments: u64,
        extra_charges: u64,
        causes: Vec<RepeatCause>,
        guessed: bool,
        /// How many more payments may have been charged twice, beside those that certainly were.
        maybe_more: u64,
    },
    /// The caller has used up its share of the server.
    OutOfRoom,
    /// Refused with 422.
    KeyReused {
        payments: u64,
    },
    /// The latest request made no sense.
    Invalid {
        complaint: Complaint,
    },
    /// Charged, and the client stopped without a receipt.
    Unconfirmed {
        payments: u64,
    },
    /// Retried under a new key, but with no charge to repeat.
    KeyChanged {
        payments: u64,
        guessed: bool,
    },
    /// Refused, and the client stopped.
    Unpaid {
        payments: u64,
        guessed: bool,
    },
    /// Charged once, with nothing to prevent a second charge.
    NoKey {
        payments: u64,
    },
    UnderWay {
        payments: u64,
    },
    /// They left the journal before they had ended.
    Untracked {
        payments: u64,
    },
    /// A key came again after its receipt, and no order says whether that was a new payment.
    KeyCameBack {
        payments: u64,
    },
    /// They repeat a body just charged under another key, and no order says whether that was meant.
    SameBody {
        payments: u64,
    },
    /// No harm, but the program that paid last has not had to recover a lost receipt.
    Untested {
        program: String,
        was_refused: bool,
    },
    /// The only good verdict.
    ChargedOnce {
        payments: u64,
        /// The one that paid last.
        program: String,
        /// How many lost their receipt and asked for it again under the same key.
        recovered: u64,
        /// How many were retried too soon, which charges nothing but loads the server.
        hasty: u64,
        /// How many are too old for the server to notice if their order is paid again.
        forgotten: u64,
    },
    NothingYet,
}

impl LiveVerdict {
    /// Each of `people` is the journals of one person. `tally` counts what is in none of them.
    pub(super) fn of(people: &[Vec<&Journal>], mut tally: Tally, now_us: Micros) -> Self {
        let journals = || people.iter().flatten();
        for journal in journals() {
            tally = tally.plus(&journal.forgotten);
            for (age, operation) in journal.operations.iter().rev().enumerate() {
                if let Some(standing) = Standing::of(operation, age == 0, now_us) {
                    tally.add(operation, standing);
                }
            }
        }
        let charged_twice = |standing, repeats: &Repeats| {
            let guessed = standing == Standing::MaybeChargedTwice;
            Some(Self::ChargedTwice {
                payments: tally.any(standing)?,
                extra_charges: repeats.charges,
                causes: repeats.causes.clone(),
                guessed,
                maybe_more: tally
                    .any(Standing::MaybeChargedTwice)
                    .filter(|_| !guessed)
                    .unwrap_or(0),
            })
        };
        let counted = |standing, verdict: fn(u64) -> Self| tally.any(standing).map(verdict);
        let last_complaints =
            || people.iter().filter_map(|journals| latest(journals)?.visits.last()?.rejection);
        let invalid = last_complaints().find(|complaint| matches!(complaint.status(), 400 | 413));
        let gravest_first = [
            charged_twice(Standing::ChargedTwice, &tally.known_repeats),
            charged_twice(Standing::MaybeChargedTwice, &tally.guessed_repeats),
            last_complaints().any(|last| last == Complaint::Full).then_some(Self::OutOfRoom),
            counted(Standing::KeyReused, |payments| Self::KeyReused { payments }),
            invalid.map(|complaint| Self::Invalid { complaint }),
            counted(Standing::Unconfirmed, |payments| Self::Unconfirmed { payments }),
            counted(Standing::KeyChanged, |payments| Self::KeyChanged { payments, guessed: false }),
            counted(Standing::MaybeKeyChanged, |payments| Self::KeyChanged {
                payments,
                guessed: true,
            }),
            counted(Standing::Unpaid, |payments| Self::Unpaid { payments, guessed: false }),
            counted(Standing::MaybeUnpaid, |payments| Self::Unpaid { payments, guessed: true }),
            counted(Standing::NoKey, |payments| Self::NoKey { payments }),
            counted(Standing::UnderWay, |payments| Self::UnderWay { payments }),
            counted(Standing::Untracked, |payments| Self::Untracked { payments }),
            counted(Standing::KeyCameBack, |payments| Self::KeyCameBack { payments }),
            counted(Standing::SameBody, |payments| Self::SameBody { payments }),
            people.iter().find_map(|journals| untested(journals)),
        ];
        let charged_once = || {
            Some(Self::ChargedOnce {
                payments: tally.any(Standing::ChargedOnce)?,
                program: latest(&people.concat())?.evidence.program.clone(),
                recovered: Some(tally.recovered).filter(|&recovered| recovered > 0)?,
                hasty: journals().map(|journal| count_hasty(journal)).sum(),
                forgotten: tally.forgotten,
            })
        };
        gravest_first.into_iter().flatten().next().or_else(charged_once).unwrap_or(Self::NothingYet)
    }
}

fn latest<'a>(journals: &[&'a Journal]) -> Option<&'a Operation> {
    let lasts = journals.iter().filter_map(|journal| journal.operations.back());
    lasts.max_by_key(|operation| operation.visits.last().map(|visit| visit.number))
}

/// The page's own button is a correct client, and must not earn the verdict for the learner's.
fn untested(journals: &[&Journal]) -> Option<LiveVerdict> {
    let program = &latest(journals)?.evidence.program;
    let operations = || {
        let all = journals.iter().flat_map(|journal| &journal.operations);
        all.filter(|operation| operation.evidence.program == *program)
    };
    let mut visits = operations().flat_map(|operation| &operation.visits);
    let was_refused = visits.any(|visit| matches!(visit.status, Some(429 | 503)));
    let is_tested = operations().any(|operation| operation.evidence.recovered);
    (!is_tested).then(|| LiveVerdict::Untested { program: program.clone(), was_refused })
}

fn count_hasty(journal: &Journal) -> u64 {
    let backoff = judge(&journal.operations);
    let is_hasty = |operation: &&Operation| {
        matches!(backoff.get(&operation.id), Some(Remark::NoBackoff { .. }))
            || operation.visits.iter().any(|visit| early(visit).is_some())
    };
    journal.operations.iter().filter(is_hasty).count() as u64
}
