//! The ground and the sign of each kind of cell.

use crate::figure::scene::{Colour, Paint, Pen, Ruler, Scene, corners};
use crate::figure::{Key, Point, SAMPLE_HEIGHT};
use flippoint_core::scenario::Cell;
use yew::Html;

/// Outlines, in hundredths of a cell from its centre.
const STAR: [Point; 10] = [
    (0.0, -28.0),
    (8.0, -9.0),
    (29.0, -7.0),
    (13.0, 6.0),
    (18.0, 27.0),
    (0.0, 16.0),
    (-18.0, 27.0),
    (-13.0, 6.0),
    (-29.0, -7.0),
    (-8.0, -9.0),
];
const CRAGS: [Point; 5] = [(-32.0, 20.0), (-12.0, -20.0), (2.0, 4.0), (12.0, -10.0), (32.0, 20.0)];
const SHOULDERS: [Point; 4] = [(-24.0, 28.0), (-16.0, 2.0), (16.0, 2.0), (24.0, 28.0)];
const HAZARD: Paint = Colour::Text.at(0.8);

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

pub fn ground(kind: Cell) -> Paint {
    match kind {
        Cell::Floor | Cell::Start => Colour::Wash.opaque(),
        Cell::Wall => Colour::Muted.opaque(),
        Cell::Goal => Colour::Flip.at(0.22),
        Cell::Pit | Cell::Cliff => Colour::Cautious.at(0.13),
    }
}

fn fill(scene: &mut Scene, outline: &[Point], (x, y): Point, size: f64, paint: Paint) {
    let points: Vec<Point> = outline.iter().map(|at| (x + at.0 * size / 100.0, y + at.1 * size / 100.0)).collect();
    scene.area(&points, paint);
}

/// The sign of `kind` for a cell of this `size`.
pub fn sign(scene: &mut Scene, kind: Cell, (x, y): Point, size: f64) {
    let reach = 0.47 * size;
    match kind {
        Cell::Floor | Cell::Wall => {}
        Cell::Start => {
            scene.outline(&corners((x - reach, y - reach), (x + reach, y + reach)), Pen::solid(Colour::Text, 1.25));
        }
        Cell::Goal => fill(scene, &STAR, (x, y), size, Colour::Flip.opaque()),
        Cell::Pit => scene.dot((x, y), 0.23 * size, HAZARD),
        Cell::Cliff => fill(scene, &CRAGS, (x, y), size, HAZARD),
    }
}

pub fn passenger(scene: &mut Scene, (x, y): Point, size: f64) {
    scene.dot((x, y - 0.15 * size), 0.14 * size, Colour::Text.opaque());
    fill(scene, &SHOULDERS, (x, y), size, Colour::Text.opaque());
}

fn sample(scene: &mut Scene, kind: Cell) {
    let size = scene.size.0;
    scene.block((0.0, 0.0), scene.size, ground(kind));
    sign(scene, kind, (size / 2.0, size / 2.0), size);
}

pub fn kind_key(kind: Cell) -> Key {
    Key::new(kind_name(kind), SAMPLE_HEIGHT, &|scene| sample(scene, kind))
}

/// A small picture of one kind of cell.
pub fn kind_icon(kind: Cell) -> Html {
    let mut scene = Scene::new((16.0, 16.0), &Ruler::default());
    sample(&mut scene, kind);
    scene.view()
}
