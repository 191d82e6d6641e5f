//! A provider announces orders late, twice and out of order, and a forger joins in. What does the
//! shop end up believing?
//!
//! [`audit`] judges any receiver that notes what it applies, not only this lab's.

mod audit;
mod causes;
mod config;
mod receiver;
mod slow_answers;

use std::rc::Rc;

pub use audit::{WebhookMetric, audit};
pub use config::Config;
pub use receiver::Receiver;

use self::causes::WebhookCause;
use crate::actors::provider::{Endpoint, Provider, start_forger};
use crate::actors::retrying::ATTEMPTS;
use crate::contract::{Design, Lab, Model, Preset, Remedy, SearchSpace};
use crate::params::{Problem, Setting};
use crate::report::{Property, Run, SUBJECTS_SHOWN_MAX, TracedRun};
use crate::sim::World;

pub static LAB: Lab = Lab::of::<Webhooks>();

const DELIVERIES_MAX: u64 = 100_000;
const SIZE: &[&str] = &[Config::orders.name(), ATTEMPTS.name()];

struct Webhooks;

impl Model for Webhooks {
    const NAME: &str = "webhook";
    const PRESETS: &[Preset] = PRESETS;
    const SEARCH: Option<SearchSpace> = Some(SearchSpace {
        properties: &[
            Property::NoForgedEvent,
            Property::AppliedAtMostOnce,
            Property::NoStaleEvent,
            Property::NoEventLost,
            Property::AcceptedEventually,
        ],
        designs: DESIGNS,
    });

    type Config = Config;
    type Metric = WebhookMetric;
    type Cause = WebhookCause;

    const HARMS: &[WebhookMetric] = &[
        WebhookMetric::AppliedTwice,
        WebhookMetric::WentBack,
        WebhookMetric::AppliedForged,
        WebhookMetric::AppliedReplay,
        WebhookMetric::Lost,
        WebhookMetric::Vanished,
        WebhookMetric::Missed,
        WebhookMetric::SlowAnswers,
    ];

    fn run(config: Config, seed: u32) -> Result<impl Run + 'static, Problem> {
        let deliveries = config.orders * config.events * config.policy.attempts_max;
        Problem::unless_within("requests", deliveries.into(), DELIVERIES_MAX, SIZE)?;

        let (plan, traffic) = (config.plan.clone(), Rc::new(config.traffic()));
        let world = World::new(seed, plan.clone());
        let receiver = Rc::new(Receiver::new(&world, config));
        let endpoint: Endpoint =
            Rc::new(move |delivery| Box::pin(receiver.clone().handle(delivery)));

        start_forger(&world, &traffic, &endpoint);
        let provider = Provider::start(&world, &traffic, &endpoint);
        world.run();
        if traffic.follow_up {
            world.calm();
            provider.follow_up();
            world.run();
        }

        let trace = world.finish().map_err(Problem::overrun(SIZE))?;
        let mut audit = audit(&trace);
        let slow_answers = audit.tally.summary().figure(WebhookMetric::SlowAnswers) as u64;
        let harms = causes::blame(&trace, &audit.detail.endings, slow_answers);
        audit.detail.endings.retain(|ending| ending.order <= SUBJECTS_SHOWN_MAX);
        Ok(TracedRun { plan, audit, harms, trace, size: SIZE })
    }

    fn remedies(cause: WebhookCause, config: &Config) -> Vec<Remedy> {
        causes::remedies(cause, config)
    }

    /// The search can miss these when the settings leave its two events no room to go wrong.
    fn is_flaw(cause: WebhookCause) -> bool {
        use WebhookCause::{OutOfAttempts, PastDeadline, WorkBefore2xx};
        !matches!(cause, OutOfAttempts | PastDeadline | WorkBefore2xx)
    }

    fn small(_: &Config) -> Vec<Setting> {
        vec![
            Config::orders.set_to(1),
            Config::events.set_to(2),
            Config::lose_request.set_to(0.0),
            Config::lose_response.set_to(0.0),
            Config::duplicate.set_to(0.0),
            Config::late.set_to(0.0),
            Config::crash.set_to(0.0),
            // The forger is no accident, so it is always there and costs no fault.
            Config::tamper.set_to(1.0),
            Config::replay.set_to(1.0),
            Config::follow_up.set_to(true),
        ]
    }
}

const PRESETS: &[Preset] = &[
    Preset {
        name: "naive",
        query: "a.verify=off&a.dedupe=off&a.skip-stale=off&a.answer=after-processing",
        controls: &[Config::duplicate.name(), Config::late.name(), Config::tamper.name()],
    },
    Preset {
        name: "forgery",
        query: "tamper=0.4&a.verify=off",
        controls: &[Config::tamper.name(), Config::replay.name(), Config::orders.name()],
    },
    Preset {
        name: "replay",
        query: "replay=0.4&a.check-time=off",
        controls: &[Config::replay.name(), Config::tamper.name(), Config::orders.name()],
    },
    Preset {
        name: "duplicates",
        query: "duplicate=0.2&a.dedupe=off",
        controls: &[Config::duplicate.name(), Config::lose_response.name(), Config::orders.name()],
    },
    Preset {
        name: "out-of-order",
        query: "late=0.3&a.skip-stale=off",
        controls: &[Config::late.name(), Config::gap_us.name(), Config::lose_request.name()],
    },
    Preset {
        name: "early-2xx",
        query: "crash=0.3&a.answer=before-storing",
        controls: &[Config::crash.name(), ATTEMPTS.name(), Config::orders.name()],
    },
    Preset {
        name: "slow-handler",
        query: "work-min-ms=800&work-max-ms=2500&a.answer=after-processing",
        controls: &[Config::work_us.high.name(), Config::timeout_us.name(), ATTEMPTS.name()],
    },
    Preset {
        name: "parsed-body",
        query: "a.raw-body=off",
        controls: &[ATTEMPTS.name(), Config::tamper.name(), Config::orders.name()],
    },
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
