//! pandas's JSON that keeps a data frame's headings apart from its values: `split`, `records` and `table`.
//!
//! A frame may be long or wide, with or without runs, just as a CSV file may. So it is read as one.

use super::layout::Layout;
use super::{Tables, cells, check_values};
use crate::delimited::DelimitedText;
use crate::delimited_model::STATE_HEADINGS;
use crate::literal::{Literal, Shape};
use crate::names::{is_among, keyword};
use flippoint_core::{Result, limits, refusal};

type Row = Vec<String>;

/// The header and the rows, if `value` is such a frame.
pub(super) fn rows(value: Literal, layout: &Layout) -> Result<Option<Vec<Row>>> {
    if value.shape()? == Shape::List {
        return records(value, layout);
    }
    match (field(value, "columns")?, field(value, "schema")?, field(value, "data")?) {
        (Some(columns), _, Some(data)) => split(columns, field(value, "index")?, data).map(Some),
        (_, Some(_), Some(data)) => records(data, layout),
        _ => Ok(None),
    }
}

pub(super) fn read(rows: &[Row], tables: &mut Tables) -> Result<()> {
    let line =
        |row: &Row| row.iter().map(|cell| format!("\"{}\"", cell.replace('"', "\"\""))).collect::<Row>().join(",");
    let text = rows.iter().map(line).collect::<Vec<_>>().join("\n");
    cells::read_delimited(DelimitedText { text: &text, delimiter: b',' }, tables)
        .map_err(|error| error.within("In the data frame, with its headings as line 1"))
}

fn field<'a>(object: Literal<'a>, name: &str) -> Result<Option<Literal<'a>>> {
    // A frame has few keys, and a table may have thousands.
    const MOST_KEYS: usize = 5;
    let mut entries = object.items()?;
    for index in 0..MOST_KEYS {
        match entries.entry(index)? {
            Some((key, value)) if key.name()? == name => return Ok(Some(value)),
            Some(_) => {}
            None => break,
        }
    }
    Ok(None)
}

fn split(columns: Literal, index: Option<Literal>, data: Literal) -> Result<Vec<Row>> {
    let data = data.list(limits::ROWS)?;
    let labels = match index {
        Some(index) => row(index)?,
        None => (0..data.len()).map(|number| format!("row {number}")).collect(),
    };
    if labels.len() != data.len() {
        return Err(refusal!(Shape, "The “index” has {} labels for {} rows of “data”.", labels.len(), data.len()));
    }
    let mut rows = vec![[vec![String::new()], row(columns)?].concat()];
    let mut count = 0;
    for (label, values) in labels.into_iter().zip(data) {
        let values = row(values)?;
        count += values.len();
        check_values(count)?;
        rows.push([vec![label], values].concat());
    }
    Ok(rows)
}

/// A list of dictionaries is a frame if they have a key for the state. Otherwise each is a plain row.
fn records(list: Literal, layout: &Layout) -> Result<Option<Vec<Row>>> {
    let Some((_, first)) = list.first()? else { return Ok(None) };
    if first.shape()? != Shape::Braces {
        return Ok(None);
    }
    let headings = keys(first)?;
    let is_label = |key: &String| is_among(&keyword(key), STATE_HEADINGS) || key == "index";
    if !headings.iter().any(|key| is_label(key) && !layout.is_action(key) && !layout.is_place(key)) {
        return Ok(None);
    }
    let mut rows = vec![headings];
    for record in list.list(limits::ROWS)? {
        if keys(record)? != rows[0] {
            return Err(
                record.refuse(&refusal!(Shape, "This record’s keys differ from the first’s. Give all the same keys."))
            );
        }
        check_values(rows.len() * rows[0].len())?;
        rows.push(row(record)?);
    }
    Ok(Some(rows))
}

fn keys(record: Literal) -> Result<Row> {
    let mut keys = Row::new();
    record.for_each(&mut |key, _| {
        keys.push(key.name()?.into());
        limits::ROWS.check(keys.len())
    })?;
    Ok(keys)
}

/// The items of a list or the values of a dictionary, as cells.
fn row(values: Literal) -> Result<Row> {
    let mut row = Row::new();
    values.for_each(&mut |_, value| {
        let value = value.plain()?;
        // A number stays as it is written, and so do `null` and `NaN`, which cells may hold too.
        let is_word = value.string().is_none() && value.shape()? == Shape::Scalar;
        row.push(if is_word { value.text.into() } else { value.name()?.into() });
        limits::ROWS.check(row.len())
    })?;
    Ok(row)
}
