//! Edits to the model.
//!
//! Whatever refers to states and actions by name follows the edit. An edit may leave the table half-finished. Entries
//! are dropped and added only once it is whole again, so nothing is lost on the way.

mod conform;
mod draft;
mod grid;
mod rename;
mod rows;
mod start;
mod states;
mod world;

pub use grid::GridRule;
pub(crate) use rows::action_to_connect;
pub use start::start_shares;
pub(crate) use states::unused_state_name;
pub(crate) use world::{describe_lost_start, set_parameter};

use draft::edit_table;
use flippoint_core::scenario::{Cell, Name, Number, Scenario};
use flippoint_core::{Column, Result, limits, readable};
use std::sync::Arc;

/// An edit to the rows or the states of a grid or a named world turns it into a table first.
#[derive(Clone, Debug, PartialEq)]
pub enum ModelEdit {
    /// An empty next state ends the episode.
    SetCell { row: usize, column: Column, text: String },
    /// Adds another outcome below this row, with whatever probability is still missing.
    AddRow(usize),
    /// Leaves the other probabilities as they are.
    RemoveRow(usize),
    /// Lets an action, which may be new, lead to `next` or else to the end of the episode.
    Connect { state: Name, action: Name, next: Option<Name> },
    /// Gives this state an action that ends the episode for no reward.
    AddAction(Name),
    /// Renames an action of one state.
    RenameAction { state: Name, old: Name, new: String },
    /// Refused for a state's only action.
    DeleteAction { state: Name, action: Name },
    /// Makes `name`, which may be new, a terminal or a state. A terminal loses its rows.
    SetTerminal { name: Name, is_terminal: bool },
    /// Renames a state or a terminal everywhere.
    RenameState { old: Name, new: String },
    /// Outcomes that led to this state or terminal end the episode instead.
    DeleteState(Name),
    /// Makes this state the only start.
    StartAt(Name),
    /// Sets the probability of starting at one state, and leaves the others as they are.
    SetStartShare { state: Name, share: Number },
    /// Draws states and terminals at these positions, from 0 to 100 each way.
    Arrange(Vec<(Name, [f64; 2])>),
    /// Cells are counted row by row. The start does not leave a trail, but moves to the last of them.
    Paint { cells: Vec<usize>, brush: Cell },
    /// Refused if it would break a valid model.
    SetRule(GridRule, Number),
    /// Writes a grid or a named world out row by row.
    ToTable,
}

impl ModelEdit {
    /// # Errors
    /// If the edit names something that is not there, takes a name that is in use, or passes a limit.
    pub fn apply(&self, scenario: &Scenario) -> Result<Scenario> {
        let edited = match self {
            Self::SetCell { row, column, text } => edit_table(scenario, |draft| draft.set_cell(*row, *column, text)),
            Self::AddRow(row) => edit_table(scenario, |draft| draft.add_row(*row)),
            Self::RemoveRow(row) => edit_table(scenario, |draft| draft.remove_row(*row)),
            Self::Connect { state, action, next } => edit_table(scenario, |draft| draft.connect(state, action, next)),
            Self::AddAction(state) => edit_table(scenario, |draft| draft.add_action(state)),
            Self::RenameAction { state, old, new } => {
                edit_table(scenario, |draft| draft.rename_action(state, old, new))
            }
            Self::DeleteAction { state, action } => edit_table(scenario, |draft| draft.delete_action(state, action)),
            Self::SetTerminal { name, is_terminal: true } => edit_table(scenario, |draft| draft.make_terminal(name)),
            Self::SetTerminal { name, is_terminal: false } => edit_table(scenario, |draft| draft.make_state(name)),
            Self::RenameState { old, new } => edit_table(scenario, |draft| draft.rename_state(old, new)),
            Self::DeleteState(name) => edit_table(scenario, |draft| draft.delete_state(name)),
            Self::StartAt(state) => start::start_at(scenario, state),
            Self::SetStartShare { state, share } => start::set_share(scenario, state, share),
            Self::Arrange(positions) => Ok(arrange(scenario, positions)),
            Self::Paint { cells, brush } => grid::paint(scenario, cells, *brush),
            Self::SetRule(rule, number) => grid::set_rule(scenario, *rule, number),
            Self::ToTable => world::to_table(scenario),
        }?;
        Ok(if self.may_name_start() { edited } else { start::off_new_terminals(scenario, edited) })
    }

    /// What to tell the reader if this edit moved the start, although they did not ask for that.
    pub(crate) fn notice(&self, before: &Scenario, after: &Scenario) -> Option<String> {
        let moved = if self.may_name_start() { None } else { start::describe_move(before, after) };
        let notices: Vec<String> = grid::describe_cut(before, after).into_iter().chain(moved).collect();
        (!notices.is_empty()).then(|| notices.join(" "))
    }

    fn may_name_start(&self) -> bool {
        matches!(
            self,
            Self::StartAt(_)
                | Self::SetStartShare { .. }
                | Self::RenameState { .. }
                | Self::Paint { brush: Cell::Start, .. }
        )
    }
}

fn arrange(scenario: &Scenario, positions: &[(Name, [f64; 2])]) -> Scenario {
    let mut edited = scenario.clone();
    Arc::make_mut(&mut edited.positions).extend(positions.iter().map(|(name, at)| (name.clone(), at.map(coordinate))));
    edited
}

/// Rounded, so that links stay short.
fn coordinate(value: f64) -> Number {
    Number::clamped((value.clamp(0.0, 100.0) * 10.0).round() / 10.0)
}

/// A computed probability as a person would type it.
fn probability(value: f64) -> Number {
    Number::simple_fraction(value).unwrap_or(Number::clamped(readable::tidy(value)))
}

fn checked_name(text: &str) -> Result<Name> {
    limits::check_name(text.trim())?;
    Ok(text.trim().into())
}
