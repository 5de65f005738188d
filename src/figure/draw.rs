//! Draws a chart: for the page, for a file, or as one of two in a picture.

use super::axis::Axis;
use super::ends::Ends;
use super::labels::{Labels, Space};
use super::layout::{Layout, LeftMargin, TICK_GAP};
use super::legend::{Heading, Key};
use super::scene::{Anchor, Colour, Font, Pen, Ruler, Scene, TEXT_SIZE};
use super::{Chart, Point, Series, SeriesStyle, Stacking};

const SLIDE: Point = (800.0, 450.0);

type Layer = fn(&Chart, &mut Scene, &Layout, &mut Labels);
const LAYERS: [Layer; 5] =
    [Chart::paint_axes, Chart::paint_series, Chart::paint_marker, Chart::paint_ends, Chart::paint_notes];

/// A drawn chart, and the way back from a pointer to its x axis.
pub struct Drawing {
    /// Scenes to lay over each other. Most changes touch only one, which spares the browser laying out text again.
    pub layers: [Scene; LAYERS.len()],
    /// The series that are not named on the plot itself.
    pub legend: Vec<Key>,
    pub x: Axis,
}

/// A chart with both axes labelled, on which more can be drawn.
pub struct Plot {
    pub scene: Scene,
    pub x: Axis,
    pub y: Axis,
}

fn muted(anchor: Anchor) -> Font {
    Font::new(TEXT_SIZE, Colour::Muted, anchor)
}

impl Chart {
    /// The plot alone, for the page, which sets the title and the legend in HTML.
    pub fn draw(&self, size: Point, ruler: &Ruler) -> Drawing {
        let layout = self.layout(size, LeftMargin::Ticks, ruler);
        let mut labels = layout.labels();
        let layers = LAYERS.map(|paint| {
            let mut scene = Scene::new(size, ruler);
            paint(self, &mut scene, &layout, &mut labels);
            scene
        });
        Drawing { layers, legend: layout.ends.unlabelled.into_iter().map(Series::key).collect(), x: layout.x }
    }

    /// The plot with its title and legend on white, in the shape of a slide.
    pub fn sheet(&self, with_marker: bool, ruler: &Ruler) -> Scene {
        let marker = self.marker.clone().filter(|_| with_marker);
        let chart = Self { marker, stacking: Stacking::Alone, ..self.clone() };
        let keys: Vec<Key> = Ends::of(&chart, SLIDE.0, false, ruler).unlabelled.into_iter().map(Series::key).collect();
        let heading = Heading::new(&chart.title, &keys, None, SLIDE.0, ruler);
        let plot = chart.plot(heading.room(SLIDE.1), 0.0, ruler);
        heading.above(&plot.scene)
    }

    /// Two charts with their sizes, drawn so that an x is at the same pixel in both.
    pub fn aligned(charts: [(&Self, Point); 2], ruler: &Ruler) -> [Plot; 2] {
        let [upper, lower] =
            charts.map(|(chart, size)| chart.layout(size, LeftMargin::Labelled(0.0), ruler).frame.left);
        charts.map(|(chart, size)| chart.plot(size, upper.max(lower), ruler))
    }

    /// The chart with both axes labelled, and at least `least_margin` to the left of its frame.
    pub fn plot(&self, size: Point, least_margin: f64, ruler: &Ruler) -> Plot {
        let layout = self.layout(size, LeftMargin::Labelled(least_margin), ruler);
        let (mut scene, mut labels) = (Scene::new(size, ruler), layout.labels());
        for paint in LAYERS {
            paint(self, &mut scene, &layout, &mut labels);
        }
        Plot { scene, x: layout.x, y: layout.y }
    }

    fn paint_axes(&self, scene: &mut Scene, layout: &Layout, labels: &mut Labels) {
        let Space { left, top, right, bottom } = layout.frame;
        for &(y, _) in &layout.y_ticks {
            scene.line(&[(left, y), (right, y)], Pen::solid(Colour::Rule, 1.0));
        }
        for &(y, ref label) in &layout.y_ticks {
            let width = scene.ruler.width(label, TEXT_SIZE);
            if width + TICK_GAP <= left {
                scene.text(label, (left - TICK_GAP, y), muted(Anchor::End));
            } else {
                scene.text(label, (0.0, y - 8.0), muted(Anchor::Start).with_halo());
                labels.keep_clear(Space { left: 0.0, top: y - 16.0, right: width, bottom: y });
            }
        }
        if layout.has_y_label {
            scene.text(&self.y_label, (0.0, (top + bottom) / 2.0), muted(Anchor::Middle).turned());
        }
        if self.stacking == Stacking::Upper {
            return;
        }
        let (pen, ticks) = (Pen::solid(Colour::Muted, 0.75), layout.x_ticks(&scene.ruler));
        scene.line(&[(left, bottom), (right, bottom)], pen);
        for &(x, _) in &ticks {
            scene.line(&[(x, bottom), (x, bottom + 4.0)], pen);
        }
        for (x, label) in ticks {
            scene.text(&label, (x, bottom + 14.0), muted(Anchor::Middle));
        }
        scene.text(&self.x_label, ((left + right) / 2.0, bottom + 31.0), muted(Anchor::Middle));
    }

    fn paint_series(&self, scene: &mut Scene, layout: &Layout, labels: &mut Labels) {
        for series in &self.series {
            series.paint(scene, layout, labels);
        }
    }

    fn paint_marker(&self, scene: &mut Scene, layout: &Layout, _: &mut Labels) {
        let Space { top, right, bottom, .. } = layout.frame;
        let marker = self.marker.as_ref().map(|(x, dots)| (layout.x.pixel(*x), dots));
        let Some((x, dots)) = marker.filter(|marker| marker.0 <= right + 0.5) else { return };
        scene.line(&[(x, top), (x, bottom)], SeriesStyle::Muted.pen());
        for &(style, y) in dots {
            let centre = (x, layout.y_pixel(y));
            scene.dot(centre, 9.0, Colour::Paper.opaque());
            scene.dot(centre, 7.0, style.colour().opaque());
        }
    }

    fn paint_ends(&self, scene: &mut Scene, layout: &Layout, _: &mut Labels) {
        let Space { top, right, bottom, .. } = layout.frame;
        layout.ends.paint(scene, right, (top - 4.0, bottom), |y| layout.y_pixel(y));
    }

    fn paint_notes(&self, scene: &mut Scene, layout: &Layout, labels: &mut Labels) {
        if let Some(floor) = layout.floor {
            let at = (layout.frame.right, layout.y.pixel(floor));
            labels.place(scene, "lower values are drawn here", Colour::Muted, at);
        }
        for note in self.notes.iter().filter(|note| note.at.0 <= self.x_range.1) {
            labels.place(scene, &note.text, note.style.colour(), layout.pixel(note.at));
        }
    }
}
