//! The fragment of an address: a link or a lesson, then view options.

use super::View;
use crate::lessons::LESSONS;
use flippoint_core::format::decode_link;
use flippoint_core::scenario::Scenario;
use flippoint_core::{Error, Result, quoted};

/// The longest link that is kept in the address.
pub const LONGEST_ADDRESS: usize = 100_000;

/// The view that a fragment asks for, and its scenario. With none named, that is the first lesson.
pub fn read_address(fragment: &str) -> (View, Result<Scenario>) {
    let mut view = View::default();
    let mut parts = fragment.trim_start_matches('#').split('&');
    let first = parts.next().filter(|first| !first.is_empty() && !view.read_option(first));
    // Options that a later release adds are passed over: they change the look, never the numbers.
    parts.for_each(|option| _ = view.read_option(option));
    let scenario = match first.map(|first| (first, first.strip_prefix("lesson="))) {
        None => Ok(LESSONS[0].scenario.clone()),
        Some((link, None)) => decode_link(link),
        Some((_, Some(id))) => {
            let lesson = LESSONS.iter().find(|lesson| lesson.id == id);
            lesson
                .map(|lesson| lesson.scenario.clone())
                .ok_or_else(|| Error::new(format!("There is no lesson {}.", quoted(id))))
        }
    };
    (view, scenario)
}
