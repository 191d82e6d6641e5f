//! Everything but the clients: the network, the server and the record of what happened.
//!
//! Whoever plays the clients, this lab's own or code written by a learner, makes four calls:
//! [`Environment::enter`] once, [`Environment::arrival_us`] and then [`Environment::deliver`] for each request, and
//! [`Environment::leave`] once. Only `deliver` must come in order of time.

use super::config::{Outage, ServerConfig, Setup};
use super::figures::Figures;
use super::picture::Picture;
use super::recovery::{Recovery, had_time_to_recover};
use super::server::{Handling, Server};
use super::trip::{Ending, Heard, Request, Trip};
use crate::report::{Report, Summary};
use crate::sim::{LEG_MAX_US, LEG_MIN_US, Luck};
use crate::time::{Micros, SECOND};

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
    setup: Setup,
    seed: u32,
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
            setup: setup.clone(),
            seed,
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
        self.figures.enter(client, at_us);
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
        self.figures.leave(client, entered_us, at_us, ending);
        if let Some(picture) = &mut self.picture {
            picture.leave(client, at_us, ending);
        }
    }

    pub fn summary(&self) -> Summary {
        self.figures.summary(self.recovery())
    }

    /// # Panics
    /// Unless the environment is [`Self::filmed`].
    pub fn report(&self) -> Report {
        let (picture, recovery) = (self.picture.as_ref(), self.recovery());
        let shown = recovery.filter(|_| had_time_to_recover(&self.setup));
        picture.expect("a filmed environment").report(self.figures.summary(recovery), shown)
    }

    /// `None` without a stream of clients to show how the server ended up.
    fn recovery(&self) -> Option<Recovery> {
        let (arrived, prompt) = (self.figures.stream_end.len() as u32, self.figures.prompt);
        let on_a_good_day = || self.served_undisturbed(&self.figures.stream_end);
        (arrived > 0).then(|| Recovery::judge(&self.setup, arrived, prompt, on_a_good_day))
    }

    /// How many of these clients an idle server with no outage serves at their first attempt.
    fn served_undisturbed(&self, clients: &[(u32, Micros)]) -> u32 {
        let server = ServerConfig { outage: Outage::None, ..self.setup.server };
        let mut undisturbed = Self::new(&Setup { server, ..self.setup.clone() }, self.seed);
        let request = |&(client, sent_us): &(u32, Micros)| {
            let expires_us = sent_us + self.setup.timeout_us;
            (
                Request { client, attempt: 0, sent_us, expires_us },
                self.arrival_us(client, 0, sent_us),
            )
        };
        let mut requests: Vec<_> = clients.iter().map(request).collect();
        requests.sort_unstable_by_key(|&(request, arrives_us)| (arrives_us, request.client));
        let trips =
            requests.into_iter().map(|(request, at_us)| undisturbed.deliver(request, at_us));
        trips.filter(|trip| trip.heard == Heard::Served).count() as u32
    }
}
