//! The parameters of the queue lab.

use super::incident::{Cause, Move};
use crate::actors::broker::{ACK, BrokerConfig, DELIVERY, RECEIVES, VISIBILITY};
use crate::actors::retrying::{BACKOFF, BackoffFields, CAP};
use crate::params::{Field, Span};
use crate::queue::{Exhausted, Rules};
use crate::report::SUBJECTS_SHOWN_MAX;
use crate::retry::Backoff;
use crate::sim::Plan;
use crate::time::{Micros, duration};
use crate::{choice, params};

choice! {
    /// How a consumer recognises a message that it has already processed.
    pub enum Dedupe {
        /// Deliberately broken.
        None = "none",
        /// Deliberately broken: a redrive changes the id.
        MessageId = "message-id",
        BusinessKey = "business-key",
    }
}

choice! {
    pub enum AckTime {
        /// Deliberately broken: whatever goes wrong next loses the message.
        BeforeWork = "before-work",
        AfterWork = "after-work",
    }
}

pub const BEFORE_WORK: &str = "before-work";
pub const AFTER_WORK: &str = "after-work";

/// Fourteen days.
pub const RETENTION_MAX_S: u32 = 1_209_600;

params! {
    pub struct Config {
        /// What follows a message's last delivery: the dead letter queue, no limit, or the bin.
        dlq: Exhausted = Field::choice("dlq", "on"),
        receives: u32 = RECEIVES,
        /// No message is delivered while an earlier one is still in the queue.
        ordered: bool = Field::switch("ordered", false),
        visibility_us: Micros = VISIBILITY,
        /// How long a dead letter is kept.
        retention_us: Micros = Field::seconds("retention-s", "1209600", 1, RETENTION_MAX_S).sliding_to(60),
        /// How a consumer recognises a message that it has already processed.
        dedupe: Dedupe = Field::choice("dedupe", "business-key"),
        /// When a consumer acknowledges a message.
        ack: AckTime = Field::choice("ack", "after-work"),
        /// How many messages are sent.
        messages: u32 = Field::count("messages", "48", 1, SUBJECTS_SHOWN_MAX),
        /// The messages are sent evenly over this time.
        spread_us: Micros = Field::millis("spread-ms", "12000", 0, 60_000).sliding_to(30_000),
        /// How many consumers share the queue.
        consumers: u32 = Field::count("consumers", "3", 1, 6),
        work_us: (Micros, Micros) = Span {
            low: Field::millis("work-min-ms", "200", 0, 60_000)
                .sliding_to(3_000)
                .meaning("The shortest time that a message's work takes."),
            high: Field::millis("work-max-ms", "400", 0, 60_000)
                .sliding_to(3_000)
                .meaning("The longest time that a message's work takes."),
        },
        /// How many messages fail every time, until their cause is mended.
        bad: u32 = Field::count("bad", "3", 0, SUBJECTS_SHOWN_MAX).sliding_to(24),
        /// The number of one more bad message. 0 is none.
        poison: u32 = Field::count("poison", "0", 0, SUBJECTS_SHOWN_MAX).sliding_to(48),
        /// Why the bad messages fail. `mystery` lets the seed choose.
        cause: Cause = Field::choice("cause", "corrupt"),
        /// For this long from the start, a service that the work needs is down and every delivery fails.
        outage_us: Micros = Field::millis("outage-ms", "0", 0, 60_000).sliding_to(10_000),
        /// The chance that any one try fails by bad luck.
        flaky: f64 = Field::probability("flaky", "0"),
        /// The chance that a consumer crashes before its work, and again after it.
        crash: f64 = Field::probability("crash", "0"),
        /// The chance that a consumer's answer to the queue is lost.
        lose_ack: f64 = Field::probability("lose-ack", "0"),
        backoff: Backoff = BackoffFields { cap: CAP.defaulting_to("1500"), ..BACKOFF },
        /// What whoever is on call does first, once the queue has gone quiet.
        move_1: Move = Field::choice("move-1", "ignore"),
        /// The second move.
        move_2: Move = Field::choice("move-2", "ignore"),
        /// The third move.
        move_3: Move = Field::choice("move-3", "ignore"),
        /// In the end faults stop, the cause is mended and the dead letters are redriven.
        follow_up: bool = Field::switch("follow-up", false),
        plan: Plan = Field::faults(&[DELIVERY, ACK, BEFORE_WORK, AFTER_WORK]),
    }
}

impl Config {
    pub fn moves(&self) -> [Move; 3] {
        [self.move_1, self.move_2, self.move_3]
    }

    pub fn broker(&self) -> BrokerConfig {
        BrokerConfig {
            rules: Rules {
                visibility: duration(self.visibility_us),
                receives_max: self.receives,
                exhausted: self.dlq,
                retention: duration(self.retention_us),
                ordered: self.ordered,
            },
            consumers: self.consumers,
            backoff: self.backoff,
            ack_first: self.ack == AckTime::BeforeWork,
            lose_ack: self.lose_ack,
        }
    }
}
