//! Draws a rectangle of a board's squares.

use super::map::Square;
use super::shades::Scale;
use super::{Board, Window, arrows, regions, signs};
use crate::figure::scene::{Anchor, Colour, Font, Paint, Pen, Ruler, Scene, corners};
use crate::figure::{Axis, Point};
use crate::panels::picture::Picture;
use crate::panels::picture::coordinates::Side;
use crate::panels::picture::keys::flag;
use flippoint_core::scenario::Cell;
use flippoint_workbench::readable::{signed, with_digits};

/// The least sizes of a cell, in pixels, with room for a sign, for arrows and for a number under them.
const ROOM_FOR_SIGNS: f64 = 8.0;
pub const ROOM_FOR_ARROWS: f64 = 16.0;
const ROOM_FOR_VALUES: f64 = 33.0;
pub const SIDE_FONT: f64 = 11.0;
/// The room for the names of the columns and their label.
pub const BOTTOM_MARGIN: f64 = 32.0;

/// A square, its place on the board and its centre in the drawing.
#[derive(Clone, Copy)]
pub struct Tile {
    pub square: Square,
    pub index: usize,
    pub x: f64,
    pub y: f64,
}

pub struct Tiles<'a> {
    pub board: &'a Board<'a>,
    pub window: Window,
    /// How far above a cell's centre its arrows lie, to leave room for a number.
    pub lift: f64,
    pub font_size: f64,
}

/// Draws `window`, with the cursor outlined, or else the cells of `framed`.
pub fn scene(board: &Board, window: Window, framed: Option<Window>, ruler: &Ruler) -> Scene {
    let font_size = (window.cell * 0.2).clamp(9.0, 12.0);
    let lift = if window.cell >= ROOM_FOR_VALUES { font_size * 0.5 + 1.0 } else { 0.0 };
    let (tiles, mut scene) = (Tiles { board, window, lift, font_size }, Scene::new(window.size(), ruler));
    tiles.ground(&mut scene);
    if window.cell >= ROOM_FOR_SIGNS {
        tiles.rules(&mut scene);
    }
    tiles.signs(&mut scene);
    if let Some(picture) = board.picture {
        tiles.results(&mut scene, picture);
    }
    scene.outline(&tiles.outline(window, 0.5), Pen::solid(Colour::Edge, 1.0));
    if window.has_margins() {
        tiles.sides(&mut scene);
    }
    let columns = board.map.columns;
    let cursor =
        board.cursor.map(|index| Window { left: index % columns, top: index / columns, columns: 1, rows: 1, ..window });
    if let Some(marked) = framed.or(cursor) {
        let width = if framed.is_some() { 1.5 } else { (window.cell / 8.0).clamp(1.5, 3.0) };
        scene.outline(&tiles.outline(marked, width / 2.0), Pen::solid(Colour::Text, width));
    }
    scene
}

impl Tiles<'_> {
    /// The cells in the window, row by row.
    pub fn all(&self) -> impl Iterator<Item = Tile> {
        let (Window { left, top, columns, rows, cell, .. }, map) = (self.window, self.board.map);
        (top..top + rows).flat_map(move |row| {
            (left..left + columns).map(move |column| {
                let (index, (x, y)) = (row * map.columns + column, self.window.corner(column, row));
                Tile { square: map.squares[index], index, x: x + cell / 2.0, y: y + cell / 2.0 }
            })
        })
    }

    fn outline(&self, Window { left, top, columns, rows, .. }: Window, inset: f64) -> [Point; 4] {
        let (corner, opposite) = (self.window.corner(left, top), self.window.corner(left + columns, top + rows));
        corners((corner.0 + inset, corner.1 + inset), (opposite.0 - inset, opposite.1 - inset))
    }

    /// Fills each cell by its shade or its kind. Equal neighbours in a row are one block, and blocks of one paint follow
    /// each other, so that they become one element.
    fn ground(&self, scene: &mut Scene) {
        let (half, heat) = (self.window.cell / 2.0, self.board.picture.and_then(|picture| picture.heat.as_ref()));
        let heat = heat.map(|heat| (heat, Scale::on(self.board.map, heat)));
        let paint = |tile: &Tile| match (&heat, tile.square.state) {
            (Some((heat, scale)), Some(state)) => scale.paint(heat.values[state]),
            (None, Some(_)) if self.board.picture.is_some() => Colour::Paper.opaque(),
            _ => signs::ground(tile.square.kind),
        };
        let tiles: Vec<(Paint, Tile)> = self.all().map(|tile| (paint(&tile), tile)).collect();
        let mut blocks: Vec<(Paint, Vec<[Point; 2]>)> = Vec::new();
        for run in tiles.chunk_by(|one, next| one.0 == next.0 && one.1.y == next.1.y) {
            let ((paint, first), (_, last)) = (run[0], run[run.len() - 1]);
            let block = [(first.x - half, first.y - half), (last.x + half, last.y + half)];
            match blocks.iter_mut().find(|group| group.0 == paint) {
                Some(group) => group.1.push(block),
                None => blocks.push((paint, vec![block])),
            }
        }
        for (paint, group) in blocks {
            group.into_iter().for_each(|[corner, opposite]| scene.block(corner, opposite, paint));
        }
    }

    fn rules(&self, scene: &mut Scene) {
        let (window @ Window { left, top, columns, rows, .. }, pen) =
            (self.window, Pen::solid(Colour::Text.at(0.12), 1.0));
        for column in left + 1..left + columns {
            scene.line(&[window.corner(column, top), window.corner(column, top + rows)], pen);
        }
        for row in top + 1..top + rows {
            scene.line(&[window.corner(left, row), window.corner(left + columns, row)], pen);
        }
    }

    /// The starts, goals, pits and cliffs, with their rewards, and Taxi's walls and stands.
    fn signs(&self, scene: &mut Scene) {
        let (cell, map) = (self.window.cell, self.board.map);
        for &(kind, reward) in map.rewards.iter().filter(|_| cell >= ROOM_FOR_SIGNS) {
            let tiles: Vec<Tile> = self.all().filter(|tile| tile.square.kind == kind).collect();
            tiles.iter().for_each(|tile| signs::sign(scene, kind, (tile.x, tile.y - self.lift), cell));
            tiles.iter().for_each(|&tile| self.number(scene, tile, &[signed(reward)]));
        }
        for Tile { square, index, x, y } in self.all() {
            let (left, top, foot) = (x - 0.5 * cell, y - 0.5 * cell, y + 0.34 * cell);
            if square.is_start {
                signs::sign(scene, Cell::Start, (x, y), cell);
            }
            if let Some(letter) = square.letter.filter(|_| cell >= ROOM_FOR_VALUES) {
                let font = Font::new(self.font_size, Colour::Text, Anchor::Middle).bold();
                scene.text(&letter.to_string(), (left + 0.17 * cell, top + 0.2 * cell), font);
            }
            if square.has_passenger {
                signs::passenger(scene, (x - 0.38 * cell, foot), 0.38 * cell);
            }
            if square.is_destination {
                signs::sign(scene, Cell::Goal, (x + 0.37 * cell, foot), 0.38 * cell);
            }
            if map.walls.contains(&index) {
                scene.line(&[(left + cell, top), (left + cell, top + cell)], Pen::solid(Colour::Text, 3.5));
            }
        }
    }

    /// Writes the first of `texts` that fits at the foot of a cell.
    fn number(&self, scene: &mut Scene, tile: Tile, texts: &[String]) {
        let cell = self.window.cell;
        if cell >= ROOM_FOR_VALUES
            && let Some(text) = texts.iter().find(|text| scene.ruler.width(text, self.font_size) < cell - 1.0)
        {
            let at = (tile.x, tile.y + 0.44 * cell - self.font_size / 2.0);
            scene.text(text, at, Font::new(self.font_size, Colour::Text, Anchor::Middle));
        }
    }

    /// The policies, the values and the flips.
    fn results(&self, scene: &mut Scene, picture: &Picture) {
        let cell = self.window.cell;
        for Tile { square, x, y, .. } in self.all() {
            match square.state.filter(|&state| picture.is_flipped(state)) {
                Some(_) if cell < ROOM_FOR_ARROWS && self.board.map.has_arrows => {
                    flag(scene, (x, y), (0.5 * cell).min(3.5))
                }
                Some(_) => flag(scene, (x + 0.33 * cell, y - 0.33 * cell), (0.14 * cell).max(2.0)),
                None => {}
            }
        }
        if !self.board.map.has_arrows {
            regions::draw(scene, self, picture);
        } else if cell >= ROOM_FOR_ARROWS {
            arrows::draw(scene, self, picture);
        }
        let Some(heat) = picture.heat.as_ref().filter(|_| cell >= ROOM_FOR_VALUES) else { return };
        for tile in self.all() {
            let Some(value) = tile.square.state.map(|state| heat.values[state]) else { continue };
            let text = |digits| if value.is_nan() { "?".into() } else { with_digits(value, digits) };
            self.number(scene, tile, &[3, 2, 1].map(text));
        }
    }

    /// The names of the columns below the board, and those of the rows to its left.
    fn sides(&self, scene: &mut Scene) {
        let (map, half) = (self.board.map, self.window.cell / 2.0);
        let ((left, top), (right, bottom)) = (self.window.corner(0, 0), self.window.corner(map.columns, map.rows()));
        let font = |anchor| Font::new(SIDE_FONT, Colour::Muted, anchor);
        let ticks = |names: &[String], from: f64, to: f64, spacing: f64| {
            let places = [0.0, names.len() as f64 - 1.0];
            Axis::new(&places, crate::figure::Scale::Whole, (from + half, to - half), 0.0).named_ticks(names, spacing)
        };
        if let Some(Side { label, names }) = &map.column_names {
            for (x, name) in ticks(names, left, right, scene.ruler.widest(names, SIDE_FONT) + 6.0) {
                scene.text(&name, (x, bottom + 9.0), font(Anchor::Middle));
            }
            scene.text(label, ((left + right) / 2.0, bottom + 24.0), font(Anchor::Middle));
        }
        if let Some(Side { label, names }) = &map.row_names {
            for (y, name) in ticks(names, top, bottom, 2.0 * SIDE_FONT - 2.0) {
                scene.text(&name, (left - 4.0, y), font(Anchor::End));
            }
            scene.text(label, (0.0, (top + bottom) / 2.0), font(Anchor::Middle).turned());
        }
    }
}
