//! Messages that cannot be processed: do they block the queue, vanish, or wait for a person?

mod actors;
mod audit;
mod causes;
mod config;
mod fact;
mod incident;

use std::rc::Rc;

pub use fact::{PRODUCER, QueueFact};

use self::actors::{Pipeline, RETENTION_FOLLOWED_US};
use self::audit::{QueueMetric, audit};
use self::causes::QueueCause;
use self::config::Config;
use self::incident::Move;
use crate::actors::broker::Broker;
use crate::contract::{Design, Lab, Model, Preset, Remedy, SearchSpace};
use crate::params::{Problem, Setting};
use crate::report::{Property, Run, TracedRun};
use crate::sim::World;
use crate::time::MILLISECOND;

pub static LAB: Lab = Lab::of::<Queue>();

const SIZE: &[&str] = &[Config::messages.name(), Config::receives.name()];

struct Queue;

impl Model for Queue {
    const NAME: &str = "queue";
    const PRESETS: &[Preset] = PRESETS;
    const SEARCH: Option<SearchSpace> = Some(SearchSpace {
        properties: &[
            Property::NoMessageLost,
            Property::ProcessedAtMostOnce,
            Property::QueueDrains,
        ],
        designs: DESIGNS,
    });

    type Config = Config;
    type Metric = QueueMetric;
    type Cause = QueueCause;

    const HARMS: &[QueueMetric] =
        &[QueueMetric::Dead, QueueMetric::Lost, QueueMetric::Duplicates, QueueMetric::LeftOver];

    fn run(config: Config, seed: u32) -> Result<impl Run + 'static, Problem> {
        let plan = config.plan.clone();
        let world = World::new(seed, plan.clone());
        let (broker, messages) = (Broker::new(&world, config.broker()), config.messages);
        let pipeline = Pipeline::new(&world, config, broker.clone());

        let consumer = pipeline.clone();
        world.spawn(broker.serve(Rc::new(move |job| Box::pin(consumer.clone().handle(job)))));
        for order in 1..=messages {
            world.spawn(pipeline.clone().produce(order));
        }
        world.spawn(pipeline.clone().be_on_call());
        // The queue never stops by itself: a poison message or a dead letter always has a timer.
        while !pipeline.over.get() && world.step() {}

        let trace = world.finish().map_err(Problem::overrun(SIZE))?;
        let audit = audit(&trace, pipeline.incident, &pipeline.payloads);
        let harms = causes::blame(&trace, &audit.detail);
        Ok(TracedRun { plan, trace, audit, harms, size: SIZE })
    }

    fn remedies(cause: QueueCause, config: &Config) -> Vec<Remedy> {
        causes::remedies(cause, config)
    }

    /// The search finds the other mistakes, but its follow-up rescues an ignored dead letter.
    fn is_flaw(cause: QueueCause) -> bool {
        cause == QueueCause::Expired
    }

    fn small(config: &Config) -> Vec<Setting> {
        let mut small = vec![
            Config::messages.set_to(2),
            Config::bad.set_to(1),
            Config::poison.set_to(0),
            Config::outage_us.set_to(0),
            Config::spread_us.set_to(200 * MILLISECOND),
            Config::consumers.set_to(2),
            Config::receives.set_to(2),
            Config::flaky.set_to(0.0),
            Config::crash.set_to(0.0),
            Config::lose_ack.set_to(0.0),
        ];
        // A wrong move, or none before the dead letters expire, is a danger that a follow-up would hide.
        let nobody_moves = config.moves() == [Move::Ignore; 3];
        let can_wait = nobody_moves && config.retention_us > RETENTION_FOLLOWED_US;
        if can_wait || config.moves().contains(&Move::RightFix) {
            small.push(Config::follow_up.set_to(true));
        }
        small
    }
}

const PRESETS: &[Preset] = &[
    Preset {
        name: "poison",
        query: "ordered=on&consumers=1&bad=2&messages=36&work-min-ms=150&work-max-ms=250&a.dlq=off",
        controls: &[Config::bad.name(), Config::receives.name(), Config::ordered.name()],
    },
    Preset {
        name: "early-redrive",
        query: "cause=bug&bad=12&flaky=0.1&spread-ms=5000&work-min-ms=100&work-max-ms=300\
                &a.move-1=redrive&b.move-1=right-fix",
        controls: &[Config::bad.name(), Config::receives.name(), Config::cause.name()],
    },
    Preset {
        name: "ignored",
        query: "cause=schema&bad=16&retention-s=16&b.move-1=right-fix",
        controls: &[Config::retention_us.name(), Config::bad.name(), Config::receives.name()],
    },
    Preset {
        name: "slow-handler",
        query: "bad=0&dedupe=none&consumers=6&work-min-ms=400&work-max-ms=1400&a.visibility-ms=1100",
        controls: &[Config::work_us.high.name(), Config::dedupe.name(), Config::receives.name()],
    },
    Preset {
        name: "new-id",
        query: "bad=0&lose-ack=0.45&receives=2&spread-ms=6000&follow-up=on&a.dedupe=message-id",
        controls: &[Config::lose_ack.name(), Config::receives.name(), Config::messages.name()],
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
