//! The policies on a grid. A certain choice is an arrow through the centre of its cell. A mixture is a head at each
//! side, sized by its share.

use super::tiles::{Tile, Tiles};
use crate::panels::picture::Picture;
use crate::panels::picture::markup::{Markup, put};
use flippoint_core::model::StateId;
use flippoint_core::scenario::{Grid, Move};

/// One move that one policy makes in one cell.
struct Arrow {
    /// An index into the picture's policies.
    policy: usize,
    way: Move,
    share: f64,
}

/// All of one policy's arrows.
#[derive(Clone, Default)]
struct Outlines {
    shafts: String,
    heads: String,
}

impl Arrow {
    fn is_upright(&self) -> bool {
        matches!(self.way, Move::Up | Move::Down)
    }

    fn would_cover(&self, other: &Self) -> bool {
        match (self.share < 1.0, other.share < 1.0) {
            (true, true) => self.way == other.way,
            (false, false) => self.is_upright() == other.is_upright(),
            _ => false,
        }
    }

    /// Adds the arrow to `outlines`, moved `offset` to one side, and shrunk to make room for a `lift`.
    fn draw(&self, outlines: &mut Outlines, tile: Tile, offset: f64, lift: f64) {
        let scale = 1.0 - lift / 50.0;
        let at = |along: f64, aside: f64| {
            let (x, y) = match self.way {
                Move::Up => (offset + aside, -along),
                Move::Right => (along, offset + aside),
                Move::Down => (offset + aside, along),
                Move::Left => (-along, offset + aside),
            };
            format!("{} {}", (tile.x + x * scale) as usize, (tile.y - lift + y * scale) as usize)
        };
        if self.share < 1.0 {
            let wing = 5.0 + 8.0 * self.share;
            let neck = 44.0 - 1.4 * wing;
            put!(outlines.heads, "M{} {} {}", at(44.0, 0.0), at(neck, wing), at(neck, -wing));
        } else {
            put!(outlines.shafts, "M{} {}", at(11.0, 0.0), at(-27.0, 0.0));
            put!(outlines.heads, "M{} {} {}", at(29.0, 0.0), at(10.0, 11.0), at(10.0, -11.0));
        }
    }
}

pub fn draw(svg: &mut Markup, tiles: &Tiles, picture: &Picture) {
    let mut outlines = vec![Outlines::default(); picture.policies.len()];
    for tile in tiles.all() {
        let Some(state) = tiles.board.states[tile.index] else { continue };
        let arrows = arrows_at(state, tiles.board.grid, picture);
        for (index, arrow) in arrows.iter().enumerate() {
            // Arrows that would cover each other run side by side.
            let among = |others: &[Arrow]| others.iter().filter(|other| other.would_cover(arrow)).count() as f64;
            let (rank, abreast) = (among(&arrows[..index]), among(&arrows));
            let offset = (rank - (abreast - 1.0) / 2.0) * if abreast > 2.0 { 20.0 } else { 24.0 };
            arrow.draw(&mut outlines[arrow.policy], tile, offset, tiles.lift);
        }
    }
    for (policy, Outlines { shafts, heads }) in picture.policies.iter().zip(&outlines) {
        svg.stroke(policy.style, (90.0 / tiles.window.cell).min(2.4), shafts);
        svg.solid(policy.style, heads);
    }
}

fn arrows_at(state: StateId, grid: &Grid, picture: &Picture) -> Vec<Arrow> {
    let first_pair = picture.problem.model().pairs(state).first();
    let mut arrows = Vec::new();
    for (policy, shown) in picture.policies.iter().enumerate() {
        for (pair, share) in shown.choices[state].shares() {
            arrows.push(Arrow { policy, way: grid.actions[pair.index() - first_pair.index()], share });
        }
    }
    arrows
}
