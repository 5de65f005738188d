//! Where the reader is in the editors. None of it is saved or undone, and it outlasts a visit to another tab.

use crate::components::picture::graph::Point;
use crate::state::State;
use crate::store;
use flippoint_core::scenario::{Cell, Name};
use std::cell::RefCell;

#[derive(Clone)]
pub struct Desk {
    /// The count of scenarios opened, when this desk was laid.
    opening: u32,
    /// The random generator's states, actions, next states and seed.
    pub recipe: [u64; 4],
    /// `None` chooses cells instead of painting them.
    pub brush: Option<Cell>,
    pub cursor: Option<usize>,
    /// The state or terminal in the inspector.
    pub chosen: Option<Name>,
    /// The state and action of an arrow that waits for its next state.
    pub link: Option<(Name, Name)>,
    pub drag: Option<Drag>,
    pub search: String,
    /// The page of each [`List`].
    pub pages: [usize; 2],
}

/// A pointer that is down on the graph.
#[derive(Clone, Copy)]
pub struct Drag {
    /// Where it went down, in the window.
    pub pressed: Point,
    /// Where the thing that it holds was, and is, in the diagram.
    pub from: Point,
    pub to: Point,
    /// Whether it draws an arrow rather than moving a state.
    pub draws: bool,
    /// Whether it has gone too far to be a click.
    pub moved: bool,
}

#[derive(Clone, Copy)]
pub enum List {
    Rows,
    States,
}

const FRESH: Desk = Desk {
    opening: 0,
    recipe: [4, 2, 2, 1],
    brush: Some(Cell::Wall),
    cursor: None,
    chosen: None,
    link: None,
    drag: None,
    search: String::new(),
    pages: [0; 2],
};

thread_local!(static DESK: RefCell<Desk> = const { RefCell::new(FRESH) });

/// The desk, cleared if another scenario has been opened.
pub fn of(state: &State) -> Desk {
    let desk = now();
    if desk.opening != state.openings {
        DESK.set(Desk { opening: state.openings, recipe: desk.recipe, ..FRESH });
    }
    now()
}

pub fn now() -> Desk {
    DESK.with_borrow(Desk::clone)
}

pub fn change(change: &dyn Fn(&mut Desk)) {
    DESK.with_borrow_mut(change);
    store::redraw();
}
