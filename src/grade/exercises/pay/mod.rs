//! `pay(amount)` against a sound endpoint that fails, before charging and after.

mod ending;
mod request;

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use crate::actors::bank::Receipt;
use crate::actors::customer::{Answer, CUSTOMER, CustomerFact};
use crate::grade::clients::suites::{
    ENDINGS, HANGS, HINT_DATE, HINT_EXTREME, HINT_SECONDS, IN_PROGRESS, OUTAGES, REFUSALS, SAMPLED,
    TRANSIENT, UNHINTED,
};
use crate::grade::clients::{
    self, Api, Client, HINT_SAMPLES, KEY_CHARS_MIN, Operation, SAMPLES, Script, Served, Step,
    scripted,
};
use crate::grade::draws::Draws;
use crate::grade::ending::Ending;
use crate::grade::exercise::{Check, Exercise};
use crate::grade::fact::{CodeFact, Fact, StoreResult};
use crate::grade::flaw::{Clue, Flaw};
use crate::grade::harness::{Harness, Task};
use crate::grade::ledger::{self, Bill, Ledger};
use crate::grade::protocol::{Entry, HttpRequest, clip};
use crate::grade::trouble::Trouble::{Crashes, LostMessages};
use crate::idempotency::{Claim, KEY_BYTES_MAX, Lease, Limits, Store};
use crate::labs::payments::SERVER;
use crate::time::duration;

pub static EXERCISE: Exercise = Exercise {
    name: "pay",
    checks: &[
        Check::basic("pays", once),
        Check::basic("charged-once", at_midnight).faults(3, &[LostMessages, Crashes]),
        scripted!(basic, "gets-through", client, TRANSIENT),
        scripted!(basic, "refused", client, REFUSALS),
        scripted!(basic, "gives-up", client, OUTAGES),
        scripted!(basic, "backoff", client, SAMPLED).surveyed(SAMPLES, clients::growth),
        scripted!(basic, "jitter", client, SAMPLED).surveyed(SAMPLES, clients::jitter),
        Check::basic("separate-payments", in_a_row).cases(3),
        Check::basic("simultaneous-payments", at_once).cases(2).faults(1, &[LostMessages]),
        Check::basic("thirty-percent", unlucky).surveyed(100, ledger::totals),
        Check::production("exact-request", exact_request).cases(WITH_CENTS.len()),
        scripted!(production, "in-progress", client, IN_PROGRESS),
        scripted!(production, "retry-after-seconds", client, HINT_SECONDS).samples(HINT_SAMPLES),
        scripted!(production, "retry-after-date", client, HINT_DATE).samples(HINT_SAMPLES),
        scripted!(production, "retry-after-extreme", client, HINT_EXTREME),
        scripted!(production, "always-waits", client, UNHINTED),
        scripted!(production, "timeout", client, HANGS),
        scripted!(production, "receipt-or-throw", strict_caller, ENDINGS),
        Check::production("unique-keys", two_pages),
    ],
    audit: ledger::audit,
};

/// An attempt passes four sites, and (1 − 0.0853)⁴ = 0.7.
const CHANCE_AT_EACH_SITE: f64 = 0.0853;

const CONTENT_CHARS_SHOWN: usize = 80;

/// In cents, by operation.
type Amounts = &'static [u32];
const EQUAL: Amounts = &[9_600, 9_600];
const UNEQUAL: Amounts = &[9_600, 3_500];
/// `19.99 * 100` falls just short of a whole number, `1.1 * 100` is just over one, and the last
/// gains a separator when it is formatted.
const WITH_CENTS: &[Amounts] = &[&[1_250], &[1_999], &[110], &[125_075]];

/// What one production check asks and the others let pass, so that a beginner meets it late and once.
#[derive(Clone, Copy, PartialEq)]
enum Strictness {
    Request,
    Result,
}

struct Endpoint {
    harness: Rc<Harness>,
    amounts: Amounts,
    crash_chance: f64,
    strictness: Cell<Option<Strictness>>,
    store: RefCell<Store<Receipt>>,
    ledger: Ledger,
    /// Each key that has been sent, with the operation that sent it.
    keys: RefCell<Vec<(String, u32)>>,
    /// Work that ends only once another attempt has found it running.
    unfinished: RefCell<Option<(Lease, Receipt)>>,
}

fn endpoint(harness: &Rc<Harness>, amounts: Amounts, chance: f64) -> Rc<Endpoint> {
    let limits = Limits::default();
    Rc::new(Endpoint {
        harness: harness.clone(),
        amounts,
        crash_chance: chance,
        strictness: Cell::default(),
        // However long a client waits, the endpoint itself never charges twice.
        store: RefCell::new(Store::new(Limits { lease: limits.ttl, ..limits })),
        ledger: Ledger::new(harness),
        keys: RefCell::default(),
        unfinished: RefCell::default(),
    })
}

fn open(harness: &Rc<Harness>, amounts: Amounts, chance: f64) -> Rc<Client> {
    let client = Client::new(harness, endpoint(harness, amounts, chance));
    client.loss_chance.set(chance);
    client
}

fn client(harness: Rc<Harness>) -> Rc<Client> {
    open(&harness, EQUAL, 0.0)
}

fn open_strict(harness: &Rc<Harness>, amounts: Amounts, strictness: Strictness) -> Rc<Client> {
    let endpoint = endpoint(harness, amounts, 0.0);
    endpoint.strictness.set(Some(strictness));
    Client::new(harness, endpoint)
}

fn strict_caller(harness: Rc<Harness>) -> Rc<Client> {
    open_strict(&harness, EQUAL, Strictness::Result)
}

fn exact_request(harness: Rc<Harness>) -> Task {
    let client = open_strict(&harness, WITH_CENTS[harness.case()], Strictness::Request);
    client.play_rounds(vec![vec![Script::once(&[Step::Fail(503)])]])
}

fn once(harness: Rc<Harness>) -> Task {
    client(harness).play_rounds(vec![vec![Script::default()]])
}

fn at_midnight(harness: Rc<Harness>) -> Task {
    harness.set_midnight(ledger::BEFORE_RETRY_US);
    once(harness)
}

fn unlucky(harness: Rc<Harness>) -> Task {
    open(&harness, EQUAL, CHANCE_AT_EACH_SITE).play_rounds(vec![vec![Script::default()]])
}

fn in_a_row(harness: Rc<Harness>) -> Task {
    let shaky = Script::once(&[Step::Fail(503), Step::LoseResponse]);
    let (amounts, first, second) = match harness.case() {
        0 => (EQUAL, Script::default(), Script::default()),
        1 => (UNEQUAL, shaky.clone(), shaky),
        _ => (UNEQUAL, Script::outage(&[Step::Fail(503)]), shaky),
    };
    open(&harness, amounts, 0.0).play_rounds(vec![vec![first], vec![second]])
}

fn at_once(harness: Rc<Harness>) -> Task {
    let amounts = [UNEQUAL, EQUAL][harness.case()];
    open(&harness, amounts, 0.0).play_rounds(vec![vec![Script::default(); 2]])
}

/// Two customers open the page and pay the same amount at the same instant, with similar luck.
fn two_pages(harness: Rc<Harness>) -> Task {
    harness.draws.set(Draws::Alike);
    let endpoint = endpoint(&harness, EQUAL, 0.0);
    let client = Client::new(&harness, endpoint.clone());
    let visit = |customer| {
        let (harness, client) = (harness.clone(), client.clone());
        Box::pin(async move {
            let process = harness.boot().await;
            harness.note(CUSTOMER, customer, CodeFact::PageLoaded);
            client.operate(process, Script::once(&[Step::LoseResponse])).await;
        }) as Task
    };
    let visits = vec![visit(1), visit(2)];
    Box::pin(async move {
        harness.together(visits).await;
        let shortest = endpoint.keys.borrow().iter().map(|(key, _)| key.len()).min();
        if let Some(length @ ..KEY_CHARS_MIN) = shortest {
            harness.fail(Flaw::KeyTooShort { length });
        }
    })
}

fn key(request: &HttpRequest) -> Option<&str> {
    request.headers.get("idempotency-key").map(String::as_str).filter(|key| !key.is_empty())
}

impl Endpoint {
    fn bill(&self, customer: u32) -> Bill {
        Bill { customer, cents: self.amounts[customer as usize - 1] }
    }

    async fn handle(&self, bill: Bill, request: &HttpRequest, lingers: bool) -> Answer {
        let (harness, now) = (&self.harness, || duration(self.harness.world.now_us()));
        let body = request.body.as_deref().unwrap_or("").as_bytes();
        let claim =
            key(request).map(|key| self.store.borrow_mut().claim("", Some(key), body, now()));
        if let Some((lease, receipt)) = self.unfinished.take() {
            self.store.borrow_mut().complete(lease, receipt, now()).ok();
        }
        let lease = match claim {
            None => None,
            Some(Claim::Granted(lease)) => Some(lease),
            Some(Claim::Replay(receipt)) => return Answer::replay(receipt),
            Some(Claim::Refused(refusal)) => return Answer::bare(refusal.status()),
        };
        if !self.ledger.receipts(bill.customer).is_empty() {
            harness.suspect(ledger::key_fault(key(request)));
        }
        let Some(receipt) = self.ledger.charge(harness, SERVER, bill, None).await else {
            return Answer::bare(502);
        };
        match lease {
            Some(lease) if lingers => _ = self.unfinished.replace(Some((lease, receipt))),
            Some(lease) => {
                self.store.borrow_mut().complete(lease, receipt, now()).ok();
                let key = ledger::shown_key(key(request).unwrap_or_default());
                let saved = CodeFact::Store { key, result: StoreResult::Saved };
                harness.note(SERVER, bill.customer, saved);
            }
            None => {}
        }
        Answer::accept(receipt)
    }
}

impl Api for Endpoint {
    fn entry(&self, number: u32, _: &Script) -> Entry {
        Entry::Pay { amount: self.bill(number).euros() }
    }

    fn inspect(&self, operation: &Operation, request: &HttpRequest) -> Option<Flaw> {
        let is_strict = self.strictness.get() == Some(Strictness::Request);
        let flaw = request::flaw(request, self.bill(operation.number))
            .or_else(|| is_strict.then(|| request::strict_flaw(request))?);
        if flaw.is_some() {
            let text = clip(request::content(request).trim(), CONTENT_CHARS_SHOWN);
            if !text.is_empty() {
                self.harness.suspect(Clue::Sent { text });
            }
            return flaw;
        }
        let (key, mut keys) = (key(request)?, self.keys.borrow_mut());
        // The client would report the 400 properly, and so seem right without ever paying.
        if key.len() > KEY_BYTES_MAX {
            return Some(Flaw::KeyTooLong);
        }
        let is_shared = keys.iter().any(|(used, by)| used == key && *by != operation.number);
        keys.push((key.to_owned(), operation.number));
        is_shared.then_some(Flaw::KeyShared)
    }

    fn describe(&self, operation: &Operation, request: &HttpRequest) -> Fact {
        let bill = self.bill(operation.number);
        // The lab's fact would show the right amount.
        if !request::names_amount(request, bill) {
            return operation.plain_request(request).into();
        }
        CustomerFact::Pay { order: bill.order(), key: key(request).map(ledger::shown_key) }.into()
    }

    /// A gateway answers 502 when the handler behind it crashes.
    fn work(self: Rc<Self>, operation: Rc<Operation>, request: HttpRequest) -> Task<Served> {
        let (world, customer) = (self.harness.world.clone(), operation.number);
        let step = operation.script.step(operation.attempts.borrow().len() - 1);
        let handle = async move {
            let (world, bill) = (&self.harness.world, self.bill(customer));
            world.may_crash(SERVER, "before-charge", customer, self.crash_chance).await;
            let answer = self.handle(bill, &request, step == Step::DropWhileWorking).await;
            world.may_crash(SERVER, "before-reply", customer, self.crash_chance).await;
            answer
        };
        Box::pin(async move {
            let answer = world.supervise(handle).await.unwrap_or(Answer::bare(502));
            let content = |receipt| (ledger::receipt_id(receipt), ledger::receipt_json(receipt));
            Served {
                content: answer.receipt.map(content),
                fact: answer.receipt.map(|_| answer.into()),
                ..Served::bare(answer.status)
            }
        })
    }

    fn inspect_ending(&self, operation: &Operation, ending: &Ending) -> Option<Flaw> {
        let is_strict = self.strictness.get() == Some(Strictness::Result);
        let is_charged = !self.ledger.receipts(operation.number).is_empty();
        ending::flaw(operation, ending)
            .or_else(|| is_strict.then(|| ending::strict_flaw(operation, ending, is_charged))?)
    }

    fn conclude(&self, harness: &Harness, operation: &Operation, ending: &Ending) {
        let (customer, order) = (operation.number, self.bill(operation.number).order());
        if operation.success().is_some() && !ending.is_blank() && !ending.reports_failure() {
            harness.note(CUSTOMER, customer, CustomerFact::Confirmed { order });
        } else {
            harness.note_ending(CUSTOMER, customer, ending);
        }
    }
}
