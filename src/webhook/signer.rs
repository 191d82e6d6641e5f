//! Signing and verifying with a shared secret.

use std::time::Duration;

use base64::Engine;
use base64::alphabet::STANDARD;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use hmac::{Hmac, Mac};
use sha2::Sha256;
use subtle::ConstantTimeEq;

use super::{Message, Scheme};
use crate::choice;

/// How far a signed timestamp may be from the receiver's clock.
pub const TOLERANCE: Duration = Duration::from_secs(300);

/// As lenient in reading a secret as the providers' own libraries.
const BASE64: GeneralPurpose = GeneralPurpose::new(
    &STANDARD,
    GeneralPurposeConfig::new()
        .with_decode_padding_mode(DecodePaddingMode::Indifferent)
        .with_decode_allow_trailing_bits(true),
);

choice! {
    /// Why a secret or a delivery is refused.
    #[derive(thiserror::Error)]
    pub enum Rejection {
        /// An unset environment variable must not become a key that everybody knows.
        #[error("the secret is empty")]
        EmptySecret = "empty-secret",
        /// A Standard Webhooks secret is base64 after its `whsec_`.
        #[error("the secret is not base64")]
        MalformedSecret = "malformed-secret",
        /// The header is empty, or written in another scheme.
        #[error("the header has no signature in this scheme")]
        NoSignature = "no-signature",
        /// The scheme signs a timestamp, and the delivery has none.
        #[error("the timestamp is missing or is not whole seconds")]
        MalformedTimestamp = "malformed-timestamp",
        /// The body, id, timestamp or secret is not the one that was used to sign.
        #[error("no signature matches")]
        Mismatch = "mismatch",
        /// Signed more than [`TOLERANCE`] ago: it may be a replay.
        #[error("the timestamp is too old")]
        TooOld = "too-old",
        /// Signed more than [`TOLERANCE`] from now: one of the clocks is wrong.
        #[error("the timestamp is too far in the future")]
        TooNew = "too-new",
    }
}

/// One secret in one scheme. It has no `Debug`, so that the key stays out of logs.
#[derive(Clone)]
pub struct Signer {
    scheme: Scheme,
    mac: Hmac<Sha256>,
}

impl Signer {
    /// Standard Webhooks decodes the base64 after `whsec_`. Stripe's secrets look the same, but
    /// there the key is the whole text, prefix included.
    pub fn new(scheme: Scheme, secret: &str) -> Result<Self, Rejection> {
        if scheme != Scheme::Standard {
            return Self::with_key(scheme, secret.as_bytes());
        }
        let key = BASE64.decode(secret.strip_prefix("whsec_").unwrap_or(secret));
        Self::with_key(scheme, &key.map_err(|_| Rejection::MalformedSecret)?)
    }

    /// Takes the bytes of the HMAC key as they are.
    pub fn with_key(scheme: Scheme, key: &[u8]) -> Result<Self, Rejection> {
        let mac = Hmac::new_from_slice(key).ok().filter(|_| !key.is_empty());
        Ok(Self { scheme, mac: mac.ok_or(Rejection::EmptySecret)? })
    }

    /// The HMAC of a message, written as the scheme writes it.
    pub fn signature(&self, message: Message) -> String {
        let mut mac = self.mac.clone();
        mac.update(self.scheme.preamble(message).as_bytes());
        mac.update(message.body);
        let digest = mac.finalize().into_bytes();
        match self.scheme {
            Scheme::Standard => BASE64.encode(digest),
            Scheme::Stripe | Scheme::Github => format!("{digest:x}"),
        }
    }

    /// The value of the signature header.
    pub fn sign(&self, message: Message) -> String {
        let signature = self.signature(message);
        match self.scheme {
            Scheme::Standard => format!("v1,{signature}"),
            Scheme::Stripe => format!("t={},v1={signature}", message.timestamp_s),
            Scheme::Github => format!("sha256={signature}"),
        }
    }

    /// Passes if any signature in the header matches and the signed timestamp is recent.
    /// `now` is the time since 1970.
    pub fn verify(&self, message: Message, header: &str, now: Duration) -> Result<(), Rejection> {
        let matches = self.matches(message, header);
        if matches.is_empty() {
            return Err(Rejection::NoSignature);
        }
        if !matches.contains(&true) {
            return Err(Rejection::Mismatch);
        }
        let now_s = now.as_secs();
        let too_old = now_s.saturating_sub(message.timestamp_s) > TOLERANCE.as_secs();
        let too_new = message.timestamp_s.saturating_sub(now_s) > TOLERANCE.as_secs();
        match self.scheme {
            Scheme::Standard | Scheme::Stripe if too_old => Err(Rejection::TooOld),
            // Stripe's own library lets a timestamp from the future pass.
            Scheme::Standard if too_new => Err(Rejection::TooNew),
            _ => Ok(()),
        }
    }

    /// Whether each signature in the header is the right one, whatever its age.
    pub fn matches(&self, message: Message, header: &str) -> Vec<bool> {
        let expected = self.signature(message);
        // `==` stops at the first wrong byte, so its timing tells how much of a guess is right.
        let is_expected = |offered: &str| bool::from(offered.as_bytes().ct_eq(expected.as_bytes()));
        self.scheme.signatures(header).into_iter().map(is_expected).collect()
    }
}
