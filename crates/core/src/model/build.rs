//! From rows by name, or a named world's rules, to a checked model.

use super::{ByPair, Model, Outcome, Rows, StateId, checked_total, is_negative};
use crate::error::{Column, quoted, refusal};
use crate::scenario::textbook::{Action, Branch, Rules};
use crate::scenario::{Name, Table, World};
use crate::{Result, Rounded, limits};
use std::collections::HashMap;
use std::sync::OnceLock;

/// One state's actions, each with the numbers of its rows.
type Actions = Vec<(Name, Vec<u32>)>;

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

    fn with_capacity(outcomes: usize) -> Self {
        Self {
            names: Vec::new(),
            index: HashMap::new(),
            first_pair: vec![0],
            pair_state: ByPair::new(),
            actions: ByPair::new(),
            first_outcome: vec![0],
            outcomes: Vec::with_capacity(outcomes),
            rows: Rows::default(),
            roundoff: 0.0,
            kind: None,
            plan: OnceLock::new(),
            sparsity: OnceLock::new(),
            arrivals: OnceLock::new(),
            sampler: OnceLock::new(),
        }
    }

    fn from_table(table: &Table) -> Result<Self> {
        limits::ROWS.check(table.transitions.len())?;
        let mut model = Self::with_capacity(table.transitions.len());
        let states = model.name_states(table)?;
        model.name_terminals(table)?;
        for actions in &states {
            for (action, rows) in actions {
                model.add_outcomes(table, rows).map_err(|error| {
                    let state = &model.names[model.state_count()];
                    error.within(format_args!("State {}, action {}", quoted(state), quoted(action)))
                })?;
                model.end_action(action.clone());
            }
            model.end_state();
        }
        Ok(model.with_rows(states.iter().flatten().map(|(_, rows)| rows.len()).max().unwrap_or(0)))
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
    fn end_action(&mut self, name: Name) {
        self.first_outcome.push(self.outcomes.len() as u32);
        self.actions.push(name);
        self.pair_state.push(StateId::new(self.state_count()));
    }

    /// Makes a state of the actions since the last one.
    fn end_state(&mut self) {
        self.first_pair.push(self.actions.len() as u32);
    }

    fn add_name(&mut self, name: &Name) -> Result<usize> {
        limits::check_name(name)?;
        self.index.insert(name.clone(), StateId::new(self.names.len()));
        self.names.push(name.clone());
        Ok(self.names.len() - 1)
    }

    /// Numbers the states, and groups the rows by state and action, in order of first appearance.
    fn name_states(&mut self, table: &Table) -> Result<Vec<Actions>> {
        let mut states: Vec<Actions> = Vec::new();
        let mut state = 0;
        for (number, row) in table.transitions.iter().enumerate() {
            if self.names.get(state) != Some(&row.state) {
                state = match self.find(&row.state) {
                    Some(known) => known.index(),
                    None => {
                        limits::STATES.check(states.len() + 1)?;
                        states.push(Vec::new());
                        self.add_name(&row.state).map_err(|error| error.at(number, Column::State))?
                    }
                };
            }
            let actions = &mut states[state];
            if let Some((_, rows)) = actions.iter_mut().rfind(|(action, _)| *action == row.action) {
                rows.push(number as u32);
            } else {
                let allowed = limits::ACTIONS.check(actions.len() + 1).and(limits::check_name(&row.action));
                allowed.map_err(|error| {
                    error.within(format!("State {}", quoted(&row.state))).at(number, Column::Action)
                })?;
                actions.push((row.action.clone(), vec![number as u32]));
            }
        }
        if states.is_empty() {
            Err(refusal!(Missing, "The model has no transitions. It needs at least one row."))
        } else {
            Ok(states)
        }
    }

    fn name_terminals(&mut self, table: &Table) -> Result<()> {
        let state_count = self.names.len();
        for name in &table.terminal {
            match self.find(name) {
                Some(state) if state.index() < state_count => {
                    let row = table.transitions.iter().position(|row| row.state == *name).unwrap_or(0);
                    let error = refusal!(Duplicate, "{} is listed as terminal but has rows of its own.", quoted(name));
                    return Err(error.at(row, Column::State));
                }
                Some(_) => {}
                None => {
                    self.add_name(name)?;
                }
            }
        }
        Ok(())
    }

    fn add_outcomes(&mut self, table: &Table, numbers: &[u32]) -> Result<()> {
        let rows = numbers.iter().map(|&number| (number as usize, &table.transitions[number as usize]));
        let total = checked_total(rows.clone().map(|(_, row)| row.probability.value())).map_err(|error| {
            let negative = rows.clone().find(|(_, row)| is_negative(row.probability.value()));
            error.at(negative.or(rows.clone().next_back()).map_or(0, |(number, _)| number), Column::Probability)
        })?;
        for (number, row) in rows {
            let known = |name: &Name| {
                self.index.get(name).copied().ok_or_else(|| {
                    let error = refusal!(
                        UnknownName,
                        "The next state {} has no rows and is not listed as terminal.",
                        quoted(name)
                    );
                    error.at(number, Column::Next)
                })
            };
            let next = row.next.as_ref().map(known).transpose()?;
            if row.probability.value() > 0.0 {
                self.outcomes.push(Outcome {
                    next,
                    probability: row.probability.value() / total,
                    reward: row.reward.value(),
                });
            }
        }
        Ok(())
    }

    /// Sums each action's outcomes into a row for the solver. `longest` is the most rows that any action has.
    fn with_rows(mut self, longest: usize) -> Self {
        // Error grows with the longest chain of operations: through the states, and along one action's rows.
        self.roundoff = f64::EPSILON * (24 + self.state_count() / 2 + longest / 2) as f64;
        self.rows = Rows::with_capacity(self.outcomes.len());
        let mut entries = Vec::new();
        for pair in self.all_pairs() {
            let mut end = 0.0;
            let mut reward = Rounded::ZERO;
            for outcome in self.outcomes(pair) {
                reward += self.rounded(outcome.reward) * outcome.probability;
                match outcome.next.filter(|&next| !self.is_terminal(next)) {
                    Some(next) => entries.push((next, outcome.probability)),
                    None => end += outcome.probability,
                }
            }
            self.rows.push(&mut entries, end, reward.cleaned());
        }
        self
    }
}
