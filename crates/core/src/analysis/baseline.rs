//! A policy with its true values, and what follows from them alone.

use super::greedy::break_tie;
use super::{Estimates, Judged};
use crate::Ordered;
use crate::Rounded;
use crate::model::{ByPair, ByState, Choice, Mdp, Model, PairId, Policy, StateId};
use crate::scenario::TieRule;
use crate::solve::{Care, Evaluator, Precision, Ranking, Visits};
use serde::{Deserialize, Serialize};

/// The reference with its true action values.
///
/// # Examples
/// ```
/// use flippoint_core::example::{self, LEFT, RIGHT};
///
/// let audit = example::audit();
/// let baseline = audit.blocking().baseline();
/// assert_eq!(baseline.q[RIGHT].value, 1.0);
/// assert!(baseline.is_best(RIGHT));
/// assert_eq!(baseline.margin(LEFT), 0.5);
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Baseline {
    /// The reference and its values. It is judged against itself, so its changes are 0.
    pub reference: Judged,
    /// The reference's true action values.
    pub q: ByPair<Rounded>,
    /// How far each pair is below its state's best. Exactly 0 for a tie.
    pub gaps: ByPair<Rounded>,
    /// How far each pair is above its state's value. Exactly 0 for a tie.
    pub(super) advantages: ByPair<Rounded>,
    /// How the gaps were found.
    pub precision: Precision,
    /// The states from the smallest safety margin to the largest, then those that cannot flip.
    pub closest_calls: Vec<StateId>,
    natural_error: f64,
}

impl Baseline {
    pub(super) fn new(evaluator: &mut Evaluator, policy: Policy, care: Care) -> Self {
        let mdp = evaluator.mdp;
        let rough = evaluator.rough_values(&policy);
        let Ranking { q, gaps, advantages, precision } = Ranking::new(mdp, &policy, &rough, care);
        let values = evaluator.sharpened(&policy, &rough).unwrap_or(rough);
        let start = evaluator.sharpened_start(&policy, mdp.start_value(&values));
        let model = &mdp.model;
        let reference = Judged::unchanged(policy, values, start);
        let q: ByPair<Rounded> = q.into_iter().map(Rounded::cleaned).collect();
        let gaps: ByPair<Rounded> = gaps.into_iter().map(Rounded::or_tie).collect();
        let advantages = advantages.into_iter().map(Rounded::or_tie).collect();
        let natural_error = natural_error(&q, &gaps);
        let baseline = Self { reference, q, gaps, advantages, precision, closest_calls: Vec::new(), natural_error };
        let margins: ByState<f64> =
            model.states().map(|state| baseline.safety_margin(model, state).unwrap_or(f64::INFINITY)).collect();
        let mut closest_calls: Vec<StateId> = model.states().collect();
        closest_calls.sort_by_cached_key(|&state| Ordered(margins[state]));
        Self { closest_calls, ..baseline }
    }

    /// The same with each small gap right to its own size, as the magnitudes of a curve or a band must be.
    /// `None` if they are already. Ties stay as they were decided.
    pub(super) fn with_sharp_gaps(&self, mdp: &Mdp) -> Option<Self> {
        if self.precision != Precision::Float || !self.gaps.iter().any(|&gap| mdp.is_blurred_gap(gap)) {
            return None;
        }
        let policy = &self.reference.policy;
        let values = Evaluator::new(mdp).rough_values(policy);
        let depth = Visits::near(mdp, &values).depth(false);
        let sharp = Ranking::in_floats(mdp, policy, &values).refined(mdp, policy, &values, depth).gaps;
        let gaps = self.gaps.iter().zip(sharp).map(|(&gap, sharp)| if gap == Rounded::ZERO { gap } else { sharp });
        Some(Self { gaps: gaps.collect(), ..self.clone() })
    }

    /// Whether `pair` is truly best in its state, alone or tied.
    pub fn is_best(&self, pair: PairId) -> bool {
        self.gaps[pair].value == 0.0
    }

    /// Whether `choice` takes an action that is not truly best.
    pub fn is_flip(&self, choice: &Choice) -> bool {
        choice.pairs().any(|pair| !self.is_best(pair))
    }

    /// The error in every entry that can make `pair` greedy: half its gap, since two errors add.
    pub fn margin(&self, pair: PairId) -> f64 {
        self.gaps[pair].value / 2.0
    }

    /// The error beyond which every pair can be made greedy. It is 0 if every action is best.
    pub fn widest_margin(&self) -> f64 {
        self.gaps.keys().map(|pair| self.margin(pair)).fold(0.0, f64::max)
    }

    /// The pairs of `state` that are truly best. There is at least one.
    pub fn best<'a>(&'a self, model: &Model, state: StateId) -> impl Iterator<Item = PairId> + use<'a> {
        model.pairs(state).filter(|&pair| self.is_best(pair))
    }

    /// The error below which `state` cannot flip, or `None` if all its actions are best.
    pub fn safety_margin(&self, model: &Model, state: StateId) -> Option<f64> {
        model.pairs(state).filter(|&pair| !self.is_best(pair)).map(|pair| self.margin(pair)).reduce(f64::min)
    }

    /// What `choice` gains over the reference at `state`, for one step. The theorem's premise is that it is not negative.
    pub fn advantage(&self, state: StateId, choice: &Choice) -> f64 {
        self.advantage_of(state, choice).value
    }

    pub(super) fn advantage_of(&self, state: StateId, choice: &Choice) -> Rounded {
        if *choice == self.reference.policy[state] { Rounded::ZERO } else { choice.mean(&self.advantages).or_tie() }
    }

    /// The size of error at which things happen in this model: a typical gap, or failing that a typical value.
    pub fn natural_error(&self) -> f64 {
        self.natural_error
    }

    /// Estimates without any error.
    pub fn exact_estimates(&self) -> Estimates {
        Estimates { values: self.q.clone(), scores: self.gaps.iter().map(|&gap| -gap).collect() }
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

/// The median of the gaps that are not ties, or else a tenth of the largest value, or else 1.
fn natural_error(q: &ByPair<Rounded>, gaps: &ByPair<Rounded>) -> f64 {
    let mut real_gaps: Vec<f64> = gaps.iter().map(|gap| gap.value).filter(|&gap| gap > 0.0).collect();
    real_gaps.sort_by_cached_key(|&value| Ordered(value));
    if let Some(&median) = real_gaps.get(real_gaps.len() / 2) {
        return median;
    }
    let tenth = q.iter().map(|q| q.value.abs() / 10.0).fold(0.0, f64::max);
    if tenth > 0.0 { tenth } else { 1.0 }
}
