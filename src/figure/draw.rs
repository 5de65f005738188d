//! Lays a chart out and draws it.

use super::axis::{Axis, round_ends};
use super::canvas::{Anchor, Canvas, TEXT_SIZE, svg, text_width};
use super::ends::Ends;
use super::labels::{Labels, Space};
use super::{Chart, Point, Series, SeriesStyle, Shape, Stacking};

const AREA_OPACITY: f64 = 0.13;
const BAR_OPACITY: f64 = 0.85;
/// More stairs than this are drawn as one thin line.
const FEW_STAIRS: usize = 40;
/// The left margin of a stacked plot. The Magnitude slider's style has it too.
const STACKED_MARGIN: f64 = 52.0;
const SLIDE: Point = (800.0, 450.0);

type Layer = fn(&Chart, &Canvas, &Layout, &mut Labels);
const LAYERS: [Layer; 5] =
    [Chart::paint_axes, Chart::paint_series, Chart::paint_marker, Chart::paint_ends, Chart::paint_notes];

/// A drawn chart, and the way back from a pointer to its x axis.
pub struct Drawing {
    /// SVGs to lay over each other. Most changes touch only one, which spares the browser laying out text again.
    pub layers: [String; LAYERS.len()],
    /// The series that are not named on the plot itself.
    pub legend: Vec<Series>,
    x: Axis,
}

impl Drawing {
    pub fn x_at(&self, pixel: f64) -> f64 {
        self.x.value(pixel)
    }

    pub fn pixel_of(&self, x: f64) -> f64 {
        self.x.pixel(x)
    }
}

struct Layout<'a> {
    ends: Ends<'a>,
    frame: Space,
    x: Axis,
    y: Axis,
    y_ticks: Vec<(f64, String)>,
    /// The chart's floor, if anything lies below it.
    floor: Option<f64>,
}

fn raised(y: f64, floor: Option<f64>) -> f64 {
    floor.filter(|&floor| y.is_finite() && y < floor).unwrap_or(y)
}

impl Chart {
    /// The plot alone, for the page, which sets the title and the legend in HTML.
    pub fn draw(&self, size: Point) -> Drawing {
        let layout = self.layout(Space { left: 0.0, top: 0.0, right: size.0, bottom: size.1 });
        let mut labels = layout.labels();
        let layers = LAYERS.map(|paint| svg(size, |canvas| paint(self, canvas, &layout, &mut labels)));
        Drawing { layers, legend: layout.ends.unlabelled.into_iter().cloned().collect(), x: layout.x }
    }

    /// The plot with its title and legend on white, in the shape of a slide.
    pub fn standalone_svg(&self) -> String {
        let (margin, line) = (24.0, 22.0);
        let (mut x, mut rows) = (margin, 0.0);
        let mut entries = Vec::new();
        for series in Ends::of(self, SLIDE.0).unlabelled {
            let width = 50.0 + text_width(&series.name);
            if x + width > SLIDE.0 {
                (x, rows) = (margin, rows + 1.0);
            }
            entries.push((series, (x, 58.0 + rows * line)));
            x += width;
        }
        let top = if entries.is_empty() { 52.0 } else { 76.0 + rows * line };
        let layout = self.layout(Space { left: margin, top, right: SLIDE.0 - margin, bottom: SLIDE.1 - 12.0 });
        svg(SLIDE, |canvas| {
            canvas.rectangle((0.0, 0.0), SLIDE, SeriesStyle::Paper, 1.0);
            canvas.text(&self.title, (margin, 28.0), Anchor::Start, SeriesStyle::Text, 19.0);
            for &(Series { name, style, shape }, (x, y)) in &entries {
                match shape {
                    Shape::Bars { .. } => canvas.rectangle((x, y - 6.0), (x + 26.0, y + 6.0), *style, BAR_OPACITY),
                    _ if shape.is_area() => canvas.rectangle((x, y - 6.0), (x + 26.0, y + 6.0), *style, AREA_OPACITY),
                    Shape::Dots(_) => canvas.dot((x + 13.0, y), 3.5, *style),
                    _ => canvas.line(&[(x, y), (x + 26.0, y)], *style, style.width()),
                }
                canvas.text(name, (x + 32.0, y), Anchor::Start, SeriesStyle::Text, TEXT_SIZE);
            }
            let mut labels = layout.labels();
            for paint in LAYERS {
                paint(self, canvas, &layout, &mut labels);
            }
        })
    }

    fn layout(&self, Space { left, top, right, bottom }: Space) -> Layout<'_> {
        let mut heights: Vec<f64> = self.marker.iter().flat_map(|marker| marker.1.iter().map(|dot| dot.1)).collect();
        for series in self.series.iter().filter(|series| !matches!(series.shape, Shape::Guide(..))) {
            let shown = |point: &Point| matches!(series.shape, Shape::Level(_)) || point.0 <= self.x_range.1;
            heights.extend(series.shape.points().into_iter().filter(shown).map(|point| point.1));
        }
        let floor = self.y_floor.filter(|&floor| heights.iter().any(|&y| y.is_finite() && y < floor));
        heights.iter_mut().for_each(|y| *y = raised(*y, floor));
        if self.stacking == Stacking::Upper {
            // The estimates move with every slider. Round ends keep their axis still for most of those moves.
            heights.extend(round_ends(&heights));
        }
        let (top, bottom) = (top + 4.0, bottom - if self.stacking == Stacking::Upper { 0.0 } else { 40.0 });
        let y = Axis::new(&heights, self.y_scale, (bottom, top), if bottom - top < 160.0 { 10.0 } else { 20.0 });
        let (mut y_ticks, ends) =
            (y.ticks(if self.stacking == Stacking::Alone { 34.0 } else { 24.0 }), Ends::of(self, right - left));
        let mut margin = 10.0 + y_ticks.iter().map(|tick| text_width(&tick.1)).fold(20.0, f64::max);
        if self.stacking != Stacking::Alone {
            // The margin cannot grow, so long labels stand inside the plot, where two are enough.
            if margin > STACKED_MARGIN && y_ticks.len() > 2 {
                y_ticks.drain(1..y_ticks.len() - 1);
            }
            margin = STACKED_MARGIN;
        }
        let frame = Space { left: left + margin, top, right: right - ends.margin, bottom };
        let x = Axis::new(&[self.x_range.0, self.x_range.1], self.x_scale, (frame.left, frame.right), 0.0);
        Layout { ends, frame, x, y, y_ticks, floor }
    }

    fn paint_axes(&self, canvas: &Canvas, layout: &Layout, labels: &mut Labels) {
        let Space { left, right, bottom, .. } = layout.frame;
        for (y, label) in &layout.y_ticks {
            canvas.line(&[(left, *y), (right, *y)], SeriesStyle::Rule, 1.0);
            if text_width(label) < left - 4.0 {
                canvas.text(label, (left - 8.0, *y), Anchor::End, SeriesStyle::Muted, TEXT_SIZE);
            } else {
                canvas.text(label, (0.0, y - 8.0), Anchor::Start, SeriesStyle::Muted, TEXT_SIZE);
                labels.keep_clear(Space { left: 0.0, top: y - 16.0, right: text_width(label), bottom: *y });
            }
        }
        if self.stacking == Stacking::Upper {
            return;
        }
        canvas.line(&[(left, bottom), (right, bottom)], SeriesStyle::Muted, 0.75);
        for (x, label) in layout.x.ticks(56.0) {
            canvas.line(&[(x, bottom), (x, bottom + 4.0)], SeriesStyle::Muted, 0.75);
            let middle = x.min(right + layout.ends.margin - 1.0 - text_width(&label) / 2.0);
            canvas.text(&label, (middle, bottom + 14.0), Anchor::Middle, SeriesStyle::Muted, TEXT_SIZE);
        }
        canvas.text(
            &self.x_label,
            ((left + right) / 2.0, bottom + 31.0),
            Anchor::Middle,
            SeriesStyle::Muted,
            TEXT_SIZE,
        );
    }

    fn paint_series(&self, canvas: &Canvas, layout: &Layout, labels: &mut Labels) {
        for series in &self.series {
            layout.paint_series(canvas, series, labels);
        }
    }

    fn paint_marker(&self, canvas: &Canvas, layout: &Layout, _: &mut Labels) {
        let Space { top, right, bottom, .. } = layout.frame;
        let marker = self.marker.as_ref().map(|(x, dots)| (layout.x.pixel(*x), dots));
        let Some((x, dots)) = marker.filter(|marker| marker.0 <= right + 0.5) else { return };
        canvas.line(&[(x, top), (x, bottom)], SeriesStyle::Muted, 1.0);
        for &(style, y) in dots {
            let centre = (x, layout.y.pixel(raised(y, layout.floor)));
            canvas.dot(centre, 9.0, SeriesStyle::Paper);
            canvas.dot(centre, 7.0, style);
        }
    }

    fn paint_ends(&self, canvas: &Canvas, layout: &Layout, _: &mut Labels) {
        let Space { top, right, bottom, .. } = layout.frame;
        layout.ends.paint(canvas, right, (top - 4.0, bottom), |y| layout.y.pixel(raised(y, layout.floor)));
    }

    fn paint_notes(&self, canvas: &Canvas, layout: &Layout, labels: &mut Labels) {
        if let Some(floor) = layout.floor {
            labels.place(
                canvas,
                "lower values are drawn here",
                SeriesStyle::Muted,
                (layout.frame.right, layout.y.pixel(floor)),
            );
        }
        for note in self.notes.iter().filter(|note| note.at.0 <= self.x_range.1) {
            labels.place(canvas, &note.text, note.style, layout.pixel(note.at));
        }
    }
}

impl Layout<'_> {
    fn labels(&self) -> Labels {
        Labels::new(Space { top: self.frame.top - 4.0, right: self.frame.right + 8.0, ..self.frame })
    }

    fn pixel(&self, (x, y): Point) -> Point {
        let Space { left, top, right, bottom } = self.frame;
        (self.x.pixel(x).clamp(left, right), self.y.pixel(raised(y, self.floor)).clamp(top, bottom))
    }

    /// The two ends of each stair that shows. Of the stairs within one pixel, the extremes and the last are kept.
    fn treads(&self, stairs: &[Point], until: f64) -> Vec<Point> {
        let end = self.x.pixel(until).min(self.frame.right);
        let shown: Vec<Point> =
            stairs.iter().take_while(|stair| self.x.pixel(stair.0) <= end).map(|&stair| self.pixel(stair)).collect();
        let mut corners: Vec<Point> = Vec::new();
        for column in shown.chunk_by(|a, b| a.0.floor() == b.0.floor()) {
            let (x, last) = (column[0].0, column[column.len() - 1].1);
            let (least, most) =
                column.iter().fold((last, last), |(least, most), stair| (least.min(stair.1), most.max(stair.1)));
            for y in [least, most, last] {
                match corners.last().copied() {
                    None => corners.push((x, y)),
                    Some((_, level)) if level != y => corners.extend([(x, level), (x, y)]),
                    Some(_) => {}
                }
            }
        }
        corners.extend(corners.last().map(|last| (end, last.1)));
        corners
    }

    fn paint_series(&self, canvas: &Canvas, &Series { style, ref shape, .. }: &Series, labels: &mut Labels) {
        let Space { left, top, right, bottom } = self.frame;
        let pixels = |points: &[Point]| points.iter().map(|&point| self.pixel(point)).collect::<Vec<_>>();
        let mut tread = |from: Point, to: Point| {
            canvas.line(&[from, to], style, style.width());
            labels.keep_clear(Space { left: from.0, top: from.1 - 2.0, right: to.0, bottom: to.1 + 2.0 });
        };
        match shape {
            Shape::Level(y) => tread((left, self.y.pixel(*y)), (right, self.y.pixel(*y))),
            Shape::Line(points) => canvas.line(&pixels(points), style, style.width().min(2.75)),
            Shape::Dots(points) => {
                for point in pixels(points) {
                    canvas.dot(point, 3.0, style);
                }
            }
            Shape::Drops(drops) => {
                for &(x, y) in drops {
                    let (x, from) = (self.x.pixel(x), y.map_or(top - 4.0, |y| self.y.pixel(y)));
                    canvas.line(&[(x, from), (x, bottom)], style, style.width());
                    if y.is_some() {
                        canvas.dot((x, from), 5.0, style);
                        canvas.dot((x, from), 3.0, SeriesStyle::Paper);
                    }
                }
            }
            Shape::Guide(from, to) => {
                let (from, to) = (self.pixel(*from), (self.x.pixel(to.0), self.y.pixel(to.1)));
                let shown = if to.1 > bottom { (bottom - from.1) / (to.1 - from.1) } else { 1.0 };
                let end = (from.0 + shown * (to.0 - from.0), from.1 + shown * (to.1 - from.1));
                canvas.line(&[from, end], style, style.width());
            }
            Shape::Stairs { stairs, until, .. } => {
                let corners = self.treads(stairs, *until);
                let is_few = corners.len() <= 2 * FEW_STAIRS;
                canvas.line(&corners, style, if is_few { 1.0 } else { 2.0 });
                if is_few {
                    for ends in corners.chunks_exact(2) {
                        tread(ends[0], ends[1]);
                    }
                }
            }
            Shape::Band { low, high, until } => {
                let mut outline = self.treads(low, *until);
                outline.extend(self.treads(high, *until).into_iter().rev());
                canvas.area(&outline, style, AREA_OPACITY);
            }
            Shape::Ribbon(spans) => {
                let lows = spans.iter().map(|&(x, (low, _))| (x, low));
                let highs = spans.iter().map(|&(x, (_, high))| (x, high));
                canvas.area(&pixels(&lows.chain(highs.rev()).collect::<Vec<_>>()), style, AREA_OPACITY);
            }
            Shape::Bars { bars, width } => {
                for &(x, (from, to)) in bars {
                    let (start, end) = (self.pixel((x, from)), self.pixel((x + width, to)));
                    let inset = if *width == 0.0 { -6.0 } else { 0.5 };
                    let top = end.1.min(start.1 - 0.75);
                    canvas.rectangle((start.0 + inset, start.1), (end.0 - inset, top), style, BAR_OPACITY);
                }
            }
        }
    }
}
