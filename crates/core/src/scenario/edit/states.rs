//! Adds, renames and deletes whole states and actions.

use super::checked_name;
use super::follow::Clash;
use crate::Result;
use crate::error::{quoted, refusal};
use crate::scenario::{Name, Scenario, Table, World};
use std::collections::HashSet;

pub(super) const FIRST_ACTION: &str = "a";

impl Scenario {
    /// The first of `s0`, `s1` and so on that names no state or terminal.
    pub fn unused_state_name(&self) -> Name {
        let mut used = HashSet::new();
        if let World::Table(table) = &*self.world {
            used.extend(table.transitions.iter().map(|row| &row.state).chain(&table.terminal).map(|name| &**name));
        }
        first_unused(&used, &|number| format!("s{number}"))
    }

    /// The first of `a` to `z`, then `a26` and so on, that names no action of `state`.
    pub fn unused_action_name(&self, state: &str) -> Name {
        let mut used = HashSet::new();
        if let World::Table(table) = &*self.world {
            used.extend(table.transitions.iter().filter(|row| *row.state == *state).map(|row| &*row.action));
        }
        first_unused(&used, &|number| ('a'..='z').nth(number).map_or_else(|| format!("a{number}"), String::from))
    }

    /// Adds a state with one action, `a`, that ends the episode for no reward.
    ///
    /// # Errors
    /// If the name is taken or not allowed.
    pub fn add_state(&self, name: &str) -> Result<Self> {
        let name = checked_name(name)?;
        self.edit_table(&mut |table, _| {
            table.check_unused(&name)?;
            table.insert_action(&name, &FIRST_ACTION.into(), None)
        })
    }

    /// Gives `state` an action that ends the episode for no reward.
    ///
    /// # Errors
    /// If there is no such state, or the name is taken or not allowed.
    pub fn add_action(&self, state: &str, action: &str) -> Result<Self> {
        let action = checked_name(action)?;
        self.edit_table(&mut |table, _| {
            table.check_state(state)?;
            table.check_unused_action(state, &action)?;
            table.insert_action(&state.into(), &action, None)
        })
    }

    /// Renames a state or a terminal everywhere.
    ///
    /// # Errors
    /// If there is none called `old`, or `new` is taken or not allowed.
    pub fn rename_state(&self, old: &str, new: &str) -> Result<Self> {
        let new = checked_name(new)?;
        if *new == *old {
            return Ok(self.clone());
        }
        self.edit_table(&mut |table, scenario| {
            table.check_known(old)?;
            table.check_unused(&new)?;
            let in_rows = table.transitions.iter_mut().flat_map(|row| row.next.iter_mut().chain([&mut row.state]));
            in_rows.chain(&mut table.terminal).filter(|name| ***name == *old).for_each(|name| *name = new.clone());
            scenario.follow_state(old, &new, Clash::Replace);
            Ok(())
        })
    }

    /// Renames an action of one state.
    ///
    /// # Errors
    /// If the state has no action `old`, or `new` is taken or not allowed.
    pub fn rename_action(&self, state: &str, old: &str, new: &str) -> Result<Self> {
        let new = checked_name(new)?;
        if *new == *old {
            return Ok(self.clone());
        }
        self.edit_table(&mut |table, scenario| {
            table.check_action(state, old)?;
            table.check_unused_action(state, &new)?;
            for row in table.rows_of(state, old) {
                table.transitions[row].action = new.clone();
            }
            scenario.follow_action(state, old, &new, Clash::Replace);
            Ok(())
        })
    }

    /// Deletes a state or a terminal. Outcomes that led there end the episode instead.
    ///
    /// # Errors
    /// If there is none of this name, or it is the only state.
    pub fn delete_state(&self, name: &str) -> Result<Self> {
        self.edit_table(&mut |table, _| {
            table.check_known(name)?;
            table.terminal.retain(|terminal| **terminal != *name);
            table.transitions.iter_mut().for_each(|row| _ = row.next.take_if(|next| **next == *name));
            table.remove_rows_of(name)
        })
    }

    /// Deletes an action of one state.
    ///
    /// # Errors
    /// If the state has no such action, or no other.
    pub fn delete_action(&self, state: &str, action: &str) -> Result<Self> {
        self.edit_table(&mut |table, _| {
            table.check_action(state, action)?;
            table.transitions.retain(|row| *row.state != *state || *row.action != *action);
            if table.has_state(state) {
                Ok(())
            } else {
                Err(refusal!(
                    Missing,
                    "This is the only action of {}. Delete the state or make it terminal.",
                    quoted(state)
                ))
            }
        })
    }

    /// Makes `name` terminal, which removes its rows, or makes a terminal a state with one action. The name may be
    /// new, or one that so far is only a next state.
    ///
    /// # Errors
    /// If the name is not allowed, or no state would be left.
    pub fn set_terminal(&self, name: &str, terminal: bool) -> Result<Self> {
        crate::limits::check_name(name)?;
        let name = Name::from(name);
        self.edit_table(&mut |table, _| {
            if terminal {
                if !table.terminal.contains(&name) {
                    table.terminal.push(name.clone());
                }
                return table.remove_rows_of(&name);
            }
            table.terminal.retain(|other| *other != name);
            if table.has_state(&name) { Ok(()) } else { table.insert_action(&name, &FIRST_ACTION.into(), None) }
        })
    }
}

fn first_unused(used: &HashSet<&str>, candidate: &dyn Fn(usize) -> String) -> Name {
    (0..=used.len()).map(candidate).find(|name| !used.contains(name.as_str())).unwrap_or_default().into()
}

impl Table {
    pub(super) fn has_state(&self, name: &str) -> bool {
        self.transitions.iter().any(|row| *row.state == *name)
    }

    fn has_name(&self, name: &str) -> bool {
        self.has_state(name) || self.terminal.iter().any(|terminal| **terminal == *name)
    }

    fn remove_rows_of(&mut self, state: &str) -> Result<()> {
        self.transitions.retain(|row| *row.state != *state);
        self.check_not_empty()
    }

    pub(super) fn check_not_empty(&self) -> Result<()> {
        if self.transitions.is_empty() {
            Err(refusal!(Missing, "A model needs at least one state with an action."))
        } else {
            Ok(())
        }
    }

    pub(super) fn check_known(&self, name: &str) -> Result<()> {
        if self.has_name(name) { Ok(()) } else { Err(refusal!(UnknownName, "There is no state {}.", quoted(name))) }
    }

    pub(super) fn check_state(&self, name: &str) -> Result<()> {
        self.check_known(name)?;
        if self.has_state(name) {
            Ok(())
        } else {
            Err(refusal!(UnknownName, "{} is terminal, so it has no actions.", quoted(name)))
        }
    }

    fn check_action(&self, state: &str, action: &str) -> Result<()> {
        if self.rows_of(state, action).is_empty() {
            return Err(refusal!(UnknownName, "State {} has no action {}.", quoted(state), quoted(action)));
        }
        Ok(())
    }

    fn check_unused(&self, name: &str) -> Result<()> {
        if self.has_name(name) {
            Err(refusal!(Duplicate, "There is already a state {}.", quoted(name)))
        } else {
            Ok(())
        }
    }

    fn check_unused_action(&self, state: &str, action: &str) -> Result<()> {
        if self.rows_of(state, action).is_empty() {
            return Ok(());
        }
        Err(refusal!(Duplicate, "State {} already has an action {}.", quoted(state), quoted(action)))
    }
}
