//! A model with its discount and start, and the Bellman operators on it.

use super::{ByPair, ByState, Choice, Model, PairId, Policy, StateId};
use crate::error::refusal;
use crate::scenario::Number;
use crate::{Result, Rounded};
use std::sync::Arc;

/// The discount, with its complement kept apart so that no digits are lost near 1.
///
/// # Examples
/// ```
/// use flippoint_core::{model::Discount, scenario::Number};
///
/// assert_eq!(Discount::new(&Number::parse("0.9999")?)?.complement, 1e-4);
/// # Ok::<(), flippoint_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Discount {
    /// γ, from 0 to 1.
    pub gamma: f64,
    /// 1 − γ.
    pub complement: f64,
}

/// A model with its discount and start.
///
/// # Examples
/// ```
/// use flippoint_core::{Rounded, example};
///
/// let problem = example::problem();
/// let zeros = problem.model().per_state(Rounded::ZERO);
/// assert_eq!(problem.mdp().action_values(&zeros)[example::RIGHT].value, 1.0);
/// ```
#[derive(Clone, Debug)]
pub struct Mdp {
    /// The states, actions and outcomes.
    pub model: Arc<Model>,
    /// The discount.
    pub discount: Discount,
    /// States and their positive probabilities. A start in a terminal is left out.
    pub start: Arc<[(StateId, f64)]>,
}

impl Discount {
    /// The discount `gamma`.
    ///
    /// # Errors
    /// If `gamma` is not from 0 to 1.
    pub fn new(gamma: &Number) -> Result<Self> {
        if (0.0..=1.0).contains(&gamma.value()) {
            Ok(Self { gamma: gamma.value(), complement: gamma.complement() })
        } else {
            Err(refusal!(OutOfRange, "The discount gamma must be from 0 to 1, not {gamma}."))
        }
    }

    /// Whether nothing is discounted.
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
