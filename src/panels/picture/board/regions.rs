//! One policy whose actions are not moves: a border around the states that share a choice, and the action's name inside.

use super::tiles::{Tile, Tiles};
use crate::figure::Point;
use crate::figure::scene::{Anchor, Colour, Font, Pen, Scene};
use crate::panels::picture::{Picture, ShownPolicy};
use crate::panels::words::with_true_minus;
use flippoint_core::model::{Choice, Model};

const FONT_SIZE: f64 = 10.0;
const WIDEST_NAME: f64 = 90.0;
/// More choices than this are not named region by region.
const MOST_NAMES: usize = 40;

fn name<'a>(model: &'a Model, choice: &Choice) -> &'a str {
    match choice {
        Choice::One(pair) => model.action(*pair),
        Choice::Mix(_) => "mix",
    }
}

pub fn draw(scene: &mut Scene, tiles: &Tiles, picture: &Picture) {
    let Some(ShownPolicy { style, choices, .. }) = picture.written_policy() else { return };
    let (map, model, half) = (tiles.board.map, picture.problem.model(), tiles.window.cell / 2.0);
    let name_at = |index: usize| Some(name(model, &choices[map.squares.get(index)?.state?]));
    let named: Vec<(Tile, &str)> = tiles.all().filter_map(|tile| Some((tile, name_at(tile.index)?))).collect();
    let pen = Pen::solid(style.colour(), (half / 4.0).clamp(0.75, 1.5));
    for &(Tile { index, x, y, .. }, name) in &named {
        let differs = |other| name_at(other).is_some_and(|other| other != name);
        if (index + 1) % map.columns != 0 && differs(index + 1) {
            scene.line(&[(x + half, y - half), (x + half, y + half)], pen);
        }
        if differs(index + map.columns) {
            scene.line(&[(x - half, y + half), (x + half, y + half)], pen);
        }
    }
    let font = Font::new(tiles.font_size.max(FONT_SIZE), Colour::Text, Anchor::Middle);
    if named.iter().all(|(_, name)| scene.ruler.width(&with_true_minus(name), font.size) <= 2.0 * half - 2.0) {
        for &(tile, name) in &named {
            scene.text(&with_true_minus(name), (tile.x, tile.y - tiles.lift), font);
        }
    } else {
        name_each_choice_once(scene, &named, tiles.lift, font.bold().with_halo());
    }
}

/// Each name goes in the cell nearest to the middle of its states where it covers no other name.
fn name_each_choice_once(scene: &mut Scene, named: &[(Tile, &str)], lift: f64, font: Font) {
    let mut groups: Vec<(&str, Vec<Point>)> = Vec::new();
    for &(Tile { x, y, .. }, name) in named {
        if let Some(group) = groups.iter_mut().find(|group| group.0 == name) {
            group.1.push((x, y - lift));
        } else if groups.len() < MOST_NAMES {
            groups.push((name, vec![(x, y - lift)]));
        }
    }
    let mut placed: Vec<(Point, f64)> = Vec::new();
    for (name, centres) in groups {
        let text = scene.ruler.cut(&with_true_minus(name), font.breadth(), WIDEST_NAME);
        let reach = scene.ruler.width(&text, font.breadth()) / 2.0 + 1.0;
        let sum = centres.iter().fold((0.0, 0.0), |sum, centre| (sum.0 + centre.0, sum.1 + centre.1));
        let distance = |at: &Point| (at.0 - sum.0 / centres.len() as f64).hypot(at.1 - sum.1 / centres.len() as f64);
        let is_free = |at: &Point| {
            let is_apart = |&(other, its): &(Point, f64)| {
                (other.0 - at.0).abs() >= reach + its || (other.1 - at.1).abs() > font.size
            };
            placed.iter().all(is_apart)
        };
        let inside = centres.iter().map(|&(x, y)| (x.min(scene.size.0 - reach).max(reach), y));
        if let Some(at) = inside.filter(is_free).min_by(|a, b| distance(a).total_cmp(&distance(b))) {
            scene.text(&text, at, font);
            placed.push((at, reach));
        }
    }
}
