//! Builds a checked model, an action at a time.

use super::{ByPair, Model, Outcome, PairId, Rows, StateId};
use crate::scenario::textbook::{Action, Branch, Rules};
use crate::scenario::{Name, World};
use crate::{Result, Rounded, limits};
use std::sync::OnceLock;

impl Model {
    /// Checks `world`, and numbers its states and pairs in order of first appearance.
    ///
    /// # Errors
    /// If the world is empty or past a limit, a next state is unknown, or an action's probabilities are not a
    /// distribution. The error's place is the cell at fault.
    pub fn new(world: &World) -> Result<Self> {
        match world {
            World::Table(table) => Self::from_table(table),
            World::Grid(grid) => Self::from_table(&grid.table()?),
            World::Textbook(textbook) => {
                Ok(Self { kind: Some(textbook.kind()), ..Self::from_rules(&*textbook.rules())? })
            }
        }
    }

    pub(super) fn with_capacity(outcomes: usize) -> Self {
        Self {
            names: Vec::new(),
            index: Default::default(),
            first_pair: vec![0],
            pair_state: ByPair::new(),
            actions: ByPair::new(),
            first_outcome: vec![0],
            outcomes: Vec::with_capacity(outcomes),
            rows: Rows::default(),
            roundoff: 0.0,
            kind: None,
            is_tangled: OnceLock::new(),
            plan: OnceLock::new(),
            sparsity: OnceLock::new(),
            arrivals: OnceLock::new(),
            sampler: OnceLock::new(),
        }
    }

    /// Gives the same model as the world's table would, without a name being looked up for each outcome.
    fn from_rules(rules: &dyn Rules) -> Result<Self> {
        let (mut model, states) = (Self::with_capacity(rules.capacity()), rules.states());
        for name in states.iter().chain(&rules.terminals()) {
            model.add_name(name)?;
        }
        let mut longest = 0;
        for state in 0..states.len() {
            for Action { name, branches } in rules.actions(state) {
                let total: f64 = branches.iter().map(|branch| branch.probability.value()).sum();
                model.outcomes.extend(branches.iter().map(|Branch { next, probability, reward }| Outcome {
                    next: next.map(StateId::new),
                    probability: probability.value() / total,
                    reward: reward.value(),
                }));
                longest = longest.max(branches.len());
                model.end_action(name);
            }
            model.end_state();
        }
        Ok(model.with_rows(longest))
    }

    /// Makes an action of the outcomes since the last one.
    pub(super) fn end_action(&mut self, name: Name) {
        self.first_outcome.push(self.outcomes.len() as u32);
        self.actions.push(name);
        self.pair_state.push(StateId::new(self.state_count()));
    }

    /// Makes a state of the actions since the last one.
    pub(super) fn end_state(&mut self) {
        self.first_pair.push(self.actions.len() as u32);
    }

    pub(super) fn add_name(&mut self, name: &Name) -> Result<usize> {
        limits::check_name(name)?;
        self.index.insert(name.clone(), StateId::new(self.names.len()));
        self.names.push(name.clone());
        Ok(self.names.len() - 1)
    }

    /// Sums each action's outcomes into a row for the solver. `longest` is the most rows that any action has.
    pub(super) fn with_rows(mut self, longest: usize) -> Self {
        // Error grows with the longest chain of operations: through the states, and along one action's rows.
        self.roundoff = f64::EPSILON * (24 + self.state_count() / 2 + longest / 2) as f64;
        self.rows = Rows::with_capacity(self.pair_count(), self.outcomes.len());
        let mut entries = Vec::new();
        for pair in self.all_pairs() {
            self.add_row(pair, &mut entries);
        }
        self
    }

    #[inline(never)]
    fn add_row(&mut self, pair: PairId, entries: &mut Vec<(StateId, f64)>) {
        let mut end = 0.0;
        let mut reward = Rounded::ZERO;
        for outcome in self.outcomes(pair) {
            reward += self.rounded(outcome.reward) * outcome.probability;
            match outcome.next.filter(|&next| !self.is_terminal(next)) {
                Some(next) => entries.push((next, outcome.probability)),
                None => end += outcome.probability,
            }
        }
        self.rows.push(entries, end, reward.cleaned());
    }
}
