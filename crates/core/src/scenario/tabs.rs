//! The tabs and parts of the page that a scenario names, and the settings of its noise, proof and iteration.

use super::{Name, Number};
use crate::format::{Strict, names, present};
use serde::{Deserialize, Serialize};

/// Independent Gaussian noise on every action value.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Noise {
    /// The standard deviation, if one has been chosen. [`Noise::sigma`] gives the one in force.
    #[serde(deserialize_with = "present", skip_serializing_if = "Option::is_none")]
    pub sigma: Option<Number>,
    /// How many draws are made where the odds must be sampled.
    #[serde(deserialize_with = "Strict::read")]
    pub trials: u32,
    /// The same seed gives the same draws.
    #[serde(deserialize_with = "Strict::read")]
    pub seed: u64,
}

/// A partial step from the reference towards the noisy-greedy policy.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Cautious {
    /// The share, from 0 to 1, that a state moves to the noisy choice.
    pub alpha: Number,
    /// By how much that choice's estimate must beat the reference's.
    pub margin: Number,
    /// The states that may move. `None` is every state.
    #[serde(deserialize_with = "names", skip_serializing_if = "Option::is_none")]
    pub only: Option<Vec<Name>>,
}

/// Which policy the improvement theorem's proof is shown for, and how far it is unrolled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Why {
    /// The policy that is compared with the reference, if one has been chosen. [`Why::policy`] gives the one in force.
    #[serde(deserialize_with = "present", skip_serializing_if = "Option::is_none")]
    pub policy: Option<NewPolicy>,
    /// For how many steps it is followed before the reference takes over.
    #[serde(deserialize_with = "Strict::read")]
    pub steps: u32,
}

/// A policy that a greedy step leads to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum NewPolicy {
    /// Greedy on the estimates.
    #[default]
    Noisy,
    /// Greedy on the true action values.
    Exact,
}

/// How policy iteration is run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Iterate {
    /// Draw new noise at each iteration, in place of the estimator and the perturbation.
    pub fresh_noise: bool,
    /// Leave the present action whenever another ties with it.
    pub switch_on_ties: bool,
}

/// The tabs of the page.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Tab {
    /// One error, and what it does.
    #[default]
    Perturb,
    /// The odds under random errors.
    Noise,
    /// Training runs.
    Learn,
    /// The proof of the improvement theorem.
    Why,
    /// Policy iteration.
    Iterate,
    /// The editor of the world.
    Model,
}

/// A part of the page that an embedded figure, or a step of a course, can do without.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Panel {
    /// The bar with the page's name.
    Header,
    /// The title and the notes.
    Notes,
    /// The picture of the model.
    Graph,
    /// The discount, the reference, the tie rule and the estimator.
    Settings,
    /// A slider for each action.
    Sliders,
    /// The plot of one state's estimates against the magnitude.
    Estimates,
    /// The finder, and the buttons on a plot.
    Tools,
    /// The range of returns over all errors.
    Band,
    /// The bound on the loss.
    Bound,
    /// How much error each goal takes.
    Thresholds,
    /// The tables, and the other results below the first screen.
    Table,
    /// The exact proof of the verdict: a button, or in a step of a course the proof itself.
    Proof,
}

impl Noise {
    /// The standard deviation, which is 1 unless another has been chosen.
    pub fn sigma(&self) -> f64 {
        self.sigma.as_ref().map_or(1.0, Number::value)
    }
}

impl Default for Noise {
    fn default() -> Self {
        Self { sigma: None, trials: 10_000, seed: 1 }
    }
}

impl Why {
    /// The new policy, which is noisy greedy unless another has been chosen.
    pub fn policy(&self) -> NewPolicy {
        self.policy.unwrap_or_default()
    }
}

impl Default for Why {
    fn default() -> Self {
        Self { policy: None, steps: 1 }
    }
}

impl Default for Cautious {
    fn default() -> Self {
        Self { alpha: 1.into(), margin: 0.into(), only: None }
    }
}
