//! Estimates as delimited text: long, with a line for each action, or wide, with a line for each state.

use super::layout::Layout;
use super::{Draft, Tables};
use crate::decimals::{Decimals, is_missing, is_numeric};
use crate::names::{Names, is_among, keyword, without_decimals};
use crate::sheet::{DELIMITERS, FIRST_LINES, Lines, Sheet, check_line_lengths};
use crate::sheet_model::{ACTION_HEADINGS, STATE_HEADINGS};
use flippoint_core::{Result, limits};
use flippoint_core::{quoted, refusal};

const VALUE_HEADINGS: &str = "q qvalue qvalues qval value values val estimate estimates qestimate qhat qsa actionvalue";
const RUN_HEADINGS: &str = "run runs runid seed checkpoint table episode step iteration";

/// What each column holds.
#[derive(Default)]
struct Plan {
    /// Where the first line of values begins, at the earliest.
    from: usize,
    width: usize,
    run: Option<usize>,
    state: Option<usize>,
    /// Only a long table has it.
    action: Option<usize>,
    /// The columns of values, with their headings if they have any.
    values: Vec<(usize, Option<String>)>,
    headings: Vec<String>,
}

pub(super) fn read(text: &str, tables: &mut Tables) -> Result<()> {
    check_line_lengths(text)?;
    let sheet = Sheet { text, delimiter: delimiter(text) };
    let plan = plan(sheet, tables.layout)?;
    let decimals = Decimals::new(sheet, plan.from, plan.values.iter().map(|&(column, _)| column).collect());
    let (mut runs, mut drafts) = (Names::default(), Vec::new());
    let mut lines = sheet.lines();
    while lines.advance() {
        let is_header = || lines.cells().eq(plan.headings.iter().map(String::as_str)) && !lines.cells().all(is_numeric);
        if lines.offset < plan.from || lines.is_comment() || is_header() {
            continue;
        }
        let run = runs.add(plan.run.map_or("0", |run| lines.cell(run))).map_err(|error| lines.refuse(&error))?;
        limits::TABLES.check(run + 1)?;
        drafts.resize_with(runs.list.len(), Draft::default);
        plan.read_line(&lines, &decimals, &mut drafts[run], tables).map_err(|error| lines.refuse(&error))?;
    }
    runs.list.iter().zip(drafts).try_for_each(|(label, draft)| tables.add(label, &draft))
}

/// The first delimiter that parts most of the lines with a number in them. A title may hold any of them.
fn delimiter(text: &str) -> u8 {
    let parted = |delimiter| {
        let (mut lines, mut count) = (Sheet { text, delimiter }.lines(), 0);
        for _ in 0..FIRST_LINES {
            count += usize::from(lines.advance() && lines.width() > 1 && holds_number(&lines));
        }
        count
    };
    let counts = DELIMITERS.map(parted);
    let most = counts.iter().copied().max().unwrap_or(0);
    DELIMITERS.into_iter().zip(counts).find(|&(_, count)| 2 * count > most).map_or(b'\t', |(delimiter, _)| delimiter)
}

fn holds_number(lines: &Lines) -> bool {
    !lines.is_comment() && lines.cells().any(|cell| !is_missing(cell) && is_numeric(cell))
}

/// What the lines of values look like.
struct Body {
    /// The line above them, if it can be their header.
    above: Vec<String>,
    first: Vec<String>,
    offset: usize,
    count: usize,
    width: usize,
    /// Whether the first cells count up from 0.
    is_indexed: bool,
    has_decimals: bool,
    /// The first column with anything in it.
    margin: usize,
}

impl Body {
    fn of(sheet: Sheet, layout: &Layout) -> Result<Self> {
        let mut lines = sheet.lines();
        let cells = |lines: &Lines| lines.cells().skip(lines.mark_width()).map(String::from).collect::<Vec<_>>();
        let mut above = Vec::new();
        loop {
            if !lines.advance() {
                return Err(refusal!("No numbers were found. A table of estimates has a row for each state."));
            }
            let is_prose = lines.cells().filter(|cell| !is_numeric(cell) && !layout.is_place(cell)).count() > 1;
            if holds_number(&lines) && !is_prose && (lines.width() > 1 || layout.fits_columns(1)) {
                break;
            }
            let is_remark = lines.is_comment() && !lines.cells().any(|cell| layout.is_action(cell));
            if lines.width() > 1 && !is_remark {
                above = cells(&lines);
            }
        }
        let (first, offset) = (cells(&lines), lines.offset);
        let margin = usize::MAX;
        let mut body = Self { above, first, offset, count: 0, width: 0, is_indexed: true, has_decimals: false, margin };
        loop {
            if !lines.is_comment() {
                body.is_indexed &= lines.cell(0).parse() == Ok(body.count as f64);
                body.margin = body.margin.min(lines.cells().take_while(|cell| cell.is_empty()).count());
                body.has_decimals |= lines.cells().any(|cell| cell.contains(['.', ',']));
                (body.count, body.width) = (body.count + 1, body.width.max(lines.width()));
                super::check_values(body.count)?;
            }
            if !lines.advance() {
                return Ok(body);
            }
        }
    }

    /// Whether the first line of numbers is a header that numbers the actions, as pandas writes one.
    fn begins_with_header(&self, layout: &Layout) -> Result<bool> {
        let labels = self.first.iter().take_while(|cell| cell.parse::<u32>().is_err()).count();
        let numbers = &self.first[labels..];
        let counts_up = numbers.iter().enumerate().all(|(index, cell)| *cell == index.to_string());
        if !layout.fits_columns(numbers.len()) || !(counts_up || numbers.iter().all(|cell| layout.is_action(cell))) {
            return Ok(false);
        }
        if labels > 0 {
            return Ok(
                !layout.is_place(&self.first[labels - 1]) && !self.above.iter().any(|cell| layout.is_action(cell))
            );
        }
        let is_possible = layout.fits_rows(self.count - 1) && self.above.len() != self.width;
        if is_possible && layout.fits_rows(self.count) && !self.has_decimals {
            let line = quoted(&self.first.join(" "));
            return Err(refusal!("{line} could be a header or values. Add a first column that names the states."));
        }
        Ok(is_possible)
    }
}

fn plan(sheet: Sheet, layout: &Layout) -> Result<Plan> {
    if let Some(plan) = Plan::long(sheet, layout) {
        return Ok(plan);
    }
    let body = Body::of(sheet, layout)?;
    let cite = |error| crate::text::on_line(sheet.text, body.offset, &error);
    if body.begins_with_header(layout).map_err(cite)? {
        return Ok(Plan::wide(&body.first, body.offset + 1, &body, layout));
    }
    // A title neither names an action nor has a cell for each column.
    let spans_columns = body.above.len() == body.width;
    if spans_columns || body.above.iter().any(|cell| layout.is_action(cell)) && body.above.len() + 1 >= body.width {
        return Ok(Plan::wide(&body.above, body.offset, &body, layout));
    }
    Ok(Plan::without_header(&body, layout))
}

impl Plan {
    fn long(sheet: Sheet, layout: &Layout) -> Option<Self> {
        let mut lines = sheet.lines();
        (0..FIRST_LINES).find_map(|_| {
            lines.advance().then_some(())?;
            let headings: Vec<String> = lines.cells().skip(lines.mark_width()).map(String::from).collect();
            let find = |names| headings.iter().position(|heading| is_among(&keyword(heading), names));
            let (state, action, value) = (find(STATE_HEADINGS)?, find(ACTION_HEADINGS)?, find(VALUE_HEADINGS)?);
            // In a wide table, “a” and “q” can be actions.
            (!layout.is_action(&headings[action]) || !layout.is_action(&headings[value])).then(|| Self {
                from: lines.offset + 1,
                width: headings.len(),
                run: find(RUN_HEADINGS),
                state: Some(state),
                action: Some(action),
                values: vec![(value, None)],
                headings: headings.clone(),
            })
        })
    }

    fn wide(headings: &[String], from: usize, body: &Body, layout: &Layout) -> Self {
        let mut plan = Self { from, headings: headings.to_vec(), ..Self::default() };
        let is_label = |heading: &str| is_among(&keyword(heading), STATE_HEADINGS) && !layout.is_action(heading);
        let shift = usize::from(headings.len() + 1 == body.width && headings.iter().all(|cell| layout.is_action(cell)));
        plan.state = (shift == 1).then_some(0);
        plan.width = headings.len() + shift;
        for (column, heading) in (shift..).zip(headings) {
            let heading = heading.strip_prefix("# ").unwrap_or(heading);
            let word = keyword(heading);
            let is_spare = column == 0 && !layout.fits_columns(headings.len());
            let is_index = is_spare || heading.is_empty() || is_among(&word, "index unnamed0 id");
            if layout.is_action(heading) {
                plan.values.push((column, Some(heading.into())));
            } else if is_among(&word, RUN_HEADINGS) {
                plan.run = Some(column);
            } else if is_label(heading) {
                plan.state = Some(column);
            } else if is_index {
                // An index, which a column of names overrules.
                plan.state = plan.state.or((column >= body.margin).then_some(column));
            } else {
                plan.values.push((column, Some(heading.into())));
            }
        }
        // Once every action has its column, the others are notes, such as the best action or the state's value.
        let is_action =
            |(_, heading): &(usize, Option<String>)| heading.as_ref().is_some_and(|name| layout.is_action(name));
        if plan.values.iter().filter(|column| is_action(column)).count() >= layout.action_count() {
            plan.values.retain(is_action);
        }
        plan
    }

    fn without_header(body: &Body, layout: &Layout) -> Self {
        let mut plan = Self { from: body.offset, width: body.width, ..Self::default() };
        let mut first_value = if layout.fits_columns(body.width) { 0 } else { body.margin };
        let width = body.width - first_value;
        let [first, second] = [0, 1].map(|place| body.first.get(first_value + place).map_or("", String::as_str));
        let is_named = !is_numeric(first);
        let is_long = width == 3
            && layout.is_action(without_decimals(second).as_deref().unwrap_or(second))
            && !(is_numeric(second) && layout.fits_rows(body.count));
        if is_long {
            (plan.state, plan.action) = (Some(first_value), Some(first_value + 1));
            first_value += 2;
        } else if is_named || body.is_indexed && !layout.fits_columns(width) {
            plan.state = Some(first_value);
            first_value += 1;
        }
        plan.values = (first_value..body.width).map(|column| (column, None)).collect();
        plan
    }

    fn read_line(&self, lines: &Lines, decimals: &Decimals, draft: &mut Draft, tables: &mut Tables) -> Result<()> {
        lines.check_width(self.width)?;
        let row = self.state.map_or(Ok(draft.rows.count), |state| draft.rows.labelled(&lines.name(state)?))?;
        let action = self.action.map(|action| lines.name(action)).transpose()?;
        for (position, (place, heading)) in self.values.iter().enumerate() {
            tables.count_value()?;
            let label = action.as_deref().or(heading.as_deref());
            let column = label.map_or(Ok(position), |label| draft.columns.labelled(label))?;
            let cell = lines.cell(*place);
            let value = if is_missing(cell) { f64::NAN } else { decimals.read(cell)?.value() };
            draft.push(row, column, value, lines.offset);
        }
        Ok(())
    }
}
