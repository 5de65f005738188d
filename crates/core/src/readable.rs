//! Numbers as a person would write them.

/// The significant digits that a number is usually shown with.
pub const USUAL_DIGITS: usize = 4;
/// Digits beyond these are rounding error more often than information.
pub const TRUSTED_DIGITS: usize = 12;

/// `value` rounded to `digits` significant decimal digits.
pub fn round_to(value: f64, digits: usize) -> f64 {
    format!("{:.*e}", digits - 1, value).parse().unwrap_or(value)
}

/// `value` without the last few digits, where arithmetic leaves its traces.
pub fn tidy(value: f64) -> f64 {
    round_to(value, TRUSTED_DIGITS) + 0.0
}

/// The short decimal that `value` stands for, if it is only a rounding away from one.
pub fn near_tidy(value: f64) -> Option<f64> {
    Some(tidy(value)).filter(|short| (short - value).abs() <= 4.0 * f64::EPSILON * value.abs())
}

/// At most `digits` significant digits, with a true minus sign. Whole digits are kept up to a billion.
pub fn with_digits(value: f64, digits: usize) -> String {
    if value.is_nan() {
        return "undefined".into();
    }
    let size = value.abs();
    let text = if size >= crate::rounded::OVERFLOW {
        "∞".into()
    } else if size == 0.0 || (1e-4..1e9).contains(&size) {
        round_to(size, digits.max(format!("{size:.0}").len())).to_string()
    } else {
        format!("{:e}", round_to(size, digits))
    };
    if value < 0.0 { format!("−{text}") } else { text }.replace('-', "−")
}

/// A short decimal.
///
/// ```
/// assert_eq!(flippoint_core::readable::short(-9.999999999991683), "−10");
/// ```
pub fn short(value: f64) -> String {
    with_digits(value, USUAL_DIGITS)
}

/// A simple fraction that is within this `share` of `value`.
pub(crate) fn fraction_within(value: f64, share: f64) -> Option<String> {
    let (above, below) = (3..=99u32)
        .map(|below| ((value * f64::from(below)).round(), below))
        .find(|&(above, below)| (above / f64::from(below) - value).abs() <= share * value.abs())?;
    let exact = above / f64::from(below);
    let is_simple = above.abs() < 150.0 && round_to(exact, USUAL_DIGITS + 1) != exact;
    is_simple.then(|| format!("{}/{below}", short(above)))
}

/// A whole number with commas between the thousands.
pub fn count(number: usize) -> String {
    if number < 1000 { number.to_string() } else { format!("{},{:03}", count(number / 1000), number % 1000) }
}

/// A count and its noun, as in "1 state" and "2 states".
pub fn counted(number: usize, noun: &str) -> String {
    format!("{} {noun}{}", count(number), if number == 1 { "" } else { "s" })
}

/// The least of 1, 2 and 5 times a power of ten that is at least `value`, which must be positive.
pub fn round_up(value: f64) -> f64 {
    let decade = libm::pow(10.0, libm::floor(libm::log10(value)));
    [1.0, 2.0, 5.0, 10.0]
        .map(|lead| tidy(lead * decade))
        .into_iter()
        .find(|&round| round >= tidy(value))
        .unwrap_or(value)
}

/// The least number of two significant digits that is clearly above `value`, which must be positive.
pub fn just_above(value: f64) -> f64 {
    let unit = libm::pow(10.0, libm::floor(libm::log10(tidy(value))) - 1.0);
    let above = tidy(((value / unit + 0.05).floor() + 1.0) * unit);
    if round_to(above, 2) == above { above } else { just_above(above) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn decimals_are_short() {
        let cases = [(0.1 + 0.2, "0.3"), (-0.0, "0"), (123_456.7, "123457"), (2.5e-12, "2.5e−12"), (9e12, "9e12")];
        for (value, text) in cases {
            assert_eq!(short(value), text);
        }
        assert_eq!([short(f64::NEG_INFINITY), short(f64::NAN)], ["−∞", "undefined"]);
    }

    #[test]
    fn counts_have_commas() {
        assert_eq!(counted(1_000_005, "row"), "1,000,005 rows");
    }

    #[test]
    fn round_numbers() {
        assert_eq!([just_above(1.0), just_above(0.5), just_above(0.0932), just_above(9.99)], [1.1, 0.51, 0.094, 10.0]);
        assert_eq!([round_up(0.03), round_up(2.0), round_up(51.0)], [0.05, 2.0, 100.0]);
    }
}
