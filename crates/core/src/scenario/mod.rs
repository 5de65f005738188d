//! A scenario as people write it: by name, with numbers as typed, and not yet checked.
//!
//! [`Problem`](crate::Problem) checks one. The large parts are shared, so a clone is cheap, and so is comparing a
//! scenario with an edited clone.

pub mod edit;
mod grid;
mod number;
pub mod worlds;

pub use grid::{Cell, Grid, Move};
pub use number::Number;

use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// The name of a state or an action.
pub type Name = Arc<str>;

/// Values by name, in the order written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Named<T>(pub Vec<(Name, T)>);

/// A number for some actions of some states.
pub type ByAction = Named<Named<Number>>;

/// Everything that a file or a link holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scenario {
    pub title: Arc<str>,
    pub notes: Arc<str>,
    pub gamma: Number,
    pub world: Arc<World>,
    /// `None` is the first state, or a grid's start cells.
    pub start: Option<Arc<Pick>>,
    pub reference: Reference,
    pub perturbation: Arc<ByAction>,
    /// `None` is exact values.
    pub estimator: Option<Arc<Estimator>>,
    pub scale: Number,
    pub ties: TieRule,
    pub noise: Noise,
    pub cautious: Option<Arc<Cautious>>,
    /// Tables of estimates from several runs or checkpoints.
    pub runs: Arc<Vec<Run>>,
    /// Where the graph draws states and terminals: x to the right and y down, each from 0 to 100.
    pub positions: Arc<Named<[Number; 2]>>,
    /// What the Why it holds tab shows.
    pub why: Why,
    pub iterate: Iterate,
    pub exercise: Exercise,
    /// The tab that the page opens on.
    pub tab: Tab,
}

/// The states, actions and outcomes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum World {
    Table(Table),
    Grid(Grid),
}

/// A world given row by row.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Table {
    pub transitions: Vec<Transition>,
    pub terminal: Vec<Name>,
}

/// One outcome of one action.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Transition {
    pub state: Name,
    pub action: Name,
    /// `None` ends the episode.
    pub next: Option<Name>,
    pub probability: Number,
    pub reward: Number,
}

/// One name for certain, or several with their probabilities.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Pick {
    One(Name),
    Mix(Named<Number>),
}

/// The policy whose action values are estimated.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reference {
    Uniform,
    Optimal,
    Given(Arc<Named<Pick>>),
}

/// Where the estimates of Q come from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Estimator {
    Sweeps { sweeps: u32 },
    Values { error: Named<Number> },
    Features { features: Named<Vec<Number>> },
    Rollouts { episodes: u32, seed: u64 },
    Table { q: Arc<ByAction> },
}

/// One table of estimates among several.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Run {
    pub name: Name,
    pub q: Arc<ByAction>,
}

/// What a state does when several actions are tied for best.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TieRule {
    #[default]
    Keep,
    First,
    Last,
    Split,
}

impl TieRule {
    pub const ALL: [Self; 4] = [Self::Keep, Self::First, Self::Last, Self::Split];
}

/// Independent Gaussian noise on every action value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Noise {
    pub sigma: Number,
    pub trials: u32,
    pub seed: u64,
}

/// A partial step from the reference towards the noisy-greedy policy.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cautious {
    pub alpha: Number,
    pub margin: Number,
    /// `None` is every state.
    pub only: Option<Vec<Name>>,
}

/// Which policy the improvement theorem's proof is shown for, and how far it is unrolled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Why {
    /// The policy that is compared with the reference.
    pub policy: NewPolicy,
    /// For how many steps it is followed before the reference takes over.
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

/// What a teacher asks of the reader.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Exercise {
    /// Hide the answer until the reader has guessed the flip point.
    pub predict: bool,
    pub challenge: Option<Challenge>,
}

/// Reach `goal` with an error of magnitude at most `magnitude`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Challenge {
    pub goal: Goal,
    pub magnitude: Number,
}

/// Something that an error can bring about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Goal {
    /// A state chooses an action that is not truly best.
    Flip,
    /// The return is no higher than the reference's.
    NoGain,
    /// A state chooses an action worth less than its reference value.
    Premise,
    /// Some state's value falls.
    StateWorse,
    /// The return falls.
    StartWorse,
}

impl Goal {
    pub const ALL: [Self; 5] = [Self::Flip, Self::NoGain, Self::Premise, Self::StateWorse, Self::StartWorse];
}

/// The tabs of the page.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Tab {
    #[default]
    Perturb,
    Noise,
    Why,
    Iterate,
    Model,
}

impl Scenario {
    /// A scenario with every default.
    pub fn new(world: World, gamma: Number) -> Self {
        Self {
            title: "".into(),
            notes: "".into(),
            gamma,
            world: Arc::new(world),
            start: None,
            reference: Reference::Uniform,
            perturbation: Arc::default(),
            estimator: None,
            scale: 1.into(),
            ties: TieRule::Keep,
            noise: Noise::default(),
            cautious: None,
            runs: Arc::default(),
            positions: Arc::default(),
            why: Why::default(),
            iterate: Iterate::default(),
            exercise: Exercise::default(),
            tab: Tab::Perturb,
        }
    }

    /// The defaults, with a world and a discount that no valid scenario has.
    pub fn empty() -> Self {
        Self::new(World::Table(Table::default()), (-1).into())
    }

    /// Takes the estimates from `estimator` alone: the perturbation is cleared and the scale is 1.
    pub fn with_estimator(&self, estimator: Option<Estimator>) -> Self {
        Self { estimator: estimator.map(Arc::new), perturbation: Arc::default(), scale: 1.into(), ..self.clone() }
    }
}

impl Default for Noise {
    fn default() -> Self {
        Self { sigma: 1.into(), trials: 10_000, seed: 1 }
    }
}

impl Default for Why {
    fn default() -> Self {
        Self { policy: NewPolicy::Noisy, steps: 1 }
    }
}

impl Default for Cautious {
    fn default() -> Self {
        Self { alpha: 1.into(), margin: 0.into(), only: None }
    }
}

impl<T> Default for Named<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> FromIterator<(Name, T)> for Named<T> {
    fn from_iter<I: IntoIterator<Item = (Name, T)>>(entries: I) -> Self {
        Self(entries.into_iter().collect())
    }
}

impl<T> Named<T> {
    pub fn get(&self, name: &str) -> Option<&T> {
        self.0.iter().find(|(key, _)| **key == *name).map(|(_, value)| value)
    }

    /// Replaces the value of `name`, or adds it at the end.
    pub fn set(&mut self, name: &Name, value: T) {
        match self.0.iter_mut().find(|(key, _)| key == name) {
            Some(entry) => entry.1 = value,
            None => self.0.push((name.clone(), value)),
        }
    }
}
