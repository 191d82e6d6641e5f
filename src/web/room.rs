//! The room's rules, for the Node process that hosts them.

use wasm_bindgen::prelude::*;

use crate::choice::Choice;
use crate::report::to_json;
use crate::room::{Room, RoomCommand, RoomKind, RoomRefusal};
use crate::time::Micros;

/// Thrown as its name alone. A flood of refusals should not cost a stack trace each.
impl From<RoomRefusal> for JsValue {
    fn from(refusal: RoomRefusal) -> Self {
        refusal.name().into()
    }
}

#[wasm_bindgen]
pub struct RoomHandle(Room);

/// Times are microseconds since 1970. A seat is one that `join` or `admit` has returned.
#[wasm_bindgen]
impl RoomHandle {
    #[wasm_bindgen(constructor)]
    pub fn new(seed: u32) -> Self {
        Self(Room::new(seed))
    }

    pub fn join(&mut self, token: &str, address: &str, now_us: f64) -> Result<u32, JsValue> {
        Ok(self.0.join(token, address, now_us as Micros)?)
    }

    pub fn admit(&mut self, token: &str, now_us: f64) -> Result<u32, JsValue> {
        Ok(self.0.admit(token, now_us as Micros)?)
    }

    #[wasm_bindgen(js_name = setPresent)]
    pub fn set_present(&mut self, seat: u32, is_present: bool) {
        self.0.set_present(seat, is_present);
    }

    /// With no known `kind`, the phones say to look at the screen.
    pub fn show(&mut self, name: &str, kind: &str, options: u32, card: &str, now_us: f64) {
        match RoomKind::named(kind) {
            Some(kind) => self.0.show(name, kind, options, card, now_us as Micros),
            None => self.0.look_up(),
        }
    }

    pub fn reveal(&mut self, has_begun: bool, answers: &[u32]) {
        self.0.reveal(has_begun, answers);
    }

    pub fn judge(&mut self, turn: u32, moves: &str, is_met: bool) {
        self.0.judge(turn, moves, is_met);
    }

    pub fn steer(&mut self, command: &str, now_us: f64) -> Result<(), JsValue> {
        let command = RoomCommand::named(command).ok_or(RoomRefusal::Malformed)?;
        self.0.steer(command, now_us as Micros);
        Ok(())
    }

    pub fn advance(&mut self, now_us: f64) -> bool {
        self.0.advance(now_us as Micros)
    }

    pub fn vote(&mut self, seat: u32, turn: u32, option: u32) -> Result<(), JsValue> {
        Ok(self.0.vote(seat, turn, option)?)
    }

    pub fn submit(&mut self, seat: u32, turn: u32, moves: &str) -> Result<(), JsValue> {
        Ok(self.0.submit(seat, turn, moves)?)
    }

    #[wasm_bindgen(unchecked_return_type = "RoomPayment")]
    pub fn pay(
        &mut self,
        seat: u32,
        turn: u32,
        key: Option<String>,
        now_us: f64,
    ) -> Result<JsValue, JsValue> {
        Ok(self.0.pay(seat, turn, key.as_deref(), now_us as Micros)?.name().into())
    }

    #[wasm_bindgen(js_name = hangUp)]
    pub fn hang_up(&mut self, seat: u32) {
        self.0.hang_up(seat);
    }

    #[wasm_bindgen(js_name = heldTurn)]
    pub fn held_turn(&self) -> Option<u32> {
        self.0.held_turn()
    }

    /// A `ProjectorView`, as JSON.
    #[wasm_bindgen(js_name = onProjector)]
    pub fn on_projector(&self) -> String {
        to_json(&self.0.on_projector()).get().to_owned()
    }

    /// A `PhoneView`, as JSON.
    #[wasm_bindgen(js_name = onPhone)]
    pub fn on_phone(&self, seat: u32) -> String {
        to_json(&self.0.on_phone(seat)).get().to_owned()
    }
}
