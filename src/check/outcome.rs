//! How a check ended. The command words each variant.

use serde::Serialize;
use tsify::Tsify;

use super::trace::Trace;
use crate::choice;
use crate::grade::{Clue, Flaw, GradedFact};
use crate::report::Property;
use crate::sim::TraceEvent;
use crate::time::Micros;

choice! {
    pub enum CheckResult {
        Pass = "pass",
        Fail = "fail",
        Skipped = "skipped",
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum Forgery {
    /// Under the signature of another body.
    Tampered,
    Unsigned,
    /// The header is there, with no signature in it.
    Blank,
    /// A genuine delivery from long ago.
    Replayed,
}

/// Why a check failed.
#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
#[serde(tag = "type", rename_all = "kebab-case", rename_all_fields = "camelCase")]
pub enum Offence {
    /// One that the code lab knows too.
    Flaw {
        flaw: Flaw,
        clue: Option<Clue>,
    },
    /// It closed the connection with no answer.
    HungUp,
    /// Nobody had killed it.
    Exited {
        code: i32,
    },
    /// After a fault. The status is 0 if the last request had no answer.
    NeverFinal {
        status: u16,
        within_us: Micros,
    },
    /// It refuses another amount under a known key, but not another currency.
    CurrencyIgnored {
        status: u16,
    },
    /// It was taken for a genuine delivery.
    Forged {
        forgery: Forgery,
    },
    NotApplied {
        within_us: Micros,
    },
    /// Events that came after it were applied, so its worker is not merely slow.
    PassedOver {
        within_us: Micros,
    },
    /// An acknowledged event was not retried, and a restart wiped what the receiver knew.
    Forgotten {
        within_us: Micros,
    },
}

impl From<Flaw> for Offence {
    fn from(flaw: Flaw) -> Self {
        Self::Flaw { flaw, clue: None }
    }
}

impl From<Property> for Offence {
    fn from(property: Property) -> Self {
        Flaw::Broke { property }.into()
    }
}

/// Why a check was skipped: what was seen fits both a right program and a wrong one.
#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
#[serde(tag = "type", rename_all = "kebab-case", rename_all_fields = "camelCase")]
pub enum Doubt {
    FirstFailed {
        first: &'static str,
    },

    // The wait ran out.
    StillTrying {
        after_us: Micros,
    },
    StillClaimed {
        status: u16,
        after_us: Micros,
    },
    NotYetApplied {
        after_us: Micros,
    },
    /// It asked the provider to retry, and then acknowledged the retry without applying it.
    RetryNotApplied {
        status: u16,
        after_us: Micros,
    },
    /// It acknowledged a copy while the first delivery's effect was under way, and that failed.
    CopyNotApplied {
        after_us: Micros,
    },
    AppliedAfterRestart {
        after_us: Micros,
    },

    // A client.
    NoKey,
    /// Every run names the same order, so one key for all of them may be right.
    SameOrder,
    /// They are unique only if a single source hands them out.
    SimilarKeys,
    FewWaits,
    FewSamples {
        samples: usize,
        needed: usize,
    },
    FaintJitter,
    FaintPause,
    BusyMachine {
        lag_us: Micros,
    },

    // A service.
    NeedsControl,
    /// Copies were sent together and did no harm, but nothing forced them to meet.
    NotForced,
    /// They showed no race, and the user has not said how many would be enough.
    FewTries {
        tries: usize,
        advised: usize,
    },
    /// The program refused the rest of them.
    TurnedAway {
        tries: usize,
        asked: usize,
    },
    RateLimited {
        status: u16,
    },
    NoOtherBody,
    NoVersion,
}

impl Doubt {
    /// An event that got a 2xx had no effect when the wait ended.
    pub(super) fn is_of_loss(&self) -> bool {
        matches!(
            self,
            Self::NotYetApplied { .. }
                | Self::RetryNotApplied { .. }
                | Self::CopyNotApplied { .. }
                | Self::AppliedAfterRestart { .. }
        )
    }
}

#[derive(Clone, Copy, Debug, Serialize, Tsify)]
pub struct Miscount {
    pub due: u64,
    pub counted: u64,
}

#[derive(Clone, Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct CheckOutcome {
    pub name: &'static str,
    pub result: CheckResult,
    pub offence: Option<Offence>,
    pub doubt: Option<Doubt>,
    /// Of a failure, or of an event that may be lost.
    pub trace: Vec<TraceEvent<GradedFact>>,
    /// The `id` of the event that shows the offence.
    pub culprit: Option<u32>,
    /// Of a program that runs already: the evidence for a failure.
    pub miscount: Option<Miscount>,
    /// How often a race that nothing can force was tried, and did not come about.
    pub tries: usize,
    /// Whose output may explain a failure.
    pub process: Option<usize>,
}

impl CheckOutcome {
    pub(super) fn pass(name: &'static str) -> Self {
        let (offence, doubt, trace, culprit, miscount, tries, process) = Default::default();
        let result = CheckResult::Pass;
        Self { name, result, offence, doubt, trace, culprit, miscount, tries, process }
    }

    pub(super) fn skip(name: &'static str, doubt: Doubt) -> Self {
        Self { result: CheckResult::Skipped, doubt: Some(doubt), ..Self::pass(name) }
    }

    /// The last event of `trace` is the culprit.
    pub(super) fn fail(
        name: &'static str,
        offence: Offence,
        trace: &Trace,
        process: usize,
    ) -> Self {
        Self {
            result: CheckResult::Fail,
            offence: Some(offence),
            trace: trace.events.clone(),
            culprit: trace.last_id(),
            process: Some(process),
            ..Self::pass(name)
        }
    }
}
