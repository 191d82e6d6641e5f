//! What the page draws of a herd. Its size does not depend on the size of the crowd.

use serde::Serialize;
use tsify::Tsify;

use super::config::{Guard, GuardKind, Outage, ServerConfig, Setup};
use super::figures::BIN_US;
use super::recovery::Recovery;
use super::server::Handling;
use super::trip::{Ending, Trip};
use crate::choice;
use crate::choice::Choice;
use crate::report::{Report, Summary, Timeline, to_json};
use crate::retry::Circuit;
use crate::time::Micros;

const SAMPLE_CLIENTS_MAX: u32 = 600;
const SAMPLE_TRIPS_MAX: u32 = 12_000;
const LOAD_BINS_MAX: usize = 3_000;
const COUNTER_BINS_MAX: usize = 2_048;
const COUNTER_BIN_US: Micros = 256;

choice! {
    /// What the playback follows over time. Some are also figures of the summary.
    enum Counter {
        Clients = "clients",
        Served = "served",
        GaveUp = "gaveUp",
        Requests = "requests",
        Wasted = "wasted",
        Queued = "queued",
        Busy = "busy",
        RetryPeak = "retryPeak",
        /// A budget's hundredths of a token, or a breaker's state: 0 closed, 1 half open, 2 open.
        Guard = "guard",
    }
}

enum Load {
    First,
    Retries,
    Useful,
    Wasted,
}

#[derive(Clone, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct SampledClient {
    /// Counted from 1.
    id: u32,
    enters_us: Micros,
    leaves_us: Micros,
    /// Absent for a client, driven from outside, that never finished.
    ending: Option<Ending>,
    /// In the order sent.
    trips: Vec<Trip>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct HerdDetail<'a> {
    /// Absent if there was nothing to recover from, or no time to do so.
    #[tsify(optional)]
    #[serde(skip_serializing_if = "Option::is_none")]
    recovery: Option<Recovery>,
    /// Clients keep arriving, instead of all coming at once.
    steady: bool,
    guard: GuardKind,
    workers: u32,
    places: u32,
    outage: Outage,
    outage_us: (Micros, Micros),
    /// This and the four lists are per 100 ms. In a long run, a bin holds the mean of several.
    capacity: f64,
    bin_us: Micros,
    first: Vec<f64>,
    retries: Vec<f64>,
    useful: Vec<f64>,
    wasted: Vec<f64>,
    /// The sample is one client in this many.
    stride: u32,
    #[tsify(type = "SampledClient[]")]
    sample: &'a [SampledClient],
}

pub struct Picture {
    setup: Setup,
    counters: Timeline<{ Counter::ALL.len() }, COUNTER_BIN_US>,
    load: Timeline<4, BIN_US>,
    guard_level: i32,
    retry_peak: u32,
    stride: u32,
    sample: Vec<SampledClient>,
    end_us: Micros,
}

impl Picture {
    pub fn new(setup: &Setup, clients: u32) -> Self {
        let sample_max = SAMPLE_CLIENTS_MAX.min(SAMPLE_TRIPS_MAX / setup.policy.attempts_max);
        let stride = clients.div_ceil(sample_max).max(1);
        let unseen = |index| SampledClient {
            id: index * stride + 1,
            enters_us: 0,
            leaves_us: 0,
            ending: None,
            trips: Vec::new(),
        };
        let mut picture = Self {
            setup: setup.clone(),
            counters: Timeline::new(COUNTER_BINS_MAX),
            load: Timeline::new(LOAD_BINS_MAX),
            guard_level: 0,
            retry_peak: 0,
            stride,
            sample: (0..clients.div_ceil(stride)).map(unseen).collect(),
            end_us: 0,
        };
        picture.guard(&setup.guard, 0);
        picture
    }

    pub fn enter(&mut self, client: u32, at_us: Micros) {
        self.count(Counter::Clients, at_us, 1);
        if let Some(sampled) = self.sampled(client) {
            sampled.enters_us = at_us;
        }
    }

    pub fn trip(&mut self, client: u32, attempt: u32, trip: Trip, retry_peak: u32) {
        if std::mem::replace(&mut self.retry_peak, retry_peak) < retry_peak {
            self.count(Counter::RetryPeak, trip.arrives_us, 1);
        }
        self.count(Counter::Requests, trip.sent_us, 1);
        let kind = if attempt == 0 { Load::First } else { Load::Retries };
        self.load.add(kind as usize, trip.arrives_us, 1);
        if trip.starts_us > trip.arrives_us {
            self.count(Counter::Queued, trip.arrives_us, 1);
            self.count(Counter::Queued, trip.starts_us, -1);
        }
        if trip.handling == Handling::Worked {
            self.count(Counter::Busy, trip.starts_us, 1);
            self.count(Counter::Busy, trip.ends_us, -1);
            self.count(Counter::Wasted, trip.ends_us, trip.is_wasted().into());
            let kind = if trip.is_wasted() { Load::Wasted } else { Load::Useful };
            self.load.add(kind as usize, trip.ends_us, 1);
        }
        self.end_us = self.end_us.max(trip.ends_us);
        if let Some(SampledClient { trips, .. }) = self.sampled(client) {
            trips.insert(trips.partition_point(|earlier| earlier.sent_us <= trip.sent_us), trip);
        }
    }

    pub fn leave(&mut self, client: u32, at_us: Micros, ending: Ending) {
        let counter = if ending == Ending::Served { Counter::Served } else { Counter::GaveUp };
        self.count(counter, at_us, 1);
        self.end_us = self.end_us.max(at_us);
        if let Some(sampled) = self.sampled(client) {
            (sampled.leaves_us, sampled.ending) = (at_us, Some(ending));
        }
    }

    /// In order of time.
    pub fn guard(&mut self, guard: &Guard, at_us: Micros) {
        let level = match guard {
            Guard::None => 0,
            Guard::Budget(budget) => budget.token_hundredths() as i32,
            Guard::Breaker(breaker) => match breaker.circuit() {
                Circuit::Closed => 0,
                Circuit::HalfOpen => 1,
                Circuit::Open { .. } => 2,
            },
        };
        self.count(Counter::Guard, at_us, level - self.guard_level);
        self.guard_level = level;
    }

    pub fn report(&self, summary: Summary, recovery: Option<Recovery>) -> Report {
        let ServerConfig { workers, places, outage, outage_us, service_us, .. } = self.setup.server;
        let detail = HerdDetail {
            recovery,
            steady: self.setup.rate > 0,
            guard: match self.setup.guard {
                Guard::None => GuardKind::None,
                Guard::Budget(_) => GuardKind::Budget,
                Guard::Breaker(_) => GuardKind::Breaker,
            },
            workers,
            places,
            outage,
            outage_us,
            capacity: f64::from(workers) * BIN_US as f64 / service_us as f64,
            bin_us: self.load.bin_us(),
            first: self.load.rates(Load::First as usize),
            retries: self.load.rates(Load::Retries as usize),
            useful: self.load.rates(Load::Useful as usize),
            wasted: self.load.rates(Load::Wasted as usize),
            stride: self.stride,
            sample: &self.sample,
        };
        let series = |&counter| self.counters.series(counter as usize, counter, self.end_us);
        let mut series: Vec<_> = Counter::ALL.iter().map(series).collect();
        if let Guard::Budget(full) = &self.setup.guard {
            // The one counter that does not start from zero.
            let tokens = &mut series[Counter::Guard as usize];
            tokens.at_us.insert(0, 0);
            tokens.values.insert(0, full.token_hundredths() as f64);
        }
        Report::new(summary, series, self.end_us, to_json(&detail))
    }

    #[inline(always)]
    fn count(&mut self, counter: Counter, at_us: Micros, amount: i32) {
        self.counters.add(counter as usize, at_us, amount);
    }

    #[inline(always)]
    fn sampled(&mut self, client: u32) -> Option<&mut SampledClient> {
        let index = client.is_multiple_of(self.stride).then(|| client / self.stride)?;
        self.sample.get_mut(index as usize)
    }
}
