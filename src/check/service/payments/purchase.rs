//! One payment that a customer asks for, and what has become of it.

use serde_json::Value;

use crate::actors::bank::Order;
use crate::check::options::Options;
use crate::check::protocol::Call;
use crate::check::service::scene::fill;
use crate::check::service::stage::Stage;
use crate::check::trace::{Stamp, Trace};
use crate::grade::DueStatus;
use crate::practice::Payment;

const BODY: &str = r#"{"amount":{{amount}},"currency":"EUR"}"#;
/// Each run takes its amounts from one of the blocks, so that the bank can tell a charge that a
/// recovery job has left over from an earlier run.
const BLOCKS: u128 = 15;
const BLOCK_EUROS: u32 = 20;
/// Amounts stay under 1,000, where a shop may have a ceiling. Above the blocks come the changed
/// ones, and then those of the bursts, each in a range of this width.
const RANGE_EUROS: u32 = BLOCKS as u32 * BLOCK_EUROS;
const FIRST_EUROS: u32 = 100;
/// More purchases than come before the last check.
const EARLY_PURCHASES: u32 = 50;
/// The bank's receipts are long numbers, so that one can be found in an answer of any shape.
pub const RECEIPTS_FROM: u64 = 735_100_000;

#[derive(Clone, Default)]
pub struct Purchase {
    pub check: usize,
    pub subject: u32,
    /// For `{{id}}`.
    pub id: String,
    pub key: Option<String>,
    pub euros: u32,
    pub body: String,
    /// The request is not valid, and must get this status.
    pub due: Option<DueStatus>,
    /// It differs from the first request with its key in nothing but the currency.
    pub is_in_dollars: bool,
    pub is_in_burst: bool,

    /// The process of each call to the bank for it.
    pub callers: Vec<usize>,
    /// In a burst: the `id` of a call that is a fault unless the first copy has failed.
    pub second_call: Option<u32>,
    /// The program cannot know that the bank has charged.
    pub may_call: bool,
    /// The bank failed, or the program crashed or stopped waiting for it.
    pub has_had_trouble: bool,
    pub has_forwarded_currency: bool,
    /// The bank was asked for an amount that no purchase has.
    pub has_met_other_amount: bool,
    /// The number of its first charge.
    pub receipt: Option<u32>,
    /// The body of its first 2xx.
    pub confirmation: Option<String>,
    /// Its latest request was sent after that.
    pub is_late_repeat: bool,
}

impl Purchase {
    pub fn new(earlier: &[Self], stage: &Stage) -> Self {
        let block = (stage.options.draw(usize::from(u16::MAX)) % BLOCKS) as u32;
        let taken = earlier.iter().filter(|other| !other.is_in_burst).count() as u32;
        Self::costing(FIRST_EUROS + block * BLOCK_EUROS + taken, earlier, stage)
    }

    pub fn in_burst(earlier: &[Self], stage: &Stage) -> Self {
        let euros = burst_euros(earlier.len() as u32);
        Self { is_in_burst: true, ..Self::costing(euros, earlier, stage) }
    }

    fn costing(euros: u32, earlier: &[Self], stage: &Stage) -> Self {
        let key = uuid(stage.options.draw(earlier.len()));
        let blank = Self { check: stage.check(), euros, may_call: true, ..Self::default() };
        Self { id: key.clone(), key: Some(key), ..blank }.written(stage.options.body.as_deref())
    }

    /// Another purchase of the same thing.
    pub fn with_similar_key(&self, is_at_start: bool, options: &Options) -> Self {
        let mut key = self.id.clone();
        let at = if is_at_start { 0 } else { key.len() - 1 };
        key.replace_range(at..=at, if &key[at..=at] == "a" { "b" } else { "a" });
        Self { id: key.clone(), key: Some(key), ..self.unsent() }.written(options.body.as_deref())
    }

    /// Requests with its key and another body.
    pub fn changes(&self, options: &Options) -> Vec<Self> {
        let changed = Self { due: Some(DueStatus::OtherBody), ..self.unsent() };
        let dearer = Self { euros: self.euros + RANGE_EUROS, ..changed.clone() }
            .written(options.other_body.as_deref().or(options.body.as_deref()));
        if dearer.body == self.body {
            let body = with_greater_amount(&self.body);
            return body.map(|body| Self { body, ..changed }).into_iter().collect();
        }
        // A program that ignores the currency does no harm by ignoring a change in it.
        let has_currency = options.body.is_none() && self.has_forwarded_currency;
        let in_dollars =
            Self { body: self.body.replace("EUR", "USD"), is_in_dollars: true, ..changed };
        std::iter::once(dearer).chain(has_currency.then_some(in_dollars)).collect()
    }

    pub fn order(&self) -> Order {
        let cents = Payment::read(self.body.as_bytes()).map_or(0, |payment| payment.cents as u32);
        Order { number: 1, cents }
    }

    pub fn trace<'s>(&self, stage: &'s mut Stage) -> (&'s mut Trace, Stamp) {
        (&mut stage.traces[self.check], Stamp { at_us: stage.now_us, subject: self.subject })
    }

    /// A program may give the bank euros or cents.
    pub fn costs(&self, cents: u64) -> bool {
        [100, 10_000].iter().any(|scale| u64::from(self.euros) * scale == cents)
    }

    pub fn is_named_in(&self, call: &Call) -> bool {
        call.key.iter().chain([&call.body]).any(|text| text.contains(&self.id))
    }

    /// The contract leaves the body of an answer free, and a replay may add to it or be dated
    /// afresh. But the bank's receipt and an `id` must stay, where the first answer had them.
    pub fn is_replay_of(&self, first: &str, repeat: &str) -> bool {
        let json = |body| serde_json::from_str::<Value>(body).unwrap_or_default();
        let has_receipt = |body| self.receipt.is_some_and(|charge| is_in(body, charge));
        let id = &json(first)["id"];
        (has_receipt(repeat) || !has_receipt(first))
            && (id.is_null() || *id == json(repeat)["id"])
            && (first.trim().is_empty() || !repeat.trim().is_empty())
    }

    fn unsent(&self) -> Self {
        let Self { check, id, key, euros, .. } = self.clone();
        Self { check, id, key, euros, may_call: true, ..Self::default() }
    }

    fn written(self, template: Option<&str>) -> Self {
        let values = [("amount", &*self.euros.to_string()), ("id", &self.id)];
        Self { body: fill(template.unwrap_or(BODY), &values), ..self }
    }
}

/// Amounts come round again, but not those that a crash may have left to a recovery job.
fn burst_euros(number: u32) -> u32 {
    let place = match number.checked_sub(EARLY_PURCHASES) {
        Some(later) => EARLY_PURCHASES + later % (RANGE_EUROS - EARLY_PURCHASES),
        None => number,
    };
    FIRST_EUROS + 2 * RANGE_EUROS + place
}

pub fn is_in(body: &str, charge: u32) -> bool {
    body.contains(&(RECEIPTS_FROM + u64::from(charge)).to_string())
}

/// A version 4 UUID, since some servers accept no other key.
fn uuid(bits: u128) -> String {
    let digit = |place: usize| match place {
        8 | 13 | 18 | 23 => '-',
        14 => '4',
        19 => '8',
        _ => char::from_digit((bits >> (place * 4 % 124)) as u32 & 15, 16).unwrap_or('0'),
    };
    (0..36).map(digit).collect()
}

/// Puts a 1 before the number that follows a name for an amount.
fn with_greater_amount(body: &str) -> Option<String> {
    let lower = body.to_ascii_lowercase();
    let name_at =
        ["amount", "importo", "total", "price"].iter().find_map(|name| lower.find(name))?;
    let digit_at = name_at + body[name_at..].find(|c: char| c.is_ascii_digit())?;
    Some([&body[..digit_at], "1", &body[digit_at..]].concat())
}

#[cfg(test)]
mod tests {
    #[cfg(target_arch = "wasm32")]
    use wasm_bindgen_test::wasm_bindgen_test as test;

    use super::*;

    #[test]
    fn no_burst_takes_an_early_amount_or_reaches_a_thousand() {
        let early: Vec<_> = (0..EARLY_PURCHASES).map(burst_euros).collect();
        for euros in (EARLY_PURCHASES..2_000).map(burst_euros) {
            assert!(euros < 1_000 && !early.contains(&euros), "{euros}");
        }
    }
}
