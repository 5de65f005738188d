//! Fractions of whole numbers of any size.

use super::NoProof;
use crate::limits::PROOF_DIGITS;
use crate::scenario::Number;
use dashu_int::ops::{BitTest, Gcd, UnsignedAbs};
use dashu_int::{IBig, UBig};
use std::cmp::Ordering;
use std::fmt;
use std::ops::{Add, Div, Mul, Neg, Sub};

/// A part of a typed fraction may have this many characters, and this exponent. Every float is within that.
const LONGEST_PART: usize = 400;

/// A fraction in lowest terms. It is written as `10` or `-11/12`.
///
/// # Examples
/// ```
/// use flippoint_core::{proof::Fraction, scenario::Number};
///
/// let [tenth, third] = ["0.1", "1/3"].map(|text| Fraction::from(&Number::parse(text).unwrap()));
/// assert_eq!((&tenth - &third).to_string(), "-7/30");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fraction {
    pub(super) above: IBig,
    /// Positive.
    pub(super) below: IBig,
}

impl Fraction {
    /// 0.
    pub const ZERO: Self = Self { above: IBig::ZERO, below: IBig::ONE };
    /// 1.
    pub const ONE: Self = Self { above: IBig::ONE, below: IBig::ONE };

    /// `below` must not be 0.
    pub(super) fn new(above: &IBig, below: &IBig) -> Self {
        let divisor = &gcd(above, below) * &below.signum();
        Self { above: above / &divisor, below: below / &divisor }
    }

    /// One of `count` equal shares. There must be at least one.
    pub(super) fn one_in(count: usize) -> Self {
        Self { above: IBig::ONE, below: count.into() }
    }

    /// The sum of the products. Reducing is the slow part of exact arithmetic, and this does it only once.
    pub(super) fn dot(terms: &mut dyn Iterator<Item = (&Self, &Self)>) -> Self {
        let (mut above, mut below) = (IBig::ZERO, IBig::ONE);
        for (left, right) in terms.filter(|(left, right)| !left.is_zero() && !right.is_zero()) {
            let own = &left.below * &right.below;
            let shared = gcd(&below, &own);
            let widening = &own / &shared;
            above = &(&above * &widening) + &(&(&left.above * &right.above) * &(&below / &shared));
            below = &below * &widening;
        }
        Self::new(&above, &below)
    }

    pub(super) fn sum(terms: &[Self]) -> Self {
        Self::dot(&mut terms.iter().zip(std::iter::repeat(&Self::ONE)))
    }

    /// This times `multiple`, which must be a multiple of the denominator.
    pub(super) fn cleared(&self, multiple: &IBig) -> IBig {
        &self.above * &(multiple / &self.below)
    }

    /// Whether it is 0.
    pub fn is_zero(&self) -> bool {
        self.above.is_zero()
    }

    /// Whether it is below 0.
    pub fn is_negative(&self) -> bool {
        self.above < IBig::ZERO
    }

    /// Whether its denominator is 1.
    pub fn is_whole(&self) -> bool {
        self.below.is_one()
    }

    /// Its size.
    #[must_use]
    pub fn abs(&self) -> Self {
        if self.is_negative() { -self } else { self.clone() }
    }

    /// The numerator's digits, after a `-` if it is negative.
    pub fn numerator(&self) -> String {
        self.above.to_string()
    }

    /// The denominator's digits.
    pub fn denominator(&self) -> String {
        self.below.to_string()
    }

    /// A float within a rounding or two of it.
    pub fn to_f64(&self) -> f64 {
        let leading = |whole: &IBig| {
            let dropped = bits(whole).saturating_sub(62);
            (i64::try_from(whole >> dropped).expect("62 bits fit") as f64, dropped as i32)
        };
        let ((above, up), (below, down)) = (leading(&self.above), leading(&self.below));
        libm::scalbn(above / below, up - down)
    }

    /// Reads what [`Display`](fmt::Display) wrote.
    pub(super) fn parse(text: &str) -> Option<Self> {
        let (above, below) = text.split_once('/').unwrap_or((text, "1"));
        Some(Self { above: whole(above)?, below: whole(below).filter(|below| *below > IBig::ZERO)? })
    }

    /// Reads a decimal such as `-1.5e3`.
    fn decimal(text: &str) -> Option<Self> {
        let text = text.trim().replace('−', "-").replace('E', "e");
        let (digits, exponent) = text.split_once('e').unwrap_or((&text, "0"));
        let exponent: isize = exponent.parse().ok()?;
        if digits.len().max(exponent.unsigned_abs()) > LONGEST_PART {
            return None;
        }
        let (units, decimals) = digits.split_once('.').unwrap_or((digits, ""));
        let exponent = exponent - decimals.len() as isize;
        let power = |exponent: isize| IBig::from(10).pow(exponent.max(0) as usize);
        Some(Self::new(&(&whole(&[units, decimals].concat())? * &power(exponent)), &power(-exponent)))
    }
}

/// The number as it is written: its typed fraction, or else the shortest decimal that gives its float.
impl From<&Number> for Fraction {
    fn from(number: &Number) -> Self {
        let typed = number.fraction().and_then(|text| {
            let (above, below) = text.split_once('/')?;
            Some(&Self::decimal(above)? / &Self::decimal(below)?)
        });
        typed.or_else(|| Self::decimal(&format!("{:e}", number.value()))).expect("a number is finite")
    }
}

fn whole(text: &str) -> Option<IBig> {
    let mut size = IBig::ZERO;
    for digits in text.trim_start_matches(['+', '-']).as_bytes().chunks(18) {
        let part: u64 = str::from_utf8(digits).ok()?.parse().ok()?;
        size = &(&size * &IBig::from(10u64.pow(digits.len() as u32))) + &IBig::from(part);
    }
    Some(if text.starts_with('-') { -size } else { size })
}

fn gcd(one: &IBig, other: &IBig) -> IBig {
    let (one, other): (UBig, UBig) = (one.unsigned_abs(), other.unsigned_abs());
    (&one).gcd(&other).into()
}

pub(super) fn bits(whole: &IBig) -> usize {
    whole.unsigned_abs().bit_len()
}

/// Refuses numbers of this many `bits` if they are past the limit on digits.
pub(super) fn check_bits(bits: usize) -> Result<(), NoProof> {
    if bits as f64 * std::f64::consts::LOG10_2 <= PROOF_DIGITS as f64 { Ok(()) } else { Err(NoProof::TooManyDigits) }
}

/// The least common denominator, unless it is past the limit on digits.
pub(super) fn common_denominator(fractions: &mut dyn Iterator<Item = &Fraction>) -> Result<IBig, NoProof> {
    let mut common = IBig::ONE;
    for Fraction { below, .. } in fractions {
        common = &common * &(below / &gcd(&common, below));
        check_bits(bits(&common))?;
    }
    Ok(common)
}

impl Add for &Fraction {
    type Output = Fraction;
    fn add(self, other: Self) -> Fraction {
        Fraction::dot(&mut [(self, &Fraction::ONE), (other, &Fraction::ONE)].into_iter())
    }
}

impl Sub for &Fraction {
    type Output = Fraction;
    fn sub(self, other: Self) -> Fraction {
        self.add(&other.neg())
    }
}

impl Mul for &Fraction {
    type Output = Fraction;
    fn mul(self, other: Self) -> Fraction {
        Fraction::new(&(&self.above * &other.above), &(&self.below * &other.below))
    }
}

/// Panics if the divisor is 0.
impl Div for &Fraction {
    type Output = Fraction;
    fn div(self, other: Self) -> Fraction {
        Fraction::new(&(&self.above * &other.below), &(&self.below * &other.above))
    }
}

impl Neg for &Fraction {
    type Output = Fraction;
    fn neg(self) -> Fraction {
        Fraction { above: -&self.above, below: self.below.clone() }
    }
}

impl Ord for Fraction {
    fn cmp(&self, other: &Self) -> Ordering {
        (&self.above * &other.below).cmp(&(&other.above * &self.below))
    }
}

impl PartialOrd for Fraction {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Fraction {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}", self.above)?;
        if self.is_whole() { Ok(()) } else { write!(formatter, "/{}", self.below) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_read_as_they_are_written() {
        for (text, exact) in [
            ("-0.125", "-1/8"),
            ("1e15", "1000000000000000"),
            (" .5 / −1.5E1", "-1/30"),
            ("+2./4e-1", "5"),
            ("0.33333333333333337", "33333333333333337/100000000000000000"),
            ("100000000000000000001/300000000000000000000", "100000000000000000001/300000000000000000000"),
            ("1e-999999999/3", "0"),
        ] {
            let number = Number::parse(text).unwrap();
            let fraction = Fraction::from(&number);
            assert_eq!(fraction.to_string(), exact);
            assert!((fraction.to_f64() - number.value()).abs() <= 1e-15 * number.value().abs());
            assert_eq!(Fraction::parse(exact), Some(fraction));
        }
    }
}
