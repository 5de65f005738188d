//! A policy with its true values, and what follows from them alone.

use super::Estimates;
use super::greedy::{break_tie, highest};
use crate::Rounded;
use crate::model::{Choice, Model, Policy};
use crate::scenario::TieRule;
use crate::solve::Evaluator;
use serde::{Deserialize, Serialize};

/// A policy, its true value in each state, and its true return from the start.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Evaluated {
    pub policy: Policy,
    pub values: Vec<Rounded>,
    pub start: Rounded,
}

impl Evaluated {
    pub fn new(evaluator: &mut Evaluator, policy: Policy) -> Self {
        let values = evaluator.values(&policy);
        Self { start: evaluator.mdp.start_value(&values), policy, values }
    }
}

/// The reference with its true action values.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Baseline {
    pub reference: Evaluated,
    /// By pair.
    pub q: Vec<Rounded>,
    /// How far each pair is below its state's best. Exactly 0 for a tie.
    pub gaps: Vec<Rounded>,
    /// The states from the smallest safety margin to the largest, then those that cannot flip.
    pub closest_calls: Vec<usize>,
    natural_error: f64,
}

impl Baseline {
    pub fn new(evaluator: &mut Evaluator, policy: Policy) -> Self {
        let reference = Evaluated::new(evaluator, policy);
        let (model, q) = (&evaluator.mdp.model, evaluator.mdp.action_values(&reference.values));
        let mut gaps = Vec::with_capacity(q.len());
        for state in model.states() {
            let best = highest(model.pairs(state).map(|pair| q[pair]));
            gaps.extend(model.pairs(state).map(|pair| (best - q[pair]).cleaned()));
        }
        let mut real_gaps: Vec<f64> = gaps.iter().map(|gap| gap.value).filter(|&gap| gap > 0.0).collect();
        crate::order::sort_by_key(&mut real_gaps, |&gap| gap);
        let largest_value = q.iter().map(|q| q.value.abs() / 10.0).fold(0.0, f64::max);
        let natural_error = real_gaps.get(real_gaps.len() / 2).copied().unwrap_or(if largest_value > 0.0 {
            largest_value
        } else {
            1.0
        });
        let baseline = Self { reference, q, gaps, closest_calls: Vec::new(), natural_error };
        let margins: Vec<f64> =
            model.states().map(|state| baseline.safety_margin(model, state).unwrap_or(f64::INFINITY)).collect();
        Self { closest_calls: crate::order::ascending(&margins), ..baseline }
    }

    /// Whether `pair` is truly best in its state, alone or tied.
    pub fn is_best(&self, pair: usize) -> bool {
        self.gaps[pair].value == 0.0
    }

    /// Whether `choice` takes an action that is not truly best.
    pub fn is_flip(&self, choice: &Choice) -> bool {
        choice.pairs().any(|pair| !self.is_best(pair))
    }

    /// The error in every entry that can make `pair` greedy: half its gap, since two errors add.
    pub fn margin(&self, pair: usize) -> f64 {
        self.gaps[pair].value / 2.0
    }

    /// The error below which `state` cannot flip, or `None` if all its actions are best.
    pub fn safety_margin(&self, model: &Model, state: usize) -> Option<f64> {
        model.pairs(state).filter(|&pair| !self.is_best(pair)).map(|pair| self.margin(pair)).reduce(f64::min)
    }

    /// What `choice` gains over the reference at `state`, for one step. The theorem's premise is that it is not negative.
    pub fn advantage(&self, state: usize, choice: &Choice) -> f64 {
        (choice.mean(&self.q) - self.reference.values[state]).clean()
    }

    /// The size of error at which things happen in this model: a typical gap, or failing that a typical value.
    pub fn natural_error(&self) -> f64 {
        self.natural_error
    }

    /// Estimates without any error.
    pub fn exact_estimates(&self) -> Estimates {
        Estimates(self.q.clone())
    }

    /// A table's estimates. A state that it leaves out has no error.
    pub(super) fn table_estimates(&self, table: &[Option<f64>]) -> Estimates {
        Estimates(table.iter().zip(&self.q).map(|(estimate, &q)| estimate.map_or(q, Rounded::typed)).collect())
    }

    /// The policy that is greedy on `estimates`.
    pub fn greedy(&self, model: &Model, estimates: &Estimates, rule: TieRule) -> Policy {
        let mut tied = Vec::new();
        let choose = |state| {
            tied.clear();
            tied.extend(estimates.best(model, state));
            break_tie(&tied, rule, &self.reference.policy[state])
        };
        model.states().map(choose).collect()
    }
}
