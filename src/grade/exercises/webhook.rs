//! `handleWebhook(request)` facing the webhook lab's provider and forger.

use std::rc::Rc;

use super::keys::Keys;
use crate::grade::exercise::Task;
use crate::grade::fact::as_seen_by;
use crate::grade::flaw::Failure;
use crate::grade::harness::{Harness, Services};
use crate::grade::{Check, CodeFact, Exercise, Fact, Message, Op};
use crate::labs::webhook::{
    self, Delivery, Endpoint, OrderEvent, PROVIDER, Provider, RECEIVER, Reply, SITES, Traffic,
    WebhookFact, clock_s, signer, start_forger,
};
use crate::report::to_json;
use crate::retry::{Backoff, Policy, Strategy};
use crate::sim::Fault::{self, Delay, Duplicate, Lose, Reorder};
use crate::sim::{Leg, Route, TraceEvent};
use crate::time::{MILLISECOND, Micros, SECOND, duration};

pub static EXERCISE: Exercise = Exercise {
    name: "webhook",
    checks: &[
        Check::basic("applies", |harness| play(harness, 2, &[], false)),
        Check::basic("duplicates", |harness| play(harness, 1, &[Lose], false)).faults(2),
        Check::basic("forgeries", |harness| play(harness, 1, &[], true)),
        Check::production("simultaneous", |harness| play(harness, 1, &[Duplicate, Lose], false))
            .faults(2),
        Check::production("reordering", |harness| play(harness, 2, &[Reorder, Lose, Delay], false))
            .faults(2),
    ],
    audit,
};

/// Every delay and retry takes an even number of gaps, so two different events never meet in the
/// handler. The store has no compare-and-set with which to order them if they did.
const GAP_US: Micros = SECOND;
const TIMEOUT_US: Micros = 4 * GAP_US;
const RETRY_US: Micros = 2 * GAP_US;
const ATTEMPTS: u32 = 3;

const APPLY_US: Micros = 100 * MILLISECOND;

struct Shop {
    harness: Rc<Harness>,
    keys: Keys,
}

fn play(harness: Rc<Harness>, events: usize, faults: &[Fault], forger: bool) -> Task {
    let traffic = Rc::new(traffic(events, faults, forger));
    let shop = Rc::new(Shop { harness: harness.clone(), keys: Keys::default() });
    harness.supply(shop.clone());
    let endpoint: Endpoint = Rc::new(move |delivery| Box::pin(shop.clone().handle(delivery)));
    Box::pin(async move {
        let world = &harness.world;
        harness.boot().await;
        start_forger(world, &traffic, &endpoint);
        let provider = Provider::start(world, &traffic, &endpoint);
        world.sleep(Micros::from(ATTEMPTS + 1) * (TIMEOUT_US + RETRY_US)).await;
        world.calm();
        provider.follow_up();
        world.sleep(2 * TIMEOUT_US).await;
    })
}

fn traffic(events: usize, faults: &[Fault], forger: bool) -> Traffic {
    let there: Vec<_> = faults.iter().map(|&fault| (fault, 0.0)).collect();
    let back = if faults.is_empty() { vec![] } else { vec![(Lose, 0.0)] };
    let route = |names: &[&'static str]| {
        let request = Leg { name: names[0], from: PROVIDER, to: RECEIVER, risks: there.clone() };
        let reply = Leg { name: names[1], from: RECEIVER, to: PROVIDER, risks: back.clone() };
        Rc::new(Route { request, reply, timeout_us: TIMEOUT_US })
    };
    let backoff =
        Backoff { strategy: Strategy::Fixed, base: duration(RETRY_US), cap: duration(RETRY_US) };
    Traffic {
        orders: 1,
        spread_us: 0,
        gap_us: GAP_US,
        routes: SITES.chunks(2).take(events).map(route).collect(),
        policy: Policy { backoff, attempts_max: ATTEMPTS, deadline: None, ..Policy::default() },
        tamper: u8::from(forger).into(),
        replay: u8::from(forger).into(),
        follow_up: true,
        patience_us: TIMEOUT_US,
    }
}

fn audit(trace: &[TraceEvent<Fact>]) -> Option<Failure> {
    let trace = as_seen_by(trace, |fact| match fact {
        Fact::Webhook(fact) => Some(*fact),
        _ => None,
    });
    Failure::first_of(&webhook::audit(&trace).violations)
}

impl Shop {
    async fn handle(self: Rc<Self>, delivery: Delivery) -> Reply {
        let Delivery { id, timestamp_s, signature, body, .. } = delivery;
        let args = format!(
            r#"[{{"headers":{{"webhook-id":"{id}","webhook-timestamp":"{timestamp_s}","webhook-signature":"{signature}"}},"rawBody":{}}}]"#,
            to_json(&body).get()
        );
        Reply(self.harness.handle(RECEIVER, args).await.http_status())
    }
}

impl Services for Shop {
    fn serve(self: Rc<Self>, _: u32, request: Message) -> Task<String> {
        Box::pin(async move {
            if request.op != Op::Apply {
                return self.keys.serve(&self.harness, RECEIVER, &request).await;
            }
            self.harness.world.sleep(APPLY_US).await;
            if let Some(event) = OrderEvent::from_id(request.text(0)) {
                self.harness.note(RECEIVER, WebhookFact::Applied { event });
            }
            "null".to_owned()
        })
    }

    fn answer_at_once(&self, request: &Message) -> bool {
        let message = crate::webhook::Message {
            id: request.text(0),
            timestamp_s: request.number(1).unwrap_or(0).into(),
            body: request.text(3).as_bytes(),
        };
        let now_s = clock_s(self.harness.world.now_us());
        let valid = signer().verify(message, request.text(2), duration(now_s * SECOND)).is_ok();
        self.harness.note(RECEIVER, CodeFact::Verified { valid });
        valid
    }
}
