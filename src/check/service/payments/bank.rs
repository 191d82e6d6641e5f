//! The practice API as the program's bank, which can hold a charge open, and the rules for calling it.

use super::purchase::{Purchase, RECEIPTS_FROM};
use crate::actors::bank::{BANK, BankFact, Receipt};
use crate::check::outcome::Offence;
use crate::check::protocol::{Call, Hindrance, HostResponse};
use crate::check::service::scene::placeholder;
use crate::check::service::stage::{Instance, Stage};
use crate::grade::{CodeFact, DueStatus, Flaw, RequestPart, key_fault, shown_key};
use crate::practice::{
    Caller, Complaint, Incoming, Payment, PracticeCharge, PracticeLedger, PracticeReply, Server,
    Step,
};
use crate::report::Property;
use crate::sim::Lane;
use crate::time::Micros;

/// What becomes of the next call for the current purchase.
#[derive(Clone, Copy, PartialEq)]
pub enum Plan {
    Serve,
    Hold,
    /// With a 503, and no charge.
    Refuse,
    LoseResponse,
}

pub fn lane(instance: Instance) -> Lane {
    ["server-1", "server-2"][instance]
}

struct Visit {
    call: Call,
    purchase: usize,
    since_us: Micros,
}

pub struct Bank {
    api: Server,
    pub purchases: Vec<Purchase>,
    /// The purchase that was sent last.
    pub current: usize,
    /// A call has had neither its purchase's id nor its amount, so they must come one at a time.
    pub must_guess_payer: bool,
    pub plan: Plan,
    /// A process that is about to be killed, whose further calls get no answer.
    pub deaf_to: Option<usize>,
    held: Option<Visit>,
}

impl Bank {
    pub fn new() -> Self {
        let mut api = Server::new(0);
        api.configure("lose-request=0&lose-response=0").ok();
        let (purchases, current, must_guess_payer, deaf_to, held) = Default::default();
        Self { api, purchases, current, must_guess_payer, plan: Plan::Serve, deaf_to, held }
    }

    pub fn is_holding(&self) -> bool {
        self.held.is_some()
    }

    pub fn receive(&mut self, stage: &mut Stage, call: &Call) {
        if call.method != "POST" {
            return stage.respond(call.id, self.look_up(call));
        }
        let Some(index) = self.payer(stage, call) else { return self.serve_stranger(stage, call) };
        let visit = Visit { call: call.clone(), purchase: index, since_us: stage.now_us };
        let held_us = self.held.as_ref().filter(|held| held.purchase == index).map(|h| h.since_us);
        let purchase = &mut self.purchases[index];
        purchase.has_had_trouble |= held_us.is_some_and(|at_us| stage.is_overdue(at_us));
        let (from, key) = (caller(stage, call), call.key.as_deref().map(shown_key));
        let (trace, stamp) = purchase.trace(stage);
        trace.message(stamp, (from, BANK), BankFact::Charge { order: purchase.order(), key });
        let asking = trace.last_id();
        if self.deaf_to == Some(call.process) {
            return purchase.callers.push(call.process);
        }
        if purchase.callers.is_empty() {
            stage.time_reaction(index);
        }
        let flaw = flaw_in_call(purchase);
        purchase.callers.push(call.process);
        purchase.may_call = false;
        purchase.has_forwarded_currency |= call.body.contains("EUR");

        let is_planned = index == self.current && flaw.is_none();
        let plan =
            if is_planned { std::mem::replace(&mut self.plan, Plan::Serve) } else { Plan::Serve };
        if held_us.is_some() {
            self.release(stage);
        }
        match plan {
            Plan::Hold => {
                let (trace, stamp) = self.purchases[index].trace(stage);
                trace.note(stamp, BANK, CodeFact::Held);
                self.held = Some(visit);
            }
            Plan::Refuse => {
                let reply = PracticeReply::rejection(Complaint::Unavailable, Some(1));
                self.purchases[index].has_had_trouble = true;
                self.respond(stage, &visit, reply);
            }
            Plan::Serve | Plan::LoseResponse => {
                // A second charge is worse than the needless call that led to it, so it is told first.
                let reply = self.charge(stage, &visit, flaw.is_none());
                let purchase = &mut self.purchases[index];
                match flaw {
                    Some(Flaw::ReachedBankAgain { was_finished: false })
                        if purchase.is_in_burst =>
                    {
                        purchase.second_call = asking;
                    }
                    // After a lost receipt, it is enough that the bank has refused the change.
                    Some(Flaw::ChangeCharged)
                        if purchase.has_had_trouble && purchase.receipt.is_none() => {}
                    Some(flaw) => stage.blame_event(purchase.check, flaw, asking),
                    None => {}
                }
                let dropped = plan == Plan::LoseResponse;
                self.purchases[index].has_had_trouble |= dropped;
                self.respond(stage, &visit, PracticeReply { dropped, ..reply });
            }
        }
    }

    pub fn release(&mut self, stage: &mut Stage) {
        self.plan = Plan::Serve;
        if let Some(visit) = self.held.take() {
            let reply = self.charge(stage, &visit, true);
            self.respond(stage, &visit, reply);
        }
    }

    /// The program will never hear what became of the call that is held.
    pub fn abandon(&mut self, stage: &mut Stage, has_charged: bool) {
        let Some(visit) = self.held.take() else { return };
        self.purchases[visit.purchase].has_had_trouble = true;
        if has_charged {
            self.charge(stage, &visit, true);
        }
    }

    /// The charge goes on, as a bank's would.
    pub fn hang_up(&mut self, stage: &mut Stage, call: u32) {
        if let Some(visit) = self.held.as_ref().filter(|visit| visit.call.id == call) {
            let from = caller(stage, &visit.call);
            let (trace, stamp) = self.purchases[visit.purchase].trace(stage);
            trace.note(stamp, from, CodeFact::Aborted);
            self.abandon(stage, true);
        }
    }

    /// Our own bodies are told apart by their amounts. The user's may be charged at any amount.
    fn payer(&mut self, stage: &Stage, call: &Call) -> Option<usize> {
        let cents = Payment::read(call.body.as_bytes()).ok()?.cents;
        let current = self.purchases.get(self.current).map(|_| self.current)?;
        let purchases = &self.purchases;
        let latest_first = || [current].into_iter().chain((0..purchases.len()).rev());
        let by_amount = || latest_first().find(|&index| purchases[index].costs(cents));
        let Some(body) = &stage.options.body else { return by_amount() };
        let has_amount = body.contains(&placeholder("amount")) && !self.must_guess_payer;
        let named = latest_first()
            .find(|&index| purchases[index].is_named_in(call))
            .or_else(|| has_amount.then(by_amount).flatten());
        self.must_guess_payer |= named.is_none();
        named.or(Some(current))
    }

    /// A charge for no purchase of this run is left over from an earlier one, unless it is all
    /// that the very first request led to.
    fn serve_stranger(&mut self, stage: &mut Stage, call: &Call) {
        let reply = self.settle(call, stage.now_us);
        if let Some(first) = self.purchases.first_mut().filter(|_| stage.check() == 0) {
            stage.hindrance = reply.rejection.map(|complaint| Hindrance::BadCharge { complaint });
            first.has_met_other_amount = true;
        }
        stage.respond(call.id, HostResponse::Practice { reply });
    }

    /// A program may ask what became of a charge, instead of sending it again.
    fn look_up(&self, call: &Call) -> HostResponse {
        if !call.path.starts_with("/api/ledger") {
            return HostResponse::failure(405, None);
        }
        let PracticeLedger { count, total_cents, charges } = self.api.ledger();
        let charges = charges.into_iter().cloned().map(with_long_id).collect();
        HostResponse::Ledger { ledger: PracticeLedger { count, total_cents, charges } }
    }

    fn settle(&mut self, call: &Call, now_us: Micros) -> PracticeReply {
        let (caller, key) = (Caller::new("127.0.0.1", ""), call.key.as_deref());
        let incoming = Incoming { caller, user_agent: "", key, body: Ok(call.body.as_bytes()) };
        let reply = match self.api.receive(incoming, now_us) {
            Step::Reply(reply) => reply,
            Step::Charge(pending) => self.api.finish(*pending, now_us),
        };
        PracticeReply { receipt: reply.receipt.map(with_long_id), ..reply }
    }

    /// `was_right` to call: then only the key could have prevented a second charge.
    fn charge(&mut self, stage: &mut Stage, visit: &Visit, was_right: bool) -> PracticeReply {
        let reply = self.settle(&visit.call, stage.now_us);
        let purchase = &mut self.purchases[visit.purchase];
        let (check, order, is_valid) = (purchase.check, purchase.order(), purchase.due.is_none());
        let Some(receipt) = receipt(&reply) else {
            if is_valid && reply.rejection == Some(Complaint::PayloadMismatch) {
                let changed = Flaw::RequestChanged { part: RequestPart::Body };
                let is_repeat = purchase.callers.len() > 1;
                stage.blame(check, if is_repeat { changed } else { Flaw::KeyShared });
            } else if let Some(complaint) = reply.rejection.filter(|_| check == 0) {
                stage.hindrance = Some(Hindrance::BadCharge { complaint });
            }
            return reply;
        };
        let (trace, stamp) = purchase.trace(stage);
        if reply.replayed {
            trace.note(stamp, BANK, BankFact::AlreadyCharged { receipt });
            if is_valid && purchase.receipt != Some(receipt.charge) {
                stage.blame(check, Flaw::KeyShared);
            }
            return reply;
        }
        trace.note(stamp, BANK, BankFact::Charged { order, receipt });
        if *purchase.receipt.get_or_insert(receipt.charge) != receipt.charge {
            let flaw = Flaw::Broke { property: Property::ChargedAtMostOnce };
            let clue = was_right.then(|| key_fault(visit.call.key.as_deref()));
            stage.blame(check, Offence::Flaw { flaw, clue });
        }
        reply
    }

    fn respond(&self, stage: &mut Stage, visit: &Visit, reply: PracticeReply) {
        let way = (BANK, caller(stage, &visit.call));
        let (trace, stamp) = self.purchases[visit.purchase].trace(stage);
        match receipt(&reply) {
            Some(receipt) => trace.message(stamp, way, BankFact::Approved { receipt }),
            None => {
                trace.message(
                    stamp,
                    way,
                    CodeFact::Response { status: reply.status, retry_after: None },
                );
            }
        }
        if reply.dropped {
            trace.lose_last();
        }
        stage.respond(visit.call.id, HostResponse::Practice { reply });
    }
}

/// The bank may be asked again only if the program cannot know how the last time went.
fn flaw_in_call(purchase: &Purchase) -> Option<Flaw> {
    let is_open = purchase.confirmation.is_none();
    match purchase.due {
        Some(DueStatus::NoKey) => Some(Flaw::KeylessCharged),
        Some(_) => Some(Flaw::ChangeCharged),
        None if is_open && (purchase.may_call || purchase.has_had_trouble) => None,
        None => Some(Flaw::ReachedBankAgain { was_finished: purchase.is_late_repeat }),
    }
}

fn caller(stage: &Stage, call: &Call) -> Lane {
    lane(stage.processes[call.process].instance)
}

fn with_long_id(charge: PracticeCharge) -> PracticeCharge {
    PracticeCharge { id: RECEIPTS_FROM + charge.id, ..charge }
}

fn receipt(reply: &PracticeReply) -> Option<Receipt> {
    let PracticeCharge { id, cents, .. } = reply.receipt.as_ref()?;
    Some(Receipt { charge: (id - RECEIPTS_FROM) as u32, cents: *cents as u32 })
}
