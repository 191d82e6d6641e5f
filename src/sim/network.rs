//! Messages between lanes, and what faults do to them.

use std::rc::Rc;

use super::{Fault, Lane, Mailbox, Risks, Shape, Site, World};
use crate::time::{MILLISECOND, Micros, between};

/// One way across the network takes anything between these two.
pub const LEG_MIN_US: Micros = 15 * MILLISECOND;
pub const LEG_MAX_US: Micros = 25 * MILLISECOND;

const COPY_LAG_US: Micros = 40 * MILLISECOND;

/// One direction of an unreliable connection.
#[derive(Clone, Debug)]
pub struct Leg {
    /// The name of its fault sites.
    pub name: &'static str,
    pub from: Lane,
    pub to: Lane,
    pub risks: Risks,
}

#[derive(Clone, Debug)]
pub struct Route {
    pub request: Leg,
    pub reply: Leg,
    /// A reply that comes later than this is ignored.
    pub timeout_us: Micros,
}

impl<F: Clone + 'static> World<F> {
    /// Sends `request` and waits for a reply, or gives `None` at the timeout.
    ///
    /// `serve` runs as a task of its own for each copy that arrives, whether or not anyone is
    /// still waiting. It is given the request's site, by which to key its own draws.
    pub async fn call<Reply, Serving>(
        &self,
        route: &Rc<Route>,
        subject: u32,
        request: F,
        serve: impl Fn(Site) -> Serving + 'static,
    ) -> Option<Reply>
    where
        Reply: Clone + Into<F> + 'static,
        Serving: Future<Output = Reply> + 'static,
    {
        let replies = Mailbox::new(self);
        let site = self.next_site(route.request.name, subject);
        let transits_us = self.send(&route.request, site, route.timeout_us, request);
        let serve = Rc::new(serve);
        for (copies, transit_us) in transits_us.into_iter().enumerate() {
            let (world, route, serve, replies) =
                (self.clone(), route.clone(), serve.clone(), replies.clone());
            let site = Site { copy: copies > 0, ..site };
            self.spawn(async move {
                world.sleep(transit_us).await;
                let reply = serve(site).await;
                let site = Site { name: route.reply.name, ..site };
                let transits_us =
                    world.send(&route.reply, site, route.timeout_us, reply.clone().into());
                if let Some(&transit_us) = transits_us.first() {
                    world.sleep(transit_us).await;
                    replies.send(reply);
                }
            });
        }
        replies.receive_within(route.timeout_us).await
    }

    /// Puts a message on the wire and says how long each copy takes: none if it is lost, two if it
    /// is duplicated. A delay is measured against `timeout_us`.
    pub fn send(&self, leg: &Leg, site: Site, timeout_us: Micros, fact: F) -> Vec<Micros> {
        let point = self.decide(site, &leg.risks);
        let normal_us = between(LEG_MIN_US, LEG_MAX_US, site.roll(self.luck, "leg"));
        let transits_us = transits_us(point.fault, normal_us, timeout_us);
        let shape = |transit_us: Micros, copy| Shape::Message {
            to: leg.to,
            arrives_us: self.now_us() + transit_us,
            copy,
        };
        let first_us = transits_us.first().copied().unwrap_or(normal_us);
        self.record(
            leg.from,
            site.subject,
            shape(first_us, false),
            Some(fact.clone()),
            Some(point),
        );
        if let Some(&copy_us) = transits_us.get(1) {
            self.record(leg.from, site.subject, shape(copy_us, true), Some(fact), None);
        }
        transits_us
    }

    /// Carries a message over a connection that never fails, and waits until it has arrived.
    pub async fn carry(&self, from: Lane, to: Lane, subject: u32, transit_us: Micros, fact: F) {
        let shape = Shape::Message { to, arrives_us: self.now_us() + transit_us, copy: false };
        self.record(from, subject, shape, Some(fact), None);
        self.sleep(transit_us).await;
    }
}

fn transits_us(fault: Option<Fault>, normal_us: Micros, timeout_us: Micros) -> Vec<Micros> {
    match fault {
        None => vec![normal_us],
        Some(Fault::Lose | Fault::Crash | Fault::WalkAway) => vec![],
        Some(Fault::Delay) => vec![normal_us + timeout_us + timeout_us / 2],
        Some(Fault::Reorder) => vec![normal_us + timeout_us / 2],
        Some(Fault::Duplicate) => vec![normal_us, normal_us + COPY_LAG_US],
    }
}
