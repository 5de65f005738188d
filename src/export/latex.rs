//! A table for a LaTeX document, with the numbers as the page shows them.

use crate::data_table::{Cell, DataTable};

/// With more rows than this, a table has to break across pages.
const ONE_PAGE: usize = 40;

/// What stands for a character in text.
#[rustfmt::skip]
const IN_TEXT: &[(char, &str)] = &[
    ('#', r"\#"), ('$', r"\$"), ('%', r"\%"), ('&', r"\&"), ('_', r"\_"), ('{', r"\{"), ('}', r"\}"),
    ('~', r"\textasciitilde{}"), ('^', r"\textasciicircum{}"), ('\\', r"\textbackslash{}"),
    ('`', r"\textasciigrave{}"), ('"', r#"\texttt{"}"#), ('[', "{[}"), ('*', "{*}"), ('-', "-{}"), ('–', "--"),
    ('—', "---"), ('‘', "`"), ('’', "'"), ('“', "``"), ('”', "''"), ('…', r"\dots{}"),
];
/// What stands for a character between dollar signs.
#[rustfmt::skip]
const IN_MATHS: &[(char, &str)] = &[
    ('<', "<"), ('>', ">"), ('|', "|"), ('−', "-"), ('±', r"\pm"), ('×', r"\times"), ('·', r"\cdot"), ('∞', r"\infty"),
    ('≈', r"\approx"), ('≠', r"\neq"), ('≤', r"\leq"), ('≥', r"\geq"), ('→', r"\to"), ('←', r"\gets"),
    ('↑', r"\uparrow"), ('↓', r"\downarrow"), ('▲', r"\bigtriangleup"), ('▼', r"\bigtriangledown"), ('✓', r"\surd"),
    ('✗', r"\times"), ('∑', r"\sum"), ('«', r"\ll"), ('»', r"\gg"), ('‹', "<"), ('›', ">"), ('′', "'"),
    ('α', r"\alpha"), ('β', r"\beta"), ('γ', r"\gamma"), ('δ', r"\delta"), ('ε', r"\varepsilon"), ('θ', r"\theta"),
    ('λ', r"\lambda"), ('μ', r"\mu"), ('π', r"\pi"), ('σ', r"\sigma"), ('Δ', r"\Delta"), ('Σ', r"\Sigma"),
];

pub fn latex(table: &DataTable) -> String {
    let mut alignment = vec!["l"; table.head.len()];
    let mut body = String::new();
    for row in 0..table.row_count {
        let cells = (table.row)(row);
        for (side, cell) in alignment.iter_mut().zip(&cells) {
            if cell.number().is_some() {
                *side = "r";
            }
        }
        body += &line(&cells.iter().map(Cell::shown).collect::<Vec<_>>());
    }
    let (title, columns, head) = (escaped(&table.title), alignment.concat(), line(&table.head));
    if table.row_count > ONE_PAGE {
        format!(
            "% Needs \\usepackage{{longtable}}.\n\\begin{{longtable}}{{{columns}}}\n\\caption{{{title}}} \\\\\n\
             \\hline\n{head}\\hline\n\\endhead\n{body}\\hline\n\\end{{longtable}}\n"
        )
    } else {
        format!(
            "\\begin{{table}}\n\\centering\n\\caption{{{title}}}\n\\begin{{tabular}}{{{columns}}}\n\
             \\hline\n{head}\\hline\n{body}\\hline\n\\end{{tabular}}\n\\end{{table}}\n"
        )
    }
}

fn line(cells: &[String]) -> String {
    cells.iter().map(|cell| escaped(cell)).collect::<Vec<_>>().join(" & ") + " \\\\\n"
}

fn escaped(text: &str) -> String {
    let mut out = String::new();
    for letter in text.chars() {
        let is_for_letter = |entry: &&(char, &str)| entry.0 == letter;
        if letter.is_ascii_alphanumeric() {
            out.push(letter);
        } else if let Some((_, command)) = IN_TEXT.iter().find(is_for_letter) {
            out += command;
        } else if let Some((_, command)) = IN_MATHS.iter().find(is_for_letter) {
            out += &format!("${command}$");
        } else {
            out.push(if letter.is_control() { ' ' } else { letter });
        }
    }
    out
}
