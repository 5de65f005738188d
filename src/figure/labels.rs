//! Places words on a plot so that they cover neither each other nor a level line.

use super::Point;
use super::ends::wrap;
use super::scene::{Anchor, Colour, Font, Scene, TEXT_SIZE};

const GAP: f64 = 7.0;
const LINE_HEIGHT: f64 = 16.0;

/// A rectangle, in pixels.
#[derive(Clone, Copy)]
pub struct Space {
    pub left: f64,
    pub top: f64,
    pub right: f64,
    pub bottom: f64,
}

impl Space {
    fn holds(&self, other: &Self) -> bool {
        self.left <= other.left && self.top <= other.top && other.right <= self.right && other.bottom <= self.bottom
    }

    fn overlaps(&self, other: &Self) -> bool {
        self.left < other.right && other.left < self.right && self.top < other.bottom && other.top < self.bottom
    }
}

pub struct Labels {
    frame: Space,
    taken: Vec<Space>,
}

impl Labels {
    pub fn new(frame: Space) -> Self {
        Self { frame, taken: Vec::new() }
    }

    pub fn keep_clear(&mut self, space: Space) {
        self.taken.push(space);
    }

    /// Writes `text` beside a point if there is room: on one line, or on two, or else only as far as its colon.
    pub fn place(&mut self, scene: &mut Scene, text: &str, colour: Colour, at: Point) {
        let parts = text.split_once(": ");
        let forms = [
            Some(vec![text.to_owned()]),
            parts.map(|(head, rest)| vec![format!("{head}:"), rest.to_owned()]),
            wrap(text, 0.6 * scene.ruler.width(text, TEXT_SIZE), &scene.ruler),
            parts.map(|(head, _)| vec![head.to_owned()]),
        ];
        for lines in forms.into_iter().flatten() {
            let size = (scene.ruler.widest(&lines, TEXT_SIZE), lines.len() as f64 * LINE_HEIGHT);
            let Some((space, anchor)) = self.room_for(size, at) else { continue };
            let font = Font::new(TEXT_SIZE, colour, anchor).with_halo();
            let x = if matches!(anchor, Anchor::Start) { space.left } else { space.right };
            for (index, line) in lines.iter().enumerate() {
                scene.text(line, (x, space.top + (index as f64 + 0.5) * LINE_HEIGHT), font);
            }
            return self.keep_clear(Space { left: space.left - 3.0, right: space.right + 3.0, ..space });
        }
    }

    fn room_for(&self, (width, height): Point, (x, y): Point) -> Option<(Space, Anchor)> {
        let half = height / 2.0;
        let middles = [0.0, -1.4, 1.4, -3.4, 3.4].map(|halves| y + halves * half);
        let mut places = middles.into_iter().flat_map(|middle| {
            [(x + GAP, Anchor::Start), (x - GAP - width, Anchor::End)].map(|(left, anchor)| {
                (Space { left, top: middle - half, right: left + width, bottom: middle + half }, anchor)
            })
        });
        places.find(|(space, _)| self.is_free(space))
    }

    fn is_free(&self, space: &Space) -> bool {
        self.frame.holds(space) && !self.taken.iter().any(|taken| taken.overlaps(space))
    }
}
