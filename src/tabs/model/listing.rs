//! The rows and names of a table that match the search, a page at a time.

use super::desk::{self, Desk, List};
use crate::components::controls::{div, element, named_button, paragraph};
use flippoint_core::readable::count;
use flippoint_core::scenario::{Name, Table, World};
use std::cell::RefCell;
use std::collections::HashSet;
use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;
use yew::prelude::*;

pub const PAGE: usize = 12;

pub struct Listing {
    world: Arc<World>,
    search: String,
    /// Ascending.
    pub rows: Vec<usize>,
    /// Each state and terminal, and whether it is terminal.
    pub names: Vec<(Name, bool)>,
}

thread_local!(static LATEST: RefCell<Option<Rc<Listing>>> = const { RefCell::new(None) });

/// The listing of `table`, which is `world`'s. It is kept until either that or the search changes.
pub fn of(world: &Arc<World>, table: &Table, search: &str) -> Rc<Listing> {
    let known = LATEST.take().filter(|known| Arc::ptr_eq(&known.world, world) && known.search == search);
    let listing = known.unwrap_or_else(|| Rc::new(Listing::new(world, table, search)));
    LATEST.set(Some(listing.clone()));
    listing
}

impl Listing {
    fn new(world: &Arc<World>, table: &Table, search: &str) -> Self {
        let wanted = search.trim().as_bytes();
        let matches = |name: &str| {
            wanted.is_empty() || name.as_bytes().windows(wanted.len()).any(|part| part.eq_ignore_ascii_case(wanted))
        };
        let (mut rows, mut names, mut seen) = (Vec::new(), Vec::new(), HashSet::new());
        let (mut state, mut state_matches) = ("", false);
        for (index, row) in table.transitions.iter().enumerate() {
            if *row.state != *state {
                (state, state_matches) = (&row.state, matches(&row.state));
                if state_matches && seen.insert(state) {
                    names.push((row.state.clone(), false));
                }
            }
            if state_matches || matches(&row.action) {
                rows.push(index);
            }
        }
        names.extend(table.terminal.iter().filter(|name| matches(name)).map(|name| (name.clone(), true)));
        Self { world: world.clone(), search: search.into(), rows, names }
    }
}

/// The part of a list of this `length` that is on the present page.
pub fn shown(desk: &Desk, list: List, length: usize) -> Range<usize> {
    let first = desk.pages[list as usize].min(length.saturating_sub(1) / PAGE) * PAGE;
    first..length.min(first + PAGE)
}

/// One page of a list as a table, with buttons to turn it. The last column holds each row's buttons.
pub fn page(desk: &Desk, list: List, length: usize, head: &[&str], body: Vec<Html>) -> Html {
    if length == 0 {
        return paragraph("hint", "Nothing matches the search.");
    }
    let (shown, noun) = (shown(desk, list, length), ["rows", "states"][list as usize]);
    let mut head: Vec<Html> = head.iter().map(|&heading| element("th", "", vec![heading.into()])).collect();
    head.push(element("th", "", vec![element("span", "unseen", vec!["Edit".into()])]));
    let turn = |face, way, enabled, first: usize| {
        let press = move || desk::change(&|desk| desk.pages[list as usize] = first / PAGE);
        named_button(face, &format!("{way} {noun}"), "quiet", enabled, press)
    };
    let mut tools = Vec::new();
    if length > PAGE {
        tools = vec![
            turn("«", "First", shown.start > 0, 0),
            turn("‹", "Earlier", shown.start > 0, shown.start.saturating_sub(1)),
            format!("{}–{} of {}", count(shown.start + 1), count(shown.end), count(length)).into(),
            turn("›", "Later", shown.end < length, shown.end),
            turn("»", "Last", shown.end < length, length - 1),
        ];
    }
    let parts = vec![element("thead", "", vec![element("tr", "", head)]), element("tbody", "", body)];
    div("sheet", vec![element("table", ["entries rows", "entries states"][list as usize], parts), div("tools", tools)])
}

pub fn row(class: &'static str, cells: Vec<Html>) -> Html {
    element("tr", class, cells.into_iter().map(|cell| element("td", "", vec![cell])).collect())
}
