//! A delivery and its secret, as they were pasted into the bench.

use crate::webhook::{Message, Scheme, Signer};

#[derive(Clone, Copy)]
pub struct Received<'a> {
    pub scheme: Scheme,
    pub secret: &'a str,
    pub header: &'a str,
    pub id: &'a str,
    pub timestamp: &'a str,
    pub body: &'a str,
}

impl Received<'_> {
    /// The time that the scheme signs, if it has one and it can be read.
    pub fn signed_at_s(&self) -> Option<u64> {
        match self.scheme {
            Scheme::Standard => self.timestamp.parse().ok(),
            Scheme::Stripe => self.scheme.timestamp_s(self.header),
            Scheme::Github => None,
        }
    }

    pub fn lacks_timestamp(&self) -> bool {
        self.scheme != Scheme::Github && self.signed_at_s().is_none()
    }

    pub fn message(&self) -> Message<'_> {
        // A Stripe header without `t=` is refused, but the bench can still show a right one.
        let timestamp_s = self.signed_at_s().or(self.timestamp.parse().ok()).unwrap_or(0);
        Message { id: self.id, timestamp_s, body: self.body.as_bytes() }
    }

    /// Whether a signature matches, whatever its age.
    pub fn is_signed(&self) -> bool {
        Signer::new(self.scheme, self.secret).is_ok_and(|signer| self.is_signed_by(&signer))
    }

    pub fn is_signed_by(&self, signer: &Signer) -> bool {
        !self.lacks_timestamp() && signer.matches(self.message(), self.header).contains(&true)
    }
}
