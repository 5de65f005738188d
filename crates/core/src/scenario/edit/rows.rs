//! Edits to single rows of the table of transitions.

use super::follow::Clash;
use super::states::FIRST_ACTION;
use super::{checked_name, probability};
use crate::error::{Column, refusal};
use crate::scenario::{Name, Number, Scenario, Table, Transition, World};
use crate::{Result, limits};

/// How far from 1 the probabilities of a finished action may sum.
const SLACK: f64 = 1.1e-6;

impl Scenario {
    /// Sets one cell from the text typed into it. An empty next state ends the episode. If this finishes moving an
    /// action's rows to another name, its entries move too.
    ///
    /// # Errors
    /// If there is no such row, or the text is not a name or a number as the column requires. The error's place is
    /// the cell.
    pub fn set_cell(&self, row: usize, column: Column, text: &str) -> Result<Self> {
        self.edit_table(&mut |table, scenario| {
            let before = table.row(row)?.clone();
            let after = with_cell(before.clone(), column, text).map_err(|error| error.at(row, column))?;
            table.transitions[row] = after.clone();
            let emptied = table.rows_of(&before.state, &before.action).is_empty();
            if emptied && (table.total(&after.state, &after.action) - 1.0).abs() <= SLACK {
                if column == Column::Action {
                    scenario.follow_action(&before.state, &before.action, &after.action, Clash::Keep);
                } else {
                    scenario.follow_move(&before.action, &before.state, &after.state);
                    if !table.has_state(&before.state) {
                        scenario.follow_state(&before.state, &after.state, Clash::Keep);
                    }
                }
            }
            Ok(())
        })
    }

    /// Adds a row below `row`: another outcome of the same action, with whatever probability is still missing.
    ///
    /// # Errors
    /// If there is no such row, or the table is at its limit.
    pub fn add_row(&self, row: usize) -> Result<Self> {
        self.edit_table(&mut |table, _| {
            let above = table.row(row)?;
            let missing = 1.0 - table.total(&above.state, &above.action);
            let share = if missing > SLACK { missing } else { 0.0 };
            table.insert(row + 1, outcome(&above.state, &above.action, above.next.clone(), share))
        })
    }

    /// Removes a row, and leaves the other probabilities as they are.
    ///
    /// # Errors
    /// If there is no such row, or it is the only one.
    pub fn remove_row(&self, row: usize) -> Result<Self> {
        self.edit_table(&mut |table, _| {
            table.row(row)?;
            table.transitions.remove(row);
            table.check_not_empty()
        })
    }

    /// The action to [`connect`](Scenario::connect) for a new arrow out of `state`: the one that the state was made
    /// with while that is untouched and alone, and otherwise a new one.
    pub fn action_to_connect(&self, state: &Name) -> Name {
        let untouched = outcome(state, &FIRST_ACTION.into(), None, 1.0);
        match &*self.world {
            World::Table(table) if table.transitions.iter().filter(|row| row.state == *state).eq([&untouched]) => {
                untouched.action
            }
            _ => self.unused_action_name(state),
        }
    }

    /// Lets `action` lead from `state` to `next`, or to the end of the episode. A new action, or one that so far only
    /// ends the episode for no reward, leads there for certain. Otherwise the outcome takes the probability that is
    /// missing or, if none is, an even share from the others.
    ///
    /// # Errors
    /// If either state is unknown, the action's name is not allowed, or a limit is reached.
    pub fn connect(&self, state: &str, action: &str, next: Option<&str>) -> Result<Self> {
        let (state, action, next) = (Name::from(state), checked_name(action)?, next.map(Name::from));
        self.edit_table(&mut |table, _| {
            table.check_state(&state)?;
            next.as_deref().map_or(Ok(()), |next| table.check_known(next))?;
            let rows = table.rows_of(&state, &action);
            let Some(&last) = rows.last() else { return table.insert_action(&state, &action, next.clone()) };
            if table.transitions[last] == outcome(&state, &action, None, 1.0) && rows.len() == 1 {
                table.transitions[last].next = next.clone();
                return Ok(());
            }
            if rows.iter().any(|&row| table.transitions[row].next == next) {
                return Ok(());
            }
            let mut share = 1.0 - table.total(&state, &action);
            if share <= SLACK {
                share = 1.0 / (rows.len() + 1) as f64;
                for &row in &rows {
                    let other = &mut table.transitions[row].probability;
                    *other = probability(other.value() * (1.0 - share));
                }
            }
            table.insert(last + 1, outcome(&state, &action, next.clone(), share))
        })
    }
}

fn with_cell(mut row: Transition, column: Column, text: &str) -> Result<Transition> {
    match column {
        Column::State => row.state = checked_name(text)?,
        Column::Action => row.action = checked_name(text)?,
        Column::Next => row.next = (!text.trim().is_empty()).then(|| checked_name(text)).transpose()?,
        Column::Probability => row.probability = Number::parse(text)?,
        Column::Reward => row.reward = Number::parse(text)?,
    }
    Ok(row)
}

/// A row that earns nothing.
fn outcome(state: &Name, action: &Name, next: Option<Name>, share: f64) -> Transition {
    Transition { state: state.clone(), action: action.clone(), next, probability: probability(share), reward: 0.into() }
}

impl Table {
    fn row(&self, row: usize) -> Result<&Transition> {
        self.transitions.get(row).ok_or_else(|| refusal!(UnknownName, "The table has no such row."))
    }

    pub(super) fn rows_of(&self, state: &str, action: &str) -> Vec<usize> {
        let rows = self.transitions.iter().enumerate();
        rows.filter(|(_, row)| *row.state == *state && *row.action == *action).map(|(index, _)| index).collect()
    }

    fn total(&self, state: &str, action: &str) -> f64 {
        self.rows_of(state, action).iter().map(|&row| self.transitions[row].probability.value()).sum()
    }

    fn insert(&mut self, index: usize, row: Transition) -> Result<()> {
        limits::ROWS.check(self.transitions.len() + 1).map(|()| self.transitions.insert(index, row))
    }

    /// Adds an action with one outcome below the state's other rows.
    pub(super) fn insert_action(&mut self, state: &Name, action: &Name, next: Option<Name>) -> Result<()> {
        let last = self.transitions.iter().rposition(|row| row.state == *state);
        self.insert(last.map_or(self.transitions.len(), |last| last + 1), outcome(state, action, next, 1.0))
    }
}
