//! The `transitions` key. Rows are nearly all of a large file, and an error in one must give its cell.

use super::cells::Rows;
use super::json::parse;
use super::strict::Strictly;
use super::values::{read_name, read_number};
use crate::error::{Column, refusal};
use crate::scenario::{RowBuilder, Transition, Transitions};
use crate::{Error, Result, limits};
use serde::{Serialize, Serializer};
use serde_json::value::RawValue;

/// The length of `[1,1,1,1,1],`.
const SHORTEST_ROW: usize = 12;

impl Serialize for Transition {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        (&self.state, &self.action, &self.next, &self.probability, &self.reward).serialize(serializer)
    }
}

impl Serialize for Transitions {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}

/// Reads the list of rows, or `null`, from JSON whose syntax has been checked.
pub(super) fn read_rows(json: &str) -> Result<Option<Transitions>> {
    if !json.starts_with('[') {
        return parse(json).map(|Strictly::<Option<Vec<&RawValue>>>(_)| None);
    }
    // Counting first refuses too long a list before its rows take any memory.
    if json.len() > SHORTEST_ROW * limits::ROWS.most {
        limits::ROWS.check(Rows::new(json).map_while(|row| row).take(limits::ROWS.most + 1).count())?;
    }
    let mut reader = RowReader::default();
    for row in Rows::new(json) {
        reader.read(row)?;
    }
    Ok(Some(reader.rows.finish()))
}

#[derive(Default)]
struct RowReader<'a> {
    rows: RowBuilder,
    /// The state and the action above, as written and as numbered. Most rows repeat them.
    above: [(&'a str, u32); 2],
    /// For each name, whether it has rows.
    is_state: Vec<bool>,
    state_count: usize,
}

impl<'a> RowReader<'a> {
    #[inline(never)]
    fn read(&mut self, cells: Option<[&'a str; 5]>) -> Result<()> {
        let index = self.rows.len();
        let [state, action, next, probability, reward] = cells.ok_or_else(|| no_row(index))?;
        let at = |column, label| move |error| in_cell(error, index, column, label);
        if state != self.above[0].0 {
            let number = self.number(state).map_err(at(Column::State, "state"))?;
            self.above[0] = (state, number);
            self.count_state(number as usize)?;
        }
        if action != self.above[1].0 {
            self.above[1] = (action, self.number(action).map_err(at(Column::Action, "action"))?);
        }
        let next = match next {
            "null" => None,
            name => Some(self.number(name).map_err(at(Column::Next, "next state"))?),
        };
        let probability = read_number(probability).map_err(at(Column::Probability, "probability"))?;
        let reward = read_number(reward).map_err(at(Column::Reward, "reward"))?;
        self.rows.push([self.above[0].1, self.above[1].1], next, &probability, &reward);
        Ok(())
    }

    #[inline(never)]
    fn number(&mut self, json: &str) -> Result<u32> {
        let plain = match json.as_bytes() {
            [b'"', text @ .., b'"'] if text.iter().all(|&byte| byte != b'\\') => Some(&json[1..=text.len()]),
            digits if digits.iter().all(u8::is_ascii_digit) => Some(json),
            _ => None,
        };
        match plain.and_then(|name| self.rows.find(name)) {
            Some(known) => Ok(known),
            None => Ok(self.rows.number(&read_name(json)?)),
        }
    }

    fn count_state(&mut self, number: usize) -> Result<()> {
        self.is_state.resize(self.is_state.len().max(number + 1), false);
        self.state_count += usize::from(!std::mem::replace(&mut self.is_state[number], true));
        limits::STATES.check(self.state_count)
    }
}

#[cold]
fn no_row(index: usize) -> Error {
    refusal!(Syntax, "Row {} must be a list of five: state, action, next state, probability and reward.", index + 1)
}

#[cold]
fn in_cell(error: Error, index: usize, column: Column, label: &str) -> Error {
    error.within(format_args!("Row {}, {label}", index + 1)).at(index, column)
}
