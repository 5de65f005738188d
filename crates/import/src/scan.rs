//! Finds where a piece of Python or JSON ends, without building anything.

use flippoint_core::Error;
use flippoint_core::refusal;

/// Real files nest five or six deep.
pub(super) const DEEPEST: usize = 32;

/// A piece of code without the space and comments around it.
pub(super) struct Piece<'a> {
    pub text: &'a str,
    /// The byte that ended it, which is in neither part, or `None` at the end of the code.
    pub stop: Option<u8>,
    pub rest: &'a str,
}

/// Why code could not be scanned, and the code from there on.
pub(super) struct Fault<'a>(pub Error, pub &'a str);

pub(super) fn too_deep() -> Error {
    refusal!(Limit, "The limit for nesting is {DEEPEST} levels, and this is nested more deeply.")
}

/// The code up to the first of `stops`, or the first unmatched closing bracket, outside brackets, strings and comments.
pub(super) fn piece<'a>(code: &'a str, stops: &[u8]) -> Result<Piece<'a>, Fault<'a>> {
    let bytes = code.as_bytes();
    let mut open = [0u32; DEEPEST];
    let mut depth = 0;
    let mut at = 0;
    let mut start = None;
    let mut end = 0;
    while let Some(&byte) = bytes.get(at) {
        let from = at;
        at += 1;
        match byte {
            b'0'..=b'9' | b'.' => {
                at += bytes[at..].iter().take_while(|byte| matches!(byte, b'0'..=b'9' | b'.')).count()
            }
            _ if depth == 0 && (matches!(byte, b')' | b']' | b'}') || stops.contains(&byte)) => {
                return Ok(Piece {
                    text: &code[start.unwrap_or(from)..start.map_or(from, |_| end)],
                    stop: Some(byte),
                    rest: &code[at..],
                });
            }
            b' ' | b'\t' | b'\n' | b'\r' => continue,
            // A no-break space, from a web page.
            0xc2 if bytes.get(at) == Some(&0xa0) => {
                at += 1;
                continue;
            }
            b'\\' if matches!(bytes.get(at), Some(b'\n' | b'\r')) => {
                at += if bytes[at..].starts_with(b"\r\n") { 2 } else { 1 };
                continue;
            }
            b'#' | b'/' if byte == b'#' || is_line_comment(bytes, from) => {
                at += bytes[at..].iter().take_while(|byte| !matches!(byte, b'\n' | b'\r')).count();
                continue;
            }
            b'"' | b'\'' => at = string_end(bytes, from),
            b'(' | b'[' | b'{' => {
                *open.get_mut(depth).ok_or_else(|| Fault(too_deep(), &code[from..]))? = from as u32;
                depth += 1;
            }
            b')' | b']' | b'}' => {
                depth -= 1;
                if byte != closer(bytes[open[depth] as usize]) {
                    return Err(unclosed(code, open[depth]));
                }
            }
            _ => {}
        }
        start.get_or_insert(from);
        end = at;
    }
    match depth {
        0 => Ok(Piece { text: &code[start.unwrap_or(0)..end], stop: None, rest: &code[code.len()..] }),
        _ => Err(unclosed(code, open[depth - 1])),
    }
}

/// `//` begins a comment in JSON as people write it, but after a value it is Python's division.
fn is_line_comment(bytes: &[u8], at: usize) -> bool {
    let before = bytes[..at].iter().rfind(|byte| !matches!(byte, b' ' | b'\t'));
    bytes[at..].starts_with(b"//") && before.is_none_or(|byte| b"\n\r,{[".contains(byte))
}

fn closer(opener: u8) -> u8 {
    match opener {
        b'(' => b')',
        b'[' => b']',
        _ => b'}',
    }
}

fn unclosed(code: &str, at: u32) -> Fault<'_> {
    let code = &code[at as usize..];
    Fault(refusal!(Syntax, "The “{}” here is not closed. Is the text cut short, or a quote missing?", &code[..1]), code)
}

/// Just past the string that begins at `from`. One that is not closed, like an apostrophe in prose, ends with its line.
pub(super) fn string_end(bytes: &[u8], from: usize) -> usize {
    let triple = [bytes[from]; 3];
    let quotes = if bytes[from..].starts_with(&triple) { &triple[..] } else { &triple[..1] };
    let mut at = from + quotes.len();
    while let Some(&byte) = bytes.get(at) {
        match byte {
            b'\\' => at += if bytes[at..].starts_with(b"\\\r\n") { 2 } else { 1 },
            b'\n' | b'\r' if quotes.len() == 1 => return at,
            _ if byte == quotes[0] && bytes[at..].starts_with(quotes) => return at + quotes.len(),
            _ => {}
        }
        at += 1;
    }
    bytes.len()
}

/// Splits off a leading name, with any dots in it: `np.int64`.
pub(super) fn identifier(code: &str) -> (&str, &str) {
    let is_part = |letter: char| letter.is_ascii_alphanumeric() || matches!(letter, '_' | '.') || letter > '\u{bf}';
    let begins = code.starts_with(|letter: char| !letter.is_ascii_digit() && letter != '.');
    code.split_at(if begins { code.find(|letter| !is_part(letter)).unwrap_or(code.len()) } else { 0 })
}
