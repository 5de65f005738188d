//! The file that "Download results" saves, which holds its scenario.

use super::text::line_at;
use serde_json::value::RawValue;
use std::collections::HashMap;

/// The scenario, if `text` is a results file. It is kept on its line, so that a message cites the right one.
pub(super) fn scenario(text: &str) -> Option<String> {
    // Searching is much faster than parsing, and most files are something else.
    if !text.contains("\"returns\"") {
        return None;
    }
    let keys: HashMap<&str, &RawValue> = serde_json::from_str(text).ok()?;
    let scenario = keys.get("scenario").filter(|_| keys.contains_key("returns"))?.get();
    let offset = scenario.as_ptr().addr() - text.as_ptr().addr();
    Some("\n".repeat(line_at(text, offset) - 1) + scenario)
}
