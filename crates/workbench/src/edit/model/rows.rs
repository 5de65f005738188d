//! Edits to single rows of the table of transitions.

use super::draft::Draft;
use super::rename::{self, Clash};
use super::states::{FIRST_ACTION, unused_action_name};
use super::{checked_name, probability};
use crate::typed;
use flippoint_core::scenario::{Name, Table, Transition};
use flippoint_core::{Column, Result, limits, refusal};

/// How far from 1 the probabilities of a finished action may sum.
const SLACK: f64 = 1.1e-6;

impl Draft {
    /// If this finishes moving an action's rows to another name, its entries move too.
    pub fn set_cell(&mut self, row: usize, column: Column, text: &str) -> Result<()> {
        let before = self.row(row)?.clone();
        let after = with_cell(before.clone(), column, text)?;
        self.rows[row] = after.clone();
        let is_emptied = self.rows_of(&before.state, &before.action).is_empty();
        if !is_emptied || self.missing(&after.state, &after.action).abs() > SLACK {
            return Ok(());
        }
        if column == Column::Action {
            rename::action(&mut self.scenario, &before.state, &before.action, &after.action, Clash::Keep);
        } else {
            rename::move_action(&mut self.scenario, &before.action, &before.state, &after.state);
            if !self.has_state(&before.state) {
                rename::state(&mut self.scenario, &before.state, &after.state, Clash::Keep);
            }
        }
        Ok(())
    }

    pub fn add_row(&mut self, row: usize) -> Result<()> {
        let above = self.row(row)?;
        let missing = self.missing(&above.state, &above.action);
        let share = if missing > SLACK { missing } else { 0.0 };
        self.insert(row + 1, outcome(&above.state, &above.action, above.next.clone(), share))
    }

    pub fn remove_row(&mut self, row: usize) -> Result<()> {
        self.row(row)?;
        self.rows.remove(row);
        Ok(())
    }

    /// A new action, or one that so far only ends the episode for no reward, leads to `next` for certain. Otherwise
    /// the outcome takes the probability that is missing or, if none is, an even share from the others.
    pub fn connect(&mut self, state: &Name, action: &Name, next: &Option<Name>) -> Result<()> {
        self.check_state(state)?;
        if let Some(next) = next {
            self.check_known(next)?;
        }
        let (rows, mut share) = (self.rows_of(state, action), self.missing(state, action));
        let Some(&last) = rows.last() else { return self.insert_action(state, action, next.clone()) };
        let transitions = &mut self.rows;
        if rows.len() == 1 && transitions[last] == outcome(state, action, None, 1.0) {
            transitions[last].next = next.clone();
            return Ok(());
        }
        if rows.iter().any(|&row| transitions[row].next == *next) {
            return Ok(());
        }
        if share <= SLACK {
            share = 1.0 / (rows.len() + 1) as f64;
            for row in rows {
                transitions[row].probability = probability(transitions[row].probability.value() * (1.0 - share));
            }
        }
        self.insert(last + 1, outcome(state, action, next.clone(), share))
    }

    /// Adds an action with one outcome below the state's other rows.
    pub fn insert_action(&mut self, state: &Name, action: &Name, next: Option<Name>) -> Result<()> {
        limits::check_name(state)?;
        limits::check_name(action)?;
        let last = self.rows.iter().rposition(|row| row.state == *state);
        self.insert(last.map_or(self.rows.len(), |last| last + 1), outcome(state, action, next, 1.0))
    }

    fn insert(&mut self, index: usize, row: Transition) -> Result<()> {
        limits::ROWS.check(self.rows.len() + 1)?;
        self.rows.insert(index, row);
        Ok(())
    }

    fn row(&self, row: usize) -> Result<&Transition> {
        self.rows.get(row).ok_or_else(|| refusal!("The table has no such row."))
    }

    /// How far the action's probabilities fall short of 1.
    fn missing(&self, state: &Name, action: &Name) -> f64 {
        let rows = self.rows_of(state, action).into_iter();
        1.0 - rows.map(|row| self.rows[row].probability.value()).sum::<f64>()
    }
}

/// The action for a new arrow out of `state`: the one that the state was made with while that is untouched and alone,
/// and otherwise a new one.
pub(crate) fn action_to_connect(table: &Table, state: &Name) -> Name {
    let untouched = outcome(state, &FIRST_ACTION.into(), None, 1.0);
    let is_untouched = table.transitions.iter().filter(|row| row.state == *state).eq([untouched.clone()]);
    if is_untouched { untouched.action } else { unused_action_name(table.transitions.pairs(), state) }
}

fn with_cell(mut row: Transition, column: Column, text: &str) -> Result<Transition> {
    match column {
        Column::State => row.state = checked_name(text)?,
        Column::Action => row.action = checked_name(text)?,
        Column::Next if text.trim().is_empty() => row.next = None,
        Column::Next => row.next = Some(checked_name(text)?),
        Column::Probability => row.probability = typed::number(text)?,
        Column::Reward => row.reward = typed::number(text)?,
    }
    Ok(row)
}

/// A row that earns nothing.
fn outcome(state: &Name, action: &Name, next: Option<Name>, share: f64) -> Transition {
    Transition { state: state.clone(), action: action.clone(), next, probability: probability(share), reward: 0.into() }
}
