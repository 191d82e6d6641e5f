//! The idempotency store, for the npm package. Responses cross as JSON text.

use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use super::to_js;
use crate::idempotency::{Claim, Lease, Limits, Refusal, Store};
use crate::params;
use crate::params::{Field, Params};
use crate::time::{Micros, duration};

params! {
    struct Options {
        lease_us: Micros = Field::millis("lease-ms", "30000", 1, u32::MAX),
        ttl_us: Micros = Field::millis("ttl-ms", "86400000", 1, u32::MAX),
        keys_max: u32 = Field::count("keys-max", "100000", 1, 1_000_000),
        keys_per_client_max: u32 = Field::count("keys-per-client-max", "1000000", 1, 1_000_000),
    }
}

#[derive(Serialize, Tsify)]
#[serde(tag = "type", rename_all = "kebab-case", rename_all_fields = "camelCase")]
pub enum StoreAnswer {
    Granted,
    Replay { response: String },
    Refused { status: u16, message: String, retry_after_s: Option<u64> },
}

#[wasm_bindgen]
pub struct StoreClaim(Claim<String>);

#[wasm_bindgen]
impl StoreClaim {
    #[wasm_bindgen(unchecked_return_type = "StoreAnswer")]
    pub fn answer(&self) -> Result<JsValue, JsValue> {
        let refused = |refusal: Refusal| StoreAnswer::Refused {
            status: refusal.status(),
            message: refusal.to_string(),
            retry_after_s: refusal.retry_after_s(),
        };
        to_js(&match &self.0 {
            Claim::Granted(_) => StoreAnswer::Granted,
            Claim::Replay(response) => StoreAnswer::Replay { response: response.clone() },
            Claim::Refused(refusal) => refused(*refusal),
        })
    }

    fn lease(self) -> Option<Lease> {
        match self.0 {
            Claim::Granted(lease) => Some(lease),
            _ => None,
        }
    }
}

#[wasm_bindgen]
pub struct StoreHandle(Store<String>);

#[wasm_bindgen]
impl StoreHandle {
    #[wasm_bindgen(constructor)]
    pub fn new(query: &str) -> Result<Self, JsValue> {
        let options = Options::from_query(query)?;
        Ok(Self(Store::new(Limits {
            lease: duration(options.lease_us),
            ttl: duration(options.ttl_us),
            keys_max: options.keys_max as usize,
            keys_per_client_max: options.keys_per_client_max as usize,
        })))
    }

    pub fn claim(
        &mut self,
        client: &str,
        key: Option<String>,
        payload: &[u8],
        now_us: f64,
    ) -> StoreClaim {
        StoreClaim(self.0.claim(client, key.as_deref(), payload, duration(now_us as Micros)))
    }

    /// False if the lease has been lost.
    pub fn complete(&mut self, claim: StoreClaim, response: String, now_us: f64) -> bool {
        let now = duration(now_us as Micros);
        claim.lease().is_some_and(|lease| self.0.complete(lease, response, now).is_ok())
    }

    /// False if the lease has been lost.
    pub fn release(&mut self, claim: StoreClaim) -> bool {
        claim.lease().is_some_and(|lease| self.0.release(lease).is_ok())
    }
}
