//! Truncated evaluation.

use super::Estimated;
use crate::Rounded;
use crate::analysis::{Audit, Baseline};
use crate::model::{ByState, Mdp};
use crate::problem::Source;
use crate::solve::Evaluator;
use crate::work::{Meter, pause};

const MOST_POINTS: u32 = 200;

/// Applies `count` synchronous sweeps of the reference's Bellman equation.
pub(super) async fn sweep(mdp: &Mdp, baseline: &Baseline, values: &mut ByState<Rounded>, count: u32, meter: &Meter) {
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
    pub async fn return_by_sweeps(&self) -> Vec<(u32, f64)> {
        let (mdp, baseline) = (self.mdp(), self.baseline().await);
        let present = if let Source::Sweeps(count) = *self.problem.source { count } else { 0 };
        let most = crate::readable::round_up(f64::from(present.max(20))) as u32;
        let stride = most.div_ceil(MOST_POINTS);
        let mut evaluator = Evaluator::new(mdp);
        let (mut values, mut points) = (mdp.model.per_state(Rounded::ZERO), Vec::new());
        for count in (0..=most).step_by(stride as usize) {
            let policy = self.noisy_policy(baseline, Some(&Estimated::by_lookahead(mdp, baseline, &values)));
            points.push((count, evaluator.start_value(&policy).value));
            sweep(mdp, baseline, &mut values, stride, &Meter::default()).await;
            pause().await;
        }
        points
    }
}
