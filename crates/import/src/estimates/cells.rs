//! Estimates as delimited text: long, with a line for each action, or wide, with a line for each state.

use super::Tables;
use super::body::{holds_number, names_the_index};
use super::draft::Draft;
use super::plan::Plan;
use super::series::{in_order, titled};
use crate::decimals::{Decimals, is_missing, is_numeric};
use crate::delimited::{DELIMITERS, DelimitedText, FIRST_LINES, Lines, check_line_lengths};
use crate::names::Names;
use flippoint_core::Result;
use std::borrow::Cow;

pub(super) fn read(text: &str, tables: &mut Tables) -> Result<()> {
    check_line_lengths(text)?;
    read_delimited(DelimitedText { text, delimiter: delimiter(text) }, tables)
}

pub(super) fn read_delimited(source: DelimitedText, tables: &mut Tables) -> Result<()> {
    let plan = Plan::of(source, tables.layout, tables.interview)?;
    let decimals = Decimals::new(source, plan.from, plan.values.iter().map(|&(column, _)| column).collect());
    let mut sorted = Sorted::default();
    let mut lines = source.lines();
    while lines.advance() {
        let is_header = || lines.cells().eq(plan.headings.iter().map(String::as_str)) && !lines.cells().all(is_numeric);
        if lines.offset < plan.from || lines.is_comment() || is_header() || names_the_index(&lines) {
            continue;
        }
        sorted
            .draft_for(&plan, &lines, &decimals, source.text, tables)
            .and_then(|draft| read_line(&plan, &lines, &decimals, draft, tables))
            .map_err(|error| lines.refuse(&error))?;
    }
    sorted.finish(&plan, tables)
}

/// The lines so far, sorted into a draft for each checkpoint of each run.
#[derive(Default)]
struct Sorted<'a> {
    runs: Names,
    /// For each run, the labels of its checkpoints and their drafts.
    checkpoints: Vec<(Names, Vec<Draft<'a>>)>,
    count: usize,
}

impl<'a> Sorted<'a> {
    /// The draft that the present line belongs to.
    fn draft_for(
        &mut self,
        plan: &Plan,
        lines: &Lines,
        decimals: &Decimals,
        text: &'a str,
        tables: &Tables,
    ) -> Result<&mut Draft<'a>> {
        let run = self.runs.add(&run_label(plan, lines)?)?;
        self.checkpoints.resize_with(self.runs.list.len(), Default::default);
        let (labels, drafts) = &mut self.checkpoints[run];
        let checkpoint = labels.add(&checkpoint_label(plan, lines, decimals)?)?;
        if checkpoint == drafts.len() {
            self.count += 1;
            tables.check_room(self.count)?;
            drafts.push(Draft::in_text(text));
        }
        Ok(&mut drafts[checkpoint])
    }

    fn finish(self, plan: &Plan, tables: &mut Tables) -> Result<()> {
        let Some((_, noun)) = &plan.checkpoint else {
            // Seeds are runs with one table each, so nothing between them counts as an update.
            let noun = plan.runs.first().map(|(_, noun)| noun).filter(|noun| *noun != "table");
            let mut series = self.runs.list.iter().zip(&self.checkpoints);
            return series.try_for_each(|(label, (_, drafts))| {
                tables.add(noun.map(|noun| titled(noun, label)).as_deref(), label, &drafts[0])
            });
        };
        for run in in_order(&self.runs) {
            let name = plan.runs.first().map(|(_, noun)| titled(noun, &self.runs.list[run]));
            let (labels, drafts) = &self.checkpoints[run];
            for index in in_order(labels) {
                let label = &labels.list[index];
                let label = if name.is_some() { titled(noun, label) } else { label.to_string() };
                tables.add(name.as_deref(), &label, &drafts[index])?;
            }
        }
        Ok(())
    }
}

fn run_label<'l>(plan: &Plan, lines: &'l Lines) -> Result<Cow<'l, str>> {
    match &plan.runs[..] {
        [] => Ok("0".into()),
        [(column, _)] => lines.name(*column),
        several => {
            let parts: Vec<String> = several.iter().map(|(column, noun)| titled(noun, lines.cell(*column))).collect();
            Ok(parts.join(", ").into())
        }
    }
}

/// A number is read as the values are, since a spreadsheet may write episode 1000 as 1,000 or 1.000.
fn checkpoint_label<'l>(plan: &Plan, lines: &'l Lines, decimals: &Decimals) -> Result<Cow<'l, str>> {
    let Some((column, _)) = plan.checkpoint else { return Ok("0".into()) };
    let cell = lines.cell(column);
    if cell.bytes().all(|byte| byte.is_ascii_digit()) || is_missing(cell) || !is_numeric(cell) {
        return lines.name(column);
    }
    Ok(decimals.read(cell)?.value().to_string().into())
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
