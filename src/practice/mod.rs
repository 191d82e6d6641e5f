//! The rules of the practice server: a flaky payment endpoint for real HTTP clients.
//!
//! Like the mechanisms it is built on, it does no I/O. A host reads each request, hands it to
//! [`Server::receive`], and sends what it is told to, or drops the connection.
//!
//! ```
//! use riprova::practice::{Caller, Incoming, Server, Step};
//!
//! let mut server = Server::new(7);
//! server.configure("lose-request=0&lose-response=0").unwrap();
//! let request = Incoming {
//!     caller: Caller::new("192.0.2.1", "ada"),
//!     user_agent: "curl/8.5.0",
//!     key: Some("order-1"),
//!     body: Ok(br#"{"amount": 100}"#),
//! };
//!
//! let Step::Charge(pending) = server.receive(request.clone(), 0) else { panic!() };
//! let first = server.finish(*pending, 200_000);
//! let Step::Reply(second) = server.receive(request, 300_000) else { panic!() };
//! assert!(second.replayed);
//! assert_eq!(second.receipt, first.receipt);
//! assert_eq!(server.ledger().count, 1);
//! ```

mod accounts;
mod backoff;
mod config;
mod journal;
mod json;
mod ledger;
mod malformed;
mod operation;
mod payment;
mod remark;
mod reply;
mod request;
mod server;
mod tally;
mod verdict;
mod view;
mod visit;

pub use config::PARAMS;
pub use ledger::{PracticeCharge, PracticeLedger};
pub use operation::{Operation, RepeatCause};
pub(crate) use payment::Payment;
pub use remark::Remark;
pub use reply::{Complaint, PracticeReply};
pub use request::{Caller, Incoming};
pub use server::{Pending, Server, Step};
pub use verdict::LiveVerdict;
pub use view::{Certainty, LedgerLine, LiveScope, LiveView};
pub use visit::{Delivery, Visit, VisitHandling};
