//! Estimates as delimited text: long, with a line for each action, or wide, with a line for each state.

use super::Tables;
use super::body::{holds_number, names_the_index};
use super::draft::Draft;
use super::plan::Plan;
use crate::decimals::{Decimals, is_missing, is_numeric};
use crate::delimited::{DELIMITERS, DelimitedText, FIRST_LINES, Lines, check_line_lengths};
use crate::names::Names;
use flippoint_core::{Result, limits};

pub(super) fn read(text: &str, tables: &mut Tables) -> Result<()> {
    check_line_lengths(text)?;
    read_delimited(DelimitedText { text, delimiter: delimiter(text) }, tables)
}

pub(super) fn read_delimited(source: DelimitedText, tables: &mut Tables) -> Result<()> {
    let plan = Plan::of(source, tables.layout, tables.interview)?;
    let decimals = Decimals::new(source, plan.from, plan.values.iter().map(|&(column, _)| column).collect());
    let (mut runs, mut drafts) = (Names::default(), Vec::new());
    let mut lines = source.lines();
    while lines.advance() {
        let is_header = || lines.cells().eq(plan.headings.iter().map(String::as_str)) && !lines.cells().all(is_numeric);
        if lines.offset < plan.from || lines.is_comment() || is_header() || names_the_index(&lines) {
            continue;
        }
        let run = runs.add(plan.run.map_or("0", |run| lines.cell(run))).map_err(|error| lines.refuse(&error))?;
        limits::TABLES.check(run + 1)?;
        drafts.resize_with(runs.list.len(), || Draft::in_text(source.text));
        read_line(&plan, &lines, &decimals, &mut drafts[run], tables).map_err(|error| lines.refuse(&error))?;
    }
    runs.list.iter().zip(drafts).try_for_each(|(label, draft)| tables.add(label, &draft))
}

/// The first delimiter that parts most of the lines with a number in them. A title may hold any of them.
fn delimiter(text: &str) -> u8 {
    let parted = |delimiter| {
        let (mut lines, mut count) = (DelimitedText { text, delimiter }.lines(), 0);
        for _ in 0..FIRST_LINES {
            count += usize::from(lines.advance() && lines.width() > 1 && holds_number(&lines));
        }
        count
    };
    let counts = DELIMITERS.map(parted);
    let most = counts.iter().copied().max().unwrap_or(0);
    DELIMITERS.into_iter().zip(counts).find(|&(_, count)| 2 * count > most).map_or(b'\t', |(delimiter, _)| delimiter)
}

fn read_line(plan: &Plan, lines: &Lines, decimals: &Decimals, draft: &mut Draft, tables: &mut Tables) -> Result<()> {
    lines.check_width(plan.width)?;
    let row = plan.state.map_or(Ok(draft.rows.count), |state| draft.rows.labelled(&lines.name(state)?))?;
    let action = plan.action.map(|action| lines.name(action)).transpose()?;
    for (position, (place, heading)) in plan.values.iter().enumerate() {
        tables.count_value()?;
        let label = action.as_deref().or(heading.as_deref());
        let column = label.map_or(Ok(position), |label| draft.columns.labelled(label))?;
        let cell = lines.cell(*place);
        let value = if is_missing(cell) { f64::NAN } else { decimals.read(cell)?.value() };
        draft.push(row, column, value, lines.offset);
    }
    Ok(())
}
