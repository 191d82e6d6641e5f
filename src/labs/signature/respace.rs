//! The same JSON with the white space that another serialiser would give it. Keys, numbers and
//! escapes stay as written, which parsing would not promise.

/// Indentation grows with the square of the depth, so deeper input is left alone.
const DEPTH_MAX: usize = 32;

#[derive(Clone, Copy, PartialEq)]
pub enum Spacing {
    /// `JSON.stringify(value)`.
    Compact,
    /// Python's `json.dumps(value)`.
    Spaced,
    /// `JSON.stringify(value, null, width)`.
    Indented(usize),
}

impl Spacing {
    pub const USUAL: [Self; 4] =
        [Self::Compact, Self::Spaced, Self::Indented(2), Self::Indented(4)];
}

/// `None` if the brackets are not those of a JSON object or array.
pub fn respace(json: &str, spacing: Spacing) -> Option<String> {
    let mut out = String::new();
    let (mut depth, mut previous, mut in_string, mut escaped) = (0usize, ' ', false, false);
    for character in json.chars() {
        if in_string {
            in_string = escaped || character != '"';
            escaped = !escaped && character == '\\';
            out.push(character);
            continue;
        }
        if character.is_ascii_whitespace() {
            continue;
        }
        let (opened, closes) = (matches!(previous, '{' | '['), matches!(character, '}' | ']'));
        depth = depth.checked_sub(usize::from(closes))?;
        match spacing {
            Spacing::Indented(width) if previous == ',' || opened != closes => {
                out.push('\n');
                out.extend(std::iter::repeat_n(' ', width * depth));
            }
            Spacing::Spaced | Spacing::Indented(_) if matches!(previous, ',' | ':') => {
                out.push(' ')
            }
            _ => {}
        }
        depth += usize::from(matches!(character, '{' | '['));
        if depth > DEPTH_MAX || (depth == 0 && !closes) {
            return None;
        }
        out.push(character);
        (previous, in_string) = (character, character == '"');
    }
    Some(out)
}
