//! Places words on a plot so that they cover neither each other nor a level line.

use super::canvas::{Anchor, Canvas, TEXT_SIZE, text_width};
use super::{Point, SeriesStyle};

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

    /// Writes `text` beside the first of `points` that has room, if any has.
    pub fn place(&mut self, canvas: &Canvas, text: &str, style: SeriesStyle, points: &[Point]) {
        let width = text_width(text);
        for &(x, y) in points {
            for middle in [0.0, -0.7, 0.7, -1.7, 1.7].map(|lines| y + lines * LINE_HEIGHT) {
                let (top, bottom) = (middle - LINE_HEIGHT / 2.0, middle + LINE_HEIGHT / 2.0);
                for (left, anchor) in [(x + GAP, Anchor::Start), (x - GAP - width, Anchor::End)] {
                    let space = Space { left, top, right: left + width, bottom };
                    if self.is_free(&space) {
                        let x = if matches!(anchor, Anchor::Start) { space.left } else { space.right };
                        canvas.text(text, (x, middle), anchor, style, TEXT_SIZE);
                        self.keep_clear(Space { left: space.left - 3.0, right: space.right + 3.0, ..space });
                        return;
                    }
                }
            }
        }
    }

    fn is_free(&self, space: &Space) -> bool {
        self.frame.holds(space) && !self.taken.iter().any(|taken| taken.overlaps(space))
    }
}
