//! Sums up trials in their order, so the figures do not depend on how the work was divided.

use super::{ByVerdict, Distribution, Odds, Trials};
use crate::Verdict;
use serde::{Deserialize, Serialize};

/// The normal quantile for 95%.
const Z: f64 = 1.959_963_984_540_054;

/// The lower and the upper end.
pub type Interval = [f64; 2];

/// Wilson's 95% interval for a share.
pub fn wilson(count: u32, total: u32) -> Interval {
    let hits = f64::from(count);
    let trials = f64::from(total.max(1));
    let centre = hits + Z * Z / 2.0;
    let reach = Z * (hits * (trials - hits) / trials + Z * Z / 4.0).sqrt();
    let [low, high] = [centre - reach, centre + reach].map(|end| end / (trials + Z * Z));
    [if count == 0 { 0.0 } else { low }, if count == total { 1.0 } else { high }]
}

/// The running totals of sampled trials.
///
/// # Examples
/// ```
/// use flippoint_core::{Verdict, analysis::noise::Tally, example};
///
/// let tally = Tally::of(&example::audit().blocking().trials(1.0, 0..10_000));
/// let [low, high] = tally.interval(Verdict::Worse);
/// assert!(0.22 < low && high < 0.26);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tally {
    /// The trials so far.
    pub trials: u32,
    counts: ByVerdict<u32>,
    /// The first finite return. Sums are taken about it, so that a small spread survives.
    origin: Option<f64>,
    sum: f64,
    squares: f64,
    /// The number and the return of the first trial with the lowest return.
    pub worst: Option<(u32, f64)>,
    /// Their returns, each of weight 1.
    pub distribution: Distribution,
    /// The odds so far, at ever longer intervals.
    pub history: Vec<(u32, Odds)>,
}

impl Tally {
    /// The tally of `trials` alone.
    pub fn of(trials: &Trials) -> Self {
        let mut tally = Self::default();
        tally.add(trials);
        tally
    }

    /// Adds the trials that follow those added so far.
    pub fn add(&mut self, trials: &Trials) {
        for &(value, verdict) in &trials.0 {
            if self.worst.map_or(!value.is_nan(), |(_, worst)| value < worst) {
                self.worst = Some((self.trials, value));
            }
            self.trials += 1;
            self.counts.add(verdict, 1);
            let offset = if value.is_finite() { value - *self.origin.get_or_insert(value) } else { value };
            self.sum += offset;
            self.squares += offset * offset;
            self.distribution.add(value, verdict, 1.0);
            if self.history.last().is_none_or(|&(trials, _)| self.trials > trials + trials / 12) {
                self.history.push((self.trials, self.odds()));
            }
        }
    }

    /// The share of each verdict, and the mean return.
    pub fn odds(&self) -> Odds {
        let trials = f64::from(self.trials.max(1));
        Odds {
            shares: self.counts.map(|count| f64::from(count) / trials),
            mean: self.origin.unwrap_or(0.0) + self.sum / trials,
        }
    }

    /// Wilson's 95% interval for the chance of `verdict`.
    pub fn interval(&self, verdict: Verdict) -> Interval {
        wilson(self.counts.get(verdict), self.trials)
    }

    /// The normal 95% interval for the mean return. One trial says nothing of the spread.
    pub fn mean_interval(&self) -> Interval {
        let mean = self.odds().mean;
        let trials = f64::from(self.trials);
        let reach = match self.trials {
            _ if !mean.is_finite() => 0.0,
            0 | 1 => f64::INFINITY,
            _ => Z * ((self.squares - self.sum * self.sum / trials).max(0.0) / (trials - 1.0) / trials).sqrt(),
        };
        [mean - reach, mean + reach]
    }
}
