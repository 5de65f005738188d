//! Which states are dangerous, and which did the damage.

use super::{Audit, Baseline, Judged};
use crate::Rounded;
use crate::model::{Choice, Mdp, PairId, StateId};
use crate::solve::{Evaluator, visits};
use crate::work::pause;
use serde::{Deserialize, Serialize};

/// The flips that are evaluated exactly, after all are ranked by visits times disadvantage.
const CANDIDATES: usize = 200;

/// A state's most dangerous flip, taken alone.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Danger {
    pub pair: PairId,
    /// The error that can cause it.
    pub margin: f64,
    /// What the exact-greedy return would lose.
    pub loss: f64,
}

/// One state's part in the change of return.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Term {
    pub state: StateId,
    /// Discounted visits under the noisy policy.
    pub visits: f64,
    pub advantage: f64,
    /// Visits times advantage.
    pub amount: f64,
}

/// The noisy return less the reference's, state by state.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Account {
    /// Those that are not 0, the largest in size first.
    pub terms: Vec<Term>,
    /// What is left for loops that are never left, at discount 1.
    pub endless: f64,
    pub change: f64,
    /// The state that tells most about the step: the costliest flip, or with none the largest gain.
    pub telling: Option<Term>,
}

impl Audit {
    /// The states whose flip alone would lose some of the exact-greedy return, by loss for each unit of error.
    pub async fn dangers(&self) -> Vec<Danger> {
        let (mdp, baseline, exact) = (self.mdp(), self.baseline().await, self.exact().await);
        let visits = visits(mdp, &exact.policy);
        // A tie flips at the smallest error, so any loss there outranks every other.
        let tiny = baseline.natural_error() * 1e-30;
        let rank = |danger: &Danger| -danger.loss / danger.margin.max(tiny);
        let mut candidates = Vec::new();
        for state in mdp.model.states().filter(|&state| visits[state] > 0.0) {
            for pair in mdp.model.pairs(state).filter(|&pair| exact.policy[state] != Choice::One(pair)) {
                let disadvantage = (exact.values[state] - mdp.lookahead(pair, &exact.values)).clean();
                // At discount 1 a flip that costs nothing for one step can close a loop.
                if disadvantage > 0.0 || mdp.discount.is_one() {
                    let loss = if disadvantage > 0.0 { visits[state] * disadvantage } else { 0.0 };
                    candidates.push(Danger { pair, margin: baseline.margin(pair), loss });
                }
            }
        }
        candidates.sort_by(|a, b| rank(a).total_cmp(&rank(b)));
        candidates.truncate(CANDIDATES);
        let (mut evaluator, mut policy) = (Evaluator::new(mdp), exact.policy.clone());
        for danger in &mut candidates {
            let state = mdp.model.state_of(danger.pair);
            policy[state] = Choice::One(danger.pair);
            let flipped = evaluator.start_value(&policy);
            danger.loss = if exact.start.exceeds(flipped) { exact.start.value - flipped.value } else { 0.0 };
            policy[state] = exact.policy[state].clone();
            pause().await;
        }
        candidates.retain(|danger| danger.loss > 0.0);
        candidates.sort_by(|a, b| a.margin.total_cmp(&b.margin));
        candidates.sort_by(|a, b| rank(a).total_cmp(&rank(b)));
        let mut listed = mdp.model.per_state(false);
        candidates.retain(|danger| !std::mem::replace(&mut listed[mdp.model.state_of(danger.pair)], true));
        candidates
    }
}

impl Account {
    /// Splits the change from the reference to `new`. This is an accounting, not the effect of undoing one flip.
    pub(super) fn new(mdp: &Mdp, baseline: &Baseline, new: &Judged) -> Self {
        let visits = visits(mdp, &new.policy);
        let term = |state: StateId| {
            let advantage = baseline.advantage(state, &new.policy[state]);
            Term { state, visits: visits[state], advantage, amount: visits[state] * advantage }
        };
        let mut terms: Vec<Term> = mdp.model.states().map(term).filter(|term| term.amount.is_normal()).collect();
        terms.sort_by(|a, b| b.amount.abs().total_cmp(&a.amount.abs()));
        let change = new.change;
        let counted: Rounded =
            terms.iter().map(|term| Rounded { value: term.amount, error: 1e-9 * term.amount.abs() }).sum();
        let endless = if visits.contains(&f64::INFINITY) { (change - counted).clean() } else { 0.0 };

        let importance = |state: StateId| {
            let choice = &new.policy[state];
            let stake =
                if baseline.is_flip(choice) { choice.mean(&baseline.gaps).value } else { term(state).advantage };
            (baseline.is_flip(choice), visits[state] > 0.0, visits[state].clamp(1e-100, 1e100) * stake.max(1e-100))
        };
        let notable = |&state: &StateId| {
            new.policy[state] != baseline.reference.policy[state] || baseline.is_flip(&new.policy[state])
        };
        let ranked = mdp.model.states().filter(notable).map(|state| (state, importance(state)));
        let telling =
            ranked.reduce(|most, next| if next.1 > most.1 { next } else { most }).map(|(state, _)| term(state));
        Self { terms, endless, change: change.clean(), telling }
    }
}
