//! A histogram of returns that needs no range in advance: its bins double in width as the returns spread.

use crate::Verdict;
use serde::{Deserialize, Serialize};

const MOST_BINS: f64 = 48.0;
/// Returns closer than this share of their size differ only by rounding.
const FINEST: f64 = 1e-11;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bin {
    /// A multiple of the width.
    pub from: f64,
    lowest: f64,
    highest: f64,
    /// The weight of worse, equal and better returns.
    pub weights: [f64; 3],
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Distribution {
    /// Those that are not empty, ascending.
    pub bins: Vec<Bin>,
    pub width: f64,
    pub minus_infinity: f64,
    pub plus_infinity: f64,
    pub undefined: f64,
    pub total: f64,
}

impl Bin {
    /// The return, if all those in the bin are the same.
    pub fn only_value(&self) -> Option<f64> {
        (self.highest - self.lowest <= FINEST * self.highest.abs()).then_some(self.lowest)
    }
}

impl Distribution {
    pub fn add(&mut self, value: f64, verdict: Verdict, weight: f64) {
        self.total += weight;
        if !value.is_finite() {
            let beyond = if value > 0.0 { &mut self.plus_infinity } else { &mut self.minus_infinity };
            return *if value.is_nan() { &mut self.undefined } else { beyond } += weight;
        }
        let (low, high) =
            (self.bins.first().map_or(value, |bin| bin.lowest), self.bins.last().map_or(value, |bin| bin.highest));
        let needed = ((high.max(value) - low.min(value)) / MOST_BINS).max(FINEST * value.abs()).max(f64::MIN_POSITIVE);
        if needed > self.width {
            self.width = libm::scalbn(1.0, libm::frexp(needed).1);
            std::mem::take(&mut self.bins).into_iter().for_each(|bin| self.merge(bin));
        }
        let mut weights = [0.0; 3];
        weights[(verdict as usize).min(2)] = weight;
        self.merge(Bin { from: value, lowest: value, highest: value, weights });
    }

    fn merge(&mut self, new: Bin) {
        let from = (new.lowest / self.width).floor() * self.width;
        let place = self.bins.partition_point(|bin| bin.from < from);
        match self.bins.get_mut(place).filter(|bin| bin.from == from) {
            None => self.bins.insert(place, Bin { from, ..new }),
            Some(bin) => {
                (bin.lowest, bin.highest) = (bin.lowest.min(new.lowest), bin.highest.max(new.highest));
                bin.weights.iter_mut().zip(new.weights).for_each(|(sum, weight)| *sum += weight);
            }
        }
    }
}
