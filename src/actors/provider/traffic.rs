//! What the provider and the forger do, whoever receives it.

use std::rc::Rc;

use crate::retry::Policy;
use crate::sim::Route;
use crate::time::Micros;

pub struct Traffic {
    pub orders: u32,
    pub spread_us: Micros,
    /// Between the events of one order.
    pub gap_us: Micros,
    /// One for each event of an order.
    pub routes: Vec<Rc<Route>>,
    pub policy: Policy,
    pub tamper: f64,
    pub replay: f64,
    pub follow_up: bool,
    /// How long the follow-up waits for its answer.
    pub patience_us: Micros,
}

impl Traffic {
    /// When an order's event with this version happens. Version 0 is the start of its story.
    pub fn happens_us(&self, order: u32, version: u64) -> Micros {
        self.spread_us * u64::from(order - 1) / u64::from(self.orders) + self.gap_us * version
    }
}
