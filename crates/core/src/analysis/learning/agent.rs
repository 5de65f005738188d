//! The agents that learn from sampled episodes. Saved links depend on the exact draws, so the tests freeze them.
//!
//! A run has one stream. An episode draws its start and then its first action. A step draws its outcome, then for
//! Double Q the table to update, and then the next action.

use super::starts::Starts;
use super::table::QTable;
use crate::model::{Mdp, PairId, Sampler, StateId};
use crate::random::{Purpose, Stream};
use crate::scenario::{Agent, Learning};

/// One run of an agent.
pub(super) struct Learner<'m> {
    mdp: &'m Mdp,
    sampler: &'m Sampler,
    agent: Agent,
    alpha: f64,
    epsilon: f64,
    /// ε as a share of 2³².
    exploring_below: u64,
    max_steps: u32,
    starts: Starts<'m>,
    stream: Stream,
    /// The table that it acts on. For Double Q that is the mean of its two.
    table: QTable,
    double: Option<[QTable; 2]>,
    pub episodes: u32,
    pub steps: u64,
}

/// `value` moved a share `alpha` of the way to `target`.
#[inline(always)]
fn towards(value: f64, target: f64, alpha: f64) -> f64 {
    value + alpha * (target - value)
}

impl<'m> Learner<'m> {
    pub fn new(mdp: &'m Mdp, learning: &Learning, agent: Agent, run: u32) -> Self {
        let (table, epsilon) = (QTable::new(&mdp.model, learning.initial.value()), learning.epsilon.value());
        Self {
            mdp,
            sampler: mdp.model.sampler(),
            agent,
            alpha: learning.alpha.value(),
            epsilon,
            exploring_below: (epsilon * 2f64.powi(32)) as u64,
            max_steps: learning.max_steps,
            starts: Starts::new(&mdp.start),
            stream: Stream::new(learning.seed, Purpose::Learning).branch(run.into()),
            double: (agent == Agent::DoubleQ).then(|| [table.clone(), table.clone()]),
            table,
            episodes: 0,
            steps: 0,
        }
    }

    pub fn values(&self) -> &[f64] {
        self.table.values()
    }

    /// Learns until it has had `episodes` in all, or has taken about this many more `steps`.
    pub fn learn(&mut self, episodes: u32, steps: u64) {
        let mut left = steps;
        while self.episodes < episodes && left > 0 {
            let taken = self.episode();
            (self.episodes, self.steps) = (self.episodes + 1, self.steps + u64::from(taken));
            left = left.saturating_sub(u64::from(taken) + 1);
        }
    }

    /// Returns the number of steps.
    #[inline(never)]
    fn episode(&mut self) -> u32 {
        // A copy stays in registers.
        let mut stream = self.stream;
        let steps =
            if let Some(start) = self.starts.at(stream.uniform()) { self.episode_from(start, &mut stream) } else { 0 };
        self.stream = stream;
        steps
    }

    #[inline(always)]
    fn episode_from(&mut self, mut state: StateId, stream: &mut Stream) -> u32 {
        let (sampler, gamma) = (self.sampler, self.mdp.discount.gamma);
        let mut pair = self.act(state, stream);
        for step in 1..=self.max_steps {
            let outcome = sampler.outcome(pair, stream.bits());
            let (next, mut next_pair) = (outcome.next, None);
            if let Some(tables) = &mut self.double {
                let (coin, tie) = stream.halves();
                let [first, second] = tables;
                let (own, other) = if coin % 2 == 0 { (first, second) } else { (second, first) };
                let ahead = if let Some(next) = next { other.value(own.best(next, tie)) } else { 0.0 };
                own.set(state, pair, towards(own.value(pair), outcome.reward + gamma * ahead, self.alpha));
                self.table.set(state, pair, (own.value(pair) + other.value(pair)) / 2.0);
            } else {
                let ahead = match (next, self.agent) {
                    (None, _) => 0.0,
                    (Some(next), Agent::Sarsa) => self.table.value(*next_pair.insert(self.act(next, stream))),
                    (Some(next), Agent::ExpectedSarsa) => {
                        towards(self.table.highest(next), self.table.mean(next), self.epsilon)
                    }
                    (Some(next), _) => self.table.highest(next),
                };
                self.table.set(
                    state,
                    pair,
                    towards(self.table.value(pair), outcome.reward + gamma * ahead, self.alpha),
                );
            }
            let Some(next) = next else { return step };
            state = next;
            pair = if let Some(drawn) = next_pair { drawn } else { self.act(next, stream) };
        }
        self.max_steps
    }

    /// The ε-greedy action.
    #[inline(always)]
    fn act(&self, state: StateId, stream: &mut Stream) -> PairId {
        let (chance, choice) = stream.halves();
        if u64::from(chance) < self.exploring_below {
            self.table.any(state, choice)
        } else {
            self.table.best(state, choice)
        }
    }
}
