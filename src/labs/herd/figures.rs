//! The summary of a herd, counted as it runs.

use super::config::Config;
use super::environment::{Ending, Trip};
use super::server::Handling;
use crate::labs::Summary;
use crate::time::{MILLISECOND, Micros, SECOND};

/// Load is counted in bins this wide. Bins of a second would hide jitter entirely.
pub const BIN_US: Micros = 100 * MILLISECOND;
/// Recovery is judged on those who arrive this close to the end of the stream.
pub const CLOSING_US: Micros = 10 * SECOND;

#[derive(Default)]
pub struct Figures {
    closing_us: std::ops::Range<Micros>,
    timeout_us: Micros,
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
    latecomers_served_promptly: u32,
}

impl Figures {
    pub fn new(config: &Config) -> Self {
        let closing_us = config.duration_us.saturating_sub(CLOSING_US)..config.duration_us;
        Self { closing_us, timeout_us: config.timeout_us, ..Self::default() }
    }

    #[inline(always)]
    pub fn enter(&mut self, at_us: Micros) {
        self.clients += 1;
        self.latecomers += u32::from(self.closing_us.contains(&at_us));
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
    pub fn leave(&mut self, entered_us: Micros, at_us: Micros, ending: Ending) {
        if ending != Ending::Served {
            self.gave_up += 1;
            self.held_back += u32::from(matches!(ending, Ending::NoBudget | Ending::BreakerOpen));
            return;
        }
        self.served += 1;
        self.last_served_us = self.last_served_us.max(at_us);
        if self.closing_us.contains(&entered_us) && at_us - entered_us <= self.timeout_us {
            self.latecomers_served_promptly += 1;
        }
    }

    pub fn summary(&self) -> Summary {
        // A burst has no latecomers to show how the server ended up, so everyone is asked.
        let (served, judged) = match self.latecomers {
            0 => (self.served, self.clients),
            latecomers => (self.latecomers_served_promptly, latecomers),
        };
        let recovered = judged > 0 && 10 * served >= 9 * judged;
        Summary(vec![
            ("clients", self.clients.into()),
            ("served", self.served.into()),
            ("gaveUp", self.gave_up.into()),
            ("requests", self.requests.into()),
            ("retryPeak", self.retry_peak.into()),
            ("wasted", self.wasted.into()),
            ("recovered", u32::from(recovered).into()),
            ("dropped", self.dropped.into()),
            ("heldBack", self.held_back.into()),
            ("latecomers", self.latecomers.into()),
            ("lastServedMs", self.last_served_us as f64 / MILLISECOND as f64),
        ])
    }
}
