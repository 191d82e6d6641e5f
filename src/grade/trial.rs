//! People try their function out at the bottom of the file. Those calls are not graded: they meet
//! this world, in which everything succeeds at once.

use super::protocol::{CodeRequest, Settlement};
use super::rows::Rows;
use crate::time::Micros;

#[derive(Default)]
pub struct Trial {
    rows: Rows,
}

impl Trial {
    pub fn answer(&mut self, request: CodeRequest, now_us: Micros) -> Settlement {
        let value = |json: String| Settlement::Value { json };
        match request {
            CodeRequest::Fetch { http } => {
                let status = if http.method == "POST" { 201 } else { 200 };
                Settlement::json_response(status, r#"{"ok":true,"id":"ch_0"}"#.to_owned())
            }
            CodeRequest::Store { operation } => self.rows.apply(operation, now_us).reply,
            CodeRequest::Charge { euros, .. } => {
                let euros = euros.unwrap_or_default() as u32;
                value(format!(r#"{{"id":"ch_0","amount":{euros},"importo":{euros}}}"#))
            }
            CodeRequest::CreateOrder { .. } => value(r#"{"id":"order_0"}"#.to_owned()),
            _ => Settlement::Done,
        }
    }
}
