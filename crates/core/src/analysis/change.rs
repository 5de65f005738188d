//! How a new policy compares with the reference.
//!
//! Two values that tie in floats can still be told apart: their difference is the value of the new policy when each
//! step earns its advantage, and that sum is accurate to its own size.

use super::Baseline;
use crate::model::{ByPair, ByState, Mdp, PairId, Policy, StateId};
use crate::rounded::UNDERFLOW;
use crate::scenario::Goal;
use crate::solve::{Evaluator, Payoffs, Precision, precise_changes};
use crate::{Rounded, Verdict};
use serde::{Deserialize, Serialize};

/// Up to this many outcomes, higher precision is quick enough to be spent on every state's verdict at every step.
const FEW_OUTCOMES: usize = 5000;

/// A policy with its true values, and how they differ from the reference's.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Judged {
    pub policy: Policy,
    /// The true value of each state.
    pub values: ByState<Rounded>,
    /// The true return from the start.
    pub start: Rounded,
    /// Each state's value less its reference value.
    pub changes: ByState<Rounded>,
    /// The return less the reference's.
    pub change: Rounded,
    pub verdict: Verdict,
}

impl Judged {
    /// The reference itself, which equals itself everywhere.
    pub(super) fn unchanged(policy: Policy, values: ByState<Rounded>, start: Rounded) -> Self {
        let changes = values.iter().map(|_| Rounded::ZERO).collect();
        Self { policy, values, start, changes, change: Rounded::ZERO, verdict: Verdict::Equal }
    }

    /// The value of `state` against its reference value.
    pub fn verdict_at(&self, state: StateId) -> Verdict {
        verdict_of(self.changes[state])
    }

    /// `Worse` if some state is worse than under the reference, or else `Undefined` if some state is undefined.
    pub fn harm(&self) -> Option<Verdict> {
        [Verdict::Worse, Verdict::Undefined].into_iter().find(|&verdict| self.first_state(verdict).is_some())
    }

    /// The first state that has this verdict.
    pub fn first_state(&self, verdict: Verdict) -> Option<StateId> {
        self.changes.keys().find(|&state| self.verdict_at(state) == verdict)
    }
}

fn verdict_of(change: Rounded) -> Verdict {
    if change.has_underflowed() { Verdict::TooClose } else { change.against(Rounded::ZERO) }
}

/// Marks a change that cannot be told from 0 as too close to call.
fn unsettled(change: Rounded) -> Rounded {
    if change.is_unsure_zero() { Rounded { value: 0.0, error: UNDERFLOW } } else { change }
}

/// The tighter of two bounds on the same figure.
fn tighter(first: Rounded, second: Rounded) -> Rounded {
    if first.is_unsure_zero() && second.error < first.error { second } else { first }
}

impl Baseline {
    /// Evaluates `policy`, and compares it with the reference.
    pub fn judge(&self, evaluator: &mut Evaluator, policy: Policy) -> Judged {
        self.compare(evaluator, policy, evaluator.mdp.model.outcome_count() <= FEW_OUTCOMES)
    }

    /// Whether `policy` brings `goal` about.
    pub(super) fn is_reached_by(&self, evaluator: &mut Evaluator, policy: Policy, goal: Goal) -> bool {
        self.is_reached(goal, &self.compare(evaluator, policy, goal == Goal::StateWorse))
    }

    /// Unless `every_state` must be settled, one that needs higher precision is left as too close to call.
    fn compare(&self, evaluator: &mut Evaluator, policy: Policy, every_state: bool) -> Judged {
        let (mdp, old) = (evaluator.mdp, &self.reference);
        let values = evaluator.values(&policy);
        let start = evaluator.sharpened_start(&policy, mdp.start_value(&values));
        // The start comes last.
        let mut changes: Vec<Rounded> = values.iter().zip(&old.values).map(|(&new, &old)| new - old).collect();
        changes.push(start - old.start);
        if changes.iter().any(|change| change.is_unsure_zero()) {
            let mut sums = self.advantage_sums(mdp, &policy);
            sums.push(mdp.start_value(&sums));
            changes.iter_mut().zip(sums).for_each(|(change, sum)| *change = tighter(*change, sum));
        }
        // Where the advantages cancel too, that is a tie, unless the model is known to hold differences below rounding.
        if self.precision == Precision::High {
            let needed = if every_state { &changes[..] } else { &changes[values.len()..] };
            let is_needed = needed.iter().any(|change| change.is_unsure_zero());
            changes = match is_needed
                .then(|| precise_changes(mdp, (&old.policy, &old.values), (&policy, &values), &changes))
                .flatten()
            {
                Some(precise) => precise.into_iter().map(Rounded::or_tie).collect(),
                None => changes.into_iter().map(unsettled).collect(),
            };
        }
        let change = changes.pop().expect("the start comes last");
        let verdict = if self.precision == Precision::Insufficient { Verdict::TooClose } else { verdict_of(change) };
        Judged { policy, values, start, changes: changes.into(), change, verdict }
    }

    /// For each state, the discounted sum of the advantages that `policy` collects from there.
    fn advantage_sums(&self, mdp: &Mdp, policy: &Policy) -> ByState<Rounded> {
        let of_pair = |pair: PairId| {
            let state = mdp.model.state_of(pair);
            self.advantage_of(state, &policy[state])
        };
        let rewards: ByPair<Rounded> = mdp.model.all_pairs().map(of_pair).collect();
        Evaluator::with_payoffs(mdp, Payoffs { rewards: &rewards, in_loops: &self.lost_values() }).rough_values(policy)
    }

    /// The change in each state's value if it is caught in a loop that earns nothing.
    pub(super) fn lost_values(&self) -> ByState<Rounded> {
        self.reference.values.iter().map(|&value| -value).collect()
    }
}
