//! Tables of estimated action values.
//!
//! Each format (`arrays`, `cells`, `nested`, `frames`) is read into a `Draft`. `rows` and `columns` list the ways in
//! which a draft can match the model, and `fit` takes the only one, or asks. `series` sorts the tables into runs.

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
mod series;

pub use layout::TableLayout;
pub(crate) use layout::place_names;

use super::names::{is_among, keyword};
use super::questions::Interview;
use super::{npy, npz, script, text};
use draft::Draft;
use flippoint_core::readable::count;
use flippoint_core::scenario::{Name, Run};
use flippoint_core::{Error, Problem, Result, limits, refusal};
use layout::Layout;
pub(crate) use series::{FileTables, gather};
use std::sync::Arc;

/// The values in all tables that are opened together. Each takes about 60 bytes in a scenario.
const MOST_VALUES: usize = 4_000_000;

/// Tables that fit a model. Each has every action of every state that can be reached from the start, and no other.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Estimates {
    /// The tables, with each run's checkpoints in order.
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
    let found = read(bytes, 0, problem, &Interview::unattended())?;
    Ok(gather(vec![FileTables::new(name, found.runs)]))
}

/// The tables of one file, to be named by [`gather`]. `earlier` tables of other files count towards the limits.
pub(crate) fn read(bytes: &[u8], earlier: usize, problem: &Problem, interview: &Interview) -> Result<Estimates> {
    let layout = Layout::new(problem)?;
    let mut tables = Tables { layout: &layout, interview, found: Estimates::default(), earlier, values: 0 };
    if npy::is_npy(bytes) {
        arrays::read(&npy::Array::read(bytes)?, "", false, &mut tables)?;
    } else if npz::is_npz(bytes) {
        arrays::read_archive(&npz::unpack(bytes)?, &mut tables)?;
    } else {
        read_text(text::decode(bytes)?, &mut tables)?;
    }
    if tables.found.runs.is_empty() { Err(no_table()) } else { Ok(tables.found) }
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
    earlier: usize,
    values: usize,
}

impl Tables<'_> {
    /// Counts a value that is about to be stored.
    fn count_value(&mut self) -> Result<()> {
        self.values += 1;
        check_values(self.values)
    }

    /// Checks that `more` tables would stay within the limits.
    fn check_room(&self, more: usize) -> Result<()> {
        let count = (self.earlier + self.found.runs.len()).saturating_add(more);
        limits::TABLES.check(count)?;
        // What a dictionary lacks takes room too, once it is read as 0.
        check_values(count.saturating_mul(self.layout.reachable_pairs().count()))
    }

    fn add(&mut self, run: Option<&str>, label: &str, draft: &Draft) -> Result<()> {
        self.check_room(1)?;
        let table = fit::fit(draft, self.layout, self.interview).map_err(|error| match run {
            Some(run) => error.within(format_args!("In {run}, {label}")),
            None if self.found.runs.is_empty() => error,
            None => error.within(format_args!("Table {label}")),
        })?;
        self.found.lacking_states += table.lacking_states;
        self.found.lacking_actions += table.lacking_actions;
        self.found.runs.push(Run { name: label.into(), run: run.map(Name::from), q: Arc::new(table.q) });
        Ok(())
    }
}

fn check_values(values: usize) -> Result<()> {
    if values <= MOST_VALUES {
        return Ok(());
    }
    Err(refusal!(
        Limit,
        "The limit is {} estimates in all, and this has more. Save fewer runs or checkpoints.",
        count(MOST_VALUES)
    ))
}
