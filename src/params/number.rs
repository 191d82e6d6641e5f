//! Numbers as people type them: `0,3`, `30%`, `1.5 s`, `1,000,000`.

use super::Unit;

/// Everything that `text` could mean, in `unit`. `soon` has no reading, and `1,500 s` has two
/// in milliseconds.
pub fn readings(text: &str, unit: Unit) -> Vec<f64> {
    let compact: String = text.chars().filter(|c| !c.is_whitespace()).collect();
    let compact = compact.to_ascii_lowercase();
    let (digits, exponent) = unit
        .suffixes()
        .iter()
        .find_map(|(suffix, exponent)| Some((compact.strip_suffix(suffix)?, *exponent)))
        .unwrap_or((&compact, 0));
    // Scaling the text rather than the number keeps `12.3%` exactly equal to `0.123`.
    let parse = |digits: String| {
        let scaled = if exponent == 0 { digits } else { format!("{digits}e{exponent}") };
        parse_decimal(&scaled)
    };

    let spaced = text.split_whitespace().filter(|part| part.contains(|c: char| c.is_ascii_digit()));
    let spaces_group_thousands =
        spaced.skip(1).all(|part| part.bytes().take_while(u8::is_ascii_digit).count() == 3);
    if !spaces_group_thousands {
        return Vec::new();
    }
    let as_grouped = without_thousands_separators(digits).and_then(parse);
    // Nobody writes a whole number with three decimals, so `10,000` is never ten.
    let is_whole = unit != Unit::Probability && exponent == 0;
    let as_decimal =
        if is_whole && as_grouped.is_some() { None } else { parse(digits.replacen(',', ".", 1)) };
    // Adding zero turns -0 into 0.
    as_decimal.into_iter().chain(as_grouped).map(|number| number + 0.0).collect()
}

/// A finite number such as `-1.5e3`. Use this in the page's code: `str::parse` brings 12 kB of
/// tables, and JavaScript rounds alike.
pub fn parse_decimal(text: &str) -> Option<f64> {
    // JavaScript would also read `0x10`, spaces and an empty text.
    if text.is_empty() || !text.bytes().all(|byte| b"0123456789.eE+-".contains(&byte)) {
        return None;
    }
    #[cfg(target_arch = "wasm32")]
    let number = wasm_bindgen::JsValue::from_str(text).unchecked_into_f64();
    #[cfg(not(target_arch = "wasm32"))]
    let number: f64 = text.parse().ok()?;
    number.is_finite().then_some(number)
}

fn without_thousands_separators(digits: &str) -> Option<String> {
    let separator = digits.chars().find(|c| matches!(c, ',' | '.' | '_' | '\''))?;
    let groups: Vec<&str> = digits.split(separator).collect();
    let leads = (1..=3).contains(&groups[0].len()) && !groups[0].starts_with('0');
    let whole = groups.concat();
    let grouped = groups[1..].iter().all(|group| group.len() == 3);
    (leads && grouped && whole.bytes().all(|byte| byte.is_ascii_digit())).then_some(whole)
}

/// The shortest text that reads back as `number`.
pub fn write(number: f64) -> String {
    let json = serde_json::to_string(&number).unwrap_or_default();
    let text = json.strip_suffix(".0").unwrap_or(&json);
    // `1.125` could be read as 1125; `1.1250` cannot.
    let padding = if without_thousands_separators(text).is_some() { "0" } else { "" };
    format!("{text}{padding}")
}

#[cfg(test)]
mod tests {
    #[cfg(target_arch = "wasm32")]
    use wasm_bindgen_test::wasm_bindgen_test as test;

    use super::*;

    #[test]
    fn a_decimal_is_read_as_the_standard_library_reads_it() {
        let edges = ["", " 1", "0x10", "inf", "Infinity", "1e999", "5e-324", "9007199254740993"];
        let mut random = fastrand::Rng::with_seed(1);
        let made_up = (0..20_000).map(|_| {
            let length = random.usize(1..30);
            let alphabet = b"01234567890123456789.eE+-";
            (0..length).map(|_| char::from(alphabet[random.usize(..alphabet.len())])).collect()
        });
        for text in edges.map(String::from).into_iter().chain(made_up) {
            let expected = text.parse::<f64>().ok().filter(|number| number.is_finite());
            assert_eq!(
                parse_decimal(&text).map(f64::to_bits),
                expected.map(f64::to_bits),
                "{text}"
            );
        }
    }

    #[test]
    fn a_separator_before_three_digits_groups_thousands_in_a_whole_number() {
        for unit in [Unit::Count, Unit::Milliseconds, Unit::Seconds, Unit::PerSecond] {
            for text in ["10,000", "10.000", " 10 000 ", "10_000", "10'000"] {
                assert_eq!(readings(text, unit), [10_000.0], "{text}");
            }
            assert_eq!(readings("10.0", unit), [10.0]);
        }
        assert_eq!(readings("2.000 ms", Unit::Milliseconds), [2_000.0]);
    }

    #[test]
    fn it_may_be_a_decimal_mark_where_fractions_make_sense() {
        assert_eq!(readings("1.500 s", Unit::Milliseconds), [1_500.0, 1_500_000.0]);
        assert_eq!(readings("0,125", Unit::Probability), [0.125]);
        assert!(readings("1.000", Unit::Probability).contains(&1.0));
    }
}
