//! Fits a draft to the model. Where two readings fit and differ, the reader is asked.

use super::columns::{self, Columns, could_name_a_number, own_pair};
use super::draft::{Draft, Entry, Form};
use super::layout::{Layout, RowOrder, label_numbers};
use super::rows;
use crate::questions::Interview;
use flippoint_core::model::{ByPair, PairId};
use flippoint_core::scenario::{ByAction, Named, Number};
use flippoint_core::{Error, Result, quoted, refusal};

/// One way to match the rows or the columns to the model.
pub(super) struct Way<T> {
    /// A sentence for the reader to choose it by.
    about: String,
    standing: Standing,
    matching: T,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Standing {
    /// The manual prescribes it, so it can be taken when there is nobody to ask.
    Usual,
    /// It is taken only if the reader chooses it.
    Rival,
}

/// A table by the model's own names.
pub(super) struct Table {
    pub q: ByAction,
    pub lacking_states: usize,
    pub lacking_actions: usize,
}

struct Reading {
    table: Table,
    /// What it takes the outer keys, the rows and the columns to be.
    about: [String; 3],
    is_usual: bool,
}

impl<T> Way<T> {
    pub fn new(about: &str, standing: Standing, matching: T) -> Self {
        Self { about: about.into(), standing, matching }
    }
}

pub(super) fn fit(draft: &Draft, layout: &Layout, interview: &Interview) -> Result<Table> {
    if draft.form == Form::Untrained {
        return Table::new(&layout.model.per_pair(None), draft, layout);
    }
    if is_by_cell(draft, layout) {
        return Err(refusal!(
            Shape,
            "The keys look like the grid’s cells, with one value each. Estimates need a value for each action, as in \
             {{(row, column): [four values]}}."
        ));
    }
    let direct = readings(draft, "The outer keys are states: {state: {action: value}}.", layout, interview);
    if !may_be_transposed(draft, layout) {
        return choose(direct?, interview);
    }
    let about = "The outer keys are actions, as pandas writes them: {action: {state: value}}.";
    let transposed = readings(&draft.transposed(), about, layout, interview);
    let readings = match (direct, transposed) {
        (Ok(mut readings), Ok(transposed)) => {
            // pandas leaves no gaps.
            readings.extend(transposed.into_iter().filter(|reading| reading.table.is_whole()));
            readings
        }
        (Ok(readings), Err(_)) | (Err(_), Ok(readings)) => readings,
        (Err(direct), Err(transposed)) => {
            return Err(if looks_transposed(draft, layout) { transposed } else { direct });
        }
    };
    choose(readings, interview)
}

/// Whether keys of two numbers are every state's row and column. State values are kept so, and would pass for a
/// dictionary that lacks most states.
fn is_by_cell(draft: &Draft, layout: &Layout) -> bool {
    let (Form::Pairs, Some(_)) = (draft.form, layout.grid) else { return false };
    let (Some(rows), Some(columns)) = (draft.rows.labels(), draft.columns.labels()) else { return false };
    let cell =
        |entry: &Entry| layout.find_place(&format!("{},{}", rows[entry.row as usize], columns[entry.column as usize]));
    let cells: Option<Vec<usize>> = draft.entries.iter().map(cell).collect();
    cells.is_some_and(|cells| {
        cells.iter().filter_map(|&cell| layout.place_states[cell]).count() == layout.model.state_count()
    })
}

/// Whether the draft is a rectangle whose outer keys could be all of the model's actions.
fn may_be_transposed(draft: &Draft, layout: &Layout) -> bool {
    let Some(keys) = draft.rows.labels() else { return false };
    let are_actions = keys.iter().all(|key| layout.is_action(key) || could_name_a_number(key, layout));
    draft.form == Form::Nested
        && keys.len() == layout.actions.len()
        && draft.entries.len() == keys.len() * draft.columns.count
        && (are_actions || label_numbers(keys).is_some())
}

/// Of a draft that may be transposed and fits neither way, whether its names or its shape suggest that it is.
fn looks_transposed(draft: &Draft, layout: &Layout) -> bool {
    let width = draft.columns.count;
    draft.rows.labels().and_then(label_numbers).is_none() || layout.fits_rows(width) && !layout.fits_columns(width)
}

/// The readings that fit. Rivals count only if the first way fits, lest a faulty table be read as something else.
fn readings(draft: &Draft, about: &str, layout: &Layout, interview: &Interview) -> Result<Vec<Reading>> {
    let row_ways = rows::ways(draft, layout)?;
    let column_ways = columns::ways(draft, layout, interview)?;
    let mut readings = Vec::new();
    for rows in &row_ways {
        for columns in &column_ways {
            match place(draft, &rows.matching, &columns.matching, layout) {
                Ok(table) => readings.push(Reading {
                    table,
                    about: [about.into(), rows.about.clone(), columns.about.clone()],
                    is_usual: rows.standing == Standing::Usual && columns.standing == Standing::Usual,
                }),
                Err(error) if readings.is_empty() => return Err(error),
                Err(_) => {}
            }
        }
    }
    Ok(readings)
}

fn choose(readings: Vec<Reading>, interview: &Interview) -> Result<Table> {
    let mut distinct: Vec<Reading> = Vec::new();
    for reading in readings {
        if distinct.iter().all(|other| other.table.q != reading.table.q) {
            distinct.push(reading);
        }
    }
    if distinct.len() == 1 {
        return Ok(distinct.remove(0).table);
    }
    let is_disputed = |&part: &usize| distinct.iter().any(|reading| reading.about[part] != distinct[0].about[part]);
    let disputed: Vec<usize> = (0..3).filter(is_disputed).collect();
    let describe = |reading: &Reading| disputed.iter().map(|&part| &*reading.about[part]).collect::<Vec<_>>().join(" ");
    let choices: Vec<String> = distinct.iter().map(describe).collect();
    let usual = distinct.iter().position(|reading| reading.is_usual && reading.table.is_whole()).ok_or_else(|| {
        refusal!(
            Ambiguous,
            "The table can be read in two ways. Either: {} Or: {} Give every value under the model’s own names for \
             its state and action.",
            choices[0],
            choices[1]
        )
    });
    let chosen = interview.ask("The table fits the model in more than one way. Which is meant?", &choices, usual)?;
    Ok(distinct.swap_remove(chosen).table)
}

/// Gives each value to its pair.
fn place(draft: &Draft, rows: &RowOrder, columns: &Columns, layout: &Layout) -> Result<Table> {
    let model = layout.model;
    let mut lengths = vec![0; rows.len()];
    for entry in &draft.entries {
        lengths[entry.row as usize] += 1;
    }
    let mut values: ByPair<Option<Number>> = model.per_pair(None);
    for entry in &draft.entries {
        let (row, column) = (entry.row as usize, entry.column as usize);
        let Some(state) = rows[row].filter(|&state| layout.reachable[state]) else { continue };
        // A list that is as long as its state has actions leaves no gaps for the others.
        let is_own = draft.columns.labels().is_none()
            && lengths[row] == model.pairs(state).len()
            && lengths[row] < draft.columns.count;
        let pair = if is_own { own_pair(state, column, layout) } else { columns.pair(state, column, layout) };
        let Some(pair) = pair else { continue };
        let refuse = |error: Error| draft.cite(Some(entry), error.within(describe(pair, layout)));
        if entry.value.is_nan() {
            return Err(refuse(refusal!(Missing, "The value is missing. Every action needs a number.")));
        }
        let value = Number::new(entry.value).map_err(refuse)?;
        if *values[pair].get_or_insert_with(|| value.clone()) != value {
            return Err(refuse(refusal!(
                Duplicate,
                "A second value is given. Keep one, or tell the tables apart with “run” and “checkpoint” columns."
            )));
        }
    }
    Table::new(&values, draft, layout)
}

fn describe(pair: PairId, layout: &Layout) -> String {
    let model = layout.model;
    format!("State {}, action {}", quoted(model.name(model.state_of(pair))), quoted(model.action(pair)))
}

impl Table {
    /// What a dictionary has no key for is 0, as in a `defaultdict`. Any other gap is a fault.
    fn new(values: &ByPair<Option<Number>>, draft: &Draft, layout: &Layout) -> Result<Self> {
        let model = layout.model;
        let may_lack_states =
            draft.form == Form::Untrained || draft.form != Form::Cells && draft.rows.labels().is_some();
        let may_lack_actions = draft.form != Form::Cells && draft.columns.labels().is_some();
        let mut table = Self { q: Named::default(), lacking_states: 0, lacking_actions: 0 };
        for state in layout.reachable_states() {
            let gaps: Vec<PairId> = model.pairs(state).filter(|&pair| values[pair].is_none()).collect();
            if gaps.len() == model.pairs(state).len() && may_lack_states {
                table.lacking_states += 1;
            } else if may_lack_actions {
                table.lacking_actions += gaps.len();
            } else if let Some(&pair) = gaps.first() {
                return Err(refusal!(
                    Missing,
                    "{}: The table has no value. Every action needs one.",
                    describe(pair, layout)
                ));
            }
            let entry = |pair: PairId| (model.action(pair).clone(), values[pair].clone().unwrap_or(0.into()));
            table.q.insert(model.name(state).clone(), model.pairs(state).map(entry).collect());
        }
        Ok(table)
    }

    fn is_whole(&self) -> bool {
        self.lacking_states == 0 && self.lacking_actions == 0
    }
}
