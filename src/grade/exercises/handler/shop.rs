//! The customers, store and bank around a learner's payment handler, and the rules for its answers.

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;

use crate::actors::customer::{self, Answer, CUSTOMER, CustomerFact};
use crate::grade::ending::Ending;
use crate::grade::fact::{CodeFact, Supply};
use crate::grade::flaw::{DueStatus, Flaw};
use crate::grade::harness::{Harness, Origin, Services, Task, Ticket};
use crate::grade::ledger::{self, Bill, Ledger};
use crate::grade::protocol::{CodeRequest, Entry, Headers, Settlement};
use crate::grade::servers::{Instances, PATIENCE_US, RemoteStore, route};
use crate::sim::Lane;
use crate::time::{MILLISECOND, Micros, SECOND};

const TIMEOUT_US: Micros = 2 * SECOND;
/// Work that a handler leaves running after its answer is over by then.
const AFTERMATH_US: Micros = SECOND;
/// Before the second attempt, and before the third.
const WAITS_US: [Micros; 2] = [300 * MILLISECOND, 3 * SECOND];
/// What the bank charges in, unless it is told otherwise.
const EUROS: &str = "EUR";

#[derive(Clone, Copy)]
pub struct Purchase {
    pub customer: u32,
    pub key: Option<&'static str>,
    pub cents: u32,
    pub currency: &'static str,
}

impl Purchase {
    pub const fn new(customer: u32, key: &'static str, cents: u32) -> Self {
        Self { customer, key: Some(key), cents, currency: EUROS }
    }

    fn bill(self) -> Bill {
        Bill { customer: self.customer, cents: self.cents }
    }

    fn entry(self) -> Entry {
        let (Self { key, currency, .. }, euros) = (self, ledger::euros_json(self.cents));
        let mut headers = Headers::from([("content-type".into(), "application/json".into())]);
        headers.extend(key.map(|key| ("idempotency-key".into(), key.into())));
        let raw_body = format!(r#"{{"amount":{euros},"importo":{euros},"currency":"{currency}"}}"#);
        Entry::Handle { headers, raw_body }
    }
}

/// One request, from its arrival at the handler.
struct Visit {
    purchase: Purchase,
    /// The request is not valid, and must get this status.
    due: Option<DueStatus>,
    call: u32,
    process: u32,
    /// It went to the bank, and the bank did not fail it.
    is_at_bank: Cell<bool>,
    /// When, and whether with a receipt.
    answered: Cell<Option<(Micros, bool)>>,
    /// Another request with its key was running at some point.
    has_overlapped: Cell<bool>,
}

pub struct Shop {
    harness: Rc<Harness>,
    pub instances: Rc<Instances>,
    pub store: RemoteStore,
    ledger: Ledger,
    visits: RefCell<Vec<Rc<Visit>>>,
    has_bank_failed: Cell<bool>,
    /// Whether every answer must have its receipt where the first one had.
    pub compares_answers: Cell<bool>,
    /// Where the first answer had its receipt, and whether the amount came with it.
    first_shape: OnceCell<(Vec<String>, bool)>,
}

impl Shop {
    pub async fn open(harness: &Rc<Harness>, lanes: &'static [Lane]) -> Rc<Self> {
        let instances = Instances::new(harness, lanes, false);
        let store = RemoteStore::new(harness, &instances);
        let ledger = Ledger::new(harness);
        let (visits, has_bank_failed, compares_answers, first_shape) = Default::default();
        let shop = Rc::new(Self {
            harness: harness.clone(),
            instances,
            store,
            ledger,
            visits,
            has_bank_failed,
            compares_answers,
            first_shape,
        });
        harness.supply(shop.clone());
        shop.instances.start().await;
        shop
    }

    /// Pays from as many tabs as there are lags. Each retries until it has a final answer.
    pub async fn pay(self: &Rc<Self>, purchase: Purchase, lags_us: &[Micros]) {
        let last_try_us = self.harness.world.now_us() + PATIENCE_US;
        let tab = |&lag_us: &Micros| {
            let shop = self.clone();
            Box::pin(async move {
                shop.harness.world.sleep(lag_us).await;
                shop.retry(purchase, last_try_us + lag_us).await;
            }) as Task
        };
        self.harness.together(lags_us.iter().map(tab).collect()).await;
        self.harness.world.sleep(2 * AFTERMATH_US).await;
    }

    /// Asks every few seconds while the bank is down, but gives a handler that hangs on a minute.
    pub async fn insist(self: &Rc<Self>, purchase: Purchase) {
        while self.harness.is_down(Supply::Bank) {
            let is_answered = self.attempt(purchase, None).await.is_some();
            self.wait(purchase, if is_answered { 4 * SECOND } else { 60 * SECOND }).await;
        }
    }

    /// Returns whether the answer had a receipt.
    pub async fn try_once(self: &Rc<Self>, purchase: Purchase) -> bool {
        let answer = self.attempt(purchase, None).await;
        self.harness.world.sleep(2 * AFTERMATH_US).await;
        answer.is_some_and(|answer| answer.receipt.is_some())
    }

    pub async fn expect_refusal(self: &Rc<Self>, purchase: Purchase, due: DueStatus) {
        if self.attempt(purchase, Some(due)).await.is_none() {
            self.harness.fail(Flaw::NoAnswer { within_us: TIMEOUT_US });
        }
        self.harness.world.sleep(2 * AFTERMATH_US).await;
    }

    pub async fn wait(&self, purchase: Purchase, wait_us: Micros) {
        self.harness.note(CUSTOMER, purchase.customer, CustomerFact::Waits { wait_us });
        self.harness.world.sleep(wait_us).await;
    }

    async fn retry(self: &Rc<Self>, purchase: Purchase, last_try_us: Micros) {
        let (harness, order) = (&self.harness, purchase.bill().order());
        for attempt in 0.. {
            let answer = self.attempt(purchase, None).await;
            if let Some(conclusion) = customer::conclusion(order, answer) {
                return harness.note(CUSTOMER, purchase.customer, conclusion);
            }
            if answer.is_none() && harness.is_faultless() {
                return harness.fail(Flaw::NoAnswer { within_us: TIMEOUT_US });
            }
            let left_us = last_try_us.saturating_sub(harness.world.now_us());
            let met_other_tab = self.visits.borrow().last().is_some_and(|v| v.has_overlapped.get());
            match WAITS_US.get(attempt) {
                Some(&wait_us) => self.wait(purchase, wait_us).await,
                None if left_us > 0 => {
                    harness.world.calm();
                    self.wait(purchase, left_us).await;
                }
                None if met_other_tab && attempt == WAITS_US.len() + 1 => {
                    self.wait(purchase, WAITS_US[1]).await;
                }
                None => break,
            }
        }
        harness.note(CUSTOMER, purchase.customer, CustomerFact::Stuck { order });
        harness.finish();
    }

    async fn attempt(
        self: &Rc<Self>,
        purchase: Purchase,
        due: Option<DueStatus>,
    ) -> Option<Answer> {
        let (world, shop, lane) = (&self.harness.world, self.clone(), self.instances.next_lane());
        if purchase.currency != EUROS {
            self.harness.note(CUSTOMER, purchase.customer, CodeFact::InDollars);
        }
        let key = purchase.key.map(str::to_owned);
        let request = CustomerFact::Pay { order: purchase.bill().order(), key };
        let serve = move |_| shop.clone().handle(lane, purchase, due);
        let route = route(CUSTOMER, lane, TIMEOUT_US);
        let answer = world.call(&route, purchase.customer, request.into(), serve).await;
        if answer.is_none() {
            self.harness.note(CUSTOMER, purchase.customer, CustomerFact::TimedOut);
        }
        answer
    }

    async fn handle(
        self: Rc<Self>,
        lane: Lane,
        purchase: Purchase,
        due: Option<DueStatus>,
    ) -> Answer {
        let (harness, customer) = (&self.harness, purchase.customer);
        let process = self.instances.running(lane).await;
        let (is_at_bank, answered, has_overlapped) = Default::default();
        let call = harness.next_call();
        let visit =
            Rc::new(Visit { purchase, due, call, process, is_at_bank, answered, has_overlapped });
        for other in self.visits.borrow().iter() {
            if other.purchase.key == purchase.key && self.is_running(other) {
                other.has_overlapped.set(true);
                visit.has_overlapped.set(true);
            }
        }
        self.visits.borrow_mut().push(visit.clone());

        let ending = self.instances.call(process, Some(customer), purchase.entry()).await;
        self.instances.may_crash(process, "before-reply", customer).await;
        let is_returned =
            |receipt: &_| ending.returned_words().any(|word| word == ledger::receipt_id(*receipt));
        let status = ending.http_status();
        let receipt = self.ledger.receipts(customer).into_iter().rfind(is_returned);
        let answer = Answer { status, receipt: receipt.filter(|_| status < 300), replayed: false };
        visit.answered.set(Some((harness.world.now_us(), answer.receipt.is_some())));
        if let Some(flaw) = self.flaw_in_answer(&visit, answer, ending) {
            harness.fail_at_next_event(flaw);
        }
        answer
    }

    fn is_running(&self, visit: &Visit) -> bool {
        match visit.answered.get() {
            Some((at_us, _)) => self.harness.world.now_us() < at_us + AFTERMATH_US,
            None => self.harness.is_alive(visit.process),
        }
    }

    fn flaw_in_answer(&self, visit: &Visit, answer: Answer, ending: Ending) -> Option<Flaw> {
        let (status, has_overlapped) = (answer.status, visit.has_overlapped.get());
        // After a crash or a failure, a handler may rightly be unable to say more yet.
        let has_had_trouble = self.has_bank_failed.get() || self.instances.crashes() > 0;
        let flaw = match (visit.due, status) {
            (Some(due), _) if status == due.code() => return None,
            (_, 409) if has_overlapped || has_had_trouble => return None,
            (Some(due), _) => Flaw::WrongStatus { due, status },
            (None, _) if answer.receipt.is_some() => self.flaw_in_shape(answer, &ending)?,
            (None, 422) if self.has_changed(visit.purchase) => return None,
            (None, 500..) if has_had_trouble => return None,
            (None, 202 | 300..) if has_overlapped && !has_had_trouble => {
                Flaw::WrongStatus { due: DueStatus::InProgress, status }
            }
            (None, ..300) => Flaw::NoReceipt,
            (None, _) if self.is_confirmed(visit.purchase.customer) => {
                Flaw::RepeatRefused { status }
            }
            (None, _) if has_had_trouble => Flaw::UnknownRefused { status },
            (None, _) => Flaw::Refused { status },
        };
        Some(
            ending
                .error
                .filter(|error| error.is_mistake)
                .map_or(flaw, |error| Flaw::Threw { error }),
        )
    }

    fn flaw_in_shape(&self, answer: Answer, ending: &Ending) -> Option<Flaw> {
        let path = ending.path_to(&ledger::receipt_id(answer.receipt?))?;
        let has_amount = ending.returned_words().any(|word| word == "amount" || word == "importo");
        let (first_path, had_amount) = self.first_shape.get_or_init(|| (path.clone(), has_amount));
        let is_alike = *first_path == path && (has_amount || !had_amount);
        (self.compares_answers.get() && !is_alike).then_some(Flaw::ReplayDiffers)
    }

    /// The same customer has sent another body.
    fn has_changed(&self, Purchase { customer, currency, .. }: Purchase) -> bool {
        let differs = |sent: Purchase| sent.customer == customer && sent.currency != currency;
        self.visits.borrow().iter().any(|visit| differs(visit.purchase))
    }

    fn is_confirmed(&self, customer: u32) -> bool {
        self.visits.borrow().iter().any(|visit| {
            visit.purchase.customer == customer && matches!(visit.answered.get(), Some((_, true)))
        })
    }

    async fn charge(
        &self,
        origin: Origin,
        euros: Option<f64>,
        currency: &str,
        key: Option<String>,
    ) -> Settlement {
        let (harness, lane) = (&self.harness, self.instances.lane_of(origin.process));
        let visit = self.visits.borrow().iter().find(|visit| visit.call == origin.call).cloned();
        let Some(visit) = visit else { return Settlement::Done };
        let bill = visit.purchase.bill();
        if euros != Some(bill.euros()) {
            harness.halt(bill.wrong_amount());
        } else if visit.due.is_none() && !currency.eq_ignore_ascii_case(visit.purchase.currency) {
            harness.halt(Flaw::CurrencyLost);
        }
        // The diagram would show a charge of the right amount.
        if harness.is_over() {
            return Settlement::Done;
        }
        self.instances.may_crash(origin.process, "before-charge", bill.customer).await;

        let flaw = match visit.due {
            Some(DueStatus::NoKey) => Some(Flaw::KeylessCharged),
            Some(_) => Some(Flaw::ChangeCharged),
            None => self.needless_charge(bill.customer),
        };
        match flaw {
            Some(flaw) => harness.fail_at_next_event(flaw),
            // The handler was right to ask again, so only the key can prevent a second charge.
            None if !self.ledger.receipts(bill.customer).is_empty() => {
                harness.suspect(ledger::key_fault(key.as_deref()));
            }
            None => {}
        }
        visit.is_at_bank.set(true);
        let receipt = self.ledger.charge(harness, lane, bill, key.as_deref()).await;
        if receipt.is_none() {
            visit.is_at_bank.set(false);
            self.has_bank_failed.set(true);
            harness.note(lane, bill.customer, CodeFact::Failed { supply: Supply::Bank });
        }
        let is_anothers = |receipt| !self.ledger.receipts(bill.customer).contains(&receipt);
        if visit.due.is_none() && receipt.is_some_and(is_anothers) {
            harness.halt(Flaw::KeyShared);
        }
        ledger::settlement(receipt)
    }

    /// The bank may be asked again only if the handler cannot know how the last time went.
    fn needless_charge(&self, customer: u32) -> Option<Flaw> {
        let visits = self.visits.borrow();
        let mut earlier = visits.iter().filter(|visit| visit.purchase.customer == customer);
        let was_finished = self.is_confirmed(customer);
        let is_under_way = earlier.any(|visit| {
            visit.is_at_bank.get() && visit.answered.get().is_none() && self.is_running(visit)
        });
        (was_finished || is_under_way).then_some(Flaw::ReachedBankAgain { was_finished })
    }
}

impl Services for Shop {
    fn serve(self: Rc<Self>, ticket: Rc<Ticket>, request: CodeRequest) -> Task<Settlement> {
        Box::pin(async move {
            match request {
                CodeRequest::Store { operation } => {
                    self.store.serve(ticket.origin, operation, &|| true).await
                }
                CodeRequest::Charge { euros, currency, key } => {
                    self.charge(ticket.origin, euros, currency.as_deref().unwrap_or(EUROS), key)
                        .await
                }
                _ => Settlement::NetworkError,
            }
        })
    }
}
