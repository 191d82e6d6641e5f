//! What a value says about a payment, in English or Italian. When in doubt, it says nothing.

use serde_json::Value;

// Each phrase begins at a word, and one that ends in a space is a whole word. "Don't" is "don t".

#[rustfmt::skip]
const REFUSALS: &[&str] = &[
    "declined", "refused", "rejected", "denied", "rifiutat", "respint", "negato",
];
#[rustfmt::skip]
const DENIALS: &[&str] = &[
    "not charged", "not been charged", "not be charged", "never charged", "t charged",
    "t been charged", "t be charged", "not charge you", "t charge you", "no charge was",
    "no charge has", "no charge made", "nothing was charged", "nothing has been charged", "no money",
    "no funds", "no payment was", "payment was not processed", "payment not processed",
    "payment was not made", "not go through", "t go through", "non addebitat",
    "non è stato addebitat", "non è stata addebitat", "addebitato nulla", "addebitato niente",
    "nessun addebito", "alcun addebito", "nessun importo", "alcun importo",
    "pagamento non effettuato", "pagamento non eseguito",
];
/// Anywhere in the text, one of these tells the truth, whatever else is said.
#[rustfmt::skip]
const UNKNOWNS: &[&str] = &[
    "outcome unknown", "status unknown", "state unknown", "result unknown", "is unknown",
    "unknown outcome", "unknown status", "uncertain", "may have", "might have", "could have",
    "may still", "may or may", "esito sconosciut", "stato sconosciut", "incert", "potrebbe essere",
    "potrebbe esserci", "può essere stat", "può esserci",
];
/// In its clause, one of these makes a phrase mean something else.
#[rustfmt::skip]
const DOUBTS: &[&str] = &[
    "may", "might", "whether", "or ", "if ", "once ", "when ", "until ", "possibl", "perhaps", "probabl",
    "sure", "unsure", "know", "tell", "say", "assume", "mean ", "twice", "charged again", "you again", "forse", "potreb",
    "può", "o ", "oppure", "se ", "quando", "appena", "sappiamo", "sicur", "significa", "vuol", "detto",
    "due volte",
];
const CONFIRMATIONS: &[&str] = &["confirm", "conferm"];
const NEGATIONS: &[&str] = &["not ", "t ", "nor ", "never ", "non ", "né "];
/// What else can be refused or received, besides a payment.
const MESSAGES: &[&str] =
    &["request", "attempt", "connection", "richiest", "tentativ", "connession"];
const PAYMENTS: &[&str] = &["payment ", "charge ", "pagamento ", "addebito "];
#[rustfmt::skip]
const PAIDS: &[&str] = &[
    "paid ", "been charged", "was charged", "were charged", "pagato ", "pagata ", "stato addebitat",
    "stata addebitat",
];
#[rustfmt::skip]
const SUCCESSES: &[&str] = &[
    "success", "succeeded", "complete ", "completed ", "confirmed ", "completato ", "confermato ",
    "riuscito ", "buon fine",
];
/// Said of a payment, these are as good as a success.
const ARRIVALS: &[&str] =
    &["processed", "received", "approved", "effettuato", "ricevuto", "approvato"];
/// Said of a checkout, these leave its payment open.
const ADMISSIONS: &[&str] = &["accepted", "received", "accettat", "ricevuto"];
#[rustfmt::skip]
const DELAYS: &[&str] = &[
    "pending", "awaiting", "processing", "progress", "queued", "unknown", "will ", "ll ", "be ",
    "being ", "get", "after ", "later", "soon", "shortly", "next ", "attesa", "corso", "coda",
    "elaborazione", "sospeso", "sarà", "sarai", "verrà", "viene", "essere", "va ", "dopo ", "breve",
    "prossim",
];
/// Fields that speak of the payment alone, whatever the others say of the order.
const PAYMENT_STATES: &[&str] =
    &["payment", "paymentStatus", "payment_status", "pagamento", "statoPagamento"];
const EMAILS: &[&str] = &["email", "mail "];

/// That no money has moved. "The payment failed" does not say so: it can mean that the call did.
pub fn denies_charge(value: &Value) -> bool {
    let denies = |clause: &String| {
        let clause = &clause.replace(" billed", " charged").replace(" debited", " charged");
        let is_denial = refuses_payment(clause) || has(clause, DENIALS);
        is_denial && !has(clause, DOUBTS) && !has(clause, CONFIRMATIONS)
    };
    let clauses = clauses(value);
    let is_flagged = value["charged"] == false || value["addebitato"] == false;
    is_flagged || (clauses.iter().any(denies) && !has(&clauses.concat(), UNKNOWNS))
}

/// What is refused is the last thing named before the word. Only a payment is ever "declined".
fn refuses_payment(clause: &str) -> bool {
    let Some(refusal_at) = last(clause, REFUSALS) else { return false };
    let before = &clause[..=refusal_at];
    let is_of_message = last(before, MESSAGES) > last(before, PAYMENTS);
    !has(clause, NEGATIONS) && (!is_of_message || has(clause, &["declined"]))
}

/// That the payment has been made.
pub fn says_paid(value: &Value) -> bool {
    let says = |clause: &String| {
        // What is promised next takes nothing back.
        let end = [" and ", " e "].iter().filter_map(|joint| clause.find(joint)).min();
        let clause = &clause[..end.map_or(clause.len(), |at| at + 1)];
        let has_worked = has(clause, SUCCESSES) || has(clause, ARRIVALS);
        let is_paid = has(clause, PAIDS) || (has(clause, PAYMENTS) && has_worked);
        is_paid && !is_hedged(clause) && !has(clause, MESSAGES)
    };
    let mut states = PAYMENT_STATES.iter().flat_map(|name| clauses(&value[name]));
    clauses(value).iter().any(says)
        || states.any(|state| has(&state, SUCCESSES) && !is_hedged(&state))
}

/// That all went well, with no word of anything left to do but an email.
pub fn claims_success(value: &Value) -> bool {
    let is_of_checkout = |clause: &String| !has(clause, EMAILS) || has(clause, PAYMENTS);
    let text: String = clauses(value).into_iter().filter(is_of_checkout).collect();
    // Whatever a state is called, one that is not a success is still open.
    let mut states =
        ["status", "state", "stato"].into_iter().flat_map(|name| clauses(&value[name]));
    let is_open = states.any(|state| !has(&state, SUCCESSES) && !has(&state, &["ok ", "done "]));
    has(&text, SUCCESSES) && !is_open && !is_hedged(&text) && !has(&text, ADMISSIONS)
}

fn is_hedged(text: &str) -> bool {
    [DOUBTS, NEGATIONS, DELAYS].iter().any(|hedges| has(text, hedges))
}

fn has(clause: &str, phrases: &[&str]) -> bool {
    last(clause, phrases).is_some()
}

/// The place of the space before the last of these phrases.
fn last(clause: &str, phrases: &[&str]) -> Option<usize> {
    phrases.iter().filter_map(|phrase| clause.rfind(&[" ", phrase].concat())).max()
}

/// Of a text, or of an object's texts and the names of its true flags. Each is in lower case, with a
/// space around each word.
fn clauses(value: &Value) -> Vec<String> {
    let spaced = |clause: &str| {
        let words = clause.split(|c: char| (c.is_ascii() && !c.is_ascii_alphabetic()) || c == '’');
        words.flat_map(|word| [" ", word]).chain([" "]).collect::<String>().to_ascii_lowercase()
    };
    match value {
        Value::Object(fields) => {
            let said = |(name, value): (&String, &Value)| match value {
                Value::Bool(true) => {
                    vec![spaced(&name.chars().flat_map(word_break).collect::<String>())]
                }
                _ => clauses(value),
            };
            fields.iter().flat_map(said).collect()
        }
        Value::String(text) => {
            text.split(['.', ',', ';', ':', '!', '—', '–', '(', ')']).map(spaced).collect()
        }
        _ => Vec::new(),
    }
}

/// `isPaid` is two words.
fn word_break(letter: char) -> impl Iterator<Item = char> {
    letter.is_ascii_uppercase().then_some(' ').into_iter().chain([letter])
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
            json!({ "error": "Error: Refused: 503" }),
            json!({ "error": "Error: gave up", "code": "CARD_DECLINED" }),
            json!({ "charged": false }),
            json!("you haven’t been charged"),
            json!("Payment declined. Please try again or use another card."),
            json!("You were NOT charged, contact support if the problem persists"),
            json!("Unknown error: you will not be charged"),
            json!("Payment rejected by the bank"),
            json!("Payment declined - please try again"),
            json!("Payment declined (try again later)"),
            json!("Payment declined after 5 attempts"),
            json!("After 5 attempts the payment was rejected"),
            json!("Payment request declined"),
            json!("Pagamento rifiutato dopo 5 tentativi"),
            json!("Payment unsuccessful: you haven't been billed."),
            json!("Your card was not debited"),
            json!("Payment was not processed, please pay again"),
            json!("Your card could not be charged"),
            json!("Pagamento rifiutato. Riprova o usa un'altra carta."),
            json!("Non è stato effettuato alcun addebito"),
            json!("Non ti abbiamo addebitato nulla"),
        ];
        let others = [
            json!({ "error": "Error: Payment failed after 5 attempts" }),
            json!({ "error": "Error: outcome unknown", "declined": false }),
            json!("Charged or not charged: ask the bank"),
            json!("No charge could be confirmed"),
            json!("Payment failed because the connection was refused"),
            json!("Tutti i tentativi sono stati respinti"),
            json!("Every request was rejected with a server error"),
            json!("Retry with the same key, and you will not be charged again"),
            json!("This does not mean that you were not charged"),
            json!("The card could have been charged; do not treat this as declined."),
            json!("Payment neither confirmed nor declined"),
            json!("Gave up: cannot tell that you were not charged, check your statement"),
            json!("Outcome unknown. Retry with the same key, so that you are not charged twice."),
            json!("Payment status unknown: it may have been charged, declined, or be pending."),
            json!("Nessun addebito confermato"),
            json!("Forse non è stato addebitato"),
            json!("Pagamento né confermato né rifiutato"),
        ];
        assert_eq!(denials.iter().find(|thrown| !denies_charge(thrown)), None);
        assert_eq!(others.iter().find(|thrown| denies_charge(thrown)), None);
    }

    #[test]
    fn an_answer_says_paid_whatever_it_promises_next() {
        let claims = [
            json!({ "paymentStatus": "PAID" }),
            json!({ "message": "Payment successful! You will receive an email." }),
            json!({ "ok": true, "message": "Pagamento riuscito" }),
            json!({ "message": "Your order has been paid" }),
            json!("Ordine pagato"),
            json!("Payment successful and you will get an email"),
            json!("Pagamento andato a buon fine"),
            json!("Your payment has been processed successfully, we will email you"),
            json!({ "isPaid": true }),
            json!({ "payment": "success", "order": "pending" }),
        ];
        let others = [
            json!({ "status": "unpaid", "paid": false }),
            json!({ "status": "not_paid", "willBeCharged": true }),
            json!("Your card will be charged shortly"),
            json!("Your card is charged in the next few minutes"),
            json!("Payment request received"),
            json!({ "payment": "not confirmed", "order": "confirmed" }),
            json!("L'importo verrà addebitato a breve"),
            json!({ "message": "We will write once the payment succeeded" }),
        ];
        assert_eq!(claims.iter().find(|answer| !says_paid(answer)), None);
        assert_eq!(others.iter().find(|answer| says_paid(answer)), None);
    }

    #[test]
    fn an_answer_that_names_a_delay_claims_no_success() {
        let claims = [
            json!({ "success": true }),
            json!({ "status": "completed" }),
            json!("Order confirmed! You will receive an email shortly."),
        ];
        let others = [
            json!({ "ok": true }),
            json!({ "success": true, "status": "pending" }),
            json!({ "success": true, "queued": true }),
            json!({ "success": true, "status": "submitted" }),
            json!({ "message": "We'll email you once the payment is confirmed." }),
            json!({ "messaggio": "Completeremo il tuo ordine" }),
        ];
        assert_eq!(claims.iter().find(|answer| !claims_success(answer)), None);
        assert_eq!(others.iter().find(|answer| claims_success(answer)), None);
    }
}
