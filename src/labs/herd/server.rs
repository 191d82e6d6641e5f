//! Workers behind a first-in, first-out queue.
//!
//! Nobody overtakes, so what becomes of a request is settled the moment it arrives: it starts when
//! the first worker is free of all that came before. The server needs no events of its own.

use super::config::{DropExpired, Outage, ServerConfig};
use crate::choice;
use crate::sim::{LEG_MAX_US, Wheel};
use crate::time::Micros;

choice! {
    pub enum Handling {
        /// A 503, at once and at no cost.
        Refused = "refused",
        /// Thrown away, unanswered, when its turn came.
        Dropped = "dropped",
        Worked = "worked",
    }
}

/// A request's time at the server.
#[derive(Clone, Copy)]
pub struct Visit {
    pub handling: Handling,
    /// When it leaves the queue.
    pub starts_us: Micros,
    pub ends_us: Micros,
}

pub struct Server {
    config: ServerConfig,
    /// When the first worker is free, and when each of the others is.
    free_us: Micros,
    others_free: Wheel<()>,
    /// When each place in the queue is free.
    places_free_us: Vec<Micros>,
    next_place: usize,
}

impl ServerConfig {
    /// The shortest and the longest piece of work: 20% either side of the mean.
    pub fn service_span_us(&self) -> (Micros, Micros) {
        (self.service_us - self.service_us / 5, self.service_us + self.service_us / 5)
    }
}

impl Server {
    pub fn new(config: ServerConfig) -> Self {
        let mut others_free = Wheel::with_capacity(config.workers as usize);
        (1..config.workers).for_each(|_| others_free.push(0, ()));
        Self {
            config,
            free_us: 0,
            others_free,
            places_free_us: vec![0; config.places as usize],
            next_place: 0,
        }
    }

    /// Takes requests in order of arrival. The client waits until `expires_us`.
    #[inline(always)]
    pub fn receive(
        &mut self,
        now_us: Micros,
        expires_us: Micros,
        service_us: impl FnOnce() -> Micros,
    ) -> Visit {
        let refusal = Visit { handling: Handling::Refused, starts_us: now_us, ends_us: now_us };
        let (down_us, up_us) = self.config.outage_us;
        let mut starts_us = now_us.max(self.free_us);
        match self.config.outage {
            Outage::Refuse if (down_us..up_us).contains(&now_us) => return refusal,
            Outage::Freeze if (down_us..up_us).contains(&starts_us) => starts_us = up_us,
            _ => {}
        }

        let waits = starts_us > now_us;
        if waits {
            // Places are taken in turn, so the queue is full if the next one is still in use.
            match self.places_free_us.get_mut(self.next_place) {
                Some(free_us) if *free_us <= now_us => *free_us = starts_us,
                _ => return refusal,
            }
            self.next_place += 1;
            if self.next_place == self.places_free_us.len() {
                self.next_place = 0;
            }
        }

        let worthless = match self.config.drop_expired {
            DropExpired::Off => false,
            DropExpired::Early if waits => {
                starts_us + self.config.service_span_us().1 + LEG_MAX_US > expires_us
            }
            DropExpired::On | DropExpired::Early => starts_us >= expires_us,
        };
        if worthless {
            return Visit { handling: Handling::Dropped, starts_us, ends_us: starts_us };
        }
        let ends_us = starts_us + service_us();
        self.others_free.push(ends_us, ());
        self.free_us = self.others_free.pop().map_or(ends_us, |(at_us, ())| at_us);
        Visit { handling: Handling::Worked, starts_us, ends_us }
    }
}
