//! `pay(amount)` against a sound endpoint that fails, before charging and after.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use super::{ATTEMPTS_MAX, ledger};
use crate::actors::bank::Bank;
use crate::actors::bank::{Order, Receipt};
use crate::actors::customer::{Answer, CUSTOMER, CustomerFact};
use crate::grade::exercise::Task;
use crate::grade::flaw::Failure;
use crate::grade::harness::{Harness, Services};
use crate::grade::protocol::words;
use crate::grade::{Check, CodeFact, Exercise, Fact, Flaw, Message};
use crate::idempotency::{Claim, Limits, Store};
use crate::labs::payments::{PaymentFact, SERVER};
use crate::sim::{Fault, Leg, Mailbox, Route, TraceEvent};
use crate::time::{MILLISECOND, Micros, duration};

pub static EXERCISE: Exercise = Exercise {
    name: "pay",
    checks: &[
        Check::basic("pays", |harness| play(harness, 0.0, ONE, true)),
        Check::basic("gets-through", |harness| play(harness, 0.0, ONE, true)).faults(1),
        Check::basic("charged-once", |harness| play(harness, 0.0, ONE, false)).faults(3),
        Check::basic("separate-payments", |harness| play(harness, 0.0, SAME_TWICE, false)),
        Check::basic("simultaneous-payments", |harness| play(harness, 0.0, TOGETHER, false))
            .faults(1),
        Check::basic("gives-up", |harness| play(harness, 1.0, ONE, false)),
        Check::basic("thirty-percent", |harness| play(harness, CHANCE_AT_EACH_SITE, ONE, false))
            .cases(100)
            .surveyed(ledger::totals),
    ],
    audit,
};

/// An attempt passes four sites, and (1 − 0.0853)⁴ = 0.7.
const CHANCE_AT_EACH_SITE: f64 = 0.0853;
/// When a message is lost, `fetch` rejects after this long.
const RESET_US: Micros = 500 * MILLISECOND;

/// Amounts in euros. Those in one group are paid at the same time.
type Shopping = &'static [&'static [u32]];
const ONE: Shopping = &[&[100]];
const SAME_TWICE: Shopping = &[&[100], &[100]];
const TOGETHER: Shopping = &[&[100, 35]];

struct Endpoint {
    harness: Rc<Harness>,
    chance: f64,
    route: Rc<Route>,
    store: RefCell<Store<Receipt>>,
    bank: Bank<Fact>,
    payments: RefCell<Vec<Rc<Payment>>>,
}

struct Payment {
    order: Order,
    attempts: Cell<u32>,
    /// When the last attempt ended, and its status unless the network failed.
    heard: Cell<Option<(Micros, Option<u16>)>>,
    confirmed: Cell<bool>,
}

fn play(harness: Rc<Harness>, chance: f64, shopping: Shopping, must_succeed: bool) -> Task {
    let leg = |name, from, to| Leg { name, from, to, risks: vec![(Fault::Lose, chance)] };
    let (request, reply) = (leg("request", CUSTOMER, SERVER), leg("response", SERVER, CUSTOMER));
    let endpoint = Rc::new(Endpoint {
        harness: harness.clone(),
        chance,
        route: Rc::new(Route { request, reply, timeout_us: RESET_US }),
        store: RefCell::new(Store::new(Limits::default())),
        bank: Bank::new(&harness.world),
        payments: RefCell::default(),
    });
    harness.supply(endpoint.clone());
    Box::pin(async move {
        let process = harness.boot().await;
        for group in shopping {
            let start = |&euros| endpoint.clone().start(process, euros, must_succeed);
            for over in group.iter().map(start).collect::<Vec<_>>() {
                over.receive().await;
            }
        }
        // A request that the code did not wait for may still be on its way.
        harness.world.sleep(RESET_US).await;
    })
}

/// The payments lab's verdict, traced back to what the code did with its keys.
fn audit(trace: &[TraceEvent<Fact>]) -> Option<Failure> {
    let mut sent: Vec<(Order, &str)> = Vec::new();
    let mut cause = Flaw::KeyChanged;
    for event in trace {
        let Some(Fact::Payments(PaymentFact::Customer(CustomerFact::Pay { order, key }))) =
            &event.fact
        else {
            continue;
        };
        let Some(key) = key else {
            cause = Flaw::NoKey;
            continue;
        };
        // With another amount the second payment is refused, which breaks no property.
        if sent.iter().any(|(other, used)| used == key && other != order) {
            return Some(Failure { flaw: Flaw::KeyShared, event: Some(event.id) });
        }
        sent.push((*order, key));
    }
    ledger::audit(trace).map(|failure| Failure { flaw: cause, ..failure })
}

impl Endpoint {
    fn start(self: Rc<Self>, process: u32, euros: u32, must_succeed: bool) -> Mailbox<()> {
        let order = Order { number: self.payments.borrow().len() as u32 + 1, cents: euros * 100 };
        let (attempts, heard, confirmed) = Default::default();
        let payment = Rc::new(Payment { order, attempts, heard, confirmed });
        self.payments.borrow_mut().push(payment.clone());
        let harness = self.harness.clone();
        self.harness.start(Box::pin(async move {
            let ending = harness.call(process, "main", format!("[{euros}]")).await;
            if order.number > 1 && payment.attempts.get() == 0 {
                // Whatever it sent was booked to the first payment, and would look like a retry.
                harness.halt(Flaw::NoAmount);
            }
            let confirmed = payment.confirmed.get();
            match ending.result {
                Ok(_) if confirmed => harness.note(CUSTOMER, CustomerFact::Confirmed { order }),
                _ => harness.note_ending(CUSTOMER, &ending),
            }
            let flaw = match (ending.result, payment.heard.get()) {
                _ if !must_succeed => None,
                (Ok(_), _) if confirmed => None,
                (_, Some((_, None | Some(500..)))) => Some(Flaw::GaveUp),
                (_, Some((_, Some(status @ 400..)))) => Some(Flaw::Refused { status }),
                (Err(threw), _) => Some(threw),
                _ if payment.attempts.get() == 0 => Some(Flaw::NoRequest),
                _ => Some(Flaw::NotAwaited),
            };
            if let Some(flaw) = flaw {
                harness.fail(flaw);
            }
        }))
    }

    /// The payment whose amount the request mentions, in euros or in cents. Other numbers can look
    /// like one, so the search starts at the field that is called the amount, if any is.
    fn payment_in(&self, request: &Message) -> Option<Rc<Payment>> {
        let words: Vec<&str> = words(request.text(1)).chain(words(request.text(3))).collect();
        let named = |word: &&str| word.starts_with("amount") || word.starts_with("importo");
        let (before, from) = words.split_at(words.iter().position(named).unwrap_or(0));
        from.iter().chain(before).find_map(|word| {
            let number = word.parse().ok()?;
            let costs = |order: Order| [order.cents, order.cents / 100].contains(&number);
            self.payments.borrow().iter().rev().find(|payment| costs(payment.order)).cloned()
        })
    }

    async fn attempt(self: Rc<Self>, process: u32, request: Message) -> Option<Answer> {
        let harness = &self.harness;
        let Some(payment) = self.payment_in(&request) else {
            harness.halt(Flaw::NoAmount);
            return None;
        };
        if let Some((heard_us, _)) = payment.heard.get() {
            harness.note(CUSTOMER, CodeFact::Waited { wait_us: harness.world.now_us() - heard_us });
        }
        let key = request.key(2);
        if payment.attempts.replace(payment.attempts.get() + 1) >= ATTEMPTS_MAX {
            harness.halt(Flaw::EndlessRetries { attempts: ATTEMPTS_MAX });
        }

        let fact = CustomerFact::Pay { order: payment.order, key: key.clone() };
        let (endpoint, order, body) = (self.clone(), payment.order, request.text(3).to_owned());
        let serve = move |_| endpoint.clone().gateway(order, key.clone(), body.clone());
        let answer = harness.world.call(&self.route, 1, fact.into(), serve).await;
        if harness.awaits(process, request.id) {
            let status = answer.map(|answer| answer.status);
            payment.heard.set(Some((harness.world.now_us(), status)));
            payment.confirmed.set(payment.confirmed.get() || status == Some(201));
            if answer.is_none() {
                harness.note(CUSTOMER, CodeFact::NetworkError);
            }
        }
        answer
    }

    /// Answers 502 when the handler behind it crashes.
    async fn gateway(self: Rc<Self>, order: Order, key: Option<String>, body: String) -> Answer {
        let world = self.harness.world.clone();
        let handle = async move {
            let world = &self.harness.world;
            world.may_crash(SERVER, "before-charge", 1, self.chance).await;
            let answer = self.handle(order, key.as_deref(), &body).await;
            world.may_crash(SERVER, "before-reply", 1, self.chance).await;
            answer
        };
        world.supervise(handle).await.unwrap_or(Answer::bare(502))
    }

    async fn handle(&self, order: Order, key: Option<&str>, body: &str) -> Answer {
        let charge = || ledger::charge(SERVER, &self.bank, order, None);
        if key.is_none() {
            return Answer::accept(charge().await);
        }
        let now_us = || self.harness.world.now_us();
        let claim = self.store.borrow_mut().claim("", key, body.as_bytes(), duration(now_us()));
        match claim {
            Claim::Granted(lease) => {
                let receipt = charge().await;
                self.store.borrow_mut().complete(lease, receipt, duration(now_us())).ok();
                Answer::accept(receipt)
            }
            Claim::Replay(receipt) => Answer::replay(receipt),
            Claim::Refused(refusal) => Answer::bare(refusal.status()),
        }
    }
}

impl Services for Endpoint {
    fn serve(self: Rc<Self>, process: u32, request: Message) -> Task<String> {
        Box::pin(async move {
            let Some(answer) = self.attempt(process, request).await else {
                return "null".to_owned();
            };
            let body = answer.receipt.map_or(r#"{"ok":false}"#.to_owned(), ledger::to_json);
            format!(r#"{{"status":{},"body":{body}}}"#, answer.status)
        })
    }
}
