//! From rows by name to a checked model.

use super::{ByPair, Model, Outcome, PairId, Rows, StateId, checked_total, is_negative};
use crate::error::{Column, quoted, refusal};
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
        }
    }

    fn from_table(table: &Table) -> Result<Self> {
        limits::ROWS.check(table.transitions.len())?;
        let mut model = Self {
            names: Vec::new(),
            index: HashMap::new(),
            first_pair: vec![0],
            pair_state: ByPair::new(),
            actions: ByPair::new(),
            first_outcome: vec![0],
            outcomes: Vec::with_capacity(table.transitions.len()),
            rows: Rows::default(),
            roundoff: 0.0,
            plan: OnceLock::new(),
            sparsity: OnceLock::new(),
            arrivals: OnceLock::new(),
            sampler: OnceLock::new(),
        };
        let states = model.name_states(table)?;
        model.name_terminals(table)?;
        // Error grows with the longest chain of operations: through the states, and along one action's rows.
        let longest = states.iter().flatten().map(|(_, rows)| rows.len()).max().unwrap_or(0);
        model.roundoff = f64::EPSILON * (24 + states.len() / 2 + longest / 2) as f64;
        let mut entries = Vec::new();
        for (state, actions) in (0..).map(StateId::new).zip(&states) {
            for (action, rows) in actions {
                model.add_outcomes(table, rows).map_err(|error| {
                    error.within(format_args!("State {}, action {}", quoted(model.name(state)), quoted(action)))
                })?;
                model.add_row(states.len(), &mut entries);
                model.actions.push(action.clone());
                model.pair_state.push(state);
            }
            model.first_pair.push(model.actions.len() as u32);
        }
        Ok(model)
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
        self.first_outcome.push(self.outcomes.len() as u32);
        Ok(())
    }

    /// Sums the latest action's outcomes into a row for the solver.
    fn add_row(&mut self, state_count: usize, entries: &mut Vec<(StateId, f64)>) {
        let mut end = 0.0;
        let mut reward = Rounded::ZERO;
        for outcome in self.outcomes(PairId::new(self.actions.len())) {
            reward += self.rounded(outcome.reward) * outcome.probability;
            match outcome.next.filter(|&next| next.index() < state_count) {
                Some(next) => entries.push((next, outcome.probability)),
                None => end += outcome.probability,
            }
        }
        self.rows.push(entries, end, reward.cleaned());
    }
}
