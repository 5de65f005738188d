//! Numbers as people type them into a box.

use flippoint_core::scenario::Number;
use flippoint_core::{Error, Result};

/// A decimal, a fraction or a percentage. A comma is a decimal mark unless it could be a thousands mark.
///
/// # Errors
/// If the text is none of those, or could be read in two ways.
pub fn number(text: &str) -> Result<Number> {
    let text = text.trim();
    if let Some(percentage) = text.strip_suffix('%').filter(|rest| !rest.contains('%')) {
        let hundredths = number(percentage)?.value();
        return Number::new(flippoint_core::readable::tidy(hundredths / 100.0));
    }
    match text.split_once(',') {
        Some((whole, rest)) if rest.len() == 3 && !whole.trim_matches(['+', '-', '−', '0']).is_empty() => {
            Err(Error::new(format!("That could be {whole}.{rest} or {whole}{rest}. Write it without the comma.")))
        }
        Some((whole, rest)) => Number::parse(&format!("{whole}.{rest}")).or_else(|_| Number::parse(text)),
        None => Number::parse(text),
    }
}

/// A count, whose digits may be grouped in threes, as in 10,000.
///
/// # Errors
/// If the text is not a whole number from 0 up.
pub fn count(text: &str) -> Result<Number> {
    let groups: Vec<&str> = text.trim().split([',', '.', ' ', '_', '\'', '\u{a0}', '\u{202f}']).collect();
    let is_digits = |group: &str| !group.is_empty() && group.bytes().all(|byte| byte.is_ascii_digit());
    let is_grouped = groups.iter().all(|group| is_digits(group))
        && !groups[0].starts_with('0')
        && groups[1..].iter().all(|group| group.len() == 3);
    let count = if is_grouped { Number::parse(&groups.concat())? } else { number(text)? };
    whole(&count).map(|_| count)
}

/// # Errors
/// If `number` is not a whole number from 0 up.
pub fn whole(number: &Number) -> Result<u64> {
    number.whole().ok_or_else(|| Error::new("This must be a whole number from 0 up."))
}

/// A size too large for the machine is still past its limit, which the check that follows names.
///
/// # Errors
/// If `number` is not a whole number from 0 up.
pub fn size(number: &Number) -> Result<usize> {
    Ok(whole(number)?.try_into().unwrap_or(usize::MAX))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_comma_is_a_decimal_mark_only_where_it_cannot_be_anything_else() {
        let texts = ["0,5", " −1,25 ", "0,125", "+1/4", "10%", "2,5 %"];
        assert_eq!(texts.map(|text| number(text).unwrap().value()), [0.5, -1.25, 0.125, 0.25, 0.1, 0.025]);
        assert!(number("1,000").unwrap_err().message.contains("1.000 or 1000"));
    }

    #[test]
    fn a_count_may_have_thousands_marks() {
        let texts = ["10,000", "1 000 000", "10.000", "1e4", "0"];
        assert_eq!(texts.map(|text| count(text).unwrap().value()), [1e4, 1e6, 1e4, 1e4, 0.0]);
        assert!(["1,5", "0,500", "-3", "many", ""].iter().all(|text| count(text).is_err()));
    }
}
