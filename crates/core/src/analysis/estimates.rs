//! What the agent takes the action values to be.

use super::Baseline;
use super::estimators::Estimated;
use super::greedy::highest;
use crate::Rounded;
use crate::model::Model;
use serde::{Deserialize, Serialize};

/// An estimate for each pair. These choose a policy, and no function that judges one accepts them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Estimates(pub(super) Vec<Rounded>);

impl Estimates {
    pub fn of(&self, pair: usize) -> f64 {
        self.0[pair].clean()
    }

    /// The pairs of `state` that are tied for the highest estimate.
    pub fn best<'a>(&'a self, model: &Model, state: usize) -> impl Iterator<Item = usize> + 'a {
        let best = highest(model.pairs(state).map(|pair| self.0[pair]));
        model.pairs(state).filter(move |&pair| !best.exceeds(self.0[pair]))
    }
}

/// The error D at scale 1.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Direction {
    /// By pair.
    pub errors: Vec<Rounded>,
    /// The magnitude at scale 1.
    pub largest: f64,
    /// The largest error in V, if the whole error comes from looking ahead on an estimate of V.
    pub value_error: Option<f64>,
    /// An estimator's Q + D, kept because adding D back to Q would lose the small entries of a user's table.
    #[serde(skip)]
    target: Option<Vec<Rounded>>,
}

impl Direction {
    pub(super) fn new(baseline: &Baseline, estimated: Option<&Estimated>, shifts: &[f64]) -> Self {
        let typed = shifts.iter().map(|&shift| Rounded::typed(shift));
        let (errors, target): (Vec<Rounded>, _) = match estimated {
            None => (typed.collect(), None),
            Some(estimated) => {
                let target: Vec<Rounded> = estimated.q.iter().zip(typed).map(|(&q, shift)| q + shift).collect();
                (target.iter().zip(&baseline.q).map(|(&target, &q)| (target - q).cleaned()).collect(), Some(target))
            }
        };
        let value_error =
            estimated.and_then(|estimated| estimated.value_error).filter(|_| shifts.iter().all(|&shift| shift == 0.0));
        Self { largest: errors.iter().map(|error| error.value.abs()).fold(0.0, f64::max), errors, value_error, target }
    }

    /// Q + `scale`·D.
    pub(super) fn estimates(&self, baseline: &Baseline, scale: f64) -> Estimates {
        match &self.target {
            Some(target) if scale == 1.0 => Estimates(target.clone()),
            _ => Estimates(baseline.q.iter().zip(&self.errors).map(|(&q, &error)| q + error * scale).collect()),
        }
    }
}
