//! The provider announces each event until it hears a 2xx or its schedule runs out.

use std::cell::RefCell;
use std::rc::Rc;

use super::{
    Delivery, Endpoint, OrderEvent, OrderStatus, PROVIDER, Reply, Traffic, WebhookFact as Fact,
    clock_s,
};
use crate::actors::retrying::rolls;
use crate::retry::{Attempt, Runtime};
use crate::sim::{Route, World};
use crate::time::{duration, micros};

pub struct Provider<F> {
    world: World<F>,
    traffic: Rc<Traffic>,
    endpoint: Endpoint,
    abandoned: RefCell<Vec<(OrderEvent, Rc<Route>)>>,
}

impl<F: Clone + From<Fact> + From<Reply> + 'static> Provider<F> {
    /// Schedules every event. Each is a task of its own: none waits for the one before.
    pub fn start(world: &World<F>, traffic: &Rc<Traffic>, endpoint: &Endpoint) -> Rc<Self> {
        let provider = Rc::new(Self {
            world: world.clone(),
            traffic: traffic.clone(),
            endpoint: endpoint.clone(),
            abandoned: RefCell::default(),
        });
        for order in 1..=traffic.orders {
            for (status, route) in OrderStatus::ANNOUNCED.into_iter().zip(&traffic.routes) {
                world.spawn(provider.clone().announce(OrderEvent { order, status }, route.clone()));
            }
        }
        provider
    }

    /// Schedules one patient delivery of each event given up on, like a dashboard's "resend".
    pub fn follow_up(self: &Rc<Self>) {
        for (event, route) in self.abandoned.take() {
            let provider = self.clone();
            let patient = Route { timeout_us: self.traffic.patience_us, ..Route::clone(&route) };
            self.world.spawn(async move {
                if !provider.attempt(event, &Rc::new(patient)).await {
                    provider.note(event, Fact::Stuck { event });
                }
            });
        }
    }

    async fn announce(self: Rc<Self>, event: OrderEvent, route: Rc<Route>) {
        let Self { world, traffic, .. } = &*self;
        let happens_us = traffic.happens_us(event.order, event.status.version());
        world.sleep(happens_us).await;
        let jitter = world.luck.of("jitter").of(route.request.name);
        let runtime = Runtime {
            now: || duration(world.now_us()),
            roll: rolls(jitter, event.order),
            sleep: |wait| {
                self.note(event, Fact::Waits { wait_us: micros(wait) });
                world.sleep(micros(wait))
            },
        };
        let attempt = |_| async {
            if self.attempt(event, &route).await {
                Attempt::Success(())
            } else {
                Attempt::retry(())
            }
        };
        if let Err(failure) = traffic.policy.run(runtime, attempt).await {
            self.abandoned.borrow_mut().push((event, route));
            self.note(event, Fact::GaveUp { event, stop: failure.stop });
        }
    }

    /// Unlike an API's client, a provider counts anything but a 2xx as worth another try.
    async fn attempt(&self, event: OrderEvent, route: &Rc<Route>) -> bool {
        // Signed afresh, so that an honest retry is never taken for a replay.
        let delivery = Delivery::signed(event, clock_s(self.world.now_us()));
        let endpoint = self.endpoint.clone();
        let serve = move |_| endpoint(delivery.clone());
        let reply =
            self.world.call(route, event.order, Fact::Deliver { event }.into(), serve).await;
        let accepted = matches!(reply, Some(Reply(200..=299)));
        if accepted {
            self.note(event, Fact::Acknowledged { event });
        } else if reply.is_none() {
            self.note(event, Fact::TimedOut { event });
        }
        accepted
    }

    fn note(&self, event: OrderEvent, fact: Fact) {
        self.world.note(PROVIDER, event.order, fact.into());
    }
}
