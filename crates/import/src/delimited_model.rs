//! A CSV or TSV file of transitions.

mod header;
mod headings;

pub(super) use headings::{ACTION_HEADINGS, STATE_HEADINGS};

use super::decimals::Decimals;
use super::delimited::{Lines, check_line_lengths};
use super::names::{Names, is_among, without_decimals};
use super::rows::{Row, Rows};
use super::{Imported, Kind};
use flippoint_core::{Error, Result, limits};
use flippoint_core::{quoted, refusal};
use header::Header;
use headings::{ACTION, COLUMNS, DONE, NEXT, PROBABILITY, REWARD, STATE};

pub(super) fn read(text: &str) -> Result<Imported> {
    check_line_lengths(text)?;
    let (source, header) = header::find(text)?;
    let mut lines = source.lines();
    while lines.advance() && lines.offset < header.offset {}
    header.check().map_err(|error| lines.refuse(&error))?;
    check_row_count(&text[header.offset..])?;
    let numeric = [PROBABILITY, REWARD].iter().filter_map(|&column| header.places[column]).collect();
    let decimals = Decimals::new(source, header.offset + 1, numeric);
    let mut reader = Reader { header: &header, decimals, rows: Rows::default(), above: None, has_merged: false };
    let (mut has_empty_next, mut has_next) = (false, false);
    while lines.advance() {
        if lines.is_comment() || header.is_repeated_by(&lines) {
            continue;
        }
        let row = reader.row(&lines).map_err(|error| lines.refuse(&error))?;
        has_empty_next |= row.next.is_none() && !row.done;
        has_next |= row.next.is_some() || row.done;
        reader.rows.push(row)?;
    }
    let mut rows = reader.rows;
    if !has_next && rows.states.list.len() > 1 {
        return Err(refusal!(
            Missing,
            "The “next state” column is empty. Fill it in, with a name such as “end” for the last step."
        ));
    }
    let is_certain = header.places[PROBABILITY].is_none();
    rows.remarks.extend(header.unread_remark());
    if is_certain {
        rows.remarks.push("No column is headed “probability”, so every row was taken as certain.".into());
    }
    // These may be why the probabilities do not sum to 1.
    let causes = if is_certain { format!(" {}", rows.remarks.join(" ")) } else { String::new() };
    if reader.has_merged {
        rows.remarks.push("An empty state or action was read as the one above it, as in merged cells.".into());
    }
    if has_empty_next {
        rows.remarks.push("An empty next state was read as the end of the episode.".into());
    }
    rows.finish(text, Kind::Csv).map_err(|error| refusal!("{error}{causes}").with_kind(error.kind()))
}

/// Counting is much faster than reading, so too many rows are refused before any is stored.
fn check_row_count(table: &str) -> Result<()> {
    let is_row = |line: &&str| !line.starts_with(['#', '`']) && line.bytes().any(|byte| byte.is_ascii_digit());
    limits::ROWS.check(table.lines().skip(1).filter(is_row).count())
}

struct Reader<'a> {
    header: &'a Header,
    decimals: Decimals<'a>,
    rows: Rows,
    /// The state and the action of the row above.
    above: Option<[usize; 2]>,
    has_merged: bool,
}

impl Reader<'_> {
    fn row(&mut self, lines: &Lines) -> Result<Row> {
        lines.check_width(self.header.headings.len())?;
        if lines.width() == 1 {
            return Err(refusal!(Syntax, "{} is not a whole row. Complete it or remove it.", quoted(lines.cell(0))));
        }
        let places = self.header.places;
        let cell = |column: usize| places[column].map_or("", |place| lines.cell(place));
        let [state, action] = self.state_and_action(lines)?;
        let next = match places[NEXT].filter(|_| !cell(NEXT).is_empty()) {
            Some(place) => Some(name(lines, place, &mut self.rows.states).map_err(within(NEXT))?),
            None => None,
        };
        let number = |column: usize| match places[column] {
            Some(_) => self.decimals.read(cell(column)).map_err(within(column)),
            None => Ok(1.into()),
        };
        Ok(Row {
            state,
            action,
            next,
            probability: number(PROBABILITY)?,
            reward: number(REWARD)?,
            done: places[DONE].is_some() && truth(cell(DONE)).map_err(within(DONE))?,
            offset: lines.offset,
        })
    }

    /// A merged cell is saved in its first row only.
    fn state_and_action(&mut self, lines: &Lines) -> Result<[usize; 2]> {
        let places = self.header.places;
        let state = self.name_or_above(lines, STATE, self.above.map(|[state, _]| state))?;
        // An action's cell spans several states only in a table that is grouped by action first.
        let is_spanned = |&[above, _]: &[usize; 2]| above == state || places[ACTION] < places[STATE];
        let action = self.name_or_above(lines, ACTION, self.above.filter(is_spanned).map(|[_, action]| action))?;
        self.above = Some([state, action]);
        Ok([state, action])
    }

    fn name_or_above(&mut self, lines: &Lines, column: usize, above: Option<usize>) -> Result<usize> {
        let place = self.header.places[column].unwrap_or(usize::MAX);
        if let Some(above) = above.filter(|_| lines.cell(place).is_empty()) {
            self.has_merged = true;
            return Ok(above);
        }
        let names = if column == STATE { &mut self.rows.states } else { &mut self.rows.actions };
        name(lines, place, names).map_err(within(column))
    }
}

fn name(lines: &Lines, place: usize, names: &mut Names) -> Result<usize> {
    names.add(&lines.name(place)?)
}

fn within(column: usize) -> impl Fn(Error) -> Error {
    move |error| error.within(format_args!("In “{}”", COLUMNS[column].0))
}

pub(super) fn truth(text: &str) -> Result<bool> {
    let word = without_decimals(text).unwrap_or_else(|| text.to_ascii_lowercase());
    if is_among(&word, "true t yes y 1") {
        Ok(true)
    } else if word.is_empty() || is_among(&word, "false f no n 0") {
        Ok(false)
    } else {
        Err(refusal!(Syntax, "{} is neither true nor false. Write true or false, or 1 or 0.", quoted(text)))
    }
}
