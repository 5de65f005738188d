//! Finds the lines of values in delimited text, below any titles and headers.

use super::layout::Layout;
use super::printed::elided;
use super::series::CHECKPOINT_WORDS;
use super::{check_values, no_table};
use crate::decimals::{is_missing, is_numeric};
use crate::delimited::{DelimitedText, Lines};
use crate::delimited_model::STATE_HEADINGS;
use crate::names::{is_among, keyword};
use flippoint_core::Result;

/// What the lines of values look like.
pub(super) struct Body {
    /// The line above them, if it can be their header.
    pub above: Vec<String>,
    /// The comment above them. `np.savetxt` writes a header as one.
    pub remark: Vec<String>,
    pub first: Vec<String>,
    pub offset: usize,
    pub count: usize,
    pub width: usize,
    /// Whether the first cells count up from 0.
    pub is_indexed: bool,
    /// The first column with anything in it.
    pub margin: usize,
}

impl Body {
    pub fn of(source: DelimitedText, layout: &Layout) -> Result<Self> {
        let mut lines = source.lines();
        let cells = |lines: &Lines| lines.cells().skip(lines.mark_width()).map(String::from).collect::<Vec<_>>();
        let (mut above, mut remark) = (Vec::<String>::new(), Vec::new());
        loop {
            if !lines.advance() {
                return Err(no_table());
            }
            // Below a header of runs, a line may have words for both its run and its checkpoint.
            let is_headed = above.iter().any(|cell| is_among(&keyword(cell), CHECKPOINT_WORDS))
                && above.iter().any(|cell| layout.is_action(cell));
            let words = lines.cells().filter(|cell| !is_numeric(cell) && !layout.is_place(cell)).count();
            let is_prose = words > 1 + usize::from(is_headed);
            if holds_number(&lines) && !is_prose && (lines.width() > 1 || layout.fits_columns(1)) {
                break;
            }
            let is_remark = lines.is_comment() && !lines.cells().any(|cell| layout.is_action(cell));
            if is_remark {
                remark = cells(&lines);
            } else if lines.width() > 1 {
                above = cells(&lines);
            }
        }
        let (first, offset) = (cells(&lines), lines.offset);
        let margin = usize::MAX;
        let mut body = Self { above, remark, first, offset, count: 0, width: 0, is_indexed: true, margin };
        loop {
            if lines.cells().any(|cell| cell == "...") {
                return Err(lines.refuse(&elided()));
            }
            if !lines.is_comment() && !names_the_index(&lines) {
                body.is_indexed &= lines.cell(0).parse() == Ok(body.count as f64);
                body.margin = body.margin.min(lines.cells().take_while(|cell| cell.is_empty()).count());
                (body.count, body.width) = (body.count + 1, body.width.max(lines.width()));
                check_values(body.count)?;
            }
            if !lines.advance() {
                return Ok(body);
            }
        }
    }
}

pub(super) fn holds_number(lines: &Lines) -> bool {
    !lines.is_comment() && lines.cells().any(|cell| !is_missing(cell) && is_numeric(cell))
}

/// Whether this is the line on which a printed data frame has the heading of its row labels, below the others.
pub(super) fn names_the_index(lines: &Lines) -> bool {
    lines.width() == 1 && is_among(&keyword(lines.cell(0)), STATE_HEADINGS)
}
