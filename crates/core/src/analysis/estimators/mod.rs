//! Where estimates come from.

mod features;
mod rollouts;
mod sweeps;

pub use features::{aggregation, polynomial};
pub use rollouts::{HarmByEpisodes, horizon};

use super::Baseline;
use crate::Rounded;
use crate::model::Mdp;
use crate::problem::Source;

/// An estimator's action values.
pub(super) struct Estimated {
    pub q: Vec<Rounded>,
    /// The largest error in V, if `q` is a lookahead on an estimate of V.
    pub value_error: Option<f64>,
}

impl Estimated {
    fn of_q(q: impl Iterator<Item = Rounded>) -> Self {
        Self { q: q.collect(), value_error: None }
    }

    fn by_lookahead(mdp: &Mdp, baseline: &Baseline, values: &[Rounded]) -> Self {
        let errors =
            values.iter().zip(&baseline.reference.values).map(|(&estimate, &value)| (estimate - value).clean().abs());
        Self { q: mdp.action_values(values), value_error: Some(errors.fold(0.0, f64::max)) }
    }
}

/// What `source` makes of the baseline's policy, or `None` for exact values.
pub(super) async fn estimate(mdp: &Mdp, baseline: &Baseline, source: &Source) -> Option<Estimated> {
    let true_values = &baseline.reference.values;
    let values = match source {
        Source::Exact => return None,
        Source::Table(q) => return Some(Estimated::of_q(baseline.table_estimates(q).0.into_iter())),
        &Source::Rollouts { episodes, seed } => {
            let mut rollouts = rollouts::Rollouts::new(mdp, baseline, seed);
            return Some(rollouts.extend_to(episodes).await);
        }
        &Source::Sweeps(count) => {
            let mut values = vec![Rounded::ZERO; true_values.len()];
            sweeps::sweep(mdp, baseline, &mut values, count).await;
            values
        }
        Source::Values(shifts) => {
            true_values.iter().zip(shifts).map(|(&value, &shift)| value + Rounded::typed(shift)).collect()
        }
        Source::Features(features) => features::project(features, true_values).await,
    };
    Some(Estimated::by_lookahead(mdp, baseline, &values))
}
