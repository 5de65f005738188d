//! Where estimates come from.

mod features;
mod rollouts;
mod sweeps;

pub use features::{aggregation, polynomial};
pub use rollouts::{HarmByEpisodes, horizon};

use super::{Baseline, Estimates};
use crate::Rounded;
use crate::model::{ByState, Mdp, PairId};
use crate::problem::Source;
use crate::work::Meter;

/// An estimator's action values.
pub(super) struct Estimated {
    pub q: Estimates,
    /// The errors, where the estimator knows them better than by subtracting the true values.
    errors: Option<Estimates>,
    /// The largest error in V, if `q` is a lookahead on an estimate of V.
    pub value_error: Option<f64>,
}

impl Estimated {
    fn of_q(q: Estimates) -> Self {
        Self { q, errors: None, value_error: None }
    }

    fn by_lookahead(mdp: &Mdp, baseline: &Baseline, values: &ByState<Rounded>) -> Self {
        let errors =
            values.iter().zip(&baseline.reference.values).map(|(&estimate, &value)| (estimate - value).clean().abs());
        let largest = errors.fold(0.0, f64::max);
        let q = if largest == 0.0 { baseline.exact_estimates() } else { Estimates::plain(mdp.action_values(values)) };
        Self { q, errors: None, value_error: Some(largest) }
    }

    /// A lookahead on the true values plus `shifts`.
    fn by_shifts(mdp: &Mdp, baseline: &Baseline, shifts: &ByState<f64>) -> Self {
        let error = |pair: PairId| -> Rounded {
            let entries = mdp.model.row(pair).entries();
            entries.map(|(next, chance)| mdp.model.rounded(shifts[next]) * (mdp.discount.gamma * chance)).sum()
        };
        let errors = Estimates::plain(mdp.model.all_pairs().map(error).collect());
        let largest = shifts.iter().map(|shift| shift.abs()).fold(0.0, f64::max);
        Self { q: baseline.exact_estimates().plus(&errors, 1.0), errors: Some(errors), value_error: Some(largest) }
    }

    pub fn errors(&self, baseline: &Baseline) -> Estimates {
        self.errors.clone().unwrap_or_else(|| self.q.plus(&baseline.exact_estimates(), -1.0))
    }
}

/// What `source` makes of the baseline's policy, or `None` for exact values.
pub(super) async fn estimate(mdp: &Mdp, baseline: &Baseline, source: &Source, meter: &Meter) -> Option<Estimated> {
    let true_values = &baseline.reference.values;
    let values = match source {
        Source::Exact => return None,
        Source::Table(q) => return Some(Estimated::of_q(baseline.table_estimates(q))),
        &Source::Rollouts { episodes, seed } => {
            let mut rollouts = rollouts::Rollouts::new(mdp, baseline, seed);
            return Some(rollouts.extend_to(episodes, meter).await);
        }
        &Source::Sweeps(count) => {
            let mut values = mdp.model.per_state(Rounded::ZERO);
            sweeps::sweep(mdp, baseline, &mut values, count, meter).await;
            values
        }
        Source::Values(shifts) => return Some(Estimated::by_shifts(mdp, baseline, shifts)),
        Source::Features(features) => features::project(&features.raw, &true_values.raw, meter).await.into(),
    };
    Some(Estimated::by_lookahead(mdp, baseline, &values))
}
