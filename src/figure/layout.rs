//! Where a chart's frame, axes and ticks go.

use super::axis::{Axis, round_ends};
use super::ends::Ends;
use super::labels::{Labels, Space};
use super::scene::{Ruler, TEXT_SIZE};
use super::{Chart, Point, Shape, Stacking};

/// The left margin of a plot in a stack on the page.
const STACKED_MARGIN: f64 = 52.0;
/// Between a y tick's label and the frame.
pub const TICK_GAP: f64 = 8.0;
const Y_LABEL_WIDTH: f64 = 20.0;
const X_AXIS_HEIGHT: f64 = 40.0;

/// What a chart is given to the left of its frame.
#[derive(Clone, Copy, PartialEq)]
pub enum LeftMargin {
    /// Room for the ticks. On the page, a heading says what the y axis is.
    Ticks,
    /// Room for the ticks and the y axis's label, and at least so many pixels.
    Labelled(f64),
}

pub struct Layout<'a> {
    pub ends: Ends<'a>,
    pub frame: Space,
    pub x: Axis,
    pub y: Axis,
    pub y_ticks: Vec<(f64, String)>,
    pub has_y_label: bool,
    /// The chart's floor, if anything lies below it.
    pub floor: Option<f64>,
}

fn raised(y: f64, floor: Option<f64>) -> f64 {
    floor.filter(|&floor| y.is_finite() && y < floor).unwrap_or(y)
}

impl Chart {
    pub(super) fn layout(&self, (width, height): Point, margin: LeftMargin, ruler: &Ruler) -> Layout<'_> {
        let mut heights = self.heights();
        let floor = self.y_floor.filter(|&floor| heights.iter().any(|&y| y.is_finite() && y < floor));
        heights.iter_mut().for_each(|y| *y = raised(*y, floor));
        if self.stacking == Stacking::Upper {
            // The estimates move with every slider. Round ends keep their axis still for most of those moves.
            heights.extend(round_ends(&heights));
        }
        let (top, bottom) = (4.0, height - if self.stacking == Stacking::Upper { 0.0 } else { X_AXIS_HEIGHT });
        let y = Axis::new(&heights, self.y_scale, (bottom, top), if bottom - top < 160.0 { 10.0 } else { 20.0 });
        let mut y_ticks = match &self.y_names[..] {
            [] => y.ticks(if self.stacking == Stacking::Alone { 34.0 } else { 24.0 }),
            names => y.named_ticks(names, TEXT_SIZE + 1.0),
        };
        let tick_width = |tick: &(f64, String)| ruler.width(&tick.1, TEXT_SIZE);
        let needed = TICK_GAP + 2.0 + y_ticks.iter().map(tick_width).fold(20.0, f64::max);
        let is_in_page_stack = margin == LeftMargin::Ticks && self.stacking != Stacking::Alone;
        // In a stack the margin cannot grow, so long labels stand inside the plot, where two are enough.
        if is_in_page_stack && needed > STACKED_MARGIN && y_ticks.len() > 2 {
            y_ticks.drain(1..y_ticks.len() - 1);
        }
        let left = match margin {
            LeftMargin::Ticks if is_in_page_stack => STACKED_MARGIN,
            LeftMargin::Ticks => needed,
            LeftMargin::Labelled(least) => least.max(needed + Y_LABEL_WIDTH),
        };
        let ends = Ends::of(self, width, is_in_page_stack, ruler);
        let frame = Space { left, top, right: width - ends.margin, bottom };
        let x = Axis::new(&[self.x_range.0, self.x_range.1], self.x_scale, (frame.left, frame.right), 0.0);
        Layout { ends, frame, x, y, y_ticks, has_y_label: margin != LeftMargin::Ticks, floor }
    }

    /// Every y that the axis must hold.
    fn heights(&self) -> Vec<f64> {
        let mut heights: Vec<f64> = self.marker.iter().flat_map(|marker| marker.1.iter().map(|dot| dot.1)).collect();
        heights.extend(self.y_span.iter().flat_map(|&(low, high)| [low, high]));
        for series in self.series.iter().filter(|series| !matches!(series.shape, Shape::Guide(..))) {
            let shown = |point: &Point| matches!(series.shape, Shape::Level(_)) || point.0 <= self.x_range.1;
            heights.extend(series.shape.points().into_iter().filter(shown).map(|point| point.1));
        }
        heights
    }
}

impl Layout<'_> {
    pub fn labels(&self) -> Labels {
        Labels::new(Space { top: self.frame.top - 4.0, right: self.frame.right + 8.0, ..self.frame })
    }

    pub fn y_pixel(&self, y: f64) -> f64 {
        self.y.pixel(raised(y, self.floor))
    }

    pub fn pixel(&self, (x, y): Point) -> Point {
        let Space { left, top, right, bottom } = self.frame;
        (self.x.pixel(x).min(right).max(left), self.y_pixel(y).min(bottom).max(top))
    }

    /// The x axis's ticks, or every few of them if their labels need more room.
    pub fn x_ticks(&self, ruler: &Ruler) -> Vec<(f64, String)> {
        let (ticks, edge) = (self.x.ticks(56.0), self.frame.right + self.ends.margin);
        let span = |(x, label): &(f64, String)| {
            let width = ruler.width(label, TEXT_SIZE);
            let right = (x + width / 2.0).min(edge).max(width);
            (right - width, right)
        };
        let are_apart = |&every: &usize| {
            let spans: Vec<Point> = ticks.iter().step_by(every).map(span).collect();
            spans.windows(2).all(|pair| pair[0].1 + TICK_GAP <= pair[1].0)
        };
        let every = (1..).find(are_apart).unwrap_or(1);
        ticks.iter().step_by(every).cloned().collect()
    }
}
