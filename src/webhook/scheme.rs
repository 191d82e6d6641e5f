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
    ///
    /// Like the providers' own libraries, it allows no other letter case and no extra spaces.
    pub fn signatures(self, header: &str) -> Vec<&str> {
        match self {
            Self::Standard => header.split(' ').filter_map(|one| one.strip_prefix("v1,")).collect(),
            Self::Stripe => stripe_fields(header, "v1=").collect(),
            Self::Github => header.strip_prefix("sha256=").into_iter().collect(),
        }
    }

    /// The timestamp inside a signature header, for the scheme that puts it there.
    pub fn timestamp_s(self, header: &str) -> Option<u64> {
        let timestamp = stripe_fields(header, "t=").last().filter(|_| self == Self::Stripe);
        timestamp?.trim().parse().ok()
    }
}

fn stripe_fields<'a>(header: &'a str, label: &'static str) -> impl Iterator<Item = &'a str> {
    header.split(',').filter_map(move |field| field.strip_prefix(label)?.split('=').next())
}
