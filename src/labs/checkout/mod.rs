//! Pay, create the order, send the email, with a crash possible between any two steps.

mod audit;
mod causes;
mod config;
mod fact;
mod services;
mod shop;

use std::rc::Rc;

pub use audit::{CheckoutMetric, PROPERTIES, audit};
pub use fact::{CheckoutFact, SHOP, ShopFact};

use self::causes::CheckoutCause;
use self::config::{CheckoutDesign, Config};
use self::services::{STEP_US, Services};
use self::shop::Shop;
use crate::actors::broker::{Broker, Job};
use crate::actors::customer::{Customer, Habits, KeyUse, route};
use crate::actors::retrying::ATTEMPTS;
use crate::contract::{Design, Lab, Model, Preset, Remedy, SearchSpace};
use crate::params::{Problem, Setting};
use crate::report::{Run, TracedRun};
use crate::sim::World;

pub static LAB: Lab = Lab::of::<Checkout>();

const SIZE: &[&str] = &[Config::customers.name(), ATTEMPTS.name(), Config::receives.name()];

struct Checkout;

impl Model for Checkout {
    const NAME: &str = "checkout";
    const PRESETS: &[Preset] = PRESETS;
    const SEARCH: Option<SearchSpace> =
        Some(SearchSpace { properties: PROPERTIES, designs: DESIGNS });

    type Config = Config;
    type Metric = CheckoutMetric;
    type Cause = CheckoutCause;

    const HARMS: &[CheckoutMetric] = &[
        CheckoutMetric::DoubleCharged,
        CheckoutMetric::PaidNoOrder,
        CheckoutMetric::DuplicateOrders,
        CheckoutMetric::MissingEmails,
        CheckoutMetric::DuplicateEmails,
        CheckoutMetric::Unpaid,
    ];

    fn run(config: Config, seed: u32) -> Result<impl Run + 'static, Problem> {
        let plan = config.plan.clone();
        let world = World::new(seed, plan.clone());
        play(&world, config.into_built());
        let trace = world.finish().map_err(Problem::overrun(SIZE))?;
        let audit = audit(&trace);
        let harms = causes::blame(&trace, &audit.detail.checkouts);
        Ok(TracedRun { plan, trace, audit, harms, size: SIZE })
    }

    fn remedies(cause: CheckoutCause, config: &Config) -> Vec<Remedy> {
        causes::remedies(cause, config)
    }

    fn small(_: &Config) -> Vec<Setting> {
        vec![
            Config::customers.set_to(1),
            Config::crash.set_to(0.0),
            Config::lose_response.set_to(0.0),
            Config::lose_email.set_to(0.0),
            Config::receives.set_to(2),
            Config::follow_up.set_to(true),
        ]
    }
}

fn play(world: &World<CheckoutFact>, config: Config) {
    let broker = Broker::new(world, config.broker());
    let shop = Shop::new(Services::new(world, config), broker.clone());
    let config = &shop.services.config;
    let consumer = shop.clone();
    let fulfil = move |job: Job| consumer.clone().fulfil(job.site.subject);
    world.spawn(broker.clone().serve(Rc::new(move |job| Box::pin(fulfil(job)))));

    let habits = Rc::new(habits(&shop));
    let customers: Vec<_> =
        (1..=config.customers).map(|id| Customer::new(id, world, &habits)).collect();
    for customer in &customers {
        let (customer, count, spread_us) = (customer.clone(), config.customers, config.spread_us);
        world.spawn(async move {
            customer.pay(customer.arrive(count, spread_us).await).await;
        });
    }
    world.run();

    // A design is judged once faults have stopped and it has had every chance to mend.
    world.calm();
    for id in 1..=config.customers {
        let records = shop.services.records(id);
        if let Some(order) = records.intent.get().filter(|_| config.recovery && !records.paid.get())
        {
            shop.watch(id, order);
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
}

fn habits(shop: &Rc<Shop>) -> Habits {
    let (config, till) = (&shop.services.config, shop.clone());
    Habits {
        till: Box::new(move |payment| Box::pin(till.clone().handle(payment))),
        route: Rc::new(route(SHOP, 0.0, config.lose_response, config.timeout_us)),
        key: if config.design == CheckoutDesign::Sequential {
            KeyUse::None
        } else {
            KeyUse::Stable
        },
        policy: config.policy,
        retry_conflict: true,
        first_draw: 0,
        follow_up_us: (config.lease_us, config.timeout_us + 4 * STEP_US),
    }
}

const PRESETS: &[Preset] = &[
    Preset {
        name: "sequential",
        query: "a.design=sequential",
        controls: &[Config::crash.name(), Config::walk_away.name(), Config::customers.name()],
    },
    Preset {
        name: "textbook",
        query: "crash=0.2&email-key=on&a.design=pay-then-enqueue",
        controls: &[Config::crash.name(), Config::walk_away.name(), Config::customers.name()],
    },
    Preset {
        name: "redelivery",
        query: "a.dedupe=off",
        controls: &[Config::crash.name(), Config::receives.name(), Config::customers.name()],
    },
    Preset {
        name: "mail-down",
        query: "crash=0&lose-email=0.6&a.dlq=off",
        controls: &[Config::lose_email.name(), Config::receives.name(), Config::customers.name()],
    },
    Preset {
        name: "email-twice",
        query: "crash=0.2&b.email-key=on",
        controls: &[Config::crash.name(), Config::receives.name(), Config::customers.name()],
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
