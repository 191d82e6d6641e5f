//! The parameters of the queue lab.

use super::incident::{Cause, Move};
use crate::choice;
use crate::labs::SUBJECTS_SHOWN_MAX;
use crate::labs::broker::{ACK, BrokerConfig, DELIVERY, DLQ, RECEIVES, VISIBILITY};
use crate::labs::retrying::{self, BACKOFF, BASE};
use crate::params::{Param, Problem, Settings};
use crate::queue::Rules;
use crate::time::{Micros, duration};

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
    enum AckTime {
        /// Deliberately broken: whatever goes wrong next loses the message.
        BeforeWork = "before-work",
        AfterWork = "after-work",
    }
}

pub const BEFORE_WORK: &str = "before-work";
pub const AFTER_WORK: &str = "after-work";

const ORDERED: Param = Param::switch("ordered", "off");
const DEDUPE: Param = Param::choice::<Dedupe>("dedupe", "business-key");
const ACK_TIME: Param = Param::choice::<AckTime>("ack", "after-work");
const RETENTION: Param = Param::seconds("retention-s", "1209600", 1, 1_209_600).sliding_to(60);
const MESSAGES: Param = Param::count("messages", "48", 1, SUBJECTS_SHOWN_MAX);
const SPREAD: Param = Param::millis("spread-ms", "12000", 0, 60_000).sliding_to(30_000);
const CONSUMERS: Param = Param::count("consumers", "3", 1, 6);
const WORK_MIN: Param = Param::millis("work-min-ms", "200", 0, 60_000).sliding_to(3_000);
const WORK_MAX: Param = Param::millis("work-max-ms", "400", 0, 60_000).sliding_to(3_000);
const BAD: Param = Param::count("bad", "3", 0, SUBJECTS_SHOWN_MAX).sliding_to(24);
const CAUSE: Param = Param::choice::<Cause>("cause", "corrupt");
const FLAKY: Param = Param::probability("flaky", "0");
const CRASH: Param = Param::probability("crash", "0");
const LOSE_ACK: Param = Param::probability("lose-ack", "0");
const CAP: Param = retrying::CAP.defaulting_to("1500");
const MOVES: [Param; 3] = [
    Param::choice::<Move>("move-1", "ignore"),
    Param::choice::<Move>("move-2", "ignore"),
    Param::choice::<Move>("move-3", "ignore"),
];
const FOLLOW_UP: Param = Param::switch("follow-up", "off");

#[rustfmt::skip]
pub const PARAMS: &[Param] = &[
    DLQ, RECEIVES, ORDERED, VISIBILITY, RETENTION, DEDUPE, ACK_TIME,
    MESSAGES, SPREAD, CONSUMERS, WORK_MIN, WORK_MAX,
    BAD, CAUSE, FLAKY, CRASH, LOSE_ACK,
    BACKOFF, BASE, CAP,
    MOVES[0], MOVES[1], MOVES[2], FOLLOW_UP,
    Param::faults(&[DELIVERY, ACK, BEFORE_WORK, AFTER_WORK]),
];

pub struct Config {
    pub rules: Rules,
    pub dedupe: Dedupe,
    pub messages: u32,
    pub spread_us: Micros,
    pub work_us: (Micros, Micros),
    pub bad: u32,
    pub cause: Cause,
    pub flaky: f64,
    pub crash: f64,
    pub moves: [Move; 3],
    pub follow_up: bool,
}

impl Config {
    pub fn read(settings: &Settings) -> Result<Self, Problem> {
        Ok(Self {
            rules: Rules {
                visibility: duration(settings.micros(&VISIBILITY)),
                receives_max: settings.count(&RECEIVES),
                exhausted: settings.choice(&DLQ),
                retention: duration(settings.micros(&RETENTION)),
                ordered: settings.is_on(&ORDERED),
            },
            dedupe: settings.choice(&DEDUPE),
            messages: settings.count(&MESSAGES),
            spread_us: settings.micros(&SPREAD),
            work_us: settings.span_us(&WORK_MIN, &WORK_MAX)?,
            bad: settings.count(&BAD),
            cause: settings.choice(&CAUSE),
            flaky: settings.number(&FLAKY),
            crash: settings.number(&CRASH),
            moves: MOVES.map(|param| settings.choice(&param)),
            follow_up: settings.is_on(&FOLLOW_UP),
        })
    }

    pub fn broker(&self, settings: &Settings) -> BrokerConfig {
        BrokerConfig {
            rules: self.rules,
            consumers: settings.count(&CONSUMERS),
            backoff: retrying::backoff(settings),
            ack_first: settings.choice::<AckTime>(&ACK_TIME) == AckTime::BeforeWork,
            lose_ack: settings.number(&LOSE_ACK),
        }
    }
}
