//! Each client of the herd lab's opening burst, played by a copy of the learner's code.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use super::ATTEMPTS_MAX;
use crate::grade::exercise::Task;
use crate::grade::harness::{Harness, Services};
use crate::grade::run::Run;
use crate::grade::{Evidence, Flaw, Message};
use crate::labs::herd::{self, Config, Ending, Heard, Request, arrivals_us};
use crate::params::Params;
use crate::report::to_json;
use crate::sim::Mailbox;
use crate::time::Micros;

const SEED: u32 = 1;

struct Herd {
    harness: Rc<Harness>,
    server: RefCell<herd::Environment>,
    /// By process, which is also the client's number.
    clients: Vec<Client>,
}

#[derive(Default)]
struct Client {
    attempts: Cell<u32>,
    served: Cell<bool>,
}

pub fn play(harness: Rc<Harness>) -> Task {
    let config = Config::from_query("").and_then(|config| herd::Setup::new(&config));
    let config = config.unwrap_or_else(|_| unreachable!("the defaults are within the limits"));
    let arrivals_us = arrivals_us(&config, SEED);
    let herd = Rc::new(Herd {
        harness: harness.clone(),
        server: RefCell::new(herd::Environment::filmed(&config, SEED, arrivals_us.len() as u32)),
        clients: arrivals_us.iter().map(|_| Client::default()).collect(),
    });
    harness.supply(herd.clone());
    Box::pin(async move {
        let visit =
            |&arrives_us: &u32| harness.start(Box::pin(herd.clone().visit(arrives_us.into())));
        for over in arrivals_us.iter().map(visit).collect::<Vec<Mailbox<()>>>() {
            over.receive().await;
        }
        harness.attach(to_json(&herd.server.borrow().report()));
    })
}

pub fn picture(runs: &[Run]) -> (Evidence, Option<Flaw>) {
    (Evidence::Herd { report: runs[0].attachment.clone() }, None)
}

impl Herd {
    async fn visit(self: Rc<Self>, arrives_us: Micros) {
        let world = &self.harness.world;
        let client = self.harness.boot().await;
        world.sleep(arrives_us.saturating_sub(world.now_us())).await;
        let entered_us = world.now_us();
        self.server.borrow_mut().enter(client, entered_us);
        self.harness.call(client, "main", r#"["/api/report"]"#.to_owned()).await;
        let served = self.clients[client as usize].served.get();
        let ending = if served { Ending::Served } else { Ending::OutOfAttempts };
        self.server.borrow_mut().leave(client, entered_us, world.now_us(), ending);
    }
}

impl Services for Herd {
    fn serve(self: Rc<Self>, client: u32, message: Message) -> Task<String> {
        Box::pin(async move {
            let (world, Client { attempts, served }) =
                (&self.harness.world, &self.clients[client as usize]);
            let (attempt, sent_us) = (attempts.replace(attempts.get() + 1), world.now_us());
            if attempt >= ATTEMPTS_MAX {
                self.harness.halt(Flaw::EndlessRetries { attempts: ATTEMPTS_MAX });
            }
            let arrives_us = self.server.borrow().arrival_us(client, attempt, sent_us);
            world.sleep(arrives_us - sent_us).await;
            let request = Request { client, attempt, sent_us, expires_us: Micros::MAX };
            let trip = self.server.borrow_mut().deliver(request, arrives_us);
            world.sleep(trip.heard_us - arrives_us).await;
            let ok = trip.heard == Heard::Served;
            served.set(served.get() || (ok && self.harness.awaits(client, message.id)));
            format!(r#"{{"status":{},"body":{{"ok":{ok}}}}}"#, if ok { 200 } else { 503 })
        })
    }
}
