//! The same JSON with the escapes that another serialiser would put in its strings.

#[derive(Clone, Copy)]
pub enum Escaping {
    /// `JSON.stringify`: only what JSON requires.
    Minimal,
    /// Go and Rails: `<` is `\u003c`, and likewise `>`, `&` and the two Unicode line breaks.
    Html,
    /// Python: everything outside ASCII.
    Ascii,
    /// PHP: that, and `/` is `\/`.
    AsciiAndSlash,
}

impl Escaping {
    pub const USUAL: [Self; 4] = [Self::Minimal, Self::Html, Self::Ascii, Self::AsciiAndSlash];

    fn write(self, character: char, out: &mut String) {
        match (self, character) {
            (Self::Html, '<' | '>' | '&' | '\u{2028}' | '\u{2029}')
            | (Self::Ascii | Self::AsciiAndSlash, '\u{80}'..) => {
                for unit in character.encode_utf16(&mut [0; 2]) {
                    out.push_str(&format!("\\u{unit:04x}"));
                }
            }
            (Self::AsciiAndSlash, '/') => out.push_str("\\/"),
            _ => out.push(character),
        }
    }
}

/// `None` if one of the strings is not valid JSON.
pub fn reescape(json: &str, escaping: Escaping) -> Option<String> {
    let (mut out, mut rest) = (String::new(), json);
    while let Some(start) = rest.find('"') {
        out.push_str(&rest[..start]);
        let mut strings = serde_json::Deserializer::from_str(&rest[start..]).into_iter::<String>();
        let minimal = serde_json::to_string(&strings.next()?.ok()?).ok()?;
        minimal.chars().for_each(|character| escaping.write(character, &mut out));
        rest = &rest[start + strings.byte_offset()..];
    }
    Some(out + rest)
}
