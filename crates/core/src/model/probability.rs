//! What passes for a probability distribution.

use crate::Result;
use crate::error::refusal;

/// Whether `probability` is below 0 by more than rounding leaves of 1 minus a sum. Otherwise it counts as 0.
pub fn is_negative(probability: f64) -> bool {
    probability < -1e-12
}

/// The total of `probabilities`, by which the caller divides them.
pub(crate) fn checked_total(probabilities: impl Iterator<Item = f64> + Clone) -> Result<f64> {
    if let Some(negative) = probabilities.clone().find(|&probability| is_negative(probability)) {
        return Err(refusal!(Distribution, "A probability cannot be negative, and one is {negative}."));
    }
    let total: f64 = probabilities.map(|probability| probability.max(0.0)).sum();
    // The slack keeps 3 × 0.333333, which is 1e-6 short on paper, on the accepted side.
    if (total - 1.0).abs() <= 1e-6 + 1e-12 {
        Ok(total)
    } else {
        Err(refusal!(Distribution, "The probabilities sum to {}, not 1.", crate::readable::with_digits(total, 9)))
    }
}
