//! A number that a named world leaves open, and its limits.

use crate::Result;
use crate::error::{quoted, refusal};
use crate::readable::short;
use crate::scenario::Number;

/// Sums of such rewards stay within the limit on numbers.
const LARGEST_REWARD: f64 = 1e9;

/// One of a world's parameters.
#[derive(Debug, PartialEq)]
pub struct Parameter {
    /// What a file calls it.
    pub key: &'static str,
    /// What the reader sees.
    pub label: &'static str,
    /// Whether it must be a whole number.
    pub is_whole: bool,
    /// The least and the most that are accepted.
    pub limits: (f64, f64),
    /// The part of that which is worth a slider.
    pub range: (f64, f64),
    pub(super) usual: f64,
}

impl Parameter {
    pub(super) const fn between(key: &'static str, label: &'static str, usual: f64, limits: (f64, f64)) -> Self {
        Self { key, label, is_whole: false, limits, range: limits, usual }
    }

    pub(super) const fn probability(key: &'static str, label: &'static str, usual: f64) -> Self {
        Self::between(key, label, usual, (0.0, 1.0))
    }

    pub(super) const fn count(key: &'static str, label: &'static str, usual: u32, (least, most): (u32, u32)) -> Self {
        Self { is_whole: true, ..Self::between(key, label, usual as f64, (least as f64, most as f64)) }
    }

    pub(super) const fn reward(key: &'static str, label: &'static str, usual: f64, range: (f64, f64)) -> Self {
        Self { range, ..Self::between(key, label, usual, (-LARGEST_REWARD, LARGEST_REWARD)) }
    }

    /// Its value where a file gives none.
    pub fn usual(&self) -> Number {
        Number::clamped(self.usual)
    }

    pub(super) fn check(&self, number: &Number) -> Result<()> {
        let (least, most) = self.limits;
        if (least..=most).contains(&number.value()) && (!self.is_whole || number.whole().is_some()) {
            return Ok(());
        }
        let (key, whole) = (quoted(self.key), if self.is_whole { "a whole number " } else { "" });
        let (least, most) = (short(least), short(most));
        Err(refusal!(OutOfRange, "The parameter {key} must be {whole}from {least} to {most}, not {number}."))
    }
}
