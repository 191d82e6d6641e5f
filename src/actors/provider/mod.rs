//! A webhook provider, and a forger who imitates it. Both work with any [`Endpoint`].

mod announcer;
mod delivery;
mod fact;
mod forger;
mod traffic;

pub use announcer::Provider;
pub use delivery::{Delivery, Endpoint, SECRET, START_S, clock_s, signer};
pub use fact::{FORGER, OrderEvent, OrderStatus, PROVIDER, RECEIVER, Reply, WebhookFact};
pub use forger::{CAPTURE_AGE_S, start_forger};
pub use traffic::Traffic;
