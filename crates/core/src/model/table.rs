//! From a table's rows to a checked model.

use super::{Model, Outcome, StateId, checked_total, is_negative};
use crate::error::{Column, quoted, refusal};
use crate::scenario::{NumberedRow, Table, Transitions};
use crate::{Error, Result, limits};

/// Rows of one action that stand together.
struct Run<'t> {
    /// The state, and the action's place among that state's.
    pair: (usize, usize),
    /// The first row's place in the table.
    first: usize,
    rows: &'t [NumberedRow],
}

/// A model on its way out of a table.
struct Reading<'t> {
    model: Model,
    transitions: &'t Transitions,
    /// For each name of the table, its state or terminal.
    states: Vec<Option<StateId>>,
    /// For each state, the names of its actions.
    actions: Vec<Vec<u32>>,
    runs: Vec<Run<'t>>,
}

impl Model {
    pub(super) fn from_table(table: &Table) -> Result<Self> {
        let transitions = &table.transitions;
        limits::ROWS.check(transitions.len())?;
        if transitions.is_empty() {
            return Err(refusal!(Missing, "The model has no transitions. It needs at least one row."));
        }
        let (model, states) = (Self::with_capacity(transitions.len()), vec![None; transitions.name_count()]);
        let mut reading = Reading { model, transitions, states, actions: Vec::new(), runs: Vec::new() };
        for block in transitions.blocks() {
            reading.find_runs(block)?;
        }
        reading.name_terminals(table)?;
        let mut runs = std::mem::take(&mut reading.runs);
        if !runs.is_sorted_by_key(|run| run.pair) {
            runs.sort_by_cached_key(|run| run.pair);
        }
        let mut longest = 0;
        for state in runs.chunk_by(|above, below| above.pair.0 == below.pair.0) {
            longest = longest.max(reading.add_state(state)?);
        }
        Ok(reading.model.with_rows(longest))
    }
}

impl<'t> Reading<'t> {
    /// Numbers the states and actions of the next `block`, in order of first appearance.
    #[inline(never)]
    fn find_runs(&mut self, block: &'t [NumberedRow]) -> Result<()> {
        for rows in block.chunk_by(|above, below| above.state == below.state && above.action == below.action) {
            let first = self.runs.last().map_or(0, |run| run.first + run.rows.len());
            let NumberedRow { state, action, .. } = rows[0];
            let state = match self.states[state as usize] {
                Some(known) => known.index(),
                None => self.name_state(state, first)?,
            };
            let action = match self.actions[state].iter().position(|&known| known == action) {
                Some(known) => known,
                None => self.name_action(state, action, first)?,
            };
            self.runs.push(Run { pair: (state, action), first, rows });
        }
        Ok(())
    }

    fn name_state(&mut self, name: u32, row: usize) -> Result<usize> {
        limits::STATES.check(self.actions.len() + 1)?;
        let state = self.model.add_name(self.transitions.name(name)).map_err(|error| error.at(row, Column::State))?;
        self.states[name as usize] = Some(StateId::new(state));
        self.actions.push(Vec::new());
        Ok(state)
    }

    fn name_action(&mut self, state: usize, name: u32, row: usize) -> Result<usize> {
        let actions = &mut self.actions[state];
        let allowed = limits::ACTIONS.check(actions.len() + 1).and(limits::check_name(self.transitions.name(name)));
        allowed.map_err(|error| {
            error.within(format!("State {}", quoted(&self.model.names[state]))).at(row, Column::Action)
        })?;
        actions.push(name);
        Ok(actions.len() - 1)
    }

    fn name_terminals(&mut self, table: &Table) -> Result<()> {
        for name in &table.terminal {
            match self.model.find(name) {
                Some(state) if state.index() < self.actions.len() => {
                    let row = self.runs.iter().find(|run| run.pair.0 == state.index()).map_or(0, |run| run.first);
                    let error = refusal!(Duplicate, "{} is listed as terminal but has rows of its own.", quoted(name));
                    return Err(error.at(row, Column::State));
                }
                Some(_) => {}
                None => {
                    self.model.add_name(name)?;
                }
            }
        }
        for (name, state) in (0..).zip(&mut self.states).filter(|(_, state)| state.is_none()) {
            *state = self.model.find(self.transitions.name(name));
        }
        Ok(())
    }

    /// Adds the state that has these `runs`. Returns the most rows that any of its actions has.
    #[inline(never)]
    fn add_state(&mut self, runs: &[Run]) -> Result<usize> {
        let mut longest = 0;
        for runs in runs.chunk_by(|above, below| above.pair == below.pair) {
            let NumberedRow { state, action, .. } = runs[0].rows[0];
            let (state, action) = (self.transitions.name(state), self.transitions.name(action));
            self.add_outcomes(runs)
                .map_err(|error| error.within(format_args!("State {}, action {}", quoted(state), quoted(action))))?;
            self.model.end_action(action.clone());
            longest = longest.max(runs.iter().map(|run| run.rows.len()).sum());
        }
        self.model.end_state();
        Ok(longest)
    }

    fn add_outcomes(&mut self, runs: &[Run]) -> Result<()> {
        let probabilities = runs.iter().flat_map(|run| run.rows).map(|row| row.probability);
        let total = checked_total(probabilities).map_err(|error| at_faulty_probability(error, runs))?;
        for run in runs {
            for (place, row) in run.rows.iter().enumerate() {
                let next = match row.next() {
                    Some(name) => {
                        Some(self.states[name as usize].ok_or_else(|| self.unknown(name, run.first + place))?)
                    }
                    None => None,
                };
                if row.probability > 0.0 {
                    self.model.outcomes.push(Outcome {
                        next,
                        probability: row.probability / total,
                        reward: row.reward,
                    });
                }
            }
        }
        Ok(())
    }

    #[cold]
    fn unknown(&self, name: u32, row: usize) -> Error {
        let name = quoted(self.transitions.name(name));
        refusal!(UnknownName, "The next state {name} has no rows and is not listed as terminal.").at(row, Column::Next)
    }
}

/// Places `error` at the lowest probability if that is negative, or else at the last one.
#[cold]
fn at_faulty_probability(error: Error, runs: &[Run]) -> Error {
    let rows = || runs.iter().flat_map(|run| (run.first..).zip(run.rows));
    let lowest = rows().min_by(|(_, one), (_, other)| one.probability.total_cmp(&other.probability));
    let faulty = lowest.filter(|(_, row)| is_negative(row.probability)).or(rows().last());
    error.at(faulty.map_or(0, |(place, _)| place), Column::Probability)
}
