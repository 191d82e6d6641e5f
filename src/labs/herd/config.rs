//! The parameters of the herd lab.

use crate::actors::retrying::{ATTEMPTS, POLICY, TIMEOUT};
use crate::params::{Field, Problem, Span};
use crate::retry::{Breaker, Budget, Obey, Policy};
use crate::sim::LEG_MAX_US;
use crate::time::{Micros, SECOND, duration};
use crate::{choice, params};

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

/// Its order matters only when there is an outage.
const OUTAGE: Span = Span {
    low: Field::millis("outage-start-ms", "0", 0, HOUR_MS).sliding_to(30_000),
    high: Field::millis("outage-end-ms", "3000", 0, HOUR_MS).sliding_to(30_000),
};

params! {
    pub struct Config {
        policy: Policy = POLICY,
        timeout_us: Micros = TIMEOUT,
        /// Each wait is longer by a random part of this, on top of what the backoff chose.
        extra_jitter_us: Micros = Field::millis("jitter-ms", "0", 0, 600_000).sliding_to(3_000),
        /// What a client does with Retry-After: ignores it, waits just that, or adds its backoff.
        obey: Obey = Field::choice("obey", "jittered"),
        /// How many clients arrive in one burst.
        clients: u32 = Field::count("clients", "200", 0, CLIENTS_MAX).sliding_to(1_000),
        /// The burst arrives within this time.
        spread_us: Micros = Field::millis("spread-ms", "50", 0, HOUR_MS).sliding_to(3_000),
        /// How many more clients arrive each second, at random.
        rate: u32 = Field::per_second("rate", "0", 0, 1_000_000).sliding_to(100),
        /// How long that stream of clients lasts.
        duration_us: Micros = Field::millis("duration-ms", "90000", 0, HOUR_MS).sliding_to(180_000),
        /// How many requests the server works on at once.
        workers: u32 = Field::count("workers", "4", 1, 200_000).sliding_to(32),
        /// How many more can wait. Any other gets a 503.
        queue: u32 = Field::count("queue", "10", 0, 1_000_000).sliding_to(300),
        /// How long one request's work takes, give or take 20%.
        service_us: Micros = Field::millis("service-ms", "25", 1, 600_000).sliding_to(200),
        /// The server skips a request whose client has left, or with `early` is about to.
        drop_expired: DropExpired = Field::choice("drop-expired", "off"),
        /// For a while the server refuses every request, or starts no work.
        outage: Outage = Field::choice("outage", "none"),
        /// When the outage starts.
        outage_start_us: Micros = OUTAGE.low.at_most(OUTAGE.high),
        /// When the outage ends.
        outage_end_us: Micros = OUTAGE.high,
        /// The Retry-After on every 503. 0 is no header.
        retry_after_us: Option<Micros> =
            Field::seconds("retry-after-s", "0", 0, 3_600).or_none().sliding_to(10),
        /// What all clients share to hold retries back, as inside one calling service.
        guard: GuardKind = Field::choice("guard", "none"),
        /// How many retries the budget holds when full.
        budget_tokens: u32 = Field::count("budget-tokens", "10", 1, 1_000_000).sliding_to(200),
        /// How many retries a hundred first attempts earn.
        budget_percent: u32 = Field::count("budget-percent", "10", 0, 1_000).sliding_to(200),
        /// The breaker opens when half of this many latest attempts failed.
        breaker_window: u32 = Field::count("breaker-window", "20", 1, Breaker::WINDOW_MAX),
        /// How long the breaker stays open before it lets one probe through.
        breaker_open_us: Micros = Field::millis("breaker-open-ms", "2000", 0, HOUR_MS).sliding_to(10_000),
    }
}

/// A [`Config`] put together for running.
#[derive(Clone)]
pub struct Setup {
    pub burst: u32,
    pub spread_us: Micros,
    pub rate: u32,
    pub duration_us: Micros,
    pub policy: Policy,
    pub timeout_us: Micros,
    pub extra_jitter_us: Micros,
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

impl Setup {
    pub fn new(config: &Config) -> Result<Self, Problem> {
        let setup = Self {
            burst: config.clients,
            spread_us: config.spread_us,
            rate: config.rate,
            duration_us: config.duration_us,
            policy: Policy { obey: config.obey, ..config.policy },
            timeout_us: config.timeout_us,
            extra_jitter_us: config.extra_jitter_us,
            guard: match config.guard {
                GuardKind::None => Guard::None,
                GuardKind::Budget => {
                    Guard::Budget(Budget::new(config.budget_tokens, config.budget_percent))
                }
                GuardKind::Breaker => Guard::Breaker(Breaker::new(
                    config.breaker_window,
                    duration(config.breaker_open_us),
                )),
            },
            server: ServerConfig {
                workers: config.workers,
                places: config.queue,
                service_us: config.service_us,
                drop_expired: config.drop_expired,
                outage: config.outage,
                outage_us: match config.outage {
                    Outage::None => (0, 0),
                    _ => OUTAGE.check(config.outage_start_us, config.outage_end_us)?,
                },
                retry_after_us: config.retry_after_us,
            },
        };
        setup.check_limits()?;
        Ok(setup)
    }

    /// The workers can do the stream's work faster than it arrives.
    pub fn keeps_up(&self) -> bool {
        u64::from(self.rate) * self.server.service_us < u64::from(self.server.workers) * SECOND
    }

    fn check_limits(&self) -> Result<(), Problem> {
        let clients = u64::from(self.burst) + u64::from(self.rate) * self.duration_us / SECOND;
        let attempts = u64::from(self.policy.attempts_max);
        // With a timeout shorter than the way there, one client has several requests on it.
        let at_once = attempts.min(LEG_MAX_US.div_ceil(self.timeout_us));
        let clients_max = u64::from(CLIENTS_MAX);
        let crowd =
            const { &[Config::clients.name(), Config::rate.name(), Config::duration_us.name()] };
        Problem::unless_within("clients", clients, clients_max, crowd)?;
        let load = const { &[Config::clients.name(), Config::rate.name(), ATTEMPTS.name()] };
        Problem::unless_within("requests", clients * attempts, REQUESTS_MAX, load)?;
        Problem::unless_within("requests in flight", clients * at_once, clients_max, load)
    }
}
