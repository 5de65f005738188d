//! A document as a whole LaTeX file.

use super::document::{Block, Document, Span, words};
use crate::export::{Layout, Text};

/// In points. A longer word may be broken.
const LONGEST_WORD: f64 = 80.0;
/// The accented letters that LaTeX's default fonts lack.
const MISSING_LETTERS: &str = "ÐÞðþĄąĐđĘęĦħĮįĸĿŀŉŊŋŦŧŲųſ";

/// TeX breaks a formula in a paragraph at its signs, so an equation is set as a paragraph with a ragged edge.
const PREAMBLE: &str = r"\documentclass{article}
\usepackage{amsmath,longtable}
\newcommand{\equationline}[1]{{\leftskip=4em\noindent\hspace*{-2em}$\displaystyle #1$\par}}
\renewcommand{\arraystretch}{1.3}
\setlength{\parskip}{1ex}
\setlength{\lineskip}{4pt}
";

pub fn latex(document: &Document) -> String {
    let mut body = format!("\\section*{{{}}}\n", span(&words(&document.title)));
    for block in &document.blocks {
        let written = match block {
            Block::Heading(heading) => format!(r"\subsection*{{{}}}", span(&words(heading))),
            Block::Paragraph(spans) => spans.iter().map(span).collect(),
            Block::Equation(tex) => format!(r"\equationline{{{}}}", tex.replace('\n', " ")),
            Block::LongNumber(symbol, number) => format!("${symbol}$ = {}", span(&words(number))),
            Block::Table(rows) => table(rows),
        };
        body += &format!("\n{written}\n");
    }
    // Another typeface sets the names apart from the words around them.
    let body = body.replace(r"\text{", r"\textsf{");
    format!("{PREAMBLE}{}\\begin{{document}}\n\\raggedright\n{body}\n\\end{{document}}\n", stand_ins(&body))
}

fn span(span: &Span) -> String {
    let breakable = |word: &str| Text::words(word).lines(LONGEST_WORD).join("\\allowbreak\n{}");
    match span {
        Span::Words(text) => text.split(' ').map(breakable).collect::<Vec<_>>().join(" "),
        Span::Maths(tex) => format!("${tex}$"),
    }
}

fn table(rows: &[Vec<Span>]) -> String {
    let sizes: Vec<Vec<Text>> = rows.iter().map(|row| row.iter().map(as_wide).collect()).collect();
    let line = |cells: &Vec<Span>| cells.iter().map(span).collect::<Vec<_>>().join(" & ") + " \\\\\n";
    format!(
        "\\begingroup\n{}\\begin{{longtable}}{{{}}}\n\\hline\n{}\\hline\n\\endhead\n{}\\hline\n\\end{{longtable}}\n\\endgroup",
        Layout::fitting(&sizes[0], &sizes[1..]).setup(),
        "l".repeat(rows[0].len()),
        line(&rows[0]),
        rows[1..].iter().map(line).collect::<String>(),
    )
}

/// Something unbreakable that is at least as wide as a cell.
fn as_wide(cell: &Span) -> Text {
    let (Span::Words(text) | Span::Maths(text)) = cell;
    let widest_part = text.split("}{").max_by_key(|part| part.len()).unwrap_or_default();
    Text::number(&widest_part.replace(r"\text", "").replace(r"\frac", "").replace(['{', '}', '\\'], ""))
}

/// pdfLaTeX stops at a character that it has no font for, so there it prints the code point. Other engines skip this.
fn stand_ins(body: &str) -> String {
    let mut lines = String::new();
    for letter in body.chars().filter(|letter| !letter.is_ascii()) {
        if !('À'..='ſ').contains(&letter) || MISSING_LETTERS.contains(letter) {
            let code = u32::from(letter);
            let line = format!("\\DeclareUnicodeCharacter{{{code:04X}}}{{[U+{code:04X}]\\allowbreak}}\n");
            if !lines.contains(&line) {
                lines += &line;
            }
        }
    }
    if lines.is_empty() { lines } else { format!("\\ifdefined\\DeclareUnicodeCharacter\n{lines}\\fi\n") }
}
