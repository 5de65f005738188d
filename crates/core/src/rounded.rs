//! A computed number with a bound on its rounding error. Every tie is decided here.

use serde::{Deserialize, Serialize};
use std::ops::{Add, AddAssign, Mul, Neg, Sub};

/// Below this size a float has lost digits to underflow. A solved value has at least this error, unless it is 0
/// because nothing can be earned.
pub(crate) const UNDERFLOW: f64 = 1e-290;
/// A finite value beyond this size is held as this, and reported as infinite.
pub(crate) const OVERFLOW: f64 = 1e300;

/// A value and how far rounding may have moved it. At discount 1 the value may be infinite, or NaN for undefined.
///
/// # Examples
/// ```
/// use flippoint_core::Rounded;
///
/// let sum = Rounded::typed(0.1) + Rounded::typed(0.2);
/// assert!(sum.value > 0.3 && !sum.exceeds(Rounded::typed(0.3)));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Rounded {
    /// The number as computed.
    pub value: f64,
    /// A bound on its distance from the true number.
    pub error: f64,
}

/// How one value compares with another, beyond rounding error.
///
/// # Examples
/// ```
/// use flippoint_core::{Rounded, Verdict};
///
/// assert_eq!(Rounded::exact(1.0).against(Rounded::exact(2.0)), Verdict::Worse);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    /// It is lower.
    Worse,
    /// They are the same, to within rounding.
    Equal,
    /// It is higher.
    Better,
    /// One of them is undefined: at discount 1, its rewards never settle.
    Undefined,
    /// The values may differ, by less than the solver can tell.
    TooClose,
}

impl Rounded {
    /// Exactly 0.
    pub const ZERO: Self = Self::exact(0.0);
    /// A finite value that a float could not hold. It ties with everything until it is refined.
    pub(crate) const OVERFLOWED: Self = Self { value: 0.0, error: OVERFLOW };

    /// A number with no error.
    pub const fn exact(value: f64) -> Self {
        Self { value, error: 0.0 }
    }

    /// A number that the user gave, allowing for its conversion to binary and a few operations on it.
    pub fn typed(value: f64) -> Self {
        Self { value, error: 4.0 * f64::EPSILON * value.abs() }
    }

    /// Whether this is larger than `other` by more than rounding can explain.
    pub fn exceeds(self, other: Self) -> bool {
        let difference = self.value - other.value;
        difference > self.error + other.error || difference == f64::INFINITY
    }

    /// How this compares with `other`.
    pub fn against(self, other: Self) -> Verdict {
        if self.value.is_nan() || other.value.is_nan() {
            Verdict::Undefined
        } else if self.exceeds(other) {
            Verdict::Better
        } else if other.exceeds(self) {
            Verdict::Worse
        } else {
            Verdict::Equal
        }
    }

    /// The value, or 0 if it cannot be told from 0.
    pub fn clean(self) -> f64 {
        if self.against(Self::ZERO) == Verdict::Equal { 0.0 } else { self.value }
    }

    /// Exactly 0 if this cannot be told from 0. A difference that has been called a tie stays one.
    pub(crate) fn or_tie(self) -> Self {
        if self.clean() == 0.0 { Self::ZERO } else { self }
    }

    /// The same with a value that cannot be told from 0 made 0.
    pub fn cleaned(self) -> Self {
        Self { value: self.clean(), ..self }
    }
}

impl Add for Rounded {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self { value: self.value + other.value, error: self.error + other.error }
    }
}

impl AddAssign for Rounded {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Rounded {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self { value: self.value - other.value, error: self.error + other.error }
    }
}

impl Neg for Rounded {
    type Output = Self;
    fn neg(self) -> Self {
        Self { value: -self.value, ..self }
    }
}

impl Mul<f64> for Rounded {
    type Output = Self;
    fn mul(self, factor: f64) -> Self {
        Self { value: self.value * factor, error: self.error * factor.abs() }
    }
}

impl std::iter::Sum for Rounded {
    fn sum<I: Iterator<Item = Self>>(terms: I) -> Self {
        terms.fold(Self::ZERO, Add::add)
    }
}
