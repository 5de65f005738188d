//! Works out what each column of delimited text holds, from its header or else from its shape.

use super::body::Body;
use super::layout::{Layout, label_numbers};
use super::series::{CHECKPOINT_WORDS, RUN_WORDS};
use crate::decimals::is_numeric;
use crate::delimited::{DelimitedText, FIRST_LINES};
use crate::delimited_model::{ACTION_HEADINGS, STATE_HEADINGS};
use crate::names::{is_among, keyword, without_decimals};
use crate::questions::Interview;
use crate::text::on_line;
use flippoint_core::{Error, Result, quoted, refusal};

const VALUE_HEADINGS: &str = "q qvalue qvalues qval value values val estimate estimates qestimate qhat qsa actionvalue";

#[derive(Default)]
pub(super) struct Plan {
    /// Where the first line of values begins, at the earliest.
    pub from: usize,
    pub width: usize,
    /// The columns that together name a run, with their headings.
    pub runs: Vec<(usize, String)>,
    pub checkpoint: Option<(usize, String)>,
    pub state: Option<usize>,
    /// Only a long table has it.
    pub action: Option<usize>,
    /// The columns of values, with their headings if they have any.
    pub values: Vec<(usize, Option<String>)>,
    pub headings: Vec<String>,
}

/// Plans a table that has no header of the long kind.
struct Planner<'a> {
    source: DelimitedText<'a>,
    body: Body,
    layout: &'a Layout<'a>,
    interview: &'a Interview,
}

impl Plan {
    pub fn of(source: DelimitedText, layout: &Layout, interview: &Interview) -> Result<Self> {
        if let Some(plan) = long(source, layout, interview)? {
            return Ok(plan);
        }
        let planner = Planner { source, body: Body::of(source, layout)?, layout, interview };
        let body = &planner.body;
        if planner.begins_with_header()? {
            Ok(planner.wide(&body.first, body.offset + 1))
        } else if let Some(headings) = planner.header_above()? {
            Ok(planner.wide(headings, body.offset))
        } else {
            planner.without_header()
        }
    }

    /// Notes a column that tells tables apart, and says whether this is one.
    fn take_series_column(&mut self, column: usize, heading: &str) -> bool {
        let word = keyword(heading);
        if is_among(&word, RUN_WORDS) {
            self.runs.push((column, word));
        } else if is_among(&word, CHECKPOINT_WORDS) {
            // Episodes and steps side by side count the same checkpoints.
            self.checkpoint.get_or_insert((column, word));
        } else {
            return false;
        }
        true
    }
}

/// The plan for a header that names a state, an action and a value, if there is one.
fn long(source: DelimitedText, layout: &Layout, interview: &Interview) -> Result<Option<Plan>> {
    let mut lines = source.lines();
    for _ in 0..FIRST_LINES {
        if !lines.advance() {
            break;
        }
        let headings: Vec<String> = lines.cells().skip(lines.mark_width()).map(String::from).collect();
        let columns = |names| (0..headings.len()).filter(|&at| is_among(&keyword(&headings[at]), names)).collect();
        let [states, actions, values]: [Vec<usize>; 3] = [STATE_HEADINGS, ACTION_HEADINGS, VALUE_HEADINGS].map(columns);
        let ([state, ..], [action, ..], [value, ..]) = (&states[..], &actions[..], &values[..]) else { continue };
        // In a wide table, “a” and “q” can be actions.
        if layout.is_action(&headings[*action]) && layout.is_action(&headings[*value]) {
            continue;
        }
        let mut value = *value;
        if values.len() > 1 {
            let choices: Vec<String> = values.iter().map(|&column| quoted(&headings[column])).collect();
            let refusal = refusal!(
                Ambiguous,
                "Both {} and {} could be the estimates. Rename or remove one.",
                choices[0],
                choices[1]
            );
            value =
                values[interview.ask("Which column holds the estimates?", &choices, Err(lines.refuse(&refusal)))?];
        }
        let mut plan = Plan {
            from: lines.offset + 1,
            width: headings.len(),
            state: Some(*state),
            action: Some(*action),
            values: vec![(value, None)],
            ..Plan::default()
        };
        for (column, heading) in headings.iter().enumerate() {
            plan.take_series_column(column, heading);
        }
        return Ok(Some(Plan { headings, ..plan }));
    }
    Ok(None)
}

impl Planner<'_> {
    /// Whether the reader takes the first of two choices.
    fn asks(&self, text: &str, choices: [&str; 2], refusal: Error) -> Result<bool> {
        Ok(self.interview.ask(text, &choices, Err(refusal))? == 0)
    }

    /// Puts the first line of numbers before the message.
    fn cite(&self, error: &Error) -> Error {
        on_line(self.source.text, self.body.offset, error)
    }

    /// Whether the first line of numbers is a header that numbers the actions, as pandas writes one.
    fn begins_with_header(&self) -> Result<bool> {
        let (body, layout) = (&self.body, self.layout);
        let labels = body.first.iter().take_while(|cell| cell.parse::<i32>().is_err()).count();
        let numbers = &body.first[labels..];
        let counts_up = numbers.iter().enumerate().all(|(index, cell)| *cell == index.to_string());
        if !layout.fits_columns(numbers.len()) || !(counts_up || numbers.iter().all(|cell| layout.is_action(cell))) {
            return Ok(false);
        }
        if labels > 0 {
            let label = &body.first[labels - 1];
            let is_value = !label.is_empty() && label.parse::<f64>().is_ok();
            let is_row = is_value || layout.is_place(label);
            return Ok(!is_row && !body.above.iter().any(|cell| layout.is_action(cell)));
        }
        let is_possible = layout.fits_rows(body.count - 1) && body.above.len() != body.width;
        // Above a column of row labels, a header is a cell short.
        if !is_possible || !layout.fits_rows(body.count) || body.first.len() < body.width {
            return Ok(is_possible);
        }
        let line = quoted(&body.first.join(" "));
        self.asks(
            &format!("Is the first line, {line}, a header or values?"),
            ["A header that numbers the actions.", "The values of the first state."],
            self.cite(&refusal!(
                Ambiguous,
                "{line} could be a header or values. Add a first column that names the states."
            )),
        )
    }

    /// The line above the values, if it is their header and not a title.
    fn header_above(&self) -> Result<Option<&[String]>> {
        let (body, layout) = (&self.body, self.layout);
        if body.above.iter().any(|cell| layout.is_action(cell)) && body.above.len() + 1 >= body.width {
            return Ok(Some(&body.above));
        }
        let is_remark = body.above.is_empty();
        let line = if is_remark { &body.remark } else { &body.above };
        let has_labels = body.is_indexed || !is_numeric(&body.first[0]);
        let skips_labels = has_labels && line.len() + 1 == body.width && layout.fits_columns(line.len());
        if line.len() < 2 || line.len() != body.width && !skips_labels {
            return Ok(None);
        }
        let is_spaced = self.source.delimiter == b' ';
        let last_cells = &line[line.len().saturating_sub(layout.actions.len())..];
        if !is_remark && !is_spaced || label_numbers(last_cells).is_some() {
            return Ok(Some(line));
        }
        // Titles and settings show their marks. Words in a comment that are none of the named actions are prose.
        let is_marked = line.iter().any(|cell| cell.contains([':', '=']));
        if is_marked || is_remark && is_spaced && !layout.are_actions_numbered {
            return Ok(None);
        }
        let words = quoted(line.join(" ").trim_start_matches("# "));
        let is_header = self.asks(
            &format!("Is {words} a header or a title?"),
            ["A header, with a word for each column.", "A title. The columns are in the model’s order."],
            refusal!(
                Ambiguous,
                "{words} could be a header or a title. Head the columns with the model’s actions, or remove it."
            ),
        )?;
        Ok(is_header.then_some(line))
    }

    fn wide(&self, headings: &[String], from: usize) -> Plan {
        let layout = self.layout;
        let mut plan = Plan { from, headings: headings.to_vec(), ..Plan::default() };
        let is_label = |heading: &str| is_among(&keyword(heading), STATE_HEADINGS) && !layout.is_action(heading);
        let is_index = |heading: &str| heading.is_empty() || is_among(&keyword(heading), "index unnamed0 id");
        // `print(frame)` and R leave the column of row labels without a heading.
        let heads_labels = headings.iter().any(|heading| is_label(heading) || is_index(heading));
        let heads_actions = layout.fits_columns(headings.len()) || headings.iter().all(|cell| layout.is_action(cell));
        let shift = usize::from(headings.len() + 1 == self.body.width && heads_actions && !heads_labels);
        plan.state = (shift == 1).then_some(0);
        plan.width = headings.len() + shift;
        for (column, heading) in (shift..).zip(headings) {
            let heading = heading.strip_prefix("# ").unwrap_or(heading);
            let is_spare = column == 0 && !layout.fits_columns(headings.len());
            if layout.is_action(heading) {
                plan.values.push((column, Some(heading.into())));
            } else if plan.take_series_column(column, heading) {
                continue;
            } else if is_label(heading) {
                plan.state = Some(column);
            } else if is_spare || is_index(heading) {
                // An index, which a column of names overrules.
                plan.state = plan.state.or((column >= self.body.margin).then_some(column));
            } else {
                plan.values.push((column, Some(heading.into())));
            }
        }
        // Once every action has its column, the others are notes, such as the best action or the state's value.
        let is_action =
            |(_, heading): &(usize, Option<String>)| heading.as_ref().is_some_and(|name| layout.is_action(name));
        if plan.values.iter().filter(|column| is_action(column)).count() >= layout.actions.len() {
            plan.values.retain(is_action);
        }
        plan
    }

    fn without_header(&self) -> Result<Plan> {
        let body = &self.body;
        let mut plan = Plan { from: body.offset, width: body.width, ..Plan::default() };
        let mut first_value = if self.layout.fits_columns(body.width) { 0 } else { body.margin };
        let width = body.width - first_value;
        let [first, second] = [0, 1].map(|place| body.first.get(first_value + place).map_or("", String::as_str));
        if width == 3 && self.is_long(first, second)? {
            (plan.state, plan.action) = (Some(first_value), Some(first_value + 1));
            first_value += 2;
        } else if !is_numeric(first) || self.begins_with_index(width)? {
            plan.state = Some(first_value);
            first_value += 1;
        }
        plan.values = (first_value..body.width).map(|column| (column, None)).collect();
        Ok(plan)
    }

    /// Whether three columns that begin with these cells are a state, an action and a value.
    fn is_long(&self, first: &str, second: &str) -> Result<bool> {
        let (layout, count) = (self.layout, self.body.count);
        let name = |cell: &str| without_decimals(cell).unwrap_or(cell.into());
        if !layout.is_action(&name(second)) {
            return Ok(false);
        }
        if !is_numeric(second) || !layout.fits_rows(count) {
            return Ok(true);
        }
        if count != layout.model.pair_count() || !layout.is_place(&name(first)) {
            return Ok(false);
        }
        self.asks(
            "What does each line hold?",
            ["A state, an action and its value.", "The values of one state."],
            self.cite(&refusal!(
                Ambiguous,
                "A line could be one action or a whole state. Add a header that names the columns."
            )),
        )
    }

    /// Whether the first of `width` columns counts the rows.
    fn begins_with_index(&self, width: usize) -> Result<bool> {
        if !self.body.is_indexed || !self.layout.fits_columns(width) {
            return Ok(self.body.is_indexed);
        }
        if !self.layout.fits_columns(width - 1) {
            return Ok(false);
        }
        self.asks(
            "The first column counts up from 0. What does it hold?",
            ["The numbers of the rows.", "The values of the first action."],
            self.cite(&refusal!(
                Ambiguous,
                "The first column could be row numbers or values. Add a header that names the columns."
            )),
        )
    }
}
