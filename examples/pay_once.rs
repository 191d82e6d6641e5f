//! A payment whose first two responses are lost. The client retries under one key, and the server
//! charges once.
//!
//! `cargo run --example pay_once`

use std::time::{Duration, Instant};

use riprova::idempotency::{Claim, Limits, Store};
use riprova::retry::{Action, Attempt, Method, Outcome, Policy, Request, Runtime, classify};

struct Server {
    /// Each key's response, here only a status.
    store: Store<u16>,
    charges: u32,
}

impl Server {
    fn pay(&mut self, key: &str, body: &[u8], now: Duration) -> u16 {
        match self.store.claim("account-7", Some(key), body, now) {
            Claim::Granted(lease) => {
                self.charges += 1;
                if let Err(lost) = self.store.complete(lease, 201, now) {
                    eprintln!("the charge took too long: {lost}");
                }
                201
            }
            Claim::Replay(status) => status,
            Claim::Refused(refusal) => refusal.status(),
        }
    }
}

#[allow(clippy::disallowed_methods, reason = "a real program reads a real clock")]
fn main() {
    let start = Instant::now();
    let mut server = Server { store: Store::new(Limits::default()), charges: 0 };

    // The key names the order, so it is chosen outside the loop.
    let key = "order-1";
    let request = Request { method: Method::Post, has_key: true };
    let runtime =
        Runtime { now: || start.elapsed(), roll: fastrand::f64, sleep: std::thread::sleep };

    let paid = Policy::default().run_blocking(runtime, |number| {
        let status = server.pay(key, br#"{"amount": 100}"#, start.elapsed());
        let outcome = if number <= 2 { Outcome::Timeout } else { Outcome::Status(status) };
        println!("attempt {number} at {:.1?}: {outcome:?}", start.elapsed());
        match classify(request, outcome).action {
            Action::Success => Attempt::Success(status),
            Action::Retry => Attempt::retry(outcome),
            Action::GiveUp => Attempt::GiveUp(outcome),
        }
    });

    println!("the client got {paid:?}, and the server made {} charge", server.charges);
    assert_eq!((paid, server.charges), (Ok(201), 1));
}
