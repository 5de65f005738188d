//! What the agent takes the action values to be.

use super::Baseline;
use super::estimators::Estimated;
use super::greedy::highest;
use crate::Rounded;
use crate::model::{ByPair, Model, PairId, StateId};
use serde::{Deserialize, Serialize};

/// An estimate for each pair. These choose a policy, and no function that judges one accepts them.
///
/// # Examples
/// ```
/// use flippoint_core::example::{self, LEFT, RIGHT};
///
/// let estimates = example::audit().blocking().step().estimates;
/// assert_eq!([estimates.of(LEFT), estimates.of(RIGHT)], [1.0, 0.0]);
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Estimates {
    pub(super) values: ByPair<Rounded>,
    /// The values less some constant in each state, chosen so that small differences survive. These are compared.
    pub(super) scores: ByPair<Rounded>,
}

impl Estimates {
    /// Estimates that are known only as they stand.
    pub(super) fn plain(values: ByPair<Rounded>) -> Self {
        Self { scores: values.clone(), values }
    }

    /// These plus `factor` times `other`.
    pub(super) fn plus(&self, other: &Self, factor: f64) -> Self {
        let sum = |own: &ByPair<Rounded>, added: &ByPair<Rounded>| {
            own.iter().zip(added).map(|(&own, &added)| own + added * factor).collect()
        };
        Self { values: sum(&self.values, &other.values), scores: sum(&self.scores, &other.scores) }
    }

    /// The estimate of `pair`.
    pub fn of(&self, pair: impl Into<PairId>) -> f64 {
        self.values[pair.into()].clean()
    }

    /// The pairs of `state` that are tied for the highest estimate.
    pub fn best<'a>(&'a self, model: &Model, state: StateId) -> impl Iterator<Item = PairId> + 'a {
        let best = highest(model.pairs(state).map(|pair| self.scores[pair]));
        model.pairs(state).filter(move |&pair| !best.exceeds(self.scores[pair]))
    }
}

/// The error D at scale 1.
///
/// # Examples
/// ```
/// use flippoint_core::example;
///
/// assert_eq!(example::audit().blocking().direction().largest, 1.0);
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Direction {
    pub(super) errors: Estimates,
    /// The estimator's part of `errors`, if there is an estimator.
    pub(super) estimator_errors: Option<ByPair<f64>>,
    /// The magnitude at scale 1.
    pub largest: f64,
    /// The largest error in V, if the whole error comes from looking ahead on an estimate of V.
    pub value_error: Option<f64>,
    /// An estimator's Q + D, kept because adding D back to Q would lose the small entries of a user's table.
    #[serde(skip)]
    target: Option<Estimates>,
}

impl Direction {
    pub(super) fn new(baseline: &Baseline, estimated: Option<&Estimated>, shifts: &ByPair<f64>) -> Self {
        let typed = Estimates::plain(shifts.iter().map(|&shift| Rounded::typed(shift)).collect());
        let own = estimated.map(|estimated| estimated.errors(baseline));
        let errors = match &own {
            Some(own) => own.plus(&typed, 1.0),
            None => typed.clone(),
        };
        Self {
            largest: errors.values.iter().map(|error| error.clean().abs()).fold(0.0, f64::max),
            errors,
            estimator_errors: own.map(|own| own.values.iter().map(|error| error.clean()).collect()),
            value_error: estimated.and_then(|it| it.value_error).filter(|_| shifts.iter().all(|&shift| shift == 0.0)),
            target: estimated.map(|estimated| estimated.q.plus(&typed, 1.0)),
        }
    }

    /// The error of `pair`.
    pub(super) fn error(&self, pair: PairId) -> Rounded {
        self.errors.values[pair].cleaned()
    }

    /// Q + `scale`·D.
    pub(crate) fn estimates(&self, baseline: &Baseline, scale: f64) -> Estimates {
        match &self.target {
            Some(target) if scale == 1.0 => target.clone(),
            _ => baseline.exact_estimates().plus(&self.errors, scale),
        }
    }
}
