//! The practice server's rules, for the Node process that hosts them.

use wasm_bindgen::prelude::*;

use super::to_js;
use crate::choice::Choice;
use crate::practice::{Complaint, Incoming, Payment, Pending, PracticeReply, Server, Step};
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
        self.pending().map(|pending| pending.duration_us as f64)
    }

    fn pending(&self) -> Option<&Pending> {
        match &self.0 {
            Step::Charge(pending) => Some(pending),
            Step::Reply(_) => None,
        }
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

    /// `unreadable` says why the host could not get `euros` and `rest` out of the request.
    pub fn receive(
        &mut self,
        client: &str,
        key: Option<String>,
        euros: f64,
        rest: &str,
        #[wasm_bindgen(unchecked_param_type = "Complaint | undefined")] unreadable: Option<String>,
        now_us: f64,
    ) -> PracticeTicket {
        let rejection = unreadable.as_deref().and_then(Complaint::named);
        let payment = rejection.map_or_else(|| Payment::new(euros, rest), Err);
        let incoming = Incoming { client, key: key.as_deref(), payment };
        PracticeTicket(self.0.receive(incoming, now_us as Micros))
    }

    pub fn abandon(&mut self, ticket: &PracticeTicket, now_us: f64) {
        if let Some(pending) = ticket.pending() {
            self.0.abandon(pending, now_us as Micros);
        }
    }

    #[wasm_bindgen(unchecked_return_type = "PracticeReply")]
    pub fn finish(&mut self, ticket: PracticeTicket, now_us: f64) -> Result<JsValue, JsValue> {
        let reply: PracticeReply = match ticket.0 {
            Step::Reply(reply) => reply,
            Step::Charge(pending) => self.0.finish(pending, now_us as Micros),
        };
        to_js(&reply)
    }

    #[wasm_bindgen(unchecked_return_type = "Record<string, number>")]
    pub fn settings(&self) -> Result<JsValue, JsValue> {
        to_js(self.0.settings())
    }

    #[wasm_bindgen(unchecked_return_type = "PracticeLedger")]
    pub fn ledger(&self) -> Result<JsValue, JsValue> {
        to_js(self.0.ledger())
    }

    #[wasm_bindgen(unchecked_return_type = "LiveView")]
    pub fn view(&self, now_us: f64) -> Result<JsValue, JsValue> {
        to_js(&self.0.view(now_us as Micros))
    }
}
