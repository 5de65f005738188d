//! One table as the file has it, before it is matched to the model.

use crate::names::{NameSet, Names};
use crate::text::on_line;
use flippoint_core::{Error, Result, limits};

#[derive(Clone, Default)]
pub(super) struct Draft<'a> {
    pub rows: Axis,
    pub columns: Axis,
    pub entries: Vec<Entry>,
    pub form: Form,
    /// What the entries' offsets point into.
    text: Option<&'a str>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Form {
    /// Cells or an array, which must be whole.
    #[default]
    Cells,
    /// Lists and dictionaries within each other. pandas writes these with the actions outside.
    Nested,
    /// A dictionary whose keys are a state and an action.
    Pairs,
    /// A dictionary with no values yet, as at the first of several checkpoints.
    Untrained,
}

#[derive(Clone)]
pub(super) struct Entry {
    pub row: u32,
    pub column: u32,
    /// Where the text has it.
    offset: u32,
    /// NaN or −∞ where there is none.
    pub value: f64,
}

/// The rows or the columns of a draft.
#[derive(Clone, Default)]
pub(super) struct Axis {
    /// Empty if they go by position.
    labels: Names,
    pub count: usize,
}

impl Axis {
    /// The index of the row or column with this label, which is added if it is new.
    pub fn labelled(&mut self, label: &str) -> Result<usize> {
        limits::ROWS.check(self.labels.list.len())?;
        self.labels.add(label)
    }

    pub fn labels(&self) -> Option<&NameSet> {
        Some(&self.labels.list).filter(|labels| !labels.is_empty())
    }
}

impl<'a> Draft<'a> {
    pub fn in_text(text: &'a str) -> Self {
        Self { text: Some(text), ..Self::default() }
    }

    pub fn push(&mut self, row: usize, column: usize, value: f64, offset: usize) {
        self.rows.count = self.rows.count.max(row + 1);
        self.columns.count = self.columns.count.max(column + 1);
        self.entries.push(Entry { row: row as u32, column: column as u32, offset: offset as u32, value });
    }

    pub fn transposed(&self) -> Self {
        let mut draft = self.clone();
        std::mem::swap(&mut draft.rows, &mut draft.columns);
        for entry in &mut draft.entries {
            std::mem::swap(&mut entry.row, &mut entry.column);
        }
        draft
    }

    /// Puts the line of `entry` before the message, if the table came from text.
    pub fn cite(&self, entry: Option<&Entry>, error: Error) -> Error {
        match (self.text, entry) {
            (Some(text), Some(entry)) => on_line(text, entry.offset as usize, &error),
            _ => error,
        }
    }

    pub fn cite_row(&self, row: usize, error: Error) -> Error {
        self.cite(self.entries.iter().find(|entry| entry.row as usize == row), error)
    }

    pub fn cite_column(&self, column: usize, error: Error) -> Error {
        self.cite(self.entries.iter().find(|entry| entry.column as usize == column), error)
    }
}
