//! The handler: validate, maybe fail on purpose, claim the key, charge.

use serde::Serialize;
use tsify::Tsify;

use super::config::{Config, PARAMS};
use super::journal::{Arrival, Journal};
use super::request::parse_key;
use super::{
    Complaint, Incoming, Operation, Payment, PracticeCharge, PracticeLedger, PracticeReply,
};
use crate::idempotency::{Claim, Lease, Limits, Refusal, Store};
use crate::params::{Param, Problem, Settings};
use crate::sim::Luck;
use crate::time::{Micros, SECOND, duration};

const RUNNING_MAX: u32 = 10_000;
const ROWS_SHOWN_MAX: usize = 50;

/// What the host does next.
#[derive(Debug)]
pub enum Step {
    Reply(PracticeReply),
    /// Wait for its duration, then call [`Server::finish`], even if the client has gone.
    Charge(Pending),
}

/// A charge that has begun.
#[derive(Debug)]
pub struct Pending {
    pub duration_us: Micros,
    number: u64,
    client: String,
    key: Option<String>,
    cents: u64,
    lease: Option<Lease>,
    dropped: bool,
}

/// What the live lab draws.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct LiveView {
    pub now_us: Micros,
    pub params: &'static [Param],
    #[tsify(type = "Record<string, number>")]
    pub settings: Settings,
    /// The chance that the faults spoil a valid request.
    pub failure_rate: f64,
    pub requests: u64,
    pub replays: u64,
    pub keys: usize,
    pub operations: Vec<Operation>,
    pub ledger: PracticeLedger,
}

pub struct Server {
    config: Config,
    /// Never reset, so that a request's number stays its own.
    requests: u64,
    running: u32,
    state: State,
}

/// Everything that a reset forgets.
struct State {
    requests_before: u64,
    /// How many requests have met the faults. Luck depends on this and on the seed alone.
    draws: u32,
    replays: u64,
    store: Store<PracticeCharge>,
    ledger: PracticeLedger,
    journal: Journal,
}

impl State {
    fn new(requests_before: u64) -> Self {
        // A charge cannot crash without taking the store with it, so no lease needs to lapse.
        let limits = Limits::default();
        Self {
            requests_before,
            draws: 0,
            replays: 0,
            store: Store::new(Limits { lease: limits.ttl, ..limits }),
            ledger: PracticeLedger::default(),
            journal: Journal::default(),
        }
    }
}

impl Server {
    pub fn new(seed: u32) -> Self {
        let config = Config::new(&Settings::defaults(PARAMS), &format!("seed={seed}"));
        let config = config.unwrap_or_else(|_| unreachable!("every u32 is a seed"));
        Self { config, requests: 0, running: 0, state: State::new(0) }
    }

    /// Changes the settings named in `query`: all of them or, on an error, none.
    pub fn configure(&mut self, query: &str) -> Result<(), Problem> {
        self.config = Config::new(&self.config.settings, query)?;
        Ok(())
    }

    /// Forgets every key, charge and request, and starts the seed's faults from the top.
    pub fn reset(&mut self) {
        self.state = State::new(self.requests);
    }

    pub fn receive(&mut self, incoming: Incoming, now_us: Micros) -> Step {
        self.requests += 1;
        let key = incoming.key.map(parse_key).transpose();
        let payment = key.as_ref().map_err(|rejection| *rejection).and(incoming.payment);
        let key = key.unwrap_or_default();
        let arrival = Arrival {
            number: self.requests,
            client: incoming.client,
            key: key.as_deref(),
            payment: payment.ok(),
            at_us: now_us,
        };
        self.state.journal.arrive(&arrival);
        let step = match payment {
            Ok(payment) => self.admit(&arrival, payment),
            Err(rejection) => reject(rejection, None),
        };
        match &step {
            Step::Reply(reply) => self.state.journal.answer(arrival.number, reply, now_us),
            Step::Charge(_) => self.running += 1,
        }
        step
    }

    fn admit(&mut self, arrival: &Arrival, payment: Payment) -> Step {
        let Self { config, state, .. } = self;
        state.draws = state.draws.wrapping_add(1);
        let (luck, draw) = (Luck::new(config.seed), state.draws);
        let happens = |purpose, chance| luck.of(purpose).roll(draw, 0) < chance;

        if happens("lose-request", config.lose_request) {
            let limited = happens("rate-limit", 0.5);
            let rejection = if limited { Complaint::RateLimited } else { Complaint::Unavailable };
            return reject(rejection, Some(config.retry_after_s).filter(|&seconds| seconds > 0));
        }
        let dropped = happens("lose-response", config.lose_response);

        let &Arrival { number, client, key, at_us, .. } = arrival;
        let lease = match state.store.claim(client, key, &payment.fingerprint, duration(at_us)) {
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
                state.replays += 1;
                return Step::Reply(PracticeReply::receipt(charge, true, dropped));
            }
        };

        let (shortest_us, longest_us) = config.charge_us;
        if self.running >= RUNNING_MAX {
            lease.and_then(|lease| state.store.release(lease).ok());
            return reject(Complaint::Full, Some(longest_us / SECOND + 1));
        }
        Step::Charge(Pending {
            duration_us: luck.of("charge").between(shortest_us, longest_us, draw, 0),
            number,
            client: client.to_owned(),
            key: key.map(str::to_owned),
            cents: payment.cents,
            lease,
            dropped,
        })
    }

    /// Notes that the client hung up. The charge goes on, as a bank's would.
    pub fn abandon(&mut self, pending: &Pending, now_us: Micros) {
        self.state.journal.abandon(pending.number, now_us);
    }

    pub fn finish(&mut self, pending: Pending, now_us: Micros) -> PracticeReply {
        let Pending { number, client, key, cents, lease, dropped, .. } = pending;
        self.running -= 1;
        if number <= self.state.requests_before {
            return PracticeReply::rejection(Complaint::Reset, None);
        }
        let charge = self.state.ledger.charge(cents, key, client, now_us);
        if let Some(lease) = lease {
            // This fails only if the key has expired, and then there is nothing to remember.
            self.state.store.complete(lease, charge.clone(), duration(now_us)).ok();
        }
        let reply = PracticeReply::receipt(charge, false, dropped);
        self.state.journal.answer(number, &reply, now_us);
        reply
    }

    pub fn settings(&self) -> &Settings {
        &self.config.settings
    }

    pub fn ledger(&self) -> &PracticeLedger {
        &self.state.ledger
    }

    pub fn view(&self, now_us: Micros) -> LiveView {
        let Self { config, state, .. } = self;
        LiveView {
            now_us,
            params: PARAMS,
            settings: config.settings.clone(),
            failure_rate: 1.0 - (1.0 - config.lose_request) * (1.0 - config.lose_response),
            requests: self.requests - state.requests_before,
            replays: state.replays,
            keys: state.store.keys(),
            operations: state.journal.latest(ROWS_SHOWN_MAX),
            ledger: state.ledger.latest(ROWS_SHOWN_MAX),
        }
    }
}

fn reject(rejection: Complaint, retry_after_s: Option<u64>) -> Step {
    Step::Reply(PracticeReply::rejection(rejection, retry_after_s))
}
