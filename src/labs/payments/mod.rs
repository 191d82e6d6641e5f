//! Customers pay over a network that loses messages. Does anyone pay twice?

mod audit;
mod causes;
mod config;
mod server;
mod theory;

use std::rc::Rc;

use serde::Serialize;
use tsify::Tsify;

pub use audit::{PaymentsMetric, audit};
pub use config::{Config, StoreKind};

use self::audit::Account;
use self::causes::PaymentsCause;
use self::server::Server;
use crate::actors::bank::{BankFact, Order};
use crate::actors::customer::{Customer, CustomerFact, Habits, route};
use crate::actors::retrying::{ATTEMPTS, BASE};
use crate::actors::store::StoreFact;
use crate::contract::{Design, Lab, Model, Preset, Remedy, SearchSpace};
use crate::facts;
use crate::params::{Problem, Setting};
use crate::report::{Audit, Property, Run, SUBJECTS_SHOWN_MAX, Summary, TracedRun};
use crate::sim::{LEG_MAX_US, Lane, World};

pub static LAB: Lab = Lab::of::<Payments>();

pub const SERVER: Lane = "server";

const REQUESTS_MAX: u64 = 200_000;
const SIZE: &[&str] = &[Config::payments.name(), ATTEMPTS.name()];

facts! {
    pub enum PaymentFact { Customer(CustomerFact), Store(StoreFact), Bank(BankFact) }
}

#[derive(Serialize, Tsify)]
struct PaymentsDetail {
    /// For the first customers only.
    accounts: Vec<Account>,
    /// The expected figures, where the settings meet the formulas' assumptions.
    #[tsify(type = "Partial<Record<PaymentsMetric, number>> | null")]
    theory: Option<Summary>,
}

struct Payments;

impl Model for Payments {
    const NAME: &str = "payments";
    const PRESETS: &[Preset] = PRESETS;
    const SEARCH: Option<SearchSpace> = Some(SearchSpace {
        properties: &[
            Property::ChargedAtMostOnce,
            Property::ConfirmedMeansCharged,
            Property::AnsweredEventually,
        ],
        designs: DESIGNS,
    });

    type Config = Config;
    type Metric = PaymentsMetric;
    type Cause = PaymentsCause;

    const HARMS: &[PaymentsMetric] = &[
        PaymentsMetric::DoubleCharged,
        PaymentsMetric::ConfirmedUncharged,
        PaymentsMetric::ChargedUnconfirmed,
        PaymentsMetric::Unpaid,
    ];

    fn run(config: Config, seed: u32) -> Result<impl Run + 'static, Problem> {
        let orders = u64::from(config.payments) * if config.reuse_key > 0.0 { 2 } else { 1 };
        let requests = orders * u64::from(config.policy.attempts_max);
        Problem::unless_within("requests", requests, REQUESTS_MAX, SIZE)?;

        let config = Rc::new(config);
        let world = World::new(seed, config.plan.clone());
        play(&world, &config);
        let trace = world.finish().map_err(Problem::overrun(SIZE))?;

        let Audit { tally, violations, detail: mut accounts } = audit(&trace);
        let harms = causes::blame(&trace, &accounts);
        accounts.retain(|account| account.customer <= SUBJECTS_SHOWN_MAX);
        let detail = PaymentsDetail { accounts, theory: theory::expected(&config) };
        let audit = Audit { tally, violations, detail };
        Ok(TracedRun { plan: config.plan.clone(), trace, audit, harms, size: SIZE })
    }

    fn remedies(cause: PaymentsCause, config: &Config) -> Vec<Remedy> {
        causes::remedies(cause, config)
    }

    /// The search finds the other mistakes, but its follow-up makes good this one.
    fn is_flaw(cause: PaymentsCause) -> bool {
        cause == PaymentsCause::TookConflictAsFinal
    }

    fn small(config: &Config) -> Vec<Setting> {
        vec![
            Config::payments.set_to(1),
            Config::lose_request.set_to(0.0),
            Config::lose_response.set_to(0.0),
            Config::crash.set_to(0.0),
            Config::reuse_key.set_to(config.reuse_key.ceil()),
            Config::follow_up.set_to(true),
        ]
    }
}

fn play(world: &World<PaymentFact>, config: &Rc<Config>) {
    let server = Rc::new(Server::new(world, config));
    let &Config { lose_request, lose_response, timeout_us, .. } = &**config;
    let habits = Rc::new(Habits {
        till: Box::new(move |payment| Box::pin(server.clone().handle(payment))),
        route: Rc::new(route(SERVER, lose_request, lose_response, timeout_us)),
        key: config.key,
        policy: config.policy,
        retry_conflict: config.retry_conflict,
        first_draw: 1,
        follow_up_us: (
            config.lease_us.unwrap_or(0).max(timeout_us),
            timeout_us + config.charge_us.1 + 2 * LEG_MAX_US,
        ),
    });
    let customers: Vec<_> =
        (1..=config.payments).map(|id| Customer::new(id, world, &habits)).collect();
    for customer in &customers {
        let orders_again = world.luck.of("reuse-key").roll(customer.id, 1) < config.reuse_key;
        let (customer, config) = (customer.clone(), config.clone());
        world.spawn(async move {
            let order = customer.arrive(config.payments, config.spread_us).await;
            if customer.pay(order).await && orders_again {
                // Deliberately broken, if the key is stable: a new order needs a new key.
                customer.pay(Order { number: 2, cents: order.cents + 10_000 }).await;
            }
        });
    }
    world.run();
    if config.follow_up {
        world.calm();
        for customer in customers {
            world.spawn(customer.follow_up());
        }
        world.run();
    }
}

const LOSE_RESPONSE: &str = Config::lose_response.name();
const LOSSES: &[&str] = &[LOSE_RESPONSE, Config::lose_request.name(), ATTEMPTS.name()];

const PRESETS: &[Preset] = &[
    Preset { name: "lost-responses", query: "a.key=none", controls: LOSSES },
    Preset { name: "new-key", query: "a.key=per-attempt", controls: LOSSES },
    Preset {
        name: "race",
        query: "lose-request=0&lose-response=0&charge-min-ms=200&charge-max-ms=2000&a.store=lookup",
        controls: &[
            Config::charge_us.high.name(),
            Config::timeout_us.name(),
            Config::payments.name(),
        ],
    },
    Preset {
        name: "other-amount",
        query: "lose-request=0&lose-response=0&reuse-key=0.2&a.store=lookup",
        controls: &[Config::reuse_key.name(), LOSE_RESPONSE, Config::payments.name()],
    },
    Preset {
        name: "expired-key",
        query: "forward-key=off&a.ttl-s=1",
        controls: &[LOSE_RESPONSE, BASE.name(), Config::timeout_us.name()],
    },
    Preset {
        name: "exercise",
        query: "payments=1000&spread-ms=8000&lose-request=0&lose-response=0.3&a.key=none",
        controls: &[LOSE_RESPONSE, ATTEMPTS.name(), Config::payments.name()],
    },
];

#[rustfmt::skip]
const DESIGNS: &[Design] = &[
    Design { name: "no-key", query: "key=none&store=atomic&lease-ms=3000&forward-key=auto" },
    Design { name: "key-per-attempt", query: "key=per-attempt&store=atomic&lease-ms=3000&forward-key=auto" },
    Design { name: "lookup", query: "key=stable&store=lookup&lease-ms=3000&forward-key=auto" },
    Design { name: "no-lease", query: "key=stable&store=atomic&lease-ms=0&forward-key=auto" },
    Design { name: "key-not-forwarded", query: "key=stable&store=atomic&lease-ms=3000&forward-key=off" },
    Design { name: "atomic", query: "key=stable&store=atomic&lease-ms=3000&forward-key=auto" },
];
