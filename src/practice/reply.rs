//! What the server answers.

use serde::Serialize;
use tsify::Tsify;

use super::PracticeCharge;
use super::payment::Invalid;
use crate::choice;

choice! {
    /// Every answer that is not a receipt. None of them charges anything.
    pub enum Complaint {
        MalformedJson = "malformed-json",
        BadAmount = "bad-amount",
        BodyTooLarge = "body-too-large",
        MalformedKey = "malformed-key",
        KeyTooLong = "key-too-long",
        KeyInFlight = "key-in-flight",
        PayloadMismatch = "payload-mismatch",
        /// A seeded fault.
        RateLimited = "rate-limited",
        /// A seeded fault.
        Unavailable = "unavailable",
        /// The caller has no room for another key, or for another running charge.
        Full = "full",
        /// The server was reset while the charge ran.
        Reset = "reset",
    }
}

impl Complaint {
    pub fn status(self) -> u16 {
        match self {
            Self::MalformedJson | Self::BadAmount | Self::MalformedKey | Self::KeyTooLong => 400,
            Self::KeyInFlight => 409,
            Self::BodyTooLarge => 413,
            Self::PayloadMismatch => 422,
            Self::RateLimited => 429,
            Self::Unavailable | Self::Full | Self::Reset => 503,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct PracticeReply {
    pub status: u16,
    pub receipt: Option<PracticeCharge>,
    pub rejection: Option<Complaint>,
    /// Where and why the body is not JSON, in English.
    pub flaw: Option<String>,
    pub retry_after_s: Option<u64>,
    pub replayed: bool,
    /// The host must cut the connection instead of sending this.
    pub dropped: bool,
}

impl PracticeReply {
    pub(crate) fn receipt(charge: PracticeCharge, replayed: bool, dropped: bool) -> Self {
        let receipt = Some(charge);
        Self {
            status: 201,
            receipt,
            rejection: None,
            flaw: None,
            retry_after_s: None,
            replayed,
            dropped,
        }
    }

    pub(crate) fn rejection(rejection: Complaint, retry_after_s: Option<u64>) -> Self {
        let (status, rejection) = (rejection.status(), Some(rejection));
        Self {
            status,
            receipt: None,
            rejection,
            flaw: None,
            retry_after_s,
            replayed: false,
            dropped: false,
        }
    }

    pub(super) fn invalid(Invalid { complaint, malformed }: Invalid) -> Self {
        let flaw = malformed.map(|malformed| malformed.to_string());
        Self { flaw, ..Self::rejection(complaint, None) }
    }
}
