//! Compares what the provider announced with what the receiver applied. It reads only the trace,
//! so it can judge any receiver.

use serde::Serialize;
use tsify::Tsify;

use super::slow_answers::slow_answers;
use crate::actors::provider::{OrderEvent, OrderStatus, WebhookFact as Fact};
use crate::choice;
use crate::choice::Choice;
use crate::report::{Audit, Property, Tally, Violation};
use crate::sim::{Fault, TraceEvent};
use crate::time::Micros;
use crate::webhook::Rejection;

choice! {
    /// Totals, and a figure for each [`Fate`].
    pub enum WebhookMetric {
        OrdersRight = "ordersRight",
        Events = "events",
        Deliveries = "deliveries",
        Timeouts = "timeouts",
        Attacks = "attacks",
        Applied = "applied",
        AppliedTwice = "appliedTwice",
        AppliedStale = "appliedStale",
        /// Times that an order moved to an earlier status, whatever event moved it.
        WentBack = "wentBack",
        AppliedForged = "appliedForged",
        AppliedReplay = "appliedReplay",
        Lost = "lost",
        Vanished = "vanished",
        Missed = "missed",
        BadSignature = "badSignature",
        TooOld = "tooOld",
        DuplicateIgnored = "duplicateIgnored",
        StaleIgnored = "staleIgnored",
        Dropped = "dropped",
        Crashed = "crashed",
        /// Timeouts that answering before the work would have avoided.
        SlowAnswers = "slowAnswers",
    }
}

use WebhookMetric as Metric;

choice! {
    /// How a delivery or an event ended. Each is also a figure of the summary.
    pub enum Fate {
        /// For the first time, and in order.
        Applied = "applied",
        AppliedTwice = "appliedTwice",
        /// For the first time, but over a newer status.
        AppliedStale = "appliedStale",
        AppliedForged = "appliedForged",
        AppliedReplay = "appliedReplay",
        /// Acknowledged, yet neither it nor a newer event ever took effect.
        Lost = "lost",
        /// Acknowledged and never looked at, but a newer event brought the order up to date.
        Vanished = "vanished",
        /// The provider gave up on it, and neither it nor a newer event ever took effect.
        Missed = "missed",
        BadSignature = "badSignature",
        TooOld = "tooOld",
        DuplicateIgnored = "duplicateIgnored",
        StaleIgnored = "staleIgnored",
        /// The network lost the delivery.
        Dropped = "dropped",
        Crashed = "crashed",
    }
}

impl Fate {
    pub fn metric(self) -> Metric {
        Metric::named(self.name()).expect("a figure for each fate")
    }
}

choice! {
    pub enum OrderStanding {
        Behind = "behind",
        /// It has the provider's last status, and nothing wrong was ever applied to it.
        Right = "right",
        Harmed = "harmed",
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct DeliveryEnding {
    /// The `id` of the trace event.
    pub entry: u32,
    pub at_us: Micros,
    pub order: u32,
    /// Absent for a crash.
    pub status: Option<OrderStatus>,
    pub fate: Fate,
    /// It moved the order to an earlier status.
    pub went_back: bool,
    /// The order's, from then on.
    pub standing: OrderStanding,
}

#[derive(Serialize, Tsify)]
pub struct WebhookDetail {
    /// In order of time. A report keeps those of the first orders only.
    pub endings: Vec<DeliveryEnding>,
}

type WebhookAudit = Audit<Metric, WebhookDetail>;

/// What only the whole trace can tell about an order.
#[derive(Clone, Copy, Default)]
struct Hindsight {
    last_announced: u64,
    newest_applied: u64,
    /// By version, whether the receiver ever applied it or skipped it as stale.
    handled: [bool; 4],
    /// By version, the trace event after which the provider sent it no more.
    settled_by: [Option<u32>; 4],
}

#[derive(Clone, Copy)]
struct Record {
    announced: [bool; 5],
    applied: [bool; 5],
    /// Of the status applied last.
    version: u64,
    standing: OrderStanding,
}

pub fn audit(trace: &[TraceEvent<Fact>]) -> WebhookAudit {
    let hindsight = hindsight(trace);
    let blank = Record {
        announced: [false; 5],
        applied: [false; 5],
        version: 0,
        standing: OrderStanding::Behind,
    };
    let mut records = vec![blank; hindsight.len()];
    let mut audit = Audit {
        detail: WebhookDetail { endings: Vec::new() },
        tally: Tally::default(),
        violations: Vec::new(),
    };
    for entry in trace {
        let order = entry.subject as usize;
        if let Some((status, fate)) = audit.enter(entry, &mut records[order], &hindsight[order]) {
            audit.end(entry, status, fate, &mut records[order], &hindsight[order]);
        }
    }
    for at_us in slow_answers(trace) {
        audit.tally.add(Metric::SlowAnswers, at_us, 1);
    }
    audit
}

fn hindsight(trace: &[TraceEvent<Fact>]) -> Vec<Hindsight> {
    let last_order = trace.iter().map(|entry| entry.subject).max().unwrap_or(0);
    let mut orders = vec![Hindsight::default(); last_order as usize + 1];
    for entry in trace {
        let order = &mut orders[entry.subject as usize];
        match entry.fact {
            Some(Fact::Deliver { event }) => {
                order.last_announced = order.last_announced.max(event.status.version());
            }
            Some(Fact::Applied { event }) if event.status != OrderStatus::Refunded => {
                order.newest_applied = order.newest_applied.max(event.status.version());
                order.handled[event.status as usize] = true;
            }
            Some(Fact::StaleIgnored { event }) if event.status != OrderStatus::Refunded => {
                order.handled[event.status as usize] = true;
            }
            Some(Fact::Acknowledged { event } | Fact::GaveUp { event, .. }) => {
                order.settled_by[event.status as usize] = Some(entry.id);
            }
            _ => {}
        }
    }
    orders
}

impl WebhookAudit {
    /// Counts one entry of the trace, and says whether something ended there.
    fn enter(
        &mut self,
        entry: &TraceEvent<Fact>,
        record: &mut Record,
        hindsight: &Hindsight,
    ) -> Option<(Option<OrderStatus>, Fate)> {
        let fault = entry.fault();
        let Some(fact) = entry.fact else { return fault.map(|_| (None, Fate::Crashed)) };
        let never_lands = |event: OrderEvent| {
            event.status.version() > hindsight.newest_applied
                && hindsight.settled_by[event.status as usize] == Some(entry.id)
        };
        let (event, fate) = match fact {
            Fact::Deliver { event } => {
                if !std::mem::replace(&mut record.announced[event.status as usize], true) {
                    self.count(Metric::Events, entry);
                }
                if !entry.is_copy() {
                    self.count(Metric::Deliveries, entry);
                }
                (event, (fault == Some(Fault::Lose)).then_some(Fate::Dropped)?)
            }
            Fact::Applied { event } => (event, self.apply(entry, event.status, record)),
            Fact::Acknowledged { event } if never_lands(event) => {
                self.violate(Property::NoEventLost, entry);
                (event, Fate::Lost)
            }
            Fact::Acknowledged { event } if !hindsight.handled[event.status as usize] => {
                (event, Fate::Vanished)
            }
            Fact::GaveUp { event, .. } if never_lands(event) => (event, Fate::Missed),
            Fact::Rejected { event, rejection: Rejection::TooOld } => (event, Fate::TooOld),
            Fact::Rejected { event, .. } => (event, Fate::BadSignature),
            Fact::DuplicateIgnored { event } => (event, Fate::DuplicateIgnored),
            Fact::StaleIgnored { event } => (event, Fate::StaleIgnored),
            other => {
                match other {
                    Fact::Tamper { .. } | Fact::Replay { .. } => self.count(Metric::Attacks, entry),
                    Fact::TimedOut { .. } => self.count(Metric::Timeouts, entry),
                    Fact::Stuck { .. } => self.violate(Property::AcceptedEventually, entry),
                    _ => {}
                }
                return None;
            }
        };
        Some((Some(event.status), fate))
    }

    fn apply(
        &mut self,
        entry: &TraceEvent<Fact>,
        status: OrderStatus,
        record: &mut Record,
    ) -> Fate {
        if !OrderStatus::ANNOUNCED.contains(&status) {
            self.violate(Property::NoForgedEvent, entry);
            let replayed = status == OrderStatus::Placed;
            return if replayed { Fate::AppliedReplay } else { Fate::AppliedForged };
        }
        let stale = record.applied[status as usize + 1..].contains(&true);
        let twice = std::mem::replace(&mut record.applied[status as usize], true);
        if stale {
            self.violate(Property::NoStaleEvent, entry);
        }
        if twice {
            self.violate(Property::AppliedAtMostOnce, entry);
            return Fate::AppliedTwice;
        }
        if stale { Fate::AppliedStale } else { Fate::Applied }
    }

    fn end(
        &mut self,
        entry: &TraceEvent<Fact>,
        status: Option<OrderStatus>,
        fate: Fate,
        record: &mut Record,
        hindsight: &Hindsight,
    ) {
        use Fate::{AppliedForged, AppliedReplay, AppliedStale, AppliedTwice, Lost, Missed};
        use OrderStanding::{Behind, Harmed, Right};
        let is_last = status.map(OrderStatus::version) == Some(hindsight.last_announced);
        let standing = match (fate, record.standing) {
            (AppliedTwice | AppliedStale | AppliedForged | AppliedReplay | Lost | Missed, _) => {
                Harmed
            }
            (Fate::Applied, Behind) if is_last => Right,
            (_, unchanged) => unchanged,
        };
        let change = i64::from(standing == Right) - i64::from(record.standing == Right);
        if change != 0 {
            self.tally.add(Metric::OrdersRight, entry.at_us, change);
        }
        record.standing = standing;
        self.count(fate.metric(), entry);
        let before = record.version;
        if let Some(Fact::Applied { event }) = entry.fact {
            record.version = event.status.version();
        }
        let went_back = record.version < before;
        if went_back {
            self.count(Metric::WentBack, entry);
        }
        let (entry, at_us, order) = (entry.id, entry.at_us, entry.subject);
        let ending = DeliveryEnding { entry, at_us, order, status, fate, went_back, standing };
        self.detail.endings.push(ending);
    }

    fn count(&mut self, metric: Metric, entry: &TraceEvent<Fact>) {
        self.tally.add(metric, entry.at_us, 1);
    }

    fn violate(&mut self, property: Property, entry: &TraceEvent<Fact>) {
        Violation::keep_first(&mut self.violations, property, entry.id);
    }
}
