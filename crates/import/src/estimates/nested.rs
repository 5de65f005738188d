//! Estimates as JSON or Python: dictionaries by name, lists by position, or one inside the other.

use super::arrays::{SHAPES, table_axes};
use super::draft::{Axis, Draft, Form};
use super::printed::{elided, with_commas};
use super::series::{in_order, titled};
use super::{Tables, frames, is_named_q, no_table};
use crate::literal::{Key, Literal, Shape};
use crate::names::Names;
use crate::scan::piece;
use crate::script::Script;
use flippoint_core::refusal;
use flippoint_core::{Result, limits};

const VARIABLES: [&str; 9] = ["Q", "q", "Q_TABLE", "Q_table", "q_table", "qtable", "Q_VALUES", "Q_values", "q_values"];

/// Whether the code is one bare value, or assigns one to a name for a table.
pub(super) fn has_table(code: &str) -> bool {
    Script::read(code).is_ok_and(|script| find_table(&script).is_ok())
}

fn find_table<'a>(script: &'a Script) -> Result<Literal<'a>> {
    if let Some(value) = script.bare_value()? {
        return Ok(value);
    }
    VARIABLES.iter().find_map(|name| script.variable(name).transpose()).unwrap_or_else(|| Err(no_table()))
}

pub(super) fn read(code: &str, tables: &mut Tables) -> Result<()> {
    let code = with_commas(code);
    let script = Script::read(&code)?;
    let value = find_table(&script)?;
    read_value(value, tables).map_err(|error| match find_ellipsis(value.text) {
        Some(at) => script.refuse(&value.text[at..], &elided()),
        None => error,
    })
}

/// Where `...` stands for items, and is not part of a name.
fn find_ellipsis(code: &str) -> Option<usize> {
    let begins_item = |&at: &usize| code[..at].trim_end().ends_with([',', '[', '{']);
    code.match_indices("...").map(|(at, _)| at).find(begins_item)
}

fn read_value(value: Literal, tables: &mut Tables) -> Result<()> {
    let value = unwrapped(value)?;
    if let Some(rows) = frames::rows(value, tables.layout)? {
        return frames::read(&rows, tables);
    }
    let mut shape = Vec::new();
    measure(value, &mut shape)?;
    let axes = table_axes(&shape, tables)?;
    if shape.len() <= axes {
        let draft = draft(value, shape.len(), tables)?;
        return if draft.entries.is_empty() {
            Err(refusal!(Missing, "The table is empty."))
        } else {
            tables.add(None, "", &draft)
        };
    }
    match shape.len() - axes {
        1 => value.for_each(&mut |key, table| {
            let draft = draft(table, axes, tables)?;
            tables.add(None, &key.name()?, &draft)
        }),
        2 => value.for_each(&mut |key, run| read_run(&titled("run", &key.name()?), run, axes, tables)),
        _ => Err(value.expected(SHAPES)),
    }
}

/// Checkpoints are sorted by number, since JSON with sorted keys has "1000" before "200".
fn read_run(name: &str, run: Literal, axes: usize, tables: &mut Tables) -> Result<()> {
    let (mut labels, mut checkpoints) = (Names::default(), Vec::new());
    run.for_each(&mut |key, table| {
        if labels.add(&key.name()?)? < checkpoints.len() {
            return Err(table.refuse(&refusal!(Duplicate, "This checkpoint is given twice. Keep one.")));
        }
        checkpoints.push(table);
        tables.check_room(checkpoints.len())
    })?;
    for index in in_order(&labels) {
        let draft = draft(checkpoints[index], axes, tables)?;
        tables.add(Some(name), &titled("checkpoint", &labels.list[index]), &draft)?;
    }
    Ok(())
}

/// The table within `{"q": table}`, which may have settings beside it but no other rows.
fn unwrapped(value: Literal<'_>) -> Result<Literal<'_>> {
    let (mut inner, mut others) = (None, 0);
    if value.shape()? == Shape::Braces {
        value.for_each(&mut |key, entry| {
            let mut shape = Vec::new();
            if key.name().is_ok_and(|key| is_named_q(&key)) {
                measure(entry, &mut shape)?;
            }
            if shape.len() > 1 {
                inner = Some(entry);
            } else if entry.shape()? != Shape::Scalar {
                others += 1;
            }
            Ok(())
        })?;
    }
    Ok(inner.filter(|_| others == 0).unwrap_or(value))
}

/// The length of each level down the first entries. Only a list's is counted, since only lists can follow a grid.
fn measure(value: Literal, shape: &mut Vec<usize>) -> Result<()> {
    let Some((key, first)) = first_filled(value)? else {
        shape.extend((value.shape()? != Shape::Scalar).then_some(0));
        return Ok(());
    };
    match key {
        Key::Index(_) => shape.push(value.list(limits::ROWS)?.len()),
        _ if first.shape()? == Shape::Scalar && pair(key)?.is_some() => shape.extend([0, 0]),
        _ => shape.push(0),
    }
    measure(first, shape)
}

/// The first entry that shows its depth. A terminal's row and an untrained dictionary are empty, and do not.
fn first_filled(value: Literal<'_>) -> Result<Option<(Key<'_>, Literal<'_>)>> {
    if value.shape()? == Shape::Scalar {
        return Ok(None);
    }
    let mut entries = value.items()?;
    while let Some((key, entry)) = entries.entry(0)? {
        let is_empty = entry.is_none() || entry.shape()? != Shape::Scalar && entry.first()?.is_none();
        if !is_empty {
            return Ok(Some((key, entry)));
        }
    }
    value.first()
}

/// The state and the action that a key names: as a tuple, or as the text of one, since JSON has no other keys.
fn pair(key: Key) -> Result<Option<[String; 2]>> {
    if let Some([state, action]) = key.pair()? {
        return Ok(Some([state.name()?.into(), action.name()?.into()]));
    }
    let text = key.name()?;
    let inside = text.strip_prefix(['(', '[']).and_then(|rest| rest.strip_suffix([')', ']'])).unwrap_or(&text);
    let state = piece(inside, b",").ok().filter(|state| state.stop == Some(b','));
    Ok(state.map(|state| [name_in_text(state.text), name_in_text(state.rest.trim())]))
}

/// `str` writes `('young', np.int64(1))`, and an f-string writes `(young, 1)`.
fn name_in_text(text: &str) -> String {
    let as_code = || Some(Script::read(text).ok()?.literal(text).name().ok()?.into_owned());
    as_code().unwrap_or_else(|| text.into())
}

fn draft<'a>(table: Literal<'a>, axes: usize, tables: &mut Tables) -> Result<Draft<'a>> {
    let mut reader = Reader { draft: Draft::in_text(table.script.text), tables, rows: 0, has_lists: false };
    reader.draft.form = Form::Nested;
    match axes {
        1 => reader.row(Key::Index(0), table)?,
        3 => table.for_each(&mut |_, cells| cells.for_each(&mut |_, row| reader.row(Key::Index(0), row)))?,
        _ => table.for_each(&mut |key, entry| reader.entry(key, entry))?,
    }
    if reader.has_lists && reader.draft.columns.labels().is_some() {
        return Err(
            table.refuse(&refusal!(Syntax, "Some rows are lists and some are dictionaries. Write them all one way."))
        );
    }
    if reader.draft.entries.is_empty() && table.shape()? == Shape::Braces {
        reader.draft.form = Form::Untrained;
    }
    Ok(reader.draft)
}

fn place(axis: &mut Axis, key: Key) -> Result<usize> {
    match key {
        Key::Written(label) => axis.labelled(&label.name()?),
        Key::Index(index) => Ok(index),
    }
}

struct Reader<'a, 'r, 't> {
    draft: Draft<'a>,
    tables: &'r mut Tables<'t>,
    rows: usize,
    has_lists: bool,
}

impl Reader<'_, '_, '_> {
    /// A row, or the value of one pair.
    fn entry(&mut self, key: Key, entry: Literal) -> Result<()> {
        let is_number = entry.shape()? == Shape::Scalar;
        let Some([state, action]) = (if is_number { pair(key)? } else { None }) else { return self.row(key, entry) };
        self.draft.form = Form::Pairs;
        let (row, column) = (self.draft.rows.labelled(&state)?, self.draft.columns.labelled(&action)?);
        self.value(row, column, entry)
    }

    fn row(&mut self, key: Key, values: Literal) -> Result<()> {
        let row = if let Key::Index(_) = key { self.rows } else { place(&mut self.draft.rows, key)? };
        self.rows += 1;
        limits::ROWS.check(self.rows)?;
        self.draft.rows.count = self.draft.rows.count.max(row + 1);
        if values.is_none() {
            return Ok(());
        }
        values.for_each(&mut |action, value| {
            self.has_lists |= matches!(action, Key::Index(_));
            let column = place(&mut self.draft.columns, action)?;
            self.value(row, column, value)
        })
    }

    fn value(&mut self, row: usize, column: usize, value: Literal) -> Result<()> {
        self.tables.count_value()?;
        let number = if value.is_none() { f64::NAN } else { value.float()? };
        self.draft.push(row, column, number, value.offset());
        Ok(())
    }
}
