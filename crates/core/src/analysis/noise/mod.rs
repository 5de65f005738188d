//! Independent Gaussian noise on every action value: by quadrature where that is possible, and by sampling.

mod distribution;
mod judge;
mod quadrature;
mod sample;
mod tally;

pub use distribution::{Bin, Distribution};
pub(super) use quadrature::Enumeration;
pub use quadrature::{Flips, Quadrature, is_enumerable};
pub use sample::Trials;
pub(super) use sample::draw_errors;
pub use tally::{Interval, Tally, wilson};

use super::Audit;
use crate::Verdict;
use crate::work::Progress;
use serde::{Deserialize, Serialize};
use std::ops::AddAssign;

/// The chance of each verdict, and the mean return.
///
/// # Examples
/// ```
/// use flippoint_core::{Verdict, example};
///
/// let odds = example::audit().blocking().quadrature(0.0).unwrap().odds;
/// assert_eq!((odds.of(Verdict::Better), odds.mean), (1.0, 1.0));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Odds {
    shares: ByVerdict<f64>,
    /// The mean return.
    pub mean: f64,
}

/// The verdict under which a trial is counted. One that is too close to call counts as equal.
fn counted_as(verdict: Verdict) -> Verdict {
    if verdict == Verdict::TooClose { Verdict::Equal } else { verdict }
}

/// One figure for each verdict that a trial can be counted under.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
struct ByVerdict<T> {
    worse: T,
    equal: T,
    better: T,
    undefined: T,
}

impl<T: Copy + Default + AddAssign> ByVerdict<T> {
    fn get(&self, verdict: Verdict) -> T {
        match verdict {
            Verdict::Worse => self.worse,
            Verdict::Equal => self.equal,
            Verdict::Better => self.better,
            Verdict::Undefined => self.undefined,
            Verdict::TooClose => T::default(),
        }
    }

    fn add(&mut self, verdict: Verdict, amount: T) {
        match verdict {
            Verdict::Worse => self.worse += amount,
            Verdict::Equal | Verdict::TooClose => self.equal += amount,
            Verdict::Better => self.better += amount,
            Verdict::Undefined => self.undefined += amount,
        }
    }

    fn map<U>(self, convert: impl Fn(T) -> U) -> ByVerdict<U> {
        ByVerdict {
            worse: convert(self.worse),
            equal: convert(self.equal),
            better: convert(self.better),
            undefined: convert(self.undefined),
        }
    }
}

impl Odds {
    /// The chance of `verdict`. A return that is too close to call counts as equal.
    pub fn of(&self, verdict: Verdict) -> f64 {
        self.shares.get(verdict)
    }

    /// The chance that the step fails to improve. It is a sum, so that a tiny chance keeps its digits.
    pub fn not_better(&self) -> f64 {
        self.shares.worse + self.shares.equal + self.shares.undefined
    }
}

/// One point of the plot against σ.
///
/// # Examples
/// ```
/// use flippoint_core::example;
///
/// let points = example::audit().blocking().noise_by_sigma(2.0);
/// assert!(points.is_sorted_by(|a, b| a.flip <= b.flip));
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SigmaPoint {
    /// The standard deviation of the noise.
    pub sigma: f64,
    /// Exact on a model that [is enumerable](is_enumerable), and otherwise sampled.
    pub odds: Odds,
    /// The chance of any flip.
    pub flip: f64,
}

/// Trials are solved in groups of this size, so a range that is a multiple of it wastes nothing.
pub const TRIALS_AT_ONCE: u32 = crate::solve::LANES as u32;

/// The trials behind each point of the plot against σ, on a model too large for quadrature.
pub const TRIALS_A_POINT: u32 = 400;

impl Audit {
    /// The odds for σ from 0 to `widest`.
    pub async fn noise_by_sigma(&self, widest: f64, progress: Progress<'_, Vec<SigmaPoint>>) -> Vec<SigmaPoint> {
        let count = if is_enumerable(self.model()) { 48 } else { 16 };
        let mut points = Vec::new();
        for point in 0..=count {
            let share = f64::from(point) / f64::from(count);
            // Closest near 0, where the closest calls flip.
            let sigma = widest * share * (0.2 + 0.8 * share);
            let odds = match self.quadrature(sigma).await {
                Some(quadrature) => quadrature.odds,
                None => Tally::of(&self.trials(sigma, 0..TRIALS_A_POINT).await).odds(),
            };
            points.push(SigmaPoint { sigma, odds, flip: self.flips(sigma).await.any });
            progress(&points, share);
        }
        points
    }
}
