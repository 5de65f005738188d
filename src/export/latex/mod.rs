//! A table for a LaTeX document, with the numbers as the page rounds them.

mod layout;
mod text;

use crate::data_table::{Cell, DataTable};
pub use layout::Layout;
pub use text::Text;

/// With more lines than this, a table has to break across pages.
const ONE_PAGE: usize = 40;

/// It fits the width of a default `article`.
pub fn latex(table: &DataTable) -> String {
    let head: Vec<Text> = table.head.iter().map(|heading| Text::words(heading)).collect();
    let rows: Vec<Vec<Text>> = (0..table.row_count).map(|row| (table.row)(row).iter().map(text).collect()).collect();
    let layout = Layout::fitting(&head, &rows);
    let side = |column: usize| if rows.iter().any(|row| row[column].is_number()) { 'r' } else { 'l' };
    let sides: Vec<char> = (0..head.len()).map(side).collect();

    let (head, _) = write_row(&head, &layout, &sides, 'b');
    let (mut body, mut line_count) = (String::new(), 0);
    for row in &rows {
        let (written, lines) = write_row(row, &layout, &sides, 't');
        body += &written;
        line_count += lines;
    }
    let (title, columns, setup) = (Text::words(&table.title).on_one_line(), String::from_iter(sides), layout.setup());
    if line_count > ONE_PAGE {
        format!(
            "% Needs \\usepackage{{longtable}}.\n\\begingroup\n{setup}\\begin{{longtable}}{{{columns}}}\n\
             \\caption{{{title}}} \\\\\n\\hline\n{head}\\hline\n\\endhead\n{body}\\hline\n\\end{{longtable}}\n\\endgroup\n"
        )
    } else {
        format!(
            "\\begin{{table}}\n\\centering\n\\caption{{{title}}}\n{setup}\\begin{{tabular}}{{{columns}}}\n\
             \\hline\n{head}\\hline\n{body}\\hline\n\\end{{tabular}}\n\\end{{table}}\n"
        )
    }
}

fn text(cell: &Cell) -> Text {
    match cell.number() {
        Some(value) if !value.is_nan() => Text::number(&cell.shown()),
        _ => Text::words(&cell.plain()),
    }
}

/// The row, and how many lines high it is. A cell of several lines is a table of its own, which needs no package.
fn write_row(row: &[Text], layout: &Layout, sides: &[char], anchor: char) -> (String, usize) {
    let (mut cells, mut height) = (Vec::new(), 1);
    for ((text, &width), side) in row.iter().zip(&layout.widths).zip(sides) {
        let lines = text.lines(width);
        height = height.max(lines.len());
        cells.push(match &lines[..] {
            [line] => line.clone(),
            _ => format!(r"\begin{{tabular}}[{anchor}]{{@{{}}{side}@{{}}}}{}\end{{tabular}}", lines.join(r" \\ ")),
        });
    }
    (cells.join(" & ") + " \\\\\n", height)
}
