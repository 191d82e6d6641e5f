//! The parameters of the herd lab.

use crate::choice;
use crate::labs::retrying::{self, ATTEMPTS, BACKOFF, BASE, CAP, DEADLINE, TIMEOUT};
use crate::params::{Param, Problem, Settings};
use crate::retry::{Breaker, Budget, Obey, Policy};
use crate::sim::LEG_MAX_US;
use crate::time::{Micros, SECOND, duration};

choice! {
    pub enum Outage {
        None = "none",
        /// Every arrival gets a 503.
        Refuse = "refuse",
        /// No new work starts, and the queue still fills.
        Freeze = "freeze",
    }
}

choice! {
    /// What the server does with a request whose turn has come.
    pub enum DropExpired {
        /// Works on it, whether or not anyone is waiting.
        Off = "off",
        /// Drops it if its client has left.
        On = "on",
        /// Also drops it if, after its time in the queue, the answer might come too late.
        Early = "early",
    }
}

choice! {
    pub enum GuardKind {
        None = "none",
        Budget = "budget",
        Breaker = "breaker",
    }
}

/// Shared by all clients, as inside one calling service.
#[derive(Clone)]
pub enum Guard {
    None,
    Budget(Budget),
    Breaker(Breaker),
}

const CLIENTS_MAX: u32 = 2_000_000;
const REQUESTS_MAX: u64 = 20_000_000;
/// An hour of microseconds fits 32 bits, which keeps a waiting client small.
const HOUR_MS: u32 = 3_600_000;

const CLIENTS: Param = Param::count("clients", "200", 0, CLIENTS_MAX).sliding_to(1_000);
const SPREAD: Param = Param::millis("spread-ms", "50", 0, HOUR_MS).sliding_to(3_000);
const RATE: Param = Param::per_second("rate", "0", 0, 1_000_000).sliding_to(100);
const DURATION: Param = Param::millis("duration-ms", "90000", 0, HOUR_MS).sliding_to(180_000);
const WORKERS: Param = Param::count("workers", "4", 1, 200_000).sliding_to(32);
const QUEUE: Param = Param::count("queue", "10", 0, 1_000_000).sliding_to(300);
const SERVICE: Param = Param::millis("service-ms", "25", 1, 600_000).sliding_to(200);
const DROP_EXPIRED: Param = Param::choice::<DropExpired>("drop-expired", "off");
const OUTAGE: Param = Param::choice::<Outage>("outage", "none");
const OUTAGE_START: Param = Param::millis("outage-start-ms", "0", 0, HOUR_MS).sliding_to(30_000);
const OUTAGE_END: Param = Param::millis("outage-end-ms", "3000", 0, HOUR_MS).sliding_to(30_000);
/// 0 is no header.
const RETRY_AFTER: Param = Param::seconds("retry-after-s", "0", 0, 3_600).sliding_to(10);
const OBEY: Param = Param::choice::<Obey>("obey", "jittered");
const GUARD: Param = Param::choice::<GuardKind>("guard", "none");
const BUDGET_TOKENS: Param = Param::count("budget-tokens", "10", 1, 1_000_000).sliding_to(200);
const BUDGET_PERCENT: Param = Param::count("budget-percent", "10", 0, 1_000).sliding_to(200);
const BREAKER_WINDOW: Param = Param::count("breaker-window", "20", 1, Breaker::WINDOW_MAX);
const BREAKER_OPEN: Param = Param::millis("breaker-open-ms", "2000", 0, HOUR_MS).sliding_to(10_000);

#[rustfmt::skip]
pub const PARAMS: &[Param] = &[
    BACKOFF, ATTEMPTS, BASE, CAP, DEADLINE, TIMEOUT, OBEY,
    CLIENTS, SPREAD, RATE, DURATION,
    WORKERS, QUEUE, SERVICE, DROP_EXPIRED, OUTAGE, OUTAGE_START, OUTAGE_END, RETRY_AFTER,
    GUARD, BUDGET_TOKENS, BUDGET_PERCENT, BREAKER_WINDOW, BREAKER_OPEN,
];

#[derive(Clone)]
pub struct Config {
    pub burst: u32,
    pub spread_us: Micros,
    pub rate: u32,
    pub duration_us: Micros,
    pub policy: Policy,
    pub timeout_us: Micros,
    pub guard: Guard,
    pub server: ServerConfig,
}

#[derive(Clone, Copy)]
pub struct ServerConfig {
    pub workers: u32,
    pub places: u32,
    pub service_us: Micros,
    pub drop_expired: DropExpired,
    pub outage: Outage,
    pub outage_us: (Micros, Micros),
    pub retry_after_us: Option<Micros>,
}

impl Config {
    pub fn read(settings: &Settings) -> Result<Self, Problem> {
        let outage = settings.choice(&OUTAGE);
        let config = Self {
            burst: settings.count(&CLIENTS),
            spread_us: settings.micros(&SPREAD),
            rate: settings.count(&RATE),
            duration_us: settings.micros(&DURATION),
            policy: Policy { obey: settings.choice(&OBEY), ..retrying::policy(settings) },
            timeout_us: settings.micros(&TIMEOUT),
            guard: match settings.choice(&GUARD) {
                GuardKind::None => Guard::None,
                GuardKind::Budget => Guard::Budget(Budget::new(
                    settings.count(&BUDGET_TOKENS),
                    settings.count(&BUDGET_PERCENT),
                )),
                GuardKind::Breaker => Guard::Breaker(Breaker::new(
                    settings.count(&BREAKER_WINDOW),
                    duration(settings.micros(&BREAKER_OPEN)),
                )),
            },
            server: ServerConfig {
                workers: settings.count(&WORKERS),
                places: settings.count(&QUEUE),
                service_us: settings.micros(&SERVICE),
                drop_expired: settings.choice(&DROP_EXPIRED),
                outage,
                outage_us: match outage {
                    Outage::None => (0, 0),
                    _ => settings.span_us(&OUTAGE_START, &OUTAGE_END)?,
                },
                retry_after_us: settings.micros_if_set(&RETRY_AFTER),
            },
        };
        config.check_limits()?;
        Ok(config)
    }

    fn check_limits(&self) -> Result<(), Problem> {
        let clients = u64::from(self.burst) + u64::from(self.rate) * self.duration_us / SECOND;
        let attempts = u64::from(self.policy.attempts_max);
        // With a timeout shorter than the way there, one client has several requests on it.
        let at_once = attempts.min(LEG_MAX_US.div_ceil(self.timeout_us));
        let clients_max = u64::from(CLIENTS_MAX);
        let crowd = &[CLIENTS.name, RATE.name, DURATION.name];
        Problem::unless_within("clients", clients, clients_max, crowd)?;
        let load = &[CLIENTS.name, RATE.name, ATTEMPTS.name];
        Problem::unless_within("requests", clients * attempts, REQUESTS_MAX, load)?;
        Problem::unless_within("requests in flight", clients * at_once, clients_max, load)
    }
}
