//! What `pay` may tell its caller: the receipt, or an error that claims no more than it knows.

use serde_json::Value;

use crate::grade::clients::{self, Operation};
use crate::grade::ending::Ending;
use crate::grade::flaw::{Flaw, Setback};

/// How an error says that no money has moved, in English and Italian. Each begins at a word.
#[rustfmt::skip]
const DENIALS: &[&str] = &[
    "declined", "refused", "denied", "not charged", "not been charged", "never charged", "t charged",
    "t been charged", "no charge was", "no charge has", "no charge made", "nothing was charged",
    "nothing has been charged", "no money", "no payment was", "rifiutat", "negato", "non addebitat",
    "non è stato addebitat", "non è stata addebitat", "nessun addebito", "nessun importo",
];
/// With one of these it may mean something else, as in "charged or not charged".
#[rustfmt::skip]
const DOUBTS: &[&str] = &[
    "may", "might", "whether", "or ", "if ", "possibl", "perhaps", "probabl", "unknown", "unsure",
    "uncertain", "assume", "mean ", "not declined", "not refused", "connection refused", "forse",
    "potreb", "può", "o ", "oppure", "se ", "sconosciut", "incert", "significa", "vuol",
    "non rifiutat", "connessione rifiutata",
];
const CHARGE_FLAGS: &[&str] = &["charged", "addebitato"];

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
        let is_untrue =
            is_charged && clients::is_worth_retrying(after) && denies_charge(&ending.value);
        return is_untrue.then(|| Flaw::ChargeDenied { message: error.message.clone() });
    }
    match operation.success() {
        Some(success) => (!ending.returned_id(&success.proof)).then_some(Flaw::ReceiptWrapped),
        None => Some(Flaw::FailureNotThrown { after }),
    }
}

/// Only in so many words: "the payment failed" can also mean that the call did.
fn denies_charge(thrown: &Value) -> bool {
    let text = sentence(thrown);
    let has = |phrase: &&str| text.contains(&[" ", phrase].concat());
    let is_flagged = CHARGE_FLAGS.iter().any(|&name| thrown[name] == false);
    is_flagged || (DENIALS.iter().any(has) && !DOUBTS.iter().any(has))
}

/// The text of a value and of its fields, in lower case and with a space around each word.
fn sentence(value: &Value) -> String {
    match value {
        Value::Object(fields) => fields.values().map(sentence).collect(),
        Value::String(text) => {
            let words = text.split(|c: char| c.is_ascii() && !c.is_ascii_alphabetic() || c == '’');
            words.flat_map(|word| [" ", word]).chain([" "]).collect::<String>().to_ascii_lowercase()
        }
        _ => String::new(),
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;
    #[cfg(target_arch = "wasm32")]
    use wasm_bindgen_test::wasm_bindgen_test as test;

    use super::*;

    #[test]
    fn an_error_denies_the_charge_only_in_so_many_words() {
        let denials = [
            json!({ "error": "Error: Payment failed. You were NOT charged." }),
            json!({ "error": "Error: Refused: 503" }),
            json!({ "error": "Error: gave up", "code": "CARD_DECLINED" }),
            json!({ "charged": false }),
            json!("you haven’t been charged"),
            json!("Pagamento non riuscito: nessun addebito"),
            json!("L'importo non è stato addebitato"),
        ];
        let others = [
            json!({ "error": "Error: Payment failed after 5 attempts" }),
            json!({ "error": "Error: outcome unknown", "declined": false }),
            json!({ "error": "TypeError: Failed to fetch" }),
            json!("Charged or not charged: ask the bank"),
            json!("No charge could be confirmed"),
            json!("This does not mean that you were not charged"),
            json!("Forse non è stato addebitato"),
        ];
        assert_eq!(denials.iter().find(|thrown| !denies_charge(thrown)), None);
        assert_eq!(others.iter().find(|thrown| denies_charge(thrown)), None);
    }
}
