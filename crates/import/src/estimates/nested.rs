//! Estimates as JSON or Python: dictionaries by name, lists by position, or one inside the other.

use super::{Axis, Draft, Tables};
use crate::literal::{Key, Literal, Shape};
use crate::script::Script;
use flippoint_core::refusal;
use flippoint_core::{Result, limits};

pub(super) fn read(text: &str, tables: &mut Tables) -> Result<()> {
    let script = Script::read(text)?;
    let mut value = script.bare_value()?;
    for name in ["Q", "q", "Q_TABLE", "q_table"] {
        value = value.map_or_else(|| script.variable(name), |value| Ok(Some(value)))?;
    }
    let value = unwrapped(value.ok_or_else(|| refusal!("No table was found. Paste its value, or assign it to Q."))?)?;
    let mut shape = Vec::new();
    measure(value, &mut shape)?;
    let axes = tables.layout.table_axes(&shape);
    if shape.len() <= axes {
        let draft = draft(value, shape.len(), tables)?;
        // pandas writes JSON column by column, which shows in the names.
        return tables.add("", &draft).or_else(|error| match transposed(draft) {
            Some(draft) => tables.add("", &draft).map_err(|_| error),
            None => Err(error),
        });
    }
    if shape.len() > axes + 1 {
        return Err(value.expected("states × actions, or tables × states × actions"));
    }
    value.for_each(&mut |key, table| {
        let draft = draft(table, axes, tables)?;
        tables.add(&key.name()?, &draft)
    })
}

fn transposed(mut draft: Draft) -> Option<Draft> {
    draft.rows.labels().and(draft.columns.labels())?;
    draft.entries.iter_mut().for_each(|entry| std::mem::swap(&mut entry.row, &mut entry.column));
    Some(Draft { rows: draft.columns, columns: draft.rows, ..draft })
}

/// The table within `{"q": table}`, which may have settings beside it but no other rows.
fn unwrapped(value: Literal<'_>) -> Result<Literal<'_>> {
    let (mut inner, mut others) = (None, 0);
    if value.shape()? == Shape::Braces {
        value.for_each(&mut |key, entry| {
            let is_named_q = ["q", "q_table", "q_values"]
                .iter()
                .any(|name| key.name().is_ok_and(|key| key.eq_ignore_ascii_case(name)));
            if is_named_q
                && entry
                    .first()?
                    .is_some_and(|(key, row)| matches!(key.pair(), Ok(Some(_))) || row.shape() != Ok(Shape::Scalar))
            {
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
    let Some((key, first)) = value.first()? else {
        shape.extend((value.shape()? != Shape::Scalar).then_some(0));
        return Ok(());
    };
    match key {
        Key::Index(_) => shape.push(value.list(limits::ROWS)?.len()),
        _ if key.pair()?.is_some() && first.shape()? == Shape::Scalar => shape.extend([0, 0]),
        _ => shape.push(0),
    }
    measure(first, shape)
}

fn draft(table: Literal, axes: usize, tables: &mut Tables) -> Result<Draft> {
    let mut reader = Reader { draft: Draft::default(), tables, rows: 0, has_lists: false };
    match axes {
        1 => reader.row(Key::Index(0), table)?,
        3 => table.for_each(&mut |_, cells| cells.for_each(&mut |_, row| reader.row(Key::Index(0), row)))?,
        _ => table.for_each(&mut |key, entry| match key.pair()? {
            Some([state, action]) if entry.shape()? == Shape::Scalar => {
                let row = place(&mut reader.draft.rows, Key::Written(state))?;
                reader.value(row, Key::Written(action), entry)
            }
            _ => reader.row(key, entry),
        })?,
    }
    if reader.has_lists && reader.draft.columns.labels().is_some() {
        return Err(table.refuse(&refusal!("Some rows are lists and some are dictionaries. Write them all one way.")));
    }
    Ok(reader.draft)
}

fn place(axis: &mut Axis, key: Key) -> Result<usize> {
    match key {
        Key::Written(label) => axis.labelled(&label.name()?),
        Key::Index(index) => Ok(index),
    }
}

struct Reader<'r, 't> {
    draft: Draft,
    tables: &'r mut Tables<'t>,
    rows: usize,
    has_lists: bool,
}

impl Reader<'_, '_> {
    fn row(&mut self, key: Key, values: Literal) -> Result<()> {
        let row = if let Key::Index(_) = key { self.rows } else { place(&mut self.draft.rows, key)? };
        self.rows += 1;
        limits::ROWS.check(self.rows)?;
        self.draft.rows.count = self.draft.rows.count.max(row + 1);
        if values.is_none() { Ok(()) } else { values.for_each(&mut |action, value| self.value(row, action, value)) }
    }

    fn value(&mut self, row: usize, action: Key, value: Literal) -> Result<()> {
        self.tables.count_value()?;
        self.has_lists |= matches!(action, Key::Index(_));
        let column = place(&mut self.draft.columns, action)?;
        let number = if value.is_none() { f64::NAN } else { value.float()? };
        self.draft.push(row, column, number, value.offset());
        Ok(())
    }
}
