//! Why each client that gave up did, counted as the crowd plays.

use super::config::{ServerConfig, Setup};
use super::figures::HerdMetric;
use super::trip::{Ending, Heard, Request, Trip};
use super::without_retries::WithoutRetries;
use crate::choice;
use crate::choice::Choice;
use crate::report::{Harms, Summary};
use crate::sim::LEG_MIN_US;
use crate::time::Micros;

choice! {
    pub enum HerdCause {
        BreakerOpen = "breaker-open",
        NoBudget = "no-budget",
        /// Had nobody retried, the server would have had room for this client, and many more.
        RetryStorm = "retry-storm",
        PastDeadline = "past-deadline",

        // The attempts ran out, and the last one…
        /// …was refused or held up by the outage, or by the backlog that it left.
        Outage = "outage",
        /// …would have timed out even with no queue.
        TimeoutTooShort = "timeout-too-short",
        /// …timed out because of its time in the queue.
        QueuedTooLong = "queued-too-long",
        /// …found no room. The three that follow say more exactly why.
        Full = "full",
        NoRetry = "no-retry",
        NoWait = "no-wait",
        /// Equal waits brought clients back together, to a server that had just been idle.
        Waves = "waves",
    }
}

use HerdCause as Cause;

/// Fewer retries than this can meet by chance, however small the server.
const WAVE_MIN: u32 = 5;

/// How an attempt went. It is one byte, because it travels with its client.
#[derive(Clone, Copy, PartialEq)]
pub enum Outcome {
    Served,
    RefusedInOutage,
    RefusedInWave,
    Refused,
    TimedOutInOutage,
    TimedOutInQueue,
    TimedOutAnyway,
}

impl Outcome {
    #[inline(always)]
    pub fn is_refusal(self) -> bool {
        matches!(self, Self::RefusedInOutage | Self::RefusedInWave | Self::Refused)
    }
}

/// A stretch in which the server always has work.
#[derive(Default)]
struct Rush {
    /// How long the server was up and idle before it.
    lull_us: Micros,
    starts_us: Micros,
    ends_us: Micros,
    retries: u32,
}

pub struct Blame {
    server: ServerConfig,
    rush: Rush,
    without_retries: Option<WithoutRetries>,
    /// The shortest and the longest wait that followed the refusal of a first attempt.
    first_waits_us: (Micros, Micros),
    /// By cause: all who gave up, and those for whom there was room without retries.
    gave_up: [u64; Cause::ALL.len()],
    crowded_out: [u64; Cause::ALL.len()],
}

impl Blame {
    pub fn new(setup: &Setup, seed: u32, arrivals_us: &[u32]) -> Self {
        // Retries can only crowd out clients who are still to come, so a short burst skips this.
        let keeps_coming = setup.rate > 0 || setup.spread_us > setup.timeout_us;
        let without_retries =
            keeps_coming.then(|| WithoutRetries::new(setup, seed, arrivals_us.len()));
        Self {
            server: setup.server,
            rush: Rush::default(),
            without_retries,
            first_waits_us: (Micros::MAX, 0),
            gave_up: Default::default(),
            crowded_out: Default::default(),
        }
    }

    /// Takes every request, in order of arrival.
    #[inline(always)]
    pub fn observe(&mut self, request: Request, trip: &Trip) -> Outcome {
        if request.attempt == 0
            && let Some(without_retries) = &mut self.without_retries
        {
            without_retries.deliver(request, trip.arrives_us);
        }
        if trip.arrives_us > self.rush.ends_us {
            self.start_rush(trip.arrives_us);
        }
        self.rush.ends_us = self.rush.ends_us.max(trip.ends_us);
        self.rush.retries += u32::from(request.attempt > 0);

        match trip.heard {
            Heard::Served => Outcome::Served,
            Heard::Refused if self.met_outage(trip) => Outcome::RefusedInOutage,
            Heard::Refused if self.is_wave(trip.arrives_us) => Outcome::RefusedInWave,
            Heard::Refused => Outcome::Refused,
            Heard::TimedOut if was_late_anyway(trip) => Outcome::TimedOutAnyway,
            Heard::TimedOut if self.met_outage(trip) => Outcome::TimedOutInOutage,
            Heard::TimedOut => Outcome::TimedOutInQueue,
        }
    }

    fn start_rush(&mut self, now_us: Micros) {
        let (down_us, up_us) = self.server.outage_us;
        let out_until_us = if now_us >= down_us { up_us } else { 0 };
        let lull_us = now_us.saturating_sub(self.rush.ends_us.max(out_until_us));
        self.rush = Rush { lull_us, starts_us: now_us, ends_us: now_us, retries: 0 };
    }

    #[inline(always)]
    fn met_outage(&self, trip: &Trip) -> bool {
        trip.met_outage(&self.server)
            || self
                .without_retries
                .as_ref()
                .is_some_and(|without| without.is_behind_since_outage(trip.arrives_us))
    }

    /// Retries alone have overfilled the server, in less time than it had stood idle.
    #[inline(always)]
    fn is_wave(&self, now_us: Micros) -> bool {
        let Rush { lull_us, starts_us, retries, .. } = self.rush;
        let room = self.server.workers + self.server.places;
        retries > room.max(WAVE_MIN) && now_us - starts_us < lull_us
    }

    #[inline(always)]
    pub fn waits(&mut self, attempt: u32, outcome: Outcome, wait_us: Micros) {
        if attempt == 0 && outcome.is_refusal() {
            let (shortest_us, longest_us) = self.first_waits_us;
            self.first_waits_us = (shortest_us.min(wait_us), longest_us.max(wait_us));
        }
    }

    /// A client gives up after its attempt number `attempt` came to `last`.
    #[inline(always)]
    pub fn gives_up(&mut self, client: u32, attempt: u32, last: Outcome, ending: Ending) {
        let cause = match (ending, last) {
            (Ending::NoBudget, _) => return self.held_back(Cause::NoBudget),
            (Ending::PastDeadline, _) => Cause::PastDeadline,
            (_, Outcome::RefusedInOutage | Outcome::TimedOutInOutage) => Cause::Outage,
            (_, Outcome::TimedOutAnyway) => Cause::TimeoutTooShort,
            (_, Outcome::TimedOutInQueue) => Cause::QueuedTooLong,
            _ if attempt == 0 => Cause::NoRetry,
            (_, Outcome::RefusedInWave) => Cause::Waves,
            _ => Cause::Full,
        };
        self.gave_up[cause as usize] += 1;
        if let Some(without) = &self.without_retries {
            let found_no_room = matches!(cause, Cause::QueuedTooLong | Cause::Waves | Cause::Full);
            let crowded_out = without.served(client) || (found_no_room && without.is_serving());
            self.crowded_out[cause as usize] += u64::from(crowded_out);
        }
    }

    pub fn held_back(&mut self, guard: Cause) {
        self.gave_up[guard as usize] += 1;
    }

    pub fn harms(&self, summary: &Summary) -> Harms {
        let (shortest_us, longest_us) = self.first_waits_us;
        let equal_waits = shortest_us == longest_us;
        let is_storm = self.retries_did_harm(summary.figure(HerdMetric::Served) as u64);
        let mut harms = Harms::default();
        for &seen in Cause::ALL {
            let cause = match seen {
                Cause::Full | Cause::Waves if equal_waits && longest_us == 0 => Cause::NoWait,
                Cause::Waves if !equal_waits => Cause::Full,
                other => other,
            };
            let crowded_out = if is_storm { self.crowded_out[seen as usize] } else { 0 };
            harms.add(HerdMetric::GaveUp, Cause::RetryStorm, crowded_out);
            harms.add(HerdMetric::GaveUp, cause, self.gave_up[seen as usize] - crowded_out);
        }
        harms
    }

    /// On a busy server one client's retry often takes another's place, and nothing is lost. So
    /// retries are blamed only if doing without them would save over a tenth of the losses.
    fn retries_did_harm(&self, served: u64) -> bool {
        self.without_retries.as_ref().is_some_and(|without| {
            10 * without.served_in_all().saturating_sub(served) > self.gave_up.iter().sum::<u64>()
        })
    }
}

/// For a trip that timed out: it never queued, or the rest of it was already too long.
#[inline(always)]
fn was_late_anyway(trip: &Trip) -> bool {
    let queued_us = trip.starts_us - trip.arrives_us;
    queued_us == 0 || trip.ends_us - queued_us + LEG_MIN_US > trip.heard_us
}
