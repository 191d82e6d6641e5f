//! A receiver meets a genuine delivery, its repeat, a forgery and a late replay. One event is
//! processed.
//!
//! `cargo run --example receive_webhook`

use std::time::Duration;

use riprova::webhook::{Inbox, Message, Rejection, Scheme, Signer};

const SECRET: &str = "whsec_cmlwcm92YS1leGFtcGxlLXNlY3JldCEh";

fn main() -> Result<(), Rejection> {
    let signer = Signer::new(Scheme::Standard, SECRET)?;
    let mut inbox = Inbox::new(Duration::from_secs(4 * 24 * 3_600));

    // Verify, store, answer. `now` is the time since 1970.
    let mut receive = |message: Message, header: &str, now: Duration| {
        if let Err(rejection) = signer.verify(message, header, now) {
            println!("400: {rejection}");
            return 400;
        }
        match inbox.store(message.id, message.body.to_vec(), now) {
            Some(_) => println!("200: stored"),
            None => println!("200: a duplicate"),
        }
        200
    };

    let paid = Message { id: "evt_1", timestamp_s: 1_800_000_000, body: br#"{"status": "paid"}"# };
    let forged = Message { body: br#"{"status": "refunded"}"#, ..paid };
    let header = signer.sign(paid);
    let statuses = [(paid, 1), (paid, 5), (forged, 6), (paid, 3_600)].map(|(message, later_s)| {
        receive(message, &header, Duration::from_secs(paid.timestamp_s + later_s))
    });
    assert_eq!(statuses, [200, 200, 400, 400]);

    // Process later, as a worker would.
    assert_eq!(inbox.unfinished().len(), 1);
    while let Some((ticket, body)) = inbox.unfinished().first() {
        println!("processing {}", String::from_utf8_lossy(body));
        inbox.finish(*ticket);
    }
    Ok(())
}
