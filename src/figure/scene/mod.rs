//! A drawing as a list of typed marks. Every plot and picture is one, on the page and in a file.

mod colour;
mod ruler;
mod svg;

pub use colour::{Colour, Paint};
pub use ruler::Ruler;

use super::Point;
use yew::Html;

pub const TEXT_SIZE: f64 = 12.5;

/// How a line is drawn. Lengths are in pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pen {
    pub paint: Paint,
    pub width: f64,
    /// The lengths of the dashes and the gaps in turn, each to be multiplied by `dash_unit`.
    pub dashes: &'static [f64],
    pub dash_unit: f64,
}

/// Which part of a text is at its point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Anchor {
    Start,
    Middle,
    End,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Font {
    pub size: f64,
    pub colour: Colour,
    pub anchor: Anchor,
    pub is_bold: bool,
    /// Whether the letters are edged in the paper's colour, so that they can be read over a line.
    pub has_halo: bool,
    /// Whether the text reads upwards, as the label of a y axis does.
    pub is_turned: bool,
}

#[derive(Clone, Debug, PartialEq)]
enum Ink {
    Line(Pen),
    Area(Paint),
    /// An upright rectangle with sharp edges, so that neighbours leave no seam.
    Block(Paint),
    Dot {
        radius: f64,
        paint: Paint,
    },
    Text(String, Font),
}

#[derive(Clone, Debug, PartialEq)]
struct Mark {
    points: Vec<Point>,
    ink: Ink,
}

/// Marks in pixels from the top left, each drawn over those before it.
#[derive(Clone, Debug, PartialEq)]
pub struct Scene {
    pub size: Point,
    pub ruler: Ruler,
    marks: Vec<Mark>,
}

impl Pen {
    pub fn solid(paint: impl Into<Paint>, width: f64) -> Self {
        Self { paint: paint.into(), width, dashes: &[], dash_unit: 1.0 }
    }

    pub fn with_width(self, width: f64) -> Self {
        Self { width, ..self }
    }

    /// The same line, `factor` times as heavy, with shorter dashes for the short lines of a picture.
    pub fn for_picture(self, factor: f64) -> Self {
        Self { width: self.width * factor, dash_unit: 0.75 * factor, ..self }
    }
}

impl Anchor {
    /// How much of a text comes before its point.
    fn share(self) -> f64 {
        match self {
            Self::Start => 0.0,
            Self::Middle => 0.5,
            Self::End => 1.0,
        }
    }
}

impl Font {
    pub const fn new(size: f64, colour: Colour, anchor: Anchor) -> Self {
        Self { size, colour, anchor, is_bold: false, has_halo: false, is_turned: false }
    }

    pub const fn bold(self) -> Self {
        Self { is_bold: true, ..self }
    }

    pub const fn with_halo(self) -> Self {
        Self { has_halo: true, ..self }
    }

    pub const fn turned(self) -> Self {
        Self { is_turned: true, ..self }
    }

    /// The size of a regular font whose letters are as wide as this one's.
    pub fn breadth(self) -> f64 {
        self.size * if self.is_bold { 1.15 } else { 1.0 }
    }
}

impl Scene {
    pub fn new(size: Point, ruler: &Ruler) -> Self {
        Self { size, ruler: ruler.clone(), marks: Vec::new() }
    }

    pub fn line(&mut self, points: &[Point], pen: Pen) {
        self.add(points, Ink::Line(pen));
    }

    /// A line that ends where it began.
    pub fn outline(&mut self, points: &[Point], pen: Pen) {
        self.line(&[points, &points[..2]].concat(), pen);
    }

    pub fn area(&mut self, points: &[Point], paint: Paint) {
        self.add(points, Ink::Area(paint));
    }

    pub fn block(&mut self, corner: Point, opposite: Point, paint: Paint) {
        self.add(&[corner, opposite], Ink::Block(paint));
    }

    pub fn dot(&mut self, centre: Point, radius: f64, paint: Paint) {
        self.add(&[centre], Ink::Dot { radius, paint });
    }

    /// Writes `text` with its middle line through `at`. No text leaves the scene: it moves inwards, and is cut short
    /// with an ellipsis if it is longer than the whole scene.
    pub fn text(&mut self, text: &str, (x, y): Point, font: Font) {
        let (place, room) = if font.is_turned { (self.size.1 - y, self.size.1) } else { (x, self.size.0) };
        let text = self.ruler.cut(text, font.breadth(), room);
        let width = self.ruler.width(&text, font.breadth());
        let before = width * font.anchor.share();
        let place = place.min(room - (width - before)).max(before);
        let inside = |middle: f64, room: f64| middle.min(room - 0.6 * font.size).max(0.6 * font.size);
        let at = if font.is_turned { (inside(x, self.size.0), room - place) } else { (place, inside(y, self.size.1)) };
        self.add(&[at], Ink::Text(text, font));
    }

    /// Draws `other` with its top left corner at `corner`.
    pub fn paste(&mut self, other: &Self, corner: Point) {
        self.marks.extend(other.marks.iter().map(|Mark { points, ink }| Mark {
            points: points.iter().map(|&(x, y)| (x + corner.0, y + corner.1)).collect(),
            ink: ink.clone(),
        }));
    }

    /// For the page, in the theme's colours and the page's font. Whatever holds it says what it shows.
    pub fn view(&self) -> Html {
        Html::from_html_unchecked(svg::write(self, svg::Target::Page).into())
    }

    /// An SVG file, in the light theme's colours.
    pub fn file(&self) -> String {
        svg::write(self, svg::Target::File)
    }

    fn add(&mut self, points: &[Point], ink: Ink) {
        if !points.is_empty() {
            self.marks.push(Mark { points: points.to_vec(), ink });
        }
    }
}

#[cfg(test)]
impl Scene {
    /// Panics if a text leaves the scene or lies over another.
    pub fn assert_legible(&self, what: &str) {
        let mut boxes: Vec<(&str, Point, Point)> = Vec::new();
        for (text, (x, y), font) in self.texts().filter(|(.., font)| !font.is_turned) {
            let width = self.ruler.width(text, font.breadth());
            let left = x - width * font.anchor.share();
            let (low, high) = ((left + 0.01, y - 0.4 * font.size), (left + width - 0.01, y + 0.4 * font.size));
            assert!(low.0 >= 0.0 && low.1 >= 0.0 && high.0 <= self.size.0 && high.1 <= self.size.1, "{what}: {text}");
            for (other, its_low, its_high) in &boxes {
                let is_apart = high.0 <= its_low.0 || its_high.0 <= low.0 || high.1 <= its_low.1 || its_high.1 <= low.1;
                assert!(is_apart, "{what}: “{text}” lies over “{other}”");
            }
            boxes.push((text, low, high));
        }
    }

    /// The centre and the paint of each dot.
    pub fn dots(&self) -> impl Iterator<Item = (Point, Paint)> {
        self.marks.iter().filter_map(|mark| match mark.ink {
            Ink::Dot { paint, .. } => Some((mark.points[0], paint)),
            _ => None,
        })
    }

    /// Each text with its point and its font.
    pub fn texts(&self) -> impl Iterator<Item = (&str, Point, Font)> {
        self.marks.iter().filter_map(|mark| match &mark.ink {
            Ink::Text(text, font) => Some((text.as_str(), mark.points[0], *font)),
            _ => None,
        })
    }
}

/// The corners of an upright rectangle, clockwise.
pub fn corners((left, top): Point, (right, bottom): Point) -> [Point; 4] {
    [(left, top), (right, top), (right, bottom), (left, bottom)]
}
