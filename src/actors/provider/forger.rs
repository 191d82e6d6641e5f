//! The forger has seen genuine deliveries and knows the receiver's address, but not the secret.

use super::{
    Delivery, Endpoint, FORGER, OrderEvent, OrderStatus, RECEIVER, Reply, START_S, Traffic,
    WebhookFact as Fact, clock_s,
};
use crate::sim::{LEG_MIN_US, World};
use crate::time::Micros;

/// Older than any id that a receiver still remembers.
pub const CAPTURE_AGE_S: u64 = 30 * 24 * 3_600;

/// Schedules a replay before some orders' first event, and a forgery after some orders' last.
pub fn start_forger<F: Clone + From<Fact> + From<Reply> + 'static>(
    world: &World<F>,
    traffic: &Traffic,
    endpoint: &Endpoint,
) {
    let send = |at_us, fact, delivery| {
        world.spawn(intrude(world.clone(), endpoint.clone(), at_us, fact, delivery));
    };
    let events = traffic.routes.len();
    for order in 1..=traffic.orders {
        if world.luck.of("replay").roll(order, 1) < traffic.replay {
            let event = OrderEvent { order, status: OrderStatus::Placed };
            let captured = Delivery::signed(event, START_S - CAPTURE_AGE_S);
            send(traffic.happens_us(order, 0), Fact::Replay { event }, captured);
        }
        if world.luck.of("tamper").roll(order, 1) < traffic.tamper {
            let at_us = traffic.happens_us(order, events as u64 + 1);
            let last = OrderEvent { order, status: OrderStatus::ANNOUNCED[events - 1] };
            let event = OrderEvent { order, status: OrderStatus::Refunded };
            let forged = Delivery::signed(last, clock_s(at_us)).tampered(event);
            send(at_us, Fact::Tamper { event }, forged);
        }
    }
}

async fn intrude<F: Clone + From<Fact> + From<Reply> + 'static>(
    world: World<F>,
    endpoint: Endpoint,
    at_us: Micros,
    fact: Fact,
    delivery: Delivery,
) {
    let order = delivery.event.order;
    world.sleep(at_us).await;
    world.carry(FORGER, RECEIVER, order, LEG_MIN_US, fact.into()).await;
    let reply = endpoint(delivery).await;
    world.carry(RECEIVER, FORGER, order, LEG_MIN_US, reply.into()).await;
}
