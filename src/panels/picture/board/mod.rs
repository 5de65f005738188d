//! A grid as a heat map that takes the pointer and the arrow keys.

mod arrows;
mod pane;
mod shades;
mod tiles;

use super::markup::Markup;
use super::{ModelPictureProps, Picture, use_picture_width};
use crate::hooks::use_dispatch;
use flippoint_core::model::StateId;
use flippoint_core::scenario::{Cell, Grid};
use flippoint_workbench::Event;
use std::rc::Rc;
use tiles::ROOM_FOR_ARROWS;
use yew::prelude::*;

const LARGEST_CELL: f64 = 84.0;
/// The size of a cell in the close view of a large grid.
const CLOSE_CELL: f64 = 34.0;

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
#[derive(Clone, Copy, PartialEq)]
pub struct Window {
    left: usize,
    top: usize,
    columns: usize,
    rows: usize,
    cell: f64,
}

pub fn kind_name(cell: Cell) -> &'static str {
    match cell {
        Cell::Floor => "floor",
        Cell::Start => "start",
        Cell::Wall => "wall",
        Cell::Goal => "goal",
        Cell::Pit => "pit",
        Cell::Cliff => "cliff",
    }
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
        for (state, &index) in cells.iter().enumerate() {
            states[index] = Some(StateId::new(state));
        }
        let start_cells = match picture {
            Some(picture) => picture.problem.mdp().start.iter().map(|(state, _)| cells[state.index()]).collect(),
            None => grid.start_cells(),
        };
        for index in start_cells {
            starts[index] = true;
        }
        Self { grid, picture, cursor, states, starts }
    }

    /// The board and its legend. If the cells are too small for arrows, those around `focus` are also shown closely.
    pub fn view(&self, width: f64, name: String, focus: usize, act: Rc<dyn Fn(Input)>) -> Html {
        let act = Callback::from(move |input| act(input));
        let panes = match self.windows(width, focus) {
            (whole, None) => vec![self.pane(whole, None, &act)],
            (whole, Some(close)) => vec![self.pane(whole, Some(close), &act), self.pane(close, None, &act)],
        };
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
            act.emit(input);
        };
        html! {
            <div>
                <div class="board" role="application" tabindex="0" aria-label={name} {onkeydown}>{ for panes }</div>
                { self.legend() }
                <div aria-live="polite"><p class="unseen">{ self.describe_cursor() }</p></div>
            </div>
        }
    }

    /// The whole grid, and the close view if one is needed.
    fn windows(&self, width: f64, focus: usize) -> (Window, Option<Window>) {
        let (columns, rows) = (self.grid.width, self.grid.height());
        let height = (width * 0.58).clamp(245.0, 440.0);
        let fitted = |width: f64, height: f64| {
            let cell = (width / columns as f64).min(height / rows as f64).min(LARGEST_CELL);
            Window { left: 0, top: 0, columns, rows, cell: if cell > 4.0 { cell.floor() } else { cell } }
        };
        let alone = fitted(width, height);
        if alone.cell >= ROOM_FOR_ARROWS {
            return (alone, None);
        }
        // The close view goes below a flat grid, and beside any other.
        let is_flat = columns > 3 * rows;
        let whole = if is_flat { fitted(width, height * 0.4) } else { fitted(width * 0.5, height) };
        let room = if is_flat { (width, height * 0.6) } else { (width - whole.cell * columns as f64 - 12.0, height) };
        // It turns like a page, so that it holds still under the pointer.
        let page = |place: usize, count: usize, room: f64| {
            let shown = ((room / CLOSE_CELL) as usize).clamp(1, count);
            ((place / shown * shown).min(count - shown), shown)
        };
        let (left, across) = page(focus % columns, columns, room.0);
        let (top, down) = page(focus / columns, rows, room.1);
        (whole, Some(Window { left, top, columns: across, rows: down, cell: CLOSE_CELL }))
    }

    fn pane(&self, window: Window, framed: Option<Window>, oninput: &Callback<Input>) -> Html {
        let svg = tiles::svg(self, window, framed).view();
        html! { <pane::Pane {window} grid_width={self.grid.width} {oninput}>{ svg }</pane::Pane> }
    }

    fn describe_cursor(&self) -> String {
        let Some(index) = self.cursor else { return String::new() };
        let place = self.picture.zip(self.states[index]).map(|(picture, state)| picture.describe(state));
        format!("{} {}", kind_name(self.grid.cells[index]), place.unwrap_or_else(|| self.grid.name(index).to_string()))
    }

    fn legend(&self) -> Html {
        let mut keys = Markup::default();
        if let Some(picture) = self.picture {
            keys.policy_keys(picture);
        }
        for cell in [Cell::Start, Cell::Wall, Cell::Goal, Cell::Pit, Cell::Cliff] {
            if cell == Cell::Start || self.grid.cells.contains(&cell) {
                keys.key(100, &tiles::sample(cell), kind_name(cell));
            }
        }
        if let Some(heat) = self.picture.and_then(|picture| picture.heat.as_ref()) {
            shades::Scale::of(&heat.values.raw).keys(&mut keys, heat);
        }
        keys.legend()
    }
}

/// A board on which choosing a cell selects its state.
#[function_component]
pub(super) fn BoardPicture(ModelPictureProps { picture, .. }: &ModelPictureProps) -> Html {
    let (node, select) = (use_node_ref(), use_dispatch().callback(Event::Select));
    let drawing = match (use_picture_width(&node), picture.problem.scenario().world.grid()) {
        (Some(width), Some(grid)) => selectable(picture, grid, width, select),
        _ => Html::default(),
    };
    html! { <div class="picture" ref={node}>{ drawing }</div> }
}

fn selectable(picture: &Picture, grid: &Grid, width: f64, select: Callback<Option<StateId>>) -> Html {
    let selected = picture.selected;
    let focus = grid.state_cells().nth(picture.focus().index()).unwrap_or(0);
    let (world, cursor) = (picture.problem.scenario().world.clone(), selected.or(picture.on_sliders).map(|_| focus));
    let act = move |input| {
        let Some(grid) = world.grid() else { return };
        let state_at = |index: usize| grid.state_cells().position(|cell| cell == index).map(StateId::new);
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
                let reached = std::iter::successors(cursor, next).skip(1).find(|&index| grid.cells[index].is_state());
                select.emit(state_at(reached.unwrap_or(focus)));
            }
            _ => {}
        }
    };
    let name = picture.summary(&format!("A grid, {} wide and {} high,", grid.width, grid.height()));
    Board::new(grid, Some(picture), cursor).view(width, name + " The arrow keys choose a cell.", focus, Rc::new(act))
}
