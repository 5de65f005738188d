//! Checked models and policies, by index.
//!
//! A *state* is an index below [`Model::state_count`]. A *pair* is one action of one state; the pairs of a state are
//! consecutive, so action values are flat arrays indexed by pair.

mod build;
mod index;
mod policy;
mod rows;

pub use index::{ByPair, ByState, IdRange, PairId, StateId};
pub use policy::{Choice, Policy};
pub(crate) use rows::{Row, Rows};

use crate::error::{quoted, refusal};
use crate::scenario::{ByAction, Name, Named, Number};
use crate::solve::{Mesh, Plan};
use crate::{Result, Rounded};
use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

/// The states, actions and outcomes of a finite MDP. Every action's probabilities sum to 1.
#[derive(Debug)]
pub struct Model {
    /// The states, then the terminals.
    names: Vec<Name>,
    index: HashMap<Name, StateId>,
    first_pair: Vec<u32>,
    pair_state: ByPair<StateId>,
    actions: ByPair<Name>,
    first_outcome: Vec<u32>,
    outcomes: Vec<Outcome>,
    rows: Rows,
    roundoff: f64,
    plan: OnceLock<Plan>,
    mesh: OnceLock<Option<Mesh>>,
    arrivals: OnceLock<ByState<Vec<PairId>>>,
}

/// One thing that can follow an action.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Outcome {
    /// A state or a named terminal, or `None` for an end without a name.
    pub next: Option<StateId>,
    pub probability: f64,
    pub reward: f64,
}

/// The discount, with its complement kept apart so that no digits are lost near 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Discount {
    pub gamma: f64,
    pub complement: f64,
}

/// A model with its discount and start.
#[derive(Clone, Debug)]
pub struct Mdp {
    pub model: Arc<Model>,
    pub discount: Discount,
    /// States and their positive probabilities. A start in a terminal is left out.
    pub start: Arc<[(StateId, f64)]>,
}

impl Model {
    pub fn state_count(&self) -> usize {
        self.first_pair.len() - 1
    }

    pub fn pair_count(&self) -> usize {
        self.actions.len()
    }

    pub fn outcome_count(&self) -> usize {
        self.outcomes.len()
    }

    pub fn states(&self) -> IdRange<StateId> {
        IdRange::new(0..self.state_count())
    }

    /// The pairs of every state, in order.
    pub fn all_pairs(&self) -> IdRange<PairId> {
        IdRange::new(0..self.pair_count())
    }

    /// The named terminals.
    pub fn terminals(&self) -> IdRange<StateId> {
        IdRange::new(self.state_count()..self.names.len())
    }

    /// Whether `state` is a named terminal, which has no actions and no entry in a [`ByState`].
    pub fn is_terminal(&self, state: StateId) -> bool {
        state.index() >= self.state_count()
    }

    /// `value` for every state.
    pub fn per_state<T: Clone>(&self, value: T) -> ByState<T> {
        vec![value; self.state_count()].into()
    }

    /// `value` for every pair.
    pub fn per_pair<T: Clone>(&self, value: T) -> ByPair<T> {
        vec![value; self.pair_count()].into()
    }

    /// The names of the states, then those of the terminals.
    pub fn names(&self) -> &[Name] {
        &self.names
    }

    pub fn name(&self, state: StateId) -> &Name {
        &self.names[state.index()]
    }

    #[inline]
    pub fn pairs(&self, state: StateId) -> IdRange<PairId> {
        IdRange::new(self.first_pair[state.index()] as usize..self.first_pair[state.index() + 1] as usize)
    }

    pub fn state_of(&self, pair: PairId) -> StateId {
        self.pair_state[pair]
    }

    pub fn action(&self, pair: PairId) -> &Name {
        &self.actions[pair]
    }

    /// The outcomes of positive probability, in the order written.
    pub fn outcomes(&self, pair: PairId) -> &[Outcome] {
        &self.outcomes[self.first_outcome[pair.index()] as usize..self.first_outcome[pair.index() + 1] as usize]
    }

    /// The expected reward of an action.
    pub fn reward(&self, pair: PairId) -> f64 {
        self.row(pair).reward.value
    }

    /// The state or the terminal of this name.
    pub fn find(&self, name: &str) -> Option<StateId> {
        self.index.get(name).copied()
    }

    /// # Errors
    /// If no state has this name.
    pub fn find_state(&self, name: &str) -> Result<StateId> {
        match self.find(name) {
            Some(state) if !self.is_terminal(state) => Ok(state),
            Some(_) => {
                Err(refusal!(UnknownName, "{} is terminal, so it has no actions and its value is 0.", quoted(name)))
            }
            None => Err(refusal!(UnknownName, "There is no state {}.", quoted(name))),
        }
    }

    /// # Errors
    /// If `state` has no such action.
    pub fn find_pair(&self, state: StateId, action: &str) -> Result<PairId> {
        let found = self.pairs(state).find(|&pair| *self.actions[pair] == *action);
        found.ok_or_else(|| {
            refusal!(UnknownName, "State {} has no action {}.", quoted(self.name(state)), quoted(action))
        })
    }

    /// Writes one number a pair by name, leaving out the zeros.
    pub fn by_action(&self, numbers: &ByPair<f64>) -> ByAction {
        let entries = |state| -> Named<Number> {
            let pairs = self.pairs(state).filter(|&pair| numbers[pair] != 0.0);
            pairs.map(|pair| (self.action(pair).clone(), Number::clamped(numbers[pair]))).collect()
        };
        let states = self.states().map(|state| (self.name(state).clone(), entries(state)));
        states.filter(|(_, entries)| !entries.is_empty()).collect()
    }

    #[inline(always)]
    pub(crate) fn row(&self, pair: PairId) -> Row<'_> {
        self.rows.get(pair.index())
    }

    /// Whether two pairs lead to the same states with the same chances and expected reward.
    pub(crate) fn are_alike(&self, pair: PairId, other: PairId) -> bool {
        pair == other || self.row(pair) == self.row(other)
    }

    /// `value` with the rounding error that a solve on a model of this size may add to it.
    pub(crate) fn rounded(&self, value: f64) -> Rounded {
        Rounded { value, error: self.roundoff * value.abs() }
    }

    /// The elimination order, found at first use.
    pub(crate) fn plan(&self) -> &Plan {
        self.plan.get_or_init(|| {
            Plan::new(self.state_count(), &|state, link| {
                for pair in self.pairs(StateId::new(state)) {
                    self.row(pair).next.iter().for_each(|next| link(next.index()));
                }
            })
        })
    }

    /// The pattern for eliminating several policies at once, if that suits this model.
    pub(crate) fn mesh(&self) -> Option<&Mesh> {
        self.mesh.get_or_init(|| Mesh::new(self)).as_ref()
    }

    /// The pairs that can lead to `state`.
    pub(crate) fn arrivals(&self, state: StateId) -> impl Iterator<Item = PairId> + '_ {
        let all = self.arrivals.get_or_init(|| {
            let mut arrivals = self.per_state(Vec::new());
            for pair in self.all_pairs() {
                self.row(pair).next.iter().for_each(|&next| arrivals[next].push(pair));
            }
            arrivals
        });
        all[state].iter().copied()
    }
}

impl Discount {
    /// # Errors
    /// If `gamma` is not from 0 to 1.
    pub fn new(gamma: &Number) -> Result<Self> {
        if (0.0..=1.0).contains(&gamma.value()) {
            Ok(Self { gamma: gamma.value(), complement: gamma.complement() })
        } else {
            Err(refusal!(OutOfRange, "The discount gamma must be from 0 to 1, not {gamma}."))
        }
    }

    pub fn is_one(self) -> bool {
        self.complement == 0.0
    }
}

impl Mdp {
    /// For each state, whether some policy can reach it from the start.
    pub fn reachable(&self) -> ByState<bool> {
        let mut reached = self.model.per_state(false);
        let mut frontier: Vec<StateId> = self.start.iter().map(|&(state, _)| state).collect();
        while let Some(state) = frontier.pop() {
            if !reached[state] {
                reached[state] = true;
                let successors = self.model.pairs(state).flat_map(|pair| self.model.row(pair).entries());
                frontier.extend(successors.map(|(next, _)| next).filter(|&next| !reached[next]));
            }
        }
        reached
    }

    /// The return from the start, given each state's value.
    pub fn start_value(&self, values: &ByState<Rounded>) -> Rounded {
        self.start.iter().map(|&(state, share)| values[state] * share).sum::<Rounded>().cleaned()
    }

    /// The value of taking `pair` once and then receiving `values`.
    #[inline]
    pub fn lookahead(&self, pair: PairId, values: &ByState<Rounded>) -> Rounded {
        self.model.row(pair).lookahead(self.discount.gamma, values)
    }

    /// The value of following `policy` for one step and then receiving `values`.
    pub fn backup(&self, policy: &Policy, values: &ByState<Rounded>) -> ByState<Rounded> {
        let backup = |choice: &Choice| {
            let value: Rounded = choice.shares().map(|(pair, share)| self.lookahead(pair, values) * share).sum();
            // Unlike a solve, repeated backups gather rounding error at every step.
            Rounded { error: value.error + 2.0 * f64::EPSILON * value.value.abs(), ..value }
        };
        policy.iter().map(backup).collect()
    }

    /// [`Mdp::lookahead`] for every pair.
    pub fn action_values(&self, values: &ByState<Rounded>) -> ByPair<Rounded> {
        self.model.all_pairs().map(|pair| self.lookahead(pair, values).cleaned()).collect()
    }
}

impl PartialEq for Mdp {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.model, &other.model) && self.discount == other.discount && self.start == other.start
    }
}

/// Whether `probability` is below 0 by more than rounding leaves of 1 minus a sum. Otherwise it counts as 0.
pub fn is_negative(probability: f64) -> bool {
    probability < -1e-12
}

/// The total of `probabilities`, by which the caller divides them.
pub(crate) fn checked_total(probabilities: impl Iterator<Item = f64> + Clone) -> Result<f64> {
    if let Some(negative) = probabilities.clone().find(|&probability| is_negative(probability)) {
        return Err(refusal!(Distribution, "A probability cannot be negative, and one is {negative}."));
    }
    let total: f64 = probabilities.map(|probability| probability.max(0.0)).sum();
    // The slack keeps 3 × 0.333333, which is 1e-6 short on paper, on the accepted side.
    if (total - 1.0).abs() <= 1e-6 + 1e-12 {
        Ok(total)
    } else {
        Err(refusal!(Distribution, "The probabilities sum to {}, not 1.", crate::readable::with_digits(total, 9)))
    }
}
