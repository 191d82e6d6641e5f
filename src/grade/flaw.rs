//! Why a check failed: the harm that was seen, and what led to it. The page words each variant.

use serde::Serialize;
use tsify::Tsify;

use super::protocol::{CodeError, Obstacle};
use crate::choice;
use crate::report::{Property, Violation};
use crate::time::Micros;

#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
#[serde(tag = "type", rename_all = "kebab-case", rename_all_fields = "camelCase")]
pub enum Flaw {
    // The code did not run to an end.
    CannotRun {
        obstacle: Obstacle,
    },
    Threw {
        error: CodeError,
    },
    NeverSettles,
    LogFlood {
        lines: u32,
    },
    /// More timers and requests than any solution needs.
    TooManyRequests,

    /// One of the labs' own properties.
    Broke {
        property: Property,
    },

    // What a client sends.
    NoRequest,
    /// It is not what the caller asked for.
    WrongRequest {
        part: RequestPart,
        attempt: u32,
    },
    /// One of the caller's other options did not reach `fetch`.
    OptionDropped {
        name: &'static str,
    },
    /// It is not what the first attempt had.
    RequestChanged {
        part: RequestPart,
    },
    NotPost,
    /// An object was given to `fetch` as the body.
    BodyNotText,
    /// `Content-Type` is missing, or is not that of the body.
    BodyMislabelled {
        is_json: bool,
    },
    NoAmount,
    /// An amount with cents did not arrive as it was.
    InexactAmount {
        cents: u32,
    },
    /// A client named a currency other than the euro.
    NotInEuros,
    KeyShared,
    KeyTooLong,
    KeyTooShort {
        length: usize,
    },

    // When a client sends it.
    NotRetried {
        after: Setback,
        attempts: u32,
    },
    Retried {
        status: u16,
    },
    EndlessRetries {
        attempts: u32,
    },
    StillWaiting {
        after_us: Micros,
    },
    NoTimeout {
        after_us: Micros,
        /// The caller passed a signal of its own.
        has_signal: bool,
    },
    /// The headers came, the body did not, and no timeout was left to end the wait.
    NoBodyTimeout {
        after_us: Micros,
    },
    TimeoutTooShort {
        timeout_us: Micros,
    },
    CancelIgnored,
    /// The signal had aborted before the call.
    SentWhenCancelled,
    RetriedAfterCancel,
    TooEarly {
        asked_us: Micros,
        waited_us: Micros,
    },
    NoPause {
        after: Setback,
        retry_after: Option<String>,
        longest_us: Micros,
    },
    WaitTooLong {
        mean_us: Micros,
    },
    NoGrowth {
        after: Setback,
        first_us: Micros,
        longest_us: Micros,
    },
    WaitShrinks {
        from_us: Micros,
        to_us: Micros,
    },
    NoJitter {
        after: Setback,
        spread_us: Micros,
    },

    // What a client returns.
    NotAwaited,
    SuccessNotReturned {
        status: u16,
        /// It returned nothing at all.
        is_blank: bool,
    },
    BodyUsed,
    FalseSuccess {
        after: Setback,
    },
    SilentFailure {
        after: Setback,
        /// It threw `undefined` or `null`, rather than return it.
        has_thrown: bool,
    },
    /// The body of a failed response, where the caller expects a receipt.
    FailureBodyReturned {
        status: u16,
    },
    /// An honest report of a failure, where the caller expects a receipt or a throw.
    FailureNotThrown {
        after: Setback,
    },
    /// The receipt is inside something else, such as its response.
    ReceiptWrapped,
    /// The receipt was cut off, and something else was returned in its place.
    ReceiptReplaced,
    /// The bank had charged, and the error says that it had not.
    ChargeDenied {
        message: String,
    },
    EarlierAnswerReturned {
        returned: u16,
        last: u16,
    },

    // What a server answers.
    NoAnswer {
        within_us: Micros,
    },
    /// A valid request, with nothing in its way.
    Refused {
        status: u16,
    },
    /// The same key and body as a payment that was confirmed.
    RepeatRefused {
        status: u16,
    },
    /// A final no, when a crash or the bank has left the outcome unknown.
    UnknownRefused {
        status: u16,
    },
    EventRefused {
        status: u16,
    },
    ForgeryAccepted {
        status: u16,
    },
    NoReceipt,
    /// The receipt is somewhere else in it than in the first answer, or is incomplete.
    ReplayDiffers,
    WrongStatus {
        due: DueStatus,
        status: u16,
    },
    KeylessCharged,
    ChangeCharged,

    // What a server does.
    /// The bank was not told the currency of the request.
    CurrencyLost,
    /// Only the bank's own check of the key prevented a second charge.
    ReachedBankAgain {
        was_finished: bool,
    },
    /// The customer heard a yes, and stopped trying.
    AcceptedNotCharged,
    OrderUnpaid,
    /// The order existed when the charge failed.
    OrderedBeforeCharge,
    /// The answer, which is `message`, tells of a payment that the bank had not made.
    ToldBeforeCharge {
        message: String,
    },
    EmailedBeforeCharge,
    OrderWithoutCart,
    EmailedTwice,
    FinishedWorkRepeated,
}

choice! {
    pub enum RequestPart {
        Method = "method",
        Url = "url",
        Headers = "headers",
        Body = "body",
    }
}

choice! {
    /// The statuses that the handler's task names.
    pub enum DueStatus {
        NoKey = "no-key",
        InProgress = "in-progress",
        OtherBody = "other-body",
    }
}

impl DueStatus {
    pub fn code(self) -> u16 {
        match self {
            Self::NoKey => 400,
            Self::InProgress => 409,
            Self::OtherBody => 422,
        }
    }
}

/// How a client's attempt failed.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Tsify)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Setback {
    Status {
        status: u16,
    },
    NetworkError,
    /// A success, whose body did not arrive.
    CutOff,
    Timeout,
    Cancel,
}

/// Something seen during a run that points at the fix, if the run then fails.
#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
#[serde(tag = "type", rename_all = "kebab-case", rename_all_fields = "camelCase")]
pub enum Clue {
    Mistake {
        error: CodeError,
    },
    /// A promise was taken for its value.
    Unawaited {
        line: u32,
    },
    /// Nothing waits for a pause.
    DroppedPause {
        line: u32,
    },
    /// Nothing waits for a supplied function.
    DroppedWork {
        line: u32,
    },
    /// The code threw an error of its own, and caught it itself.
    OwnCatch {
        line: u32,
    },
    /// The code took a body for JSON, and caught the error itself.
    NotJson {
        line: u32,
    },
    /// What the last `Retry-After` asked for.
    ShortHint {
        asked_us: Micros,
    },
    /// The request has a method that is often not retried.
    UnsafeMethod {
        name: &'static str,
    },
    /// A call gave back what another call had got.
    SharedResult,
    /// The body of a payment's request, or its query.
    Sent {
        text: String,
    },
    Shadowed {
        name: String,
    },
    /// The caller's options cannot be written to.
    FrozenOptions,
    /// A retry was given a signal that had aborted already.
    SpentSignal,
    /// The second charge had no key.
    NoKey,
    KeyChanged,
    /// A key that was taken long ago is still taken.
    ClaimHeld {
        key: String,
        ttl_us: Option<Micros>,
    },
    Expired {
        key: String,
        ttl_us: Micros,
    },
    /// `applyEvent` was given something other than an event that had arrived.
    EventAltered,
    NoConsumer {
        kind: String,
        /// There was one before the process restarted.
        was_subscribed: bool,
    },
    /// With a restart near its end. No diagram has room for all of it.
    Outage {
        for_us: Micros,
    },
    /// The database held this many finished checkouts.
    LongHistory {
        checkouts: u32,
    },
}

impl Clue {
    pub fn explains(&self, flaw: &Flaw) -> bool {
        let broke =
            |any: &[Property]| matches!(flaw, Flaw::Broke { property } if any.contains(property));
        let is_unfinished = *flaw == Flaw::AcceptedNotCharged
            || broke(&[Property::PaymentEndsWithOrder, Property::OrderIsEmailed]);
        match self {
            Self::Mistake { .. } | Self::Unawaited { .. } | Self::Shadowed { .. } => {
                !matches!(flaw, Flaw::CannotRun { .. })
            }
            Self::DroppedPause { .. } => {
                matches!(flaw, Flaw::NoPause { .. } | Flaw::TooEarly { .. })
            }
            Self::DroppedWork { .. } => {
                use Flaw::{NotAwaited, OrderUnpaid, OrderedBeforeCharge, ReachedBankAgain};
                matches!(
                    flaw,
                    NotAwaited | ReachedBankAgain { .. } | OrderUnpaid | OrderedBeforeCharge
                ) || is_unfinished
                    || broke(&[
                        Property::ConfirmedMeansCharged,
                        Property::AppliedAtMostOnce,
                        Property::NoStaleEvent,
                        Property::NoEventLost,
                    ])
            }
            Self::OwnCatch { .. } | Self::NotJson { .. } => {
                matches!(flaw, Flaw::Retried { status: 400.. })
            }
            Self::ShortHint { .. } | Self::UnsafeMethod { .. } => {
                matches!(flaw, Flaw::NotRetried { .. })
            }
            Self::SharedResult => *flaw == Flaw::NoRequest,
            Self::Sent { .. } => matches!(flaw, Flaw::NoAmount | Flaw::InexactAmount { .. }),
            // Each engine has its own words: "read only", "read-only" or "readonly".
            Self::FrozenOptions => matches!(flaw, Flaw::Threw { error }
                if error.is_mistake && ["extensible", "only"].iter().any(|word| error.message.contains(word))),
            Self::SpentSignal => {
                matches!(flaw, Flaw::NotRetried { .. } | Flaw::Threw { .. } | Flaw::NoRequest)
            }
            Self::NoKey | Self::KeyChanged => broke(&[Property::ChargedAtMostOnce]),
            Self::ClaimHeld { .. } => {
                broke(&[Property::AnsweredEventually, Property::AcceptedEventually])
            }
            Self::Expired { .. } => {
                broke(&[Property::ChargedAtMostOnce, Property::AppliedAtMostOnce])
                    || matches!(flaw, Flaw::ReachedBankAgain { .. })
            }
            Self::EventAltered => broke(&[Property::NoEventLost]),
            Self::NoConsumer { .. } | Self::LongHistory { .. } => is_unfinished,
            Self::Outage { .. } => is_unfinished || broke(&[Property::NoEventLost]),
        }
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
