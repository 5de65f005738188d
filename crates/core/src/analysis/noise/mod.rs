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

/// The chance of each verdict, and the mean return.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Odds {
    shares: [f64; 4],
    pub mean: f64,
}

/// The verdict under which a trial is counted. One that is too close to call counts as equal.
fn counted_as(verdict: Verdict) -> Verdict {
    if verdict == Verdict::TooClose { Verdict::Equal } else { verdict }
}

impl Odds {
    pub fn of(&self, verdict: Verdict) -> f64 {
        self.shares[verdict as usize]
    }
}

/// One point of the plot against σ.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SigmaPoint {
    pub sigma: f64,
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
