//! A table for a LaTeX document, with the numbers as the page shows them.

use crate::data_table::{Cell, DataTable};

/// With more rows than this, a table has to break across pages.
const ONE_PAGE: usize = 40;

/// Each word is a character and then what stands for it in text.
const IN_TEXT: &str = r#"#\# $\$ %\% &\& _\_ {\{ }\} ~\textasciitilde{} ^\textasciicircum{} \\textbackslash{}
`\textasciigrave{} "\texttt{"} [{[} *{*} --{} –-- —--- ‘` ’' “`` ”'' …\dots{}"#;
/// The same for mathematics.
const IN_MATHS: &str = r"<< >> || −- ±\pm ×\times ·\cdot ∞\infty ≈\approx ≠\neq ≤\leq ≥\geq →\to ←\gets ↑\uparrow
↓\downarrow ▲\bigtriangleup ▼\bigtriangledown ✓\surd ✗\times ∑\sum «\ll »\gg
‹< ›> ′' α\alpha β\beta γ\gamma δ\delta ε\varepsilon θ\theta
λ\lambda μ\mu π\pi σ\sigma Δ\Delta Σ\Sigma";

pub fn latex(table: &DataTable) -> String {
    let mut alignment = vec!["l"; table.head.len()];
    let mut body = String::new();
    for row in 0..table.row_count {
        let cells = (table.row)(row);
        for (side, cell) in alignment.iter_mut().zip(&cells) {
            *side = if cell.number().is_some() { "r" } else { side };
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
        let find = |table: &'static str| table.split_ascii_whitespace().find_map(|word| word.strip_prefix(letter));
        if letter.is_ascii_alphanumeric() {
            out.push(letter);
        } else if let Some(command) = find(IN_TEXT) {
            out += command;
        } else if let Some(command) = find(IN_MATHS) {
            out += &["$", command, "$"].concat();
        } else {
            out.push(if letter.is_control() { ' ' } else { letter });
        }
    }
    out
}
