//! Three providers, one HMAC-SHA256: they differ in what is signed and how it is written down.

use crate::choice;

choice! {
    /// How a provider signs its deliveries.
    pub enum Scheme {
        /// Standard Webhooks: `webhook-signature: v1,<base64>` over `id.timestamp.body`.
        Standard = "standard",
        /// `Stripe-Signature: t=<timestamp>,v1=<hex>` over `timestamp.body`.
        Stripe = "stripe",
        /// `X-Hub-Signature-256: sha256=<hex>` over the body alone, so a replay stays valid.
        Github = "github",
    }
}

/// What a signature can cover. A scheme ignores the parts that it does not sign.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Message<'a> {
    /// The `webhook-id` header of Standard Webhooks.
    pub id: &'a str,
    /// Seconds since 1970. Stripe sends it inside the signature header: see
    /// [`Scheme::timestamp_s`].
    pub timestamp_s: u64,
    /// The bytes as they arrived. Parsing JSON and writing it out again gives other bytes.
    pub body: &'a [u8],
}

impl Scheme {
    /// The header that carries the signature.
    pub fn header_name(self) -> &'static str {
        match self {
            Self::Standard => "webhook-signature",
            Self::Stripe => "Stripe-Signature",
            Self::Github => "X-Hub-Signature-256",
        }
    }

    /// What is signed ahead of the body.
    pub fn preamble(self, message: Message) -> String {
        match self {
            Self::Standard => format!("{}.{}.", message.id, message.timestamp_s),
            Self::Stripe => format!("{}.", message.timestamp_s),
            Self::Github => String::new(),
        }
    }

    /// The signatures in a header. While a secret is being replaced there is one for each secret.
    /// Other versions are skipped, so that nobody can ask for a weaker algorithm.
    pub fn signatures(self, header: &str) -> Vec<&str> {
        match self {
            Self::Standard => fields(header, ' ', "v1,"),
            Self::Stripe => fields(header, ',', "v1="),
            Self::Github => fields(header, ',', "sha256="),
        }
    }

    /// The timestamp inside a signature header, for the scheme that puts it there.
    pub fn timestamp_s(self, header: &str) -> Option<u64> {
        let timestamp = fields(header, ',', "t=").pop().filter(|_| self == Self::Stripe);
        timestamp?.parse().ok()
    }
}

fn fields<'a>(header: &'a str, separator: char, label: &str) -> Vec<&'a str> {
    let value = |field: &'a str| {
        let (name, value) = field.trim().split_at_checked(label.len())?;
        name.eq_ignore_ascii_case(label).then_some(value)
    };
    header.split([separator, '\n']).filter_map(value).collect()
}
