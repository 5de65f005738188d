//! The `transitions` key. Rows are nearly all of a large file, and an error in one must give its cell.

use super::json::parse;
use super::strict::Strictly;
use super::values::{read_name, read_number};
use crate::error::{Column, refusal};
use crate::scenario::{Name, Transition};
use crate::{Error, Result, limits};
use serde::{Serialize, Serializer};
use serde_json::value::RawValue;
use std::collections::HashSet;

impl Serialize for Transition {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        use serde::ser::SerializeTuple;
        let mut row = serializer.serialize_tuple(5)?;
        row.serialize_element(&self.state)?;
        row.serialize_element(&self.action)?;
        row.serialize_element(&self.next)?;
        row.serialize_element(&self.probability)?;
        row.serialize_element(&self.reward)?;
        row.end()
    }
}

/// Reads the list of rows, or `null`.
pub(super) fn read_rows(json: &str) -> Result<Option<Vec<Transition>>> {
    // Skimming first refuses too long a list before its rows take any memory.
    let Strictly::<Option<Vec<&RawValue>>>(Some(rows)) = parse(json)? else { return Ok(None) };
    let mut reader = RowReader::default();
    let mut transitions = Vec::with_capacity(rows.len());
    for (index, row) in rows.iter().enumerate() {
        transitions.push(reader.read(index, row.get())?);
        limits::STATES.check(reader.states.known.len())?;
    }
    Ok(Some(transitions))
}

#[derive(Default)]
struct RowReader {
    states: SharedNames,
    actions: SharedNames,
    next_states: SharedNames,
}

impl RowReader {
    fn read(&mut self, index: usize, json: &str) -> Result<Transition> {
        let number = index + 1;
        let cells: [&RawValue; 5] = parse(json).map_err(|_| {
            refusal!(Syntax, "Row {number} must be a list of five: state, action, next state, probability and reward.")
        })?;
        let [state, action, next, probability, reward] = cells.map(RawValue::get);
        let at =
            |column, label| move |error: Error| error.within(format_args!("Row {number}, {label}")).at(index, column);
        Ok(Transition {
            state: self.states.read(state).map_err(at(Column::State, "state"))?,
            action: self.actions.read(action).map_err(at(Column::Action, "action"))?,
            next: match next {
                "null" => None,
                name => Some(self.next_states.read(name).map_err(at(Column::Next, "next state"))?),
            },
            probability: read_number(probability).map_err(at(Column::Probability, "probability"))?,
            reward: read_number(reward).map_err(at(Column::Reward, "reward"))?,
        })
    }
}

/// Gives the equal names in a column one allocation.
#[derive(Default)]
struct SharedNames {
    known: HashSet<Name>,
    /// Most rows repeat the state and the action of the row above, which saves looking them up.
    latest: Option<Name>,
}

impl SharedNames {
    fn read(&mut self, json: &str) -> Result<Name> {
        let unquoted = json.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
        let plain = unquoted.filter(|text| !text.contains('\\'));
        if let Some(latest) = self.latest.as_ref().filter(|latest| plain == Some(latest)) {
            return Ok(latest.clone());
        }
        let name = match plain.and_then(|text| self.known.get(text)) {
            Some(known) => known.clone(),
            None => self.share(read_name(json)?),
        };
        self.latest = Some(name.clone());
        Ok(name)
    }

    fn share(&mut self, name: Name) -> Name {
        if let Some(known) = self.known.get(&name) {
            return known.clone();
        }
        self.known.insert(name.clone());
        name
    }
}
