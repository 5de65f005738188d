//! A histogram of returns that needs no range in advance: its bins double in width as the returns spread.

use crate::Verdict;
use serde::{Deserialize, Serialize};

const MOST_BINS: f64 = 48.0;
/// Returns closer than this share of their size differ only by rounding.
const FINEST: f64 = 1e-11;

/// The returns from `from` up to one width above it. [`Distribution`] has an example.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bin {
    /// A multiple of the width.
    pub from: f64,
    lowest: f64,
    highest: f64,
    /// The weight of worse, equal and better returns.
    pub weights: [f64; 3],
}

/// A histogram of returns.
///
/// # Examples
/// ```
/// use flippoint_core::{Verdict, analysis::noise::Distribution};
///
/// let mut distribution = Distribution::default();
/// distribution.add(2.0, Verdict::Better, 0.75);
/// distribution.add(f64::NEG_INFINITY, Verdict::Worse, 0.25);
/// assert_eq!((distribution.bins[0].only_value(), distribution.minus_infinity), (Some(2.0), 0.25));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Distribution {
    /// Those that are not empty, ascending.
    pub bins: Vec<Bin>,
    /// The width of every bin, a power of two.
    pub width: f64,
    /// The weight of returns of −∞.
    pub minus_infinity: f64,
    /// The weight of returns of +∞.
    pub plus_infinity: f64,
    /// The weight of undefined returns.
    pub undefined: f64,
    /// The weight of all returns.
    pub total: f64,
}

impl Bin {
    /// The return, if all those in the bin are the same.
    pub fn only_value(&self) -> Option<f64> {
        (self.highest - self.lowest <= FINEST * self.highest.abs()).then_some(self.lowest)
    }
}

impl Distribution {
    /// Counts a return of `value` with this `weight`.
    pub fn add(&mut self, value: f64, verdict: Verdict, weight: f64) {
        self.total += weight;
        match value {
            f64::INFINITY => self.plus_infinity += weight,
            f64::NEG_INFINITY => self.minus_infinity += weight,
            _ if value.is_nan() => self.undefined += weight,
            _ => self.add_finite(value, verdict, weight),
        }
    }

    fn add_finite(&mut self, value: f64, verdict: Verdict, weight: f64) {
        let low = self.bins.first().map_or(value, |bin| bin.lowest);
        let high = self.bins.last().map_or(value, |bin| bin.highest);
        let needed = ((high.max(value) - low.min(value)) / MOST_BINS).max(FINEST * value.abs()).max(f64::MIN_POSITIVE);
        if needed > self.width {
            self.width = libm::scalbn(1.0, libm::frexp(needed).1);
            for bin in std::mem::take(&mut self.bins).into_iter() {
                self.merge(bin);
            }
        }
        let weights = match verdict {
            Verdict::Worse => [weight, 0.0, 0.0],
            Verdict::Equal | Verdict::TooClose => [0.0, weight, 0.0],
            Verdict::Better | Verdict::Undefined => [0.0, 0.0, weight],
        };
        self.merge(Bin { from: value, lowest: value, highest: value, weights });
    }

    fn merge(&mut self, new: Bin) {
        let from = (new.lowest / self.width).floor() * self.width;
        let place = self.bins.partition_point(|bin| bin.from < from);
        match self.bins.get_mut(place).filter(|bin| bin.from == from) {
            None => self.bins.insert(place, Bin { from, ..new }),
            Some(bin) => {
                (bin.lowest, bin.highest) = (bin.lowest.min(new.lowest), bin.highest.max(new.highest));
                for (sum, weight) in bin.weights.iter_mut().zip(new.weights) {
                    *sum += weight;
                }
            }
        }
    }
}
