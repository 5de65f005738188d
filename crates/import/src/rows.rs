//! Gathers the transitions that any importer finds, and makes a checked model of them.

use super::names::{Names, folded, order_by_number};
use super::text::on_line;
use super::{Imported, Kind, placeholder_gamma};
use flippoint_core::model::Model;
use flippoint_core::model::is_negative;
use flippoint_core::quoted;
use flippoint_core::scenario::{Name, Number, Scenario, Table, Transition, World};
use flippoint_core::{Result, limits};
use std::collections::{HashMap, HashSet};

/// Remarks of one sort past this many would not be read.
const MOST_REMARKS: usize = 10;

/// A probability, or 0 if it is below 0 only by rounding.
pub(super) fn without_rounding(probability: Number) -> Number {
    if probability.value() < 0.0 && !is_negative(probability.value()) { Number::default() } else { probability }
}

/// One outcome, with its names numbered by [`Rows`].
pub(super) struct Row {
    pub state: usize,
    pub action: usize,
    pub next: Option<usize>,
    pub probability: Number,
    pub reward: Number,
    /// The episode ends here, whatever the next state is.
    pub done: bool,
    /// Where the file has it.
    pub offset: usize,
}

#[derive(Default)]
pub(super) struct Rows {
    /// States and next states.
    pub states: Names,
    pub actions: Names,
    /// The names that the file says are terminal. Any rows that they have are dropped.
    pub terminal: Vec<usize>,
    pub remarks: Vec<String>,
    rows: Vec<Row>,
    has_rows: Vec<bool>,
    /// The states that have rows, counted once however they are spelt.
    acting: HashSet<Name>,
}

impl Rows {
    pub fn push(&mut self, row: Row) -> Result<()> {
        limits::ROWS.check(self.rows.len() + 1)?;
        self.has_rows.resize(self.states.list.len(), false);
        if !std::mem::replace(&mut self.has_rows[row.state], true) {
            self.acting.insert(folded(&self.states.list[row.state]));
            limits::STATES.check(self.acting.len())?;
        }
        self.rows.push(Row { probability: without_rounding(row.probability), ..row });
        Ok(())
    }

    /// Whether every state and action is named by a number.
    pub fn are_numbered(&self) -> bool {
        order_by_number(&self.states.list).is_some() && order_by_number(&self.actions.list).is_some()
    }

    /// # Errors
    /// If the rows are not a model. The message names the line of `text` at fault.
    pub fn finish(mut self, text: &str, kind: Kind) -> Result<Imported> {
        self.has_rows.resize(self.states.list.len(), false);
        self.merge_spellings(kind);
        let mut is_terminal = vec![false; self.states.list.len()];
        for &name in &self.terminal {
            is_terminal[name] = true;
            self.has_rows[name] = false;
        }
        let count = self.rows.len();
        self.rows.retain(|row| !is_terminal[row.state]);
        if self.rows.len() < count {
            self.remarks.push("The rows of states that are listed as terminal were left out.".into());
        }
        let mut is_assumed = vec![false; is_terminal.len()];
        for row in &self.rows {
            if let Some(next) = row.next.filter(|&next| !self.has_rows[next]) {
                is_assumed[next] |= !row.done && !is_terminal[next];
            }
        }
        for next in self.rows.iter().filter_map(|row| row.next) {
            is_terminal[next] |= !self.has_rows[next];
        }
        let marked = |marks: &[bool]| {
            self.states.list.iter().zip(marks).filter(|(_, marked)| **marked).map(|(name, _)| name.clone()).collect()
        };
        let order = self.order(kind);
        let transitions = order.iter().map(|&row| self.transition(&self.rows[row])).collect();
        let world = World::Table(Table { transitions, terminal: marked(&is_terminal) });
        // The rows are freed first, since the model takes as much memory again.
        let offsets: Vec<usize> = order.iter().map(|&row| self.rows[row].offset).collect();
        drop(self.rows);
        Model::new(&world).map_err(|error| match error.place {
            Some(place) => on_line(text, offsets[place.row], &error),
            None => error,
        })?;
        let imported = Imported::new(Scenario::new(world, placeholder_gamma()), kind);
        Ok(Imported { assumed_terminal: marked(&is_assumed), remarks: self.remarks, ..imported })
    }

    fn transition(&self, row: &Row) -> Transition {
        // One state can be entered both with and without `done`, so it is the row that ends the episode.
        let next = row.next.filter(|&next| !(row.done && self.has_rows[next]));
        Transition {
            state: self.states.list[row.state].clone(),
            action: self.actions.list[row.action].clone(),
            next: next.map(|next| self.states.list[next].clone()),
            probability: row.probability.clone(),
            reward: row.reward.clone(),
        }
    }

    /// The rows as written, or by number for the kinds whose names are indices.
    fn order(&self, kind: Kind) -> Vec<usize> {
        if matches!(kind, Kind::Csv | Kind::Dictionary) {
            return (0..self.rows.len()).collect();
        }
        let [states, actions] = [&self.states, &self.actions].map(|names| {
            let mut ranks = vec![0; names.list.len()];
            for (rank, name) in order_by_number(&names.list).into_iter().flatten().enumerate() {
                ranks[name] = rank;
            }
            ranks
        });
        let mut order: Vec<usize> = (0..self.rows.len()).collect();
        order.sort_by_cached_key(|&row| (states[self.rows[row].state], actions[self.rows[row].action]));
        order
    }

    /// Makes one name of those that differ only by case or spacing, unless the file shows that they are distinct.
    fn merge_spellings(&mut self, kind: Kind) {
        let (state_groups, action_groups) = (self.states.groups(), self.actions.groups());
        let all_alone = |groups: &[usize]| groups.iter().enumerate().all(|(name, &group)| name == group);
        if all_alone(&state_groups) && all_alone(&action_groups) {
            return;
        }
        // The keys of a dictionary are exact, so only a next state that matches none of them can be a slip.
        let mut states_apart = vec![kind != Kind::Csv; state_groups.len()];
        let mut actions_apart = vec![kind != Kind::Csv; action_groups.len()];
        // Two spellings that each have all of the same action's probability cannot be one.
        let mut totals = HashMap::new();
        let mut first_whole_state = HashMap::new();
        let mut first_whole_action = HashMap::new();
        for row in &self.rows {
            let total = totals.entry((row.state, row.action)).or_insert(0.0);
            *total += row.probability.value();
            if *total > 0.999 {
                let (state_group, action_group) = (state_groups[row.state], action_groups[row.action]);
                let first_state = *first_whole_state.entry((state_group, action_group)).or_insert(row.state);
                let first_action = *first_whole_action.entry((row.state, action_group)).or_insert(row.action);
                states_apart[state_group] |= first_state != row.state;
                actions_apart[action_group] |= first_action != row.action;
            }
        }
        let states = spellings(&self.states, &state_groups, &self.has_rows, &states_apart, &mut self.remarks);
        let used = vec![true; action_groups.len()];
        let actions = spellings(&self.actions, &action_groups, &used, &actions_apart, &mut self.remarks);
        for row in &mut self.rows {
            (row.state, row.action) = (states[row.state], actions[row.action]);
            row.next = row.next.map(|next| states[next]);
        }
        for name in &mut self.terminal {
            *name = states[*name];
        }
    }
}

/// The spelling to use for each name: the first in its group that has rows, or else the first.
fn spellings(
    names: &Names,
    groups: &[usize],
    has_rows: &[bool],
    apart: &[bool],
    remarks: &mut Vec<String>,
) -> Vec<usize> {
    let mut leaders: Vec<usize> = (0..groups.len()).collect();
    let mut with_rows = vec![0; groups.len()];
    for name in (0..groups.len()).rev().filter(|&name| has_rows[name]) {
        leaders[groups[name]] = name;
        with_rows[groups[name]] += 1;
    }
    let most = remarks.len() + MOST_REMARKS;
    let spelling = |name: usize| {
        let (group, leader) = (groups[name], leaders[groups[name]]);
        let distinct = apart[group] && with_rows[group] > 1;
        if name != leader && remarks.len() < most {
            let (own, other) = (quoted(&names.list[name]), quoted(&names.list[leader]));
            let verb = if distinct { "was kept apart from" } else { "was read as" };
            remarks.push(format!("{own} {verb} {other}, which differs only in letter case or spacing."));
        }
        if distinct { name } else { leader }
    };
    (0..groups.len()).map(spelling).collect()
}
