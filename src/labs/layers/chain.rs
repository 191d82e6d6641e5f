//! Each service calls the one below and waits for it. Clients never meet, so each is one recursion.

use std::cell::{Cell, OnceCell, RefCell};

use serde::Serialize;
use tsify::Tsify;

use crate::choice;
use crate::params::Problem;
use crate::report::{Harms, Report, Run, Summary, Timeline, to_json};
use crate::retry::{Attempt, Policy, Runtime};
use crate::sim::{LEG_MAX_US, LEG_MIN_US, Luck};
use crate::time::{MILLISECOND, Micros, duration, micros};

choice! {
    /// Which services retry.
    pub enum RetryAt {
        /// Deliberately broken: each is sensible alone, and together they multiply.
        Every = "every",
        /// The one nearest the user.
        Top = "top",
        /// The one nearest the database.
        Bottom = "bottom",
    }
}

choice! {
    pub enum LayersMetric {
        Clients = "clients",
        Served = "served",
        GaveUp = "gaveUp",
        Calls = "calls",
        CallsEach = "callsEach",
        LongestMs = "longestMs",
        /// Database calls beyond the most that one retrying service makes for a user.
        ExtraCalls = "extraCalls",
    }
}

choice! {
    pub enum LayersCause {
        /// Each service repeats all the attempts of those below it.
        Multiplied = "multiplied",
        /// No call to it can succeed.
        DatabaseDown = "database-down",
        OutOfAttempts = "out-of-attempts",
    }
}

use LayersMetric as Metric;

pub struct Chain {
    pub clients: u32,
    pub layers: u32,
    pub retry_at: RetryAt,
    pub policy: Policy,
    /// The chance that a call to the database fails.
    pub fail: f64,
    pub seed: u32,
    /// Kept from the first time that it is played.
    pub summary: OnceCell<Summary>,
}

/// One call by a service to whatever is below it.
#[derive(Clone, Copy, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct LayerCall {
    /// The caller, counted from 0 at the top.
    layer: u32,
    attempt: u32,
    sent_us: Micros,
    heard_us: Micros,
    succeeded: bool,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct LayersDetail {
    /// Whether each layer retries.
    retries: Vec<bool>,
    /// The most calls that one client can cause at the database.
    tries: u64,
    /// The client that caused the most calls, counted from 1.
    client: u32,
    /// That client's, each one after those that it caused.
    calls: Vec<LayerCall>,
    /// What the formulas give for the summary.
    #[tsify(type = "Record<string, number>")]
    theory: Summary,
}

/// One client's way down and back.
struct Descent<'a> {
    chain: &'a Chain,
    luck: [Luck; 3],
    client: u32,
    now_us: Cell<Micros>,
    legs: Cell<u32>,
    database_calls: Cell<u32>,
    calls: RefCell<Vec<LayerCall>>,
}

impl Descent<'_> {
    /// Whether `layer` gets what it needs from below, by whatever retries it makes.
    fn serve(&self, layer: u32) -> bool {
        let [_, database, jitter] = self.luck;
        if layer == self.chain.layers {
            self.database_calls.update(|calls| calls + 1);
            return database.roll(self.client, self.database_calls.get()) >= self.chain.fail;
        }
        let runtime = Runtime {
            now: || duration(self.now_us.get()),
            roll: || jitter.roll(self.client, self.legs.get()),
            sleep: |wait| self.pass(micros(wait)),
        };
        let attempt = |number| match self.call(layer, number - 1) {
            true => Attempt::Success(()),
            false if self.chain.retries_at(layer) => Attempt::retry(()),
            false => Attempt::GiveUp(()),
        };
        self.chain.policy.run_blocking(runtime, attempt).is_ok()
    }

    fn call(&self, layer: u32, attempt: u32) -> bool {
        let sent_us = self.now_us.get();
        self.travel();
        let succeeded = self.serve(layer + 1);
        self.travel();
        let heard_us = self.now_us.get();
        self.calls.borrow_mut().push(LayerCall { layer, attempt, sent_us, heard_us, succeeded });
        succeeded
    }

    fn travel(&self) {
        self.legs.update(|legs| legs + 1);
        self.pass(self.luck[0].within(LEG_MIN_US, LEG_MAX_US, self.client, self.legs.get()));
    }

    fn pass(&self, span_us: Micros) {
        self.now_us.update(|now_us| now_us + span_us);
    }
}

impl Chain {
    fn retries_at(&self, layer: u32) -> bool {
        match self.retry_at {
            RetryAt::Every => true,
            RetryAt::Top => layer == 0,
            RetryAt::Bottom => layer + 1 == self.layers,
        }
    }

    /// The most calls that one client can cause at the database.
    pub fn tries(&self) -> u64 {
        let retrying = if self.retry_at == RetryAt::Every { self.layers } else { 1 };
        u64::from(self.policy.attempts_max).pow(retrying)
    }

    /// However they are nested, the tries are one sequence that stops at its first success.
    fn theory(&self) -> Summary {
        let (mut calls, mut unserved) = (0.0, f64::from(self.clients));
        for _ in 0..self.tries() {
            calls += unserved;
            unserved *= self.fail;
        }
        let served = f64::from(self.clients) - unserved;
        Summary::partial(&[
            (Metric::Served, served),
            (Metric::GaveUp, unserved),
            (Metric::Calls, calls),
        ])
    }

    fn play(&self, watch: &mut dyn FnMut(&Descent, bool)) -> Summary {
        let luck = ["leg", "database", "jitter"].map(|purpose| Luck::new(self.seed).of(purpose));
        let (mut served, mut all_calls, mut extra_calls, mut longest_us) = (0, 0, 0, 0);
        for client in 0..self.clients {
            let (now_us, legs, database_calls, calls) = Default::default();
            let descent =
                Descent { chain: self, luck, client, now_us, legs, database_calls, calls };
            let succeeded = descent.serve(0);
            served += u32::from(succeeded);
            all_calls += descent.database_calls.get();
            extra_calls += descent.database_calls.get().saturating_sub(self.policy.attempts_max);
            longest_us = descent.now_us.get().max(longest_us);
            watch(&descent, succeeded);
        }
        Summary::partial(&[
            (Metric::Clients, self.clients.into()),
            (Metric::Served, served.into()),
            (Metric::GaveUp, (self.clients - served).into()),
            (Metric::Calls, all_calls.into()),
            (Metric::CallsEach, f64::from(all_calls) / f64::from(self.clients)),
            (Metric::LongestMs, longest_us as f64 / MILLISECOND as f64),
            (Metric::ExtraCalls, extra_calls.into()),
        ])
    }
}

impl Run for Chain {
    fn summary(&self) -> Summary {
        self.summary.get_or_init(|| self.play(&mut |_, _| {})).clone()
    }

    fn harms(&self) -> Harms {
        let (summary, mut harms) = (self.summary(), Harms::default());
        let unserved =
            if self.fail < 1.0 { LayersCause::OutOfAttempts } else { LayersCause::DatabaseDown };
        for (metric, cause) in
            [(Metric::GaveUp, unserved), (Metric::ExtraCalls, LayersCause::Multiplied)]
        {
            harms.add(metric, cause, summary.figure(metric) as u64);
        }
        harms
    }

    fn steps(&self) -> u64 {
        self.summary().figure(Metric::Calls) as u64
    }

    fn report(&self) -> Result<Report, Problem> {
        let retries = (0..self.layers).map(|layer| self.retries_at(layer)).collect();
        let mut detail = LayersDetail {
            retries,
            tries: self.tries(),
            client: 0,
            calls: vec![],
            theory: self.theory(),
        };
        let mut counters = Timeline::<3, 256>::new(2_048);
        let mut end_us = 0;
        let summary = self.play(&mut |descent, succeeded| {
            counters.add(usize::from(!succeeded), descent.now_us.get(), 1);
            for call in descent.calls.borrow().iter().filter(|call| call.layer + 1 == self.layers) {
                counters.add(2, call.sent_us, 1);
            }
            end_us = descent.now_us.get().max(end_us);
            if descent.calls.borrow().len() > detail.calls.len() {
                (detail.client, detail.calls) =
                    (descent.client + 1, descent.calls.borrow().clone());
            }
        });
        self.summary.get_or_init(|| summary.clone());
        let series = |(column, metric)| counters.series(column, metric, end_us);
        let series = [Metric::Served, Metric::GaveUp, Metric::Calls]
            .into_iter()
            .enumerate()
            .map(series)
            .collect();
        Ok(Report::new(summary, series, end_us, to_json(&detail)))
    }
}
