//! The best or the worst policy among the allowed actions, by policy iteration.
//!
//! At discount 1 this needs a model with no endless gain and, for the best, a finite policy to start from.

use super::Evaluator;
use super::loops::{endless_gain, idle_pairs, way_out};
use crate::Rounded;
use crate::model::{Choice, Mdp, Policy};
use crate::work::pause;
use std::collections::VecDeque;

/// Rounds of plain improvement before gains are also passed back along the arrivals.
const PLAIN_ROUNDS: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Sense {
    Worst,
    Best,
}

impl Sense {
    fn prefers(self, value: Rounded, other: Rounded) -> bool {
        match self {
            Self::Best => value.exceeds(other),
            Self::Worst => other.exceeds(value),
        }
    }
}

/// The extreme policy of a set of actions that can grow.
pub(crate) struct Extreme<'m> {
    evaluator: Evaluator<'m>,
    sense: Sense,
    allowed: Vec<bool>,
    /// The pair that each state takes.
    pub pairs: Vec<usize>,
    pub values: Vec<Rounded>,
    settled: bool,
    /// Pairs have been allowed since the first solve, so each policy is now close to the last.
    growing: bool,
}

impl<'m> Extreme<'m> {
    /// Starts from `pairs`, which must be allowed. Call [`Extreme::settle`] before reading the values.
    pub fn new(mdp: &'m Mdp, sense: Sense, allowed: Vec<bool>, pairs: Vec<usize>) -> Self {
        Self {
            evaluator: Evaluator::new(mdp),
            sense,
            allowed,
            pairs,
            values: Vec::new(),
            settled: false,
            growing: false,
        }
    }

    /// Allows one more pair to a settled extreme, which stays settled unless the pair can matter.
    pub fn allow(&mut self, pair: usize) {
        let mdp = self.evaluator.mdp;
        let state = mdp.model.state_of(pair);
        let (value, present) = (mdp.lookahead(pair, &self.values), self.values[state]);
        (self.allowed[pair], self.growing) = (true, true);
        if self.sense.prefers(value, present) {
            self.pairs[state] = pair;
            self.settled = false;
        } else if mdp.discount.is_one() && mdp.model.reward(pair) == 0.0 && !self.sense.prefers(present, value) {
            self.settled &= !self.sense.prefers(Rounded::ZERO, present);
        }
    }

    /// Iterates to the extreme. Returns false if it was there already.
    pub async fn settle(&mut self) -> bool {
        // Each round gains more than rounding error, so none repeats. The cap only makes that plain.
        for round in 0..1000 + 10 * self.allowed.len() {
            if self.settled {
                return round > 0;
            }
            self.values = if self.growing {
                self.evaluator.values_in_series(&self.pairs).to_vec()
            } else {
                self.evaluator.values_of(&mut |chain, state| chain.take(state, self.pairs[state]))
            };
            self.settled = !self.improve(round >= PLAIN_ROUNDS) && !self.enter_idle_loops();
            pause().await;
        }
        true
    }

    /// Moves `state` to its preferred action. Returns whether it switched, and the value of what it now takes.
    #[inline]
    fn improve_state(&mut self, state: usize, mut value: Rounded) -> (bool, Rounded) {
        let (mdp, before) = (self.evaluator.mdp, self.pairs[state]);
        for pair in mdp.model.pairs(state).filter(|&pair| self.allowed[pair] && pair != before) {
            let candidate = mdp.lookahead(pair, &self.values);
            if self.sense.prefers(candidate, value) {
                (self.pairs[state], value) = (pair, candidate);
            }
        }
        (self.pairs[state] != before, value)
    }

    /// One greedy step. With `spread`, a gain at the end of a long corridor crosses it in this round, not one state a
    /// round; the values are then only estimates until the next evaluation.
    fn improve(&mut self, spread: bool) -> bool {
        let mdp = self.evaluator.mdp;
        let switched = mdp.model.states().filter(|&state| self.improve_state(state, self.values[state]).0);
        let mut queue: VecDeque<usize> = switched.collect();
        let changed = !queue.is_empty();
        if spread && changed {
            let mut queued = vec![false; self.pairs.len()];
            queue.iter().for_each(|&state| queued[state] = true);
            while let Some(state) = queue.pop_front() {
                let (_, value) = self.improve_state(state, mdp.lookahead(self.pairs[state], &self.values));
                if self.sense.prefers(value, self.values[state]) {
                    self.values[state] = value;
                    let earlier = mdp.model.arrivals(state).map(|pair| mdp.model.state_of(pair));
                    queue.extend(earlier.filter(|&earlier| !std::mem::replace(&mut queued[earlier], true)));
                }
            }
        }
        changed
    }

    /// At discount 1, idling for ever is worth 0, although no single switch towards it gains anything.
    fn enter_idle_loops(&mut self) -> bool {
        let Mdp { model, discount, .. } = self.evaluator.mdp;
        let would_gain = |state: usize| self.sense.prefers(Rounded::ZERO, self.values[state]);
        if !discount.is_one() || !model.states().any(would_gain) {
            return false;
        }
        let idle = idle_pairs(model, |pair| self.allowed[pair] && would_gain(model.state_of(pair)));
        self.pairs.iter_mut().zip(&idle).for_each(|(pair, idle)| *pair = idle.unwrap_or(*pair));
        idle.iter().any(Option::is_some)
    }
}

/// An optimal policy and its values.
#[derive(Clone, Debug)]
pub struct Optimum {
    /// Each state's first optimal action, unless at discount 1 those would loop short of the optimum.
    pub policy: Policy,
    pub values: Vec<Rounded>,
}

/// The optimum, or `None` at discount 1 when there is an [`endless_gain`].
pub async fn optimum(mdp: &Mdp) -> Option<Optimum> {
    let model = &*mdp.model;
    if mdp.discount.is_one() && endless_gain(model).is_some() {
        return None;
    }
    let mut best = Extreme::new(mdp, Sense::Best, vec![true; model.pair_count()], way_out(model));
    best.settle().await;
    let Extreme { mut evaluator, pairs, values, .. } = best;
    let first_optimal = |state: usize| {
        let first = model.pairs(state).find(|&pair| !values[state].exceeds(mdp.lookahead(pair, &values)));
        Choice::One(first.unwrap_or(pairs[state]))
    };
    let mut policy: Policy = model.states().map(first_optimal).collect();
    if mdp.discount.is_one() && values.iter().zip(evaluator.values(&policy)).any(|(best, first)| best.exceeds(first)) {
        policy = pairs.into_iter().map(Choice::One).collect();
    }
    Some(Optimum { policy, values })
}
