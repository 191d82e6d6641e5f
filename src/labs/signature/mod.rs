//! The signature bench: is this webhook genuine, and if not, what went wrong?

mod diagnosis;
mod respace;

use serde::Serialize;
use tsify::Tsify;

use self::diagnosis::{Mistake, diagnose};
use super::webhook::SECRET as EXAMPLE_SECRET;
use super::{Calculation, Lab, Run, Summary, to_json};
use crate::choice::Choice;
use crate::params::{Param, Problem, Settings};
use crate::time::duration;
use crate::webhook::{Message, Rejection, Scheme, Signer, TOLERANCE};

const EXAMPLE_BODY: &str = r#"{"id": "evt_1_1", "order": 1, "status": "paid", "version": 1}"#;
const EXAMPLE_HEADER: &str = "v1,wMSd1F/n+iSODlc6DTDhqxTFfquhBYQYwcr4wejc0mI=";

const SCHEME: Param = Param::choice::<Scheme>("scheme", "standard");
const SECRET: Param = Param::text(Param::SECRET, EXAMPLE_SECRET, 4_096);
/// GitHub's limit on a payload, the highest of the three.
const BODY: Param = Param::text("body", EXAMPLE_BODY, 25 << 20);
const HEADER: Param = Param::text("header", EXAMPLE_HEADER, 16_384);
const ID: Param = Param::text("id", "evt_1_1", 4_096);
const TIMESTAMP: Param = Param::text("timestamp", "1800000000", 4_096);
const NOW: Param = Param::seconds("now", "1800000002", 0, u32::MAX);

pub static LAB: Lab = Lab {
    name: "signature",
    params: &[SCHEME, SECRET, BODY, HEADER, ID, TIMESTAMP, NOW],
    presets: &[],
    search: None,
    run,
};

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct SignatureDetail {
    pub rejection: Option<Rejection>,
    /// A slip that would explain the rejection.
    pub mistake: Option<Mistake>,
    pub header_name: &'static str,
    /// The signed string is this and then the body.
    pub preamble: String,
    /// Absent without a usable secret and timestamp.
    pub expected: Option<Expected>,
    pub offered: Vec<Offered>,
    /// `now` less the signed timestamp, if there is one.
    pub age_s: Option<f64>,
    pub tolerance_s: u64,
}

#[derive(Serialize, Tsify)]
pub struct Expected {
    pub signature: String,
    pub header: String,
}

#[derive(Serialize, Tsify)]
pub struct Offered {
    pub signature: String,
    pub matches: bool,
}

fn run(settings: &Settings, _seed: u32) -> Result<Box<dyn Run>, Problem> {
    let scheme: Scheme = settings.choice(&SCHEME);
    let header = header_value(settings.text(&HEADER), scheme.header_name());
    let typed_s = header_value(settings.text(&TIMESTAMP), "webhook-timestamp").parse().ok();
    let timestamp_s = match scheme {
        Scheme::Standard => typed_s,
        Scheme::Stripe => scheme.timestamp_s(header),
        Scheme::Github => None,
    };
    let message = Message {
        id: header_value(settings.text(&ID), "webhook-id"),
        // A Stripe header without `t=` is refused, but the bench can still show a right one.
        timestamp_s: timestamp_s.or(typed_s).unwrap_or(0),
        body: settings.text(&BODY).as_bytes(),
    };
    let now_s = u64::from(settings.count(&NOW));

    // Spaces around a pasted secret are strays, unless the signature says that they belong.
    let pasted = settings.text(&SECRET);
    let spaces_belong = pasted != pasted.trim() && is_signed(scheme, pasted, message, header);
    let secret = if spaces_belong { pasted } else { pasted.trim() };
    let signer = Signer::new(scheme, secret);

    let signatures = scheme.signatures(header);
    let undated = timestamp_s.is_none() && scheme != Scheme::Github;
    let rejection = match &signer {
        Err(rejection) => Some(*rejection),
        Ok(_) if undated && !signatures.is_empty() => Some(Rejection::MalformedTimestamp),
        Ok(signer) => signer.verify(message, header, duration(settings.micros(&NOW))).err(),
    };

    let signer = signer.ok().filter(|_| !undated || typed_s.is_some());
    let expected = signer.as_ref().map(|signer| Expected {
        signature: signer.signature(message),
        header: signer.sign(message),
    });
    let matches = signer.map(|signer| signer.matches(message, header)).unwrap_or_default();
    let offered = signatures.iter().enumerate().map(|(index, signature)| Offered {
        signature: (*signature).to_owned(),
        matches: !undated && matches.get(index) == Some(&true),
    });
    let detail = SignatureDetail {
        rejection,
        mistake: rejection.and_then(|found| diagnose(found, scheme, secret, message, header)),
        header_name: scheme.header_name(),
        preamble: scheme.preamble(message),
        expected,
        offered: offered.collect(),
        age_s: timestamp_s.map(|timestamp_s| now_s as f64 - timestamp_s as f64),
        tolerance_s: TOLERANCE.as_secs(),
    };
    Ok(Box::new(Calculation {
        summary: Summary(vec![("valid", f64::from(rejection.is_none()))]),
        reason: rejection.map(Rejection::name),
        detail: to_json(&detail),
    }))
}

fn is_signed(scheme: Scheme, secret: &str, message: Message, header: &str) -> bool {
    Signer::new(scheme, secret).is_ok_and(|signer| signer.matches(message, header).contains(&true))
}

/// People paste a header with its name as often as without.
pub(super) fn header_value<'a>(pasted: &'a str, name: &str) -> &'a str {
    let named = pasted.split_once(':').filter(|(found, _)| found.trim().eq_ignore_ascii_case(name));
    named.map_or(pasted, |(_, value)| value).trim()
}
