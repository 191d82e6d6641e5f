//! The handler: validate, maybe fail on purpose, claim the key, charge.

use super::accounts::{Accounts, KEYS, RUNNING};
use super::config::{Config, PARAMS};
use super::ledger::{Entry, Totals};
use super::operation::Arrival;
use super::payment::{Invalid, Payment};
use super::request::{parse_key, program};
use super::tally::Tally;
use super::view::{latest_lines, latest_operations};
use super::{
    Caller, Complaint, Incoming, LiveScope, LiveVerdict, LiveView, PracticeCharge, PracticeLedger,
    PracticeReply,
};
use crate::idempotency::{Claim, Lease, Limits, Refusal, Store};
use crate::params::{Problem, Settings};
use crate::sim::Luck;
use crate::time::{HOUR, Micros, SECOND, duration};

const KEY_LIFE_US: Micros = 24 * HOUR;

/// What the host does next.
#[derive(Debug)]
pub enum Step {
    Reply(PracticeReply),
    /// Wait for its duration, then call [`Server::finish`], even if the client has gone.
    Charge(Box<Pending>),
}

/// A charge that has begun.
#[derive(Debug)]
pub struct Pending {
    pub duration_us: Micros,
    request: Request,
    charge: Charge,
    abandoned: bool,
}

#[derive(Debug)]
struct Request {
    caller: Caller,
    /// Whose account it drew on when it came.
    holder: Caller,
    operation: u64,
    arrival: Arrival,
}

#[derive(Debug)]
struct Charge {
    cents: u64,
    lease: Option<Lease>,
    dropped: bool,
}

pub struct Server {
    config: Config,
    /// Never reset, so that a request's number stays its own.
    requests: u64,
    accounts: Accounts,
    state: State,
}

/// What a reset forgets, beside the contents of the accounts.
struct State {
    requests_before: u64,
    /// How many requests have met the faults. Luck depends on this and on the seed alone.
    draws: u32,
    running: usize,
    totals: Totals,
    store: Store<PracticeCharge>,
}

impl State {
    fn new(requests_before: u64) -> Self {
        // A charge cannot crash without taking the store with it, so no lease needs to lapse.
        let life = duration(KEY_LIFE_US);
        let limits = Limits { lease: life, ttl: life, keys_max: KEYS.total, ..Limits::default() };
        let store = Store::new(limits);
        Self { requests_before, draws: 0, running: 0, totals: Totals::default(), store }
    }
}

impl Server {
    pub fn new(seed: u32) -> Self {
        let config = Config::new(&Settings::defaults(PARAMS), &format!("seed={seed}"));
        let config = config.unwrap_or_else(|_| unreachable!("every u32 is a seed"));
        Self { config, requests: 0, accounts: Accounts::default(), state: State::new(0) }
    }

    /// Changes the settings named in `query`: all of them or, on an error, none.
    pub fn configure(&mut self, query: &str) -> Result<(), Problem> {
        self.config = Config::new(&self.config.settings, query)?;
        Ok(())
    }

    /// Forgets every key, charge and request, and starts the seed's faults from the top.
    pub fn reset(&mut self) {
        self.state = State::new(self.requests);
        self.accounts.reset();
    }

    /// Gives one caller a clean verdict and a new share. Keys and the ledger stay.
    pub fn start_over(&mut self, caller: &Caller, now_us: Micros) {
        for holder in self.accounts.own_holders(caller) {
            self.accounts.of(&holder, now_us).start_over(self.state.totals.charges);
        }
    }

    pub fn receive(&mut self, incoming: Incoming, now_us: Micros) -> Step {
        let Incoming { caller, user_agent, key, body } = incoming;
        let key = key.map(parse_key).transpose();
        let body = key.as_ref().map_err(|complaint| *complaint).and(body);
        let payment = body.map_err(Invalid::from).and_then(Payment::read);
        self.requests += 1;
        let arrival = Arrival {
            number: self.requests,
            client: caller.label(),
            program: program(user_agent),
            key: key.unwrap_or_default(),
            payment: payment.as_ref().ok().cloned(),
            at_us: now_us,
        };

        let holder = self.accounts.holder(&caller);
        let account = self.accounts.of(&holder, now_us);
        let filed = account.journal.arrive(&arrival);
        if let Some(charge) = filed.acquitted {
            account.unmark(charge);
        }
        account.totals.requests += 1;
        self.state.totals.requests += 1;
        self.accounts.trim(now_us);

        let request = Request { caller, holder, operation: filed.operation, arrival };
        let admitted = payment
            .map_err(|invalid| Box::new(PracticeReply::invalid(invalid)))
            .and_then(|payment| self.admit(&request, &payment));
        match admitted {
            Ok((charge, duration_us)) => {
                Step::Charge(Box::new(Pending { duration_us, request, charge, abandoned: false }))
            }
            Err(reply) => {
                self.record(&request, &reply, !reply.dropped, now_us);
                Step::Reply(*reply)
            }
        }
    }

    /// The charge to make and how long it takes, or else the reply to send at once.
    fn admit(
        &mut self,
        request: &Request,
        payment: &Payment,
    ) -> Result<(Charge, Micros), Box<PracticeReply>> {
        let Self { config, state, accounts, .. } = self;
        let reject = |complaint, retry_after_s| {
            Err(Box::new(PracticeReply::rejection(complaint, retry_after_s)))
        };
        state.draws = state.draws.wrapping_add(1);
        let (luck, draw) = (Luck::new(config.seed), state.draws);
        let happens = |purpose, chance| luck.of(purpose).roll(draw, 0) < chance;

        if happens("lose-request", config.lose_request) {
            let limited = happens("rate-limit", 0.5);
            let rejection = if limited { Complaint::RateLimited } else { Complaint::Unavailable };
            return reject(rejection, Some(config.retry_after_s).filter(|&seconds| seconds > 0));
        }
        let dropped = happens("lose-response", config.lose_response);

        let Arrival { ref client, ref key, at_us, .. } = request.arrival;
        let lease = match state.store.claim(
            client,
            key.as_deref(),
            &payment.fingerprint,
            duration(at_us),
        ) {
            Claim::Granted(lease) => Some(lease),
            // A real API would answer 400. This one charges, so that duplicates can be seen.
            Claim::Refused(Refusal::MissingKey) => None,
            Claim::Refused(Refusal::KeyTooLong) => return reject(Complaint::KeyTooLong, None),
            Claim::Refused(Refusal::InFlight) => return reject(Complaint::KeyInFlight, None),
            Claim::Refused(Refusal::PayloadMismatch) => {
                return reject(Complaint::PayloadMismatch, None);
            }
            Claim::Refused(full @ (Refusal::Full { .. } | Refusal::OverShare { .. })) => {
                return reject(Complaint::Full, full.retry_after_s());
            }
            Claim::Replay(charge) => {
                return Err(Box::new(PracticeReply::receipt(charge, true, dropped)));
            }
        };

        let (shortest_us, longest_us) = config.charge_us;
        let account = accounts.of(&request.holder, at_us);
        // The store has counted this key already.
        let has_key_room =
            lease.is_none() || KEYS.allows(state.store.keys() - 1, account.live_keys(at_us));
        let room_in_us = if has_key_room {
            (!RUNNING.allows(state.running, account.running)).then_some(longest_us)
        } else {
            Some(account.key_expiries_us.front().map_or(KEY_LIFE_US, |end_us| end_us - at_us))
        };
        if let Some(room_in_us) = room_in_us {
            lease.and_then(|lease| state.store.release(lease).ok());
            return reject(Complaint::Full, Some(room_in_us.div_ceil(SECOND).max(1)));
        }
        if lease.is_some() {
            account.key_expiries_us.push_back(at_us + KEY_LIFE_US);
        }
        account.running += 1;
        state.running += 1;
        let duration_us = luck.of("charge").between(shortest_us, longest_us, draw, 0);
        Ok((Charge { cents: payment.cents, lease, dropped }, duration_us))
    }

    /// Notes that the client hung up. The charge goes on, as a bank's would.
    pub fn abandon(&mut self, pending: &mut Pending, now_us: Micros) {
        pending.abandoned = true;
        let Request { caller, operation, arrival, .. } = &pending.request;
        let journal = &mut self.accounts.of(&self.accounts.holder(caller), now_us).journal;
        if let Some(operation) = journal.find(*operation) {
            operation.abandon(arrival.number, now_us);
        }
    }

    pub fn finish(&mut self, pending: Pending, now_us: Micros) -> PracticeReply {
        let Pending { request, charge: Charge { cents, lease, dropped }, abandoned, .. } = pending;
        if request.arrival.number <= self.state.requests_before {
            return PracticeReply::rejection(Complaint::Reset, None);
        }
        self.state.running -= 1;
        // The account may have been closed and opened again meanwhile.
        let account = self.accounts.of(&request.holder, now_us);
        account.running = account.running.saturating_sub(1);

        let Arrival { key, client, .. } = &request.arrival;
        let (id, key, client) = (self.state.totals.charges + 1, key.clone(), client.clone());
        let charge = PracticeCharge { id, cents, key, client, at_us: now_us };
        if let Some(lease) = lease {
            // This fails only if the key has expired, and then there is nothing to remember.
            self.state.store.complete(lease, charge.clone(), duration(now_us)).ok();
        }
        let reply = PracticeReply::receipt(charge, false, dropped);
        self.record(&request, &reply, !dropped && !abandoned, now_us);
        reply
    }

    /// Writes a reply into the journal and, if it is a new charge, into the ledger.
    fn record(&mut self, request: &Request, reply: &PracticeReply, is_heard: bool, now_us: Micros) {
        let Request { caller, operation, arrival, .. } = request;
        let account = self.accounts.of(&self.accounts.holder(caller), now_us);
        let repeat = account.journal.answer(*operation, arrival, reply, is_heard, now_us);
        let Some(charge) = &reply.receipt else { return };
        let added = if reply.replayed {
            Totals { replays: 1, ..Totals::default() }
        } else {
            let order = arrival.order().map(|order| order.label.clone());
            account.entries.push_back(Entry { charge: charge.clone(), order, repeat });
            Totals { charges: 1, cents: charge.cents, ..Totals::default() }
        };
        account.totals = account.totals.plus(added);
        self.state.totals = self.state.totals.plus(added);
        self.accounts.trim(now_us);
    }

    pub fn settings(&self) -> &Settings {
        &self.config.settings
    }

    /// The chance that the faults spoil a valid request.
    pub fn failure_rate(&self) -> f64 {
        1.0 - (1.0 - self.config.lose_request) * (1.0 - self.config.lose_response)
    }

    pub fn ledger(&self) -> PracticeLedger<&PracticeCharge> {
        let entries = self.accounts.iter().flat_map(|(_, account)| &account.entries);
        let mut charges: Vec<_> = entries.map(|entry| &entry.charge).collect();
        charges.sort_unstable_by_key(|charge| charge.id);
        self.state.totals.with_list(charges)
    }

    /// What `viewer`'s Live tab shows. From now on a viewer with a name has a share of its own.
    pub fn watch(&mut self, viewer: &Caller, scope: LiveScope, now_us: Micros) -> LiveView {
        self.accounts.seat(viewer, now_us);
        let Self { config, state, accounts, .. } = &*self;
        let own = accounts.own_holders(viewer);
        let shown =
            accounts.iter().filter(|(who, _)| scope == LiveScope::Everyone || own.contains(who));
        let shown: Vec<_> = shown.map(|(_, account)| account).collect();
        let journals = shown.iter().map(|account| &account.journal);
        let (totals, people, closed) = match scope {
            LiveScope::Mine => (
                shown.iter().fold(Totals::default(), |sum, account| sum.plus(account.totals)),
                vec![journals.collect()],
                Tally::default(),
            ),
            LiveScope::Everyone => (
                state.totals,
                journals.map(|journal| vec![journal]).collect(),
                accounts.closed.clone(),
            ),
        };
        LiveView {
            now_us,
            params: PARAMS,
            settings: config.settings.clone(),
            failure_rate: self.failure_rate(),
            scope,
            learner: viewer.learner.clone(),
            is_class: accounts
                .iter()
                .any(|(who, account)| !own.contains(who) && account.totals.requests > 0),
            shares_address: accounts.shares_address(viewer),
            verdict: LiveVerdict::of(&people, closed, now_us),
            requests: totals.requests,
            replays: totals.replays,
            keys: state.store.keys(),
            operations: latest_operations(&shown, now_us),
            ledger: totals.with_list(latest_lines(&shown, scope, now_us)),
        }
    }
}
