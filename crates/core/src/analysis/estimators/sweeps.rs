//! Truncated evaluation.

use super::Estimated;
use crate::analysis::{Audit, Baseline};
use crate::model::{ByState, Mdp};
use crate::scenario::Estimator;
use crate::solve::Evaluator;
use crate::work::{Meter, pause};
use crate::{Result, Rounded, limits};

const MOST_POINTS: u32 = 200;

/// A lookahead on the values after this many sweeps from 0.
#[derive(Debug)]
pub(crate) struct Sweeps(u32);

impl Sweeps {
    pub(super) fn check(count: u32) -> Result<Self> {
        limits::SWEEPS.check(count as usize)?;
        Ok(Self(count))
    }

    pub(super) async fn estimate(&self, mdp: &Mdp, baseline: &Baseline, meter: &Meter) -> Estimated {
        let mut values = mdp.model.per_state(Rounded::ZERO);
        sweep(mdp, baseline, &mut values, self.0, meter).await;
        Estimated::by_lookahead(mdp, baseline, &values)
    }
}

/// Applies `count` synchronous sweeps of the reference's Bellman equation.
async fn sweep(mdp: &Mdp, baseline: &Baseline, values: &mut ByState<Rounded>, count: u32, meter: &Meter) {
    for done in 1..=count {
        let next = mdp.backup(&baseline.reference.policy, values);
        let unchanged = next.iter().zip(&*values).all(|(next, value)| next.value == value.value);
        *values = next;
        if unchanged {
            return;
        }
        meter.pause_at(f64::from(done) / f64::from(count)).await;
    }
}

impl Audit {
    /// `(sweeps, true return)` from no sweeps to well past the scenario's number.
    ///
    /// # Examples
    /// ```
    /// use flippoint_core::example;
    ///
    /// assert_eq!(example::audit().blocking().return_by_sweeps()[..2], [(0, 0.0), (1, 0.0)]);
    /// ```
    pub async fn return_by_sweeps(&self) -> Vec<(u32, f64)> {
        let mdp = self.mdp();
        let baseline = self.baseline().await;
        let present = match self.problem.scenario().estimator.as_deref() {
            Some(&Estimator::Sweeps { sweeps }) => sweeps,
            _ => 0,
        };
        let most = crate::readable::round_up(f64::from(present.max(20))) as u32;
        let stride = most.div_ceil(MOST_POINTS);
        let mut evaluator = Evaluator::new(mdp);
        let mut values = mdp.model.per_state(Rounded::ZERO);
        let mut points = Vec::new();
        for count in (0..=most).step_by(stride as usize) {
            let policy = self.noisy_policy(baseline, Some(&Estimated::by_lookahead(mdp, baseline, &values)));
            points.push((count, evaluator.start_value(&policy).value));
            sweep(mdp, baseline, &mut values, stride, &Meter::default()).await;
            pause().await;
        }
        points
    }
}
