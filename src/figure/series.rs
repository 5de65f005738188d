//! Draws one series, and its sample for a legend.

use super::labels::{Labels, Space};
use super::layout::Layout;
use super::legend::{Key, SAMPLE_HEIGHT};
use super::scene::{Colour, Scene};
use super::{Point, Series, Shape, extremes};

const AREA_OPACITY: f64 = 0.13;
const BAR_OPACITY: f64 = 0.85;
/// More stairs than this are drawn as one thin line.
const FEW_STAIRS: usize = 40;
const SAMPLE_WIDTH: f64 = 24.0;

impl Series {
    pub(super) fn key(&self) -> Key {
        let (colour, middle) = (self.style.colour(), SAMPLE_HEIGHT / 2.0);
        Key::new(&self.name, SAMPLE_WIDTH, &|scene| match self.shape {
            Shape::Bars { .. } => scene.block((3.0, 0.0), (SAMPLE_WIDTH - 3.0, SAMPLE_HEIGHT), colour.at(BAR_OPACITY)),
            Shape::Band { .. } | Shape::Ribbon(_) => {
                scene.block((3.0, 0.0), (SAMPLE_WIDTH - 3.0, SAMPLE_HEIGHT), colour.at(1.5 * AREA_OPACITY));
            }
            Shape::Dots(_) => scene.dot((SAMPLE_WIDTH / 2.0, middle), 3.5, colour.opaque()),
            _ => scene.line(&[(0.0, middle), (SAMPLE_WIDTH, middle)], self.style.pen()),
        })
    }

    pub(super) fn paint(&self, scene: &mut Scene, layout: &Layout, labels: &mut Labels) {
        let (Space { left, top, right, bottom }, pen, colour) = (layout.frame, self.style.pen(), self.style.colour());
        let pixels = |points: &[Point]| points.iter().map(|&point| layout.pixel(point)).collect::<Vec<_>>();
        let mut tread = |scene: &mut Scene, from: Point, to: Point| {
            scene.line(&[from, to], pen);
            labels.keep_clear(Space { left: from.0, top: from.1 - 2.0, right: to.0, bottom: to.1 + 2.0 });
        };
        match &self.shape {
            Shape::Level(y) => tread(scene, (left, layout.y.pixel(*y)), (right, layout.y.pixel(*y))),
            Shape::Line(points) => scene.line(&pixels(points), pen.with_width(pen.width.min(2.75))),
            Shape::Dots(points) => {
                for point in pixels(points) {
                    scene.dot(point, 3.0, pen.paint);
                }
            }
            Shape::Drops(drops) => {
                for &(x, y) in drops {
                    let (x, from) = (layout.x.pixel(x), y.map_or(top - 4.0, |y| layout.y.pixel(y)));
                    scene.line(&[(x, from), (x, bottom)], pen);
                    if y.is_some() {
                        scene.dot((x, from), 5.0, pen.paint);
                        scene.dot((x, from), 3.0, Colour::Paper.opaque());
                    }
                }
            }
            Shape::Guide(from, to) => {
                let (from, to) = (layout.pixel(*from), (layout.x.pixel(to.0), layout.y.pixel(to.1)));
                let shown = if to.1 > bottom { (bottom - from.1) / (to.1 - from.1) } else { 1.0 };
                scene.line(&[from, (from.0 + shown * (to.0 - from.0), from.1 + shown * (to.1 - from.1))], pen);
            }
            Shape::Stairs { stairs, until, .. } => {
                let corners = treads(layout, stairs, *until);
                let is_few = corners.len() <= 2 * FEW_STAIRS;
                scene.line(&corners, pen.with_width(if is_few { 1.0 } else { 2.0 }));
                if is_few {
                    for ends in corners.chunks_exact(2) {
                        tread(scene, ends[0], ends[1]);
                    }
                } else {
                    for stretch in corners.chunks(FEW_STAIRS / 4) {
                        let (top, bottom) = extremes(stretch.iter().map(|corner| corner.1));
                        labels.keep_clear(Space {
                            left: stretch[0].0,
                            top,
                            right: stretch[stretch.len() - 1].0,
                            bottom,
                        });
                    }
                }
            }
            Shape::Band { low, high, until } => {
                let mut outline = treads(layout, low, *until);
                outline.extend(treads(layout, high, *until).into_iter().rev());
                scene.area(&outline, colour.at(AREA_OPACITY));
            }
            Shape::Ribbon(spans) => {
                let lows = spans.iter().map(|&(x, (low, _))| (x, low));
                let highs = spans.iter().map(|&(x, (_, high))| (x, high));
                scene.area(&pixels(&lows.chain(highs.rev()).collect::<Vec<_>>()), colour.at(AREA_OPACITY));
            }
            Shape::Bars { bars, width } => {
                for &(x, (from, to)) in bars {
                    let (start, end) = (layout.pixel((x, from)), layout.pixel((x + width, to)));
                    let inset = if *width == 0.0 { -6.0 } else { 0.5 };
                    let top = end.1.min(start.1 - 0.75);
                    scene.block((start.0 + inset, top), (end.0 - inset, start.1), colour.at(BAR_OPACITY));
                }
            }
        }
    }
}

/// The two ends of each stair that shows. Of the stairs within one pixel, the extremes and the last are kept.
fn treads(layout: &Layout, stairs: &[Point], until: f64) -> Vec<Point> {
    let end = layout.x.pixel(until).min(layout.frame.right);
    let shown: Vec<Point> =
        stairs.iter().take_while(|stair| layout.x.pixel(stair.0) <= end).map(|&stair| layout.pixel(stair)).collect();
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
