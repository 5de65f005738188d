//! States in squares, as a heat map with the policies on it.

mod arrows;
mod map;
mod regions;
mod shades;
mod signs;
mod tiles;

pub use map::{Fare, Map};
pub use signs::{kind_icon, kind_name};

use super::keys::{MIDDLE, arrow_keys, flip_key};
use super::surface::{Input, pane, surface};
use super::{Drawn, Picture, with_legend};
use crate::figure::scene::{Pen, Ruler};
use crate::figure::{Key, Point, SAMPLE_HEIGHT};
use flippoint_core::model::StateId;
use flippoint_core::scenario::Cell;
use std::rc::Rc;
use tiles::{BOTTOM_MARGIN, ROOM_FOR_ARROWS, SIDE_FONT};
use yew::prelude::*;

const LARGEST_CELL: f64 = 84.0;
/// The size of a cell in the close view of a large grid.
const CLOSE_CELL: f64 = 34.0;
/// A file can be zoomed, so it grows until every cell has room for its arrows or its action's number.
const LEAST_CELL_IN_A_FILE: f64 = 22.0;

pub struct Board<'a> {
    pub map: &'a Map,
    /// The results, if there are any for this very map.
    pub picture: Option<&'a Picture>,
    /// The outlined square.
    pub cursor: Option<usize>,
    pub ruler: &'a Ruler,
}

/// A rectangle of cells, and the size of each in pixels.
#[derive(Clone, Copy, PartialEq)]
pub struct Window {
    left: usize,
    top: usize,
    columns: usize,
    rows: usize,
    cell: f64,
    /// The room to the left and below, for the names of the rows and the columns.
    margins: Point,
}

impl Window {
    fn size(self) -> Point {
        (self.margins.0 + self.columns as f64 * self.cell, self.rows as f64 * self.cell + self.margins.1)
    }

    fn has_margins(self) -> bool {
        self.margins != (0.0, 0.0)
    }

    /// The top left corner of a cell.
    fn corner(self, column: usize, row: usize) -> Point {
        (self.margins.0 + (column as f64 - self.left as f64) * self.cell, (row as f64 - self.top as f64) * self.cell)
    }

    /// The column and the row nearest to a point.
    fn cell_at(self, (x, y): Point) -> (usize, usize) {
        let place = |offset: f64, count: usize| ((offset / self.cell) as usize).min(count - 1);
        (self.left + place(x - self.margins.0, self.columns), self.top + place(y, self.rows))
    }
}

impl Board<'_> {
    /// The board and its legend. If the cells are too small for arrows, those around `focus` are also shown closely.
    /// `cursor` is the outlined square in words.
    pub fn view(&self, width: f64, name: String, focus: usize, cursor: String, oninput: Callback<Input>) -> Html {
        let columns = self.map.columns;
        let pane = |window: Window, framed| {
            let locate = Callback::from(move |point| {
                let (column, row) = window.cell_at(point);
                row * columns + column
            });
            pane(&tiles::scene(self, window, framed, self.ruler), locate, &oninput)
        };
        let panes = match self.windows(width, focus) {
            (whole, None) => vec![pane(whole, None)],
            (whole, Some(close)) => vec![pane(whole, Some(close)), pane(close, None)],
        };
        with_legend(surface(name, panes, cursor, oninput), &self.keys(), None)
    }

    /// The whole board for a file.
    pub fn drawn(&self, width: f64) -> Drawn {
        let fitted = self.fitted(width, 0.7 * width);
        let window = Window { cell: fitted.cell.max(LEAST_CELL_IN_A_FILE), ..fitted };
        Drawn {
            scene: tiles::scene(self, window, None, self.ruler),
            keys: self.keys(),
            caption: self.map.caption.clone(),
        }
    }

    /// All the cells, as large as the room allows.
    fn fitted(&self, width: f64, height: f64) -> Window {
        let (columns, rows) = (self.map.columns, self.map.rows());
        let left = self.map.row_names.as_ref().map(|side| (self.ruler.widest(&side.names, SIDE_FONT) + 22.0).ceil());
        let margins = (left.unwrap_or(0.0), if self.map.column_names.is_some() { BOTTOM_MARGIN } else { 0.0 });
        let cell = ((width - margins.0) / columns as f64).min(height / rows as f64).clamp(0.25, LARGEST_CELL);
        Window { left: 0, top: 0, columns, rows, cell: if cell > 4.0 { cell.floor() } else { cell }, margins }
    }

    /// The whole board, and the close view if one is needed.
    fn windows(&self, width: f64, focus: usize) -> (Window, Option<Window>) {
        let (columns, rows) = (self.map.columns, self.map.rows());
        if !self.map.has_arrows {
            return (self.fitted(width, width.min(440.0)), None);
        }
        let height = (width * 0.58).clamp(245.0, 440.0);
        let alone = self.fitted(width, height);
        if alone.cell >= ROOM_FOR_ARROWS {
            return (alone, None);
        }
        // The close view goes below a flat grid, and beside any other.
        let is_flat = columns > 3 * rows;
        let whole = if is_flat { self.fitted(width, height * 0.4) } else { self.fitted(width * 0.5, height) };
        let room = if is_flat { (width, height * 0.6) } else { (width - whole.size().0 - 12.0, height) };
        // It turns like a page, so that it holds still under the pointer.
        let page = |place: usize, count: usize, room: f64| {
            let shown = ((room / CLOSE_CELL) as usize).clamp(1, count);
            ((place / shown * shown).min(count - shown), shown)
        };
        let (left, across) = page(focus % columns, columns, room.0);
        let (top, down) = page(focus / columns, rows, room.1);
        (whole, Some(Window { left, top, columns: across, rows: down, cell: CLOSE_CELL, margins: (0.0, 0.0) }))
    }

    fn keys(&self) -> Vec<Key> {
        let (squares, middle) = (&self.map.squares, (MIDDLE, MIDDLE));
        let mut keys = match self.picture {
            Some(picture) if self.map.has_arrows => arrow_keys(picture),
            Some(picture) => region_key(picture).into_iter().chain(flip_key(picture)).collect(),
            None => Vec::new(),
        };
        keys.extend(squares.iter().any(|square| square.is_start).then(|| signs::kind_key(Cell::Start)));
        for kind in [Cell::Wall, Cell::Goal, Cell::Pit, Cell::Cliff] {
            keys.extend(squares.iter().any(|square| square.kind == kind).then(|| signs::kind_key(kind)));
        }
        if squares.iter().any(|square| square.has_passenger) {
            keys.push(Key::new("passenger", SAMPLE_HEIGHT, &|scene| signs::passenger(scene, middle, 19.0)));
        }
        if squares.iter().any(|square| square.is_destination) {
            keys.push(Key::new("destination", SAMPLE_HEIGHT, &|scene| signs::sign(scene, Cell::Goal, middle, 20.0)));
        }
        keys.extend(
            self.picture
                .and_then(|picture| picture.heat.as_ref())
                .into_iter()
                .flat_map(|heat| shades::keys(self.map, heat)),
        );
        keys
    }
}

fn region_key(picture: &Picture) -> Option<Key> {
    let policy = picture.written_policy()?;
    let noun = picture.problem.model().kind().and_then(|kind| kind.action_noun()).unwrap_or("action");
    let border = [(1.0, 11.0), (1.0, MIDDLE), (11.0, MIDDLE), (11.0, 1.0)];
    let pen = Pen::solid(policy.style.colour(), 1.5);
    Some(Key::new(&format!("{noun}: {}", policy.name), SAMPLE_HEIGHT, &|scene| scene.line(&border, pen)))
}

/// A board on which choosing a square selects its state.
pub fn selectable(
    map: &Rc<Map>,
    picture: &Picture,
    width: f64,
    ruler: &Ruler,
    select: Callback<Option<StateId>>,
) -> Html {
    let (selected, focus) = (picture.selected, map.square_of(picture.focus()));
    let cursor = picture.cursor().and(focus);
    let focus = focus.or_else(|| map.squares.iter().position(|square| square.state.is_some())).unwrap_or(0);
    let squares = map.clone();
    let oninput = Callback::from(move |input| {
        let toggle = |index: usize| {
            if let Some(state) = squares.squares[index].state {
                select.emit(Some(state).filter(|&state| Some(state) != selected));
            }
        };
        match input {
            Input::Click(index) => toggle(index),
            Input::Confirm => toggle(focus),
            Input::Step(across, down, _) => {
                let reached = cursor.and_then(|cursor| squares.next_state(cursor, across, down));
                select.emit(reached.or(squares.squares[focus].state));
            }
            Input::Press(_) | Input::Drag(_) | Input::Release => {}
        }
    });
    let name = picture.summary(&format!("A grid, {} wide and {} high,", map.columns, map.rows()));
    let words = cursor.and_then(|cursor| map.squares[cursor].state).map(|state| picture.describe(state));
    let board = Board { map, picture: Some(picture), cursor, ruler };
    board.view(width, name + " The arrow keys choose a cell.", focus, words.unwrap_or_default(), oninput)
}
