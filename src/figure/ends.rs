//! Names each line where it ends, in the margin to the right of the plot.

use super::scene::{Anchor, Font, Ruler, Scene, TEXT_SIZE};
use super::{Chart, Point, Series, SeriesStyle, Shape};
use flippoint_core::Ordered;

const GAP: f64 = 10.0;
const LINE_HEIGHT: f64 = 14.0;
const MOST_LINES: usize = 2;
/// In a plot narrower than this the names are wrapped sooner.
const NARROW: f64 = 440.0;
/// The room for half of the x axis's last label.
const LEAST_MARGIN: f64 = 18.0;

struct EndLabel {
    lines: Vec<String>,
    style: SeriesStyle,
    /// The value at which its line ends.
    y: f64,
}

/// The labels of one chart, and what is left for a legend.
pub struct Ends<'a> {
    labels: Vec<EndLabel>,
    pub unlabelled: Vec<&'a Series>,
    /// The width that the labels take.
    pub margin: f64,
}

impl<'a> Ends<'a> {
    /// The labels for `chart` when it is this wide. Its height plays no part, since a legend would change that.
    /// With `has_fixed_margin` they take all the room that they may, as plots in a stack must.
    pub fn of(chart: &'a Chart, width: f64, has_fixed_margin: bool, ruler: &Ruler) -> Self {
        let room = if width < NARROW { 70.0 } else { 96.0 };
        let (mut labels, mut unlabelled) = (Vec::new(), Vec::new());
        let has_estimates = chart.series.iter().any(|series| series.style == SeriesStyle::Rival);
        for series in chart.named() {
            // A legend could not tell the estimates apart, which all have one style.
            let shortened = || has_estimates.then(|| vec![ruler.cut(&series.name, TEXT_SIZE, room)]);
            match (last_height(&series.shape, chart.x_range.1), wrap(&series.name, room, ruler).or_else(shortened)) {
                (Some(y), Some(lines)) => labels.push(EndLabel { lines, style: series.style, y }),
                _ => unlabelled.push(series),
            }
        }
        let widest = labels.iter().map(|label| ruler.widest(&label.lines, TEXT_SIZE)).fold(0.0, f64::max);
        Self { labels, unlabelled, margin: (GAP + if has_fixed_margin { room } else { widest }).max(LEAST_MARGIN) }
    }

    /// Writes the labels to the right of `x`, between `top` and `bottom`, each as near to its line as the others allow.
    pub fn paint(&self, scene: &mut Scene, x: f64, (top, bottom): Point, pixel_of: impl Fn(f64) -> f64) {
        let mut labels: Vec<&EndLabel> = self.labels.iter().collect();
        labels.sort_by_cached_key(|label| Ordered(pixel_of(label.y)));
        let height = |label: &EndLabel| label.lines.len() as f64 * LINE_HEIGHT + 1.0;
        let wanted: Vec<Point> =
            labels.iter().map(|label| (pixel_of(label.y) - height(label) / 2.0, height(label))).collect();
        for (label, first) in labels.iter().zip(spread(&wanted, top, bottom)).filter(|&(_, first)| first >= top - 1.0) {
            let font = Font::new(TEXT_SIZE, label.style.colour().for_text(), Anchor::Start);
            for (index, line) in label.lines.iter().enumerate() {
                let middle = first + (index as f64 + 0.5) * LINE_HEIGHT;
                scene.text(line, (x + GAP, middle), font);
            }
        }
    }
}

/// The y at which a line meets the right edge, which is at `end`. Areas, dots and guides have none.
fn last_height(shape: &Shape, end: f64) -> Option<f64> {
    match shape {
        Shape::Level(y) => Some(*y),
        Shape::Line(points) | Shape::Stairs { stairs: points, .. } => {
            points.iter().rfind(|point| point.0 <= end).map(|point| point.1)
        }
        _ => None,
    }
}

/// `name` on lines no wider than `room`, if a few are enough.
pub fn wrap(name: &str, room: f64, ruler: &Ruler) -> Option<Vec<String>> {
    let lines = ruler.wrap(name, TEXT_SIZE, room);
    (lines.len() <= MOST_LINES && ruler.widest(&lines, TEXT_SIZE) <= room).then_some(lines)
}

/// The tops of boxes, given in order as a wanted top and a height, moved apart and kept above `bottom`.
fn spread(wanted: &[Point], top: f64, bottom: f64) -> Vec<f64> {
    let (mut tops, mut free_from) = (Vec::new(), top);
    for &(wanted_top, height) in wanted {
        tops.push(wanted_top.max(free_from));
        free_from = wanted_top.max(free_from) + height;
    }
    let mut free_to = bottom;
    for (placed, &(_, height)) in tops.iter_mut().zip(wanted).rev() {
        *placed = placed.min(free_to - height);
        free_to = *placed;
    }
    tops
}
