//! Telling a client that does not back off from one whose jitter happened to be short.
//!
//! One short wait proves nothing: full jitter can give any wait down to zero. So a client is named
//! only when jitter would give all of its waits by chance less than once in 100,000 times.

use std::collections::{BTreeMap, VecDeque};

use super::{Operation, Remark, Visit};
use crate::time::{MILLISECOND, Micros, SECOND};

const CHANCE_MAX: f64 = 1e-5;
/// The least backoff that is given the benefit of the doubt: full jitter, doubling from here.
const FAINTEST_BASE_US: Micros = 100 * MILLISECOND;
/// About what a shell loop needs to start its next command.
const NO_WAIT_US: Micros = 50 * MILLISECOND;
/// Timers may fire a little early.
const TIMER_SLACK_US: Micros = 10 * MILLISECOND;
/// Some good clients, urllib3 among them, make their first retry at once and back off after it.
const LATER_WAITS_MIN: usize = 2;
const FLAT_WAITS_MIN: usize = 3;

/// A wait that the client chose itself.
#[derive(Clone, Copy)]
struct Wait {
    /// Counted from 0.
    retry: u32,
    length_us: Micros,
}

/// Operations in a row that show no real wait, by id.
type Streak = Vec<(u64, Vec<Wait>)>;

pub(super) fn early(visit: &Visit) -> Option<Remark> {
    let (waited_us, asked_s) = (visit.waited_us?, visit.asked_s?);
    (waited_us + TIMER_SLACK_US < asked_s * SECOND).then_some(Remark::Early { waited_us, asked_s })
}

/// A remark for each operation, by id, whose client does not back off.
///
/// Most payments are retried once or twice, which is too little to tell. So a program's payments
/// are also judged together, for as long as none of them shows a real wait.
pub(super) fn judge(operations: &VecDeque<Operation>) -> BTreeMap<u64, Remark> {
    let mut remarks = BTreeMap::new();
    let mut streaks: BTreeMap<_, Vec<Streak>> = BTreeMap::new();
    for operation in operations.iter().filter(|operation| operation.requests > 1) {
        let waits = own_waits(operation);
        if let Some(remark) = hot_loop(&waits).or_else(|| flat(&waits)) {
            remarks.insert(operation.id, remark);
        }
        let streaks = streaks.entry((&operation.client, &operation.evidence.program)).or_default();
        match streaks.last_mut() {
            _ if waits.is_empty() => {}
            _ if waits.iter().any(|wait| wait.length_us >= NO_WAIT_US) => streaks.push(Vec::new()),
            Some(streak) => streak.push((operation.id, waits)),
            None => streaks.push(vec![(operation.id, waits)]),
        }
    }
    for streak in streaks.values().flatten() {
        let waits: Vec<Wait> = streak.iter().flat_map(|(_, waits)| waits).copied().collect();
        if let Some(remark) = hot_loop(&waits) {
            remarks.extend(streak.iter().map(|&(id, _)| (id, remark)));
        }
    }
    remarks
}

/// A wait that obeyed `Retry-After` says nothing about the client's own backoff.
fn own_waits(operation: &Operation) -> Vec<Wait> {
    let is_own = |visit: &&Visit| visit.asked_s.is_none() || early(visit).is_some();
    let wait = |visit: &Visit| {
        visit.waited_us.map(|length_us| Wait { retry: visit.failures_before - 1, length_us })
    };
    operation.visits.iter().filter(is_own).filter_map(wait).collect()
}

fn hot_loop(waits: &[Wait]) -> Option<Remark> {
    let waited_us = waits.iter().map(|wait| wait.length_us).max()?;
    // Real backoffs stop doubling, and clocks cannot tell waits below a millisecond apart.
    let ceiling_us = |wait: &Wait| FAINTEST_BASE_US << wait.retry.min(3);
    let chance_of = |wait| waited_us.max(MILLISECOND) as f64 / ceiling_us(wait) as f64;
    let is_hot = waited_us < NO_WAIT_US
        && waits.iter().filter(|wait| wait.retry > 0).count() >= LATER_WAITS_MIN
        && waits.iter().map(chance_of).product::<f64>() < CHANCE_MAX;
    is_hot.then_some(Remark::NoBackoff { retries: waits.len(), waited_us })
}

fn flat(waits: &[Wait]) -> Option<Remark> {
    let lengths_us = || waits.iter().map(|wait| wait.length_us);
    let (shortest_us, waited_us) = (lengths_us().min()?, lengths_us().max()?);
    let spread_us = waited_us - shortest_us;
    // The chance that a jittered wait lands this close to the first.
    let chance_of = |_| spread_us.max(MILLISECOND) as f64 / waited_us as f64;
    let is_flat = shortest_us >= NO_WAIT_US
        && waits.len() >= FLAT_WAITS_MIN
        // Later waits alone may be those of a backoff that rests at its cap.
        && waits[0].retry <= 1
        && spread_us <= shortest_us / 10 + TIMER_SLACK_US
        && waits[1..].iter().map(chance_of).product::<f64>() < CHANCE_MAX;
    is_flat.then_some(Remark::FlatBackoff { waited_us })
}
