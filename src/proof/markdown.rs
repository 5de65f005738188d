//! A document as Markdown, with TeX between dollar signs.

use super::document::{Block, Document, Span, words};

pub fn markdown(document: &Document) -> String {
    let mut text = format!("# {}\n", span(&words(&document.title)));
    for block in &document.blocks {
        let written = match block {
            Block::Heading(heading) => format!("## {heading}"),
            Block::Paragraph(spans) => spans.iter().map(span).collect(),
            Block::Equation(tex) => format!("$$\n{}\n$$", formula(tex)),
            Block::LongNumber(symbol, number) => format!("${symbol}$ = {number}"),
            Block::Table(rows) => {
                let line =
                    |cells: &Vec<Span>| format!("| {} |", cells.iter().map(span).collect::<Vec<_>>().join(" | "));
                let mut lines: Vec<String> = rows.iter().map(line).collect();
                lines.insert(1, "|---".repeat(rows[0].len()) + "|");
                lines.join("\n")
            }
        };
        text += &format!("\n{written}\n");
    }
    text
}

fn span(span: &Span) -> String {
    match span {
        Span::Words(words) => escaped(words),
        Span::Maths(tex) => format!("${}$", formula(tex)),
    }
}

/// Some readers of Markdown take the backslash from `\,` before they look for formulas.
fn formula(tex: &str) -> String {
    tex.replace('\n', " ").replace(r"\,", " ")
}

fn escaped(words: &str) -> String {
    let mut text = String::new();
    for letter in words.chars() {
        match letter {
            // After a backslash, a bracket would open a formula for MathJax.
            '[' | ']' | '<' | '>' | '&' => text += &format!("&#{};", u32::from(letter)),
            '\\' | '`' | '*' | '_' | '{' | '}' | '#' | '|' | '$' | '~' | '^' | '@' => text.extend(['\\', letter]),
            _ => text.push(letter),
        }
    }
    text
}
