//! A provider announces orders late, twice and out of order, and a forger joins in. What does the
//! shop end up believing?
//!
//! [`Provider`], [`start_forger`] and [`audit`] work with any [`Endpoint`] that notes
//! [`WebhookFact::Applied`], not only with this lab's receiver.

mod audit;
mod config;
mod delivery;
mod fact;
mod forger;
mod provider;
mod receiver;

use std::rc::Rc;

pub use audit::{
    ACCEPTED_EVENTUALLY, APPLIED_AT_MOST_ONCE, NO_EVENT_LOST, NO_FORGED_EVENT, NO_STALE_EVENT,
    audit,
};
pub use config::{SITES, Traffic};
pub use delivery::{Delivery, Endpoint, SECRET, START_S, clock_s, signer};
pub use fact::{FORGER, OrderEvent, OrderStatus, PROVIDER, RECEIVER, Reply, WebhookFact};
pub use forger::start_forger;
pub use provider::Provider;

use self::config::Defences;
use self::receiver::Receiver;
use super::{Design, Lab, Preset, Run, SearchSpace, TracedRun};
use crate::params::{Problem, Settings};
use crate::sim::World;

pub static LAB: Lab = Lab {
    name: "webhook",
    params: config::PARAMS,
    presets: PRESETS,
    search: Some(SearchSpace {
        // The forger is no accident, so it is always there and costs no fault.
        small: "orders=1&events=2&lose-request=0&lose-response=0&duplicate=0&late=0&crash=0\
                &tamper=1&replay=1&follow-up=on",
        properties: &[
            NO_FORGED_EVENT,
            APPLIED_AT_MOST_ONCE,
            NO_STALE_EVENT,
            NO_EVENT_LOST,
            ACCEPTED_EVENTUALLY,
        ],
        designs: DESIGNS,
    }),
    run,
};

#[rustfmt::skip]
const PRESETS: &[Preset] = &[
    Preset {
        name: "naive",
        query: "a.verify=off&a.dedupe=off&a.skip-stale=off&a.answer=after-processing",
        controls: &["duplicate", "late", "tamper"],
    },
    Preset { name: "forgery", query: "tamper=0.4&a.verify=off", controls: &["tamper", "replay", "orders"] },
    Preset { name: "replay", query: "replay=0.4&a.check-time=off", controls: &["replay", "tamper", "orders"] },
    Preset { name: "duplicates", query: "duplicate=0.2&a.dedupe=off", controls: &["duplicate", "lose-response", "orders"] },
    Preset { name: "out-of-order", query: "late=0.3&a.skip-stale=off", controls: &["late", "gap-ms", "lose-request"] },
    Preset { name: "early-2xx", query: "crash=0.3&a.answer=before-storing", controls: &["crash", "attempts", "orders"] },
    Preset {
        name: "slow-handler",
        query: "work-min-ms=800&work-max-ms=2500&a.answer=after-processing",
        controls: &["work-max-ms", "timeout-ms", "attempts"],
    },
    Preset { name: "parsed-body", query: "a.raw-body=off", controls: &["attempts", "tamper", "orders"] },
];

#[rustfmt::skip]
const DESIGNS: &[Design] = &[
    Design { name: "no-dedupe", query: "verify=on&raw-body=on&check-time=on&dedupe=off&skip-stale=on&answer=after-storing" },
    Design { name: "no-ordering", query: "verify=on&raw-body=on&check-time=on&dedupe=on&skip-stale=off&answer=after-storing" },
    Design { name: "early-2xx", query: "verify=on&raw-body=on&check-time=on&dedupe=on&skip-stale=on&answer=before-storing" },
    Design { name: "no-signature", query: "verify=off&raw-body=on&check-time=on&dedupe=on&skip-stale=on&answer=after-storing" },
    Design { name: "no-timestamp", query: "verify=on&raw-body=on&check-time=off&dedupe=on&skip-stale=on&answer=after-storing" },
    Design { name: "parsed-body", query: "verify=on&raw-body=off&check-time=on&dedupe=on&skip-stale=on&answer=after-storing" },
    Design { name: "inbox", query: "verify=on&raw-body=on&check-time=on&dedupe=on&skip-stale=on&answer=after-storing" },
];

fn run(settings: &Settings, seed: u32) -> Result<Box<dyn Run>, Problem> {
    let traffic = Rc::new(Traffic::read(settings)?);
    let defences = Defences::read(settings)?;
    let world = World::new(seed, settings.plan());
    let receiver = Rc::new(Receiver::new(&world, defences, traffic.orders));
    let endpoint: Endpoint = Rc::new(move |delivery| Box::pin(receiver.clone().handle(delivery)));

    start_forger(&world, &traffic, &endpoint);
    let provider = Provider::start(&world, &traffic, &endpoint);
    world.run();
    if traffic.follow_up {
        world.calm();
        provider.follow_up();
        world.run();
    }

    let trace = world.into_trace();
    let audit::Audit { detail, tally, violations } = audit(&trace);
    Ok(Box::new(TracedRun { plan: settings.plan(), trace, tally, violations, detail }))
}
