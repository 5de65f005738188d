//! A lookahead on the true state values, each with an error of the user's choosing.

use super::Estimated;
use crate::analysis::{Baseline, Estimates};
use crate::model::{ByState, Mdp, Model, PairId};
use crate::scenario::{Named, Number};
use crate::{Result, Rounded};

#[derive(Debug)]
pub(crate) struct ValueErrors(ByState<f64>);

impl ValueErrors {
    /// A state that is left out has no error.
    pub(super) fn check(model: &Model, named: &Named<Number>) -> Result<Self> {
        let mut errors = model.per_state(0.0);
        for (name, error) in named {
            errors[model.find_state(name)?] = error.value();
        }
        Ok(Self(errors))
    }

    /// Looks ahead on the errors alone, so that a small one is not lost in a large value.
    pub(super) fn estimate(&self, mdp: &Mdp, baseline: &Baseline) -> Estimated {
        let error = |pair: PairId| -> Rounded {
            let entries = mdp.model.row(pair).entries();
            entries.map(|(next, chance)| mdp.model.rounded(self.0[next]) * (mdp.discount.gamma * chance)).sum()
        };
        let errors = Estimates::plain(mdp.model.all_pairs().map(error).collect());
        let largest = self.0.iter().map(|error| error.abs()).fold(0.0, f64::max);
        Estimated { q: baseline.exact_estimates().plus(&errors, 1.0), errors: Some(errors), value_error: Some(largest) }
    }
}
