//! Each caller's share of the server, so that one runaway loop hurts nobody else.
//!
//! An address has an account. So has a named learner, once a Live tab watches that name. Any other
//! name draws on its address's account, so a loop gains nothing by changing its name.

use std::collections::{BTreeMap, VecDeque};
use std::mem;

use super::Caller;
use super::journal::Journal;
use super::ledger::{Entry, Totals};
use super::tally::Tally;
use crate::time::Micros;

const ACCOUNTS_MAX: usize = 256;
/// These two are over all accounts.
const OPERATIONS_KEPT_MAX: usize = 5_000;
const CHARGES_KEPT_MAX: usize = 10_000;

pub(super) const KEYS: Quota = Quota { common: 100_000, own: 1_000, total: 200_000 };
pub(super) const RUNNING: Quota = Quota { common: 10_000, own: 100, total: 20_000 };

/// A limit on something that cannot be taken back once given.
pub(super) struct Quota {
    /// While fewer than this are in use, anybody may have more.
    common: usize,
    /// After that, only an account that holds fewer than this.
    own: usize,
    pub total: usize,
}

impl Quota {
    pub fn allows(&self, held_by_all: usize, held: usize) -> bool {
        held_by_all < self.common || (held < self.own && held_by_all < self.total)
    }
}

#[derive(Default)]
pub(super) struct Account {
    pub journal: Journal,
    pub totals: Totals,
    /// Oldest first.
    pub entries: VecDeque<Entry>,
    /// Charges up to this id came before the caller started over.
    pub cleared_up_to: u64,
    pub running: usize,
    /// Soonest first.
    pub key_expiries_us: VecDeque<Micros>,
    seen_us: Micros,
}

impl Account {
    pub fn live_keys(&mut self, now_us: Micros) -> usize {
        let expired = self.key_expiries_us.partition_point(|&expiry_us| expiry_us <= now_us);
        self.key_expiries_us.drain(..expired);
        self.key_expiries_us.len()
    }

    pub fn unmark(&mut self, charge: u64) {
        if let Ok(index) = self.entries.binary_search_by_key(&charge, |entry| entry.charge.id) {
            self.entries[index].repeat = None;
        }
    }

    /// Keys stay in the store, because a neighbour at the same address may be retrying one.
    pub fn start_over(&mut self, last_charge: u64) {
        (self.journal, self.totals, self.key_expiries_us) = Default::default();
        self.cleared_up_to = last_charge;
    }
}

#[derive(Default)]
pub(super) struct Accounts {
    open: BTreeMap<Caller, Account>,
    /// The payments of the accounts that had to make room.
    pub closed: Tally,
}

impl Accounts {
    /// Whose account `caller` draws on.
    pub fn holder(&self, caller: &Caller) -> Caller {
        if self.open.contains_key(caller) { caller.clone() } else { caller.unnamed() }
    }

    /// Opens the account if need be.
    pub fn of(&mut self, holder: &Caller, now_us: Micros) -> &mut Account {
        if self.open.len() == ACCOUNTS_MAX && !self.open.contains_key(holder) {
            self.close_idlest(now_us);
        }
        let account = self.open.entry(holder.clone()).or_default();
        account.seen_us = now_us;
        account
    }

    /// Gives a named caller an account, with whatever it has been paying under its address's.
    pub fn seat(&mut self, caller: &Caller, now_us: Micros) {
        let is_new = !self.open.contains_key(caller);
        let shared = self.open.get_mut(&caller.unnamed()).filter(|_| is_new);
        let journal = shared.map(|shared| shared.journal.split_off(&caller.label()));
        let account = self.of(caller, now_us);
        if let Some(journal) = journal {
            account.journal = journal;
        }
    }

    pub fn shares_address(&self, caller: &Caller) -> bool {
        let is_neighbour = |other: &Caller| {
            other.address == caller.address && other.learner.is_some() && other != caller
        };
        caller.learner.is_some() && self.open.keys().any(is_neighbour)
    }

    /// The holders whose payments are `caller`'s own. Where it has its address to itself, that
    /// includes what came with no name.
    pub fn own_holders(&self, caller: &Caller) -> Vec<Caller> {
        let includes_unnamed = caller.learner.is_some() && !self.shares_address(caller);
        [Some(caller.clone()), includes_unnamed.then(|| caller.unnamed())]
            .into_iter()
            .flatten()
            .collect()
    }

    pub fn iter(&self) -> impl Iterator<Item = (&Caller, &Account)> {
        self.open.iter()
    }

    /// Empties every account. They stay open, because a tab that is out of sight stops watching.
    pub fn reset(&mut self) {
        self.closed = Tally::default();
        for account in self.open.values_mut() {
            *account = Account { seen_us: account.seen_us, ..Account::default() };
        }
    }

    /// History is forgotten by whoever has the most of it.
    pub fn trim(&mut self, now_us: Micros) {
        let operations = |account: &Account| account.journal.operations.len();
        if let Some(account) = self.largest_beyond(OPERATIONS_KEPT_MAX, operations) {
            account.journal.forget_oldest(now_us);
            release_spare(&mut account.journal.operations);
        }
        if let Some(account) =
            self.largest_beyond(CHARGES_KEPT_MAX, |account| account.entries.len())
        {
            account.entries.pop_front();
            release_spare(&mut account.entries);
        }
    }

    fn largest_beyond(
        &mut self,
        limit: usize,
        size: fn(&Account) -> usize,
    ) -> Option<&mut Account> {
        let is_beyond = self.open.values().map(size).sum::<usize>() > limit;
        self.open.values_mut().filter(|_| is_beyond).max_by_key(|account| size(account))
    }

    /// One that has never paid goes first, so that watching many names costs nobody their history.
    fn close_idlest(&mut self, now_us: Micros) {
        let idlest = self
            .open
            .iter()
            .min_by_key(|(_, account)| (account.totals.requests > 0, account.seen_us));
        let idlest = idlest.map(|(holder, _)| holder.clone());
        let Some(Account { mut journal, .. }) = idlest.and_then(|holder| self.open.remove(&holder))
        else {
            return;
        };
        while !journal.operations.is_empty() {
            journal.forget_oldest(now_us);
        }
        self.closed = mem::take(&mut self.closed).plus(&journal.forgotten);
    }
}

fn release_spare<Item>(list: &mut VecDeque<Item>) {
    if list.capacity() > 4 * list.len() {
        list.shrink_to_fit();
    }
}
