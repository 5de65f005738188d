//! Tables of estimated action values. Each format is read into a [`Draft`], which a [`Layout`] fits to the model.

mod cells;
mod layout;
mod nested;

use super::names::Names;
use super::{npy, script, text};
use flippoint_core::readable::count;
use flippoint_core::refusal;
use flippoint_core::scenario::{Name, Run};
use flippoint_core::{Problem, Result, limits};
use layout::Layout;
use std::sync::Arc;

/// The values in all of a file's tables together. Each takes about 40 bytes in a scenario.
const MOST_VALUES: usize = 4_000_000;

/// Reads one table of estimates, or several, each with a value for every action of every state.
///
/// Rows without names follow the order of the states (by number if the names are numbers, row by row in a grid), with
/// or without the terminals. Columns without names follow the actions' order, or their numbers.
///
/// # Errors
/// If the file holds no table, does not fit the model, lacks a value, is ambiguous or passes a limit.
pub fn read_estimates(name: &str, bytes: &[u8], problem: &Problem) -> Result<Vec<Run>> {
    let layout = Layout::new(problem)?;
    let mut tables = Tables { layout: &layout, text: None, found: Vec::new(), values: 0 };
    if npy::is_npy(bytes) {
        read_array(&npy::Array::read(bytes)?, &mut tables)?;
    } else {
        let text = text::decode(bytes)?;
        tables.text = Some(text);
        if script::is_code(text) { nested::read(text, &mut tables) } else { cells::read(text, &mut tables) }?;
    }
    let stem = Some(text::stem(name)).filter(|stem| !stem.is_empty()).unwrap_or("Table");
    match &mut tables.found[..] {
        [] => return Err(refusal!("This file holds no table of estimates.")),
        [only] => only.name = stem.into(),
        several => several.iter_mut().for_each(|run| run.name = format!("{stem} [{}]", run.name).into()),
    }
    Ok(tables.found)
}

/// The tables read so far.
struct Tables<'a> {
    layout: &'a Layout<'a>,
    text: Option<&'a str>,
    found: Vec<Run>,
    values: usize,
}

impl Tables<'_> {
    /// Counts a value that is about to be stored.
    fn count_value(&mut self) -> Result<()> {
        self.values += 1;
        check_values(self.values)
    }

    fn add(&mut self, label: &str, draft: &Draft) -> Result<()> {
        limits::TABLES.check(self.found.len() + 1)?;
        let q = self.layout.fit(draft, self.text).map_err(|error| match self.found.len() {
            0 => error,
            _ => error.within(format_args!("Table {label}")),
        })?;
        self.found.push(Run { name: label.into(), q: Arc::new(q) });
        Ok(())
    }
}

fn check_values(values: usize) -> Result<()> {
    if values <= MOST_VALUES {
        return Ok(());
    }
    Err(refusal!("The limit is {} estimates in a file, and this has more.", count(MOST_VALUES)))
}

/// One table as the file has it.
#[derive(Default)]
struct Draft {
    rows: Axis,
    columns: Axis,
    entries: Vec<Entry>,
}

struct Entry {
    row: u32,
    column: u32,
    /// Where the text has it.
    offset: u32,
    /// NaN or −∞ where there is none.
    value: f64,
}

/// The rows or the columns of a draft.
#[derive(Default)]
struct Axis {
    /// Empty if they go by position.
    labels: Names,
    count: usize,
}

impl Axis {
    fn labelled(&mut self, label: &str) -> Result<usize> {
        limits::ROWS.check(self.labels.list.len())?;
        self.labels.add(label)
    }

    fn labels(&self) -> Option<&[Name]> {
        Some(&self.labels.list[..]).filter(|labels| !labels.is_empty())
    }
}

impl Draft {
    fn push(&mut self, row: usize, column: usize, value: f64, offset: usize) {
        self.rows.count = self.rows.count.max(row + 1);
        self.columns.count = self.columns.count.max(column + 1);
        self.entries.push(Entry { row: row as u32, column: column as u32, offset: offset as u32, value });
    }
}

fn read_array(array: &npy::Array, tables: &mut Tables) -> Result<()> {
    check_values(array.len())?;
    let (table_count, width) = match (&array.shape[..], tables.layout.table_axes(&array.shape)) {
        ([] | [_, _, _, _, _, ..], _) | ([_, _, _, _], 2) => {
            let shape: Vec<String> = array.shape.iter().map(usize::to_string).collect();
            return Err(refusal!(
                "The array has shape ({}). Save states × actions, or tables × states × actions.",
                shape.join(", ")
            ));
        }
        ([first, .., last], axes) if array.shape.len() > axes => (*first, *last),
        ([.., last], _) => (1, *last),
    };
    limits::TABLES.check(table_count)?;
    let size = array.len().checked_div(table_count).unwrap_or(0);
    for table in 0..table_count {
        let mut draft = Draft::default();
        (0..size).for_each(|index| draft.push(index / width, index % width, array.get(table * size + index), 0));
        tables.add(&table.to_string(), &draft)?;
    }
    Ok(())
}
