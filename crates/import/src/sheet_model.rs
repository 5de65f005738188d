//! A CSV or TSV file of transitions.

use super::decimals::Decimals;
use super::names::{Names, is_among, keyword, without_decimals};
use super::rows::{Row, Rows};
use super::sheet::{DELIMITERS, FIRST_LINES, Lines, Sheet, check_line_lengths};
use super::{Imported, Kind};
use flippoint_core::{Result, limits};
use flippoint_core::{quoted, refusal};

const STATE: usize = 0;
const ACTION: usize = 1;
const NEXT: usize = 2;
const PROBABILITY: usize = 3;
const REWARD: usize = 4;
const DONE: usize = 5;

pub(super) const STATE_HEADINGS: &str =
    "state states s st s0 from fromstate statefrom source src current currentstate stateid statename obs observation";
pub(super) const ACTION_HEADINGS: &str = "action actions a at act actionid actionname";

/// What each column is called in messages, and its usual headings as [`keyword`] writes them.
const COLUMNS: [(&str, &str); 6] = [
    ("state", STATE_HEADINGS),
    ("action", ACTION_HEADINGS),
    (
        "next state",
        "next nextstate nextstates statenext s' state' sprime sp ns snext nexts s1 s2 st1 to tostate stateto target \
         dest destination dst successor newstate nextobs nextobservation",
    ),
    (
        "probability",
        "probability probabilities prob probs proba pr p chance transitionprobability transitionprob ps'sa",
    ),
    ("reward", "reward rewards r rew rt rt1 payoff immediatereward expectedreward rsa rsas'"),
    ("done", "done isdone terminated terminal isterminal terminates end ends"),
];

/// Where each of [`COLUMNS`] is.
struct Header {
    places: [Option<usize>; 6],
    headings: Vec<String>,
    offset: usize,
}

pub(super) fn read(text: &str) -> Result<Imported> {
    check_line_lengths(text)?;
    let (sheet, header) = find_header(text)?;
    let mut rows = Rows::default();
    let mut lines = sheet.lines();
    while lines.advance() && lines.offset < header.offset {}
    header.check(&mut rows.remarks).map_err(|error| lines.refuse(&error))?;
    check_row_count(&text[header.offset..])?;
    let numeric = [PROBABILITY, REWARD].iter().filter_map(|&column| header.places[column]).collect();
    let decimals = Decimals::new(sheet, header.offset + 1, numeric);
    let (mut has_empty_next, mut has_next) = (false, false);
    while lines.advance() {
        if lines.is_comment() || lines.cells().eq(header.headings.iter().map(String::as_str)) {
            continue;
        }
        let row = header.row(&lines, &decimals, &mut rows).map_err(|error| lines.refuse(&error))?;
        has_empty_next |= row.next.is_none() && !row.done;
        has_next |= row.next.is_some() || row.done;
        rows.push(row)?;
    }
    if !has_next && rows.states.list.len() > 1 {
        return Err(refusal!(
            "The “next state” column is empty. Fill it in, with a name such as “end” for the last step."
        ));
    }
    if has_empty_next {
        rows.remarks.push("An empty next state was read as the end of the episode.".into());
    }
    rows.finish(text, Kind::Csv).map_err(|error| match header.places[PROBABILITY] {
        None => refusal!("{error} No column is headed “probability”, so every row was taken as certain."),
        Some(_) => error,
    })
}

/// Counting is much faster than reading, so too many rows are refused before any is stored.
fn check_row_count(table: &str) -> Result<()> {
    let is_row = |line: &&str| !line.starts_with(['#', '`']) && line.bytes().any(|byte| byte.is_ascii_digit());
    limits::ROWS.check(table.lines().skip(1).filter(is_row).count())
}

/// The first of the lines, under any delimiter, that name the most columns.
fn find_header(text: &str) -> Result<(Sheet<'_>, Header)> {
    let (mut best, mut most) = (None, 2);
    for delimiter in DELIMITERS {
        // Spaces would find a header in a title, or cut “next state” in two.
        if delimiter == b' ' && best.is_some() {
            break;
        }
        let sheet = Sheet { text, delimiter };
        let mut lines = sheet.lines();
        for _ in 0..FIRST_LINES {
            if !lines.advance() {
                break;
            }
            let header = Header::of(&lines);
            let count = header.places.iter().flatten().count();
            if count > most {
                (best, most) = (Some((sheet, header)), count);
            }
            // Later lines are rows, whose names may look like headings.
            if count >= 5 {
                break;
            }
        }
    }
    best.ok_or_else(|| {
        refusal!(
            "No model was found. A table needs a header line that names its columns: state, action, next state, \
             probability and reward. Scenario files, Python dictionaries and JSON arrays are read too."
        )
    })
}

fn column_of(heading: &str) -> Option<usize> {
    let find = |heading: &str| {
        let keyword = keyword(heading);
        COLUMNS.iter().position(|(_, headings)| is_among(&keyword, headings))
    };
    // A unit or a symbol may follow: “Reward (€)”.
    find(heading).or_else(|| find(heading.split_once(['(', '['])?.0))
}

impl Header {
    fn of(lines: &Lines) -> Self {
        let headings: Vec<String> = lines.cells().skip(lines.mark_width()).map(String::from).collect();
        let mut places = [None; 6];
        for (place, heading) in headings.iter().enumerate() {
            if let Some(column) = column_of(heading) {
                places[column].get_or_insert(place);
            }
        }
        Self { places, headings, offset: lines.offset }
    }

    fn check(&self, remarks: &mut Vec<String>) -> Result<()> {
        let mut unread = Vec::new();
        for (place, heading) in self.headings.iter().enumerate() {
            match column_of(heading).and_then(|column| Some((column, self.places[column]?))) {
                Some((column, first)) if first != place => {
                    let (first, second, name) = (quoted(&self.headings[first]), quoted(heading), COLUMNS[column].0);
                    return Err(refusal!(
                        "Both {first} and {second} could be the {name} column. Rename or remove one."
                    ));
                }
                None if !heading.is_empty() && unread.len() < 10 => unread.push(quoted(heading)),
                _ => {}
            }
        }
        let unread = (!unread.is_empty()).then(|| format!("These columns were not read: {}.", unread.join(", ")));
        if let Some(missing) = [STATE, ACTION, NEXT, REWARD].into_iter().find(|&column| self.places[column].is_none()) {
            let unread = unread.map_or(String::new(), |unread| format!(" {unread}"));
            return Err(refusal!("The header has no “{}” column. Add or rename one.{unread}", COLUMNS[missing].0));
        }
        remarks.extend(unread);
        if self.places[PROBABILITY].is_none() {
            remarks.push("There is no probability column, so every row was taken as certain.".into());
        }
        Ok(())
    }

    fn row(&self, lines: &Lines, decimals: &Decimals, rows: &mut Rows) -> Result<Row> {
        lines.check_width(self.headings.len())?;
        if lines.width() == 1 {
            return Err(refusal!("{} is not a whole row. Complete it or remove it.", quoted(lines.cell(0))));
        }
        let cell = |column: usize| self.places[column].map_or("", |place| lines.cell(place));
        let within = |column: usize| {
            move |error: flippoint_core::Error| error.within(format_args!("In “{}”", COLUMNS[column].0))
        };
        let name = |column: usize, names: &mut Names| {
            let place = self.places[column].unwrap_or(usize::MAX);
            lines.name(place).and_then(|name| names.add(&name)).map_err(within(column))
        };
        let number = |column: usize| match self.places[column] {
            Some(_) => decimals.read(cell(column)).map_err(within(column)),
            None => Ok(1.into()),
        };
        Ok(Row {
            state: name(STATE, &mut rows.states)?,
            action: name(ACTION, &mut rows.actions)?,
            next: (!cell(NEXT).is_empty()).then(|| name(NEXT, &mut rows.states)).transpose()?,
            probability: number(PROBABILITY)?,
            reward: number(REWARD)?,
            done: truth(cell(DONE)).map_err(within(DONE))?,
            offset: lines.offset,
        })
    }
}

pub(super) fn truth(text: &str) -> Result<bool> {
    let word = without_decimals(text).unwrap_or_else(|| text.to_ascii_lowercase());
    if is_among(&word, "true t yes y 1") {
        Ok(true)
    } else if word.is_empty() || is_among(&word, "false f no n 0") {
        Ok(false)
    } else {
        Err(refusal!("{} is neither true nor false. Write true or false, or 1 or 0.", quoted(text)))
    }
}
