//! A scenario as people write it: by name, with numbers as typed, and not yet checked.
//!
//! [`Problem`](crate::Problem) checks one. The large parts are shared, so a clone is cheap, and so is comparing a
//! scenario with an edited clone.

mod changes;
mod course;
mod exercise;
mod grid;
mod learning;
mod number;
mod tabs;
pub mod textbook;
mod transitions;
mod world;
pub mod worlds;

pub use changes::Changes;
pub use course::{Course, CourseStep, Progress};
pub use exercise::{Attempt, Challenge, Exercise, Guess, Question};
pub use grid::{Cell, Grid, Move};
pub use learning::{Agent, Learn, Learning};
pub use number::Number;
pub use tabs::{Cautious, Iterate, NewPolicy, Noise, Panel, Tab, Why};
pub(crate) use transitions::{Builder as RowBuilder, NumberedRow};
pub use transitions::{RowChanges, Transitions};
pub use world::World;

use crate::format::Strict;
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// The name of a state or an action.
pub type Name = Arc<str>;

/// Values by name, in the order written. Two are equal if they have the same entries, in any order.
pub type Named<T> = IndexMap<Name, T>;

/// A number for some actions of some states.
pub type ByAction = Named<Named<Number>>;

/// Everything that a file or a link holds. [`format`](crate::format) reads and writes it.
///
/// # Examples
/// ```
/// use flippoint_core::scenario::{Grid, Number, Reference, Scenario, World};
///
/// let world = World::Grid(Grid::from_map(&["S..", ".PG"])?);
/// let scenario = Scenario { reference: Reference::Optimal, ..Scenario::new(world, Number::parse("0.9")?) };
/// assert_eq!(flippoint_core::Problem::new(scenario)?.model().state_count(), 4);
/// # Ok::<(), flippoint_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scenario {
    /// A name for the scenario, in plain text.
    pub title: Arc<str>,
    /// What the author says about it, in plain text.
    pub notes: Arc<str>,
    /// The discount, from 0 to 1.
    pub gamma: Number,
    /// The states, actions and outcomes.
    pub world: Arc<World>,
    /// `None` is the first state, or the start that a grid or a named world has.
    pub start: Option<Arc<Pick>>,
    /// The policy whose action values are estimated.
    pub reference: Reference,
    /// Shifts that are added to the estimator's error.
    pub perturbation: Arc<ByAction>,
    /// `None` is exact values.
    pub estimator: Option<Arc<Estimator>>,
    /// A factor from 0 up on the whole error.
    pub scale: Number,
    /// How the greedy step breaks ties.
    pub ties: TieRule,
    /// The noise whose odds are computed.
    pub noise: Noise,
    /// A partial step to compare with the whole one.
    pub cautious: Option<Arc<Cautious>>,
    /// Tables of estimates from several runs or checkpoints.
    pub runs: Arc<Vec<Run>>,
    /// Where the graph draws states and terminals: x to the right and y down, each from 0 to 100.
    pub positions: Arc<Named<[Number; 2]>>,
    /// What the Why it holds tab shows.
    pub why: Why,
    /// How policy iteration is run.
    pub iterate: Iterate,
    /// How agents are trained.
    pub learning: Learning,
    /// What the Learn tab shows.
    pub learn: Learn,
    /// What a teacher asks of the reader.
    pub exercise: Exercise,
    /// What the reader has done about that.
    pub attempt: Attempt,
    /// The tab that the page opens on.
    pub tab: Tab,
    /// Where the reader is in the course.
    pub progress: Progress,
    /// The course that this scenario is a step of.
    pub course: Option<Arc<Course>>,
}

/// A world given row by row.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Table {
    /// The rows. States, and each state's actions, are in order of first appearance.
    pub transitions: Transitions,
    /// Names without rows, which end the episode and are worth 0.
    pub terminal: Vec<Name>,
}

/// One outcome of one action.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Transition {
    /// Where the action is taken.
    pub state: Name,
    /// What is done there.
    pub action: Name,
    /// `None` ends the episode.
    pub next: Option<Name>,
    /// The chance of this outcome, given the state and the action.
    pub probability: Number,
    /// What this outcome earns.
    pub reward: Number,
}

/// One name for certain, or several with their probabilities.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
pub enum Pick {
    /// This one, for certain.
    One(Name),
    /// Each of these, with its probability.
    Mix(Named<Number>),
}

/// The policy whose action values are estimated.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Reference {
    /// Every action of a state equally often.
    Uniform,
    /// Each state's first optimal action.
    Optimal,
    /// A choice for every state.
    #[serde(untagged)]
    Given(Arc<Named<Pick>>),
}

/// Where the estimates of Q come from.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Estimator {
    /// A lookahead on V after synchronous sweeps from 0.
    Sweeps {
        /// How many sweeps are made.
        sweeps: u32,
    },
    /// A lookahead on V with errors in it.
    Values {
        /// The shift in each state's value. A state that is left out has none.
        error: Named<Number>,
    },
    /// A lookahead on the least-squares fit of V, weighting states equally.
    Features {
        /// Equally many numbers for every state.
        features: Named<Vec<Number>>,
    },
    /// The mean of sampled returns.
    Rollouts {
        /// How many returns are sampled for each action.
        episodes: u32,
        /// The same seed gives the same episodes.
        seed: u64,
    },
    /// Estimates made elsewhere.
    Table {
        /// A state has all its actions, or is left out and has no error.
        q: Arc<ByAction>,
    },
}

/// One table of estimates among several.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Run {
    /// What the run or checkpoint is called.
    pub name: Name,
    /// The training run that it is a checkpoint of, where there are several.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub run: Option<Name>,
    /// As in [`Estimator::Table`].
    #[serde(deserialize_with = "Strict::read")]
    pub q: Arc<ByAction>,
}

/// What a state does when several actions are tied for best.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TieRule {
    /// The reference's choice if all of it is tied for best, and otherwise the first best action.
    #[default]
    Keep,
    /// The first best action.
    First,
    /// The last best action.
    Last,
    /// Each best action equally often, at every visit.
    Split,
}

impl TieRule {
    /// Every rule.
    pub const ALL: [Self; 4] = [Self::Keep, Self::First, Self::Last, Self::Split];
}

/// Something that an error can bring about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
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
    /// Every goal.
    pub const ALL: [Self; 5] = [Self::Flip, Self::NoGain, Self::Premise, Self::StateWorse, Self::StartWorse];
    /// Every goal, from the worst thing that can happen to the mildest.
    pub const BY_GRAVITY: [Self; 5] = [Self::StartWorse, Self::StateWorse, Self::NoGain, Self::Premise, Self::Flip];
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
            learning: Learning::default(),
            learn: Learn::default(),
            exercise: Exercise::default(),
            attempt: Attempt::default(),
            tab: Tab::Perturb,
            progress: Progress::default(),
            course: None,
        }
    }

    /// The defaults, with a world and a discount that no valid scenario has.
    pub fn empty() -> Self {
        Self::new(World::Table(Table::default()), (-1).into())
    }

    /// Takes the model, the error and the settings from `other`, and keeps the words, the tab, the exercise and the course.
    #[must_use]
    pub fn with_setup_of(&self, other: &Self) -> Self {
        let Self { title, notes, exercise, attempt, tab, progress, course, .. } = self.clone();
        Self { title, notes, exercise, attempt, tab, progress, course, ..other.clone() }
    }

    /// Takes the estimates from `estimator` alone: the perturbation is cleared and the scale is 1.
    pub fn with_estimator(&self, estimator: Option<Estimator>) -> Self {
        Self { estimator: estimator.map(Arc::new), perturbation: Arc::default(), scale: 1.into(), ..self.clone() }
    }
}
