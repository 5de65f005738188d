//! The user's own table of estimates.

use crate::analysis::{Baseline, Estimates};
use crate::error::{quoted, refusal};
use crate::model::{ByPair, Choice, Model};
use crate::readable::near_tidy;
use crate::scenario::{ByAction, Number, Reference};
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

impl Model {
    /// The ε-greedy policy of the table `q`, as a reference. In a state that the table leaves out it is uniform.
    ///
    /// # Errors
    /// If `epsilon` is not from 0 to 1, or the table has a name that the model lacks.
    pub fn epsilon_greedy_reference(&self, q: &ByAction, epsilon: &Number) -> Result<Reference> {
        if !(0.0..=1.0).contains(&epsilon.value()) {
            return Err(refusal!(OutOfRange, "The exploration ε must be from 0 to 1, not {epsilon}."));
        }
        let estimates = Estimates::plain(self.by_pair(q)?.into_iter().map(Rounded::typed).collect());
        // The reader sees these shares, so 0.05 + 0.9 should not be 0.9500000000000001.
        let tidied = |choice: &Choice| {
            Choice::weighted(choice.shares().map(|(pair, share)| (pair, near_tidy(share).unwrap_or(share))))
        };
        Ok(self.reference_of(&estimates.epsilon_greedy(self, epsilon.value()).iter().map(tidied).collect()))
    }
}
