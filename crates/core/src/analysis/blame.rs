//! Which states are dangerous, and which did the damage.

use super::{Audit, Baseline, Judged};
use crate::Ordered;
use crate::Rounded;
use crate::model::{ByState, Choice, Mdp, PairId, StateId};
use crate::solve::{Evaluator, visits};
use crate::work::pause;
use serde::{Deserialize, Serialize};
use std::collections::HashSet;

/// The flips that are evaluated exactly, after all are ranked by visits times disadvantage.
const CANDIDATES: usize = 200;

/// A state's most dangerous flip, taken alone.
///
/// # Examples
/// ```
/// use flippoint_core::example::{self, LEFT};
///
/// let danger = &example::audit().blocking().dangers()[0];
/// assert_eq!((danger.pair, danger.margin, danger.loss), (LEFT, 0.5, 1.0));
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Danger {
    /// The action that its state would flip to.
    pub pair: PairId,
    /// The error that can cause it.
    pub margin: f64,
    /// What the exact-greedy return would lose.
    pub loss: f64,
}

/// One state's part in the change of return.
///
/// # Examples
/// ```
/// use flippoint_core::example;
///
/// let term = &example::audit().blocking().step().account.terms[0];
/// assert_eq!((term.visits, term.advantage), (1.0, -0.5));
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Term {
    /// The state.
    pub state: StateId,
    /// Discounted visits under the noisy policy.
    pub visits: f64,
    /// What its noisy choice gains over the reference, for one step.
    pub advantage: f64,
    /// Visits times advantage.
    pub amount: f64,
}

/// A flipped state's part in the exact-greedy return less the noisy one.
///
/// # Examples
/// ```
/// use flippoint_core::example;
///
/// let flip = &example::audit().blocking().step().account.flips[0];
/// assert_eq!((flip.state, flip.loss), (example::DOOR, 1.0));
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FlipLoss {
    /// The state.
    pub state: StateId,
    /// Whether the noisy policy ever goes there.
    pub is_visited: bool,
    /// Its visits, times what its choice loses if the exact-greedy policy is followed afterwards. It is negative for a
    /// lucky flip, and NaN where a loop that never ends leaves it undefined.
    pub loss: f64,
}

/// The noisy return less the reference's, state by state.
///
/// # Examples
/// ```
/// use flippoint_core::example;
///
/// let account = example::audit().blocking().step().account;
/// let sum: f64 = account.terms.iter().map(|term| term.amount).sum();
/// assert_eq!(sum + account.endless, account.change);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Account {
    /// Those that are not 0, the largest in size first.
    pub terms: Vec<Term>,
    /// What is left for loops that are never left, at discount 1.
    pub endless: f64,
    /// The whole change: the terms' amounts plus `endless`.
    pub change: f64,
    /// Every state whose choice is not truly best: those that are visited first, and the costliest first.
    pub flips: Vec<FlipLoss>,
    /// The state that tells most about the step: the costliest flip, or with none the largest gain.
    pub telling: Option<Term>,
}

impl Audit {
    /// The states whose flip alone would lose some of the exact-greedy return, by loss for each unit of error.
    pub async fn dangers(&self) -> Vec<Danger> {
        let mdp = self.mdp();
        let baseline = self.baseline().await;
        let exact = self.exact().await;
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
        candidates.sort_by_cached_key(|danger| Ordered(rank(danger)));
        candidates.truncate(CANDIDATES);
        let mut evaluator = Evaluator::new(mdp);
        let mut policy = exact.policy.clone();
        for danger in &mut candidates {
            let state = mdp.model.state_of(danger.pair);
            policy[state] = Choice::One(danger.pair);
            let flipped = evaluator.start_value(&policy);
            danger.loss = if exact.start.exceeds(flipped) { exact.start.value - flipped.value } else { 0.0 };
            policy[state] = exact.policy[state].clone();
            pause().await;
        }
        candidates.retain(|danger| danger.loss > 0.0);
        candidates.sort_by_cached_key(|danger| Ordered(danger.margin));
        candidates.sort_by_cached_key(|danger| Ordered(rank(danger)));
        let mut listed = HashSet::new();
        candidates.retain(|danger| listed.insert(mdp.model.state_of(danger.pair)));
        candidates
    }
}

impl Account {
    /// Splits the change from the reference to `new`. This is an accounting, not the effect of undoing one flip.
    pub(super) fn new(mdp: &Mdp, baseline: &Baseline, exact: &Judged, new: &Judged) -> Self {
        let visits = visits(mdp, &new.policy);
        let term = |state: StateId| {
            let advantage = baseline.advantage(state, &new.policy[state]);
            Term { state, visits: visits[state], advantage, amount: visits[state] * advantage }
        };
        let mut terms: Vec<Term> = mdp.model.states().map(term).filter(|term| term.amount.is_normal()).collect();
        terms.sort_by_cached_key(|term| Ordered(-term.amount.abs()));
        let change = new.change;
        let counted: Rounded =
            terms.iter().map(|term| Rounded { value: term.amount, error: 1e-9 * term.amount.abs() }).sum();
        let endless = if visits.contains(&f64::INFINITY) { (change - counted).clean() } else { 0.0 };
        let flips = flip_losses(mdp, baseline, exact, new, &visits);
        let telling = flips.first().map(|flip| flip.state).or_else(|| largest_gain(baseline, new, &visits)).map(term);
        Self { terms, endless, change: change.clean(), flips, telling }
    }
}

fn flip_losses(mdp: &Mdp, baseline: &Baseline, exact: &Judged, new: &Judged, visits: &ByState<f64>) -> Vec<FlipLoss> {
    let flip_loss = |(state, choice): (StateId, &Choice)| {
        let after: Rounded = choice.shares().map(|(pair, share)| mdp.lookahead(pair, &exact.values) * share).sum();
        let is_visited = visits[state] > 0.0;
        let loss = if is_visited { visits[state] * (exact.values[state] - after).clean() } else { 0.0 };
        FlipLoss { state, is_visited, loss }
    };
    let mut flips: Vec<FlipLoss> =
        new.policy.iter_enumerated().filter(|(_, choice)| baseline.is_flip(choice)).map(flip_loss).collect();
    let cost = |flip: &FlipLoss| if flip.loss.is_nan() { f64::INFINITY } else { flip.loss };
    flips.sort_by_cached_key(|flip| (!flip.is_visited, Ordered(-cost(flip))));
    flips
}

/// The first of the states that gain most, among those that leave the reference's choice. Visited states come first.
fn largest_gain(baseline: &Baseline, new: &Judged, visits: &ByState<f64>) -> Option<StateId> {
    let importance = |state: StateId| {
        // Neither factor may be 0 or infinite, or the other would count for nothing.
        let gain = visits[state].clamp(1e-100, 1e100) * baseline.advantage(state, &new.policy[state]).max(1e-100);
        (visits[state] > 0.0, gain)
    };
    let changed = new.policy.keys().filter(|&state| new.policy[state] != baseline.reference.policy[state]);
    changed.reduce(|most, state| if importance(state) > importance(most) { state } else { most })
}
