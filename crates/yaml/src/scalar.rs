//! What an unquoted scalar means in YAML 1.1, as Go reads it.

use std::borrow::Cow;

/// The JSON for an unquoted scalar, or `None` if it is a string.
pub fn literal(text: &str) -> Option<Cow<'_, str>> {
    match text {
        "" | "~" | "null" | "Null" | "NULL" => Some("null".into()),
        "y" | "Y" | "yes" | "Yes" | "YES" | "on" | "On" | "ON" | "true" | "True" | "TRUE" => Some("true".into()),
        "n" | "N" | "no" | "No" | "NO" | "off" | "Off" | "OFF" | "false" | "False" | "FALSE" => Some("false".into()),
        _ if text.starts_with(|c: char| c.is_ascii_digit() || matches!(c, '-' | '+' | '.')) => {
            let digits = text.replace('_', "");
            let (sign, unsigned) = split_sign(&digits);
            Some(format!("{sign}{}", integer(unsigned).or_else(|| decimal(unsigned))?).into())
        }
        _ => None,
    }
}

fn split_sign(text: &str) -> (&'static str, &str) {
    match text.strip_prefix('-') {
        Some(rest) => ("-", rest),
        None => ("", text.strip_prefix('+').unwrap_or(text)),
    }
}

fn integer(text: &str) -> Option<String> {
    let (digits, radix) = match text.split_at_checked(2) {
        Some(("0x" | "0X", digits)) => (digits, 16),
        Some(("0o" | "0O", digits)) => (digits, 8),
        Some(("0b" | "0B", digits)) => (digits, 2),
        _ => (text, if text.starts_with('0') { 8 } else { 10 }),
    };
    u64::from_str_radix(digits, radix).ok().filter(|_| !digits.starts_with('+')).map(|number| number.to_string())
}

fn decimal(text: &str) -> Option<String> {
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let (sign, exponent) = split_sign(exponent);
    let all_digits = [whole, fraction, exponent].iter().all(|part| part.bytes().all(|byte| byte.is_ascii_digit()));
    let [whole_or_zero, fraction_or_zero] =
        [whole.trim_start_matches('0'), fraction].map(|digits| if digits.is_empty() { "0" } else { digits });
    (all_digits
        && !exponent.is_empty()
        && whole.len() + fraction.len() > 0
        && fits_a_float(whole, fraction, sign, exponent))
    .then(|| format!("{whole_or_zero}.{fraction_or_zero}e{sign}{exponent}"))
}

/// Go keeps a larger number as text, which is what a commit such as `12e3456` is. Parsing it would add 12 KB to a module.
fn fits_a_float(whole: &str, fraction: &str, sign: &str, exponent: &str) -> bool {
    const LARGEST: (i64, &str) = (309, "1797693134862315807");
    let digits = [whole, fraction].concat();
    let significant = digits.trim_start_matches('0');
    let exponent = exponent.parse::<u64>().unwrap_or(u64::MAX).min(1 << 40) as i64;
    let magnitude = significant.len() as i64 - fraction.len() as i64 + if sign == "-" { -exponent } else { exponent };
    significant.is_empty() || (magnitude, significant) <= LARGEST
}
