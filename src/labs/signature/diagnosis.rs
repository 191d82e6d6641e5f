//! An HMAC says only "no". To say why, undo each usual slip and see whether it then says "yes".
//!
//! This is for a workbench. A receiver must never try variants of what it was sent.

use super::header_value;
use super::received::Received;
use super::reescape::{Escaping, reescape};
use super::respace::{Spacing, respace};
use crate::choice;
use crate::choice::Choice;
use crate::webhook::{Scheme, Signer};

choice! {
    pub enum Mistake {
        /// The same JSON with other spacing was signed.
        Reserialised = "reserialised",
        /// The same JSON with other escapes, such as `\u003c` for `<`, was signed.
        Escapes = "escapes",
        /// The body gained or lost white space at an end.
        BodyEnds = "body-ends",
        /// CRLF became LF, or the reverse.
        LineEndings = "line-endings",
        /// The body was copied as a string, with its quotes.
        QuotedBody = "quoted-body",
        /// The secret was copied with its quotes.
        QuotedSecret = "quoted-secret",
        /// A header was copied with its quotes.
        QuotedHeader = "quoted-header",
        /// The signature header has white space that its scheme does not allow.
        HeaderSpaces = "header-spaces",
        /// A label such as `v1`, or a hexadecimal signature, has capital letters.
        UpperCase = "upper-case",
        /// The sender used a Standard Webhooks secret as text, without decoding it.
        SecretNotDecoded = "secret-not-decoded",
        /// The header is written in another scheme.
        OtherScheme = "other-scheme",
    }
}

/// The slips outside the body. Undoing one that was not made changes nothing.
const COPYING: [Mistake; 4] =
    [Mistake::QuotedSecret, Mistake::QuotedHeader, Mistake::HeaderSpaces, Mistake::UpperCase];

/// For a delivery that no signature matches. Of several slips, it names one.
pub fn diagnose(received: Received) -> Option<Mistake> {
    if undoing(received, &COPYING, |tidy| tidy.is_signed()) {
        return COPYING.into_iter().find(|slip| {
            let others: Vec<Mistake> = COPYING.into_iter().filter(|other| other != slip).collect();
            !undoing(received, &others, |tidy| tidy.is_signed())
        });
    }
    undoing(received, &COPYING, |tidy| {
        if tidy.scheme.signatures(tidy.header).is_empty() {
            return fits_other_scheme(received).then_some(Mistake::OtherScheme);
        }
        explain_body(tidy).or_else(|| {
            let as_text = Signer::with_key(tidy.scheme, tidy.secret.as_bytes()).ok()?;
            tidy.is_signed_by(&as_text).then_some(Mistake::SecretNotDecoded)
        })
    })
}

/// What `judge` makes of the delivery without these slips.
fn undoing<T>(mut received: Received, slips: &[Mistake], judge: impl Fn(Received) -> T) -> T {
    if slips.contains(&Mistake::QuotedSecret) {
        received.secret = unquote(received.secret);
    }
    if slips.contains(&Mistake::QuotedHeader) {
        // The quotes may also enclose the header's name, as after curl's `-H`.
        let value = |pasted, name| header_value(unquote(pasted), name);
        received.header = value(received.header, received.scheme.header_name());
        received.id = value(received.id, "webhook-id");
        received.timestamp = value(received.timestamp, "webhook-timestamp");
    }
    let mut header = received.header.to_owned();
    if slips.contains(&Mistake::HeaderSpaces) {
        header = without_stray_spaces(received.scheme, &header);
    }
    if slips.contains(&Mistake::UpperCase) {
        header = match received.scheme {
            // In base64, case is part of the signature.
            Scheme::Standard => header.replace("V1,", "v1,"),
            Scheme::Stripe | Scheme::Github => header.to_ascii_lowercase(),
        };
    }
    judge(Received { header: &header, ..received })
}

fn unquote(pasted: &str) -> &str {
    pasted.trim_matches(['"', '\'', '`', '“', '”', '‘', '’'])
}

fn without_stray_spaces(scheme: Scheme, header: &str) -> String {
    let words: Vec<&str> = header.split_whitespace().collect();
    match scheme {
        Scheme::Standard => words.join(" ").replace(" ,", ",").replace(", ", ","),
        Scheme::Stripe | Scheme::Github => words.concat(),
    }
}

fn fits_other_scheme(Received { scheme, header, .. }: Received) -> bool {
    Scheme::ALL.iter().filter(|&&other| other != scheme).any(|other| {
        !other.signatures(header_value(unquote(header), other.header_name())).is_empty()
    })
}

fn explain_body(received: Received) -> Option<Mistake> {
    let body = received.body;
    let signed = |other: &str| other != body && Received { body: other, ..received }.is_signed();
    let signed_respaced = |json: &str| {
        Spacing::USUAL.into_iter().filter_map(|spacing| respace(json, spacing)).any(|j| signed(&j))
    };
    if signed(body.trim()) || ["\n", "\r\n"].iter().any(|end| signed(&[body, end].concat())) {
        return Some(Mistake::BodyEnds);
    }
    let unix = body.replace("\r\n", "\n");
    if signed(&unix) || signed(&unix.replace("\n", "\r\n")) {
        return Some(Mistake::LineEndings);
    }
    let as_string = serde_json::from_str::<String>(body);
    if signed(unquote(body.trim())) || as_string.is_ok_and(|inner| signed(&inner)) {
        return Some(Mistake::QuotedBody);
    }
    if signed_respaced(body) {
        return Some(Mistake::Reserialised);
    }
    let mut reescaped = Escaping::USUAL.into_iter().filter_map(|style| reescape(body, style));
    reescaped
        .any(|json| json != body && (signed(&json) || signed_respaced(&json)))
        .then_some(Mistake::Escapes)
}
