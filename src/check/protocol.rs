//! What passes between the checks and their host, which owns the sockets and the processes.

use serde::Serialize;
use tsify::Tsify;

use crate::practice::{PracticeCharge, PracticeLedger, PracticeReply};
use crate::time::Micros;

/// The checks number processes and their own requests. The host numbers the program's calls.
#[derive(Clone, Debug, Serialize, Tsify)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum HostCommand {
    /// A service's start ends in [`Event::Listening`].
    Start {
        process: usize,
    },
    /// At once and with all its children, as a power cut would. It ends in [`Event::Exited`].
    Kill {
        process: usize,
    },
    /// All but the last byte of each goes ahead, and then the last bytes in one instant.
    Send {
        requests: Vec<HostRequest>,
    },
    Overtake(Overtaking),
    Respond {
        call: u32,
        response: HostResponse,
    },
    /// Run the user's command that counts effects. It ends in [`Event::Counted`].
    Count,
}

/// A POST. It ends in [`Event::Answered`].
#[derive(Clone, Debug, Serialize, Tsify)]
pub struct HostRequest {
    pub request: usize,
    pub process: usize,
    pub key: Option<String>,
    pub headers: Vec<(&'static str, String)>,
    pub body: String,
}

/// Two requests for two processes. The first process is paused while the second gets its last byte.
#[derive(Clone, Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Overtaking {
    pub first: HostRequest,
    pub second: HostRequest,
    /// From the last byte of the first request to the pause.
    pub lead_us: Micros,
    /// The pause ends sooner if the second request is answered, or the bank is called.
    pub pause_us: Micros,
}

#[derive(Clone, Debug, Serialize, Tsify)]
#[serde(tag = "type", rename_all = "kebab-case")]
#[serde(rename_all_fields = "camelCase")]
pub enum HostResponse {
    /// As the practice API would send it.
    Practice {
        reply: PracticeReply,
    },
    Ledger {
        ledger: PracticeLedger<PracticeCharge>,
    },
    Plain {
        status: u16,
        retry_after: Option<String>,
        content_type: &'static str,
        body: String,
    },
    /// Cut the connection.
    Drop,
}

impl HostResponse {
    pub(super) fn failure(status: u16, retry_after: Option<String>) -> Self {
        let (content_type, body) = crate::grade::failure_content(status);
        Self::Plain { status, retry_after, content_type, body }
    }
}

#[derive(Clone, Debug)]
pub enum Event {
    Listening {
        process: usize,
    },
    Exited {
        process: usize,
        code: i32,
    },
    /// With no status, the connection failed.
    Answered {
        request: usize,
        status: Option<u16>,
        body: String,
    },
    Called(Call),
    /// The program closed the connection of a call that had no response yet.
    HungUp {
        call: u32,
    },
    Counted {
        count: u64,
    },
}

/// A request from the program: to the payment API, the bank or the effect's address.
#[derive(Clone, Debug)]
pub struct Call {
    pub id: u32,
    pub process: usize,
    pub method: String,
    pub path: String,
    pub key: Option<String>,
    pub body: String,
}

#[derive(Debug, Default, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct CheckTurn {
    pub commands: Vec<HostCommand>,
    /// When to step again if nothing happens first. Absent once all is over.
    pub wake_us: Option<Micros>,
    /// How many checks have ended.
    pub ended: usize,
    /// Of the check under way, as in its outcome.
    pub tries: usize,
    pub hindrance: Option<Hindrance>,
}

/// Why the checks cannot go on. It is no verdict on the program.
#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
#[serde(tag = "type", rename_all = "kebab-case", rename_all_fields = "camelCase")]
pub enum Hindrance {
    /// A client, before any request. A service, during its first.
    Crashed {
        process: usize,
        code: i32,
    },
    NeverCalled {
        process: usize,
        after_us: Micros,
    },
    NeverExited {
        process: usize,
        after_us: Micros,
    },
    NoRoute {
        status: u16,
    },
    /// The bank, like the practice API, could not read what the program sent.
    BadCharge {
        complaint: crate::practice::Complaint,
    },
    /// The effect's body names no event that was delivered.
    UnknownEffect,
    /// Nothing has failed, but an event that got a 2xx may be lost, which must not look like a pass.
    EventOutstanding,
    /// One request, with nothing in its way, must add exactly one.
    OddCount {
        before: u64,
        after: u64,
    },
    BadSecret,
}
