//! The worst and the best return over every error up to each magnitude.
//!
//! An error of size ε can make an action greedy exactly when its gap is at most 2ε, in each state independently. So
//! the extremes are those of the model restricted to such actions, and they change only at half-gaps.

use super::{Audit, Baseline};
use crate::Ordered;
use crate::model::{Choice, Mdp, Model, PairId};
use crate::scenario::Goal;
use crate::solve::{Extreme, Sense, endless_gain};
use crate::work::Progress;
use crate::{Rounded, Verdict};
use serde::{Deserialize, Serialize};

/// `(magnitude, return)`: the return from just above that magnitude to the next stair.
pub type Stair = (f64, f64);

/// The worst and the best return over every error up to each magnitude, and the thresholds that follow.
///
/// # Examples
/// ```
/// use flippoint_core::{example, scenario::Goal};
///
/// let band = example::audit().blocking().band().unwrap();
/// assert_eq!(band.worst, [(0.0, 1.0), (0.5, 0.0)]);
/// assert_eq!(band.best_at(3.0), Some(1.0));
/// assert_eq!(band.threshold(Goal::StartWorse), Some(0.5));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Band {
    /// The lowest return, which only falls. Its first stair is at 0.
    pub worst: Vec<Stair>,
    /// The highest return, which only rises. Its first stair is at 0.
    pub best: Vec<Stair>,
    /// Those that have been found.
    thresholds: Vec<(Goal, f64)>,
    /// The magnitude up to which the band is known. Infinite once it is complete.
    pub known_to: f64,
}

impl Band {
    /// The infimum of the magnitudes at which some error brings `goal` about, or `None` if none can.
    pub fn threshold(&self, goal: Goal) -> Option<f64> {
        self.thresholds.iter().find(|(found, _)| *found == goal).map(|&(_, threshold)| threshold)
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

    /// Whether a bound that keeps the return above `floor` says nothing, because no policy returns so little.
    pub fn is_vacuous(&self, floor: f64) -> bool {
        let highest = self.best.last().map_or(0.0, |stair| stair.1);
        let is_above_floor = |&(_, lowest): &Stair| lowest - floor > 1e-9 * (highest - lowest);
        self.is_complete() && self.worst.last().is_some_and(is_above_floor)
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
        pairs.sort_by_cached_key(|&pair| Ordered(self.gaps[pair].value));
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
        for &pair in levels.iter().flat_map(|level| &level.pairs) {
            allowed[pair] = true;
        }
        let first_best = |state| mdp.model.pairs(state).find(|&pair| self.is_best(pair)).expect("some action is best");
        Extreme::new(mdp, sense, allowed, mdp.model.states().map(first_best).collect())
    }
}

/// One edge of the band, as the levels come within reach one by one.
struct Edge<'m> {
    extreme: Extreme<'m>,
    /// The return of the latest stair.
    height: Option<Rounded>,
}

impl Edge<'_> {
    /// Takes in `level`, and adds a stair if the return moves. Returns the return, unless no policy had to be solved.
    async fn widen(&mut self, level: &Level, stairs: &mut Vec<Stair>) -> Option<Rounded> {
        // The first level is allowed from the outset.
        if self.height.is_some() {
            for &pair in &level.pairs {
                self.extreme.allow(pair);
            }
        }
        if !self.extreme.settle().await {
            return None;
        }
        let value = self.extreme.start_value();
        if self.height.is_none_or(|height| value.against(height) != Verdict::Equal) {
            self.height = Some(value);
            stairs.push((level.magnitude, value.value));
        }
        Some(value)
    }
}

impl Audit {
    /// Whether the band and the optimum exist.
    pub(super) fn has_extremes(&self) -> bool {
        !self.mdp().discount.is_one() || endless_gain(self.model()).is_none()
    }

    /// The band, or `None` at discount 1 when a positive reward can be repeated for ever.
    ///
    /// # Examples
    /// ```
    /// use flippoint_core::{example, work::finish};
    ///
    /// let mut known = Vec::new();
    /// finish(example::audit().band(&mut |so_far, _share| known.push(so_far.known_to)));
    /// assert_eq!(known, [0.5, f64::INFINITY]);
    /// ```
    pub async fn band(&self, progress: Progress<'_, Band>) -> Option<Band> {
        if !self.has_extremes() {
            return None;
        }
        let mdp = self.mdp();
        let baseline = self.sharp_baseline().await;
        let levels = baseline.levels();
        let mut band = Band::default();
        for goal in Goal::ALL {
            if let Some(pair) = baseline.nearest_pair(&mdp.model, goal) {
                band.thresholds.push((goal, baseline.margin(pair)));
            }
        }
        let [mut worst, mut best] = [Sense::Worst, Sense::Best]
            .map(|sense| Edge { extreme: baseline.extreme(mdp, sense, &levels[..1]), height: None });
        let optimal = self.optimal_return().await?;
        for (index, level) in levels.iter().enumerate() {
            if let Some(start) = worst.widen(level, &mut band.worst).await {
                for goal in Goal::ALL {
                    if band.threshold(goal).is_none() && baseline.is_clearly_reached(goal, &worst.extreme.values, start)
                    {
                        // An earlier level may have reached it by less than floats can show.
                        let earlier = baseline.first_level_reaching(mdp, &levels[..index], goal).await;
                        let first = earlier.map_or(index, |earlier| earlier.level);
                        band.thresholds.push((goal, levels[first].magnitude));
                    }
                }
            }
            if best.height.is_none_or(|height| optimal.exceeds(height)) {
                best.widen(level, &mut band.best).await;
            }
            band.known_to = levels.get(index + 1).map_or(f64::INFINITY, |next| next.magnitude);
            progress(&band, (index + 1) as f64 / levels.len() as f64);
        }
        for goal in [Goal::NoGain, Goal::StateWorse, Goal::StartWorse] {
            if band.threshold(goal).is_none()
                && let Some(reached) = baseline.first_level_reaching(mdp, &levels, goal).await
            {
                band.thresholds.push((goal, levels[reached.level].magnitude));
            }
        }
        Some(band)
    }
}
