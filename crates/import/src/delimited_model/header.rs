//! Finds the line that names a table's columns, and checks it.

use super::headings::{
    ACTION, COLUMNS, NEXT, PROBABILITY, REWARD, STATE, column_of, is_misspelling, is_transition, rejoined,
};
use crate::delimited::{DELIMITERS, DelimitedText, FIRST_LINES, Lines};
use flippoint_core::{Result, quoted, refusal};

pub(super) struct Header {
    /// Where each of [`COLUMNS`] is.
    pub places: [Option<usize>; 6],
    pub headings: Vec<String>,
    pub offset: usize,
    /// The line as it was cut, to tell where it is repeated.
    cells: Vec<String>,
}

/// The first of the lines, under any delimiter, that name the most columns.
pub(super) fn find(text: &str) -> Result<(DelimitedText<'_>, Header)> {
    let (mut best, mut most) = (None, 2);
    for delimiter in DELIMITERS {
        // Spaces would find a header in a title, or cut “next state” in two.
        if delimiter == b' ' && best.is_some() {
            break;
        }
        let source = DelimitedText { text, delimiter };
        let mut lines = source.lines();
        for _ in 0..FIRST_LINES {
            if !lines.advance() {
                break;
            }
            let header = Header::of(&lines);
            let count = header.places.iter().flatten().count() + header.misspelt().count();
            if count > most {
                (best, most) = (Some((source, header)), count);
            }
            // Later lines are rows, whose names may look like headings.
            if count >= 5 {
                break;
            }
        }
    }
    best.ok_or_else(|| {
        refusal!(
            Unrecognised,
            "No model was found. A table needs a header line that names its columns: state, action, next state, \
             probability and reward. Scenario files, Python dictionaries and JSON arrays are read too."
        )
    })
}

impl Header {
    fn of(lines: &Lines) -> Self {
        let cells: Vec<&str> = lines.cells().skip(lines.mark_width()).collect();
        let headings = rejoined(&cells);
        let mut places = [None; 6];
        for (place, heading) in headings.iter().enumerate() {
            if let Some(column) = column_of(heading) {
                places[column].get_or_insert(place);
            }
        }
        // A time or a label comes before the state.
        if let (None, Some(state)) = (places[PROBABILITY], places[STATE]) {
            places[PROBABILITY] = (state..headings.len()).find(|&place| is_transition(&headings[place]));
        }
        Self { places, headings, offset: lines.offset, cells: cells.into_iter().map(String::from).collect() }
    }

    pub fn is_repeated_by(&self, lines: &Lines) -> bool {
        lines.cells().eq(self.cells.iter().map(String::as_str))
    }

    fn unread(&self) -> impl Iterator<Item = &str> {
        let is_unread =
            |(place, heading): &(usize, &String)| !heading.is_empty() && !self.places.contains(&Some(*place));
        self.headings.iter().enumerate().filter(is_unread).map(|(_, heading)| heading.as_str())
    }

    /// The absent columns for which there is a heading that is nearly right, each with that heading.
    fn misspelt(&self) -> impl Iterator<Item = (usize, &str)> {
        let absent = (0..COLUMNS.len()).filter(|&column| self.places[column].is_none());
        absent.filter_map(|column| Some((column, self.unread().find(|heading| is_misspelling(heading, column))?)))
    }

    /// A sentence that lists the columns that are not read, if there are any.
    pub fn unread_remark(&self) -> Option<String> {
        let unread: Vec<String> = self.unread().take(10).map(quoted).collect();
        (!unread.is_empty()).then(|| format!("These columns were not read: {}.", unread.join(", ")))
    }

    pub fn check(&self) -> Result<()> {
        for heading in self.unread() {
            if let Some(column) = column_of(heading)
                && let Some(first) = self.places[column]
            {
                let (first, second) = (quoted(&self.headings[first]), quoted(heading));
                let name = COLUMNS[column].0;
                return Err(refusal!(
                    Ambiguous,
                    "Both {first} and {second} could be the {name} column. Rename or remove one."
                ));
            }
        }
        // Left out, a misspelt “probability” or “done” would give another model without a word.
        if let Some((column, heading)) = self.misspelt().next() {
            let (heading, name) = (quoted(heading), COLUMNS[column].0);
            return Err(refusal!(
                UnknownName,
                "The heading {heading} is not known. Write “{name}” if that is meant, or else rename it."
            ));
        }
        if let Some(missing) = [STATE, ACTION, NEXT, REWARD].into_iter().find(|&column| self.places[column].is_none()) {
            let unread = self.unread_remark().map_or(String::new(), |unread| format!(" {unread}"));
            return Err(refusal!(
                Missing,
                "The header has no “{}” column. Add or rename one.{unread}",
                COLUMNS[missing].0
            ));
        }
        Ok(())
    }
}
