//! What the live lab draws.

use serde::Serialize;
use tsify::Tsify;

use super::accounts::Account;
use super::backoff::judge;
use super::ledger::Entry;
use super::{LiveVerdict, Operation, PracticeLedger, Remark};
use crate::choice;
use crate::params::{Param, Settings};
use crate::time::Micros;

const ROWS_SHOWN_MAX: usize = 50;

choice! {
    /// Whose payments a view covers.
    pub enum LiveScope {
        Mine = "mine",
        Everyone = "everyone",
    }
}

choice! {
    pub enum Certainty {
        Known = "known",
        Guessed = "guessed",
    }
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct LiveView {
    pub now_us: Micros,
    pub params: &'static [Param],
    #[tsify(type = "Record<string, number>")]
    pub settings: Settings,
    /// The chance that the faults spoil a valid request.
    pub failure_rate: f64,
    pub scope: LiveScope,
    /// The name that the viewer's own payments should carry.
    pub learner: Option<String>,
    /// Somebody else has paid.
    pub is_class: bool,
    /// Another learner has the viewer's address, so a payment with no name is nobody's.
    pub shares_address: bool,
    pub verdict: LiveVerdict,
    pub requests: u64,
    pub replays: u64,
    pub keys: usize,
    /// The most recently active first.
    pub operations: Vec<Operation>,
    pub ledger: PracticeLedger<LedgerLine>,
}

#[derive(Clone, Debug, Serialize, Tsify)]
pub struct LedgerLine {
    pub id: u64,
    /// In euros.
    pub amount: f64,
    pub key: Option<String>,
    pub order: Option<String>,
    /// Set if this had been paid already.
    pub repeat: Option<Certainty>,
}

pub(super) fn latest_operations(accounts: &[&Account], now_us: Micros) -> Vec<Operation> {
    let latest = accounts.iter().map(|account| {
        let backoff = judge(&account.journal.operations);
        account.journal.operations.iter().rev().map(move |operation| Operation {
            remarks: Remark::about(operation, backoff.get(&operation.id).copied(), now_us),
            ..operation.clone()
        })
    });
    let mut operations = in_turns(latest.collect(), |operation| {
        operation.visits.last().map_or(0, |visit| visit.number)
    });
    operations.reverse();
    operations
}

pub(super) fn latest_lines(
    accounts: &[&Account],
    scope: LiveScope,
    now_us: Micros,
) -> Vec<LedgerLine> {
    let line = |Entry { charge, order, repeat }: &Entry| LedgerLine {
        id: charge.id,
        amount: charge.cents as f64 / 100.0,
        key: charge.key.clone(),
        order: order.clone(),
        repeat: repeat
            .filter(|repeat| repeat.from_us <= now_us)
            .map(|repeat| if repeat.guessed { Certainty::Guessed } else { Certainty::Known }),
    };
    let latest = accounts.iter().map(|account| {
        let hidden_up_to = if scope == LiveScope::Mine { account.cleared_up_to } else { 0 };
        let entries = account.entries.iter().rev();
        entries.take_while(move |entry| entry.charge.id > hidden_up_to).map(line)
    });
    in_turns(latest.collect(), |line| line.id)
}

/// Takes a row from each list in turn, so that a busy caller cannot push the others off the page.
/// The last turn is finished, and the rows are given in rising `rank`.
fn in_turns<Row>(mut lists: Vec<impl Iterator<Item = Row>>, rank: fn(&Row) -> u64) -> Vec<Row> {
    let mut rows = Vec::new();
    while !lists.is_empty() && rows.len() < ROWS_SHOWN_MAX {
        lists.retain_mut(|list| list.next().map(|row| rows.push(row)).is_some());
    }
    rows.sort_unstable_by_key(rank);
    rows
}
