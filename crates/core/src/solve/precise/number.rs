//! A float of any length, with a bound on its error.

use crate::rounded::{OVERFLOW, UNDERFLOW};
use dashu_float::ops::Abs;
use std::ops::{AddAssign, Sub};

/// Binary, with an exponent that neither overflows nor underflows. A result has as many bits as its longer operand.
pub(super) type Float = dashu_float::FBig;

/// `value`, which must be finite, exactly.
pub(super) fn float(value: f64) -> Float {
    Float::try_from(value).expect("the value is finite")
}

/// What [`Rounded`](crate::Rounded) is for ordinary floats.
#[derive(Clone, Debug, Default)]
pub(in crate::solve) struct Precise {
    pub(super) value: Float,
    pub(super) error: Float,
}

impl Precise {
    pub(super) fn times(&self, factor: &Float) -> Self {
        Self { value: &self.value * factor, error: (&self.error * factor).abs() }
    }

    /// Whether this cannot be told from 0.
    pub(super) fn is_zero(&self) -> bool {
        self.value.clone().abs() <= self.error
    }

    pub(super) fn is_within(&self, share: f64) -> bool {
        self.error <= self.value.clone().abs() * float(share)
    }

    /// The same, with `margin` times its distance from `other` added to the error.
    pub(super) fn doubting(self, other: &Self, margin: f64) -> Self {
        let distance = (&self.value - &other.value).abs();
        Self { error: self.error + distance * float(margin), value: self.value }
    }

    /// The value as a float that keeps its sign, however small or large it is.
    pub(super) fn nearest_float(&self) -> f64 {
        let size = self.value.clone().abs().to_f64().value().clamp(UNDERFLOW * 1e-10, OVERFLOW);
        match self.value.cmp(&Float::ZERO) {
            std::cmp::Ordering::Less => -size,
            std::cmp::Ordering::Equal => 0.0,
            std::cmp::Ordering::Greater => size,
        }
    }

    pub(super) fn float_error(&self) -> f64 {
        Self { value: self.error.clone(), error: Float::ZERO }.nearest_float()
    }

    /// The one with the highest value.
    pub fn highest(figures: &[Self]) -> Option<&Self> {
        figures.iter().max_by(|a, b| a.value.cmp(&b.value))
    }
}

impl AddAssign for Precise {
    fn add_assign(&mut self, other: Self) {
        self.value += other.value;
        self.error += other.error;
    }
}

impl Sub for &Precise {
    type Output = Precise;
    fn sub(self, other: Self) -> Precise {
        Precise { value: &self.value - &other.value, error: &self.error + &other.error }
    }
}

impl std::iter::Sum for Precise {
    fn sum<I: Iterator<Item = Self>>(terms: I) -> Self {
        let mut sum = Self::default();
        for term in terms {
            sum += term;
        }
        sum
    }
}
