//! Customers pay over a network that loses messages. Does anyone pay twice?

mod audit;
pub mod bank;
mod config;
mod customer;
mod fact;
mod finding;
mod server;
mod theory;

use std::rc::Rc;

use serde::Serialize;
use tsify::Tsify;

pub use audit::{ANSWERED_EVENTUALLY, CHARGED_AT_MOST_ONCE, CONFIRMED_MEANS_CHARGED, audit};
pub use config::route;
pub(crate) use config::{CHARGE_MAX, CHARGE_MIN, LOSE_REQUEST, LOSE_RESPONSE};
pub use customer::{conclusion, reaction};
pub use fact::{Answer, BANK, CUSTOMER, Order, PaymentFact, Receipt, SERVER};

use self::audit::{Account, Audit};
use self::config::Config;
use self::customer::Customer;
use self::finding::{PaymentsFinding, finding};
use self::server::Server;
use super::{Design, Lab, Preset, Run, SearchSpace, Summary, TracedRun};
use crate::params::{Problem, Settings};
use crate::sim::World;

pub static LAB: Lab = Lab {
    name: "payments",
    params: config::PARAMS,
    presets: PRESETS,
    search: Some(SearchSpace {
        small: "payments=1&lose-request=0&lose-response=0&crash=0&follow-up=on",
        properties: &[CHARGED_AT_MOST_ONCE, CONFIRMED_MEANS_CHARGED, ANSWERED_EVENTUALLY],
        designs: DESIGNS,
    }),
    run,
};

const PRESETS: &[Preset] = &[
    Preset {
        name: "lost-responses",
        query: "a.key=none",
        controls: &["lose-response", "lose-request", "attempts"],
    },
    Preset {
        name: "new-key",
        query: "a.key=per-attempt",
        controls: &["lose-response", "lose-request", "attempts"],
    },
    Preset {
        name: "race",
        query: "lose-request=0&lose-response=0&charge-min-ms=200&charge-max-ms=2000&a.store=lookup",
        controls: &["charge-max-ms", "timeout-ms", "payments"],
    },
    Preset {
        name: "other-amount",
        query: "lose-request=0&lose-response=0&reuse-key=0.2&a.store=lookup",
        controls: &["reuse-key", "lose-response", "payments"],
    },
    Preset {
        name: "expired-key",
        query: "forward-key=off&a.ttl-s=1",
        controls: &["lose-response", "base-ms", "timeout-ms"],
    },
    Preset {
        name: "exercise",
        query: "payments=1000&spread-ms=8000&lose-request=0&lose-response=0.3&a.key=none",
        controls: &["lose-response", "attempts", "payments"],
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

#[derive(Serialize, Tsify)]
struct PaymentsDetail {
    accounts: Vec<Account>,
    finding: PaymentsFinding,
    /// The expected figures, where the settings meet the formulas' assumptions.
    #[tsify(type = "Record<string, number> | null")]
    theory: Option<Summary>,
}

fn run(settings: &Settings, seed: u32) -> Result<Box<dyn Run>, Problem> {
    let config = Rc::new(Config::read(settings)?);
    let world = World::new(seed, settings.plan());
    let server = Rc::new(Server::new(&world, &config));
    let customers: Vec<_> = (1..=config.payments)
        .map(|id| Rc::new(Customer::new(id, &world, &config, &server)))
        .collect();

    for customer in &customers {
        world.spawn(customer.clone().shop());
    }
    world.run();
    if config.follow_up {
        world.calm();
        for customer in customers {
            world.spawn(customer.follow_up());
        }
        world.run();
    }

    let trace = world.into_trace();
    let Audit { accounts, tally, violations } = audit(&trace);
    let detail = PaymentsDetail {
        accounts,
        finding: finding(&config, &trace, &tally.summary(), &violations),
        theory: theory::expected(&config).filter(|_| settings.plan().0.is_empty()),
    };
    Ok(Box::new(TracedRun { plan: settings.plan(), trace, tally, violations, detail }))
}
