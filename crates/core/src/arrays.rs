//! Scenarios from arrays of numbers, as NumPy and the MDP toolboxes hold a model.
//!
//! States and actions are named by their numbers: `"0"`, `"1"` and so on. State `s` of the arrays is
//! [`StateId::new(s)`](crate::model::StateId::new), and a state's pairs are in the order of its actions. Everything else
//! has its default: the start is state 0, the reference is uniform, and there is no error.
//!
//! | Constructor | Probabilities | As in |
//! |---|---|---|
//! | [`Scenario::from_dense_state_action_next`] | `P[state][action][next]` | QuantEcon |
//! | [`Scenario::from_dense_action_state_next`] | `P[action][state][next]` | pymdptoolbox |
//! | [`Scenario::from_sparse`] | one [`Entry`] for each outcome | Gymnasium's `P` |

use crate::error::refusal;
use crate::model::checked_total;
use crate::scenario::{Number, RowBuilder, Scenario, Table, World};
use crate::{Error, Result, limits};

/// The sizes of dense arrays. [`Scenario::from_dense_state_action_next`] has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    /// The number of states.
    pub states: usize,
    /// The number of actions, which is the same in every state.
    pub actions: usize,
}

/// The rewards of a dense model, flat and in row-major order. [`Scenario::from_dense_action_state_next`] has an example.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Rewards<'a> {
    /// `R[state][action]`, whatever the order of the probabilities' axes. Minus infinity marks an action that its state
    /// does not have.
    StateAction(&'a [f64]),
    /// One for each probability, with the same axes. Where the probability is 0 the reward is not read.
    LikeProbabilities(&'a [f64]),
}

/// One outcome of one action. [`Scenario::from_sparse`] has an example.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Entry {
    /// Where the action is taken.
    pub state: usize,
    /// The action. A state need not have every action.
    pub action: usize,
    /// The next state. `None` ends the episode.
    pub next: Option<usize>,
    /// The chance of this outcome, given the state and the action.
    pub probability: f64,
    /// What this outcome earns.
    pub reward: f64,
}

impl Scenario {
    /// From `probabilities[state][action][next]`, flat and in row-major order.
    ///
    /// # Errors
    /// If an array's length does not fit `shape`, and otherwise as for [`Scenario::from_sparse`].
    ///
    /// # Examples
    /// ```
    /// use flippoint_core::arrays::{Rewards, Shape};
    /// use flippoint_core::{Problem, analysis::Audit, scenario::Scenario};
    ///
    /// // In either state, action 0 stays and action 1 crosses over. Only staying in state 1 pays.
    /// let probabilities = [[[1.0, 0.0], [0.0, 1.0]], [[0.0, 1.0], [1.0, 0.0]]];
    /// let rewards = [[0.0, 0.0], [1.0, 0.0]];
    /// let scenario = Scenario::from_dense_state_action_next(
    ///     Shape { states: 2, actions: 2 },
    ///     probabilities.as_flattened().as_flattened(),
    ///     Rewards::StateAction(rewards.as_flattened()),
    ///     0.5,
    /// )?;
    /// let audit = Audit::new(Problem::new(scenario)?);
    /// assert_eq!(audit.blocking().optimum().unwrap().start.value, 1.0);
    /// # Ok::<(), flippoint_core::Error>(())
    /// ```
    pub fn from_dense_state_action_next(
        shape: Shape,
        probabilities: &[f64],
        rewards: Rewards,
        gamma: f64,
    ) -> Result<Self> {
        from_dense(shape, probabilities, rewards, gamma, |state, action| state * shape.actions + action)
    }

    /// From `probabilities[action][state][next]`, flat and in row-major order.
    ///
    /// # Errors
    /// If an array's length does not fit `shape`, and otherwise as for [`Scenario::from_sparse`].
    ///
    /// # Examples
    /// ```
    /// use flippoint_core::arrays::{Rewards, Shape};
    /// use flippoint_core::scenario::Scenario;
    ///
    /// let stay = [1.0, 0.0, 0.0, 1.0];
    /// let leaky_cross = [0.0, 0.9, 1.0, 0.0];
    /// let shape = Shape { states: 2, actions: 2 };
    /// let rewards = Rewards::LikeProbabilities(&[0.0; 8]);
    /// let error = Scenario::from_dense_action_state_next(shape, &[stay, leaky_cross].concat(), rewards, 0.5).unwrap_err();
    /// assert_eq!(error.message, "State 0, action 1: The probabilities sum to 0.9, not 1.");
    /// ```
    pub fn from_dense_action_state_next(
        shape: Shape,
        probabilities: &[f64],
        rewards: Rewards,
        gamma: f64,
    ) -> Result<Self> {
        from_dense(shape, probabilities, rewards, gamma, |state, action| action * shape.states + state)
    }

    /// From the outcomes of a model with this many `states`, in any order. Entries with the same next state add up.
    ///
    /// # Errors
    /// If a state is out of range or has no action, a number is not finite, an action's probabilities are not a
    /// distribution, `gamma` is not from 0 to 1, or a [limit](crate::limits) is passed. A fault in one action is
    /// reported with its state and action.
    ///
    /// # Examples
    /// ```
    /// use flippoint_core::{Problem, analysis::Audit, arrays::Entry, scenario::Scenario};
    ///
    /// // Each toss pays 1, until the first tails.
    /// let heads = Entry { state: 0, action: 0, next: Some(0), probability: 0.5, reward: 1.0 };
    /// let scenario = Scenario::from_sparse(1, [heads, Entry { next: None, ..heads }], 1.0)?;
    /// assert_eq!(Audit::new(Problem::new(scenario)?).blocking().step().reference().start.value, 2.0);
    /// # Ok::<(), flippoint_core::Error>(())
    /// ```
    pub fn from_sparse(states: usize, entries: impl IntoIterator<Item = Entry>, gamma: f64) -> Result<Self> {
        limits::STATES.check(states)?;
        let mut entries: Vec<Entry> = entries.into_iter().take(limits::ROWS.most + 1).collect();
        limits::ROWS.check(entries.len())?;
        let pair = |entry: &Entry| (entry.state, entry.action);
        if !entries.is_sorted_by_key(pair) {
            entries.sort_by_key(pair);
        }
        let mut gathered = Gathered::new(states, gamma)?;
        for outcomes in entries.chunk_by(|above, below| pair(above) == pair(below)) {
            gathered.add_action(outcomes)?;
        }
        gathered.finish()
    }
}

fn at(state: usize, action: usize) -> impl Fn(Error) -> Error {
    move |error| error.within(format_args!("State {state}, action {action}"))
}

/// `row_of(state, action)` counts rows of `shape.states` numbers.
fn from_dense(
    shape: Shape,
    probabilities: &[f64],
    rewards: Rewards,
    gamma: f64,
    row_of: impl Fn(usize, usize) -> usize,
) -> Result<Scenario> {
    check_lengths(shape, probabilities, rewards)?;
    let (mut gathered, mut entries) = (Gathered::new(shape.states, gamma)?, Vec::new());
    for state in 0..shape.states {
        for action in 0..shape.actions {
            let first = row_of(state, action) * shape.states;
            let reward = |next: usize| match rewards {
                Rewards::StateAction(rewards) => rewards[state * shape.actions + action],
                Rewards::LikeProbabilities(rewards) => rewards[first + next],
            };
            if matches!(rewards, Rewards::StateAction(_)) && reward(0) == f64::NEG_INFINITY {
                continue;
            }
            let row = &probabilities[first..first + shape.states];
            if row.iter().all(|&probability| probability == 0.0) {
                return Err(at(state, action)(refusal!(Distribution, "The probabilities sum to 0, not 1.")));
            }
            entries.clear();
            for (next, &probability) in row.iter().enumerate().filter(|&(_, &probability)| probability != 0.0) {
                entries.push(Entry { state, action, next: Some(next), probability, reward: reward(next) });
            }
            gathered.add_action(&entries)?;
        }
    }
    gathered.finish()
}

fn check_lengths(Shape { states, actions }: Shape, probabilities: &[f64], rewards: Rewards) -> Result<()> {
    limits::STATES.check(states)?;
    limits::ACTIONS.check(actions)?;
    // Within the limits the larger product can still pass 32 bits.
    let pairs = (states * actions) as u64;
    let outcomes = pairs * states as u64;
    let check = |what: &str, array: &[f64], needed: u64| {
        if array.len() as u64 == needed {
            return Ok(());
        }
        Err(refusal!(
            Shape,
            "The {what} have length {}, but {states} states and {actions} actions need {needed}.",
            array.len()
        ))
    };
    check("probabilities", probabilities, outcomes)?;
    match rewards {
        Rewards::StateAction(rewards) => check("rewards", rewards, pairs),
        Rewards::LikeProbabilities(rewards) => check("rewards", rewards, outcomes),
    }
}

/// The actions so far, which come in order of state and then action.
struct Gathered {
    gamma: Number,
    /// Its first names are the states', so a state's number is its name's.
    rows: RowBuilder,
    action_counts: Vec<usize>,
}

impl Gathered {
    fn new(states: usize, gamma: f64) -> Result<Self> {
        let gamma = Number::new(gamma).map_err(|error| error.within("The discount gamma"))?;
        crate::model::Discount::new(&gamma)?;
        let mut rows = RowBuilder::default();
        for state in 0..states {
            rows.number(&state.to_string().into());
        }
        Ok(Self { gamma, rows, action_counts: vec![0; states] })
    }

    /// Checks the `outcomes` of one action, and adds their rows.
    fn add_action(&mut self, outcomes: &[Entry]) -> Result<()> {
        let Entry { state, action, .. } = outcomes[0];
        self.add_rows(outcomes).map_err(at(state, action))?;
        self.action_counts[state] += 1;
        limits::ACTIONS.check(self.action_counts[state]).map_err(at(state, action))?;
        limits::ROWS.check(self.rows.len())
    }

    fn add_rows(&mut self, outcomes: &[Entry]) -> Result<()> {
        let (Entry { state, action, .. }, count) = (outcomes[0], self.action_counts.len());
        let unknown =
            |state| refusal!(UnknownName, "There is no state {state}: the states are numbered below {count}.");
        let name = |state: usize| if state < count { Ok(state as u32) } else { Err(unknown(state)) };
        // An action has the name of the state with its number.
        let action = if action < count { action as u32 } else { self.rows.number(&action.to_string().into()) };
        let pair = [name(state)?, action];
        for entry in outcomes {
            let next = entry.next.map(name).transpose()?;
            let probability = Number::new(entry.probability).map_err(|error| error.within("A probability"))?;
            let reward = Number::new(entry.reward).map_err(|error| error.within("A reward"))?;
            self.rows.push(pair, next, &probability, &reward);
        }
        checked_total(outcomes.iter().map(|entry| entry.probability))?;
        Ok(())
    }

    fn finish(self) -> Result<Scenario> {
        // As a terminal it would be numbered after the others, and no longer match the caller's arrays.
        if let Some(state) = self.action_counts.iter().position(|&count| count == 0) {
            return Err(refusal!(
                Missing,
                "State {state} has no actions. Give a terminal state one that stays and pays 0."
            ));
        }
        if self.action_counts.is_empty() {
            return Err(refusal!(Missing, "The model has no states. It needs at least one."));
        }
        Ok(Scenario::new(World::Table(Table { transitions: self.rows.finish(), terminal: Vec::new() }), self.gamma))
    }
}
