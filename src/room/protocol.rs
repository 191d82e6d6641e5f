//! The words that the projector, the phones and the room have in common.

use crate::choice;

/// A phone's number in the room, from 1. It shows on the statement, and never beside a vote.
#[tsify::declare]
pub type Seat = u32;

choice! {
    /// What the phones do during a step.
    pub enum RoomKind {
        /// Vote on a question.
        Poll = "poll",
        /// Play a round of the course.
        Challenge = "challenge",
        /// Pay at a server that goes down: first without jitter, then with it.
        Herd = "herd",
        /// Pay at a server whose responses get lost: first without keys, then with them.
        Statement = "statement",
    }
}

choice! {
    pub enum RoomCommand {
        /// Ends a vote and shows its histogram.
        Count = "count",
        Revote = "revote",
        /// Takes back a count or a second vote.
        Back = "back",
        Crash = "crash",
        /// Starts a drill's second run, with the remedy.
        Repeat = "repeat",
        /// Forgets a drill's second run or, failing that, all of the step's results.
        Restart = "restart",
        Simulate = "simulate",
        StopSimulating = "stop-simulating",
    }
}

choice! {
    pub enum RoomRefusal {
        Malformed = "malformed",
        /// The token has no seat.
        Stranger = "stranger",
        /// That question, vote or run is over.
        MovedOn = "moved-on",
        TooFast = "too-fast",
        NoSeat = "no-seat",
    }
}

choice! {
    /// What the host does with a phone's payment.
    pub enum RoomPayment {
        /// Leaves it unanswered, until the server crashes.
        Held = "held",
        Unavailable = "unavailable",
        Charged = "charged",
        Replayed = "replayed",
        /// Cuts the connection in place of the receipt.
        Lost = "lost",
    }
}
