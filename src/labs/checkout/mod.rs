//! Pay, create the order, send the email, with a crash possible between any two steps.

mod audit;
mod config;
mod customer;
mod fact;
mod services;
mod shop;

use std::rc::Rc;

pub use audit::{
    Audit, ORDER_IS_EMAILED, ORDERED_AT_MOST_ONCE, PAYMENT_ENDS_WITH_ORDER, PROPERTIES, audit,
};
pub use config::route;
pub use fact::{CheckoutFact, MAILER, SHOP};

use self::config::Config;
use self::customer::Customer;
use self::services::Services;
use self::shop::Shop;
use super::broker::{Broker, Job};
use super::{Design, Lab, Preset, Run, SearchSpace, TracedRun};
use crate::params::{Problem, Settings};
use crate::sim::World;

pub static LAB: Lab = Lab {
    name: "checkout",
    params: config::PARAMS,
    presets: PRESETS,
    search: Some(SearchSpace {
        small: "customers=1&crash=0&lose-response=0&lose-email=0&receives=2&follow-up=on",
        properties: PROPERTIES,
        designs: DESIGNS,
    }),
    run,
};

const PRESETS: &[Preset] = &[
    Preset {
        name: "sequential",
        query: "a.design=sequential",
        controls: &["crash", "walk-away", "customers"],
    },
    Preset {
        name: "textbook",
        query: "crash=0.2&email-key=on&a.design=pay-then-enqueue",
        controls: &["crash", "walk-away", "customers"],
    },
    Preset {
        name: "redelivery",
        query: "a.dedupe=off",
        controls: &["crash", "receives", "customers"],
    },
    Preset {
        name: "mail-down",
        query: "crash=0&lose-email=0.6&a.dlq=off",
        controls: &["lose-email", "receives", "customers"],
    },
    Preset {
        name: "email-twice",
        query: "crash=0.2&b.email-key=on",
        controls: &["crash", "receives", "customers"],
    },
];

#[rustfmt::skip]
const DESIGNS: &[Design] = &[
    Design { name: "sequential", query: "design=sequential&forward-key=on&recovery=on&dedupe=on&dlq=on" },
    Design { name: "pay-then-enqueue", query: "design=pay-then-enqueue&forward-key=on&recovery=on&dedupe=on&dlq=on" },
    Design { name: "key-not-forwarded", query: "design=outbox&forward-key=off&recovery=on&dedupe=on&dlq=on" },
    Design { name: "no-recovery", query: "design=outbox&forward-key=on&recovery=off&dedupe=on&dlq=on" },
    Design { name: "no-dedupe", query: "design=outbox&forward-key=on&recovery=on&dedupe=off&dlq=on" },
    Design { name: "no-dlq", query: "design=outbox&forward-key=on&recovery=on&dedupe=on&dlq=off" },
    Design { name: "outbox", query: "design=outbox&forward-key=on&recovery=on&dedupe=on&dlq=on" },
];

fn run(settings: &Settings, seed: u32) -> Result<Box<dyn Run>, Problem> {
    let world = World::new(seed, settings.plan());
    let broker = Broker::new(&world, config::broker(settings));
    let shop = Shop::new(Services::new(&world, Config::read(settings)), broker.clone());
    let config = &shop.services.config;
    let consumer = shop.clone();
    let fulfil = move |job: Job| consumer.clone().fulfil(job.site.subject);
    world.spawn(broker.clone().serve(Rc::new(move |job| Box::pin(fulfil(job)))));

    let customers: Vec<_> = (1..=config.customers).map(|id| Customer::new(id, &shop)).collect();
    for customer in &customers {
        world.spawn(customer.clone().check_out());
    }
    world.run();

    // A design is judged once faults have stopped and it has had every chance to mend.
    world.calm();
    for id in 1..=config.customers {
        let records = shop.services.records(id);
        if config.recovery && records.has_intent.get() && !records.paid.get() {
            shop.watch(id);
        }
    }
    broker.redrive();
    world.run();
    if config.follow_up {
        for customer in customers {
            world.spawn(customer.follow_up());
        }
        world.run();
    }

    let trace = world.into_trace();
    let Audit { detail, tally, violations } = audit(&trace);
    Ok(Box::new(TracedRun { plan: settings.plan(), trace, tally, violations, detail }))
}
