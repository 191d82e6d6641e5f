//! An at-least-once queue with a dead letter queue.
//!
//! A queue cannot tell a consumer that crashed from one that is slow. So receiving a message only
//! **hides** it: unless the consumer acknowledges within the visibility timeout, the message comes
//! back. Nothing is lost that way, and anything can arrive twice.
//!
//! A message that can never succeed would come back for ever, and in an ordered queue nothing
//! behind it would move. After a limit on receives it becomes a **dead letter**, kept with its
//! errors until someone mends the cause and **redrives** it. It then has a new id, so consumers
//! must recognise repeats by something in the body, such as an order number.
//!
//! ```
//! use std::time::Duration;
//! use riprova::queue::{Queue, Rules};
//!
//! let second = Duration::from_secs;
//! let mut queue = Queue::new(Rules { receives_max: 2, ..Rules::default() });
//! let id = queue.send("order 7");
//! for now in [second(0), second(10)] {
//!     queue.advance(now);
//!     let delivery = queue.receive(now).unwrap();
//!     queue.reject(delivery.receipt, "no such product", second(10), now).unwrap();
//! }
//! assert_eq!(queue.dead_letters().next().unwrap().errors, [Some("no such product"); 2]);
//!
//! queue.redrive(second(20));
//! let delivery = queue.receive(second(20)).unwrap();
//! assert!(delivery.receipt.id != id && delivery.receives == 1);
//! ```

mod message;
mod places;

pub use message::{Change, Delivery, Exhausted, Late, Message, MessageId, Receipt, Rules};
pub use places::Queue;
