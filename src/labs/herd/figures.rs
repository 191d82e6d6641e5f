//! The summary of a herd, counted as it runs.

use super::config::Setup;
use super::recovery::{Recovery, closing_us, is_nearly_all};
use super::server::Handling;
use super::trip::{Ending, Trip};
use crate::choice;
use crate::report::Summary;
use crate::time::{MILLISECOND, Micros};

choice! {
    pub enum HerdMetric {
        Clients = "clients",
        Served = "served",
        GaveUp = "gaveUp",
        Requests = "requests",
        RetryPeak = "retryPeak",
        Wasted = "wasted",
        Recovered = "recovered",
        Dropped = "dropped",
        HeldBack = "heldBack",
        Latecomers = "latecomers",
        LastServedMs = "lastServedMs",
    }
}

use HerdMetric as Metric;

/// Load is counted in bins this wide. Bins of a second would hide jitter entirely.
pub const BIN_US: Micros = 100 * MILLISECOND;

#[derive(Default)]
pub struct Figures {
    closing_us: std::ops::Range<Micros>,
    timeout_us: Micros,
    /// Clients from this number on belong to the stream.
    burst: u32,
    clients: u32,
    served: u32,
    gave_up: u32,
    held_back: u32,
    requests: u32,
    wasted: u32,
    dropped: u32,
    last_served_us: Micros,
    bin_ends_us: Micros,
    retries_in_bin: u32,
    pub retry_peak: u32,
    latecomers: u32,
    /// The latecomers who belong to the stream, and when each arrived.
    pub stream_end: Vec<(u32, Micros)>,
    /// How many of those were served within one timeout.
    pub prompt: u32,
}

impl Figures {
    pub fn new(setup: &Setup) -> Self {
        let &Setup { timeout_us, burst, .. } = setup;
        Self { closing_us: closing_us(setup), timeout_us, burst, ..Self::default() }
    }

    #[inline(always)]
    pub fn enter(&mut self, client: u32, at_us: Micros) {
        self.clients += 1;
        self.latecomers += u32::from(self.closing_us.contains(&at_us));
        if self.ends_the_stream(client, at_us) {
            self.stream_end.push((client, at_us));
        }
    }

    #[inline(always)]
    fn ends_the_stream(&self, client: u32, entered_us: Micros) -> bool {
        client >= self.burst && self.closing_us.contains(&entered_us)
    }

    /// In order of arrival.
    #[inline(always)]
    pub fn trip(&mut self, attempt: u32, trip: &Trip) {
        self.requests += 1;
        self.wasted += u32::from(trip.is_wasted());
        self.dropped += u32::from(trip.handling == Handling::Dropped);
        if trip.arrives_us >= self.bin_ends_us {
            self.bin_ends_us = (trip.arrives_us / BIN_US + 1) * BIN_US;
            self.retries_in_bin = 0;
        }
        self.retries_in_bin += u32::from(attempt > 0);
        self.retry_peak = self.retry_peak.max(self.retries_in_bin);
    }

    #[inline(always)]
    pub fn leave(&mut self, client: u32, entered_us: Micros, at_us: Micros, ending: Ending) {
        if ending != Ending::Served {
            self.gave_up += 1;
            self.held_back += u32::from(matches!(ending, Ending::NoBudget | Ending::BreakerOpen));
            return;
        }
        self.served += 1;
        self.last_served_us = self.last_served_us.max(at_us);
        if self.ends_the_stream(client, entered_us) && at_us - entered_us <= self.timeout_us {
            self.prompt += 1;
        }
    }

    pub fn summary(&self, recovery: Option<Recovery>) -> Summary {
        // A burst has no stream to show how the server ended up, so everyone is asked.
        let recovered =
            recovery.map_or(is_nearly_all(self.served, self.clients), |stream| stream.recovered);
        Summary::partial(&[
            (Metric::Clients, self.clients.into()),
            (Metric::Served, self.served.into()),
            (Metric::GaveUp, self.gave_up.into()),
            (Metric::Requests, self.requests.into()),
            (Metric::RetryPeak, self.retry_peak.into()),
            (Metric::Wasted, self.wasted.into()),
            (Metric::Recovered, u32::from(recovered).into()),
            (Metric::Dropped, self.dropped.into()),
            (Metric::HeldBack, self.held_back.into()),
            (Metric::Latecomers, self.latecomers.into()),
            (Metric::LastServedMs, self.last_served_us as f64 / MILLISECOND as f64),
        ])
    }
}
