//! Places words on a plot so that they cover neither each other nor a level line.

use super::canvas::{Anchor, Canvas, TEXT_SIZE, text_width};
use super::{Point, SeriesStyle};

const GAP: f64 = 7.0;
const LINE_HEIGHT: f64 = 16.0;

/// Left, top, right and bottom.
pub type Space = [f64; 4];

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

    /// Writes `text` beside the first of `points` that has room, if any has.
    pub fn place(&mut self, canvas: &Canvas, text: &str, style: SeriesStyle, points: &[Point]) {
        let width = text_width(text);
        let beside = |&(x, y): &Point| {
            [0.0, -0.7, 0.7, -1.7, 1.7].into_iter().flat_map(move |lines| {
                let middle = y + lines * LINE_HEIGHT;
                [(x + GAP, Anchor::Start), (x - GAP - width, Anchor::End)].map(|(left, anchor)| {
                    ([left, middle - LINE_HEIGHT / 2.0, left + width, middle + LINE_HEIGHT / 2.0], anchor)
                })
            })
        };
        let [left, top, right, bottom] = self.frame;
        let is_free = |(space, _): &(Space, Anchor)| {
            let overlaps = |other: &Space| {
                space[0] < other[2] && other[0] < space[2] && space[1] < other[3] && other[1] < space[3]
            };
            space[0] >= left
                && space[1] >= top
                && space[2] <= right
                && space[3] <= bottom
                && !self.taken.iter().any(overlaps)
        };
        if let Some((space, anchor)) = points.iter().flat_map(beside).find(is_free) {
            let x = if matches!(anchor, Anchor::Start) { space[0] } else { space[2] };
            canvas.text(text, (x, space[1] + LINE_HEIGHT / 2.0), anchor, style, TEXT_SIZE);
            self.taken.push([space[0] - 3.0, space[1], space[2] + 3.0, space[3]]);
        }
    }
}
