//! A customer who pays, and tries again when there is no answer.

use std::cell::Cell;
use std::pin::Pin;
use std::rc::Rc;

use serde::Serialize;
use tsify::Tsify;

use super::bank::{Order, Receipt};
use crate::choice;
use crate::idempotency::Refusal;
use crate::retry::{Action, Attempt, Method, Outcome, Policy, Request, Runtime, Stop, classify};
use crate::sim::{Fault, Lane, Leg, Luck, Route, Site, World};
use crate::time::{Micros, duration, micros};

pub const CUSTOMER: Lane = "customer";
/// The fault sites between a customer and whoever takes the payment.
pub const REQUEST: &str = "request";
pub const RESPONSE: &str = "response";

/// The customer always believes that retrying is safe. Without a stable key that belief is the
/// mistake on show: told the truth, `classify` would stop the retry.
const BELIEF: Request = Request { method: Method::Post, has_key: true };

choice! {
    pub enum KeyUse {
        /// Deliberately broken: the customer retries anyway.
        None = "none",
        /// Deliberately broken: a new key makes each retry look like a new payment.
        PerAttempt = "per-attempt",
        Stable = "stable",
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Tsify)]
pub struct Answer {
    pub status: u16,
    pub receipt: Option<Receipt>,
    pub replayed: bool,
}

impl Answer {
    pub fn accept(receipt: Receipt) -> Self {
        Self { receipt: Some(receipt), ..Self::bare(201) }
    }

    pub fn replay(receipt: Receipt) -> Self {
        Self { replayed: true, ..Self::accept(receipt) }
    }

    pub fn bare(status: u16) -> Self {
        Self { status, receipt: None, replayed: false }
    }

    /// Another request holds the key.
    pub fn is_in_flight(self) -> bool {
        self.status == Refusal::InFlight.status()
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
#[serde(tag = "type", rename_all = "kebab-case", rename_all_fields = "camelCase")]
pub enum CustomerFact {
    /// The request.
    Pay {
        order: Order,
        key: Option<String>,
    },
    /// The response.
    Answered {
        answer: Answer,
    },
    TimedOut,
    Waits {
        wait_us: Micros,
    },
    Confirmed {
        order: Order,
    },
    /// A final no.
    Refused {
        order: Order,
        status: u16,
    },
    /// The customer stops without a final answer: at a limit, or else by choice.
    GaveUp {
        order: Order,
        stop: Option<Stop>,
    },
    /// The shop crashed, and the customer does not try again.
    WalkedAway,
    /// Nothing fails any more and every lease has lapsed, yet there is still no final answer.
    Stuck {
        order: Order,
    },
}

/// A request as it reaches whoever takes the payment.
pub struct Payment {
    pub site: Site,
    pub order: Order,
    pub key: Option<String>,
    /// Set this to make the customer walk away.
    pub left: Rc<Cell<bool>>,
}

/// Whoever takes the payment, as a customer sees them.
pub type Till = Box<dyn Fn(Payment) -> Pin<Box<dyn Future<Output = Answer>>>>;

/// How all the customers of a run behave.
pub struct Habits {
    pub till: Till,
    pub route: Rc<Route>,
    pub key: KeyUse,
    pub policy: Policy,
    pub retry_conflict: bool,
    /// Which jitter draw follows the first attempt. A lab keeps its own, so that links stay true.
    pub first_draw: u32,
    /// The follow-up comes after this long, and then waits for its answer that long.
    pub follow_up_us: (Micros, Micros),
}

pub struct Customer<F> {
    pub id: u32,
    world: World<F>,
    habits: Rc<Habits>,
    attempts: Cell<u32>,
    unanswered: Cell<Option<Order>>,
    left: Rc<Cell<bool>>,
}

impl<F: Clone + From<CustomerFact> + 'static> Customer<F> {
    pub fn new(id: u32, world: &World<F>, habits: &Rc<Habits>) -> Rc<Self> {
        let (attempts, unanswered, left) = Default::default();
        Rc::new(Self {
            id,
            world: world.clone(),
            habits: habits.clone(),
            attempts,
            unanswered,
            left,
        })
    }

    /// Waits for this customer's turn among `customers` who come evenly over `spread_us`, and
    /// chooses something to buy.
    pub async fn arrive(&self, customers: u32, spread_us: Micros) -> Order {
        self.world.sleep(spread_us * u64::from(self.id - 1) / u64::from(customers)).await;
        first_order(self.world.luck, self.id)
    }

    /// Returns whether the payment was confirmed.
    pub async fn pay(&self, order: Order) -> bool {
        let Self { world, habits, .. } = self;
        let jitter = world.luck.of("jitter");
        let runtime = Runtime {
            now: || duration(world.now_us()),
            roll: || jitter.roll(self.id, habits.first_draw + self.attempts.get() - 1),
            sleep: |wait| self.wait(micros(wait)),
        };
        let attempt = |_| async {
            let answer = self.attempt(&habits.route, order).await;
            let in_flight = answer.is_some_and(Answer::is_in_flight);
            match conclusion(order, answer) {
                Some(conclusion) => Attempt::Success(conclusion),
                None if self.left.get() => Attempt::Success(CustomerFact::WalkedAway),
                None if in_flight && !habits.retry_conflict => Attempt::GiveUp(()),
                None => Attempt::retry(()),
            }
        };
        let ending = habits.policy.run(runtime, attempt).await.unwrap_or_else(|gave_up| {
            self.unanswered.set(Some(order));
            CustomerFact::GaveUp { order, stop: gave_up.stop }
        });
        let confirmed = ending == CustomerFact::Confirmed { order };
        self.note(ending);
        confirmed
    }

    /// One patient request for an order left without an answer. Whoever walked away stays away.
    pub async fn follow_up(self: Rc<Self>) {
        let Some(order) = self.unanswered.take().filter(|_| !self.left.get()) else { return };
        let (after_us, timeout_us) = self.habits.follow_up_us;
        self.wait(after_us).await;
        let patient = Rc::new(Route { timeout_us, ..Route::clone(&self.habits.route) });
        let answer = self.attempt(&patient, order).await;
        self.note(conclusion(order, answer).unwrap_or(CustomerFact::Stuck { order }));
    }

    async fn attempt(&self, route: &Rc<Route>, order: Order) -> Option<Answer> {
        self.attempts.set(self.attempts.get() + 1);
        let key = match self.habits.key {
            KeyUse::None => None,
            KeyUse::PerAttempt => Some(format!("{}-{}", stable_key(self.id), self.attempts.get())),
            KeyUse::Stable => Some(stable_key(self.id)),
        };
        let request = CustomerFact::Pay { order, key: key.clone() };
        let (habits, left) = (self.habits.clone(), self.left.clone());
        let serve = move |site| {
            let answering =
                (habits.till)(Payment { site, order, key: key.clone(), left: left.clone() });
            async { CustomerFact::Answered { answer: answering.await } }
        };
        let reply = self.world.call(route, self.id, request.into(), serve).await;
        if let Some(CustomerFact::Answered { answer }) = reply {
            return Some(answer);
        }
        self.note(CustomerFact::TimedOut);
        None
    }

    async fn wait(&self, wait_us: Micros) {
        self.note(CustomerFact::Waits { wait_us });
        self.world.sleep(wait_us).await;
    }

    fn note(&self, fact: CustomerFact) {
        self.world.note(CUSTOMER, self.id, fact.into());
    }
}

/// Something that costs 10 to 99 euros.
pub fn first_order(luck: Luck, customer: u32) -> Order {
    let euros = 10 + (luck.of("amount").roll(customer, 1) * 90.0) as u32;
    Order { number: 1, cents: euros * 100 }
}

/// Real keys are random UUIDs. These are short enough to read from the back of a room.
pub fn stable_key(customer: u32) -> String {
    format!("k{customer}")
}

/// What a customer concludes from a final answer, or `None` if it is worth asking again.
pub fn conclusion(order: Order, answer: Option<Answer>) -> Option<CustomerFact> {
    let status = answer?.status;
    match classify(BELIEF, Outcome::Status(status)).action {
        Action::Success => Some(CustomerFact::Confirmed { order }),
        Action::GiveUp => Some(CustomerFact::Refused { order, status }),
        Action::Retry => None,
    }
}

/// From a customer to the lane `to` and back.
pub fn route(to: Lane, lose_request: f64, lose_response: f64, timeout_us: Micros) -> Route {
    use Fault::{Delay, Duplicate, Lose, Reorder};
    let request = vec![(Lose, lose_request), (Delay, 0.0), (Duplicate, 0.0), (Reorder, 0.0)];
    let reply = vec![(Lose, lose_response), (Delay, 0.0), (Duplicate, 0.0)];
    Route {
        request: Leg { name: REQUEST, from: CUSTOMER, to, risks: request },
        reply: Leg { name: RESPONSE, from: to, to: CUSTOMER, risks: reply },
        timeout_us,
    }
}
