//! The entries that the legends of all pictures share.

use super::{Picture, ShownPolicy};
use crate::figure::scene::{Colour, Scene};
use crate::figure::{Key, Point, SAMPLE_HEIGHT};

pub const MIDDLE: f64 = SAMPLE_HEIGHT / 2.0;

/// The mark of a flipped state.
pub fn flag(scene: &mut Scene, (x, y): Point, reach: f64) {
    scene.area(&[(x, y - reach), (x + reach, y), (x, y + reach), (x - reach, y)], Colour::Flip.opaque());
}

/// The key to a flip, wherever one could appear.
pub fn flip_key(picture: &Picture) -> Option<Key> {
    let is_possible = picture.policies.len() > 1 || !picture.flipped.is_empty();
    is_possible.then(|| Key::new("flipped", SAMPLE_HEIGHT, &|scene| flag(scene, (MIDDLE, MIDDLE), 5.0)))
}

/// The keys to policies that are drawn as arrows.
pub fn arrow_keys(picture: &Picture) -> Vec<Key> {
    let key = |&ShownPolicy { style, name, .. }: &ShownPolicy| {
        Key::new(name, 19.0, &|scene| {
            scene.line(&[(0.0, MIDDLE), (14.0, MIDDLE)], style.pen().for_picture(0.85));
            scene.area(&[(19.0, MIDDLE), (12.5, MIDDLE - 4.0), (12.5, MIDDLE + 4.0)], style.colour().opaque());
        })
    };
    picture.policies.iter().map(key).chain(flip_key(picture)).collect()
}
