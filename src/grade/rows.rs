//! The rows behind the code's store and database: plain keys and values, which may expire.
//!
//! Unlike [`crate::idempotency::Store`] it has `get` and `set`, so that it can be misused.

use std::collections::BTreeMap;

use super::fact::StoreResult;
use super::flaw::Clue;
use super::protocol::{Settlement, StoreOperation, clip};
use crate::report::to_json;
use crate::time::{Micros, SECOND};

const KEY_CHARS_SHOWN: usize = 80;
/// No work takes this long, so a claim of this age was left behind.
const ABANDONED_US: Micros = 60 * SECOND;

#[derive(Default)]
pub struct Rows(BTreeMap<String, Row>);

struct Row {
    /// Absent while the key is only claimed.
    json: Option<String>,
    written_us: Micros,
    ttl_us: Option<Micros>,
}

pub struct Applied {
    pub reply: Settlement,
    /// Cut to a length that can be shown.
    pub key: String,
    pub result: StoreResult,
    pub clue: Option<Clue>,
}

impl Row {
    fn has_expired(&self, now_us: Micros) -> bool {
        self.ttl_us.is_some_and(|ttl_us| now_us - self.written_us >= ttl_us)
    }
}

impl Rows {
    pub fn apply(&mut self, operation: StoreOperation, now_us: Micros) -> Applied {
        use StoreOperation::{Claim, Delete, Entries, Get, Set};
        let key = operation.key();
        let expired = self.0.get(key).filter(|row| row.has_expired(now_us));
        let expired_us = expired.and_then(|row| row.ttl_us);
        if expired_us.is_some() {
            self.0.remove(key);
        }
        let shown = clip(key, KEY_CHARS_SHOWN);
        let mut clue = expired_us.map(|ttl_us| Clue::Expired { key: shown.clone(), ttl_us });
        let row = |json, ttl_s: Option<f64>| Row {
            json,
            written_us: now_us,
            ttl_us: ttl_s.map(|ttl_s| (ttl_s * SECOND as f64) as Micros),
        };
        let (json, result) = match operation {
            Get { key } => match self.0.get(&key).and_then(|row| row.json.clone()) {
                Some(json) if json != "null" => (Some(json), StoreResult::Found),
                _ => (None, StoreResult::Missing),
            },
            Set { key, json, ttl_s } => {
                self.0.insert(key, row(Some(json), ttl_s));
                (None, StoreResult::Saved)
            }
            Claim { key, ttl_s } => match self.0.get(&key) {
                Some(held) => {
                    if held.json.is_none() && now_us - held.written_us > ABANDONED_US {
                        clue = Some(Clue::ClaimHeld { key: shown.clone(), ttl_us: held.ttl_us });
                    }
                    (Some(false.to_string()), StoreResult::Taken)
                }
                None => {
                    self.0.insert(key, row(None, ttl_s));
                    (Some(true.to_string()), StoreResult::Claimed)
                }
            },
            Delete { key } => {
                self.0.remove(&key);
                (None, StoreResult::Deleted)
            }
            Entries => (Some(self.entries_json()), StoreResult::Found),
        };
        let reply = json.map_or(Settlement::Done, |json| Settlement::Value { json });
        Applied { reply, key: shown, result, clue }
    }

    fn entries_json(&self) -> String {
        let pair = |(key, row): (&String, &Row)| {
            Some(format!("[{},{}]", to_json(key).get(), row.json.as_ref()?))
        };
        format!("[{}]", self.0.iter().filter_map(pair).collect::<Vec<_>>().join(","))
    }
}
