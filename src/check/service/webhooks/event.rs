//! One event of the provider's: how it is written and signed, and what has become of it.

use crate::actors::provider::OrderEvent;
use crate::check::outcome::Forgery;
use crate::check::service::scene::{Post, fill};
use crate::check::service::stage::Stage;
use crate::check::trace::{Stamp, Trace};
use crate::choice::Choice;
use crate::grade::words;
use crate::time::SECOND;
use crate::webhook::{Message, Scheme, Signer};

/// The code lab's fields, inside Stripe's envelope. With spaces, which no serialiser would put back.
const BODY: &str = concat!(
    r#"{"id": "{{id}}", "order": {{order}}, "status": "{{status}}", "version": {{version}}, "#,
    r#""object": "event", "type": "order.{{status}}", "created": {{created}},  "#,
    r#""data": {"object": {"id": "order_{{order}}", "status": "{{status}}"}}}"#,
);
const CAPTURE_AGE_S: u64 = 30 * 24 * 3_600;
/// A delivery is dated a little early, so that its copy can have another date and signature.
const BACKDATED_S: u64 = 5;

pub struct Announcement {
    pub check: usize,
    /// As the diagram knows it. Orders are counted from 1 in each check.
    pub event: OrderEvent,
    /// As the program knows its order.
    pub order: u64,
    /// Until this is cleared, only the forger has sent it.
    pub forgery: Option<Forgery>,
    pub deliveries: u64,
    /// Its first 2xx, in the trace.
    pub acceptance: Option<u32>,
    pub is_applied: bool,
    /// Its effect failed, or the program stopped waiting for it.
    pub has_had_trouble: bool,
}

impl Announcement {
    pub fn id(&self) -> String {
        format!("evt_{}_{}", self.order, self.version())
    }

    pub fn version(&self) -> u64 {
        self.event.status.version()
    }

    pub fn is_accepted(&self) -> bool {
        self.acceptance.is_some()
    }

    pub fn trace<'s>(&self, stage: &'s mut Stage) -> (&'s mut Trace, Stamp) {
        (&mut stage.traces[self.check], Stamp { at_us: stage.now_us, subject: self.event.order })
    }

    pub fn is_named_by_id(&self, effect: &str) -> bool {
        let id = self.id();
        words(effect).any(|word| word == id)
    }

    pub fn has_status_in(&self, effect: &str) -> bool {
        effect.contains(self.event.status.name())
    }

    pub fn post(&self, stage: &Stage, signer: &Signer) -> Post {
        let scheme = stage.options.scheme;
        let id = self.id();
        let age_s = match self.forgery {
            Some(Forgery::Replayed) => CAPTURE_AGE_S,
            _ => BACKDATED_S.saturating_sub(self.deliveries),
        };
        let timestamp_s = stage.now_us / SECOND - age_s;
        let body = self.body(stage);
        let signed = match self.forgery {
            Some(Forgery::Tampered) => body.replace(&id, "evt_0"),
            _ => body.clone(),
        };
        let message = Message { id: &id, timestamp_s, body: signed.as_bytes() };
        let signature = match (self.forgery, scheme) {
            (Some(Forgery::Blank), Scheme::Standard) => "v1,".to_owned(),
            (Some(Forgery::Blank), Scheme::Stripe) => format!("t={timestamp_s}"),
            (Some(Forgery::Blank), Scheme::Github) => "sha256=".to_owned(),
            _ => signer.sign(message),
        };

        let mut headers = match scheme {
            Scheme::Standard => {
                vec![("webhook-id", id), ("webhook-timestamp", timestamp_s.to_string())]
            }
            Scheme::Stripe => Vec::new(),
            Scheme::Github => vec![("X-GitHub-Delivery", id), ("X-GitHub-Event", "order".into())],
        };
        if self.forgery != Some(Forgery::Unsigned) {
            headers.push((scheme.header_name(), signature));
        }
        Post { key: None, headers, body }
    }

    fn body(&self, stage: &Stage) -> String {
        let status = self.event.status;
        let created_s = stage.began_us / SECOND - 60 + 10 * status.version();
        let [order, version, created] =
            [self.order, status.version(), created_s].map(|number| number.to_string());
        let values = [
            ("id", &*self.id()),
            ("order", &order),
            ("status", status.name()),
            ("version", &version),
            ("created", &created),
        ];
        fill(stage.options.body.as_deref().unwrap_or(BODY), &values)
    }
}
