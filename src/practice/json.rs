//! JSON read without losing anything, so that two bodies are equal only if they say the same.
//!
//! The usual readers round numbers to 53 bits, replace bytes that are not UTF-8 and keep one of
//! two fields with the same name. Each of those would let a key replay the wrong receipt.

use std::fmt;

use serde::Deserializer as _;
use serde::de::{MapAccess, Visitor};
use serde_json::value::RawValue;
use sha2::{Digest, Sha256};

use super::malformed::{DEPTH_MAX, Flaw, MalformedJson};

/// A name and its value. Text is kept as bytes, because JSON allows half a surrogate pair.
pub(super) type Field<'a> = (Vec<u8>, Json<'a>);

pub(super) enum Json<'a> {
    /// `true`, `false` or `null`.
    Word(&'a str),
    /// As it was written.
    Number(&'a str),
    Text(Vec<u8>),
    List(Vec<Self>),
    /// Sorted by name.
    Object(Vec<Field<'a>>),
}

/// The fields of the object that `body` holds.
pub(super) fn read_object(body: &str) -> Result<Vec<Field<'_>>, MalformedJson> {
    let raw: &RawValue =
        serde_json::from_str(body).map_err(|error| MalformedJson::of_syntax(body, &error))?;
    let at = |part: &str, flaw| {
        MalformedJson::at(body, part.as_ptr().addr() - body.as_ptr().addr(), flaw)
    };
    match Json::read(raw.get(), DEPTH_MAX) {
        Ok(Json::Object(fields)) => Ok(fields),
        Ok(Json::Text(_)) => Err(at(raw.get(), Flaw::Quoted)),
        Ok(_) => Err(at(raw.get(), Flaw::NotAnObject)),
        Err(too_deep) => Err(at(too_deep, Flaw::TooDeep)),
    }
}

impl<'a> Json<'a> {
    /// `raw` is valid JSON. The error is the part of it that lies too deep.
    fn read(raw: &'a str, depth_left: usize) -> Result<Self, &'a str> {
        let depth_left = depth_left.checked_sub(1).ok_or(raw)?;
        let child = |raw: &'a RawValue| Self::read(raw.get(), depth_left);
        let mut reader = serde_json::Deserializer::from_str(raw);
        Ok(match raw.as_bytes()[0] {
            b'{' => {
                let mut fields = Vec::new();
                for (name, value) in valid(reader.deserialize_map(RawFields)) {
                    fields.push((unescape(name.get()), child(value)?));
                }
                fields.sort_by(|(one, _), (other, _)| one.cmp(other));
                Self::Object(fields)
            }
            b'[' => {
                let items: Vec<&RawValue> = valid(serde_json::from_str(raw));
                Self::List(items.into_iter().map(child).collect::<Result<_, _>>()?)
            }
            b'"' => Self::Text(unescape(raw)),
            b't' | b'f' | b'n' => Self::Word(raw),
            _ => Self::Number(raw),
        })
    }

    /// Every part comes with its kind and length, so that no two values feed the same bytes.
    pub fn feed(&self, hash: &mut Sha256) {
        match self {
            Self::Word(word) => feed_part(hash, b'w', word.as_bytes()),
            Self::Number(number) => feed_part(hash, b'n', exact(number).as_bytes()),
            Self::Text(text) => feed_part(hash, b't', text),
            Self::List(items) => {
                feed_part(hash, b'l', &(items.len() as u64).to_be_bytes());
                items.iter().for_each(|item| item.feed(hash));
            }
            Self::Object(fields) => {
                feed_part(hash, b'o', &(fields.len() as u64).to_be_bytes());
                for (name, value) in fields {
                    feed_part(hash, b't', name);
                    value.feed(hash);
                }
            }
        }
    }
}

fn feed_part(hash: &mut Sha256, kind: u8, bytes: &[u8]) {
    hash.update([kind]);
    hash.update((bytes.len() as u64).to_be_bytes());
    hash.update(bytes);
}

/// One spelling for each decimal number: `1.50`, `15e-1` and `0.15E1` all give `15e-1`.
fn exact(number: &str) -> String {
    let (mantissa, exponent) = number.split_once(['e', 'E']).unwrap_or((number, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let sign = if number.starts_with('-') { "-" } else { "" };
    let digits = [whole, fraction].concat();
    let digits = digits.trim_start_matches(['-', '0']);
    let significant = digits.trim_end_matches('0');
    let shift = (digits.len() - significant.len()) as i64 - fraction.len() as i64;
    match exponent.parse::<i32>() {
        _ if significant.is_empty() => "0".to_owned(),
        Ok(exponent) => format!("{sign}{significant}e{}", i64::from(exponent) + shift),
        // Nobody means an exponent this long, and as written it equals no other number.
        Err(_) => number.to_owned(),
    }
}

fn unescape(quoted: &str) -> Vec<u8> {
    valid(serde_json::Deserializer::from_str(quoted).deserialize_bytes(Bytes))
}

fn valid<T>(read: serde_json::Result<T>) -> T {
    read.unwrap_or_else(|_| unreachable!("the whole body has been checked"))
}

struct Bytes;

impl Visitor<'_> for Bytes {
    type Value = Vec<u8>;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a string")
    }

    fn visit_bytes<E>(self, bytes: &[u8]) -> Result<Self::Value, E> {
        Ok(bytes.to_vec())
    }
}

struct RawFields;

impl<'a> Visitor<'a> for RawFields {
    type Value = Vec<(&'a RawValue, &'a RawValue)>;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("an object")
    }

    fn visit_map<Map: MapAccess<'a>>(self, mut map: Map) -> Result<Self::Value, Map::Error> {
        std::iter::from_fn(|| map.next_entry().transpose()).collect()
    }
}
