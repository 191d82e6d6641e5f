//! The store that a learner's handler is given: a plain key-value cache, some way off.
//!
//! Unlike [`crate::idempotency::Store`] it has `get` and `set`, so that it can be misused.

use std::cell::RefCell;

use crate::grade::harness::Harness;
use crate::grade::protocol::clip;
use crate::grade::{CodeFact, Message, Op};
use crate::idempotency::KEY_BYTES_MAX;
use crate::report::to_json;
use crate::sim::Lane;
use crate::time::{MILLISECOND, Micros, SECOND};

/// Long enough for a duplicate to slip in between a `get` and the `set` that follows at once.
const LEG_US: Micros = 25 * MILLISECOND;

#[derive(Default)]
pub struct Keys(RefCell<Vec<Entry>>);

struct Entry {
    key: String,
    /// `null` while the key is only claimed.
    json: String,
    expires_us: Micros,
}

impl Keys {
    pub async fn serve(&self, harness: &Harness, lane: Lane, request: &Message) -> String {
        harness.world.sleep(LEG_US).await;
        let (answer, hit) = self.apply(request, harness.world.now_us());
        let key = clip(request.text(0), KEY_BYTES_MAX);
        harness.note(lane, CodeFact::Store { op: request.op, key, hit });
        harness.world.sleep(LEG_US).await;
        answer
    }

    /// The answer in JSON, and whether a `get` found something or a `claim` won.
    pub fn apply(&self, request: &Message, now_us: Micros) -> (String, bool) {
        let (mut entries, key) = (self.0.borrow_mut(), request.text(0));
        let replaced = matches!(request.op, Op::Set | Op::Delete);
        entries.retain(|entry| now_us < entry.expires_us && !(replaced && entry.key == key));
        let held = entries.iter().find(|entry| entry.key == key).map(|entry| entry.json.clone());
        if held.is_none() && matches!(request.op, Op::Set | Op::Claim) {
            let expiry_us = |ttl_s| now_us + Micros::from(ttl_s) * SECOND;
            entries.push(Entry {
                key: key.to_owned(),
                json: request.optional(2).unwrap_or("null").to_owned(),
                expires_us: request.number(1).map_or(Micros::MAX, expiry_us),
            });
        }
        match (request.op, held) {
            (Op::Entries, _) => {
                let pair =
                    |entry: &Entry| format!("[{},{}]", to_json(&entry.key).get(), entry.json);
                (format!("[{}]", entries.iter().map(pair).collect::<Vec<_>>().join(",")), true)
            }
            (Op::Claim, held) => (held.is_none().to_string(), held.is_none()),
            (_, Some(json)) if json != "null" => (json, true),
            _ => ("null".to_owned(), false),
        }
    }
}
