//! The best or the worst policy among the allowed actions, by policy iteration.
//!
//! At discount 1 this needs a model with no endless gain and, for the best, a finite policy to start from.

use super::Evaluator;
use super::doubt::Visits;
use super::loops::idle_pairs;
use super::ranking::{Care, Ranking, hides_gaps};
use super::sweep::Sweeps;
use crate::Rounded;
use crate::model::{ByPair, ByState, Choice, Mdp, PairId, Policy, StateId};
use crate::work::pause;
use std::collections::VecDeque;

/// Rounds of plain improvement before gains are also passed back along the arrivals.
const PLAIN_ROUNDS: usize = 2;
/// On a model of this size, the first rounds end in sweeps.
const FEWEST_STATES_TO_SWEEP: usize = 400;
const SWEEPING_ROUNDS: usize = 12;
/// Rounds that may follow gains which are likely but not certain. They are few, since such rounds could cycle.
const LIKELY_ROUNDS: usize = 6;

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

    /// `advantage`, positive if it leads towards the extreme.
    fn gain(self, advantage: Rounded) -> Rounded {
        match self {
            Self::Best => advantage,
            Self::Worst => -advantage,
        }
    }
}

/// The extreme policy of a set of actions that can grow.
pub(crate) struct Extreme<'m> {
    evaluator: Evaluator<'m>,
    sense: Sense,
    care: Care,
    allowed: ByPair<bool>,
    /// The pair that each state takes.
    pub pairs: ByState<PairId>,
    /// The values of `pairs`, in floats.
    pub values: ByState<Rounded>,
    /// The allowed pairs that the latest round could not tell from their state's own, with what each seemed to gain.
    ties: Vec<(PairId, Rounded)>,
    settled: bool,
    /// Pairs have been allowed since the first solve, so each policy is now close to the last.
    growing: bool,
}

impl<'m> Extreme<'m> {
    /// Starts from `pairs`, which must be allowed. Call [`Extreme::settle`] before reading the values.
    pub fn new(mdp: &'m Mdp, sense: Sense, allowed: ByPair<bool>, pairs: ByState<PairId>) -> Self {
        Self {
            evaluator: Evaluator::in_series(mdp),
            sense,
            care: Care::Returns,
            allowed,
            pairs,
            values: ByState::new(),
            ties: Vec::new(),
            settled: false,
            growing: false,
        }
    }

    /// Starts from `pairs` wherever they are allowed. At discount 1 the mixture could loop, so there it does nothing.
    pub fn start_near(&mut self, pairs: &ByState<PairId>) {
        let is_safe = !self.evaluator.mdp.discount.is_one();
        for (own, &pair) in self.pairs.iter_mut().zip(pairs).filter(|(_, pair)| is_safe && self.allowed[**pair]) {
            *own = pair;
        }
    }

    /// From now on, also follows gains that are too small to move the return.
    pub fn take_care_of_choices(&mut self) {
        self.care = Care::Choices;
        self.settled = false;
    }

    pub fn policy(&self) -> Policy {
        self.pairs.iter().map(|&pair| Choice::One(pair)).collect()
    }

    /// The return of a settled extreme.
    pub fn start_value(&mut self) -> Rounded {
        let rough = self.evaluator.mdp.start_value(&self.values);
        if self.evaluator.mdp.is_blurred(rough) { self.evaluator.start_value(&self.policy()) } else { rough }
    }

    /// Allows one more pair to a settled extreme, which stays settled unless the pair can matter.
    pub fn allow(&mut self, pair: PairId) {
        let mdp = self.evaluator.mdp;
        let state = mdp.model.state_of(pair);
        let value = mdp.lookahead(pair, &self.values);
        let present = self.values[state];
        self.allowed[pair] = true;
        self.growing = true;
        if self.sense.prefers(value, present) {
            self.pairs[state] = pair;
            self.settled = false;
        } else if !self.sense.prefers(present, value) {
            let may_idle =
                mdp.discount.is_one() && mdp.model.reward(pair) == 0.0 && self.sense.prefers(Rounded::ZERO, present);
            self.settled &= !may_idle && !self.could_add_up(&[(pair, self.sense.gain(value - present))]);
        }
    }

    /// Iterates to the extreme. Returns false if it was there already.
    pub async fn settle(&mut self) -> bool {
        let (mdp, mut in_series) = (self.evaluator.mdp, self.growing);
        let is_worth_sweeping = !in_series && !mdp.discount.is_one() && self.pairs.len() >= FEWEST_STATES_TO_SWEEP;
        let mut likely_rounds = 0;
        // Each round gains more than rounding error, so none repeats. The cap only makes that plain.
        for round in 0..1000 + 10 * self.allowed.len() {
            if self.settled {
                return round > 0;
            }
            self.values = if in_series {
                self.evaluator.values_in_series(&self.pairs).clone()
            } else {
                self.evaluator.values_of(&mut |chain, state| chain.take(state, self.pairs[state]))
            };
            let sweeps = is_worth_sweeping && round < SWEEPING_ROUNDS;
            if self.improve(round >= PLAIN_ROUNDS && !sweeps) || self.enter_idle_loops() {
                if sweeps {
                    Sweeps { mdp, sense: self.sense, allowed: &self.allowed, pairs: &mut self.pairs }.run(&self.values);
                }
            } else if !self.is_in_doubt() {
                self.settled = true;
            } else if likely_rounds < LIKELY_ROUNDS && self.take_likely_gains() {
                likely_rounds += 1;
            } else if in_series {
                // A solve from nothing has tighter bounds, and costs far less than higher precision.
                in_series = false;
            } else {
                self.settled = !self.improve_precisely();
            }
            pause().await;
        }
        true
    }

    /// Moves `state` to its preferred action. Returns whether it switched, and the value of what it now takes.
    #[inline]
    fn improve_state(&mut self, state: StateId, mut value: Rounded) -> (bool, Rounded) {
        let mdp = self.evaluator.mdp;
        let before = self.pairs[state];
        for pair in mdp.model.pairs(state).filter(|&pair| self.allowed[pair] && pair != before) {
            let candidate = mdp.lookahead(pair, &self.values);
            if self.sense.prefers(candidate, value) {
                self.pairs[state] = pair;
                value = candidate;
            } else if !self.sense.prefers(value, candidate) && !mdp.model.are_alike(pair, before) {
                self.ties.push((pair, self.sense.gain(candidate - value)));
            }
        }
        (self.pairs[state] != before, value)
    }

    /// One greedy step. With `spread`, a gain at the end of a long corridor crosses it in this round, not one state a
    /// round; the values are then only estimates until the next evaluation.
    fn improve(&mut self, spread: bool) -> bool {
        let mdp = self.evaluator.mdp;
        self.ties.clear();
        let mut queue = VecDeque::new();
        for state in mdp.model.states() {
            let (switched, _) = self.improve_state(state, self.values[state]);
            if switched {
                queue.push_back(state);
            }
        }
        let changed = !queue.is_empty();
        if spread && changed {
            let mut queued = mdp.model.per_state(false);
            for &state in &queue {
                queued[state] = true;
            }
            while let Some(state) = queue.pop_front() {
                let (_, value) = self.improve_state(state, mdp.lookahead(self.pairs[state], &self.values));
                if self.sense.prefers(value, self.values[state]) {
                    self.values[state] = value;
                    for earlier in mdp.model.arrivals(state).map(|pair| mdp.model.state_of(pair)) {
                        if !queued[earlier] {
                            queued[earlier] = true;
                            queue.push_back(earlier);
                        }
                    }
                }
            }
        }
        changed
    }

    fn could_add_up(&self, ties: &[(PairId, Rounded)]) -> bool {
        let mdp = self.evaluator.mdp;
        let start = mdp.start_value(&self.values).value;
        // An infinite return says nothing of how large the finite values are.
        let least_size = if start.is_finite() { start.abs() } else { 0.0 };
        let visits = Visits::near(mdp, &self.values);
        ties.iter().any(|&(pair, gain)| {
            visits.could_add_up(mdp, gain, self.values[mdp.model.state_of(pair)].value.abs().max(least_size))
        })
    }

    /// Whether the ties that ended the iteration in floats need a closer look.
    fn is_in_doubt(&self) -> bool {
        let hides_gains = || {
            let ranking = Ranking::in_floats(self.evaluator.mdp, &self.policy(), &self.values);
            hides_gaps(self.evaluator.mdp, ranking.advantages.iter().copied())
        };
        !self.ties.is_empty() && (self.could_add_up(&self.ties) || self.care == Care::Choices && hides_gains())
    }

    /// Takes the tied pairs that could matter and probably gain. Returns whether there were any.
    fn take_likely_gains(&mut self) -> bool {
        let mdp = self.evaluator.mdp;
        // At discount 1, a switch that gains nothing can close a loop.
        if mdp.discount.is_one() {
            return false;
        }
        self.ties.retain(|&(_, gain)| mdp.is_likely_gain(gain));
        if !self.could_add_up(&self.ties) {
            return false;
        }
        for &(pair, _) in &self.ties {
            self.pairs[mdp.model.state_of(pair)] = pair;
        }
        true
    }

    /// One greedy step in higher precision. Returns whether any state switched.
    fn improve_precisely(&mut self) -> bool {
        let mdp = self.evaluator.mdp;
        let policy = self.policy();
        let depth = Visits::near(mdp, &self.values).depth(self.care == Care::Choices);
        let ranking = Ranking::in_floats(mdp, &policy, &self.values).refined(mdp, &policy, &self.values, depth);
        let mut switched = false;
        for state in mdp.model.states() {
            let mut most = Rounded::ZERO;
            for pair in mdp.model.pairs(state).filter(|&pair| self.allowed[pair]) {
                if self.sense.prefers(ranking.advantages[pair], most) {
                    self.pairs[state] = pair;
                    most = ranking.advantages[pair];
                    switched = true;
                }
            }
        }
        switched
    }

    /// At discount 1, idling for ever is worth 0, although no single switch towards it gains anything.
    fn enter_idle_loops(&mut self) -> bool {
        let Mdp { model, discount, .. } = self.evaluator.mdp;
        let would_gain = |state: StateId| self.sense.prefers(Rounded::ZERO, self.values[state]);
        if !discount.is_one() || !model.states().any(would_gain) {
            return false;
        }
        let idle = idle_pairs(model, |pair| self.allowed[pair] && would_gain(model.state_of(pair)));
        for (pair, idle) in self.pairs.iter_mut().zip(&idle) {
            *pair = idle.unwrap_or(*pair);
        }
        idle.iter().any(Option::is_some)
    }
}
