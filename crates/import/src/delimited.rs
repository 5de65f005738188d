//! Delimited text as spreadsheets, pandas and NumPy write it.

use super::names::without_decimals;
use super::text::on_line;
use csv::{ByteRecord, Reader, ReaderBuilder};
use flippoint_core::{Error, Result};
use flippoint_core::{quoted, refusal};
use std::borrow::Cow;
use std::ops::Range;

/// In order of preference: a comma may be a decimal mark, and a space part of a name.
pub(super) const DELIMITERS: [u8; 5] = *b"\t;|, ";
/// How many lines are searched for a header or a delimiter.
pub(super) const FIRST_LINES: usize = 100;
/// Every cell of a line takes memory at once.
const LINE_BYTES: usize = 1 << 20;

/// A table as text, and the byte that parts its cells.
#[derive(Clone, Copy)]
pub(super) struct DelimitedText<'a> {
    pub text: &'a str,
    pub delimiter: u8,
}

/// The lines that have something in them.
pub(super) struct Lines<'a> {
    source: DelimitedText<'a>,
    reader: Reader<&'a [u8]>,
    record: ByteRecord,
    /// The cells end to end, and where each lies.
    text: String,
    cells: Vec<Range<usize>>,
    /// Where the present line begins.
    pub offset: usize,
}

pub(super) fn check_line_lengths(text: &str) -> Result<()> {
    let unbroken = |block: &[u8]| block.len() == LINE_BYTES && !block.contains(&b'\n') && !block.contains(&b'\r');
    match text.as_bytes().chunks(LINE_BYTES).position(unbroken) {
        Some(block) => {
            Err(on_line(text, block * LINE_BYTES, &refusal!(Limit, "The limit for a line of a table is 1 MB.")))
        }
        None => Ok(()),
    }
}

impl<'a> DelimitedText<'a> {
    pub fn lines(self) -> Lines<'a> {
        let mut builder = ReaderBuilder::new();
        let reader =
            builder.has_headers(false).flexible(true).delimiter(self.delimiter).from_reader(self.text.as_bytes());
        Lines { source: self, reader, record: ByteRecord::new(), text: String::new(), cells: Vec::new(), offset: 0 }
    }
}

fn trimmed(field: &[u8]) -> &str {
    let is_blank = |letter: char| letter.is_whitespace() || matches!(letter, '\0' | '\u{200b}' | '\u{feff}');
    let cell = str::from_utf8(field).unwrap_or_default().trim_matches(is_blank);
    // Quotes that follow a space are still there.
    let inner = cell.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    inner.filter(|_| field.starts_with(b" ")).map_or(cell, str::trim)
}

impl Lines<'_> {
    /// Moves to the next line, if there is one.
    pub fn advance(&mut self) -> bool {
        // Reading flexible records of bytes from memory cannot fail.
        while self.reader.read_byte_record(&mut self.record).unwrap_or(false) {
            let start = self.record.position().map_or(0, |position| position.byte() as usize);
            let rest = self.source.text.as_bytes().get(start..).unwrap_or_default();
            self.offset = start + rest.iter().take_while(|byte| b"\r\n".contains(byte)).count();
            self.text.clear();
            self.cells.clear();
            // Runs of spaces align columns, and stand for no empty cells.
            for field in self.record.iter().filter(|field| self.source.delimiter != b' ' || !field.is_empty()) {
                let from = self.text.len();
                self.text.push_str(trimmed(field));
                self.cells.push(from..self.text.len());
            }
            while self.cells.pop_if(|cell| cell.start == cell.end).is_some() {}
            // Markdown's rules and fences hold nothing.
            let is_rule =
                |cell: &str| cell.is_empty() || cell.contains("--") && cell.trim_matches(['-', ':']).is_empty();
            if !self.cells().all(is_rule) && !self.cell(0).starts_with("```") {
                return true;
            }
        }
        false
    }

    /// The number of cells, up to the last that is not empty.
    pub fn width(&self) -> usize {
        self.cells.len()
    }

    /// A cell without the spaces around it. Those past the end are empty.
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| &self.text[cell.clone()])
    }

    /// A cell that names a state or an action.
    pub fn name(&self, column: usize) -> Result<Cow<'_, str>> {
        match self.cell(column) {
            "" => Err(refusal!(
                Missing,
                "The cell is empty. Write a name in it, or remove the line if it is a total or a note."
            )),
            cell if cell.contains(char::is_control) => Err(refusal!(
                Syntax,
                "{} holds a line break or a control code. Remove it, or close the quote.",
                quoted(&cell.replace(char::is_control, "�"))
            )),
            cell => Ok(without_decimals(cell).map_or(cell.into(), Cow::from)),
        }
    }

    pub fn cells(&self) -> impl Iterator<Item = &str> {
        (0..self.width()).map(|column| self.cell(column))
    }

    pub fn is_comment(&self) -> bool {
        let first = self.cell(0);
        first == "#" || first.starts_with("# ") || first.starts_with('#') && self.width() == 1
    }

    /// 1 if the mark of a comment has a cell to itself, as before a header that `np.savetxt` wrote.
    pub fn mark_width(&self) -> usize {
        usize::from(self.source.delimiter == b' ' && self.cell(0) == "#")
    }

    pub fn refuse(&self, error: &Error) -> Error {
        on_line(self.source.text, self.offset, error)
    }

    pub fn check_width(&self, most: usize) -> Result<()> {
        if self.width() <= most {
            return Ok(());
        }
        Err(refusal!(
            Shape,
            "There are {} cells where the table has {most} columns. Write decimals with a point, and put quotes \
             around a name that holds the separator.",
            self.width()
        ))
    }
}
