//! Reads the grader's input out of a JSON value, in the shape that `Tsify` declares for it.
//!
//! Deriving serde's `Deserialize` for the same types adds about 20 kB to the page.

use std::collections::BTreeMap;

use serde_json::Value;

pub trait FromJson: Sized {
    /// `None` if `json` has another shape. A missing field is read as `null`.
    fn from_json(json: &Value) -> Option<Self>;

    fn parse(text: &str) -> Option<Self> {
        Self::from_json(&serde_json::from_str(text).ok()?)
    }
}

impl FromJson for bool {
    fn from_json(json: &Value) -> Option<Self> {
        if json.is_null() { Some(false) } else { json.as_bool() }
    }
}

impl FromJson for u32 {
    fn from_json(json: &Value) -> Option<Self> {
        json.as_u64()?.try_into().ok()
    }
}

impl FromJson for f64 {
    fn from_json(json: &Value) -> Option<Self> {
        json.as_f64()
    }
}

impl FromJson for String {
    fn from_json(json: &Value) -> Option<Self> {
        json.as_str().map(str::to_owned)
    }
}

impl<T: FromJson> FromJson for Option<T> {
    fn from_json(json: &Value) -> Option<Self> {
        if json.is_null() { Some(None) } else { T::from_json(json).map(Some) }
    }
}

impl<T: FromJson> FromJson for Vec<T> {
    fn from_json(json: &Value) -> Option<Self> {
        json.as_array()?.iter().map(T::from_json).collect()
    }
}

impl FromJson for BTreeMap<String, String> {
    fn from_json(json: &Value) -> Option<Self> {
        // Not `collect`, which would bring a sort into the page.
        let mut map = Self::new();
        for (name, value) in json.as_object()? {
            map.insert(name.clone(), String::from_json(value)?);
        }
        Some(map)
    }
}

/// Whether JavaScript's `rawBody` or `cannot-run` is Rust's `raw_body` or `CannotRun`.
fn is_same_name(one: &str, other: &str) -> bool {
    fn letters(name: &str) -> impl Iterator<Item = u8> {
        name.bytes().filter(u8::is_ascii_alphanumeric).map(|byte| byte.to_ascii_lowercase())
    }
    letters(one).eq(letters(other))
}

pub fn field<'a>(json: &'a Value, name: &str) -> &'a Value {
    let mut fields = json.as_object().into_iter().flatten();
    fields.find(|(key, _)| is_same_name(key, name)).map_or(&Value::Null, |(_, value)| value)
}

/// A variant is named by the field `type`, or by the whole value in an enum without fields.
pub fn is_variant(json: &Value, name: &str) -> bool {
    json.get("type").unwrap_or(json).as_str().is_some_and(|tag| is_same_name(tag, name))
}

/// For `#[macro_rules_derive(from_json!)]`, on a struct or an enum with named fields.
macro_rules! from_json {
    (
        $(#[$_type:meta])* pub struct $name:ident {
            $($(#[$_field:meta])* pub $field:ident: $type:ty,)*
        }
    ) => {
        impl FromJson for $name {
            fn from_json(json: &serde_json::Value) -> Option<Self> {
                json.as_object()?;
                Some(Self { $($field: from_json!(json.$field)),* })
            }
        }
    };
    (
        $(#[$_type:meta])* pub enum $name:ident {
            $(
                $(#[$_variant:meta])*
                $variant:ident $({ $($(#[$_field:meta])* $field:ident: $type:ty),* $(,)? })?,
            )*
        }
    ) => {
        impl FromJson for $name {
            fn from_json(json: &serde_json::Value) -> Option<Self> {
                $(if $crate::grade::from_json::is_variant(json, stringify!($variant)) {
                    return Some(Self::$variant $({ $($field: from_json!(json.$field)),* })?);
                })*
                None
            }
        }
    };
    ($json:ident.$field:ident) => {
        FromJson::from_json($crate::grade::from_json::field($json, stringify!($field)))?
    };
}
pub(super) use from_json;

#[cfg(test)]
mod tests {
    use super::FromJson;
    use crate::grade::CodeMessage;

    #[test]
    fn a_message_is_read_as_javascript_writes_it() {
        let cases = [
            (
                r#"{"type":"verify","rawBody":"é","headers":{"a-b":"c"}}"#,
                r#"Verify { headers: {"a-b": "c"}, raw_body: "é" }"#,
            ),
            (
                r#"{"call":3,"type":"ended","json":null}"#,
                "Ended { call: 3, json: None, error: None }",
            ),
            (r#"{"type":"log","level":"warn","text":""}"#, r#"Log { level: Warn, text: "" }"#),
            (
                r#"{"type":"cannot-run","obstacle":{"type":"no-function"}}"#,
                "CannotRun { obstacle: NoFunction }",
            ),
        ];
        for (json, expected) in cases {
            assert_eq!(format!("{:?}", CodeMessage::parse(json).unwrap()), expected);
        }
    }

    #[test]
    fn anything_else_is_refused() {
        for json in [
            "",
            "[]",
            r#"{"type":"grade"}"#,
            r#"{"type":"withdraw"}"#,
            r#"{"type":"withdraw","id":-1}"#,
            r#"{"type":"withdraw","id":1.5}"#,
            r#"{"type":"withdraw","id":4294967296}"#,
            r#"{"type":"ended","call":0,"json":7}"#,
            r#"{"type":"verify","rawBody":"","headers":{"a":1}}"#,
        ] {
            assert!(CodeMessage::parse(json).is_none(), "{json}");
        }
    }
}
