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

/// What matters about a response.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Answer {
    /// The status code.
    pub status: u16,
    /// It has a `Retry-After` that can be read.
    pub has_retry_after: bool,
    /// It came after a redirect that the HTTP client followed. It then says nothing about the
    /// request that you sent: servers often do the work and then redirect to its receipt.
    pub redirected: bool,
}

/// How an attempt ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// A response came.
    Answer(Answer),
    /// Short for an [`Answer`] with this status, no `Retry-After` and no redirect.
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
        /// 429, and 503 if repeating is harmless: a proxy may send that after the work was done.
        Busy = "busy",
        /// 500, 502 and 504.
        ServerFailed = "server-failed",
        /// 421: the wrong server got it. Any method may be sent again, over another connection.
        Misdirected = "misdirected",
        /// 413 with `Retry-After`, which is how a server says that the limit is temporary.
        TooLargeForNow = "too-large-for-now",
        /// 409 for a POST or PATCH with a key. By the convention of APIs that take keys, an earlier
        /// attempt is still running.
        KeyInFlight = "key-in-flight",
        /// Any other 409: the request conflicts with the state of the resource.
        Conflict = "conflict",
        /// 404 or 410 for a DELETE. An earlier attempt may be what removed it.
        AlreadyGone = "already-gone",
        /// It may have worked, and nothing would stop it from working twice.
        UnsafeToRepeat = "unsafe-to-repeat",
        /// Any other 4xx: expect the same answer until something changes.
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
    let verdict = |action, reason| Verdict { action, reason };
    let harmless = request.has_key || request.method.is_idempotent();
    let retry_if = |safe, reason| match safe {
        true => verdict(Action::Retry, reason),
        false => verdict(Action::GiveUp, Reason::UnsafeToRepeat),
    };
    let answer = match outcome {
        Outcome::Answer(answer) => answer,
        Outcome::Status(status) => Answer { status, has_retry_after: false, redirected: false },
        Outcome::NetworkError | Outcome::Timeout => return retry_if(harmless, Reason::NoAnswer),
        Outcome::Cancelled => return verdict(Action::GiveUp, Reason::Cancelled),
    };
    // These statuses say that nothing was done, but only about the request that they answer.
    let turned_away = |reason| retry_if(harmless || !answer.redirected, reason);

    match answer.status {
        200..=299 => verdict(Action::Success, Reason::Succeeded),
        408 | 425 => turned_away(Reason::NotReceived),
        429 => turned_away(Reason::Busy),
        421 => turned_away(Reason::Misdirected),
        413 if answer.has_retry_after => turned_away(Reason::TooLargeForNow),
        409 if request.has_key && !request.method.is_idempotent() => {
            verdict(Action::Retry, Reason::KeyInFlight)
        }
        409 => verdict(Action::GiveUp, Reason::Conflict),
        404 | 410 if request.method == Method::Delete => {
            verdict(Action::GiveUp, Reason::AlreadyGone)
        }
        503 => retry_if(harmless, Reason::Busy),
        500 | 502 | 504 => retry_if(harmless, Reason::ServerFailed),
        400..=499 => verdict(Action::GiveUp, Reason::BadRequest),
        500.. => verdict(Action::GiveUp, Reason::Permanent),
        _ => verdict(Action::GiveUp, Reason::NotAnError),
    }
}
