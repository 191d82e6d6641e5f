//! The rules of the practice server: a flaky payment endpoint for real HTTP clients.
//!
//! Like the mechanisms it is built on, it does no I/O. A host reads each request, hands it to
//! [`Server::receive`], and sends what it is told to, or drops the connection.
//!
//! ```
//! use riprova::practice::{Incoming, Payment, Server, Step};
//!
//! let mut server = Server::new(7);
//! server.configure("lose-request=0&lose-response=0").unwrap();
//! let request = Incoming { client: "shop", key: Some("order-1"), payment: Payment::new(100.0, "") };
//!
//! let Step::Charge(pending) = server.receive(request.clone(), 0) else { panic!() };
//! let first = server.finish(pending, 200_000);
//! let Step::Reply(second) = server.receive(request, 300_000) else { panic!() };
//! assert!(second.replayed);
//! assert_eq!(second.receipt, first.receipt);
//! assert_eq!(server.ledger().count, 1);
//! ```

mod config;
mod journal;
mod ledger;
mod remark;
mod reply;
mod request;
mod server;

pub use config::PARAMS;
pub use journal::{Delivery, Operation, Visit, VisitHandling};
pub use ledger::{PracticeCharge, PracticeLedger};
pub use remark::Remark;
pub use reply::{Complaint, PracticeReply};
pub use request::{Incoming, Payment};
pub use server::{LiveView, Pending, Server, Step};
