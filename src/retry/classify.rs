//! Whether an attempt should be repeated.

use crate::choice;

choice! {
    /// An HTTP method. Treat one that is not here as `POST`.
    #[allow(missing_docs, reason = "the names are HTTP's own")]
    pub enum Method {
        Get = "GET",
        Head = "HEAD",
        Options = "OPTIONS",
        Trace = "TRACE",
        Put = "PUT",
        Delete = "DELETE",
        Post = "POST",
        Patch = "PATCH",
    }
}

impl Method {
    /// Whether HTTP promises that repeating the request has the effect of sending it once.
    pub fn is_idempotent(self) -> bool {
        !matches!(self, Self::Post | Self::Patch)
    }
}

/// What makes a request safe to repeat, or not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Request {
    /// Some methods are idempotent by definition.
    pub method: Method,
    /// It carries an idempotency key, the same on every attempt.
    pub has_key: bool,
}

/// How an attempt ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// An answer came, with this status code.
    Status(u16),
    /// The connection failed, before or after the server got the request.
    NetworkError,
    /// No answer came in time.
    Timeout,
    /// The caller no longer wants the result.
    Cancelled,
}

choice! {
    /// What to do after an attempt.
    pub enum Action {
        /// Nothing more: it worked.
        Success = "success",
        /// Try again, if the [`Policy`](super::Policy) allows.
        Retry = "retry",
        /// Hand the outcome to the caller.
        GiveUp = "give-up",
    }
}

choice! {
    /// Why an [`Action`] was chosen.
    pub enum Reason {
        /// 2xx.
        Succeeded = "succeeded",
        /// A network error or a timeout.
        NoAnswer = "no-answer",
        /// 408 and 425: the server did not take the request in.
        NotReceived = "not-received",
        /// 429 and 503.
        Busy = "busy",
        /// 500, 502 and 504.
        ServerFailed = "server-failed",
        /// 409 for a request with a key: an earlier attempt is still running.
        KeyInFlight = "key-in-flight",
        /// It may have worked, and nothing would stop it from working twice.
        UnsafeToRepeat = "unsafe-to-repeat",
        /// Any other 4xx: the same request will be refused again.
        BadRequest = "bad-request",
        /// 501, 505 and any other 5xx: nothing suggests that waiting helps.
        Permanent = "permanent",
        /// 1xx and 3xx are not failures.
        NotAnError = "not-an-error",
        /// The caller no longer wants the result.
        Cancelled = "cancelled",
    }
}

/// The answer of [`classify`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "playground", derive(serde::Serialize, tsify::Tsify))]
pub struct Verdict {
    /// What to do.
    pub action: Action,
    /// Why.
    pub reason: Reason,
}

/// Whether to repeat an attempt.
///
/// A retry must be **useful**: the same request could get another answer. It must also be
/// **safe**: either the first attempt certainly did nothing, or doing it twice does no harm.
pub fn classify(request: Request, outcome: Outcome) -> Verdict {
    let retry = |reason| (Action::Retry, reason);
    let give_up = |reason| (Action::GiveUp, reason);
    // For outcomes that leave us unsure whether the server acted.
    let retry_if_harmless = |reason| {
        if request.has_key || request.method.is_idempotent() {
            retry(reason)
        } else {
            give_up(Reason::UnsafeToRepeat)
        }
    };

    let (action, reason) = match outcome {
        Outcome::Cancelled => give_up(Reason::Cancelled),
        Outcome::NetworkError | Outcome::Timeout => retry_if_harmless(Reason::NoAnswer),
        Outcome::Status(status) => match status {
            200..=299 => (Action::Success, Reason::Succeeded),
            408 | 425 => retry(Reason::NotReceived),
            429 | 503 => retry(Reason::Busy),
            409 if request.has_key => retry(Reason::KeyInFlight),
            500 | 502 | 504 => retry_if_harmless(Reason::ServerFailed),
            400..=499 => give_up(Reason::BadRequest),
            500.. => give_up(Reason::Permanent),
            _ => give_up(Reason::NotAnError),
        },
    };
    Verdict { action, reason }
}
