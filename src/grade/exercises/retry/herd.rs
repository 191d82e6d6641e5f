//! Each client of the herd lab's opening burst, played by a copy of the learner's code.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use crate::grade::clients::ATTEMPTS_MAX;
use crate::grade::exercise::Evidence;
use crate::grade::flaw::Flaw;
use crate::grade::harness::{Harness, Services, Task, Ticket};
use crate::grade::protocol::{CodeRequest, Entry, Settlement};
use crate::grade::run::Run;
use crate::labs::herd::{self, Config, Ending, Heard, Request, arrivals_us};
use crate::params::Params;
use crate::report::to_json;
use crate::time::Micros;

const SEED: u32 = 1;
const URL: &str = "https://api.shop.example/v1/reports/1";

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
        let visit = |&arrives_us: &u32| Box::pin(herd.clone().visit(arrives_us.into())) as Task;
        harness.together(arrivals_us.iter().map(visit).collect()).await;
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
        let entry =
            Entry::FetchWithRetry { url: URL.to_owned(), options: None, is_cancelled: false };
        self.harness.call(client, None, entry).await;
        let served = self.clients[client as usize].served.get();
        let ending = if served { Ending::Served } else { Ending::OutOfAttempts };
        self.server.borrow_mut().leave(client, entered_us, world.now_us(), ending);
    }
}

impl Services for Herd {
    fn serve(self: Rc<Self>, ticket: Rc<Ticket>, request: CodeRequest) -> Task<Settlement> {
        Box::pin(async move {
            let CodeRequest::Fetch { .. } = request else { return Settlement::Done };
            let client = ticket.origin.process;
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
            served.set(served.get() || (ok && self.harness.awaits(&ticket)));
            Settlement::json_response(if ok { 200 } else { 503 }, format!(r#"{{"ok":{ok}}}"#))
        })
    }
}
