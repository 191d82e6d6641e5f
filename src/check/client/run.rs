//! One process of the client, and the payment API that it meets. The rules for its attempts and
//! its ending are the code lab's [`Operation`].

use std::time::Duration;

use crate::actors::bank::{BANK, BankFact, Order, Receipt};
use crate::actors::customer::{Answer, CUSTOMER, CustomerFact};
use crate::check::options::Options;
use crate::check::outcome::{CheckOutcome, Doubt, Offence};
use crate::check::protocol::{Call, Hindrance, HostResponse};
use crate::check::trace::{Stamp, Trace};
use crate::grade::{
    ATTEMPTS_MAX, Attempt, CodeFact, Ending, Flaw, Heard, HttpRequest, Operation, Script, Setback,
    Step, Success, TIMEOUT_MAX_US, WAITS_SAMPLED, key_fault, shown_key,
};
use crate::idempotency::{Claim, Limits, Refusal, Store};
use crate::labs::payments::SERVER;
use crate::practice::{Payment, PracticeCharge, PracticeReply};
use crate::report::Property;
use crate::retry::parse_retry_after;
use crate::time::{HOUR, MILLISECOND, Micros, SECOND, duration, micros};

/// Stands for the receipt in what a client "returns" when it exits with 0.
const PROOF: &str = "receipt";
/// A sample may stop short once it has this many waits, and they have taken this long.
const SAMPLE_ENOUGH: (usize, Micros) = (3, 5 * SECOND);
/// No client's timeout is shorter, so a retry that comes sooner is not the work of a timeout.
const TIMEOUT_MIN_US: Micros = 500 * MILLISECOND;

pub enum End {
    Passed,
    Failed(Offence),
    Unsettled(Doubt),
    Hindered(Hindrance),
    /// Another run takes its place.
    Replaced,
}

pub struct Run {
    pub check: &'static str,
    pub process: usize,
    /// Only its waits are wanted.
    pub is_sample: bool,
    pub started_us: Option<Micros>,
    pub is_alive: bool,
    pub end: Option<End>,
    pub trace: Trace,
    /// The process of the run that it replaces, or its own.
    pub place: usize,
    has_used_other_method: bool,
    operation: Operation,
    store: Store<Receipt>,
    charges: u32,
}

impl Run {
    pub fn new(check: &'static str, process: usize, script: Script) -> Self {
        Self {
            check,
            process,
            is_sample: false,
            started_us: None,
            is_alive: false,
            end: None,
            trace: Trace::default(),
            place: process,
            has_used_other_method: false,
            operation: Operation::new(1, 0, script, 0),
            store: Store::new(Limits::default()),
            charges: 0,
        }
    }

    pub fn sample(check: &'static str, process: usize, script: Script) -> Self {
        Self { is_sample: true, ..Self::new(check, process, script) }
    }

    pub fn start(&mut self, now_us: Micros) {
        (self.started_us, self.is_alive) = (Some(now_us), true);
    }

    pub fn is_starting(&self) -> bool {
        self.attempts() == 0
    }

    pub fn key(&self) -> Option<String> {
        self.operation.attempts.borrow().first()?.request.headers.values().next().cloned()
    }

    /// Both name one order, in a field that the practice API would read as such.
    pub fn is_for_same_order(&self, other: &Self) -> bool {
        let order = |run: &Self| {
            let attempts = run.operation.attempts.borrow();
            Payment::read(attempts.first()?.request.body.as_ref()?.as_bytes()).ok()?.order
        };
        order(self).is_some() && order(self) == order(other)
    }

    pub fn waits_us(&self) -> Vec<Micros> {
        self.operation.attempts.borrow().iter().filter_map(|attempt| attempt.waited_us).collect()
    }

    /// No single event is to blame for waits.
    pub fn fail_for_waits(&self, name: &'static str, flaw: Flaw) -> CheckOutcome {
        let failure = CheckOutcome::fail(name, flaw.into(), &self.trace, self.process);
        CheckOutcome { culprit: None, ..failure }
    }

    /// `None` leaves the call without a response.
    pub fn answer(&mut self, call: &Call, now_us: Micros) -> Option<HostResponse> {
        if self.end.is_some() {
            return None;
        }
        if call.method != "POST" {
            self.has_used_other_method = true;
            return Some(HostResponse::failure(405, None));
        }
        let step = self.operation.script.step(self.attempts());
        let (stamp, key) = (stamp(now_us), call.key.as_deref().filter(|key| !key.is_empty()));
        let cents = Payment::read(call.body.as_bytes()).map_or(0, |payment| payment.cents as u32);
        let order = Order { number: 1, cents };
        self.record(call, key, now_us);
        let request = CustomerFact::Pay { order, key: key.map(shown_key) };
        self.trace.message(stamp, (CUSTOMER, SERVER), request);
        self.judge_attempt(now_us);
        if self.end.is_some() {
            return None;
        }

        let (answer, retry_after) = match step {
            Step::LoseRequest => {
                self.trace.lose_last();
                self.hear(Err(Setback::NetworkError), None, now_us);
                return Some(HostResponse::Drop);
            }
            Step::Fail(status) => (Answer::bare(status), None),
            Step::Hint(status, hint) => (Answer::bare(status), Some(hint.header_at(now_us))),
            Step::FailAfterWork(status) => {
                self.charge(key, &call.body, order, now_us)?;
                (Answer::bare(status), None)
            }
            _ => (self.charge(key, &call.body, order, now_us)?, None),
        };
        if step == Step::Hang {
            self.trace.note(stamp, SERVER, CodeFact::Hangs);
            return None;
        }
        let Answer { status, receipt, replayed } = answer;
        let plain = CodeFact::Response { status, retry_after: retry_after.clone() };
        match receipt {
            Some(_) => self.trace.message(stamp, (SERVER, CUSTOMER), answer),
            None => self.trace.message(stamp, (SERVER, CUSTOMER), plain),
        }
        if step == Step::LoseResponse {
            self.trace.lose_last();
            self.hear(Err(Setback::NetworkError), None, now_us);
            return Some(HostResponse::Drop);
        }
        let Some(Receipt { charge, cents }) = receipt else {
            self.hear(Err(Setback::Status { status }), retry_after.clone(), now_us);
            return Some(HostResponse::failure(status, retry_after));
        };
        self.hear(Ok(Success { status, proof: PROOF.to_owned() }), None, now_us);
        let (id, cents, key) = (charge.into(), cents.into(), key.map(str::to_owned));
        let charge = PracticeCharge { id, cents, key, client: String::new(), at_us: now_us };
        Some(HostResponse::Practice { reply: PracticeReply::receipt(charge, replayed, false) })
    }

    pub fn hang_up(&mut self, call: u32, now_us: Micros) {
        let is_latest = self.operation.attempts.borrow().last().is_some_and(|a| a.ticket == call);
        if is_latest && self.end.is_none() {
            self.trace.note(stamp(now_us), CUSTOMER, CodeFact::Aborted);
            self.hear(Err(Setback::Timeout), None, now_us);
        }
    }

    pub fn exit(&mut self, code: i32, now_us: Micros) {
        self.is_alive = false;
        if self.end.is_some() {
            return;
        }
        let status = u16::try_from(code).ok();
        self.trace.note(stamp(now_us), CUSTOMER, CodeFact::Returned { status });
        let returned = if code == 0 { format!("\"{PROOF}\"") } else { false.to_string() };
        let flaw = self.operation.flaw_in_ending(&Ending::new(Some(returned), None), now_us);
        self.end = Some(match flaw {
            Some(Flaw::NoRequest) if self.has_used_other_method => {
                End::Failed(Flaw::NotPost.into())
            }
            Some(Flaw::NoRequest) if code != 0 => {
                End::Hindered(Hindrance::Crashed { process: self.process, code })
            }
            Some(flaw) => End::Failed(flaw.into()),
            None => End::Passed,
        });
    }

    /// When the run has taken too long.
    pub fn limit_us(&self, options: &Options) -> Option<Micros> {
        let started_us = self.started_us.filter(|_| self.end.is_none())?;
        let attempts = self.operation.attempts.borrow();
        Some(match (attempts.first(), attempts.last()) {
            (Some(first), _) if self.operation.script.repeats => first.sent_us + options.wait_us,
            (_, Some(last)) if self.is_confirmed() => last.sent_us + options.start_us,
            (_, Some(last)) => last.sent_us + options.wait_us,
            _ => started_us + options.start_us,
        })
    }

    pub fn expire(&mut self, options: &Options, now_us: Micros) {
        if self.limit_us(options).is_none_or(|limit_us| now_us < limit_us) {
            return;
        }
        let (process, after_us) = (self.process, options.wait_us);
        let is_hanging = self.operation.attempts.borrow().last().is_some_and(|a| a.heard.is_none());
        self.end = Some(if self.is_starting() {
            End::Hindered(Hindrance::NeverCalled { process, after_us: options.start_us })
        } else if self.is_confirmed() {
            End::Hindered(Hindrance::NeverExited { process, after_us: options.start_us })
        } else if is_hanging && (options.is_wait_binding || after_us > TIMEOUT_MAX_US) {
            End::Failed(Flaw::NoTimeout { after_us, has_signal: false }.into())
        } else if options.is_wait_binding || after_us >= HOUR {
            End::Failed(Flaw::StillWaiting { after_us }.into())
        } else {
            End::Unsettled(Doubt::StillTrying { after_us })
        });
    }

    /// On a busy machine a client's timeout can fire with our answer still unread. It then rightly
    /// acts as if there had been none. So a flaw of that look must show twice.
    pub fn second_chance(&mut self, process: usize) -> Option<Self> {
        let Some(End::Failed(Offence::Flaw { flaw, .. })) = &self.end else { return None };
        let may_be_bad_luck = match *flaw {
            Flaw::Retried { .. } | Flaw::SuccessNotReturned { .. } => true,
            Flaw::TooEarly { waited_us, .. } => waited_us >= TIMEOUT_MIN_US,
            _ => false,
        };
        if !may_be_bad_luck || self.place != self.process || self.is_sample {
            return None;
        }
        self.end = Some(End::Replaced);
        let again = Self::new(self.check, process, self.operation.script.clone());
        Some(Self { place: self.place, ..again })
    }

    fn attempts(&self) -> usize {
        self.operation.attempts.borrow().len()
    }

    fn is_confirmed(&self) -> bool {
        self.operation.success().is_some()
    }

    fn record(&mut self, call: &Call, key: Option<&str>, now_us: Micros) {
        if self.is_starting() {
            self.operation.began_us = now_us;
        }
        let waited_us = self.operation.waited_us(now_us);
        if let Some(wait_us) = waited_us {
            self.trace.note(stamp(now_us), CUSTOMER, CodeFact::Waited { wait_us });
        }
        let request = HttpRequest {
            method: call.method.clone(),
            url: call.path.clone(),
            headers: Default::default(),
            body: Some(call.body.clone()),
            settings: Default::default(),
        };
        let mut attempt =
            Attempt { ticket: call.id, request, sent_us: now_us, waited_us, heard: None };
        if let Some(key) = key {
            attempt.request.headers.insert("idempotency-key".to_owned(), key.to_owned());
        }
        self.operation.attempts.borrow_mut().push(attempt);
    }

    fn judge_attempt(&mut self, now_us: Micros) {
        let (attempts, (waits_enough, enough_us)) = (self.attempts(), SAMPLE_ENOUGH);
        let is_long = attempts > waits_enough && now_us >= self.operation.began_us + enough_us;
        if self.is_sample {
            self.end = (is_long || attempts > WAITS_SAMPLED).then_some(End::Passed);
        } else if attempts > ATTEMPTS_MAX as usize {
            self.end = Some(End::Failed(Flaw::EndlessRetries { attempts: ATTEMPTS_MAX }.into()));
        } else {
            self.end = self.operation.flaw_in_retry().map(|flaw| End::Failed(flaw.into()));
        }
    }

    /// The time is from before the host sends the response, so a wait never seems shorter than it was.
    fn hear(&self, result: Result<Success, Setback>, retry_after: Option<String>, at_us: Micros) {
        let asked = parse_retry_after(retry_after.as_deref().unwrap_or(""), duration(at_us));
        let heard = Heard { at_us, result, retry_after, asked_us: asked.map_or(0, micros) };
        if let Some(attempt) = self.operation.attempts.borrow_mut().last_mut() {
            attempt.heard = Some(heard);
        }
    }

    /// `None` if that was a second charge, which ends the run.
    fn charge(
        &mut self,
        key: Option<&str>,
        body: &str,
        order: Order,
        at_us: Micros,
    ) -> Option<Answer> {
        let lease = match self.store.claim("", key, body.as_bytes(), Duration::ZERO) {
            Claim::Granted(lease) => Some(lease),
            // As the practice API does, so that the duplicate can be seen.
            Claim::Refused(Refusal::MissingKey) => None,
            Claim::Refused(refusal) => return Some(Answer::bare(refusal.status())),
            Claim::Replay(receipt) => return Some(Answer::replay(receipt)),
        };
        self.charges += 1;
        let receipt = Receipt { charge: self.charges, cents: order.cents };
        lease.and_then(|lease| self.store.complete(lease, receipt, Duration::ZERO).ok());
        self.trace.note(stamp(at_us), BANK, BankFact::Charged { order, receipt });
        if self.charges > 1 {
            let flaw = Flaw::Broke { property: Property::ChargedAtMostOnce };
            self.end = Some(End::Failed(Offence::Flaw { flaw, clue: Some(key_fault(key)) }));
            return None;
        }
        Some(Answer::accept(receipt))
    }
}

fn stamp(at_us: Micros) -> Stamp {
    Stamp { at_us, subject: 1 }
}
