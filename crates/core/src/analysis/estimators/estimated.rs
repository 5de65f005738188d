//! What an estimator gives.

use crate::Rounded;
use crate::analysis::{Baseline, Estimates};
use crate::model::{ByState, Mdp};

/// An estimator's action values.
pub(in crate::analysis) struct Estimated {
    pub q: Estimates,
    /// The errors, where the estimator knows them better than by subtracting the true values.
    pub(super) errors: Option<Estimates>,
    /// The largest error in V, if `q` is a lookahead on an estimate of V.
    pub value_error: Option<f64>,
}

impl Estimated {
    /// From an estimate of Q.
    pub(super) fn of_q(q: Estimates) -> Self {
        Self { q, errors: None, value_error: None }
    }

    /// From an estimate of V, by looking one step ahead.
    pub(super) fn by_lookahead(mdp: &Mdp, baseline: &Baseline, values: &ByState<Rounded>) -> Self {
        let errors =
            values.iter().zip(&baseline.reference.values).map(|(&estimate, &value)| (estimate - value).clean().abs());
        let largest = errors.fold(0.0, f64::max);
        let q = if largest == 0.0 { baseline.exact_estimates() } else { Estimates::plain(mdp.action_values(values)) };
        Self { q, errors: None, value_error: Some(largest) }
    }

    /// The estimates less the true values.
    pub fn errors(&self, baseline: &Baseline) -> Estimates {
        self.errors.clone().unwrap_or_else(|| self.q.plus(&baseline.exact_estimates(), -1.0))
    }
}
