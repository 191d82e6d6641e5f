use proptest::prelude::*;
use serde_json::{Value, json};

use super::Shop;

/// Whether the second body gets the first one's receipt. If not, it must get 422.
fn replays(first: impl AsRef<[u8]>, second: impl AsRef<[u8]>) -> bool {
    let mut shop = Shop::new("");
    assert_eq!(shop.send(Some("k"), first).status, 201);
    let reply = shop.send(Some("k"), second);
    assert!(reply.replayed || reply.status == 422, "{reply:?}");
    reply.replayed
}

fn with(value: &str) -> String {
    format!(r#"{{"amount": 1, "x": {value}}}"#)
}

#[test]
fn values_are_equal_within_a_group_and_differ_between_groups() {
    let groups: &[&[&str]] = &[
        &["9007199254740992", "9007199254740992.0", "9.007199254740992e15"],
        &["9007199254740993"],
        &["123456789012345678901234567890"],
        &["123456789012345678901234567891"],
        &["0.1", "1e-1", "0.10", "10E-2"],
        &["0.10000000000000000001"],
        &["-0.1"],
        &["100", "1e2", "1E+2", "100.00"],
        &["0", "-0", "0.0", "0e7"],
        &["1e-999"],
        &["1e999"],
        &["2e999"],
        &["1e99999999999"],
        &["1e99999999998"],
        &["null"],
        &[r#""null""#],
        &[r#""100""#],
        &[r#""è/""#, r#""\u00e8\/""#, r#""\u00E8/""#],
        &[r#""é/""#],
        &[r#""😀""#, r#""\ud83d\ude00""#],
        &[r#""\ud83d""#],
        &[r#""\ud83e""#],
        &[r#""\ufffd""#],
        &[r#"{"\ud83d": 1}"#],
        &[r#"{"\ud83e": 1}"#],
        &[r#"{"a": 1, "b": 2}"#, r#"{ "b":2,"\u0061":1 }"#],
        &[r#"{"a": 2}"#],
        &[r#"{"a": 1, "a": 2}"#],
        &[r#"{"a": 2, "a": 1}"#],
        &[r#"{"__proto__": 1}"#],
        &["{}"],
        &["[]"],
        &["[1, 2]"],
        &["[2, 1]"],
        &["[[1], 2]"],
        &["[[1, 2]]"],
        &[r#"["a", "b"]"#],
        &[r#"["ab", ""]"#],
    ];
    let values =
        || groups.iter().enumerate().flat_map(|(id, all)| all.iter().map(move |v| (id, v)));
    for (group, first) in values() {
        for (other_group, second) in values() {
            assert_eq!(
                replays(with(first), with(second)),
                group == other_group,
                "{first} {second}"
            );
        }
    }
}

#[test]
fn bytes_that_are_not_utf8_all_differ() {
    let body = |byte: u8| [br#"{"amount": 1, "to": "Nicol"#.as_slice(), &[byte], br#""}"#].concat();
    for byte in 0x80..=0xff {
        assert!(replays(body(byte), body(byte)));
        assert!(!replays(body(byte), body(byte ^ 1)));
    }
}

#[test]
fn the_amount_may_be_written_in_any_way() {
    for same in [r#"{"importo": 0.30}"#, r#"{"amount": 0.30000000000000004, "importo": 3e-1}"#] {
        assert!(replays("\u{feff}{\"amount\":0.3}\r\n", same));
    }
}

#[test]
fn malformed_json_names_the_place_and_the_cause() {
    let deep = format!(r#"{{"x":{}{}}}"#, "[".repeat(8_000), "]".repeat(8_000));
    let cases: &[(&[u8], &str, &str)] = &[
        (b"", "Line 1, column 1:", "empty"),
        (b"{amount: 100}", "Line 1, column 2, at `amount: 100}`", "shell may have removed"),
        (b"'{amount:", "Line 1, column 1,", "double quotes"),
        (b"{'amount': 100}", "Line 1, column 2,", "double quotes"),
        ("{“amount”: 100}".as_bytes(), "Line 1, column 2,", "straight double quotes"),
        (b"{\r\n  \"amount\": 100,\r\n}", "Line 3, column 1,", "no comma may follow"),
        (b"{\"x\": [1,]}", "Line 1, column 10,", "no comma may follow"),
        (b"{\"amount\": 10,50}", "Line 1, column 15,", "takes a point"),
        ("{\"città\": 1 \"amount\": 1}".as_bytes(), "Line 1, column 13,", "expected `,` or `}`"),
        (b"{\"amount\": 100", "Line 1, column 15:", "ends too soon"),
        (b"{\"amount\": 1} x", "Line 1, column 15,", "trailing characters"),
        (b"{\"to\": \"a\nb\"}", "Line 1, column", "control character"),
        (b"amount=100", "Line 1, column 1,", "a form"),
        (b"[object Object]", "Line 1, column 1,", "JSON.stringify"),
        (br#""{\"amount\": 1}""#, "Line 1, column 1,", "twice"),
        (b" [1]", "Line 1, column 2,", "not an object"),
        (b"\xff\xfe{\0}\0", "Line 1, column 1:", "UTF-16"),
        (deep.as_bytes(), "Line 1, column 69,", "more than 64 deep"),
    ];
    for (body, place, cause) in cases {
        let flaw = Shop::new("").send(None, body).flaw.unwrap();
        assert!(flaw.starts_with(place) && flaw.contains(cause), "{place} {cause}: {flaw}");
    }
}

fn small_json() -> impl Strategy<Value = Value> {
    let leaf = prop_oneof![
        Just(Value::Null),
        (0..2u64).prop_map(|low| json!(u64::MAX - low)),
        "[aè\"]{0,1}".prop_map(Value::from),
    ];
    leaf.prop_recursive(2, 4, 2, |inner| {
        prop_oneof![
            prop::collection::vec(inner.clone(), 0..2).prop_map(Value::from),
            prop::collection::btree_map("[ab]", inner, 0..2).prop_map(|fields| json!(fields)),
        ]
    })
}

proptest! {
    #[test]
    fn a_key_replays_exactly_when_serde_finds_the_bodies_equal(a in small_json(), b in small_json()) {
        let (compact, pretty) = (with(&a.to_string()), |value| with(&format!("{value:#}")));
        prop_assert!(replays(&compact, pretty(&a)));
        prop_assert_eq!(replays(&compact, pretty(&b)), a == b);
    }

    #[test]
    fn a_damaged_body_is_charged_or_refused(edits in prop::collection::vec(any::<(usize, usize)>(), 1..4)) {
        let mut body = "{\"amount\": 1,\n\"è\": [\"\\ud83d\\ude00\", -1.5e3, {\"a\": null}]}".as_bytes().to_vec();
        let bytes = b"\"\\{}[],:\n\0 ud0-e\xe8\xc3";
        for (place, byte) in edits {
            let length = body.len();
            body[place % length] = bytes[byte % bytes.len()];
        }
        prop_assert!(matches!(Shop::new("").send(None, body).status, 201 | 400));
    }
}
