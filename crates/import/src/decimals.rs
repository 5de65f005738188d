//! Numbers in cells, with a decimal point or a decimal comma.

use super::delimited::DelimitedText;
use flippoint_core::Result;
use flippoint_core::scenario::Number;
use flippoint_core::{quoted, refusal};
use std::cell::OnceCell;

const SPACES: [char; 5] = [' ', '\u{a0}', '\u{202f}', '\'', '’'];

/// Reads the numbers of some columns of delimited text.
pub(super) struct Decimals<'a> {
    source: DelimitedText<'a>,
    /// Where the rows of numbers begin.
    from: usize,
    columns: Vec<usize>,
    /// The decimal mark that the other cells agree on, looked for only when a cell such as 1,250 needs it.
    mark: OnceCell<Option<char>>,
}

/// What a cell shows of its decimal mark.
enum Mark {
    Absent,
    Is(char),
    /// It has this mark once, before three digits.
    Unclear(char),
}

impl<'a> Decimals<'a> {
    pub fn new(source: DelimitedText<'a>, from: usize, columns: Vec<usize>) -> Self {
        Self { source, from, columns, mark: OnceCell::new() }
    }

    pub fn read(&self, cell: &str) -> Result<Number> {
        if cell.is_empty() {
            return Err(refusal!(Missing, "The cell is empty. Write a number in it."));
        }
        // Without three digits after its point, a plain decimal has only one reading.
        if cell.as_bytes().iter().rev().nth(3) != Some(&b'.')
            && let Ok(value) = cell.parse()
            && let Ok(number) = Number::new(value)
        {
            return Ok(number);
        }
        let (digits, exponent) = cell.strip_suffix('%').map_or((cell, ""), |digits| (digits.trim_end(), "e-2"));
        let mark = match mark_of(digits) {
            Mark::Absent => '.',
            Mark::Is(mark) => mark,
            Mark::Unclear('.') if b", ".contains(&self.source.delimiter) => '.',
            Mark::Unclear(mark) => self.mark.get_or_init(|| self.common_mark()).ok_or_else(|| {
                let (whole, decimal) = (digits.replace(mark, ""), format!("{digits}0"));
                refusal!(Ambiguous, "{} could have decimals or thousands. Write {decimal} or {whole}.", quoted(cell))
            })?,
        };
        if mark == '.'
            && let Ok(number) = Number::parse(cell)
        {
            return Ok(number);
        }
        // The message should quote the cell as it was written.
        plain(digits, mark)
            .and_then(|plain| Number::parse(&(plain + exponent)).ok())
            .map_or_else(|| Number::parse(cell), Ok)
    }

    fn common_mark(&self) -> Option<char> {
        let (mut lines, mut common) = (self.source.lines(), None);
        while lines.advance() {
            for &column in self.columns.iter().filter(|_| lines.offset >= self.from && !lines.is_comment()) {
                if let Mark::Is(mark) = mark_of(lines.cell(column).trim_end_matches('%'))
                    && *common.get_or_insert(mark) != mark
                {
                    return None;
                }
            }
        }
        common
    }
}

/// Whether a cell is a number under either convention.
pub(super) fn is_numeric(cell: &str) -> bool {
    let digits = cell.trim_end_matches('%');
    is_missing(cell)
        || ['.', ','].iter().any(|&mark| plain(digits, mark).is_some_and(|plain| Number::parse(&plain).is_ok()))
}

/// Whether a cell says that there is no value.
pub(super) fn is_missing(cell: &str) -> bool {
    ["", "-", "nan", "na", "n/a", "none", "null", "-inf", "-infinity"]
        .iter()
        .any(|word| cell.eq_ignore_ascii_case(word))
}

fn mark_of(cell: &str) -> Mark {
    let Some(at) = cell.rfind(['.', ',']) else { return Mark::Absent };
    let (before, after) = (cell[..at].trim_start_matches(['-', '+', '−']), &cell[at + 1..]);
    let (mark, other) = if cell.as_bytes()[at] == b'.' { ('.', ',') } else { (',', '.') };
    if before.contains(mark) {
        Mark::Is(other)
    } else if are_digits(after, 3) && leads_thousands(before) {
        Mark::Unclear(mark)
    } else {
        Mark::Is(mark)
    }
}

fn are_digits(text: &str, count: usize) -> bool {
    text.len() == count && text.bytes().all(|byte| byte.is_ascii_digit())
}

fn leads_thousands(text: &str) -> bool {
    (1..=3).any(|count| are_digits(text, count)) && !text.starts_with('0')
}

/// The number with a decimal point and no grouping, if any grouping is in threes.
fn plain(cell: &str, mark: char) -> Option<String> {
    let (whole, decimals) = cell.split_once(mark).unwrap_or((cell, ""));
    let is_grouping = |letter: char| matches!(letter, '.' | ',') || SPACES.contains(&letter);
    let mut groups = whole.split(is_grouping);
    let lead = groups.next()?.trim_start_matches(['-', '+', '−']);
    let in_threes = groups.all(|group| are_digits(group, 3) && leads_thousands(lead));
    in_threes.then(|| whole.replace(is_grouping, "") + if decimals.is_empty() { "" } else { "." } + decimals)
}
