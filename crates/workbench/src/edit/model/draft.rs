//! A table in the middle of an edit, and the checks that edits share.

use super::{conform, world};
use flippoint_core::scenario::{Name, Pick, Scenario, Table, Transition, World};
use flippoint_core::{Result, limits, quoted, refusal};
use std::collections::HashSet;
use std::sync::Arc;

pub(super) struct Draft {
    pub rows: Vec<Transition>,
    pub terminal: Vec<Name>,
    /// All that refers to the table by name. Its own world is out of date.
    pub scenario: Scenario,
}

pub(super) fn edit_table(scenario: &Scenario, change: impl FnOnce(&mut Draft) -> Result<()>) -> Result<Scenario> {
    let scenario = world::to_table(scenario)?;
    let World::Table(table) = &*scenario.world else { unreachable!("it has just been made a table") };
    let mut draft = Draft {
        rows: table.transitions.iter().collect(),
        terminal: table.terminal.clone(),
        scenario: scenario.clone(),
    };
    // The default start is the first state. Naming it keeps it from moving when the rows do.
    let was_default = draft.scenario.start.is_none();
    if was_default {
        draft.scenario.start = draft.default_start();
    }
    change(&mut draft)?;
    if draft.rows.is_empty() {
        return Err(refusal!("A model needs at least one state with an action."));
    }
    // Unlike any other fault, too many states would keep the table from being read back once it is saved.
    limits::STATES.check(state_count(&draft.rows))?;
    if was_default && draft.scenario.start == draft.default_start() {
        draft.scenario.start = None;
    }
    let table = Table { transitions: table.transitions.revised(&draft.rows), terminal: draft.terminal };
    Ok(conform::with_world(draft.scenario, World::Table(table)))
}

fn state_count(rows: &[Transition]) -> usize {
    // A state's rows mostly stand together, so few names need hashing.
    let runs = rows.chunk_by(|above, below| above.state == below.state);
    runs.map(|rows| &rows[0].state).collect::<HashSet<_>>().len()
}

impl Draft {
    fn default_start(&self) -> Option<Arc<Pick>> {
        self.rows.first().map(|row| Arc::new(Pick::One(row.state.clone())))
    }

    pub fn rows_of(&self, state: &Name, action: &Name) -> Vec<usize> {
        let rows = self.rows.iter().enumerate();
        rows.filter(|(_, row)| row.state == *state && row.action == *action).map(|(index, _)| index).collect()
    }

    pub fn has_state(&self, name: &Name) -> bool {
        self.rows.iter().any(|row| row.state == *name)
    }

    pub fn has_name(&self, name: &Name) -> bool {
        self.has_state(name) || self.terminal.contains(name)
    }

    pub fn check_known(&self, name: &Name) -> Result<()> {
        if self.has_name(name) { Ok(()) } else { Err(refusal!("There is no state {}.", quoted(name))) }
    }

    pub fn check_state(&self, name: &Name) -> Result<()> {
        self.check_known(name)?;
        if self.has_state(name) { Ok(()) } else { Err(refusal!("{} is terminal, so it has no actions.", quoted(name))) }
    }

    pub fn check_action(&self, state: &Name, action: &Name) -> Result<()> {
        if self.rows_of(state, action).is_empty() {
            return Err(refusal!("State {} has no action {}.", quoted(state), quoted(action)));
        }
        Ok(())
    }
}
