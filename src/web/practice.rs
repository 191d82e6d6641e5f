//! The practice server's rules, for the Node process that hosts them.

use wasm_bindgen::prelude::*;

use super::to_js;
use crate::choice::Choice;
use crate::practice::{Caller, Complaint, Incoming, LiveScope, PracticeReply, Server, Step};
use crate::time::Micros;

#[wasm_bindgen]
pub struct PracticeServer(Server);

/// One request on its way through the server.
#[wasm_bindgen]
pub struct PracticeTicket(Step);

#[wasm_bindgen]
impl PracticeTicket {
    /// How long to wait before `finish`, if a charge is running.
    #[wasm_bindgen(getter, js_name = chargeUs)]
    pub fn charge_us(&self) -> Option<f64> {
        match &self.0 {
            Step::Charge(pending) => Some(pending.duration_us as f64),
            Step::Reply(_) => None,
        }
    }
}

/// Each is used up by the call that it is passed to.
#[wasm_bindgen]
pub struct PracticeCaller(Caller);

#[wasm_bindgen]
impl PracticeCaller {
    #[wasm_bindgen(constructor)]
    pub fn new(address: &str, learner: &str) -> Self {
        Self(Caller::new(address, learner))
    }
}

/// Times are microseconds since 1970, which a JavaScript number holds exactly.
#[wasm_bindgen]
impl PracticeServer {
    #[wasm_bindgen(constructor)]
    pub fn new(seed: u32) -> Self {
        Self(Server::new(seed))
    }

    pub fn configure(&mut self, query: &str) -> Result<(), JsValue> {
        Ok(self.0.configure(query)?)
    }

    pub fn reset(&mut self) {
        self.0.reset();
    }

    #[wasm_bindgen(js_name = startOver)]
    pub fn start_over(&mut self, caller: PracticeCaller, now_us: f64) {
        self.0.start_over(&caller.0, now_us as Micros);
    }

    /// `unreadable` says why the host could not read the request.
    pub fn receive(
        &mut self,
        caller: PracticeCaller,
        user_agent: &str,
        key: Option<String>,
        body: &[u8],
        #[wasm_bindgen(unchecked_param_type = "Complaint | undefined")] unreadable: Option<String>,
        now_us: f64,
    ) -> PracticeTicket {
        let body = unreadable.as_deref().and_then(Complaint::named).map_or(Ok(body), Err);
        let incoming = Incoming { caller: caller.0, user_agent, key: key.as_deref(), body };
        PracticeTicket(self.0.receive(incoming, now_us as Micros))
    }

    pub fn abandon(&mut self, ticket: &mut PracticeTicket, now_us: f64) {
        if let Step::Charge(pending) = &mut ticket.0 {
            self.0.abandon(pending, now_us as Micros);
        }
    }

    #[wasm_bindgen(unchecked_return_type = "PracticeReply")]
    pub fn finish(&mut self, ticket: PracticeTicket, now_us: f64) -> Result<JsValue, JsValue> {
        let reply: PracticeReply = match ticket.0 {
            Step::Reply(reply) => reply,
            Step::Charge(pending) => self.0.finish(*pending, now_us as Micros),
        };
        to_js(&reply)
    }

    #[wasm_bindgen(unchecked_return_type = "Record<string, number>")]
    pub fn settings(&self) -> Result<JsValue, JsValue> {
        to_js(self.0.settings())
    }

    #[wasm_bindgen(unchecked_return_type = "PracticeLedger<PracticeCharge>")]
    pub fn ledger(&self) -> Result<JsValue, JsValue> {
        to_js(&self.0.ledger())
    }

    #[wasm_bindgen(unchecked_return_type = "LiveView")]
    pub fn watch(
        &mut self,
        viewer: PracticeCaller,
        only_own: bool,
        now_us: f64,
    ) -> Result<JsValue, JsValue> {
        let scope = if only_own { LiveScope::Mine } else { LiveScope::Everyone };
        to_js(&self.0.watch(&viewer.0, scope, now_us as Micros))
    }

    /// The chance that the faults spoil a valid request.
    #[wasm_bindgen(js_name = failureRate)]
    pub fn failure_rate(&self) -> f64 {
        self.0.failure_rate()
    }
}
