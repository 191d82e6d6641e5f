//! Everything but the clients: the network, the server and the record of what happened.
//!
//! Whoever plays the clients, this lab's own or code written by a learner, makes four calls:
//! [`Environment::enter`] once, [`Environment::arrival_us`] and then [`Environment::deliver`] for each request, and
//! [`Environment::leave`] once. Only `deliver` must come in order of time.

use serde::Serialize;
use tsify::Tsify;

use super::config::Setup;
use super::figures::Figures;
use super::picture::Picture;
use super::server::{Handling, Server};
use crate::choice;
use crate::report::{Report, Summary};
use crate::sim::{LEG_MAX_US, LEG_MIN_US, Luck};
use crate::time::{Micros, SECOND};

choice! {
    /// What a client learns of an attempt.
    pub enum Heard {
        Served = "served",
        Refused = "refused",
        TimedOut = "timed-out",
    }
}

choice! {
    /// How a client's story ends.
    pub enum Ending {
        Served = "served",
        OutOfAttempts = "out-of-attempts",
        PastDeadline = "past-deadline",
        NoBudget = "no-budget",
        BreakerOpen = "breaker-open",
    }
}

#[derive(Clone, Copy)]
pub struct Request {
    /// An index into [`arrivals_us`].
    pub client: u32,
    /// Counted from 0.
    pub attempt: u32,
    pub sent_us: Micros,
    /// When the client stops waiting: `Micros::MAX` if it never does.
    pub expires_us: Micros,
}

/// One request, from start to finish.
#[derive(Clone, Copy, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Trip {
    pub sent_us: Micros,
    pub arrives_us: Micros,
    /// When it leaves the queue.
    pub starts_us: Micros,
    pub ends_us: Micros,
    pub handling: Handling,
    pub heard_us: Micros,
    pub heard: Heard,
}

impl Trip {
    /// Work whose answer nobody was left to hear.
    #[inline(always)]
    pub fn is_wasted(&self) -> bool {
        self.handling == Handling::Worked && self.heard != Heard::Served
    }
}

/// When each client arrives: first the burst, then the steady stream.
pub fn arrivals_us(setup: &Setup, seed: u32) -> Vec<u32> {
    let (burst, stream) = (Luck::new(seed).of("burst"), Luck::new(seed).of("stream"));
    let arrival_us = |client| burst.within(0, setup.spread_us, client, 0) as u32;
    let mut arrivals_us: Vec<u32> = (0..setup.burst).map(arrival_us).collect();
    if setup.rate > 0 {
        let mean_gap_us = SECOND as f64 / f64::from(setup.rate);
        let mut at_us = 0.0;
        for nth in 0.. {
            at_us -= mean_gap_us * libm::log(1.0 - stream.roll(nth, 0));
            if at_us >= setup.duration_us as f64 {
                break;
            }
            arrivals_us.push(at_us as u32);
        }
    }
    arrivals_us
}

pub struct Environment {
    server: Server,
    service_span_us: (Micros, Micros),
    way_there: Luck,
    way_back: Luck,
    service: Luck,
    figures: Figures,
    pub(super) picture: Option<Picture>,
}

impl Environment {
    /// Keeps only what [`Self::summary`] needs.
    pub fn new(setup: &Setup, seed: u32) -> Self {
        let luck = Luck::new(seed);
        Self {
            server: Server::new(setup.server),
            service_span_us: setup.server.service_span_us(),
            way_there: luck.of("request"),
            way_back: luck.of("response"),
            service: luck.of("service"),
            figures: Figures::new(setup),
            picture: None,
        }
    }

    /// Also keeps what [`Self::report`] needs, for a crowd of `clients`.
    pub fn filmed(setup: &Setup, seed: u32, clients: u32) -> Self {
        Self { picture: Some(Picture::new(setup, clients)), ..Self::new(setup, seed) }
    }

    #[inline(always)]
    pub fn enter(&mut self, client: u32, at_us: Micros) {
        self.figures.enter(at_us);
        if let Some(picture) = &mut self.picture {
            picture.enter(client, at_us);
        }
    }

    /// When a request sent at `sent_us` reaches the server.
    #[inline(always)]
    pub fn arrival_us(&self, client: u32, attempt: u32, sent_us: Micros) -> Micros {
        sent_us + self.way_there.within(LEG_MIN_US, LEG_MAX_US, client, attempt)
    }

    /// Hands the server a request at its [`Self::arrival_us`], and tells what will come of it.
    #[inline(always)]
    pub fn deliver(&mut self, request: Request, arrives_us: Micros) -> Trip {
        let Request { client, attempt, sent_us, expires_us } = request;
        let (shortest_us, longest_us) = self.service_span_us;
        let service_us = || self.service.within(shortest_us, longest_us, client, attempt);
        let visit = self.server.receive(arrives_us, expires_us, service_us);
        let back_us = visit.ends_us + self.way_back.within(LEG_MIN_US, LEG_MAX_US, client, attempt);
        let (heard, heard_us) = match visit.handling {
            Handling::Worked if back_us <= expires_us => (Heard::Served, back_us),
            Handling::Refused if back_us <= expires_us => (Heard::Refused, back_us),
            _ => (Heard::TimedOut, expires_us),
        };
        let (starts_us, ends_us, handling) = (visit.starts_us, visit.ends_us, visit.handling);
        let trip = Trip { sent_us, arrives_us, starts_us, ends_us, handling, heard_us, heard };
        self.figures.trip(attempt, &trip);
        if let Some(picture) = &mut self.picture {
            picture.trip(client, attempt, trip, self.figures.retry_peak);
        }
        trip
    }

    #[inline(always)]
    pub fn leave(&mut self, client: u32, entered_us: Micros, at_us: Micros, ending: Ending) {
        self.figures.leave(entered_us, at_us, ending);
        if let Some(picture) = &mut self.picture {
            picture.leave(client, at_us, ending);
        }
    }

    pub fn summary(&self) -> Summary {
        self.figures.summary()
    }

    /// # Panics
    /// Unless the environment is [`Self::filmed`].
    pub fn report(&self) -> Report {
        self.picture.as_ref().expect("a filmed environment").report(self.summary())
    }
}
