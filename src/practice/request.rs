//! What a client sent, and whether it makes sense.

use sha2::{Digest, Sha256};

use super::Complaint;
use crate::idempotency::KEY_BYTES_MAX;

const AMOUNT_MAX: f64 = 1_000_000.0;

#[derive(Clone, Debug)]
pub struct Incoming<'a> {
    /// Keys are scoped by it. Over HTTP it is the remote address.
    pub client: &'a str,
    /// The `Idempotency-Key` header as it came.
    pub key: Option<&'a str>,
    pub payment: Result<Payment, Complaint>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Payment {
    pub(super) cents: u64,
    pub(super) fingerprint: [u8; 32],
}

impl Payment {
    /// `rest` is the remainder of the body, written so that equal bodies give equal text.
    pub fn new(euros: f64, rest: &str) -> Result<Self, Complaint> {
        let cents = (euros * 100.0).round();
        // The margin lets a sum such as 0.1 + 0.2 through, but no third decimal.
        let is_whole_cents = (euros * 100.0 - cents).abs() < 1e-6;
        if !(is_whole_cents && cents >= 1.0 && euros <= AMOUNT_MAX) {
            return Err(Complaint::BadAmount);
        }
        let cents = cents as u64;
        let fingerprint = Sha256::new_with_prefix(cents.to_be_bytes()).chain_update(rest);
        Ok(Self { cents, fingerprint: fingerprint.finalize().into() })
    }
}

/// The IETF draft quotes the key and Stripe does not. Both name the same key.
pub(super) fn parse_key(header: &str) -> Result<String, Complaint> {
    let header = header.trim();
    let key = match header.strip_prefix('"') {
        Some(quoted) => unquote(quoted).ok_or(Complaint::MalformedKey)?,
        None => header.to_owned(),
    };
    match key.len() {
        0 => Err(Complaint::MalformedKey),
        1..=KEY_BYTES_MAX => Ok(key),
        _ => Err(Complaint::KeyTooLong),
    }
}

/// Reads what follows the opening quote of a structured-field string (RFC 8941, section 4.2.5).
fn unquote(quoted: &str) -> Option<String> {
    let mut key = String::new();
    let mut chars = quoted.chars();
    loop {
        match chars.next()? {
            '"' => return chars.next().is_none().then_some(key),
            '\\' => key.push(chars.next().filter(|c| matches!(c, '"' | '\\'))?),
            other => key.push(other),
        }
    }
}
