//! A rectangle of a grid as SVG. A cell is 100 units wide, and all cells of one kind share one path.

use super::shades::{Scale, Shade};
use super::{Board, Window, arrows, kind_name};
use crate::panels::picture::Picture;
use crate::panels::picture::markup::{Markup, ems, put};
use flippoint_core::scenario::Cell;
use flippoint_workbench::readable::{signed, with_digits};
use std::collections::BTreeMap;

/// The least sizes of a cell, in pixels, with room for a sign, for arrows and for a number under them.
const ROOM_FOR_SIGNS: f64 = 8.0;
pub const ROOM_FOR_ARROWS: f64 = 16.0;
const ROOM_FOR_VALUES: f64 = 33.0;

/// The sign of a kind of cell, drawn from the cell's centre.
fn sign(kind: Cell) -> &'static str {
    match kind {
        Cell::Floor | Cell::Wall => "",
        Cell::Start => "m-47-47h94v94h-94z",
        Cell::Goal => "m0-28 8 19 21 2-16 13 5 21-18-11-18 11 5-21-16-13 21-2z",
        Cell::Pit => "m-23 0a23 23 0 1 0 46 0a23 23 0 1 0-46 0",
        Cell::Cliff => "m-32 20 20-40 14 24 10-14 20 30z",
    }
}

/// One kind of cell alone, for a legend or a brush.
pub fn sample(kind: Cell) -> Markup {
    let (mut svg, name) = (Markup::default(), kind_name(kind));
    svg.path(&format!("tile {name}"), "M0 0h100v100H0z");
    svg.path(&format!("sign {name}"), &format!("M50 50{}", sign(kind)));
    svg
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fill {
    Shade(Shade),
    /// The name of a kind of cell.
    Kind(&'static str),
}

/// A cell's place in the grid, and its centre in the drawing.
#[derive(Clone, Copy)]
pub struct Tile {
    pub index: usize,
    pub x: f64,
    pub y: f64,
}

pub struct Tiles<'a> {
    pub board: &'a Board<'a>,
    pub window: Window,
    /// How far above a cell's centre its arrows lie, to leave room for a number.
    pub lift: f64,
    font: f64,
}

impl Tiles<'_> {
    /// The cells in the window, row by row.
    pub fn all(&self) -> impl Iterator<Item = Tile> {
        let (Window { left, top, columns, rows, .. }, width) = (self.window, self.board.grid.width);
        let centre = |place: usize| place as f64 * 100.0 + 50.0;
        (top..top + rows).flat_map(move |row| {
            (left..left + columns).map(move |column| Tile {
                index: row * width + column,
                x: centre(column),
                y: centre(row),
            })
        })
    }

    /// Fills each cell by its shade or its kind. Equal neighbours in a row are one rectangle.
    fn ground(&self, svg: &mut Markup) {
        let (board, Window { left, top, columns, rows, .. }) = (self.board, self.window);
        let heat = board.picture.and_then(|picture| picture.heat.as_ref());
        let heat = heat.map(|heat| (&heat.values, Scale::of(&heat.values.raw)));
        let fill = |index: usize| match (&heat, board.states[index]) {
            (Some((values, scale)), Some(state)) => Fill::Shade(scale.shade(values[state])),
            _ => Fill::Kind(kind_name(board.grid.cells[index])),
        };
        let mut outlines: BTreeMap<Fill, String> = BTreeMap::new();
        for row in top..top + rows {
            let fills: Vec<Fill> = (left..left + columns).map(|column| fill(row * board.grid.width + column)).collect();
            let mut column = left;
            for run in fills.chunk_by(|one, other| one == other) {
                put!(*outlines.entry(run[0]).or_default(), "M{column} {row}h{0}v1h-{0}z", run.len());
                column += run.len();
            }
        }
        svg.0 += r#"<g transform="scale(100)" shape-rendering="crispEdges">"#;
        for (fill, outline) in &outlines {
            match fill {
                Fill::Shade(shade) => shade.fill(svg, outline),
                Fill::Kind(name) => svg.path(&format!("tile {name}"), outline),
            }
        }
        svg.0 += "</g>";
    }

    fn rules(&self, svg: &mut Markup) {
        let Window { left, top, columns, rows, .. } = self.window;
        let down = (left + 1..left + columns).map(|column| format!("M{column}00 {top}00v{rows}00"));
        let across = (top + 1..top + rows).map(|row| format!("M{left}00 {row}00h{columns}00"));
        svg.path("rules", &down.chain(across).collect::<String>());
    }

    fn starts(&self, svg: &mut Markup) {
        let mut outline = String::new();
        for Tile { x, y, .. } in self.all().filter(|tile| self.board.starts[tile.index]) {
            put!(outline, "M{x} {y}{}", sign(Cell::Start));
            if self.window.cell >= ROOM_FOR_VALUES {
                svg.text("initial", x - 31.0, y - 28.0, "S");
            }
        }
        svg.path("sign start", &outline);
    }

    /// The signs and the rewards of the goals, the pits and the cliffs.
    fn signs(&self, svg: &mut Markup) {
        let grid = self.board.grid;
        for (kind, reward) in [(Cell::Goal, &grid.goal), (Cell::Pit, &grid.pit), (Cell::Cliff, &grid.cliff)] {
            let tiles: Vec<Tile> = self.all().filter(|tile| grid.cells[tile.index] == kind).collect();
            let outline = tiles.iter().map(|tile| format!("M{} {}{}", tile.x, tile.y - self.lift.floor(), sign(kind)));
            svg.path(&format!("sign {}", kind_name(kind)), &outline.collect::<String>());
            for tile in tiles {
                self.number(svg, tile, [signed(reward.value())]);
            }
        }
    }

    /// Writes the first of `texts` that fits at the foot of a cell.
    fn number(&self, svg: &mut Markup, tile: Tile, texts: impl IntoIterator<Item = String>) {
        if self.window.cell >= ROOM_FOR_VALUES
            && let Some(text) = texts.into_iter().find(|text| ems(text) * self.font < 98.0)
        {
            svg.text("value", tile.x, tile.y + 44.0 - self.font / 2.0, &text);
        }
    }

    /// The values and the flips.
    fn marks(&self, svg: &mut Markup, picture: &Picture) {
        let mut flags = String::new();
        let flag =
            if self.window.cell < ROOM_FOR_ARROWS { "m0-50 50 50-50 50-50-50z" } else { "m33-47 14 14-14 14-14-14z" };
        for tile in self.all() {
            let Some(state) = self.board.states[tile.index] else { continue };
            if picture.is_flipped(state) {
                put!(flags, "M{} {}{flag}", tile.x, tile.y);
            }
            if let Some(value) = picture.heat.as_ref().map(|heat| heat.values[state]) {
                let text = |digits| if value.is_nan() { "?".into() } else { with_digits(value, digits) };
                self.number(svg, tile, (1..=3).rev().map(text));
            }
        }
        svg.path("flag", &flags);
    }
}

/// Draws `window`, with the cursor outlined, or else the cells of `framed`.
pub fn svg(board: &Board, window: Window, framed: Option<Window>) -> Markup {
    let Window { left, top, columns, rows, cell } = window;
    let font = (cell * 0.2).clamp(9.0, 12.0) * 100.0 / cell;
    let tiles = Tiles { board, window, font, lift: if cell >= ROOM_FOR_VALUES { font * 0.5 + 2.0 } else { 0.0 } };
    let (across, down) = (columns as f64 * cell, rows as f64 * cell);
    let mut svg = Markup::default();
    put!(svg.0, r#"<svg width="{across:.1}" height="{down:.1}" viewBox="{left}00 {top}00 {columns}00 {rows}00" "#);
    put!(svg.0, r#"font-size="{font:.1}" aria-hidden="true">"#);
    tiles.ground(&mut svg);
    if cell >= ROOM_FOR_SIGNS {
        tiles.rules(&mut svg);
        tiles.signs(&mut svg);
    }
    tiles.starts(&mut svg);
    if let Some(picture) = board.picture {
        if cell >= ROOM_FOR_ARROWS {
            arrows::draw(&mut svg, &tiles, picture);
        }
        tiles.marks(&mut svg, picture);
    }
    let width = board.grid.width;
    let cursor =
        board.cursor.map(|index| Window { left: index % width, top: index / width, columns: 1, rows: 1, cell });
    if let Some(Window { left, top, columns, rows, .. }) = framed.or(cursor) {
        svg.path("cursor", &format!("M{left}00 {top}00h{columns}00v{rows}00h-{columns}00z"));
    }
    svg.0 += "</svg>";
    svg
}
