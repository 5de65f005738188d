//! Adds, renames and deletes whole states and actions.

use super::checked_name;
use super::conform::restricted;
use super::draft::Draft;
use super::rename::{self, Clash};
use flippoint_core::scenario::{Name, Table};
use flippoint_core::{Result, limits, quoted, refusal};
use std::collections::HashSet;
use std::sync::Arc;

pub(super) const FIRST_ACTION: &str = "a";

impl Draft {
    pub fn make_state(&mut self, name: &Name) -> Result<()> {
        self.terminal.retain(|terminal| terminal != name);
        if self.has_state(name) { Ok(()) } else { self.insert_action(name, &FIRST_ACTION.into(), None) }
    }

    pub fn make_terminal(&mut self, name: &Name) -> Result<()> {
        limits::check_name(name)?;
        if !self.terminal.contains(name) {
            self.terminal.push(name.clone());
        }
        self.rows.retain(|row| row.state != *name);
        Ok(())
    }

    pub fn rename_state(&mut self, old: &Name, new: &str) -> Result<()> {
        let new = checked_name(new)?;
        if new == *old {
            return Ok(());
        }
        self.check_known(old)?;
        if self.has_name(&new) {
            return Err(refusal!("There is already a state {}.", quoted(&new)));
        }
        // A start that is left over under the new name must not come to mean a terminal.
        if self.terminal.contains(old) {
            let start = self.scenario.start.take();
            self.scenario.start = start.and_then(|start| restricted(&start, |name| *name != new)).map(Arc::new);
        }
        let in_rows = self.rows.iter_mut().flat_map(|row| row.next.iter_mut().chain([&mut row.state]));
        for name in in_rows.chain(&mut self.terminal).filter(|name| *name == old) {
            *name = new.clone();
        }
        rename::state(&mut self.scenario, old, &new, Clash::Replace);
        Ok(())
    }

    pub fn delete_state(&mut self, name: &Name) -> Result<()> {
        self.check_known(name)?;
        self.terminal.retain(|terminal| terminal != name);
        self.rows.retain(|row| row.state != *name);
        for row in self.rows.iter_mut().filter(|row| row.next.as_ref() == Some(name)) {
            row.next = None;
        }
        Ok(())
    }

    pub fn add_action(&mut self, state: &Name) -> Result<()> {
        self.check_state(state)?;
        self.insert_action(
            state,
            &unused_action_name(self.rows.iter().map(|row| (&row.state, &row.action)), state),
            None,
        )
    }

    pub fn rename_action(&mut self, state: &Name, old: &Name, new: &str) -> Result<()> {
        let new = checked_name(new)?;
        if new == *old {
            return Ok(());
        }
        self.check_action(state, old)?;
        if !self.rows_of(state, &new).is_empty() {
            return Err(refusal!("State {} already has an action {}.", quoted(state), quoted(&new)));
        }
        for row in self.rows_of(state, old) {
            self.rows[row].action = new.clone();
        }
        rename::action(&mut self.scenario, state, old, &new, Clash::Replace);
        Ok(())
    }

    pub fn delete_action(&mut self, state: &Name, action: &Name) -> Result<()> {
        self.check_action(state, action)?;
        self.rows.retain(|row| row.state != *state || row.action != *action);
        if !self.has_state(state) {
            let state = quoted(state);
            return Err(refusal!("This is the only action of {state}. Delete the state or make it terminal."));
        }
        Ok(())
    }
}

/// The first of `s0`, `s1` and so on that names no state or terminal.
pub(crate) fn unused_state_name(table: &Table) -> Name {
    let used = table.transitions.pairs().map(|(state, _)| state).chain(&table.terminal);
    first_unused(used, |number| format!("s{number}"))
}

/// The first of `a` to `z`, then `a26` and so on, that names no action of `state` among the `pairs`.
pub(super) fn unused_action_name<'a>(pairs: impl Iterator<Item = (&'a Name, &'a Name)>, state: &Name) -> Name {
    let used = pairs.filter(|(own, _)| *own == state).map(|(_, action)| action);
    first_unused(used, |number| ('a'..='z').nth(number).map_or_else(|| format!("a{number}"), String::from))
}

fn first_unused<'a>(used: impl Iterator<Item = &'a Name>, candidate: impl Fn(usize) -> String) -> Name {
    let used: HashSet<&str> = used.map(|name| &**name).collect();
    (0..=used.len()).map(candidate).find(|name| !used.contains(name.as_str())).unwrap_or_default().into()
}
