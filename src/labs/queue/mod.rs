//! Messages that cannot be processed: do they block the queue, vanish, or wait for a person?

mod actors;
mod audit;
mod config;
mod fact;
mod incident;

use std::rc::Rc;

pub use audit::{NO_MESSAGE_LOST, PROCESSED_AT_MOST_ONCE, QUEUE_DRAINS};
pub use fact::{PRODUCER, QueueFact};

use self::actors::Pipeline;
use self::audit::{Audit, QueueDetail, audit};
use self::config::Config;
use super::broker::Broker;
use super::{Design, Lab, Preset, Run, SearchSpace, TracedRun};
use crate::params::{Problem, Settings};
use crate::sim::World;

pub static LAB: Lab = Lab {
    name: "queue",
    params: config::PARAMS,
    presets: PRESETS,
    search: Some(SearchSpace {
        small: "messages=2&bad=1&spread-ms=200&consumers=2&receives=2&flaky=0&crash=0&lose-ack=0\
                &move-1=ignore&move-2=ignore&move-3=ignore&follow-up=on",
        properties: &[NO_MESSAGE_LOST, PROCESSED_AT_MOST_ONCE, QUEUE_DRAINS],
        designs: DESIGNS,
    }),
    run,
};

const PRESETS: &[Preset] = &[
    Preset {
        name: "poison",
        query: "ordered=on&consumers=1&bad=2&messages=36&work-min-ms=150&work-max-ms=250&a.dlq=off",
        controls: &["bad", "receives", "ordered"],
    },
    Preset {
        name: "early-redrive",
        query: "cause=bug&bad=12&flaky=0.1&spread-ms=5000&work-min-ms=100&work-max-ms=300\
                &a.move-1=redrive&b.move-1=right-fix",
        controls: &["bad", "receives", "cause"],
    },
    Preset {
        name: "ignored",
        query: "cause=schema&bad=16&retention-s=16&b.move-1=right-fix",
        controls: &["retention-s", "bad", "receives"],
    },
    Preset {
        name: "slow-handler",
        query: "bad=0&dedupe=none&consumers=6&work-min-ms=400&work-max-ms=1400&a.visibility-ms=1100",
        controls: &["work-max-ms", "dedupe", "receives"],
    },
    Preset {
        name: "new-id",
        query: "bad=0&lose-ack=0.45&receives=2&spread-ms=6000&follow-up=on&a.dedupe=message-id",
        controls: &["lose-ack", "receives", "messages"],
    },
];

#[rustfmt::skip]
const DESIGNS: &[Design] = &[
    Design { name: "no-dlq", query: "dlq=off&ack=after-work&dedupe=business-key" },
    Design { name: "drop", query: "dlq=drop&ack=after-work&dedupe=business-key" },
    Design { name: "ack-first", query: "dlq=on&ack=before-work&dedupe=business-key" },
    Design { name: "no-dedupe", query: "dlq=on&ack=after-work&dedupe=none" },
    Design { name: "message-id", query: "dlq=on&ack=after-work&dedupe=message-id" },
    Design { name: "business-key", query: "dlq=on&ack=after-work&dedupe=business-key" },
];

fn run(settings: &Settings, seed: u32) -> Result<Box<dyn Run>, Problem> {
    let config = Config::read(settings)?;
    let world = World::new(seed, settings.plan());
    let (broker, messages) = (Broker::new(&world, config.broker(settings)), config.messages);
    let pipeline = Pipeline::new(&world, config, broker.clone());

    let consumer = pipeline.clone();
    world.spawn(broker.serve(Rc::new(move |job| Box::pin(consumer.clone().handle(job)))));
    for order in 1..=messages {
        world.spawn(pipeline.clone().produce(order));
    }
    world.spawn(pipeline.clone().be_on_call());
    // The queue never stops by itself: a poison message or a dead letter always has a timer.
    while !pipeline.over.get() && world.step() {}

    let trace = world.into_trace();
    let Audit { messages, rounds, tally, violations } = audit(&trace, &pipeline.payloads);
    let (cause, remedy) = (pipeline.incident.cause, pipeline.incident.remedy());
    let detail = QueueDetail { cause, remedy, messages, rounds };
    Ok(Box::new(TracedRun { plan: settings.plan(), trace, tally, violations, detail }))
}
