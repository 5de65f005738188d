//! A table for a spreadsheet.

use crate::data_table::{Cell, DataTable};
use flippoint_workbench::readable::every_digit;

/// What a spreadsheet reads as the start of a date, as in "SEPT2".
const MONTHS: [&str; 12] = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

/// Numbers have every digit, and shares run from 0 to 1.
pub fn csv(table: &DataTable) -> String {
    let mut lines = line(table.head.iter().map(|heading| text(heading)));
    for row in 0..table.row_count {
        lines += &line((table.row)(row).iter().map(field));
    }
    lines
}

fn line(fields: impl Iterator<Item = String>) -> String {
    fields.collect::<Vec<_>>().join(",") + "\r\n"
}

fn field(cell: &Cell) -> String {
    match cell.number() {
        Some(value) if value.is_finite() => every_digit(value),
        Some(f64::INFINITY) => text("infinity"),
        // A spreadsheet would take "-infinity" for a formula.
        Some(f64::NEG_INFINITY) => text("minus infinity"),
        _ => text(&cell.plain()),
    }
}

/// Quotes alone do not stop a spreadsheet from running "=1+1" or making a date of "1/2". An apostrophe does.
fn text(text: &str) -> String {
    let lower = text.trim().to_ascii_lowercase();
    let worded = lower.starts_with(|letter: char| letter.is_ascii_alphabetic());
    // A spreadsheet leaves a plain whole number as it is, and a program wants it bare.
    let is_whole = text.len() <= 15 && text.parse::<i64>().is_ok_and(|number| number.to_string() == text);
    let numeric = lower.bytes().any(|byte| byte.is_ascii_digit())
        && (!worded || MONTHS.iter().any(|month| lower.starts_with(month)));
    let formula = lower.starts_with(|letter| "=+-@#'".contains(letter));
    let guard = if (numeric || formula) && !is_whole || lower == "true" || lower == "false" { "'" } else { "" };
    ["\"", guard, &text.replace('"', "\"\""), "\""].concat()
}
