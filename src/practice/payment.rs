//! What a request's body asks for.

use std::borrow::Cow;

use sha2::{Digest, Sha256};

use super::Complaint;
use super::json::{Field, Json, read_object};
use super::malformed::MalformedJson;
use crate::params::parse_decimal;

const AMOUNT_MAX: f64 = 1_000_000.0;
const ORDER_CHARS_SHOWN_MAX: usize = 64;
/// In lower case and without `_` or `-`, so that `orderId` and `order_id` are one name.
const ORDER_FIELDS: &[&str] = &[
    "orderid",
    "order",
    "orderref",
    "orderreference",
    "ordernumber",
    "idordine",
    "ordineid",
    "ordine",
    "numeroordine",
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Payment {
    pub cents: u64,
    /// Equal for bodies that say the same, however they are spaced, ordered or escaped.
    pub fingerprint: [u8; 32],
    pub order: Option<Order>,
}

/// What the client says that it is paying for. Unlike a key, it never prevents a charge.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Order {
    /// Of the whole reference and the amount: two instalments of one order are two payments.
    digest: [u8; 32],
    pub label: String,
}

/// Why a request asks for nothing that can be charged.
pub(crate) struct Invalid {
    pub complaint: Complaint,
    pub(super) malformed: Option<MalformedJson>,
}

impl From<Complaint> for Invalid {
    fn from(complaint: Complaint) -> Self {
        Self { complaint, malformed: None }
    }
}

impl Payment {
    pub fn read(body: &[u8]) -> Result<Self, Invalid> {
        let body = body.strip_prefix("\u{feff}".as_bytes()).unwrap_or(body);
        // Windows PowerShell sends Latin-1, in which every byte is a letter of its own.
        let text: Cow<str> = match str::from_utf8(body) {
            Ok(text) => text.into(),
            Err(_) => body.iter().copied().map(char::from).collect(),
        };
        let fields = read_object(&text).map_err(|malformed| Invalid {
            complaint: Complaint::MalformedJson,
            malformed: Some(malformed),
        })?;

        let (amounts, rest): (Vec<_>, Vec<_>) =
            fields.into_iter().partition(|(name, _)| name == b"amount" || name == b"importo");
        let mut amounts = amounts.iter().map(|(_, amount)| cents(amount));
        let first = amounts.next().flatten();
        let cents = first.filter(|_| amounts.all(|other| other == first));
        let cents = cents.ok_or(Complaint::BadAmount)?;

        let order = order(&rest, cents);
        let mut hash = Sha256::new_with_prefix(cents.to_be_bytes());
        // Latin-1 is only a guess at the encoding, so such a body equals no body in UTF-8.
        hash.update([u8::from(matches!(text, Cow::Owned(_)))]);
        Json::Object(rest).feed(&mut hash);
        Ok(Self { cents, fingerprint: hash.finalize().into(), order })
    }
}

fn cents(amount: &Json) -> Option<u64> {
    let Json::Number(written) = amount else { return None };
    let euros = parse_decimal(written)?;
    let cents = (euros * 100.0).round();
    // The margin lets a sum such as 0.1 + 0.2 through, but no third decimal.
    let is_whole_cents = (euros * 100.0 - cents).abs() < 1e-6;
    (is_whole_cents && cents >= 1.0 && euros <= AMOUNT_MAX).then_some(cents as u64)
}

fn order(fields: &[Field], cents: u64) -> Option<Order> {
    let reference = ORDER_FIELDS.iter().find_map(|name| reference(fields, name))?;
    Some(Order {
        digest: Sha256::new_with_prefix(cents.to_be_bytes())
            .chain_update(reference)
            .finalize()
            .into(),
        label: String::from_utf8_lossy(reference).chars().take(ORDER_CHARS_SHOWN_MAX).collect(),
    })
}

fn reference<'a>(fields: &'a [Field], wanted: &str) -> Option<&'a [u8]> {
    let is_wanted = |name: &[u8]| {
        let letters = name.iter().filter(|letter| !b"_-".contains(letter));
        letters.map(u8::to_ascii_lowercase).eq(wanted.bytes())
    };
    match &fields.iter().find(|(name, _)| is_wanted(name))?.1 {
        Json::Text(text) if !text.is_empty() => Some(text),
        Json::Number(number) => Some(number.as_bytes()),
        Json::Object(order) => reference(order, "id"),
        _ => None,
    }
}
