//! The learner is the provider and the forger. Each move sends one webhook to the webhook lab's
//! receiver, behind which a shop ships a parcel whenever it applies a "paid".

use std::rc::Rc;

use crate::actors::provider::{
    CAPTURE_AGE_S, Delivery, FORGER, OrderEvent, OrderStatus, PROVIDER, RECEIVER, START_S,
    WebhookFact as Fact,
};
use crate::choice;
use crate::choice::Choice;
use crate::labs::webhook::{Config, Receiver};
use crate::level::position::{Position, StagedRun, choose};
use crate::level::rules::Rules;
use crate::params::{Params, Problem};
use crate::report::{Property, Summary, Violation, to_json};
use crate::sim::{LEG_MIN_US, Lane, Plan, TraceEvent, World};

const DELIVERIES_MAX: usize = 3;

const PAID: OrderEvent = OrderEvent { order: 1, status: OrderStatus::Paid };
const REFUNDED: OrderEvent = OrderEvent { status: OrderStatus::Refunded, ..PAID };
/// Nobody has paid for this order.
const UNPAID: OrderEvent = OrderEvent { order: 2, ..PAID };
/// This one was paid and shipped a month ago.
const OLD: OrderEvent = OrderEvent { order: 3, ..PAID };

choice! {
    enum Envelope {
        Paid = "paid",
        Refunded = "refunded",
        Forged = "forged",
        Replayed = "replayed",
    }
}

choice! {
    enum DeliverMetric {
        ShippedTwice = "shippedTwice",
        ShippedUnpaid = "shippedUnpaid",
        ShippedAfterRefund = "shippedAfterRefund",
        ShippedOld = "shippedOld",
        /// Deliveries whose id the receiver knew.
        Ignored = "ignored",
        Rejected = "rejected",
    }
}

use DeliverMetric as Metric;

pub fn play(rules: &Rules, moves: &[&str], seed: u32) -> Result<Position, Problem> {
    let after = |sent: &[Envelope], options: &[&str]| -> Result<Position, Problem> {
        Ok(Position::of(Box::new(stage(Config::read(&rules.sides[0])?, sent, seed)), options))
    };
    let (mut sent, mut options) = (Vec::new(), rules.cards());
    let mut position = after(&sent, &options)?;
    for &made in moves {
        choose(made, &options)?;
        sent.extend(Envelope::named(made));
        position = after(&sent, &options)?;
        if sent.len() == DELIVERIES_MAX || rules.is_met(&position.figures(), moves)? {
            options.clear();
            position.options.clear();
        }
    }
    Ok(position)
}

impl Envelope {
    fn open(self) -> (Lane, Fact, Delivery) {
        let genuine = |event| (PROVIDER, Fact::Deliver { event }, Delivery::signed(event, START_S));
        match self {
            Self::Paid => genuine(PAID),
            Self::Refunded => genuine(REFUNDED),
            Self::Forged => {
                let forged = Delivery::signed(PAID, START_S).tampered(UNPAID);
                (FORGER, Fact::Tamper { event: UNPAID }, forged)
            }
            Self::Replayed => {
                let captured = Delivery::signed(OLD, START_S - CAPTURE_AGE_S);
                (FORGER, Fact::Replay { event: OLD }, captured)
            }
        }
    }
}

fn stage(config: Config, sent: &[Envelope], seed: u32) -> StagedRun {
    let world = World::new(seed, Plan::default());
    let receiver = Rc::new(Receiver::new(&world, config));
    for envelope in sent {
        let ((from, fact, delivery), wire, receiver) =
            (envelope.open(), world.clone(), receiver.clone());
        world.spawn(async move {
            let order = delivery.event.order;
            wire.carry(from, RECEIVER, order, LEG_MIN_US, fact).await;
            let reply = receiver.handle(delivery).await;
            wire.carry(RECEIVER, from, order, LEG_MIN_US, reply.into()).await;
        });
        world.run();
    }
    let trace = world.into_trace();
    let (summary, violations) = audit(&trace);
    StagedRun::new(summary, to_json(&trace.iter().collect::<Vec<_>>()), violations)
}

/// Every parcel that should not have left is a violation.
fn audit(trace: &[TraceEvent<Fact>]) -> (Summary, Vec<Violation>) {
    let (mut counts, mut violations) = ([0u32; Metric::ALL.len()], Vec::new());
    let mut applied = Vec::new();
    for TraceEvent { id, fact, .. } in trace {
        let mut count = |metric: Metric, property: Option<Property>| {
            counts[metric.index()] += 1;
            violations.extend(property.map(|property| Violation { property, event: *id }));
        };
        match *fact {
            Some(Fact::DuplicateIgnored { .. }) => count(Metric::Ignored, None),
            Some(Fact::Rejected { .. }) => count(Metric::Rejected, None),
            Some(Fact::Applied { event }) => {
                if event.status == OrderStatus::Paid && applied.contains(&event) {
                    count(Metric::ShippedTwice, Some(Property::AppliedAtMostOnce));
                }
                match event {
                    UNPAID => count(Metric::ShippedUnpaid, Some(Property::NoForgedEvent)),
                    OLD => count(Metric::ShippedOld, Some(Property::NoForgedEvent)),
                    PAID if applied.contains(&REFUNDED) => {
                        count(Metric::ShippedAfterRefund, Some(Property::NoStaleEvent));
                    }
                    _ => {}
                }
                applied.push(event);
            }
            _ => {}
        }
    }
    (Summary::of(|metric: Metric| counts[metric.index()].into()), violations)
}
