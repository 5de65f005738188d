//! Plots, and the scene that they and the pictures of a model are drawn on.

mod axis;
mod draw;
mod ends;
mod labels;
mod layout;
mod legend;
mod probe;
pub mod scene;
mod series;
mod style;
mod table;
#[cfg(test)]
mod tests;
mod view;

pub use axis::{Axis, Scale, extremes, tick_step};
use draw::Drawing;
pub use draw::Plot;
pub use legend::{Heading, Key, SAMPLE_HEIGHT, legend};
pub use probe::{Probe, Reading};
pub use style::SeriesStyle;
pub use view::Figure;

use flippoint_core::Problem;
use std::rc::Rc;

pub type Point = (f64, f64);

/// A y of ±∞ or NaN is drawn in a labelled lane beyond the finite range.
#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    /// Across the whole plot.
    Level(f64),
    Line(Vec<Point>),
    /// A straight line that is cut off at the plot's edge and does not widen its range.
    Guide(Point, Point),
    Dots(Vec<Point>),
    /// A vertical line at each x, down from its y. A y of `None` is the top of the plot.
    Drops(Vec<(f64, Option<f64>)>),
    /// Each y holds from its x to the next, and the last as far as `until`.
    Stairs {
        stairs: Vec<Point>,
        /// The y exactly at each x, where that is known. Only the table has it.
        at_steps: Vec<Option<f64>>,
        until: f64,
    },
    /// The area between two sets of stairs.
    Band {
        low: Vec<Point>,
        high: Vec<Point>,
        until: f64,
    },
    /// An x with a low and a high y, joined into an area.
    Ribbon(Vec<(f64, Point)>),
    /// An x, and the y that the bar goes from and to. A width of 0 makes spikes.
    Bars {
        bars: Vec<(f64, Point)>,
        width: f64,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub struct Series {
    /// Empty if the series is only decoration for another.
    pub name: String,
    pub style: SeriesStyle,
    pub shape: Shape,
}

/// Words beside a point, shown if there is room. Earlier notes get the room first.
#[derive(Clone, Debug, PartialEq)]
pub struct Note {
    pub at: Point,
    pub text: String,
    pub style: SeriesStyle,
}

/// Plots in a stack have the same margins, so that one x is at the same place in each.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Stacking {
    #[default]
    Alone,
    /// Leaves the x axis to the plot below.
    Upper,
    Lower,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Chart {
    pub title: String,
    /// One sentence, for those who cannot see the plot.
    pub summary: String,
    pub x_label: String,
    pub y_label: String,
    pub x_range: Point,
    pub x_scale: Scale,
    pub y_scale: Scale,
    /// If there are any, they stand at 0, 1, 2 and so on in place of the y axis's numbers.
    pub y_names: Vec<String>,
    /// Two values that the y axis holds, whatever the series do.
    pub y_span: Option<Point>,
    /// Finite values below this are drawn at it, and the plot says so.
    pub y_floor: Option<f64>,
    pub series: Vec<Series>,
    pub notes: Vec<Note>,
    /// A vertical line, with a dot at each of these heights.
    pub marker: Option<(f64, Vec<(SeriesStyle, f64)>)>,
    pub stacking: Stacking,
    /// The problem whose figures the x values are, so that the table can give those that are fractions.
    pub problem: Option<Rc<Problem>>,
}

impl Shape {
    /// The points that the shape passes through.
    fn points(&self) -> Vec<Point> {
        match self {
            Self::Level(y) => vec![(0.0, *y)],
            Self::Guide(from, to) => vec![*from, *to],
            Self::Drops(_) => Vec::new(),
            Self::Line(points) | Self::Dots(points) | Self::Stairs { stairs: points, .. } => points.clone(),
            Self::Band { low, high, .. } => [&low[..], high].concat(),
            Self::Ribbon(spans) | Self::Bars { bars: spans, .. } => {
                spans.iter().flat_map(|&(x, (low, high))| [(x, low), (x, high)]).collect()
            }
        }
    }
}

impl Chart {
    pub fn new(title: &str, x_label: &str, y_label: &str, x_range: Point) -> Self {
        Self { title: title.into(), x_label: x_label.into(), y_label: y_label.into(), x_range, ..Self::default() }
    }

    pub fn add(&mut self, name: &str, style: SeriesStyle, shape: Shape) {
        self.series.push(Series { name: name.into(), style, shape });
    }

    /// The series that have names.
    fn named(&self) -> impl Iterator<Item = &Series> {
        self.series.iter().filter(|series| !series.name.is_empty())
    }
}
