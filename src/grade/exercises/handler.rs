//! `handlePayment(request)` facing a sound customer over a network that is not.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use super::keys::Keys;
use super::{PATIENCE_US, ledger};
use crate::actors::bank::Bank;
use crate::actors::bank::{Order, Receipt};
use crate::actors::customer::{self, Answer, CUSTOMER, CustomerFact};
use crate::grade::exercise::Task;
use crate::grade::harness::{Harness, Services};
use crate::grade::protocol::words;
use crate::grade::run::Ending;
use crate::grade::{Check, Exercise, Flaw, Message, Op};
use crate::labs::payments::SERVER;
use crate::retry::Backoff;
use crate::sim::{Fault, Route};
use crate::time::{Micros, SECOND};

pub static EXERCISE: Exercise = Exercise {
    name: "handler",
    checks: &[
        Check::basic("charges", |harness| play(harness, Script::Once)),
        Check::basic("replay", |harness| play(harness, Script::Losses)).faults(2),
        Check::basic("distinct-keys", |harness| play(harness, Script::TwoKeys)),
        Check::production("overlap", |harness| play(harness, Script::Overlaps)).faults(2),
        Check::production("missing-key", |harness| play(harness, Script::NoKey)),
        Check::production("changed-payload", |harness| play(harness, Script::OtherAmount)),
    ],
    audit: ledger::audit,
};

const ATTEMPTS: u32 = 4;
const TIMEOUT_US: Micros = 2 * SECOND;
const NO_ANSWER: Flaw = Flaw::NoAnswer { within_us: TIMEOUT_US };

#[derive(Clone, Copy, PartialEq)]
enum Script {
    Once,
    /// Messages get lost, so a request is repeated, but only after the first has finished.
    Losses,
    Overlaps,
    TwoKeys,
    NoKey,
    OtherAmount,
}

struct Shop {
    harness: Rc<Harness>,
    route: Rc<Route>,
    keys: Keys,
    bank: Bank<crate::grade::Fact>,
    /// Orders follow one another, so a charge is always for this one.
    order: Cell<Order>,
    receipts: RefCell<Vec<(Order, Receipt)>>,
    error: RefCell<Option<Flaw>>,
}

fn play(harness: Rc<Harness>, script: Script) -> Task {
    let mut route = customer::route(SERVER, 0.0, 0.0, TIMEOUT_US);
    if script == Script::Losses {
        route.request.risks = vec![(Fault::Lose, 0.0)];
        route.reply.risks = vec![(Fault::Lose, 0.0)];
    }
    let bank = Bank::new(&harness.world);
    let (keys, receipts, error) = Default::default();
    let (route, order) = (Rc::new(route), Cell::new(Order { number: 1, cents: 10_000 }));
    let shop =
        Rc::new(Shop { harness: harness.clone(), route, keys, bank, order, receipts, error });
    harness.supply(shop.clone());
    Box::pin(async move {
        harness.boot().await;
        let purchases: &[_] = match script {
            Script::Once | Script::Losses | Script::Overlaps => &[(100, Some("k1"), None)],
            Script::TwoKeys => &[(100, Some("k1"), None), (100, Some("k2"), None)],
            Script::NoKey => {
                &[(100, None, Some(Flaw::KeylessAccepted)), (35, None, Some(Flaw::KeylessAccepted))]
            }
            Script::OtherAmount => {
                &[(100, Some("k1"), None), (999, Some("k1"), Some(Flaw::ChangeAccepted))]
            }
        };
        for ((euros, key, unless_refused), number) in purchases.iter().zip(1..) {
            shop.order.set(Order { number, cents: euros * 100 });
            match unless_refused {
                None => shop.pay(*key, if script == Script::Once { 1 } else { ATTEMPTS }).await,
                Some(flaw) => shop.expect_refusal(*key, flaw).await,
            }
        }
    })
}

impl Shop {
    async fn pay(self: &Rc<Self>, key: Option<&'static str>, attempts: u32) {
        let (harness, order) = (&self.harness, self.order.get());
        for attempt in 1..=attempts {
            let answer = self.attempt(key).await;
            let conclusion = customer::conclusion(order, answer);
            if conclusion.is_none() && attempt < attempts {
                let backoff_us = Backoff::default().in_micros().wait_us(attempt - 1, 0, 0.0);
                let wait_us = if attempt + 1 == attempts { PATIENCE_US } else { backoff_us };
                harness.note(CUSTOMER, CustomerFact::Waits { wait_us });
                harness.world.sleep(wait_us).await;
                continue;
            }
            let flaw = match (answer, self.error.take()) {
                (Some(Answer { status: ..300, receipt: Some(_), .. }), _) => None,
                (Some(Answer { status: ..300, .. }), _) => Some(Flaw::NoReceipt),
                (_, Some(threw)) => Some(threw),
                (Some(Answer { status, .. }), _) => Some(Flaw::Refused { status }),
                (None, _) => Some(NO_ANSWER),
            };
            harness
                .note(CUSTOMER, conclusion.unwrap_or(CustomerFact::GaveUp { order, stop: None }));
            if let Some(flaw) = flaw {
                harness.fail(flaw);
            }
            break;
        }
        // Delayed requests and late charges belong to this order.
        harness.world.sleep(3 * TIMEOUT_US).await;
    }

    async fn expect_refusal(self: &Rc<Self>, key: Option<&'static str>, flaw: &Flaw) {
        let (harness, order) = (&self.harness, self.order.get());
        let Some(answer) = self.attempt(key).await else { return harness.fail(NO_ANSWER) };
        let refused = CustomerFact::Refused { order, status: answer.status };
        harness.note(CUSTOMER, customer::conclusion(order, Some(answer)).unwrap_or(refused));
        let charged = self.receipts.borrow().iter().any(|(paid, _)| *paid == order);
        if answer.status < 400 || charged || harness.slipped() {
            harness.fail(flaw.clone());
        }
    }

    async fn attempt(self: &Rc<Self>, key: Option<&'static str>) -> Option<Answer> {
        let (harness, shop, order) = (&self.harness, self.clone(), self.order.get());
        let request = CustomerFact::Pay { order, key: key.map(str::to_owned) };
        let serve = move |_| shop.clone().handle(order, key);
        let answer = harness.world.call(&self.route, 1, request.into(), serve).await;
        if answer.is_none() {
            harness.note(CUSTOMER, CustomerFact::TimedOut);
        }
        answer
    }

    async fn handle(self: Rc<Self>, order: Order, key: Option<&str>) -> Answer {
        let header = key.map(|key| format!(r#""idempotency-key":"{key}""#)).unwrap_or_default();
        let euros = order.cents / 100;
        let args = format!(
            r#"[{{"headers":{{{header}}},"body":{{"amount":{euros},"importo":{euros}}}}}]"#
        );
        let ending = self.harness.handle(SERVER, args).await;
        let status = ending.http_status();
        let Ending { result, .. } = ending;
        let receipt = result.as_ref().ok().and_then(|body| self.receipt_in(body));
        self.error.replace(result.err());
        // 202 with no receipt says "still working", as 409 does.
        let status = if status == 202 && receipt.is_none() { 409 } else { status };
        Answer { status, receipt, replayed: false }
    }

    fn receipt_in(&self, body: &str) -> Option<Receipt> {
        let charge: u32 = words(body).find_map(|word| word.strip_prefix("ch_")?.parse().ok())?;
        let receipts = self.receipts.borrow();
        receipts.iter().map(|(_, receipt)| *receipt).find(|receipt| receipt.charge == charge)
    }
}

impl Services for Shop {
    fn serve(self: Rc<Self>, _: u32, request: Message) -> Task<String> {
        Box::pin(async move {
            if request.op != Op::Charge {
                return self.keys.serve(&self.harness, SERVER, &request).await;
            }
            let order = self.order.get();
            let receipt = ledger::charge(SERVER, &self.bank, order, None).await;
            self.receipts.borrow_mut().push((order, receipt));
            ledger::to_json(receipt)
        })
    }
}
