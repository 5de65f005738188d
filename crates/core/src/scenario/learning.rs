//! How agents are trained, and what the Learn tab shows of that.

use super::Number;
use crate::format::Strict;
use crate::readable::round_to;
use serde::{Deserialize, Serialize};

/// A rule for learning action values. `docs/mathematics.md` defines each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Agent {
    /// Bootstraps on the highest next value.
    #[default]
    QLearning,
    /// Keeps two tables, and values each one's best next action by the other.
    DoubleQ,
    /// Bootstraps on the next action that it takes.
    Sarsa,
    /// Bootstraps on the mean next value under its own policy.
    ExpectedSarsa,
    /// Samples nothing. It has one run, and an episode is one synchronous sweep.
    ValueIteration,
}

/// The training of an agent.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Learning {
    /// The rule that it learns by.
    pub agent: Agent,
    /// The episodes of each run.
    #[serde(deserialize_with = "Strict::read")]
    pub episodes: u32,
    /// How many times it is trained afresh.
    #[serde(deserialize_with = "Strict::read")]
    pub runs: u32,
    /// How many times in each run its greedy policy is evaluated.
    #[serde(deserialize_with = "Strict::read")]
    pub checkpoints: u32,
    /// The share of the way that a value moves to its target.
    pub alpha: Number,
    /// The chance of a uniformly random action.
    pub epsilon: Number,
    /// What every value starts at.
    pub initial: Number,
    /// The step after which an episode is cut.
    #[serde(deserialize_with = "Strict::read")]
    pub max_steps: u32,
    /// The same seed gives the same runs.
    #[serde(deserialize_with = "Strict::read")]
    pub seed: u64,
}

/// What the Learn tab shows. None of this changes a run.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Learn {
    /// Train the agent although the scenario has checkpoints of its own.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub train: bool,
    /// Another agent to compare, with the same settings and seed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rival: Option<Agent>,
    /// Show the ε-greedy policy that the agent follows, in place of its greedy one.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub followed: bool,
    /// Plot how often the first action is not optimal, in place of how often an update does harm.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub first_action: bool,
    /// The distance from the optimum that counts as settled. `None` is a twentieth of the optimum's size.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub within: Option<Number>,
    /// The chosen run, from 1. `None` is the one with the most harmful update.
    #[serde(deserialize_with = "Strict::read", skip_serializing_if = "Option::is_none")]
    pub run: Option<u32>,
    /// The chosen update, from 1: the one that leaves that checkpoint. `None` is the run's most harmful.
    #[serde(deserialize_with = "Strict::read", skip_serializing_if = "Option::is_none")]
    pub update: Option<u32>,
}

impl Agent {
    /// Every agent.
    pub const ALL: [Self; 5] = [Self::QLearning, Self::DoubleQ, Self::Sarsa, Self::ExpectedSarsa, Self::ValueIteration];
}

impl Learn {
    /// The distance from `optimum` that counts as settled.
    pub fn distance(&self, optimum: f64) -> f64 {
        self.within.as_ref().map_or_else(|| round_to(optimum.abs() / 20.0, 2), Number::value)
    }
}

impl Learning {
    /// The episodes before each checkpoint: ⌊k · episodes / K⌋ for k from 1 to K.
    pub fn schedule(&self) -> impl Iterator<Item = u32> + use<> {
        let (episodes, checkpoints) = (u64::from(self.episodes), u64::from(self.checkpoints));
        (1..=checkpoints).map(move |number| (number * episodes / checkpoints) as u32)
    }
}

impl Default for Learning {
    fn default() -> Self {
        let tenth = Number::clamped(0.1);
        Self {
            agent: Agent::default(),
            episodes: 500,
            runs: 30,
            checkpoints: 50,
            alpha: tenth.clone(),
            epsilon: tenth,
            initial: 0.into(),
            max_steps: 1000,
            seed: 1,
        }
    }
}
