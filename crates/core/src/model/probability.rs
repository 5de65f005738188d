//! What passes for a probability distribution.

use crate::error::refusal;
use crate::{Error, Result};

/// Whether `probability` is below 0 by more than rounding leaves of 1 minus a sum. Otherwise it counts as 0.
pub fn is_negative(probability: f64) -> bool {
    probability < -1e-12
}

/// The total of `probabilities`, by which the caller divides them.
#[inline]
pub(crate) fn checked_total(probabilities: impl Iterator<Item = f64>) -> Result<f64> {
    let (total, least) = probabilities.fold((0.0, 0.0), |(total, least), probability| {
        if probability < 0.0 { (total, probability.min(least)) } else { (total + probability, least) }
    });
    // The slack keeps 3 × 0.333333, which is 1e-6 short on paper, on the accepted side.
    if !is_negative(least) && (total - 1.0_f64).abs() <= 1e-6 + 1e-12 { Ok(total) } else { Err(fault(total, least)) }
}

#[cold]
fn fault(total: f64, least: f64) -> Error {
    if is_negative(least) {
        refusal!(Distribution, "A probability cannot be negative, and one is {least}.")
    } else {
        refusal!(Distribution, "The probabilities sum to {}, not 1.", crate::readable::with_digits(total, 9))
    }
}
