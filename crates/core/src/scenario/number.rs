//! A number that remembers being typed as a fraction.

use crate::Result;
use crate::error::{quoted, refusal};
use crate::limits::NUMBER_SIZE;
use std::fmt;
use std::sync::Arc;

/// A finite number within the size limit.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Number {
    value: f64,
    fraction: Option<Arc<str>>,
}

impl Eq for Number {}

impl Number {
    /// The number with this value.
    ///
    /// # Errors
    /// If `value` is not finite or is larger than the limit.
    #[inline]
    pub fn new(value: f64) -> Result<Self> {
        if value.abs() <= NUMBER_SIZE {
            // Adding 0 turns −0 into 0.
            Ok(Self { value: value + 0.0, fraction: None })
        } else {
            Err(too_large(value))
        }
    }

    /// The nearest allowed number to a computed `value`, or 0 for NaN.
    pub fn clamped(value: f64) -> Self {
        Self::new(value.clamp(-NUMBER_SIZE, NUMBER_SIZE)).unwrap_or_default()
    }

    /// The number that had this [value](Number::value) and this [fraction](Number::fraction).
    #[inline]
    pub(super) fn from_parts(value: f64, fraction: Option<Arc<str>>) -> Self {
        Self { value, fraction }
    }

    /// A simple fraction to write in place of a computed `value`, if one is only a rounding away.
    pub fn simple_fraction(value: f64) -> Option<Self> {
        Self::parse(&crate::readable::fraction_within(value, 4.0 * f64::EPSILON)?).ok()
    }

    /// Reads a decimal or a fraction.
    ///
    /// # Examples
    /// ```
    /// let third = flippoint_core::scenario::Number::parse("1/3")?;
    /// assert_eq!((third.value(), third.to_string()), (1.0 / 3.0, "1/3".into()));
    /// # Ok::<(), flippoint_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// If `text` is neither, or is past the size limit.
    pub fn parse(text: &str) -> Result<Self> {
        let text = text.trim();
        match Written::parse(text) {
            Some(Written::Decimal(value)) => Self::new(value),
            Some(Written::Fraction { below: 0.0, .. }) => {
                Err(refusal!(OutOfRange, "{} divides by zero.", quoted(text)))
            }
            Some(Written::Fraction { above, below }) => {
                Ok(Self { fraction: Some(text.into()), ..Self::new(above / below)? })
            }
            None => Err(refusal!(
                Syntax,
                "{} is not a number. Write a decimal such as 0.25 or a fraction such as 1/4.",
                quoted(text)
            )),
        }
    }

    /// The nearest float.
    pub fn value(&self) -> f64 {
        self.value
    }

    /// The value, if it is a whole number from 0 up.
    pub fn whole(&self) -> Option<u64> {
        (self.value >= 0.0 && self.value.fract() == 0.0).then_some(self.value as u64)
    }

    /// The fraction as it was typed, if it was one.
    pub fn fraction(&self) -> Option<&Arc<str>> {
        self.fraction.as_ref()
    }

    /// One minus the number as it was written. Subtracting the stored 0.9999 would lose four digits.
    pub(crate) fn complement(&self) -> f64 {
        if let Some(Written::Fraction { above, below }) = self.fraction.as_deref().and_then(Written::parse) {
            return (below - above) / below;
        }
        let (above, below) = self.quotient();
        (below - above) / below
    }

    /// The sum of the numbers as they were written. It is a fraction if either of them is.
    pub(crate) fn plus(&self, other: &Self) -> Self {
        self.plus_signed(1.0, other)
    }

    /// As [`Number::plus`].
    pub(crate) fn minus(&self, other: &Self) -> Self {
        self.plus_signed(-1.0, other)
    }

    /// One minus the number, written as it is.
    pub(crate) fn rest(&self) -> Self {
        Self::from(1).minus(self)
    }

    /// Half the number, written as it is.
    pub(crate) fn half(&self) -> Self {
        let (above, below) = self.quotient();
        Self::from_quotient(above, 2.0 * below, self.fraction.is_some())
    }

    /// The quotient of the numbers as they were written, as a fraction unless it is a short decimal or they are long.
    #[must_use]
    pub fn over(&self, divisor: &Self) -> Self {
        let ((above, below), (other_above, other_below)) = (self.quotient(), divisor.quotient());
        let (above, below) = (above * other_below, below * other_above);
        let is_short = |part: f64| part.fract() == 0.0 && part != 0.0 && part.abs() <= 1e9;
        let is_decimal = crate::readable::round_to(above / below, 6) == above / below;
        Self::from_quotient(above, below, is_short(above) && is_short(below) && !is_decimal)
    }

    fn plus_signed(&self, sign: f64, other: &Self) -> Self {
        let ((above, below), (other_above, other_below)) = (self.quotient(), other.quotient());
        let is_fraction = self.fraction.is_some() || other.fraction.is_some();
        Self::from_quotient(above * other_below + sign * other_above * below, below * other_below, is_fraction)
    }

    /// The number as written, as one whole number over another. One that is too long for that is itself over 1.
    fn quotient(&self) -> (f64, f64) {
        let is_short = |part: f64| part.fract() == 0.0 && part.abs() <= NUMBER_SIZE;
        let written = match self.fraction.as_deref().and_then(Written::parse) {
            Some(Written::Fraction { above, below }) => Some((above, below)),
            _ => {
                let decimals = self.value.to_string().split_once('.').map_or(0, |(_, decimals)| decimals.len());
                10u64.checked_pow(decimals as u32).map(|power| ((self.value * power as f64).round(), power as f64))
            }
        };
        written.filter(|&(above, below)| is_short(above) && is_short(below)).unwrap_or((self.value, 1.0))
    }

    fn from_quotient(above: f64, below: f64, is_fraction: bool) -> Self {
        let decimal = Self::clamped(above / below);
        if !is_fraction || above.fract() != 0.0 || decimal.value.fract() == 0.0 {
            return decimal;
        }
        let (mut divisor, mut remainder) = (below.abs(), above.abs());
        while remainder != 0.0 {
            (divisor, remainder) = (remainder, divisor % remainder);
        }
        Self::parse(&format!("{}/{}", above / divisor, below / divisor)).unwrap_or(decimal)
    }
}

#[cold]
fn too_large(value: f64) -> crate::Error {
    if value.is_finite() {
        refusal!(Limit, "The limit for the size of a number is 1e15, and {value:e} is larger.")
    } else {
        refusal!(OutOfRange, "{value} is not a finite number.")
    }
}

/// The two ways to write a number.
enum Written {
    Decimal(f64),
    Fraction { above: f64, below: f64 },
}

impl Written {
    fn parse(text: &str) -> Option<Self> {
        match text.split_once('/') {
            Some((above, below)) => Some(Self::Fraction { above: decimal(above)?, below: decimal(below)? }),
            None => decimal(text).map(Self::Decimal),
        }
    }
}

/// Takes the typographic minus too, since the page shows numbers with it.
fn decimal(text: &str) -> Option<f64> {
    let text = text.trim();
    let value: f64 = text.parse().or_else(|_| text.replace('−', "-").parse()).ok()?;
    value.is_finite().then_some(value)
}

impl From<i32> for Number {
    fn from(value: i32) -> Self {
        Self { value: value.into(), fraction: None }
    }
}

/// Writes text that [`Number::parse`] reads back as the same number.
impl fmt::Display for Number {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.fraction {
            Some(text) => formatter.write_str(text),
            None if self.value != 0.0 && self.value.abs() < 1e-6 => write!(formatter, "{:e}", self.value),
            None => write!(formatter, "{}", self.value),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn refuses_what_is_not_a_finite_number_within_the_limit() {
        for (text, word) in [("NaN", "not a number"), ("inf", "not a number"), ("1/0", "zero"), ("2e15", "1e15")] {
            assert!(Number::parse(text).unwrap_err().message.contains(word), "{text}");
        }
    }

    #[test]
    fn arithmetic_is_on_the_written_numbers() {
        let number = |text| Number::parse(text).unwrap();
        assert_eq!(number("-0.99").plus(&1.into()), number("0.01"));
        assert_eq!(number("0.3").rest().minus(&number("0.1")), number("0.6"));
        assert_eq!(number("1/101").rest().minus(&number("0.1")), number("899/1010"));
        assert_eq!([number("2/3").half(), number("3/3").rest()], [number("1/3"), number("0")]);
        let quotients = [("11/12", "1.1"), ("0.3", "0.1"), ("0.1", "0.8")].map(|(a, b)| number(a).over(&number(b)));
        assert_eq!(quotients, ["5/6", "3", "0.125"].map(number));
        assert_eq!(number("1e300/4e300").rest().value(), 0.75);
    }

    #[test]
    fn the_complement_is_that_of_the_written_number() {
        let complement = |text| Number::parse(text).unwrap().complement();
        assert_eq!(["0.9999", "999999/1000000", "1", "0"].map(complement), [1e-4, 1e-6, 0.0, 1.0]);
    }
}
