//! How the endpoint reads a payment. The task leaves its shape to the learner: JSON, a form or a query.

use serde_json::Value;

use crate::grade::flaw::Flaw;
use crate::grade::ledger::Bill;
use crate::grade::protocol::HttpRequest;
use crate::params::parse_decimal;

/// What no endpoint could take for this payment.
pub fn flaw(request: &HttpRequest, bill: Bill) -> Option<Flaw> {
    if request.method != "POST" {
        return Some(Flaw::NotPost);
    }
    if request.body.as_deref() == Some("[object Object]") {
        return Some(Flaw::BodyNotText);
    }
    (!names_amount(request, bill)).then(|| bill.wrong_amount())
}

/// What only a lenient endpoint would put up with.
pub fn strict_flaw(request: &HttpRequest) -> Option<Flaw> {
    let body = request.body.as_deref().unwrap_or("");
    let label = request.headers.get("content-type").map_or("", String::as_str).to_ascii_lowercase();
    let (media_type, _) = label.split_once(';').unwrap_or((&label, ""));
    let is_json = serde_json::from_str::<Value>(body).is_ok();
    let is_labelled = match media_type.trim() {
        "application/x-www-form-urlencoded" | "multipart/form-data" => {
            !is_json && body.contains('=')
        }
        other => is_json && (other == "application/json" || other.ends_with("+json")),
    };
    if !is_labelled && !body.is_empty() {
        return Some(Flaw::BodyMislabelled { is_json });
    }
    let text = text(request).replace("€", "eur").replace("%e2%82%ac", "eur");
    let words = words(&text);
    let field = words.iter().position(|word| ["currency", "valuta"].contains(word))?;
    (!words.get(field + 1)?.starts_with("eur")).then_some(Flaw::NotInEuros)
}

/// The body and the query.
pub fn content(request: &HttpRequest) -> String {
    let query = request.url.split_once('?').map_or("", |(_, query)| query);
    format!("{} {query}", request.body.as_deref().unwrap_or(""))
}

fn text(request: &HttpRequest) -> String {
    content(request).to_ascii_lowercase()
}

fn words(text: &str) -> Vec<&str> {
    let is_separator = |c: char| !c.is_ascii_alphanumeric() && !matches!(c, '_' | '.' | '-');
    text.split(is_separator).filter(|word| !word.is_empty()).collect()
}

/// Whether it names this amount exactly, in euros or in cents. A field that is called the
/// amount must hold it. Without one, it may be anywhere.
pub fn names_amount(request: &HttpRequest, bill: Bill) -> bool {
    let text = text(request);
    let words = words(&text);
    let number = |word: &&str| parse_decimal(word);
    let is_it = |number: f64| [bill.euros(), bill.cents.into()].contains(&number);
    match words.iter().position(|word| word.starts_with("amount") || word.starts_with("importo")) {
        Some(field) => words[field..].iter().find_map(number).is_some_and(is_it),
        None => words.iter().filter_map(number).any(is_it),
    }
}
