//! How a new policy compares with the reference.
//!
//! Two values that tie in floats can still be told apart: their difference is the value of the new policy when each
//! step earns its advantage, and that sum is accurate to its own size.

use super::Baseline;
use crate::model::{ByPair, ByState, Mdp, PairId, Policy, StateId};
use crate::rounded::UNDERFLOW;
use crate::scenario::Goal;
use crate::solve::{Changes, Evaluator, Payoffs, Precision, Solved, precise_changes};
use crate::{Rounded, Verdict};
use serde::{Deserialize, Serialize};

/// Up to this many outcomes, higher precision is quick enough to be spent on every state's verdict at every step.
const FEW_OUTCOMES: usize = 5000;

/// A policy with its true values, and how they differ from the reference's.
///
/// # Examples
/// ```
/// use flippoint_core::{Verdict, example};
///
/// let exact = example::audit().blocking().step().exact;
/// assert_eq!((exact.start.value, exact.change.value, exact.verdict), (1.0, 0.5, Verdict::Better));
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Judged {
    /// Each state's choice.
    pub policy: Policy,
    /// The true value of each state.
    pub values: ByState<Rounded>,
    /// The true return from the start.
    pub start: Rounded,
    /// Each state's value less its reference value.
    pub changes: ByState<Rounded>,
    /// The return less the reference's.
    pub change: Rounded,
    /// The return against the reference's.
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

impl Changes {
    fn is_unsure_in_a_state(&self) -> bool {
        self.states.iter().any(|change| change.is_unsure_zero())
    }

    fn map(self, convert: fn(Rounded) -> Rounded) -> Self {
        Self { states: self.states.into_iter().map(convert).collect(), start: convert(self.start) }
    }
}

impl Baseline {
    /// Evaluates `policy`, and compares it with the reference.
    ///
    /// # Examples
    /// ```
    /// use flippoint_core::{Verdict, example, model::Choice, solve::Evaluator};
    ///
    /// let audit = example::audit();
    /// let mut evaluator = Evaluator::new(audit.problem().mdp());
    /// let policy = vec![Choice::One(example::LEFT)].into();
    /// assert_eq!(audit.blocking().baseline().judge(&mut evaluator, policy).verdict, Verdict::Worse);
    /// ```
    pub fn judge(&self, evaluator: &mut Evaluator, policy: Policy) -> Judged {
        self.compare(evaluator, policy, evaluator.mdp.model.outcome_count() <= FEW_OUTCOMES)
    }

    /// Whether `policy` brings `goal` about.
    pub(super) fn is_reached_by(&self, evaluator: &mut Evaluator, policy: Policy, goal: Goal) -> bool {
        self.is_reached(goal, &self.compare(evaluator, policy, goal == Goal::StateWorse))
    }

    /// Unless `every_state` must be settled, one that needs higher precision is left as too close to call.
    fn compare(&self, evaluator: &mut Evaluator, policy: Policy, every_state: bool) -> Judged {
        let mdp = evaluator.mdp;
        let values = evaluator.values(&policy);
        let start = evaluator.sharpened_start(&policy, mdp.start_value(&values));
        let new = Solved { policy: &policy, values: &values };
        let mut changes = self.changes_in_floats(mdp, new, start);
        // Where the advantages cancel too, that is a tie, unless the model is known to hold differences below rounding.
        if self.precision == Precision::High {
            changes = self.changes_in_high_precision(mdp, new, changes, every_state);
        }
        let verdict = match self.precision {
            Precision::Insufficient => Verdict::TooClose,
            Precision::Float | Precision::High => verdict_of(changes.start),
        };
        Judged { policy, values, start, changes: changes.states, change: changes.start, verdict }
    }

    /// By subtraction, or where that leaves nothing, by summing advantages.
    fn changes_in_floats(&self, mdp: &Mdp, new: Solved, new_start: Rounded) -> Changes {
        let states = new.values.iter().zip(&self.reference.values).map(|(&new, &old)| new - old).collect();
        let subtracted = Changes { states, start: new_start - self.reference.start };
        if !subtracted.start.is_unsure_zero() && !subtracted.is_unsure_in_a_state() {
            return subtracted;
        }
        let sums = self.advantage_sums(mdp, new.policy);
        Changes {
            states: subtracted.states.iter().zip(&sums).map(|(&change, &sum)| tighter(change, sum)).collect(),
            start: tighter(subtracted.start, mdp.start_value(&sums)),
        }
    }

    fn changes_in_high_precision(&self, mdp: &Mdp, new: Solved, rough: Changes, every_state: bool) -> Changes {
        let old = Solved { policy: &self.reference.policy, values: &self.reference.values };
        let is_needed = rough.start.is_unsure_zero() || (every_state && rough.is_unsure_in_a_state());
        if is_needed && let Some(precise) = precise_changes(mdp, old, new, &rough) {
            precise.map(Rounded::or_tie)
        } else {
            rough.map(unsettled)
        }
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
