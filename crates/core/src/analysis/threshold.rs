//! The least error at which the worst policy brings a goal about.

use super::Baseline;
use super::band::Level;
use crate::Rounded;
use crate::model::{ByState, Mdp, PairId};
use crate::scenario::Goal;
use crate::solve::{Evaluator, Extreme, Precision, Sense};

/// A level, and the pair that its worst policy takes in each state.
pub(super) struct Reached {
    pub level: usize,
    pub pairs: ByState<PairId>,
}

impl Baseline {
    /// The threshold of one of the goals about values, without the rest of the band, which must exist.
    pub(crate) async fn threshold(&self, mdp: &Mdp, goal: Goal) -> Option<f64> {
        let levels = self.levels();
        Some(levels[self.first_level_reaching(mdp, &levels, goal).await?.level].magnitude)
    }

    /// The first of `levels` whose worst policy reaches `goal`, which is one of the goals about values.
    ///
    /// The last level is tried first. A caller that knows of a later level that reaches the goal then learns from one
    /// solve that no earlier one does, which is the usual case.
    pub(super) async fn first_level_reaching(&self, mdp: &Mdp, levels: &[Level], goal: Goal) -> Option<Reached> {
        let mut low = 0;
        let mut high = levels.len();
        let mut found = None;
        let mut latest = ByState::new();
        while low < high {
            let level = if found.is_some() { (low + high) / 2 } else { high - 1 };
            let mut worst = self.extreme(mdp, Sense::Worst, &levels[..=level]);
            worst.start_near(&latest);
            let is_reached = self.worst_reaches(mdp, &mut worst, goal).await;
            latest = worst.pairs;
            if is_reached {
                high = level;
                found = Some(Reached { level, pairs: latest.clone() });
            } else {
                low = level + 1;
            }
        }
        found
    }

    /// Settles `worst`, and tells whether it reaches `goal`.
    pub(super) async fn worst_reaches(&self, mdp: &Mdp, worst: &mut Extreme<'_>, goal: Goal) -> bool {
        worst.settle().await;
        let start = worst.start_value();
        if self.is_clearly_reached(goal, &worst.values, start) {
            return true;
        }
        let is_tied = |new: Rounded, old: Rounded| !new.exceeds(old);
        let may_be_reached = match goal {
            Goal::StateWorse => worst.values.iter().zip(&self.reference.values).any(|(&new, &old)| is_tied(new, old)),
            _ => is_tied(start, self.reference.start),
        };
        if !may_be_reached {
            return false;
        }
        if self.precision == Precision::High {
            worst.take_care_of_choices();
            worst.settle().await;
        }
        self.is_reached_by(&mut Evaluator::new(mdp), worst.policy(), goal)
    }

    /// Whether floats alone show that these `values` and this `start` return reach `goal`.
    pub(super) fn is_clearly_reached(&self, goal: Goal, values: &ByState<Rounded>, start: Rounded) -> bool {
        match goal {
            Goal::Flip | Goal::Premise => false,
            Goal::NoGain | Goal::StartWorse => self.reference.start.exceeds(start),
            Goal::StateWorse => self.reference.values.iter().zip(values).any(|(before, &after)| before.exceeds(after)),
        }
    }
}
