//! What surrounds a learner's checkout, and outlives its crashes: bank, orders, email and queue.
//!
//! `recover` works for many customers in one call, so each effect is booked to the customer whom
//! its arguments name. One that concerns nobody comes from a trial in the file, and is not graded.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use super::customer::Customer;
use super::database::Database;
use crate::actors::broker::{Broker, BrokerConfig, CONSUMER, HandlerError, Job};
use crate::actors::customer::Answer;
use crate::actors::mailer::Mailer;
use crate::grade::fact::{CodeFact, Fact, Supply};
use crate::grade::flaw::{Clue, Flaw};
use crate::grade::harness::{Harness, Services, Task, Ticket};
use crate::grade::ledger::{self, Ledger};
use crate::grade::protocol::{CodeRequest, Entry, QueueMessage, Settlement, StoreOperation, clip};
use crate::grade::servers::Instances;
use crate::grade::trial::Trial;
use crate::grade::trouble::WORK;
use crate::labs::checkout::{SHOP, ShopFact};
use crate::queue::Rules;
use crate::retry::Backoff;
use crate::sim::{Fault, LEG_MAX_US, Lane};
use crate::time::{MILLISECOND, Micros, SECOND, duration};

const STEP_US: Micros = 100 * MILLISECOND;
const TRIAL_US: Micros = SECOND;
const RECEIVES_MAX: u32 = 5;
const VISIBILITY_US: Micros = 4 * SECOND;
/// The message that the supplied worker understands, in the lesson's two languages.
const ORDER_KINDS: [&str; 2] = ["create-order", "crea-ordine"];
const KIND_CHARS_SHOWN: usize = 40;
const UNAVAILABLE: Settlement = Settlement::Failed { message: "The service is unavailable" };

/// A ticket's memo holds the customer whom the code last dealt with, or this after a trial's step.
const TRIAL: u32 = 0;

pub struct Shop {
    pub harness: Rc<Harness>,
    pub instances: Rc<Instances>,
    pub customers: Vec<Customer>,
    /// Every checkout is complete and recorded, so any further effect repeats one.
    pub is_finished: Cell<bool>,
    pub ledger: Ledger,
    mailer: Mailer<Fact>,
    database: Database,
    broker: Rc<Broker<Fact>>,
    /// In the order published, each with its customer.
    messages: RefCell<Vec<(QueueMessage, Option<u32>)>>,
    /// The kinds of message that each process consumes.
    subscriptions: RefCell<Vec<(u32, String)>>,
    /// Each key of a charge or an order, with the customer that it was booked to.
    booked_keys: RefCell<Vec<(String, u32)>>,
    order_keys: RefCell<Vec<String>>,
}

impl Shop {
    pub async fn open(harness: &Rc<Harness>, customers: Vec<Customer>) -> Rc<Self> {
        let visibility = duration(VISIBILITY_US);
        let rules = Rules { visibility, receives_max: RECEIVES_MAX, ..Rules::default() };
        let backoff = Backoff::default();
        let config = BrokerConfig { rules, consumers: 2, backoff, ack_first: false, lose_ack: 0.0 };
        let shop = Rc::new(Self {
            harness: harness.clone(),
            instances: Instances::new(harness, &[SHOP], true),
            customers,
            is_finished: Cell::default(),
            ledger: Ledger::new(harness),
            mailer: Mailer::new(&harness.world, 0.0),
            database: Database::default(),
            broker: Broker::new(&harness.world, config),
            messages: RefCell::default(),
            subscriptions: RefCell::default(),
            booked_keys: RefCell::default(),
            order_keys: RefCell::default(),
        });
        harness.supply(shop.clone());
        let consumer = shop.clone();
        let handler = Rc::new(move |job| Box::pin(consumer.clone().consume(job)) as Task<_>);
        harness.world.spawn(shop.broker.clone().serve(handler));
        shop.instances.start().await;
        // A trial that ends before any customer comes is known by its key, whatever its amount.
        if harness.is_waiting() {
            harness.world.sleep(TRIAL_US).await;
        }
        shop
    }

    /// A crash leaves the customer without an answer.
    pub async fn handle(self: Rc<Self>, index: usize) -> Answer {
        let (customer, process) = (&self.customers[index], self.instances.running(SHOP).await);
        customer.has_arrived.set(true);
        let ending = self.instances.call(process, Some(customer.number), customer.entry()).await;
        self.instances.may_crash(process, "before-reply", customer.number).await;
        // A bare "success" is a fair bet on a charge to come, unless the bank is failing.
        let is_doubtful = customer.has_bank_failed.get() || self.harness.is_down(Supply::Bank);
        let is_told = ending.says_paid() || (is_doubtful && ending.claims_success());
        if is_told && customer.receipts.borrow().is_empty() {
            self.harness.fail_at_next_event(Flaw::ToldBeforeCharge { message: ending.excerpt() });
        }
        Answer::bare(ending.http_status())
    }

    /// Nothing has gone wrong for this customer.
    pub fn is_spared(&self, customer: &Customer) -> bool {
        self.harness.is_faultless() && !customer.has_bank_failed.get()
    }

    /// Dead letters go back as new messages, which the queue numbers in this order.
    pub fn redrive(&self) {
        let mut messages = self.messages.borrow_mut();
        for letter in self.broker.queue().dead_letters() {
            let again = messages[letter.id as usize - 1].clone();
            messages.push(again);
        }
        self.broker.redrive();
    }

    fn customer(&self, number: Option<u32>) -> Option<&Customer> {
        self.customers.get(number?.checked_sub(1)? as usize)
    }

    fn named_in(&self, text: &str) -> Option<&Customer> {
        self.customers
            .iter()
            .find(|customer| customer.is_named_in(text))
            .or_else(|| self.buyer_of(text))
    }

    /// Whose cart the text holds. One that is bought twice belongs to the purchase under way.
    fn buyer_of(&self, text: &str) -> Option<&Customer> {
        let cart_id = self.customers.iter().map(|c| &*c.cart_id).find(|&id| text.contains(id))?;
        let buyers = || self.customers.iter().filter(|customer| customer.cart_id == cart_id);
        let open = || buyers().filter(|buyer| buyer.has_arrived.get() && !buyer.is_complete());
        open()
            .find(|buyer| !buyer.receipts.borrow().is_empty())
            .or_else(|| open().next())
            .or_else(|| buyers().rfind(|buyer| buyer.has_arrived.get()))
            .or_else(|| buyers().next())
    }

    /// Whose charge this is. A key that names nobody, such as a hash, is known by its first use.
    fn payer(&self, ticket: &Ticket, euros: Option<f64>, key: Option<&str>) -> Option<&Customer> {
        let known = self.booked_to(key);
        let owes_it = |customer: &&Customer| {
            customer.has_arrived.get() && euros == Some(customer.bill().euros())
        };
        let payer =
            self.customer(ticket.origin.subject).or_else(|| self.named_in(key?)).or_else(|| {
                match known {
                    Some(number) => self.customer(Some(number)),
                    None => self
                        .customers
                        .iter()
                        .filter(owes_it)
                        .min_by_key(|c| c.receipts.borrow().len()),
                }
            });
        let number = payer.map_or(TRIAL, |customer| customer.number);
        self.book(key, number);
        payer
    }

    /// Whose order this is. If only a cart that was bought twice tells, it is whoever's lacks one.
    fn orderer(&self, ticket: &Ticket, cart_json: &str, key: Option<&str>) -> Option<&Customer> {
        let has_cart = |customer: &&Customer| cart_json.contains(&customer.cart_id);
        let is_owed = |customer: &&Customer| {
            has_cart(customer)
                && !customer.receipts.borrow().is_empty()
                && !customer.is_ordering.get()
        };
        (self.meant(ticket, key).filter(has_cart))
            .or(self.customer(self.booked_to(key)).filter(has_cart))
            .or(self.customer(ticket.memo.get()).filter(is_owed))
            .or(self.customers.iter().find(is_owed))
            .or(self.buyer_of(cart_json))
    }

    fn meant(&self, ticket: &Ticket, key: Option<&str>) -> Option<&Customer> {
        self.named_in(key?).or(self.customer(ticket.origin.subject))
    }

    fn booked_to(&self, key: Option<&str>) -> Option<u32> {
        let keys = self.booked_keys.borrow();
        keys.iter().find(|(used, _)| Some(&**used) == key).map(|(_, number)| *number)
    }

    fn book(&self, key: Option<&str>, number: u32) {
        self.booked_keys.borrow_mut().extend(key.map(|key| (key.to_owned(), number)));
    }

    /// An email need not say whom it is for, so it goes to someone who lacks one, if anyone does.
    fn addressee(&self, ticket: &Ticket, arguments_json: &str) -> Option<&Customer> {
        let latest = self.customer(ticket.memo.get());
        let is_owed = |customer: &&Customer| customer.has_order.get() && customer.emails.get() == 0;
        // The email may come before the order, or beside it.
        let is_paid = |customer: &&Customer| {
            !customer.receipts.borrow().is_empty() && customer.emails.get() == 0
        };
        let is_present =
            |customer: &&Customer| !ticket.origin.is_load && customer.has_arrived.get();
        let charges = |customer: &&Customer| customer.receipts.borrow().len();
        // A cart that two customers have bought tells less than whom the code last dealt with.
        let is_by_cart =
            !self.customers.iter().any(|customer| customer.is_named_in(arguments_json));
        let is_meant = |customer: &&Customer| {
            is_by_cart && is_owed(customer) && arguments_json.contains(&customer.cart_id)
        };
        let by_cart = latest.filter(is_meant).or(self.customers.iter().find(is_meant));
        match by_cart.or(self.named_in(arguments_json)) {
            None if ticket.memo.get() == Some(TRIAL) => None,
            None => latest
                .filter(|customer| customer.emails.get() == 0)
                .or_else(|| self.customers.iter().find(is_owed))
                .or_else(|| self.customers.iter().find(is_paid))
                .or(latest)
                .or_else(|| self.customers.iter().find(|customer| customer.emails.get() > 0))
                .or_else(|| self.customers.iter().filter(is_present).max_by_key(charges)),
            named => named,
        }
    }

    /// What comes before each effect of the code's. Gives the customer, unless this is a trial.
    async fn begin_effect<'a>(
        &self,
        ticket: &Ticket,
        customer: Option<&'a Customer>,
        site: &'static str,
    ) -> Option<&'a Customer> {
        ticket.memo.set(Some(customer.map_or(TRIAL, |customer| customer.number)));
        self.instances.may_crash(ticket.origin.process, site, customer?.number).await;
        if self.is_finished.get() {
            self.harness.fail_at_next_event(Flaw::FinishedWorkRepeated);
        }
        customer
    }

    async fn pay(
        &self,
        ticket: &Ticket,
        euros: Option<f64>,
        key: Option<&str>,
    ) -> Option<Settlement> {
        let customer =
            self.begin_effect(ticket, self.payer(ticket, euros, key), "before-charge").await?;
        let (harness, bill) = (&self.harness, customer.bill());
        if euros != Some(bill.euros()) {
            harness.halt(bill.wrong_amount());
            // The diagram would show a charge of the right amount.
            return Some(Settlement::Done);
        }
        customer.has_reached_bank.set(true);
        let receipt = self.ledger.charge(harness, SHOP, bill, key).await;
        customer.receipts.replace(self.ledger.receipts(customer.number));
        match receipt {
            None => {
                customer.has_bank_failed.set(true);
                harness.note(SHOP, customer.number, CodeFact::Failed { supply: Supply::Bank });
                let is_unpaid = customer.receipts.borrow().is_empty();
                if is_unpaid && customer.emails.get() > 0 {
                    harness.fail(Flaw::EmailedBeforeCharge);
                } else if is_unpaid && customer.has_order.get() {
                    harness.fail(Flaw::OrderedBeforeCharge);
                }
            }
            Some(receipt) if !customer.receipts.borrow().contains(&receipt) => {
                harness.halt(Flaw::KeyShared);
            }
            Some(_) if customer.receipts.borrow().len() > 1 => {
                harness.suspect(ledger::key_fault(key))
            }
            Some(_) if customer.is_unlucky.take() => self.instances.doom(),
            Some(_) => {}
        }
        Some(ledger::settlement(receipt))
    }

    async fn order(
        &self,
        ticket: &Ticket,
        cart_json: &str,
        key: Option<&str>,
    ) -> Option<Settlement> {
        let (owner, meant) = (self.orderer(ticket, cart_json, key), self.meant(ticket, key));
        let caller = self.customer(ticket.origin.subject);
        let customer =
            self.begin_effect(ticket, owner.or(meant).or(caller), "before-order").await?;
        let harness = &self.harness;
        let fault = harness.world.gap(SHOP, WORK, customer.number, &[(Fault::Lose, 0.0)]);
        if fault.is_some() || harness.is_down(Supply::CreateOrder) {
            return Some(self.fail(Supply::CreateOrder, customer).await);
        }
        customer.is_ordering.set(true);
        self.book(key, customer.number);
        self.create_order(SHOP, customer, key).await;
        if owner.is_none() {
            self.harness.fail(Flaw::OrderWithoutCart);
        }
        Some(Settlement::Value { json: format!(r#"{{"id":"order_{}"}}"#, customer.number) })
    }

    async fn email(&self, ticket: &Ticket, arguments_json: &str) -> Option<Settlement> {
        let addressee = self.addressee(ticket, arguments_json);
        let customer = self.begin_effect(ticket, addressee, "before-email").await?;
        // Among several customers, a recovery's email can be booked only by the charge before it.
        let is_unpaid = |customer: &Customer| customer.receipts.borrow().is_empty();
        let is_a_guess = ticket.origin.subject.is_none() && self.customers.len() > 1;
        if is_a_guess && self.customers.iter().all(is_unpaid) {
            self.harness.halt(Flaw::EmailedBeforeCharge);
        }
        if self.harness.is_down(Supply::SendEmail) {
            return Some(self.fail(Supply::SendEmail, customer).await);
        }
        Some(self.send_email(SHOP, customer).await.map_or(UNAVAILABLE, |()| Settlement::Done))
    }

    async fn fail(&self, supply: Supply, customer: &Customer) -> Settlement {
        self.harness.world.sleep(STEP_US).await;
        self.harness.note(SHOP, customer.number, CodeFact::Failed { supply });
        UNAVAILABLE
    }

    async fn create_order(&self, lane: Lane, customer: &Customer, key: Option<&str>) {
        self.harness.world.sleep(STEP_US).await;
        let exists = key.is_some_and(|key| self.order_keys.borrow().iter().any(|used| used == key));
        self.order_keys.borrow_mut().extend(key.map(str::to_owned));
        customer.has_order.set(customer.has_order.get() || !exists);
        let fact = if exists { ShopFact::OrderExists } else { ShopFact::OrderCreated };
        self.harness.note(lane, customer.number, fact);
    }

    async fn send_email(&self, lane: Lane, customer: &Customer) -> Result<(), HandlerError> {
        // Counted at once, so that an email on its way is not owed any more.
        let earlier = customer.emails.replace(customer.emails.get() + 1);
        let sent = self.mailer.send(lane, customer.number, None).await;
        customer.has_email.set(customer.has_email.get() || sent.is_ok());
        if sent.is_err() {
            customer.emails.set(customer.emails.get() - 1);
        } else if earlier > 0 && self.is_spared(customer) {
            // Email has no key, so after a fault nobody can promise to send only one.
            self.harness.fail(Flaw::EmailedTwice);
        }
        sent
    }

    /// Applies every write at one instant.
    async fn commit(
        self: &Rc<Self>,
        ticket: &Ticket,
        writes: Vec<StoreOperation>,
        messages: Vec<QueueMessage>,
    ) {
        let harness = &self.harness;
        harness.world.sleep(LEG_MAX_US).await;
        let named = || {
            writes.iter().find_map(|write| match write {
                StoreOperation::Set { key, json, .. } => self.named_in(key).or(self.named_in(json)),
                StoreOperation::Delete { key } => self.named_in(key),
                _ => None,
            })
        };
        let is_trial = ticket.origin.is_load && ticket.memo.get().is_none_or(|memo| memo == TRIAL);
        let customer = (self.customer(ticket.origin.subject).or_else(named))
            .or(self.customer(ticket.memo.get()))
            .map(|customer| customer.number);
        if let Some(customer) = customer.or((!is_trial).then_some(1)) {
            self.instances.may_crash(ticket.origin.process, "before-commit", customer).await;
            let key = writes.first().map(|write| ledger::shown_key(write.key()));
            let is_deletion = matches!(writes.first(), Some(StoreOperation::Delete { .. }));
            let has_messages = !messages.is_empty();
            harness.note(SHOP, customer, CodeFact::Committed { key, is_deletion, has_messages });
        }
        for write in writes {
            self.database.apply(harness, write);
        }
        for message in messages {
            let (shop, owner) = (self.clone(), self.owner(ticket, &message));
            if owner.is_some() || ticket.memo.get() != Some(TRIAL) {
                harness.world.spawn(async move { shop.publish(message, owner).await });
            }
        }
    }

    fn owner(&self, ticket: &Ticket, message: &QueueMessage) -> Option<u32> {
        self.named_in(&message.json).map(|customer| customer.number).or(ticket.origin.subject)
    }

    async fn push(&self, ticket: &Ticket, message: QueueMessage) {
        let owner = self.owner(ticket, &message);
        if owner.is_some() || ticket.memo.get() != Some(TRIAL) {
            let process = ticket.origin.process;
            self.instances.may_crash(process, "before-publish", owner.unwrap_or(1)).await;
            self.publish(message, owner).await;
        }
    }

    async fn publish(&self, message: QueueMessage, owner: Option<u32>) {
        if self.is_finished.get() && owner.is_some() {
            self.harness.fail_at_next_event(Flaw::FinishedWorkRepeated);
        }
        let fact = CodeFact::Pushed { kind: clip(&message.kind, KIND_CHARS_SHOWN) };
        // Every message takes equally long to arrive, so the queue numbers them in this order.
        self.messages.borrow_mut().push((message, owner));
        self.broker.publish(SHOP, owner.unwrap_or(1), fact.into()).await;
    }

    async fn consume(self: Rc<Self>, job: Job) -> Result<(), HandlerError> {
        let (QueueMessage { kind, payment_id, json }, owner) =
            self.messages.borrow()[job.id as usize - 1].clone();
        let subscribers = || -> Vec<u32> {
            let subscriptions = self.subscriptions.borrow();
            subscriptions
                .iter()
                .filter(|(_, to)| *to == kind)
                .map(|(process, _)| *process)
                .collect()
        };
        if subscribers().is_empty() && ORDER_KINDS.contains(&kind.as_str()) {
            if let Some(customer) = self.customer(owner) {
                self.create_order(CONSUMER, customer, payment_id.as_deref()).await;
                if customer.has_order.get() && customer.emails.get() == 0 {
                    return self.send_email(CONSUMER, customer).await;
                }
            }
            return Ok(());
        }
        let process = self.instances.running(SHOP).await;
        if !subscribers().contains(&process) {
            let was_subscribed = !subscribers().is_empty();
            let kind = clip(&kind, KIND_CHARS_SHOWN);
            self.harness.suspect(Clue::NoConsumer { kind, was_subscribed });
            return Err(HandlerError::Unavailable);
        }
        let ending = self.instances.call(process, owner, Entry::Consume { kind, json }).await;
        self.instances.may_crash(process, "before-ack", job.site.subject).await;
        ending.error.map_or(Ok(()), |_| Err(HandlerError::Unavailable))
    }
}

impl Services for Shop {
    fn serve(self: Rc<Self>, ticket: Rc<Ticket>, request: CodeRequest) -> Task<Settlement> {
        Box::pin(async move {
            let harness = &self.harness;
            let graded = match &request {
                CodeRequest::Charge { euros, key, .. } => {
                    self.pay(&ticket, *euros, key.as_deref()).await
                }
                CodeRequest::CreateOrder { cart_json, key } => {
                    self.order(&ticket, cart_json, key.as_deref()).await
                }
                CodeRequest::SendEmail { arguments_json } => {
                    self.email(&ticket, arguments_json).await
                }
                _ => None,
            };
            if let Some(settlement) = graded {
                return settlement;
            }
            match request {
                CodeRequest::Store { operation } => {
                    // Code that lists the database starts afresh, whatever it did before.
                    if matches!(operation, StoreOperation::Entries) {
                        ticket.memo.set(ticket.origin.subject);
                    }
                    harness.world.sleep(LEG_MAX_US).await;
                    return self.database.apply(harness, operation);
                }
                CodeRequest::Begin => self.database.begin(harness, ticket.origin.process).await,
                CodeRequest::Commit { writes, messages, ends_transaction } => {
                    if !writes.is_empty() || !messages.is_empty() {
                        self.commit(&ticket, writes, messages).await;
                    }
                    if ends_transaction {
                        self.database.end();
                    }
                }
                CodeRequest::Push { message } => self.push(&ticket, message).await,
                CodeRequest::Fetch { .. } => return Settlement::NetworkError,
                trial => return Trial::default().answer(trial, harness.world.now_us()),
            }
            Settlement::Done
        })
    }

    fn allows_background_work(&self) -> bool {
        true
    }

    fn subscribe(&self, process: u32, kind: String) {
        self.subscriptions.borrow_mut().push((process, kind));
    }
}
