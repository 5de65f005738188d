//! A grid as a heat map that takes the pointer and the arrow keys.

mod shades;
mod tiles;

use super::Picture;
use super::markup::Markup;
use flippoint_core::model::StateId;
use flippoint_core::scenario::{Cell, Grid, World};
use std::rc::Rc;
use tiles::{KINDS, ROOM_FOR_ARROWS};
use wasm_bindgen::JsCast;
use web_sys::Element;
use yew::prelude::*;

const LARGEST_CELL: f64 = 84.0;
/// The size of a cell in the close view of a large grid.
const CLOSE_CELL: f64 = 34.0;

thread_local! {
    /// Where a pane was when the pointer went down on it. Painting can lengthen the verdict above and shift the pane,
    /// which must not bend the stroke.
    static PRESSED_AT: std::cell::Cell<(f64, f64)> = const { std::cell::Cell::new((0.0, 0.0)) };
}

/// What the reader does to a board. Cells are counted row by row.
#[derive(Clone, Copy)]
pub enum Input {
    Press(usize),
    Drag(usize),
    Release,
    Click(usize),
    /// An arrow key, as a change of column and row, and whether Shift is down.
    Step(isize, isize, bool),
    /// Enter or the space bar.
    Confirm,
}

pub struct Board<'a> {
    grid: &'a Grid,
    /// The results, if there are any for this very grid.
    picture: Option<&'a Picture>,
    /// The outlined cell.
    cursor: Option<usize>,
    /// The state of each cell, and whether episodes start there.
    states: Vec<Option<StateId>>,
    starts: Vec<bool>,
}

/// A rectangle of cells, and the size of each in pixels.
#[derive(Clone, Copy)]
struct Window {
    left: usize,
    top: usize,
    columns: usize,
    rows: usize,
    cell: f64,
}

pub fn kind_name(cell: Cell) -> &'static str {
    KINDS[cell as usize].0
}

/// A small picture of one kind of cell.
pub fn kind_icon(cell: Cell) -> Html {
    Markup(format!(r#"<svg viewBox="0 0 100 100" aria-hidden="true">{}</svg>"#, tiles::sample(cell).0)).view()
}

/// The cell that is `across` and `down` from the one at `index`, if the grid reaches that far.
pub fn neighbour(grid: &Grid, index: usize, across: isize, down: isize) -> Option<usize> {
    let column = (index % grid.width).checked_add_signed(across).filter(|&column| column < grid.width)?;
    let row = (index / grid.width).checked_add_signed(down).filter(|&row| row < grid.height())?;
    Some(row * grid.width + column)
}

impl<'a> Board<'a> {
    pub fn new(grid: &'a Grid, picture: Option<&'a Picture>, cursor: Option<usize>) -> Self {
        let (mut states, mut starts) = (vec![None; grid.cells.len()], vec![false; grid.cells.len()]);
        let cells: Vec<usize> = grid.state_cells().collect();
        cells.iter().enumerate().for_each(|(state, &index)| states[index] = Some(StateId::new(state)));
        match picture {
            Some(picture) => picture.problem.mdp().start.iter().for_each(|start| starts[cells[start.0.index()]] = true),
            None => grid.start_cells().into_iter().for_each(|index| starts[index] = true),
        }
        Self { grid, picture, cursor, states, starts }
    }

    /// The board and its legend. If the cells are too small for arrows, those around `focus` are also shown closely.
    pub fn view(&self, width: f64, name: String, focus: usize, act: Rc<dyn Fn(Input)>) -> Html {
        let (columns, rows, height) = (self.grid.width, self.grid.height(), (width * 0.58).clamp(245.0, 440.0));
        let fitted = |width: f64, height: f64| {
            let cell = (width / columns as f64).min(height / rows as f64).min(LARGEST_CELL);
            Window { left: 0, top: 0, columns, rows, cell: if cell > 4.0 { cell.floor() } else { cell } }
        };
        let whole = fitted(width, height);
        let mut panes = Vec::new();
        if whole.cell >= ROOM_FOR_ARROWS {
            panes.push(self.pane(whole, None, &act));
        } else {
            let (whole, flat) = (fitted(width * 0.5, height), columns > 3 * rows);
            let whole = if flat { fitted(width, height * 0.4) } else { whole };
            let room = if flat { (width, height * 0.6) } else { (width - whole.cell * columns as f64 - 12.0, height) };
            // The close view turns like a page, so that it holds still under the pointer.
            let page = |place: usize, count: usize, room: f64| {
                let shown = ((room / CLOSE_CELL) as usize).clamp(1, count);
                ((place / shown * shown).min(count - shown), shown)
            };
            let ((left, across), (top, down)) =
                (page(focus % columns, columns, room.0), page(focus / columns, rows, room.1));
            let close = Window { left, top, columns: across, rows: down, cell: CLOSE_CELL };
            panes = vec![self.pane(whole, Some(close), &act), self.pane(close, None, &act)];
        }
        let onkeydown = move |event: KeyboardEvent| {
            let step = |across, down| Input::Step(across, down, event.shift_key());
            let input = match &*event.key() {
                _ if event.alt_key() || event.meta_key() => return,
                "ArrowUp" => step(0, -1),
                "ArrowRight" => step(1, 0),
                "ArrowDown" => step(0, 1),
                "ArrowLeft" => step(-1, 0),
                "Enter" | " " => Input::Confirm,
                _ => return,
            };
            event.prevent_default();
            act(input);
        };
        let board = html! { <div class="board" role="application" tabindex="0" aria-label={name} {onkeydown}>{ for panes }</div> };
        let status = html! { <div aria-live="polite"><p class="unseen">{ self.describe_cursor() }</p></div> };
        html! { <div>{ board }{ self.legend() }{ status }</div> }
    }

    fn pane(&self, window: Window, framed: Option<Window>, act: &Rc<dyn Fn(Input)>) -> Html {
        let (act, width) = (act.clone(), self.grid.width);
        let handle = Callback::from(move |event: MouseEvent| {
            let pane: Element = event.target_unchecked_into();
            let pointer: &PointerEvent = event.unchecked_ref();
            if event.type_() == "pointerdown" {
                let frame = pane.get_bounding_client_rect();
                PRESSED_AT.set((frame.left(), frame.top()));
            }
            let (left, top) = PRESSED_AT.get();
            let part = |offset: f64, count: usize| ((offset / window.cell) as usize).min(count - 1);
            let column = window.left + part(f64::from(event.client_x()) - left, window.columns);
            let row = window.top + part(f64::from(event.client_y()) - top, window.rows);
            let index = row * width + column;
            match &*event.type_() {
                "pointerdown" if event.button() == 0 => {
                    _ = pane.set_pointer_capture(pointer.pointer_id());
                    act(Input::Press(index));
                }
                "pointermove" if pane.has_pointer_capture(pointer.pointer_id()) => act(Input::Drag(index)),
                "pointerup" => act(Input::Release),
                "click" => act(Input::Click(index)),
                _ => {}
            }
        });
        let pointed = handle.reform(MouseEvent::from);
        html! {
            <div class="pane" onpointerdown={&pointed} onpointermove={&pointed} onpointerup={&pointed} onclick={handle}>
                { tiles::svg(self, window, framed).view() }
            </div>
        }
    }

    fn describe_cursor(&self) -> String {
        let Some(index) = self.cursor else { return String::new() };
        let place = self.picture.zip(self.states[index]).map(|(picture, state)| picture.describe(state));
        format!("{} {}", kind_name(self.grid.cells[index]), place.unwrap_or_else(|| self.grid.name(index).to_string()))
    }

    fn legend(&self) -> Html {
        let mut keys = Markup::default();
        self.picture.inspect(|picture| keys.policy_keys(picture));
        for cell in [Cell::Start, Cell::Wall, Cell::Goal, Cell::Pit, Cell::Cliff] {
            if cell == Cell::Start || self.grid.cells.contains(&cell) {
                keys.key(100, &tiles::sample(cell), kind_name(cell));
            }
        }
        if let Some(heat) = self.picture.and_then(|picture| picture.heat.as_ref()) {
            shades::Scale::of(&heat.values).keys(&mut keys, heat);
        }
        keys.legend()
    }
}

/// A board on which choosing a cell selects its state.
pub(super) fn view(picture: &Picture, grid: &Grid, width: f64, select: Callback<Option<StateId>>) -> Html {
    let selected = picture.selected;
    let focus = grid.state_cells().nth(picture.focus().index()).unwrap_or(0);
    let (world, cursor) = (picture.problem.scenario().world.clone(), picture.selected.map(|_| focus));
    let act = move |input| {
        let World::Grid(grid) = &*world else { return };
        let state_at = |index: usize| {
            grid.cells[index]
                .is_state()
                .then(|| grid.cells[..index].iter().filter(|cell| cell.is_state()).count())
                .map(StateId::new)
        };
        let toggle = |state: Option<StateId>| {
            if state.is_some() {
                select.emit(state.filter(|_| state != selected));
            }
        };
        match input {
            Input::Click(index) => toggle(state_at(index)),
            Input::Confirm => toggle(state_at(focus)),
            Input::Step(across, down, _) => {
                // Counting through the cells reaches a state that shares no row or column with another.
                let next = |&index: &usize| match down {
                    0 => index.checked_add_signed(across).filter(|&next| next < grid.cells.len()),
                    _ => neighbour(grid, index, 0, down),
                };
                let reached = std::iter::successors(cursor, next).skip(1).find_map(state_at);
                select.emit(reached.or(state_at(focus)));
            }
            _ => {}
        }
    };
    let name = picture.summary(&format!("A grid, {} wide and {} high,", grid.width, grid.height()));
    Board::new(grid, Some(picture), cursor).view(width, name + " The arrow keys choose a cell.", focus, Rc::new(act))
}
