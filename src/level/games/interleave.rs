//! The learner is the scheduler. Two copies of one request are in the same handler, and each move
//! lets one of them run one line.

use serde::Serialize;
use tsify::Tsify;

use crate::actors::bank::{BANK, Bank, BankFact, Order, Receipt};
use crate::actors::customer::{self, Answer, CUSTOMER, CustomerFact, stable_key};
use crate::choice;
use crate::grade::{CodeFact, GradedFact, StoreResult};
use crate::idempotency::Refusal;
use crate::labs::payments::{self, PaymentFact, SERVER, StoreKind};
use crate::level::position::{Position, StagedRun, choose};
use crate::level::rules::Rules;
use crate::params::Problem;
use crate::report::{Property, Summary, Violation, to_json};
use crate::sim::{Lane, Plan, World};

const COPIES: [&str; 2] = ["1", "2"];
const CUSTOMER_ID: u32 = 1;

choice! {
    /// The lines of the two handlers, by the marks in their listings.
    pub enum HandlerLine {
        Get = "get",
        ReturnOld = "return-old",
        Claim = "claim",
        Replay = "replay",
        Charge = "charge",
        Save = "save",
        Answer = "answer",
    }
}

use HandlerLine as Line;

choice! {
    enum InterleaveMetric {
        Charges = "charges",
        /// Answers with the first copy's receipt.
        Replays = "replays",
        /// Answers of 409.
        Conflicts = "conflicts",
    }
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Interleaving {
    /// For each event in turn: the copy that caused it, counted from 1.
    copies: Vec<usize>,
    /// Where both copies stand after each line that has run, and at the start.
    stops: Vec<InterleavingStop>,
}

#[derive(Serialize, Tsify)]
pub struct InterleavingStop {
    /// How many events there have been.
    events: usize,
    /// The line that each copy will run next. None once it has answered.
    next: [Option<HandlerLine>; 2],
}

struct Handler {
    world: World<GradedFact>,
    bank: Bank<GradedFact>,
    order: Order,
    is_claimed: bool,
    saved: Option<Receipt>,
    next: [Option<Line>; 2],
    /// Each copy's own variable: what it read, or what the bank gave it.
    held: [Option<Receipt>; 2],
    answers: Vec<Answer>,
    charges: u32,
    violations: Vec<Violation>,
    detail: Interleaving,
}

pub fn play(rules: &Rules, moves: &[&str], seed: u32) -> Result<Position, Problem> {
    let claims = rules.sides[0].get(&payments::Config::store) == StoreKind::Atomic;
    let mut handler = Handler::new(if claims { Line::Claim } else { Line::Get }, seed);
    for &made in moves {
        handler.step(choose(made, handler.options())?);
    }
    let options = handler.options();
    if options.is_empty() {
        while let Some(copy) = handler.next.iter().position(Option::is_some) {
            handler.step(copy);
        }
    }
    Ok(Position::of(Box::new(handler.into_run()), options))
}

impl Handler {
    fn new(first: Line, seed: u32) -> Self {
        let world = World::new(seed, Plan::default());
        let mut handler = Self {
            bank: Bank::new(&world),
            order: customer::first_order(world.luck, CUSTOMER_ID),
            world,
            is_claimed: false,
            saved: None,
            next: [Some(first); 2],
            held: [None; 2],
            answers: Vec::new(),
            charges: 0,
            violations: Vec::new(),
            detail: Interleaving { copies: Vec::new(), stops: Vec::new() },
        };
        for copy in 0..COPIES.len() {
            let key = Some(stable_key(CUSTOMER_ID));
            handler.send(CUSTOMER, SERVER, CustomerFact::Pay { order: handler.order, key }.into());
            handler.close_line(copy);
        }
        handler
    }

    /// There is a choice while both copies are running, and the second charge is still to come.
    fn options(&self) -> &'static [&'static str] {
        if self.answers.is_empty() && self.charges < 2 { &COPIES } else { &[] }
    }

    fn step(&mut self, copy: usize) {
        let Some(line) = self.next[copy] else { return };
        self.next[copy] = self.run(line, copy);
        self.close_line(copy);
    }

    /// Gives the line that follows.
    fn run(&mut self, line: Line, copy: usize) -> Option<Line> {
        match line {
            Line::Get => {
                self.held[copy] = self.saved;
                self.store(self.saved.map_or(StoreResult::Missing, |_| StoreResult::Found));
                Some(Line::ReturnOld)
            }
            Line::ReturnOld => match self.held[copy] {
                Some(old) => self.answer(Answer::replay(old)),
                None => Some(Line::Charge),
            },
            Line::Claim => {
                let won = !std::mem::replace(&mut self.is_claimed, true);
                self.store(if won { StoreResult::Claimed } else { StoreResult::Taken });
                Some(if won { Line::Charge } else { Line::Replay })
            }
            Line::Replay => {
                let in_flight = Answer::bare(Refusal::InFlight.status());
                self.answer(self.saved.map_or(in_flight, Answer::replay))
            }
            Line::Charge => {
                self.held[copy] = Some(self.charge());
                Some(Line::Save)
            }
            Line::Save => {
                self.saved = self.held[copy];
                self.store(StoreResult::Saved);
                Some(Line::Answer)
            }
            Line::Answer => self.answer(Answer::accept(self.held[copy]?)),
        }
    }

    fn charge(&mut self) -> Receipt {
        self.send(SERVER, BANK, BankFact::Charge { order: self.order, key: None }.into());
        let receipt = self.bank.settle(CUSTOMER_ID, self.order, None);
        self.charges += 1;
        if let Some(event) = self.world.latest_event().filter(|_| self.charges > 1) {
            self.violations.push(Violation { property: Property::ChargedAtMostOnce, event });
        }
        receipt
    }

    fn answer(&mut self, answer: Answer) -> Option<Line> {
        self.send(SERVER, CUSTOMER, answer.into());
        if answer.receipt.is_some() {
            let confirmed = PaymentFact::from(CustomerFact::Confirmed { order: self.order });
            self.world.note(CUSTOMER, CUSTOMER_ID, GradedFact::Payments(confirmed));
        }
        self.answers.push(answer);
        None
    }

    fn store(&self, result: StoreResult) {
        let fact = CodeFact::Store { key: stable_key(CUSTOMER_ID), result };
        self.world.note(SERVER, CUSTOMER_ID, fact.into());
    }

    fn send(&self, from: Lane, to: Lane, fact: GradedFact) {
        self.world.tell(from, to, CUSTOMER_ID, fact);
    }

    fn close_line(&mut self, copy: usize) {
        let events = self.world.latest_event().map_or(0, |id| id as usize + 1);
        self.detail.copies.resize(events, copy + 1);
        self.detail.stops.push(InterleavingStop { events, next: self.next });
    }

    fn into_run(self) -> StagedRun {
        let count = |is: fn(&&Answer) -> bool| self.answers.iter().filter(is).count() as f64;
        let summary = Summary::of(|metric| match metric {
            InterleaveMetric::Charges => self.charges.into(),
            InterleaveMetric::Replays => count(|answer| answer.replayed),
            InterleaveMetric::Conflicts => count(|answer| answer.is_in_flight()),
        });
        let (trace, detail) = (to_json(&self.world.into_trace()), to_json(&self.detail));
        StagedRun { summary, trace, detail, violations: self.violations }
    }
}
