//! One order in three cannot be handled. It is retried with a backoff, set aside as a dead letter,
//! and handled after a fix. The clock is a variable, so minutes pass at once.
//!
//! `cargo run --example dead_letters`

use std::time::Duration;

use riprova::queue::{Queue, Rules};
use riprova::retry::{Backoff, Strategy};

type Orders = Queue<&'static str, &'static str>;

/// Handles messages until only dead letters are left, and returns those that worked.
fn drain(queue: &mut Orders, now: &mut Duration, catalogue: &[&str]) -> Vec<&'static str> {
    let base = Duration::from_secs(20);
    let backoff = Backoff { strategy: Strategy::Full, base, cap: 10 * base };
    let mut shipped = Vec::new();
    while queue.messages().next().is_some() {
        queue.advance(*now);
        let Some(delivery) = queue.receive(*now) else {
            *now = queue.next_change().expect("a message is hidden");
            continue;
        };
        println!("at {:>2} s: {}, delivery {}", now.as_secs(), delivery.body, delivery.receives);
        if catalogue.contains(&delivery.body) {
            // The work comes first: a crash after an early acknowledgement would lose the order.
            shipped.push(delivery.body);
            queue.acknowledge(delivery.receipt, *now).expect("no time has passed");
        } else {
            let delay = backoff.wait(delivery.receives - 1, Duration::ZERO, fastrand::f64());
            let rejected = queue.reject(delivery.receipt, "no such product", delay, *now);
            rejected.expect("no time has passed");
        }
    }
    shipped
}

fn main() {
    let mut queue = Orders::new(Rules { receives_max: 3, ..Rules::default() });
    let mut now = Duration::ZERO;
    for product in ["tea", "kettle", "cup"] {
        queue.send(product);
    }

    assert_eq!(drain(&mut queue, &mut now, &["tea", "cup"]), ["tea", "cup"]);
    for letter in queue.dead_letters() {
        println!("dead letter: {}, after {:?}", letter.body, letter.errors);
    }

    println!("the catalogue is mended, and the dead letters are redriven");
    queue.redrive(now);
    assert_eq!(drain(&mut queue, &mut now, &["tea", "kettle", "cup"]), ["kettle"]);
}
