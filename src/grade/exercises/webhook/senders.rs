//! The provider, which sends each event until it hears a 2xx, and the forger.

use std::cell::RefCell;
use std::rc::Rc;

use super::receiver::Receiver;
use crate::actors::provider::{
    Delivery, FORGER, OrderEvent, OrderStatus, PROVIDER, Reply, WebhookFact, clock_s, signer,
};
use crate::choice::Choice;
use crate::grade::fact::{CodeFact, Fact};
use crate::grade::flaw::Flaw;
use crate::grade::harness::Task;
use crate::grade::protocol::Headers;
use crate::grade::servers::{OUTAGE_US, PATIENCE_US, route};
use crate::sim::LEG_MIN_US;
use crate::time::{MILLISECOND, Micros, SECOND};
use crate::webhook::Message;

const TIMEOUT_US: Micros = 4 * SECOND;
/// After the third failure nothing else goes wrong, and every lock has time to lapse.
const WAITS_US: [Micros; 5] = [2 * SECOND, 4 * SECOND, PATIENCE_US, 20 * SECOND, 20 * SECOND];
/// For each version, so that events which collided do not come back together.
const STAGGER_US: Micros = 700 * MILLISECOND;
const INSISTING_US: Micros = 5 * SECOND;
const CAPTURE_AGE_S: u64 = 30 * 24 * 3_600;
/// An order is shipped at version 9 and delivered at 10, which as text comes first.
const FIRST_VERSION: u64 = 7;

#[derive(Clone, Copy)]
pub struct Announcement {
    pub after_us: Micros,
    pub event: OrderEvent,
}

#[derive(Clone, Copy)]
pub enum Forgery {
    /// A refund with a high version, under the signature of another event.
    Tampered,
    Unsigned,
    /// A genuine delivery from long ago.
    Replayed,
    /// A refund with the id of an event that is yet to come.
    BorrowedId,
}

/// Returns once every event has had a 2xx or the provider has run out of attempts. A copy of an
/// event is sent only once, and a 2xx for any copy ends the retries of the first.
pub async fn announce(receiver: &Rc<Receiver>, schedule: &[Announcement]) {
    let accepted = Rc::new(RefCell::new(Vec::new()));
    let send = |(index, &Announcement { after_us, event }): (usize, &Announcement)| {
        let is_copy = schedule[..index].iter().any(|earlier| earlier.event == event);
        let (receiver, accepted) = (receiver.clone(), accepted.clone());
        Box::pin(async move {
            receiver.harness.world.sleep(after_us).await;
            deliver(&receiver, event, &accepted).await;
            if !is_copy {
                retry(&receiver, event, &accepted).await;
            }
        }) as Task
    };
    receiver.harness.together(schedule.iter().enumerate().map(send).collect()).await;
}

/// Like [`announce`], but the event first comes every 5 s until an outage is just over.
pub async fn insist(receiver: &Rc<Receiver>, event: OrderEvent) {
    let (world, accepted) = (&receiver.harness.world, RefCell::default());
    let began_us = world.now_us();
    for nth in 0..=OUTAGE_US / INSISTING_US + 1 {
        world.sleep((began_us + nth * INSISTING_US).saturating_sub(world.now_us())).await;
        deliver(receiver, event, &accepted).await;
        if !accepted.borrow().is_empty() {
            return;
        }
    }
    retry(receiver, event, &accepted).await;
}

async fn retry(receiver: &Rc<Receiver>, event: OrderEvent, accepted: &RefCell<Vec<OrderEvent>>) {
    let (harness, is_accepted) = (&receiver.harness, || accepted.borrow().contains(&event));
    for wait_us in WAITS_US {
        if is_accepted() {
            return;
        }
        if wait_us == PATIENCE_US {
            harness.world.calm();
        }
        let wait_us = wait_us + STAGGER_US * (event.status.version() + u64::from(event.order) - 2);
        harness.note(PROVIDER, event.order, WebhookFact::Waits { wait_us });
        harness.world.sleep(wait_us).await;
        if !is_accepted() {
            deliver(receiver, event, accepted).await;
        }
    }
    if !is_accepted() {
        harness.note(PROVIDER, event.order, WebhookFact::Stuck { event });
    }
}

async fn deliver(receiver: &Rc<Receiver>, event: OrderEvent, accepted: &RefCell<Vec<OrderEvent>>) {
    let (harness, lane) = (&receiver.harness, receiver.instances.next_lane());
    // Signed afresh, so that an honest retry is never taken for a replay.
    let delivery = signed(receiver, event, clock_s(harness.world.now_us()));
    let is_clear =
        harness.is_faultless() && receiver.is_idle() && receiver.owes_prompt_answer(event);
    let serving = receiver.clone();
    let serve =
        move |_| serving.clone().handle(lane, event, headers(&delivery), delivery.body.clone());
    let (route, fact) = (route(PROVIDER, lane, TIMEOUT_US), WebhookFact::Deliver { event });
    match harness.world.call(&route, event.order, fact.into(), serve).await {
        Some(Reply(200..300)) => {
            accepted.borrow_mut().push(event);
            harness.note(PROVIDER, event.order, WebhookFact::Acknowledged { event });
        }
        Some(_) => {}
        None => {
            harness.note(PROVIDER, event.order, WebhookFact::TimedOut { event });
            if is_clear {
                harness.fail(Flaw::NoAnswer { within_us: TIMEOUT_US });
            }
        }
    }
}

pub async fn forge(receiver: &Rc<Receiver>, forgery: Forgery) {
    let (world, lane) = (&receiver.harness.world, receiver.instances.next_lane());
    let [placed, paid, refund] = [OrderStatus::Placed, OrderStatus::Paid, OrderStatus::Refunded]
        .map(|status| OrderEvent { order: 1, status });
    let now_s = clock_s(world.now_us());
    let captured = signed(receiver, paid, now_s);
    let wanted = signed(receiver, refund, now_s);
    let tampered = |id: &String| {
        let (id, body) = (id.clone(), wanted.body.replace(&wanted.id, id));
        let delivery = Delivery { id, body, event: refund, ..captured.clone() };
        (WebhookFact::Tamper { event: refund }.into(), delivery)
    };
    let (fact, delivery): (Fact, _) = match forgery {
        Forgery::Tampered => tampered(&wanted.id),
        Forgery::BorrowedId => tampered(&captured.id),
        Forgery::Unsigned => (CodeFact::Unsigned { event: refund }.into(), tampered(&wanted.id).1),
        Forgery::Replayed => {
            let fact = WebhookFact::Replay { event: placed };
            (fact.into(), signed(receiver, placed, now_s - CAPTURE_AGE_S))
        }
    };
    let mut headers = headers(&delivery);
    if matches!(forgery, Forgery::Unsigned) {
        headers.retain(|name, _| name == "content-type");
    }
    world.carry(FORGER, lane, 1, LEG_MIN_US, fact).await;
    let reply = receiver.clone().handle(lane, delivery.event, headers, delivery.body).await;
    if let Reply(status @ ..400) = reply {
        receiver.harness.fail_at_next_event(Flaw::ForgeryAccepted { status });
    }
    world.carry(lane, FORGER, 1, LEG_MIN_US, reply.into()).await;
}

fn signed(receiver: &Receiver, event: OrderEvent, timestamp_s: u64) -> Delivery {
    let (order, status) = (event.order, event.status.name());
    let version =
        FIRST_VERSION + event.status.version() + u64::from(receiver.is_second_parcel.get());
    let id = format!("evt_{order}_{version}");
    // With spaces, which `JSON.stringify` would not put back.
    let body = format!(
        r#"{{"id": "{id}", "order": {order}, "status": "{status}", "version": {version}}}"#
    );
    let signature = signer().sign(Message { id: &id, timestamp_s, body: body.as_bytes() });
    Delivery { id, timestamp_s, signature, body, event }
}

fn headers(delivery: &Delivery) -> Headers {
    Headers::from([
        ("content-type".into(), "application/json".into()),
        ("webhook-id".into(), delivery.id.clone()),
        ("webhook-timestamp".into(), delivery.timestamp_s.to_string()),
        ("webhook-signature".into(), delivery.signature.clone()),
    ])
}
