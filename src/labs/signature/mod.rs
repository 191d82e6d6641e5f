//! The signature bench: is this webhook genuine, and if not, what went wrong?

mod diagnosis;
mod received;
mod reescape;
mod respace;

use serde::Serialize;
use tsify::Tsify;

use self::diagnosis::{Mistake, diagnose};
use self::received::Received;
use crate::actors::provider::SECRET as EXAMPLE_SECRET;
use crate::choice;
use crate::choice::Choice;
use crate::contract::{Lab, Model, NoCause};
use crate::params;
use crate::params::{Field, Param, Problem};
use crate::report::{Calculation, Run, Summary, to_json};
use crate::time::{Micros, SECOND, duration};
use crate::webhook::{Rejection, Scheme, Signer, TOLERANCE};

const EXAMPLE_BODY: &str = r#"{"id": "evt_1_1", "order": 1, "status": "paid", "version": 1}"#;
const EXAMPLE_HEADER: &str = "v1,wMSd1F/n+iSODlc6DTDhqxTFfquhBYQYwcr4wejc0mI=";

params! {
    pub struct Config {
        /// Whose way of signing this is.
        scheme: Scheme = Field::choice("scheme", "standard"),
        /// The secret shared with the provider. It is never printed.
        secret: String = Field::text(Param::SECRET, EXAMPLE_SECRET, 4_096),
        /// The request's body, byte for byte. The limit is GitHub's, the highest of the three.
        body: String = Field::text("body", EXAMPLE_BODY, 25 << 20),
        /// The signature header.
        header: String = Field::text("header", EXAMPLE_HEADER, 16_384),
        /// The `webhook-id` header, which Standard Webhooks signs.
        id: String = Field::text("id", "evt_1_1", 4_096),
        /// The `webhook-timestamp` header, which Standard Webhooks signs.
        timestamp: String = Field::text("timestamp", "1800000000", 4_096),
        /// The receiver's clock, in seconds since 1970.
        now_us: Micros = Field::seconds("now", "1800000002", 0, u32::MAX),
    }
}

choice! {
    pub enum SignatureMetric {
        Valid = "valid",
    }
}

pub static LAB: Lab = Lab::of::<Signature>();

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

struct Signature;

impl Model for Signature {
    const NAME: &str = "signature";

    type Config = Config;
    type Metric = SignatureMetric;
    type Cause = NoCause;

    fn run(config: Config, _seed: u32) -> Result<impl Run + 'static, Problem> {
        let scheme = config.scheme;
        let pasted = Received {
            scheme,
            secret: &config.secret,
            header: header_value(&config.header, scheme.header_name()),
            id: header_value(&config.id, "webhook-id"),
            timestamp: header_value(&config.timestamp, "webhook-timestamp"),
            body: &config.body,
        };
        // Spaces around a pasted secret are strays, unless the signature says that they belong.
        let secret = pasted.secret.trim();
        let spaces_belong = secret != pasted.secret && pasted.is_signed();
        let received = if spaces_belong { pasted } else { Received { secret, ..pasted } };
        let (header, message) = (received.header, received.message());
        let signer = Signer::new(scheme, received.secret);

        let signatures = scheme.signatures(header);
        let undated = received.lacks_timestamp();
        let rejection = match &signer {
            Err(rejection) => Some(*rejection),
            Ok(_) if undated && !signatures.is_empty() => Some(Rejection::MalformedTimestamp),
            Ok(signer) => signer.verify(message, header, duration(config.now_us)).err(),
        };

        let signer = signer.ok().filter(|_| !undated || received.timestamp.parse::<u64>().is_ok());
        let expected = signer.as_ref().map(|signer| Expected {
            signature: signer.signature(message),
            header: signer.sign(message),
        });
        let matches = signer.map(|signer| signer.matches(message, header)).unwrap_or_default();
        let offered = signatures.iter().enumerate().map(|(index, signature)| Offered {
            signature: (*signature).to_owned(),
            matches: !undated && matches.get(index) == Some(&true),
        });
        let genuine = matches!(rejection, None | Some(Rejection::TooOld | Rejection::TooNew));
        let now_s = config.now_us / SECOND;
        let detail = SignatureDetail {
            rejection,
            mistake: if genuine { None } else { diagnose(received) },
            header_name: scheme.header_name(),
            preamble: scheme.preamble(message),
            expected,
            offered: offered.collect(),
            age_s: received.signed_at_s().map(|timestamp_s| now_s as f64 - timestamp_s as f64),
            tolerance_s: TOLERANCE.as_secs(),
        };
        Ok(Calculation {
            summary: Summary::partial(&[(SignatureMetric::Valid, f64::from(rejection.is_none()))]),
            reason: rejection.map(Rejection::name),
            detail: to_json(&detail),
        })
    }
}

/// People paste a header with its name as often as without.
pub(super) fn header_value<'a>(pasted: &'a str, name: &str) -> &'a str {
    let named = pasted.split_once(':').filter(|(found, _)| found.trim().eq_ignore_ascii_case(name));
    named.map_or(pasted, |(_, value)| value).trim()
}
