//! What Python prints: a table among titles and logs, and NumPy's arrays without commas.

use crate::literal::is_wrapper;
use crate::scan::{DEEPEST, Fault, identifier, piece, string_end};
use crate::text::{line_at, on_line};
use flippoint_core::{Error, Result, refusal};

pub(super) fn elided() -> Error {
    refusal!(
        Missing,
        "The “...” stands for values that were left out in printing. Print Q.tolist(), or save the table with np.save \
         or to_csv."
    )
}

/// The table in a printout, without the words around it. It stays on its line, so that messages cite the right one.
pub(super) fn value(text: &str) -> Result<Option<String>> {
    let Some(start) = find_start(text) else { return Ok(None) };
    let value =
        piece(&text[start..], b"\n\r").map_err(|Fault(error, code)| on_line(text, text.len() - code.len(), &error))?;
    // Brackets in the middle of a line are part of a name in a table of cells.
    if !value.text.ends_with([']', '}', ')']) {
        return Ok(None);
    }
    if let Some(second) = find_start(value.rest) {
        let error = refusal!(Ambiguous, "A second table begins here. Keep one, or put them all in a list.");
        return Err(on_line(text, text.len() - value.rest.len() + second, &error));
    }
    Ok(Some("\n".repeat(line_at(text, start) - 1) + value.text))
}

/// Where the first table begins, unless it is a script's variable, which could hold anything.
fn find_start(text: &str) -> Option<usize> {
    let follows_title = |&at: &usize| at == 0 || b" \n\r:=".contains(&text.as_bytes()[at - 1]);
    let title = |at: usize| text[..at].rsplit(['\n', '\r']).next().unwrap_or("").trim();
    let start = (0..text.len()).filter(follows_title).find(|&at| opens_table(&text[at..]))?;
    let is_assigned = title(start).strip_suffix('=').is_some_and(|name| identifier(name.trim_end()).1.is_empty());
    (!is_assigned && !title(start).starts_with('#')).then_some(start)
}

/// A table has two levels. A flat list or dictionary is more likely the settings that were printed above it.
fn opens_table(code: &str) -> bool {
    let is_call = |code: &str| {
        let (name, rest) = identifier(code);
        is_wrapper(name) && rest.starts_with('(') && !name.contains("float") && !name.contains("int")
    };
    let opens_level = |code: &str| code.trim_start().starts_with(['[', '{']) || is_call(code.trim_start());
    if let Some(items) = code.strip_prefix('[') {
        opens_level(items)
    } else if let Some(entries) = code.strip_prefix('{') {
        piece(entries, b":,")
            .is_ok_and(|key| key.stop == Some(b':') && (key.text.contains(',') || opens_level(key.rest)))
    } else {
        is_call(code)
    }
}

/// Rows that a loop printed one at a time, such as `State 3: [0.5 0.25]`, as cells.
pub(super) fn rows(text: &str) -> Option<String> {
    let row = |line: &str| {
        let (label, values) = line.trim_end().strip_suffix(']')?.rsplit_once('[')?;
        let label = label.trim_matches([' ', '\t', ':']);
        let values: Vec<&str> = values.split([' ', ',']).filter(|value| !value.is_empty()).collect();
        let are_numbers = values.iter().all(|&value| value == "..." || value.parse::<f64>().is_ok());
        let is_row = are_numbers && !values.is_empty() && !label.contains(['=', '\t']) && !label.ends_with([',', ';']);
        is_row.then(|| format!("{label}\t{}", values.join("\t")).trim_start().to_owned())
    };
    let rows: Vec<String> = text.lines().map(|line| row(line).unwrap_or_default()).collect();
    (rows.iter().filter(|row| !row.is_empty()).count() > 1).then(|| rows.join("\n"))
}

/// The code with the commas that `print` leaves out of an array.
pub(super) fn with_commas(code: &str) -> String {
    let bytes = code.as_bytes();
    let mut written = String::new();
    let mut copied = 0;
    let mut at = 0;
    while let Some(&byte) = bytes.get(at) {
        if byte == b'"' || byte == b'\'' {
            at = string_end(bytes, at);
        } else if let Some(length) = array_length(&bytes[at..]) {
            written += &code[copied..at];
            push_with_commas(&code[at..at + length], &mut written);
            at += length;
            copied = at;
        } else {
            at += 1;
        }
    }
    written + &code[copied..]
}

/// The length of the array that `code` begins with, if it is only brackets, spaces and numbers.
fn array_length(code: &[u8]) -> Option<usize> {
    let mut depth = 0;
    for (at, byte) in code.iter().enumerate() {
        match byte {
            b'[' if depth < DEEPEST => depth += 1,
            _ if depth == 0 => return None,
            b']' if depth == 1 => return Some(at + 1),
            b']' => depth -= 1,
            // A sign with a space after it is arithmetic.
            b'+' | b'-' if code.get(at + 1) == Some(&b' ') => return None,
            // The letters are those of “nan” and “inf”.
            _ if byte.is_ascii_digit() || byte.is_ascii_whitespace() || b".+-enaif".contains(byte) => {}
            _ => return None,
        }
    }
    None
}

fn push_with_commas(array: &str, written: &mut String) {
    let mut follows_item = false;
    for word in array.split_inclusive(char::is_whitespace) {
        if !word.trim().is_empty() {
            if follows_item && !word.starts_with(']') {
                written.push(',');
            }
            follows_item = !word.trim_end().ends_with('[');
        }
        written.push_str(word);
    }
}
