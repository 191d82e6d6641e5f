//! The practice server's rules, on a clock that the tests turn.
#![cfg(not(target_arch = "wasm32"))]

mod backoff;
mod payloads;
mod rules;
mod shares;
mod verdict;

use riprova::practice::{
    Caller, Incoming, LiveScope, LiveVerdict, LiveView, Pending, PracticeReply, Remark, Server,
    Step,
};
use riprova::time::MILLISECOND;

const CALM: &str = "lose-request=0&lose-response=0";
const INSTANT: &str = "charge-min-ms=0&charge-max-ms=0";
const PLAIN: &str = r#"{"amount": 100}"#;

fn order(number: u64) -> String {
    format!(r#"{{"amount": 100, "order": "A-{number}"}}"#)
}

struct Shop {
    server: Server,
    now_us: u64,
    caller: Caller,
    program: &'static str,
}

impl Shop {
    /// With the default faults.
    fn seeded(seed: u32) -> Self {
        let caller = Caller::new("192.0.2.1", "");
        Self { server: Server::new(seed), now_us: 0, caller, program: "curl/8.5.0" }
    }

    fn new(faults: &str) -> Self {
        let mut shop = Self::seeded(7);
        shop.with(faults);
        shop
    }

    /// Leaves only these faults.
    fn with(&mut self, faults: &str) -> &mut Self {
        self.server.configure(CALM).unwrap();
        self.server.configure(faults).unwrap();
        self
    }

    fn by(&mut self, address: &str, learner: &str) -> &mut Self {
        self.caller = Caller::new(address, learner);
        self
    }

    fn wait(&mut self, duration_ms: u64) -> &mut Self {
        self.now_us += duration_ms * MILLISECOND;
        self
    }

    fn start(&mut self, key: Option<&str>, body: impl AsRef<[u8]>) -> Step {
        let (caller, user_agent) = (self.caller.clone(), self.program);
        self.server
            .receive(Incoming { caller, user_agent, key, body: Ok(body.as_ref()) }, self.now_us)
    }

    fn begin_charge(&mut self, key: Option<&str>) -> Pending {
        let Step::Charge(pending) = self.start(key, PLAIN) else { panic!("not charged") };
        *pending
    }

    fn send(&mut self, key: Option<&str>, body: impl AsRef<[u8]>) -> PracticeReply {
        match self.start(key, body) {
            Step::Reply(reply) => reply,
            Step::Charge(pending) => {
                self.now_us += pending.duration_us;
                self.server.finish(*pending, self.now_us)
            }
        }
    }

    fn pay(&mut self, key: Option<&str>) -> PracticeReply {
        self.send(key, PLAIN)
    }

    fn view(&mut self) -> LiveView {
        self.server.watch(&self.caller, LiveScope::Mine, self.now_us)
    }

    fn class_view(&mut self) -> LiveView {
        self.server.watch(&Caller::new("127.0.0.1", ""), LiveScope::Everyone, self.now_us)
    }

    fn verdict(&mut self) -> LiveVerdict {
        self.view().verdict
    }

    fn remarks(&mut self) -> Vec<Remark> {
        self.view().operations[0].remarks.clone()
    }
}
