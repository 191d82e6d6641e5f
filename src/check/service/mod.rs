//! A real server or webhook receiver, which meets its checks one after another.
//!
//! A check is an `async` function that reads like its story. Each step plays it until it needs an
//! event that has not happened yet.

mod relay;

mod stage;

mod scene;

mod bursts;

mod payments;
mod webhooks;

use std::any::Any;
use std::pin::Pin;
use std::rc::Rc;
use std::task::{Context, Waker};

use self::relay::Relay;
use self::scene::Scene;
use self::stage::Stage;
use super::options::{CheckTarget, Options};
use super::outcome::CheckOutcome;
use super::protocol::{CheckTurn, Event, Hindrance};
use crate::time::Micros;
use crate::webhook::Signer;

pub struct Service {
    relay: Rc<Relay>,
    /// The future of [`play`], until it is over. A `dyn Future` would keep every scene in the page.
    playing: Option<Box<dyn Any>>,
    pub outcomes: Vec<CheckOutcome>,
}

impl Service {
    pub fn new(options: Options, began_us: Micros) -> Self {
        let relay = Rc::new(Relay::default());
        let playing = Box::pin(play(options, relay.clone(), began_us));
        Self { relay, playing: Some(Box::new(playing)), outcomes: Vec::new() }
    }

    pub fn hear(&mut self, event: Event, at_us: Micros) {
        self.relay.put(at_us, Some(event));
    }

    pub fn step(&mut self, at_us: Micros) -> CheckTurn {
        self.relay.put(at_us, None);
        self.playing.take_if(|playing| resume(play, &mut **playing));
        let Some((turn, outcomes)) = self.relay.take_reply() else {
            return CheckTurn { ended: self.outcomes.len(), ..CheckTurn::default() };
        };
        self.outcomes = outcomes;
        turn
    }
}

async fn play(options: Options, relay: Rc<Relay>, began_us: Micros) {
    let mut stage = Stage::new(&options, &relay, began_us);
    match (options.target, Signer::new(options.scheme, &options.secret)) {
        (CheckTarget::Webhook, Ok(signer)) => {
            webhooks::Webhooks::new(stage, signer).play_all().await;
        }
        (CheckTarget::Webhook, Err(_)) => stage.hand_over(None, Some(Hindrance::BadSecret)),
        _ => payments::Payments::new(stage).play_all().await,
    }
}

/// Says whether `playing` is over. Its type has no name, so the function that made it stands for it.
fn resume<F: Future + 'static>(
    _: impl Fn(Options, Rc<Relay>, Micros) -> F,
    playing: &mut dyn Any,
) -> bool {
    let poll =
        |future: &mut Pin<Box<F>>| future.as_mut().poll(&mut Context::from_waker(Waker::noop()));
    playing.downcast_mut().map(poll).is_none_or(|poll| poll.is_ready())
}
