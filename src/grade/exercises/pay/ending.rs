//! What `pay` may tell its caller: the receipt, or an error that claims no more than it knows.

use crate::grade::clients::{self, Operation};
use crate::grade::ending::Ending;
use crate::grade::flaw::{Flaw, Setback};

/// A caller who is handed a failure's body takes it for the receipt.
pub fn flaw(operation: &Operation, ending: &Ending) -> Option<Flaw> {
    operation.attempts.borrow().iter().find_map(|attempt| {
        let Err(Setback::Status { status }) = attempt.heard.as_ref()?.result else {
            return None;
        };
        let (_, body) = clients::failure_content(status);
        ending.returned_body(&body).then_some(Flaw::FailureBodyReturned { status })
    })
}

/// The task promises the caller a receipt or a throw, so it takes any value for the receipt.
pub fn strict_flaw(operation: &Operation, ending: &Ending, is_charged: bool) -> Option<Flaw> {
    let heard = operation.attempts.borrow().last()?.heard.clone();
    let after = heard.and_then(|heard| heard.result.err()).unwrap_or(Setback::Timeout);
    if let Some(error) = &ending.error {
        // A refusal is the endpoint's own word, which the code may pass on.
        let is_untrue = is_charged && clients::is_worth_retrying(after) && ending.denies_charge();
        return is_untrue.then(|| Flaw::ChargeDenied { message: error.message.clone() });
    }
    match operation.success() {
        Some(success) => (!ending.returned_id(&success.proof)).then_some(Flaw::ReceiptWrapped),
        None => Some(Flaw::FailureNotThrown { after }),
    }
}
