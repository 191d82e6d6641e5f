//! The same request, again and again. Idempotent means the same effect, not the same response.

use serde::Serialize;
use tsify::Tsify;

use crate::choice;
use crate::contract::{Lab, Model, NoCause};
use crate::params;
use crate::params::{Field, Problem};
use crate::report::{Calculation, Run, Summary, to_json};
use crate::retry::Method;

choice! {
    pub enum Repeated {
        /// `PUT /orders/2 {"quantity": 3}`
        Put = "put",
        /// `DELETE /orders/1`
        Delete = "delete",
        /// `PATCH /orders/1 {"quantity": 3}`
        PatchSet = "patch-set",
        /// `PATCH /orders/1 {"add": 1}`
        PatchAdd = "patch-add",
        /// `POST /orders {"quantity": 3}`
        Post = "post",
        /// `POST /orders/search {"id": 1}`, which only reads.
        PostSearch = "post-search",
    }
}

params! {
    pub struct Config {
        /// The request to repeat.
        request: Repeated = Field::choice("request", "post"),
        /// How many times it is sent.
        times: u32 = Field::count("times", "3", 0, 100).sliding_to(6),
    }
}

choice! {
    pub enum MethodsMetric {
        Effects = "effects",
        SameEffect = "sameEffect",
        SameResponse = "sameResponse",
        Orders = "orders",
    }
}

pub static LAB: Lab = Lab::of::<Methods>();

#[derive(Clone, Copy, PartialEq, Serialize, Tsify)]
pub struct StoredOrder {
    pub id: u32,
    pub quantity: u32,
}

#[derive(Serialize, Tsify)]
pub struct Repetition {
    pub status: u16,
    /// The response's body.
    pub order: Option<StoredOrder>,
    /// The server's state differs from what it was before this request.
    pub changed: bool,
}

#[derive(Serialize, Tsify)]
pub struct MethodsDetail {
    pub method: Method,
    /// HTTP promises that this method is idempotent, whatever the body.
    pub promised: bool,
    pub responses: Vec<Repetition>,
    /// What the server holds in the end.
    pub orders: Vec<StoredOrder>,
}

impl Repeated {
    fn method(self) -> Method {
        match self {
            Self::Put => Method::Put,
            Self::Delete => Method::Delete,
            Self::PatchSet | Self::PatchAdd => Method::Patch,
            Self::Post | Self::PostSearch => Method::Post,
        }
    }

    fn serve(self, orders: &mut Vec<StoredOrder>) -> (u16, Option<StoredOrder>) {
        let id = match self {
            Self::Put => 2,
            Self::Post => orders.last().map_or(1, |newest| newest.id + 1),
            Self::Delete | Self::PatchSet | Self::PatchAdd | Self::PostSearch => 1,
        };
        match (self, orders.iter().position(|order| order.id == id)) {
            (Self::Put | Self::Post, None) => {
                orders.push(StoredOrder { id, quantity: 3 });
                (201, orders.last().copied())
            }
            (_, None) => (404, None),
            (Self::PostSearch, Some(index)) => (200, Some(orders[index])),
            (Self::Delete, Some(index)) => {
                orders.remove(index);
                (204, None)
            }
            (_, Some(index)) => {
                let order = &mut orders[index];
                order.quantity = if self == Self::PatchAdd { order.quantity + 1 } else { 3 };
                (200, Some(*order))
            }
        }
    }
}

struct Methods;

impl Model for Methods {
    const NAME: &str = "methods";

    type Config = Config;
    type Metric = MethodsMetric;
    type Cause = NoCause;

    fn run(config: Config, _seed: u32) -> Result<impl Run + 'static, Problem> {
        let Config { request, times } = config;
        let mut orders = vec![StoredOrder { id: 1, quantity: 1 }];
        let mut responses: Vec<Repetition> = Vec::new();
        for _ in 0..times {
            let before = orders.clone();
            let (status, order) = request.serve(&mut orders);
            responses.push(Repetition { status, order, changed: orders != before });
        }

        let effects = responses.iter().filter(|response| response.changed).count();
        let alike = |pair: &[Repetition]| {
            (pair[0].status, pair[0].order) == (pair[1].status, pair[1].order)
        };
        let summary = [
            (MethodsMetric::Effects, effects as f64),
            (MethodsMetric::SameEffect, f64::from(effects <= 1)),
            (MethodsMetric::SameResponse, f64::from(responses.windows(2).all(alike))),
            (MethodsMetric::Orders, orders.len() as f64),
        ];
        let method = request.method();
        let detail = MethodsDetail { method, promised: method.is_idempotent(), responses, orders };
        Ok(Calculation {
            summary: Summary::partial(&summary),
            reason: None,
            detail: to_json(&detail),
        })
    }
}
