//! Partial and soft improvement.

use super::{Audit, Step};
use crate::Rounded;
use crate::model::{Choice, Policy, StateId};
use crate::solve::Evaluator;
use crate::work::pause;

const POINTS: u32 = 64;

impl Audit {
    /// The reference, with a share `alpha` moved to the noisy choice wherever the scenario's caution allows.
    pub(super) fn cautious_policy(&self, step: &Step, alpha: f64) -> Policy {
        let margin = self.problem.scenario().cautious.as_ref().map_or(0.0, |cautious| cautious.margin.value());
        let choose = |state: StateId| {
            let old = &step.reference().policy[state];
            let new = &step.noisy.policy[state];
            let convinced =
                new.mean(&step.estimates.scores).exceeds(old.mean(&step.estimates.scores) + Rounded::typed(margin));
            if convinced && self.problem.movable()[state] {
                let kept = old.shares().map(|(pair, share)| (pair, share * (1.0 - alpha)));
                Choice::weighted(kept.chain(new.shares().map(|(pair, share)| (pair, share * alpha))))
            } else {
                old.clone()
            }
        };
        self.model().states().map(choose).collect()
    }

    /// `(alpha, return)` for step sizes from 0 to 1. They are closest near 0, where a long horizon bends the curve.
    ///
    /// # Examples
    /// ```
    /// use flippoint_core::example;
    ///
    /// let points = example::audit().blocking().step_sizes();
    /// assert_eq!((points[0], points[points.len() - 1]), ((0.0, 0.5), (1.0, 0.0)));
    /// ```
    pub async fn step_sizes(&self) -> Vec<(f64, f64)> {
        let step = self.step().await;
        let mut evaluator = Evaluator::new(self.mdp());
        let mut points = Vec::new();
        for point in 0..=POINTS {
            let alpha = f64::from(point * point) / f64::from(POINTS * POINTS);
            points.push((alpha, evaluator.start_value(&self.cautious_policy(&step, alpha)).value));
            pause().await;
        }
        points
    }
}
