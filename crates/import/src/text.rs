//! From bytes to text, and from a place in the text to its line.

mod binary;

use flippoint_core::refusal;
use flippoint_core::{Error, Result, limits};

pub(super) fn decode(bytes: &[u8]) -> Result<&str> {
    limits::check_file_size(bytes.len())?;
    if let Some(advice) = binary::advice(bytes) {
        return Err(refusal!(Syntax, "{advice}"));
    }
    let text = str::from_utf8(bytes).map_err(|_| {
        refusal!(
            Syntax,
            "This file is not UTF-8 text. Save it again as UTF-8: in Excel, choose “CSV UTF-8” as the file type."
        )
    })?;
    match text.trim_start_matches('\u{feff}') {
        text if text.trim().is_empty() => Err(refusal!(Missing, "This file is empty.")),
        text => Ok(text),
    }
}

/// A file's name without its folder and extension.
pub(super) fn stem(name: &str) -> &str {
    let name = name.rsplit(['/', '\\']).next().unwrap_or(name);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

/// The line, counted from 1, of the byte at `offset`. Lines are counted only for a message, so readers keep offsets.
pub(super) fn line_at(text: &str, offset: usize) -> usize {
    let bytes = text.as_bytes();
    let ends_line = |&at: &usize| bytes[at] == b'\n' || bytes[at] == b'\r' && bytes.get(at + 1) != Some(&b'\n');
    1 + (0..offset.min(bytes.len())).filter(ends_line).count()
}

/// Puts the line of `offset` before the message.
pub(super) fn on_line(text: &str, offset: usize, error: &Error) -> Error {
    refusal!("Line {}: {error}", line_at(text, offset)).with_kind(error.kind())
}
