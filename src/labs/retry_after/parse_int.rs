//! Deliberately broken: the textbook recipe's `setTimeout(retry, parseInt(value) * 1000)`.

/// JavaScript's `parseInt`, which reads digits for as long as it finds them. `None` is `NaN`.
pub fn parse_int(text: &str) -> Option<f64> {
    let unsigned = text.strip_prefix(['-', '+']).unwrap_or(text);
    let hexadecimal = unsigned.strip_prefix("0x").or(unsigned.strip_prefix("0X"));
    let (digits, radix) = hexadecimal.map_or((unsigned, 10), |digits| (digits, 16));
    let digits = digits.chars().map_while(|digit| digit.to_digit(radix)).map(f64::from);
    let size = digits.reduce(|number, digit| number * f64::from(radix) + digit)?.min(f64::MAX);
    Some(if text.starts_with('-') { 0.0 - size } else { size })
}

/// How long Node's `setTimeout` waits: 1 ms for anything that is not a positive 32-bit integer.
pub fn timer_ms(asked_ms: Option<f64>) -> f64 {
    asked_ms.filter(|asked_ms| (1.0..=f64::from(i32::MAX)).contains(asked_ms)).unwrap_or(1.0)
}
