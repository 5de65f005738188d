//! What each state does.

use super::{ByPair, ByState, Model, PairId};
use crate::Rounded;
use crate::scenario::{Number, Pick, Reference};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// One state's action, or its mixture of actions.
///
/// # Examples
/// ```
/// use flippoint_core::{example::{LEFT, RIGHT}, model::Choice};
///
/// let mixed = Choice::weighted([(RIGHT, 0.75), (LEFT, 0.25)]);
/// assert!(mixed.shares().eq([(LEFT, 0.25), (RIGHT, 0.75)]));
/// assert_eq!(Choice::weighted([(LEFT, 0.0), (RIGHT, 1.0)]), Choice::One(RIGHT));
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Choice {
    /// A pair.
    One(PairId),
    /// Two or more pairs, ascending, with positive shares that sum to 1.
    Mix(Arc<[(PairId, f64)]>),
}

/// A choice for every state.
pub type Policy = ByState<Choice>;

impl Choice {
    /// The choice with these shares, which must sum to 1. Shares of the same pair add up.
    pub fn weighted(shares: impl IntoIterator<Item = (PairId, f64)>) -> Self {
        let mut merged: Vec<(PairId, f64)> = Vec::new();
        for (pair, share) in shares.into_iter().filter(|&(_, share)| share > 0.0) {
            let place = merged.partition_point(|entry| entry.0 < pair);
            match merged.get_mut(place).filter(|entry| entry.0 == pair) {
                Some(entry) => entry.1 += share,
                None => merged.insert(place, (pair, share)),
            }
        }
        if let [(pair, _)] = merged[..] { Self::One(pair) } else { Self::Mix(merged.into()) }
    }

    /// Each of `pairs` equally often.
    pub fn even(pairs: impl ExactSizeIterator<Item = PairId>) -> Self {
        let share = 1.0 / pairs.len() as f64;
        Self::weighted(pairs.map(|pair| (pair, share)))
    }

    /// The pairs taken, with their probabilities.
    pub fn shares(&self) -> impl Iterator<Item = (PairId, f64)> + Clone + '_ {
        let (one, mix) = match self {
            Self::One(pair) => (Some((*pair, 1.0)), &[][..]),
            Self::Mix(shares) => (None, &shares[..]),
        };
        one.into_iter().chain(mix.iter().copied())
    }

    /// The pairs taken, ascending.
    pub fn pairs(&self) -> impl Iterator<Item = PairId> + '_ {
        self.shares().map(|(pair, _)| pair)
    }

    /// Whether `pair` is ever taken.
    pub fn takes(&self, pair: PairId) -> bool {
        self.pairs().any(|taken| taken == pair)
    }

    /// The average of `action_values` under this choice.
    pub fn mean(&self, action_values: &ByPair<Rounded>) -> Rounded {
        self.shares().map(|(pair, share)| action_values[pair] * share).sum()
    }

    /// The choice by name, as a scenario writes it.
    pub fn named(&self, model: &Model) -> Pick {
        let number = |share| Number::simple_fraction(share).unwrap_or(Number::clamped(share));
        match self {
            Self::One(pair) => Pick::One(model.action(*pair).clone()),
            Self::Mix(_) => {
                Pick::Mix(self.shares().map(|(pair, share)| (model.action(pair).clone(), number(share))).collect())
            }
        }
    }
}

impl Model {
    /// `policy` by name, as a scenario's reference.
    pub fn reference_of(&self, policy: &Policy) -> Reference {
        Reference::Given(Arc::new(
            self.names().iter().cloned().zip(policy.iter().map(|choice| choice.named(self))).collect(),
        ))
    }
}
