//! The rows and names of a table that match the search, a page at a time.

use super::EditorState;
use flippoint_core::scenario::{Name, Table};
use std::collections::HashSet;
use std::ops::Range;

pub const PAGE_LENGTH: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum List {
    Rows,
    States,
}

#[derive(Debug, Default, PartialEq, Eq)]
pub struct Listing {
    /// Ascending.
    pub rows: Vec<usize>,
    /// Each state and terminal, and whether it is terminal.
    pub names: Vec<(Name, bool)>,
}

impl Listing {
    pub fn new(table: &Table, search: &str) -> Self {
        let wanted = search.trim().as_bytes();
        let matches = |name: &str| {
            wanted.is_empty() || name.as_bytes().windows(wanted.len()).any(|part| part.eq_ignore_ascii_case(wanted))
        };
        let (mut listing, mut seen) = (Self::default(), HashSet::new());
        // A state's rows are mostly together, so each run of them is looked up once.
        let (mut state, mut state_matches) = ("", false);
        for (index, (own, action)) in table.transitions.pairs().enumerate() {
            if **own != *state {
                (state, state_matches) = (own, matches(own));
                if state_matches && seen.insert(state) {
                    listing.names.push((own.clone(), false));
                }
            }
            if state_matches || matches(action) {
                listing.rows.push(index);
            }
        }
        listing.names.extend(table.terminal.iter().filter(|name| matches(name)).map(|name| (name.clone(), true)));
        listing
    }
}

impl EditorState {
    /// The part of a list of this `length` that is on the present page.
    pub fn shown(&self, list: List, length: usize) -> Range<usize> {
        let page = match list {
            List::Rows => self.row_page,
            List::States => self.state_page,
        };
        let first = page.min(length.saturating_sub(1) / PAGE_LENGTH) * PAGE_LENGTH;
        first..length.min(first + PAGE_LENGTH)
    }

    pub(super) fn turn_to(&mut self, list: List, place: usize) {
        match list {
            List::Rows => self.row_page = place / PAGE_LENGTH,
            List::States => self.state_page = place / PAGE_LENGTH,
        }
    }
}
