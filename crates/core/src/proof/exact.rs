//! A fraction, or one of the values that a loop can have at discount 1.

use super::Fraction;
use crate::Verdict;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use std::cmp::Ordering;
use std::fmt;

/// An exact value. It is written, and serialised, as `10`, `-11/12`, `inf`, `-inf` or `undefined`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Exact {
    /// A fraction.
    Finite(Fraction),
    /// The rewards grow for ever.
    Infinity,
    /// They fall for ever.
    MinusInfinity,
    /// They never settle. This is neither above nor below any value.
    Undefined,
}

impl Exact {
    /// 0.
    pub const ZERO: Self = Self::Finite(Fraction::ZERO);

    /// The fraction, if it is one.
    pub fn finite(&self) -> Option<&Fraction> {
        if let Self::Finite(fraction) = self { Some(fraction) } else { None }
    }

    /// Whether it is 0.
    pub fn is_zero(&self) -> bool {
        self.finite().is_some_and(Fraction::is_zero)
    }

    /// A float within a rounding or two of it. NaN is undefined.
    pub fn to_f64(&self) -> f64 {
        self.finite().map_or(self.endless_part(), Fraction::to_f64)
    }

    /// How this compares with `other`.
    pub fn against(&self, other: &Self) -> Verdict {
        match self.partial_cmp(other) {
            Some(Ordering::Less) => Verdict::Worse,
            Some(Ordering::Equal) => Verdict::Equal,
            Some(Ordering::Greater) => Verdict::Better,
            None => Verdict::Undefined,
        }
    }

    /// 0 for a fraction. Floats add and compare the other values by just the rules that these follow.
    pub(super) fn endless_part(&self) -> f64 {
        match self {
            Self::Finite(_) => 0.0,
            Self::Infinity => f64::INFINITY,
            Self::MinusInfinity => f64::NEG_INFINITY,
            Self::Undefined => f64::NAN,
        }
    }

    /// The value that has this [endless part](Self::endless_part), unless that is 0.
    pub(super) fn endless(part: f64) -> Option<Self> {
        match part {
            0.0 => None,
            f64::INFINITY => Some(Self::Infinity),
            f64::NEG_INFINITY => Some(Self::MinusInfinity),
            _ => Some(Self::Undefined),
        }
    }

    /// `constant` plus the sum of the values, each times its positive weight.
    pub(super) fn weighted(constant: &Fraction, terms: &mut dyn Iterator<Item = (&Fraction, &Self)>) -> Self {
        let mut endless = 0.0;
        let finite = terms.filter_map(|(weight, value)| {
            endless += value.endless_part();
            Some((weight, value.finite()?))
        });
        let sum = Fraction::dot(&mut finite.chain([(constant, &Fraction::ONE)]));
        Self::endless(endless).unwrap_or(Self::Finite(sum))
    }
}

impl From<Fraction> for Exact {
    fn from(fraction: Fraction) -> Self {
        Self::Finite(fraction)
    }
}

impl PartialOrd for Exact {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        match (self, other) {
            (Self::Finite(own), Self::Finite(other)) => Some(own.cmp(other)),
            _ => self.endless_part().partial_cmp(&other.endless_part()),
        }
    }
}

impl fmt::Display for Exact {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Finite(fraction) => fraction.fmt(formatter),
            Self::Infinity => formatter.write_str("inf"),
            Self::MinusInfinity => formatter.write_str("-inf"),
            Self::Undefined => formatter.write_str("undefined"),
        }
    }
}

impl Serialize for Exact {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.to_string())
    }
}

impl Serialize for Fraction {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.to_string())
    }
}

impl<'de> Deserialize<'de> for Exact {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match String::deserialize(deserializer)?.as_str() {
            "inf" => Ok(Self::Infinity),
            "-inf" => Ok(Self::MinusInfinity),
            "undefined" => Ok(Self::Undefined),
            text => Fraction::parse(text).map(Self::Finite).ok_or_else(|| de::Error::custom("expected a fraction")),
        }
    }
}

impl<'de> Deserialize<'de> for Fraction {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Exact::deserialize(deserializer)?.finite().cloned().ok_or_else(|| de::Error::custom("expected a fraction"))
    }
}
