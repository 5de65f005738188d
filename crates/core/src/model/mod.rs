//! Checked models and policies, by index.
//!
//! A *state* is a [`StateId`]. A *pair*, a [`PairId`], is one action of one state. Values are kept in a [`ByState`] and
//! action values in a [`ByPair`], which only the right kind of index can index.
//!
//! An index belongs to the model that gave it. As with a slice, one that is out of range panics.

mod build;
mod index;
mod mdp;
mod names;
mod policy;
mod probability;
mod rows;
mod sampler;
mod table;

pub use index::{ByPair, ByState, IdRange, PairId, StateId};
pub use mdp::{Discount, Mdp};
pub use policy::{Choice, Policy};
pub(crate) use probability::checked_total;
pub use probability::is_negative;
pub(crate) use rows::{Row, Rows};
pub(crate) use sampler::Sampler;

use crate::Rounded;
use crate::scenario::Name;
use crate::scenario::textbook::Kind;
use crate::solve::{Plan, SharedSparsity, is_tangled};
use std::sync::OnceLock;

/// The states, actions and outcomes of a finite MDP. Every action's probabilities sum to 1.
///
/// # Examples
/// ```
/// use flippoint_core::{example, model::Model};
///
/// let model = Model::new(&example::scenario().world)?;
/// let door = model.find_state("door")?;
/// assert_eq!(model.reward(model.find_pair(door, "right")?), 1.0);
/// # Ok::<(), flippoint_core::Error>(())
/// ```
#[derive(Debug)]
pub struct Model {
    /// The states, then the terminals.
    names: Vec<Name>,
    index: foldhash::HashMap<Name, StateId>,
    first_pair: Vec<u32>,
    pair_state: ByPair<StateId>,
    actions: ByPair<Name>,
    first_outcome: Vec<u32>,
    outcomes: Vec<Outcome>,
    rows: Rows,
    roundoff: f64,
    kind: Option<Kind>,
    is_tangled: OnceLock<bool>,
    plan: OnceLock<Plan>,
    sparsity: OnceLock<Option<SharedSparsity>>,
    arrivals: OnceLock<ByState<Vec<PairId>>>,
    sampler: OnceLock<Sampler>,
}

/// One thing that can follow an action.
///
/// # Examples
/// ```
/// use flippoint_core::{example, model::Outcome};
///
/// let ends = Outcome { next: None, probability: 1.0, reward: 1.0 };
/// assert_eq!(example::problem().model().outcomes(example::RIGHT), [ends]);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Outcome {
    /// A state or a named terminal, or `None` for an end without a name.
    pub next: Option<StateId>,
    /// Its chance, which is positive.
    pub probability: f64,
    /// What it earns.
    pub reward: f64,
}

impl Model {
    /// Which of the named worlds this is, if it is one. That says what the numbers in its names count.
    pub fn kind(&self) -> Option<Kind> {
        self.kind
    }

    /// The number of states that have actions.
    pub fn state_count(&self) -> usize {
        self.first_pair.len() - 1
    }

    /// The number of actions, over all states.
    pub fn pair_count(&self) -> usize {
        self.actions.len()
    }

    /// The number of outcomes, over all pairs.
    pub fn outcome_count(&self) -> usize {
        self.outcomes.len()
    }

    /// The states that have actions, in order.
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

    /// The name of a state or a terminal.
    pub fn name(&self, state: StateId) -> &Name {
        &self.names[state.index()]
    }

    /// The actions of `state`, which must not be a terminal.
    #[inline]
    pub fn pairs(&self, state: StateId) -> IdRange<PairId> {
        IdRange::new(self.first_pair[state.index()] as usize..self.first_pair[state.index() + 1] as usize)
    }

    /// The state in which `pair` is taken.
    pub fn state_of(&self, pair: PairId) -> StateId {
        self.pair_state[pair]
    }

    /// The name of the action of `pair`.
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

    pub(crate) fn is_tangled(&self) -> bool {
        *self.is_tangled.get_or_init(|| is_tangled(self))
    }

    /// The elimination order, found at first use.
    pub(crate) fn plan(&self) -> &Plan {
        self.plan.get_or_init(|| {
            if self.is_tangled() {
                return Plan::tangled(self.state_count());
            }
            let successors = |state| self.pairs(StateId::new(state)).flat_map(|pair| self.row(pair).next);
            Plan::new(self.state_count(), |state| successors(state).map(|next| next.index()))
        })
    }

    /// The pattern for eliminating several policies at once, if that suits this model.
    pub(crate) fn sparsity(&self) -> Option<&SharedSparsity> {
        self.sparsity.get_or_init(|| SharedSparsity::new(self)).as_ref()
    }

    /// The pairs that can lead to `state`.
    pub(crate) fn arrivals(&self, state: StateId) -> impl Iterator<Item = PairId> + '_ {
        let all = self.arrivals.get_or_init(|| {
            let mut arrivals = self.per_state(Vec::new());
            for pair in self.all_pairs() {
                for &next in self.row(pair).next {
                    arrivals[next].push(pair);
                }
            }
            arrivals
        });
        all[state].iter().copied()
    }
}
