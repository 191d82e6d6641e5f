//! Optimistic concurrency: read the version, then write if it has not changed.

use serde::Serialize;
use tsify::Tsify;

use crate::choice;
use crate::params::Problem;
use crate::report::{Report, Run, Summary, Timeline, to_json};
use crate::retry::Backoff;
use crate::sim::{Luck, Wheel};
use crate::time::{MILLISECOND, Micros};

const DELAY_MEAN_US: f64 = 10_000.0;
const DELAY_DEVIATION_US: f64 = 2_000.0;
const SAMPLE_CLIENTS_MAX: u32 = 100;
const SAMPLE_WRITES_MAX: u32 = 20_000;

choice! {
    pub enum ContentionMetric {
        Calls = "calls",
        CompletionMs = "completionMs",
        Done = "done",
    }
}

use ContentionMetric as Metric;

choice! {
    /// How the clients waited after their first failure.
    pub enum Waiting {
        /// Fewer than two failed, so there is nothing to compare.
        Untested = "untested",
        NotAtAll = "not-at-all",
        InStep = "in-step",
        Scattered = "scattered",
    }
}

impl Waiting {
    fn of(waits_us: &[Micros]) -> Self {
        match waits_us {
            [] | [_] => Self::Untested,
            [first_us, rest @ ..] if rest.iter().any(|us| us != first_us) => Self::Scattered,
            [0, ..] => Self::NotAtAll,
            _ => Self::InStep,
        }
    }
}

pub struct Race {
    pub clients: u32,
    pub backoff: Backoff,
    pub seed: u32,
}

/// A message on its way to the server.
#[derive(Clone, Copy, Default)]
struct Message {
    client: u32,
    attempt: u32,
    backoff_us: Micros,
    /// A write carries the version that was read. A read carries none.
    version: Option<u32>,
    /// How long the answer will take to come back.
    answer_us: Micros,
}

struct Write {
    client: u32,
    at_us: Micros,
    /// When its client hears of it, if it succeeded.
    done_us: Option<Micros>,
    /// The wait that follows, if it is its client's first failure.
    first_wait_us: Option<Micros>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct ContentionDetail {
    waiting: Waiting,
    /// The sample is one client in this many.
    stride: u32,
    /// When each sampled client's writes reached the server. Its last one succeeded.
    writes_us: Vec<Vec<Micros>>,
}

impl Race {
    fn play(&self, watch: &mut dyn FnMut(Write)) -> Summary {
        let luck = Luck::new(self.seed);
        let (reads, writes, jitter) = (luck.of("read"), luck.of("write"), luck.of("jitter"));
        let mut agenda = Wheel::with_capacity(self.clients as usize);
        let send = |agenda: &mut Wheel<Message>, at_us: Micros, message: Message| {
            let luck = if message.version.is_some() { writes } else { reads };
            let [there_us, answer_us] = delays_us(luck, message.client, message.attempt);
            agenda.push(at_us + there_us, Message { answer_us, ..message });
        };
        for client in 0..self.clients {
            send(&mut agenda, 0, Message { client, ..Message::default() });
        }

        let (mut version, mut calls, mut completion_us) = (0, 0u32, 0);
        while let Some((at_us, message)) = agenda.pop() {
            let Message { client, attempt, backoff_us, answer_us, .. } = message;
            let heard_us = at_us + answer_us;
            let Some(version_read) = message.version else {
                send(&mut agenda, heard_us, Message { version: Some(version), ..message });
                continue;
            };
            calls += 1;
            if version_read == version {
                watch(Write { client, at_us, done_us: Some(heard_us), first_wait_us: None });
                version += 1;
                completion_us = heard_us.max(completion_us);
            } else {
                let wait_us = self.backoff.in_micros().wait_us(
                    attempt,
                    backoff_us,
                    jitter.roll(client, attempt),
                );
                let first_wait_us = (attempt == 0).then_some(wait_us);
                watch(Write { client, at_us, done_us: None, first_wait_us });
                let read =
                    Message { attempt: attempt + 1, backoff_us: wait_us, version: None, ..message };
                send(&mut agenda, heard_us + wait_us, read);
            }
        }
        Summary::partial(&[
            (Metric::Calls, calls.into()),
            (Metric::CompletionMs, completion_us as f64 / MILLISECOND as f64),
            (Metric::Done, version.into()),
        ])
    }
}

/// Two independent draws of |Normal(10 ms, 2 ms)|, by Marsaglia's polar method.
fn delays_us(luck: Luck, client: u32, attempt: u32) -> [Micros; 2] {
    // No client makes 2^16 attempts, so the higher bits are free to count rejected draws.
    let mut nth = attempt;
    loop {
        let bits = luck.bits(client, nth);
        let point = [bits as i32, (bits >> 32) as i32].map(|x| f64::from(x) / f64::from(i32::MAX));
        let square = point[0] * point[0] + point[1] * point[1];
        if square > 0.0 && square < 1.0 {
            let scale = DELAY_DEVIATION_US * (-2.0 * libm::log(square) / square).sqrt();
            return point.map(|x| (DELAY_MEAN_US + x * scale).abs().round() as Micros);
        }
        nth += 1 << 16;
    }
}

impl Run for Race {
    fn summary(&self) -> Summary {
        self.play(&mut |_| {})
    }

    fn steps(&self) -> u64 {
        self.summary().figure(Metric::Calls) as u64
    }

    fn report(&self) -> Result<Report, Problem> {
        let sample_max = SAMPLE_CLIENTS_MAX.min(2 * SAMPLE_WRITES_MAX / self.clients);
        let stride = self.clients.div_ceil(sample_max);
        let mut writes_us = vec![Vec::new(); self.clients.div_ceil(stride) as usize];
        let mut counters = Timeline::<2, 256>::new(2_048);
        let (mut end_us, mut first_waits_us) = (0, Vec::new());
        let summary = self.play(&mut |Write { client, at_us, done_us, first_wait_us }| {
            first_waits_us.extend(first_wait_us);
            counters.add(0, at_us, 1);
            if let Some(done_us) = done_us {
                counters.add(1, done_us, 1);
                end_us = done_us.max(end_us);
            }
            if client.is_multiple_of(stride) {
                writes_us[(client / stride) as usize].push(at_us);
            }
        });
        let series = vec![
            counters.series(0, Metric::Calls, end_us),
            counters.series(1, Metric::Done, end_us),
        ];
        let detail = ContentionDetail { waiting: Waiting::of(&first_waits_us), stride, writes_us };
        Ok(Report::new(summary, series, end_us, to_json(&detail)))
    }
}
