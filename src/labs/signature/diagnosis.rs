//! An HMAC says only "no". To say why, undo each usual slip and see whether it then says "yes".
//!
//! This is for a workbench. A receiver must never try variants of what it was sent.

use super::respace::{Spacing, respace};
use super::{header_value, is_signed};
use crate::choice;
use crate::choice::Choice;
use crate::webhook::{Message, Rejection, Scheme, Signer};

choice! {
    pub enum Mistake {
        /// The same JSON with other spacing was signed.
        Reserialised = "reserialised",
        /// The body gained or lost white space at an end.
        BodyEnds = "body-ends",
        /// CRLF became LF, or the reverse.
        LineEndings = "line-endings",
        /// The sender used a Standard Webhooks secret as text, without decoding it.
        SecretNotDecoded = "secret-not-decoded",
        /// The header is written in another scheme.
        OtherScheme = "other-scheme",
    }
}

pub fn diagnose(
    rejection: Rejection,
    scheme: Scheme,
    secret: &str,
    message: Message,
    header: &str,
) -> Option<Mistake> {
    let fits = |other: &Scheme| {
        *other != scheme && !other.signatures(header_value(header, other.header_name())).is_empty()
    };
    match rejection {
        Rejection::Mismatch => explain_mismatch(scheme, secret, message, header),
        _ if scheme.signatures(header).is_empty() => {
            Scheme::ALL.iter().any(fits).then_some(Mistake::OtherScheme)
        }
        _ => None,
    }
}

fn explain_mismatch(
    scheme: Scheme,
    secret: &str,
    message: Message,
    header: &str,
) -> Option<Mistake> {
    let body = str::from_utf8(message.body).ok()?;
    let signed = |other: &str| {
        other != body
            && is_signed(scheme, secret, Message { body: other.as_bytes(), ..message }, header)
    };
    if signed(body.trim()) || ["\n", "\r\n"].iter().any(|end| signed(&[body, end].concat())) {
        return Some(Mistake::BodyEnds);
    }
    let unix = body.replace("\r\n", "\n");
    if signed(&unix) || signed(&unix.replace("\n", "\r\n")) {
        return Some(Mistake::LineEndings);
    }
    if Spacing::USUAL.into_iter().filter_map(|spacing| respace(body, spacing)).any(|j| signed(&j)) {
        return Some(Mistake::Reserialised);
    }
    let as_text = Signer::with_key(scheme, secret.as_bytes()).ok()?;
    as_text.matches(message, header).contains(&true).then_some(Mistake::SecretNotDecoded)
}
