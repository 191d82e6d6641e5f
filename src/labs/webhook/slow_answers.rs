//! Finds the attempts that timed out only because the receiver did its work before answering.

use std::collections::BTreeMap;

use super::receiver::WRITE_US;
use crate::actors::provider::{OrderStatus, WebhookFact as Fact};
use crate::choice::Choice;
use crate::sim::{Shape, TraceEvent};
use crate::time::Micros;

#[derive(Default)]
struct Attempt {
    sent_us: Micros,
    timed_out_us: Option<Micros>,
    /// The time on the network, there and back. Absent unless an answer arrived.
    round_trip_us: Option<Micros>,
    outward_us: Micros,
}

impl Attempt {
    /// When it timed out, if an answer sent as soon as the event was stored would have been in time.
    fn needless_timeout_us(&self) -> Option<Micros> {
        let prompt_answer_us = self.sent_us + self.round_trip_us? + WRITE_US;
        self.timed_out_us.filter(|&timed_out_us| prompt_answer_us < timed_out_us)
    }
}

/// The instants at which they timed out.
pub fn slow_answers(trace: &[TraceEvent<Fact>]) -> Vec<Micros> {
    // By order and version. One event's attempts never overlap.
    let mut events: BTreeMap<(u32, u64), Vec<Attempt>> = BTreeMap::new();
    for entry in trace {
        let transit_us = match entry.shape {
            Shape::Message { arrives_us, .. } => arrives_us - entry.at_us,
            Shape::Note | Shape::Step => 0,
        };
        let key = |status: OrderStatus| (entry.subject, status.version());
        match (entry.fact, &entry.point) {
            (Some(Fact::Deliver { event }), Some(_)) => {
                let (sent_us, outward_us) = (entry.at_us, transit_us);
                let attempt = Attempt { sent_us, outward_us, ..Attempt::default() };
                events.entry(key(event.status)).or_default().push(attempt);
            }
            (Some(Fact::TimedOut { event }), _) => {
                if let Some(last) = events.entry(key(event.status)).or_default().last_mut() {
                    last.timed_out_us = Some(entry.at_us);
                }
            }
            (Some(Fact::Answered { .. }), Some(point)) if !entry.is_lost() && !point.site.copy => {
                let status = point.site.name.strip_suffix("-reply").and_then(OrderStatus::named);
                if let Some(attempts) = status.and_then(|status| events.get_mut(&key(status))) {
                    let attempt = &mut attempts[point.site.nth as usize - 1];
                    attempt.round_trip_us = Some(attempt.outward_us + transit_us);
                }
            }
            _ => {}
        }
    }
    events.values().flatten().filter_map(Attempt::needless_timeout_us).collect()
}
