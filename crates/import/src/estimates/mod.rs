//! Tables of estimated action values.
//!
//! Each format (`arrays`, `cells`, `nested`, `frames`) is read into a `Draft`. `rows` and `columns` list the ways in
//! which a draft can match the model, and `fit` takes the only one, or asks.

mod arrays;
mod body;
mod cells;
mod columns;
mod draft;
mod fit;
mod frames;
mod layout;
mod nested;
mod plan;
mod printed;
mod rows;

use super::names::{is_among, keyword};
use super::questions::Interview;
use super::{npy, npz, script, text};
use draft::Draft;
use flippoint_core::readable::count;
use flippoint_core::scenario::Run;
use flippoint_core::{Error, Problem, Result, limits, refusal};
use layout::Layout;
use std::sync::Arc;

/// The values in all of a file's tables together. Each takes about 40 bytes in a scenario.
const MOST_VALUES: usize = 4_000_000;

/// Tables that fit a model. Each has every action of every state that can be reached from the start, and no other.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Estimates {
    /// The tables, in the order found.
    pub runs: Vec<Run>,
    /// How many states the dictionaries lacked, in all tables together. They were read as 0.
    pub lacking_states: usize,
    /// Likewise, the actions that were lacking from states that were there.
    pub lacking_actions: usize,
}

/// Reads one table of estimates, or several, for [`Problem::with_tables`].
///
/// Rows without names follow the order of the states (by number if the names are numbers, row by row in a grid), with
/// or without the terminals. Columns without names follow the actions' order, or their numbers.
///
/// # Errors
/// If the file holds no table, does not fit the model, lacks a value, is ambiguous or passes a limit.
pub fn read_estimates(name: &str, bytes: &[u8], problem: &Problem) -> Result<Vec<Run>> {
    Ok(read(name, bytes, problem, &Interview::unattended())?.runs)
}

pub(crate) fn read(name: &str, bytes: &[u8], problem: &Problem, interview: &Interview) -> Result<Estimates> {
    let layout = Layout::new(problem)?;
    let mut tables = Tables { layout: &layout, interview, found: Estimates::default(), values: 0 };
    if npy::is_npy(bytes) {
        arrays::read(&npy::Array::read(bytes)?, "", &mut tables)?;
    } else if npz::is_npz(bytes) {
        arrays::read_archive(&npz::unpack(bytes)?, &mut tables)?;
    } else {
        read_text(text::decode(bytes)?, &mut tables)?;
    }
    let stem = Some(text::stem(name)).filter(|stem| !stem.is_empty()).unwrap_or("Table");
    match &mut tables.found.runs[..] {
        [] => return Err(no_table()),
        [only] => only.name = stem.into(),
        several => {
            for run in several {
                run.name = format!("{stem} [{}]", run.name).into();
            }
        }
    }
    Ok(tables.found)
}

fn read_text(text: &str, tables: &mut Tables) -> Result<()> {
    let is_code = script::is_code(text);
    if is_code && nested::has_table(text) {
        nested::read(text, tables)
    } else if let Some(value) = printed::value(text)? {
        nested::read(&value, tables)
    } else if let Some(rows) = printed::rows(text) {
        cells::read(&rows, tables)
    } else if is_code {
        nested::read(text, tables)
    } else {
        cells::read(text, tables)
    }
}

/// Whether a file is an array of numbers and nothing else, which no model is.
pub(crate) fn is_array(bytes: &[u8]) -> bool {
    let value = || printed::value(text::decode(bytes).ok()?).ok()?;
    npy::is_npy(bytes)
        || npz::is_npz(bytes)
        || value().is_some_and(|value| !value.contains('{') && !value.contains("[("))
}

pub(crate) fn no_table() -> Error {
    refusal!(
        Unrecognised,
        "No table of estimates was found. It needs a row of numbers for each state. In a script, assign it to Q."
    )
}

/// Whether a key or an array is called what people call their table.
fn is_named_q(name: &str) -> bool {
    is_among(&keyword(name), "q qtable qvalues")
}

/// The tables read so far.
struct Tables<'a> {
    layout: &'a Layout<'a>,
    interview: &'a Interview,
    found: Estimates,
    values: usize,
}

impl Tables<'_> {
    /// Counts a value that is about to be stored.
    fn count_value(&mut self) -> Result<()> {
        self.values += 1;
        check_values(self.values)
    }

    fn add(&mut self, label: &str, draft: &Draft) -> Result<()> {
        let count = self.found.runs.len() + 1;
        limits::TABLES.check(count)?;
        // What a dictionary lacks takes room too, once it is read as 0.
        check_values(count * self.layout.reachable_pairs().count())?;
        let table = fit::fit(draft, self.layout, self.interview)
            .map_err(|error| if count == 1 { error } else { error.within(format_args!("Table {label}")) })?;
        self.found.lacking_states += table.lacking_states;
        self.found.lacking_actions += table.lacking_actions;
        self.found.runs.push(Run { name: label.into(), run: None, q: Arc::new(table.q) });
        Ok(())
    }
}

pub(crate) fn check_values(values: usize) -> Result<()> {
    if values <= MOST_VALUES {
        return Ok(());
    }
    Err(refusal!(Limit, "The limit is {} estimates in a file, and this has more.", count(MOST_VALUES)))
}
