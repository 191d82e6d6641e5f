//! Retries in a task on Tokio, behind a breaker that tasks could share.

use std::error::Error;
use std::io::{self, ErrorKind};
use std::sync::{Arc, Mutex};
use std::time::Instant;

use riprova::retry::{Attempt, Breaker, GaveUp, Policy, Runtime};

async fn call(number: u32) -> io::Result<u32> {
    tokio::task::yield_now().await;
    if number < 2 { Err(ErrorKind::TimedOut.into()) } else { Ok(number) }
}

async fn fetch(breaker: Arc<Mutex<Breaker>>, start: Instant) -> Result<u32, GaveUp<io::Error>> {
    let runtime =
        Runtime { now: || start.elapsed(), roll: fastrand::f64, sleep: tokio::time::sleep };
    let breaker = &breaker;
    let attempt = |number| async move {
        let Some(permit) = breaker.lock().unwrap().admit(start.elapsed()) else {
            return Attempt::GiveUp(io::Error::other("the circuit is open"));
        };
        let result = call(number).await;
        breaker.lock().unwrap().record(permit, result.is_ok(), start.elapsed());
        result.map_or_else(Attempt::retry, Attempt::Success)
    };
    Policy::default().run(runtime, attempt).await
}

fn main() -> Result<(), Box<dyn Error>> {
    let tokio = tokio::runtime::Builder::new_current_thread().enable_time().build()?;
    let task = tokio.spawn(fetch(Arc::default(), Instant::now()));
    assert_eq!(tokio.block_on(task)??, 2);
    Ok(())
}
