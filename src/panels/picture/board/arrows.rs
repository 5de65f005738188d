//! The policies on a board. A certain move is an arrow through the centre of its cell. A mixture is a head at each side,
//! sized by its share. A certain action that is no move, such as Taxi's pickup, is written out.

use super::tiles::{Tile, Tiles};
use crate::figure::Point;
use crate::figure::scene::{Anchor, Font, Scene};
use crate::panels::picture::Picture;
use crate::panels::words::direction;
use flippoint_core::model::{Choice, PairId, StateId};
use flippoint_core::scenario::Move;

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
    shafts: Vec<[Point; 2]>,
    heads: Vec<[Point; 3]>,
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

    /// Adds the arrow to `outlines`, moved `offset` to one side. Lengths are in hundredths of `size`.
    fn draw(&self, outlines: &mut Outlines, centre: Point, size: f64, offset: f64) {
        let at = |along: f64, aside: f64| {
            let (x, y) = match self.way {
                Move::Up => (offset + aside, -along),
                Move::Right => (along, offset + aside),
                Move::Down => (offset - aside, along),
                Move::Left => (-along, offset - aside),
            };
            (centre.0 + x * size / 100.0, centre.1 + y * size / 100.0)
        };
        if self.share < 1.0 {
            let wing = 5.0 + 8.0 * self.share;
            let neck = 44.0 - 1.4 * wing;
            outlines.heads.push([at(44.0, 0.0), at(neck, wing), at(neck, -wing)]);
        } else {
            outlines.shafts.push([at(11.0, 0.0), at(-27.0, 0.0)]);
            outlines.heads.push([at(29.0, 0.0), at(10.0, 11.0), at(10.0, -11.0)]);
        }
    }
}

pub fn draw(scene: &mut Scene, tiles: &Tiles, picture: &Picture) {
    let (mut outlines, cell) = (vec![Outlines::default(); picture.policies.len()], tiles.window.cell);
    let cells: Vec<(Tile, StateId)> = tiles.all().filter_map(|tile| Some((tile, tile.square.state?))).collect();
    for &(tile, state) in &cells {
        let arrows = arrows_at(state, picture);
        for (index, arrow) in arrows.iter().enumerate() {
            // Arrows that would cover each other run side by side.
            let among = |others: &[Arrow]| others.iter().filter(|other| other.would_cover(arrow)).count() as f64;
            let (rank, abreast) = (among(&arrows[..index]), among(&arrows));
            let offset = (rank - (abreast - 1.0) / 2.0) * if abreast > 2.0 { 20.0 } else { 24.0 };
            arrow.draw(&mut outlines[arrow.policy], (tile.x, tile.y - tiles.lift), cell - 2.0 * tiles.lift, offset);
        }
    }
    for (policy, Outlines { shafts, heads }) in picture.policies.iter().zip(&outlines) {
        let pen = policy.style.pen().for_picture((0.024 * cell).min(0.9));
        shafts.iter().for_each(|shaft| scene.line(shaft, pen));
        heads.iter().for_each(|head| scene.area(head, pen.paint));
    }
    for (tile, state) in cells {
        write_other_actions(scene, tiles, tile, state, picture);
    }
}

fn arrows_at(state: StateId, picture: &Picture) -> Vec<Arrow> {
    let mut arrows = Vec::new();
    for (policy, shown) in picture.policies.iter().enumerate() {
        for (pair, share) in shown.choices[state].shares() {
            arrows.extend(direction(picture.problem.model().action(pair)).map(|way| Arrow { policy, way, share }));
        }
    }
    arrows
}

/// Each has the colour of the last policy that takes it.
fn write_other_actions(scene: &mut Scene, tiles: &Tiles, tile: Tile, state: StateId, picture: &Picture) {
    let model = picture.problem.model();
    let mut actions: Vec<(PairId, Font)> = Vec::new();
    for policy in &picture.policies {
        if let Choice::One(pair) = policy.choices[state]
            && direction(model.action(pair)).is_none()
        {
            actions.retain(|action| action.0 != pair);
            actions.push((pair, Font::new(tiles.font_size, policy.style.colour(), Anchor::Middle).with_halo()));
        }
    }
    for (line, &(pair, font)) in actions.iter().enumerate() {
        let y = tile.y - tiles.lift + (line as f64 + 1.0 - actions.len() as f64 / 2.0) * font.size;
        scene.text(&scene.ruler.cut(model.action(pair), font.size, tiles.window.cell - 2.0), (tile.x, y), font);
    }
}
