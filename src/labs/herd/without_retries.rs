//! A second server, with the same luck, that receives only the first attempts. What goes wrong
//! here too is not the fault of the retries.

use super::config::Setup;
use super::environment::Environment;
use super::trip::{Heard, Request};
use crate::time::Micros;

pub struct WithoutRetries {
    setup: Setup,
    environment: Environment,
    /// By client.
    served: Vec<bool>,
    /// When the latest request arrived, and the latest that was served.
    now_us: Micros,
    served_us: Option<Micros>,
    /// When its queue will be empty, if it has served nobody who came since the outage struck.
    backlog_us: Option<Micros>,
}

impl WithoutRetries {
    pub fn new(setup: &Setup, seed: u32, clients: usize) -> Self {
        Self {
            setup: setup.clone(),
            environment: Environment::new(setup, seed),
            served: vec![false; clients],
            now_us: 0,
            served_us: None,
            backlog_us: None,
        }
    }

    #[inline(never)]
    pub fn deliver(&mut self, request: Request, arrives_us: Micros) {
        let trip = self.environment.deliver(request, arrives_us);
        self.now_us = arrives_us;
        if trip.heard == Heard::Served {
            self.served[request.client as usize] = true;
            (self.served_us, self.backlog_us) = (Some(arrives_us), None);
        } else if self.backlog_us.is_some() || trip.met_outage(&self.setup.server) {
            self.backlog_us = self.backlog_us.max(Some(trip.starts_us));
        }
    }

    /// It is large enough for its stream, but is still working off what the outage left.
    pub fn is_behind_since_outage(&self, now_us: Micros) -> bool {
        self.backlog_us.is_some_and(|until_us| now_us < until_us) && self.setup.keeps_up()
    }

    pub fn served(&self, client: u32) -> bool {
        self.served[client as usize]
    }

    pub fn served_in_all(&self) -> u64 {
        self.served.iter().filter(|&&served| served).count() as u64
    }

    /// It has served someone within the last timeout.
    pub fn is_serving(&self) -> bool {
        self.served_us.is_some_and(|served_us| self.now_us - served_us <= self.setup.timeout_us)
    }
}
