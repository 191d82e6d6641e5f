//! What passes between the grader and the learner's code.

use serde::Serialize;
use tsify::Tsify;

use crate::choice;
use crate::choice::Choice;
use crate::idempotency::KEY_BYTES_MAX;
use crate::labs::webhook::START_S;
use crate::time::{Micros, SECOND};

/// What `Date.now()` says when a run begins.
pub const EPOCH_US: Micros = START_S * SECOND;

/// One event. The code runs until its microtasks have drained, and then takes the next.
#[derive(Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Command {
    /// One evaluation of the code, with variables of its own. Counted from 0 in each run.
    pub process: u32,
    /// Since the run began.
    pub now_us: Micros,
    pub instruction: Instruction,
}

#[derive(Debug, Serialize, Tsify)]
#[serde(tag = "type", rename_all = "kebab-case", rename_all_fields = "camelCase")]
pub enum Instruction {
    /// Evaluate the code afresh, and end like a call.
    Load { id: u32, epoch_us: Micros },
    /// Call one of the learner's functions with this JSON array, and say how it ends.
    Call { id: u32, entry: &'static str, args: String },
    /// The message `id` has its answer, in JSON.
    Settle { id: u32, value: String },
}

choice! {
    /// What the code can do. Each lists its arguments.
    pub enum Op {
        /// A call ended: its status if it has one, its value as text.
        Return = "return",
        /// A call failed: its status if it has one, then as for `Uncaught`. With an id that no call
        /// has, it is a rejection that nothing handled.
        Throw = "throw",
        /// The message, the line if known, and anything if it is a slip rather than a choice.
        Uncaught = "uncaught",
        /// The message and the line.
        Unreadable = "unreadable",
        /// The code lacks the function that the exercise asks for.
        Missing = "missing",
        /// The level and the text.
        Log = "log",
        /// Milliseconds.
        Timer = "timer",
        /// The code no longer waits for the message with this id.
        Cancel = "cancel",
        /// The method, the URL, the idempotency key and the body.
        Fetch = "fetch",
        /// The key.
        Get = "get",
        /// The key, seconds to live if limited, and the value in JSON.
        Set = "set",
        /// The key, and seconds to live if limited.
        Claim = "claim",
        /// The key.
        Delete = "delete",
        /// The amount in euros, and the idempotency key.
        Charge = "charge",
        /// The id, timestamp, signature and body. Answered at once.
        Verify = "verify",
        /// The event's id.
        Apply = "apply",
        /// The order's key.
        Order = "order",
        Email = "email",
        /// The message's type, its payment's id, and all of it in JSON.
        Push = "push",
        /// The type of message. Answered at once.
        Subscribe = "subscribe",
        /// For each write, its op and three arguments.
        Commit = "commit",
        Entries = "entries",
    }
}

/// Something that the process which took the last command did. None of it can be trusted.
#[derive(Clone, Debug)]
pub struct Message {
    pub op: Op,
    /// Pairs a call with its ending, and a request with its answer.
    pub id: u32,
    pub args: Vec<String>,
}

impl Message {
    /// Empty if it is absent.
    pub fn text(&self, index: usize) -> &str {
        self.args.get(index).map_or("", String::as_str)
    }

    pub fn optional(&self, index: usize) -> Option<&str> {
        Some(self.text(index)).filter(|text| !text.is_empty())
    }

    /// One character too long is as good as any longer, and keeps a trace small.
    pub fn key(&self, index: usize) -> Option<String> {
        self.optional(index).map(|key| clip(key, KEY_BYTES_MAX))
    }

    /// The messages packed into this one.
    pub fn parts(&self) -> impl Iterator<Item = Self> {
        self.args.chunks(4).filter_map(|part| {
            Some(Self { op: Op::named(&part[0])?, id: self.id, args: part[1..].to_vec() })
        })
    }

    pub fn number(&self, index: usize) -> Option<u32> {
        self.text(index).parse().ok()
    }
}

/// The words and numbers in a text, whether it is JSON, a form or a sentence.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_ascii_alphanumeric() && c != '_')
}

/// The learner's text, cut to a length that can be shown.
pub fn clip(text: &str, chars_max: usize) -> String {
    let cut = text.chars().nth(chars_max).map(|_| '…');
    text.chars().take(chars_max).chain(cut).collect()
}
