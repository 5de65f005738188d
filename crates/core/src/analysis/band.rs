//! The worst and the best return over every error up to each magnitude.
//!
//! An error of size ε can make an action greedy exactly when its gap is at most 2ε, in each state independently. So
//! the extremes are those of the model restricted to such actions, and they change only at half-gaps.

use super::{Audit, Baseline};
use crate::model::{Choice, Mdp, Model, PairId};
use crate::scenario::Goal;
use crate::solve::{Extreme, Sense, endless_gain};
use crate::work::Progress;
use crate::{Rounded, Verdict};
use serde::{Deserialize, Serialize};

/// `(magnitude, return)`: the return from just above that magnitude to the next stair.
pub type Stair = (f64, f64);

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Band {
    pub worst: Vec<Stair>,
    pub best: Vec<Stair>,
    thresholds: [Option<f64>; 5],
    /// The magnitude up to which the band is known. Infinite once it is complete.
    pub known_to: f64,
}

impl Band {
    /// The infimum of the magnitudes at which some error brings `goal` about, or `None` if none can.
    pub fn threshold(&self, goal: Goal) -> Option<f64> {
        self.thresholds[goal as usize]
    }

    /// Whether the band is known at every magnitude. Until then, a threshold that is `None` may yet be found.
    pub fn is_complete(&self) -> bool {
        self.known_to == f64::INFINITY
    }

    /// The lowest return under any error of this magnitude, if the band is known that far.
    ///
    /// Exactly at a stair the estimates tie, and the tie may be broken either way, so that stair counts.
    pub fn worst_at(&self, magnitude: f64) -> Option<f64> {
        self.height_at(&self.worst, magnitude)
    }

    /// As [`Band::worst_at`], for the highest return.
    pub fn best_at(&self, magnitude: f64) -> Option<f64> {
        self.height_at(&self.best, magnitude)
    }

    fn height_at(&self, stairs: &[Stair], magnitude: f64) -> Option<f64> {
        let begun = stairs.partition_point(|&(from, _)| from <= magnitude);
        let &(_, height) = stairs.get(begun.saturating_sub(1))?;
        (magnitude < self.known_to || self.is_complete()).then_some(height)
    }
}

/// The pairs that come within reach at one magnitude.
pub(super) struct Level {
    pub magnitude: f64,
    pub pairs: Vec<PairId>,
}

impl Baseline {
    /// Every pair by its margin, least first. The first level is the truly best pairs.
    pub(super) fn levels(&self) -> Vec<Level> {
        let mut pairs: Vec<PairId> = self.gaps.keys().collect();
        pairs.sort_by(|&a, &b| self.gaps[a].value.total_cmp(&self.gaps[b].value));
        let mut levels: Vec<Level> = Vec::new();
        for pair in pairs {
            let joins =
                |first: PairId| self.is_best(first) == self.is_best(pair) && !self.gaps[pair].exceeds(self.gaps[first]);
            match levels.last_mut().filter(|level| joins(level.pairs[0])) {
                Some(level) => level.pairs.push(pair),
                None => levels.push(Level { magnitude: self.margin(pair), pairs: vec![pair] }),
            }
        }
        levels
    }

    /// The nearest pair whose choice alone is a flip, or breaks the premise.
    pub(super) fn nearest_pair(&self, model: &Model, goal: Goal) -> Option<PairId> {
        let counts = |&pair: &PairId| match goal {
            Goal::Flip => !self.is_best(pair),
            Goal::Premise => self.advantage(model.state_of(pair), &Choice::One(pair)) < 0.0,
            _ => false,
        };
        model.all_pairs().filter(counts).min_by(|&a, &b| self.margin(a).total_cmp(&self.margin(b)))
    }

    /// The extreme over the pairs of `levels`, not yet settled. It starts from a greedy policy, which is always finite.
    pub(super) fn extreme<'m>(&self, mdp: &'m Mdp, sense: Sense, levels: &[Level]) -> Extreme<'m> {
        let mut allowed = mdp.model.per_pair(false);
        levels.iter().flat_map(|level| &level.pairs).for_each(|&pair| allowed[pair] = true);
        let first_best = |state| mdp.model.pairs(state).find(|&pair| self.is_best(pair)).expect("some action is best");
        Extreme::new(mdp, sense, allowed, mdp.model.states().map(first_best).collect())
    }
}

impl Audit {
    /// Whether the band and the optimum exist.
    pub(super) fn has_extremes(&self) -> bool {
        !self.mdp().discount.is_one() || endless_gain(self.model()).is_none()
    }

    /// The band, or `None` at discount 1 when a positive reward can be repeated for ever.
    pub async fn band(&self, progress: Progress<'_, Band>) -> Option<Band> {
        if !self.has_extremes() {
            return None;
        }
        let (mdp, baseline) = (self.mdp(), self.sharp_baseline().await);
        let levels = baseline.levels();
        let thresholds =
            Goal::ALL.map(|goal| baseline.nearest_pair(&mdp.model, goal).map(|pair| baseline.margin(pair)));
        let mut band = Band { thresholds, ..Band::default() };
        let mut sides =
            [Sense::Worst, Sense::Best].map(|sense| (sense, baseline.extreme(mdp, sense, &levels[..1]), Rounded::ZERO));
        let optimal = self.optimal_return().await?;
        for (index, level) in levels.iter().enumerate() {
            for (sense, extreme, latest) in &mut sides {
                if index > 0 {
                    if *sense == Sense::Best && !optimal.exceeds(*latest) {
                        continue;
                    }
                    level.pairs.iter().for_each(|&pair| extreme.allow(pair));
                }
                if !extreme.settle().await {
                    continue;
                }
                let value = extreme.start_value();
                if index == 0 || value.against(*latest) != Verdict::Equal {
                    *latest = value;
                    if *sense == Sense::Worst { &mut band.worst } else { &mut band.best }
                        .push((level.magnitude, value.value));
                }
                for (goal, threshold) in Goal::ALL.into_iter().zip(&mut band.thresholds) {
                    if *sense == Sense::Worst
                        && threshold.is_none()
                        && baseline.is_clearly_reached(goal, &extreme.values, value)
                    {
                        let earlier = baseline.first_level_reaching(mdp, &levels[..index], goal).await;
                        *threshold = Some(levels[earlier.map_or(index, |earlier| earlier.level)].magnitude);
                    }
                }
            }
            band.known_to = levels.get(index + 1).map_or(f64::INFINITY, |next| next.magnitude);
            progress(&band, (index + 1) as f64 / levels.len() as f64);
        }
        for goal in [Goal::NoGain, Goal::StateWorse, Goal::StartWorse] {
            if band.threshold(goal).is_none() {
                let reached = baseline.first_level_reaching(mdp, &levels, goal).await;
                band.thresholds[goal as usize] = reached.map(|reached| levels[reached.level].magnitude);
            }
        }
        Some(band)
    }
}
