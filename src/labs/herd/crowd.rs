//! The lab's own clients: one flat loop over the mechanisms of [`crate::retry`].
//!
//! Everything known about a client travels inside its next event, so a million of them never make
//! the processor wait for a lookup.

use super::causes::{Blame, HerdCause, Outcome};
use super::config::{Guard, Setup};
use super::environment::Environment;
use super::trip::{Ending, Request};
use crate::retry::{MicroPolicy, Permit, Stop};
use crate::sim::{LEG_MAX_US, Luck, Wheel};
use crate::time::{Micros, between, duration};

#[derive(Clone, Copy, Default)]
enum Step {
    #[default]
    Send,
    /// The request reaches the server.
    Arrive,
    /// The same, but its client has already timed out and moved on.
    ArriveAbandoned,
    Hear(Outcome),
}

#[derive(Clone, Copy, Default)]
struct Client {
    id: u32,
    entered_us: u32,
    backoff_us: u32,
    /// How long the present request takes to reach the server.
    leg_us: u16,
    attempt: u8,
    step: Step,
}

struct Crowd<'a> {
    setup: &'a Setup,
    environment: &'a mut Environment,
    blame: Blame,
    agenda: Wheel<Client>,
    policy: MicroPolicy,
    jitter: Luck,
    guard: Guard,
    /// Each client's, if there is a breaker.
    permits: Vec<Option<Permit>>,
    /// Without a guard, clients meet only at the server. Each can then run ahead to its next
    /// arrival there, which takes one event for an attempt instead of three.
    runs_ahead: bool,
}

pub fn play(setup: &Setup, seed: u32, arrivals_us: &[u32], environment: &mut Environment) -> Blame {
    let has_breaker = matches!(setup.guard, Guard::Breaker(_));
    let mut crowd = Crowd {
        setup,
        environment,
        blame: Blame::new(setup, seed, arrivals_us),
        agenda: Wheel::with_capacity(arrivals_us.len()),
        policy: setup.policy.in_micros(),
        jitter: Luck::new(seed).of("jitter"),
        guard: setup.guard.clone(),
        permits: if has_breaker { arrivals_us.iter().map(|_| None).collect() } else { vec![] },
        runs_ahead: matches!(setup.guard, Guard::None) && setup.timeout_us >= LEG_MAX_US,
    };
    for (id, &entered_us) in (0..).zip(arrivals_us) {
        crowd.environment.enter(id, entered_us.into());
        crowd.send_at(entered_us.into(), Client { id, entered_us, ..Client::default() });
    }
    while crowd.agenda.advance() {
        let (now_us, client) = crowd.agenda.take();
        match client.step {
            Step::Arrive | Step::ArriveAbandoned => crowd.arrive(now_us, client),
            Step::Send => crowd.send_guarded(now_us, client),
            Step::Hear(outcome) => crowd.hear_guarded(now_us, client, outcome),
        }
    }
    crowd.blame
}

impl Crowd<'_> {
    #[inline(always)]
    fn send_at(&mut self, at_us: Micros, mut client: Client) {
        client.step = Step::Send;
        let due_us = if self.runs_ahead { self.launch(at_us, &mut client) } else { at_us };
        self.agenda.push(due_us, client);
    }

    /// Puts a request on the network, and returns when it arrives.
    #[inline(always)]
    fn launch(&self, now_us: Micros, client: &mut Client) -> Micros {
        let leg_us = self.environment.arrival_us(client.id, client.attempt.into(), 0);
        (client.leg_us, client.step) = (leg_us as u16, Step::Arrive);
        now_us + leg_us
    }

    #[inline(always)]
    fn arrive(&mut self, now_us: Micros, client: Client) {
        let sent_us = now_us - Micros::from(client.leg_us);
        let expires_us = sent_us + self.setup.timeout_us;
        let request =
            Request { client: client.id, attempt: client.attempt.into(), sent_us, expires_us };
        let trip = self.environment.deliver(request, now_us);
        let outcome = self.blame.observe(request, &trip);
        if self.runs_ahead {
            self.hear(trip.heard_us, client, outcome);
        } else if matches!(client.step, Step::Arrive) {
            self.schedule(trip.heard_us, client, Step::Hear(outcome));
        }
    }

    #[inline(always)]
    fn hear(&mut self, now_us: Micros, client: Client, outcome: Outcome) {
        if outcome == Outcome::Served {
            return self.leave(now_us, client, Ending::Served);
        }
        let (retry, mut backoff_us) = (client.attempt.into(), client.backoff_us.into());
        let hint_us = self.setup.server.retry_after_us.filter(|_| outcome.is_refusal());
        let roll = self.jitter.roll(client.id, retry);
        let extra_us = between(0, self.setup.extra_jitter_us, roll);
        // With the extra in it, so that the deadline sees the whole wait.
        let elapsed_us = now_us + extra_us - Micros::from(client.entered_us);
        let ending = match self.policy.wait_us(retry, &mut backoff_us, elapsed_us, hint_us, roll) {
            Err(Stop::OutOfAttempts) => Ending::OutOfAttempts,
            Err(Stop::PastDeadline) => Ending::PastDeadline,
            Ok(_) if !self.can_afford_retry() => Ending::NoBudget,
            Ok(wait_us) => {
                let wait_us = wait_us + extra_us;
                self.blame.waits(retry, outcome, wait_us);
                let (attempt, backoff_us) = ((retry + 1) as u8, backoff_us as u32);
                return self.send_at(now_us + wait_us, Client { attempt, backoff_us, ..client });
            }
        };
        self.blame.gives_up(client.id, retry, outcome, ending);
        self.leave(now_us, client, ending);
    }

    #[inline(always)]
    fn can_afford_retry(&mut self) -> bool {
        match &mut self.guard {
            Guard::Budget(budget) => budget.try_retry(),
            Guard::None | Guard::Breaker(_) => true,
        }
    }

    #[inline(always)]
    fn leave(&mut self, now_us: Micros, client: Client, ending: Ending) {
        self.environment.leave(client.id, client.entered_us.into(), now_us, ending);
    }

    #[inline(never)]
    fn send_guarded(&mut self, now_us: Micros, mut client: Client) {
        match &mut self.guard {
            Guard::Budget(budget) if client.attempt == 0 => budget.record_first_attempt(),
            Guard::Breaker(breaker) => match breaker.admit(duration(now_us)) {
                Some(permit) => self.permits[client.id as usize] = Some(permit),
                None => {
                    self.blame.held_back(HerdCause::BreakerOpen);
                    return self.leave(now_us, client, Ending::BreakerOpen);
                }
            },
            Guard::None | Guard::Budget(_) => {}
        }
        self.film_guard(now_us);
        let arrives_us = self.launch(now_us, &mut client);
        let expires_us = now_us + self.setup.timeout_us;
        if arrives_us <= expires_us {
            return self.schedule(arrives_us, client, Step::Arrive);
        }
        self.schedule(arrives_us, client, Step::ArriveAbandoned);
        self.schedule(expires_us, client, Step::Hear(Outcome::TimedOutAnyway));
    }

    #[inline(never)]
    fn hear_guarded(&mut self, now_us: Micros, client: Client, outcome: Outcome) {
        if let Guard::Breaker(breaker) = &mut self.guard
            && let Some(permit) = self.permits[client.id as usize].take()
        {
            breaker.record(permit, outcome == Outcome::Served, duration(now_us));
        }
        self.hear(now_us, client, outcome);
        self.film_guard(now_us);
    }

    #[inline(never)]
    fn schedule(&mut self, at_us: Micros, client: Client, step: Step) {
        self.agenda.push(at_us, Client { step, ..client });
    }

    fn film_guard(&mut self, now_us: Micros) {
        if let Some(picture) = &mut self.environment.picture {
            picture.guard(&self.guard, now_us);
        }
    }
}
