//! Where a body stops being JSON, and the likely reason.

use std::fmt;

pub(super) const DEPTH_MAX: usize = 64;
const EXCERPT_CHARS_MAX: usize = 20;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Flaw {
    #[error("the body is empty")]
    Empty,
    #[error("the body ends too soon: a closing quote or bracket is missing")]
    CutShort,
    #[error("the body is in UTF-16, and must be in UTF-8")]
    Utf16,
    #[error("this is a form, not JSON")]
    Form,
    #[error("a JavaScript object was sent without JSON.stringify")]
    NotStringified,
    #[error("the body is a string, perhaps because it was turned into JSON twice")]
    Quoted,
    #[error("the body is not an object")]
    NotAnObject,
    #[error("values nest more than {DEPTH_MAX} deep")]
    TooDeep,
    #[error("JSON takes straight double quotes, and cmd passes single ones on")]
    WrongQuotes,
    #[error("a name needs double quotes, which your shell may have removed")]
    BareName,
    #[error("a decimal number takes a point, not a comma")]
    DecimalComma,
    #[error("no comma may follow the last item")]
    TrailingComma,
    /// In the parser's words.
    #[error("{0}")]
    Syntax(String),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct MalformedJson {
    pub flaw: Flaw,
    /// Counted from 1.
    pub line: usize,
    /// In characters, counted from 1.
    pub column: usize,
    /// The body from that place on.
    pub excerpt: String,
}

impl MalformedJson {
    pub(super) fn at(body: &str, offset: usize, flaw: Flaw) -> Self {
        let (before, after) = body.split_at(offset);
        Self {
            flaw,
            line: before.split('\n').count(),
            column: before.chars().rev().take_while(|&letter| letter != '\n').count() + 1,
            excerpt: after.chars().take(EXCERPT_CHARS_MAX).collect(),
        }
    }

    pub(super) fn of_syntax(body: &str, error: &serde_json::Error) -> Self {
        let (offset, flaw) = match body.trim() {
            "" => (0, Flaw::Empty),
            "[object Object]" => (0, Flaw::NotStringified),
            // Read as Latin-1, UTF-16 has a byte order mark or a zero beside the opening brace.
            text if ["ÿþ", "þÿ", "{\0", "\0{"].iter().any(|start| text.starts_with(start)) => {
                (0, Flaw::Utf16)
            }
            text if is_form(text) => (0, Flaw::Form),
            _ if error.is_eof() => (body.len(), Flaw::CutShort),
            _ => diagnose(body, error),
        };
        Self::at(body, offset, flaw)
    }
}

fn is_form(body: &str) -> bool {
    let is_name = |name: &str| name.chars().all(|letter| letter.is_alphanumeric() || letter == '_');
    body.split_once('=').is_some_and(|(name, _)| is_name(name))
}

fn diagnose(body: &str, error: &serde_json::Error) -> (usize, Flaw) {
    // The parser counts bytes, and its column includes the byte that it refused.
    let lines_before = body.split_inclusive('\n').take(error.line() - 1);
    let end = lines_before.map(str::len).sum::<usize>() + error.column();
    let offset = (0..end).rev().find(|&offset| body.is_char_boundary(offset)).unwrap_or(0);
    let (before, after) = body.split_at(offset);

    let message = error.to_string();
    let (message, _place) = message.rsplit_once(" at line ").unwrap_or((&message, ""));
    let wants_name = message == "key must be a string";
    let is_digit = |letter: char| letter.is_ascii_digit();
    let follows_number = before.strip_suffix(',').is_some_and(|rest| rest.ends_with(is_digit));
    let flaw = match after.chars().next() {
        Some('\'' | '‘' | '’' | '“' | '”') => Flaw::WrongQuotes,
        Some('}' | ']') if before.trim_end().ends_with(',') => Flaw::TrailingComma,
        Some('0'..='9') if wants_name && follows_number => Flaw::DecimalComma,
        Some(letter) if wants_name && letter.is_alphabetic() => Flaw::BareName,
        _ => Flaw::Syntax(message.to_owned()),
    };
    (offset, flaw)
}

impl fmt::Display for MalformedJson {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Self { flaw, line, column, excerpt } = self;
        write!(formatter, "Line {line}, column {column}")?;
        if !excerpt.trim().is_empty() && *flaw != Flaw::Utf16 {
            write!(formatter, ", at `{}`", excerpt.trim_end())?;
        }
        write!(formatter, ": {flaw}.")
    }
}
