//! The `Retry-After` header (RFC 9110, section 10.2.3): whole seconds, or a date.
//!
//! `parseInt` is the classic mistake. It turns a date into `NaN` and `0.5` into 0, and a timer
//! given either fires at once: the very opposite of what the server asked for.

use std::time::{Duration, UNIX_EPOCH};

const MEAN_YEAR_S: u64 = 31_556_952;

/// How long the server asks us to wait, given the time since 1970.
///
/// `None` means that the header is malformed, so the normal backoff applies. A date in the past
/// is no wait, and a wait too long to count saturates.
pub fn parse_retry_after(header: &str, now: Duration) -> Option<Duration> {
    let value = header.trim();
    if !value.is_empty() && value.bytes().all(|byte| byte.is_ascii_digit()) {
        return Some(value.parse().map_or(Duration::MAX, Duration::from_secs));
    }
    Some(Duration::from_secs(parse_date_s(value, now.as_secs())?).saturating_sub(now))
}

/// HTTP has three things that `httpdate` lacks: leap seconds, years relative to today, and years
/// before 1970.
fn parse_date_s(value: &str, now_s: u64) -> Option<u64> {
    let date = with_full_year(value, now_s).unwrap_or_else(|| value.to_owned());
    let leap_s = u64::from(date.contains(":60 "));
    let date = date.replace(":60 ", ":59 ");
    let Ok(time) = httpdate::parse_http_date(&date) else {
        // The calendar repeats every 400 years, weekdays included.
        let year = date.rsplit(' ').find(|word| word.len() == 4 && word.starts_with("19"))?;
        let later = date.replace(year, &year.replacen("19", "23", 1));
        return httpdate::parse_http_date(&later).ok().map(|_| 0);
    };
    Some(time.duration_since(UNIX_EPOCH).ok()?.as_secs() + leap_s)
}

/// Rewrites `Sunday, 06-Nov-94 …` as `Sun, 06 Nov 1994 …`: never more than 50 years ahead.
fn with_full_year(value: &str, now_s: u64) -> Option<String> {
    let (weekday, rest) = value.split_once("day, ")?;
    let (day, rest) = rest.split_once('-')?;
    let (month, rest) = rest.split_once('-')?;
    let (short_year, time) = rest.split_at_checked(2)?;
    let latest_year = 1970 + now_s / MEAN_YEAR_S + 50;
    let year = latest_year - (latest_year - short_year.parse::<u64>().ok()?) % 100;
    Some(format!("{}, {day} {month} {year}{time}", weekday.get(..3)?))
}
