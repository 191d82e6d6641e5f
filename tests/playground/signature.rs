//! The providers' own libraries are the judges in `tests/unit/signature.test.ts`.
#![cfg(not(target_arch = "wasm32"))]
use crate::common;

use riprova::choice::Choice;
use riprova::webhook::{Message, Scheme, Signer};
use serde_json::Value;

const SECRET: &str = riprova::actors::provider::SECRET;
const NOW_S: u64 = 1_800_000_000;

fn message(body: &str) -> Message<'_> {
    Message { id: "evt_1_1", timestamp_s: NOW_S, body: body.as_bytes() }
}

fn header(scheme: Scheme, body: &str) -> String {
    Signer::new(scheme, SECRET).unwrap().sign(message(body))
}

/// The rejection and the mistake, with `-` for none.
fn bench(values: &[(&str, &str)]) -> String {
    let query = form_urlencoded::Serializer::new(String::new()).extend_pairs(values).finish();
    let detail: Value =
        serde_json::from_str(common::report("signature", &query).detail.get()).unwrap();
    ["rejection", "mistake"].map(|name| detail[name].as_str().unwrap_or("-")).join(" ")
}

#[test]
fn the_example_is_valid_and_a_rejection_has_its_reason() {
    let (example, late) =
        (common::measure("signature", "", 1), common::measure("signature", "now=1800000301", 1));
    assert_eq!((example.summary.get("valid"), example.reason), (Some(1.0), None));
    assert_eq!((late.summary.get("valid"), late.reason), (Some(0.0), Some("too-old")));
}

#[test]
fn what_cannot_be_checked_is_refused() {
    assert_eq!(bench(&[("secret", "whsec_")]), "empty-secret -");
    assert_eq!(bench(&[("scheme", "github"), ("secret", " "), ("header", "")]), "empty-secret -");
    assert_eq!(bench(&[("secret", "not base64!")]), "malformed-secret -");
    assert_eq!(bench(&[("header", "")]), "no-signature -");
    assert_eq!(bench(&[("header", "v1,")]), "mismatch -");
    assert_eq!(bench(&[("scheme", "stripe"), ("header", "t=1,v0=00")]), "no-signature -");
    assert_eq!(bench(&[("timestamp", "1800000000.5")]), "malformed-timestamp -");
    let undated = header(Scheme::Stripe, "{}").replace("t=", "x=");
    let stripe = [("scheme", "stripe"), ("body", "{}"), ("header", &undated)];
    assert_eq!(bench(&stripe), "malformed-timestamp -");
}

#[test]
fn pasting_carelessly_changes_nothing() {
    for &scheme in Scheme::ALL {
        let value = header(scheme, "{}");
        let pasted = format!(" {}: {value}\r\n", scheme.header_name().to_lowercase());
        let verdict = bench(&[
            ("scheme", scheme.name()),
            ("secret", &format!(" {SECRET}\r\n")),
            ("id", "Webhook-Id: evt_1_1 "),
            ("timestamp", " 1800000000\n"),
            ("body", "{}"),
            ("header", &pasted),
        ]);
        assert_eq!(verdict, "- -", "{pasted}");
    }
    let spaced = Signer::new(Scheme::Github, "secret ").unwrap().sign(message(""));
    let values = [("scheme", "github"), ("secret", "secret "), ("body", ""), ("header", &spaced)];
    assert_eq!(bench(&values), "- -");
}

#[test]
fn the_usual_slips_are_named_and_still_refused() {
    let table = [
        ("{\"a\": [1, {}]}", "{\"a\":[1,{}]}", "reserialised"),
        ("{\"a\":\"x, \\\" y\"}", "{\n \"a\" : \"x, \\\" y\"\n}", "reserialised"),
        ("{\n  \"a\": [\n    1,\n    []\n  ]\n}", "{\"a\":[1,[]]}", "reserialised"),
        ("{}", "{}\n", "body-ends"),
        ("{}\n", "{}", "body-ends"),
        ("a\r\nb", "a\nb", "line-endings"),
        ("{\"a\":\"x y\"}", "{\"a\":\"xy\"}", "-"),
        ("ab", "a b", "-"),
        (r#"{"a":"\u003cb\u003e \u0026 è"}"#, r#"{"a":"<b> & è"}"#, "escapes"),
        (r#"{"a":"<b>"}"#, r#"{"a":"\u003cb\u003e"}"#, "escapes"),
        (r#"{"a": "\u00e8\ud83c\udf55/"}"#, r#"{"a":"è🍕/"}"#, "escapes"),
        (r#"{"a":"\/\u00e8\"\\"}"#, r#"{"a":"/è\"\\"}"#, "escapes"),
        (r#"{"a":"\\u003c"}"#, r#"{"a":"<"}"#, "-"),
        (r#"{"a":1}"#, r#"'{"a":1}'"#, "quoted-body"),
        (r#"{"a":1}"#, r#""{\"a\":1}""#, "quoted-body"),
    ];
    for (signed, received, mistake) in table {
        let verdict = bench(&[("header", &header(Scheme::Standard, signed)), ("body", received)]);
        assert_eq!(verdict, format!("mismatch {mistake}"), "{received}");
    }
    let as_text = Signer::with_key(Scheme::Standard, SECRET.as_bytes()).unwrap().sign(message(""));
    assert_eq!(bench(&[("header", &as_text), ("body", "")]), "mismatch secret-not-decoded");
    assert_eq!(bench(&[("header", &header(Scheme::Github, ""))]), "no-signature other-scheme");
    assert_eq!(bench(&[("body", &"[".repeat(200_000))]), "mismatch -");
}
