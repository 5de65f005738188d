//! The user's own table of estimates.

use crate::analysis::{Baseline, Estimates};
use crate::error::{quoted, refusal};
use crate::model::{ByPair, Model};
use crate::scenario::ByAction;
use crate::{Result, Rounded};

/// An estimate for each pair, or `None` in a state that the table leaves out.
#[derive(Debug)]
pub(crate) struct Table(ByPair<Option<f64>>);

impl Table {
    /// A table may leave a state out, but not some of a state's actions.
    pub fn check(model: &Model, q: &ByAction) -> Result<Self> {
        let mut values = model.per_pair(None);
        for (name, actions) in q {
            let state = model.find_state(name)?;
            for (action, number) in actions {
                values[model.find_pair(state, action)?] = Some(number.value());
            }
            if let Some(pair) = model.pairs(state).find(|&pair| values[pair].is_none()) {
                let action = quoted(model.action(pair));
                return Err(refusal!(Missing, "The table has no value for state {}, action {action}.", quoted(name)));
            }
        }
        Ok(Self(values))
    }

    /// A state that the table leaves out has no error.
    pub fn estimates(&self, baseline: &Baseline) -> Estimates {
        let mut estimates = baseline.exact_estimates();
        for (pair, estimate) in self.0.iter_enumerated() {
            if let Some(estimate) = estimate.map(Rounded::typed) {
                estimates.values[pair] = estimate;
                estimates.scores[pair] = estimate;
            }
        }
        estimates
    }
}
