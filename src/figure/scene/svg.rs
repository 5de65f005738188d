//! Draws a scene through plotters, which maps and clips its points, onto a backend that writes SVG.
//!
//! Plotters' own SVG backend has no dashes, halos or theme, and writes an element for every cell of a grid.

use super::{Anchor, Colour, Font, Ink, Mark, Paint, Point, Scene};
use plotters::coord::cartesian::Cartesian2d;
use plotters::coord::types::RangedCoordf64;
use plotters::element::{Drawable, PointCollection};
use plotters::prelude::IntoDrawingArea;
use plotters_backend::{BackendColor, BackendCoord, BackendStyle, DrawingBackend, DrawingErrorKind};
use std::fmt::{self, Write};

/// Plotters rounds to whole units, so a pixel is several of them.
const UNITS: f64 = 4.0;
/// From the middle of a line of text down to its baseline. Renderers disagree on `dominant-baseline`.
const BASELINE: f64 = 0.35;
const HALO_WIDTH: f64 = 3.0;
/// Fitted to the screen's pixels, letters could be wider than the ruler says.
const STYLE: &str = r#"stroke-linejoin="round" text-rendering="geometricPrecision""#;

type Drawn = Result<(), DrawingErrorKind<fmt::Error>>;

#[derive(Clone, Copy, PartialEq)]
pub enum Target {
    Page,
    File,
}

struct Svg<'a> {
    text: &'a mut String,
    size: (u32, u32),
    target: Target,
    /// The ink of the `<path>` that is being written. Marks that follow in the same ink join it.
    open_path: Option<Ink>,
}

pub fn write(scene: &Scene, target: Target) -> String {
    let ((width, height), mut body) = (scene.size, String::new());
    let (across, down) = (units(width), units(height));
    {
        let backend = Svg { text: &mut body, size: (across as u32, down as u32), target, open_path: None };
        let pixels: Cartesian2d<RangedCoordf64, RangedCoordf64> =
            Cartesian2d::new(0.0..width, 0.0..height, (0..across, 0..down));
        let area = backend.into_drawing_area().apply_coord_spec(pixels);
        let drawn = scene.marks.iter().try_for_each(|mark| area.draw(mark)).and_then(|()| area.present());
        assert!(drawn.is_ok(), "a string takes any text");
    }
    let attributes = match target {
        Target::Page => r#"aria-hidden="true""#,
        Target::File => r#"xmlns="http://www.w3.org/2000/svg" font-family="Helvetica, Arial, sans-serif""#,
    };
    format!(
        r#"<svg {attributes} width="{}" height="{}" viewBox="0 0 {across} {down}" {STYLE}>{body}</svg>"#,
        f64::from(across) / UNITS,
        f64::from(down) / UNITS,
    )
}

fn units(pixels: f64) -> i32 {
    (pixels * UNITS).round() as i32
}

impl<'a> PointCollection<'a, Point> for &'a Mark {
    type Point = &'a Point;
    type IntoIter = &'a [Point];

    fn point_iter(self) -> Self::IntoIter {
        &self.points
    }
}

impl Drawable<Svg<'_>> for Mark {
    fn draw<I: Iterator<Item = BackendCoord>>(&self, mut points: I, svg: &mut Svg, _: (u32, u32)) -> Drawn {
        svg.take_up(&self.ink).map_err(DrawingErrorKind::DrawingError)?;
        let mut next = || points.next().unwrap_or_default();
        match &self.ink {
            Ink::Line(pen) => svg.draw_path(points, &pen.paint),
            Ink::Area(paint) => svg.fill_polygon(points, paint),
            Ink::Block(paint) => svg.draw_rect(next(), next(), paint, true),
            Ink::Dot { radius, paint } => svg.draw_circle(next(), units(*radius) as u32, paint, true),
            Ink::Text(text, font) => svg.write_text(text, next(), font).map_err(DrawingErrorKind::DrawingError),
        }
    }
}

impl BackendStyle for Paint {
    fn color(&self) -> BackendColor {
        let [_, red, green, blue] = self.colour.definition().1.to_be_bytes();
        BackendColor { alpha: self.opacity, rgb: (red, green, blue) }
    }
}

/// Each shape adds to the outline of the open path, which already has its style.
impl DrawingBackend for Svg<'_> {
    type ErrorType = fmt::Error;

    fn get_size(&self) -> (u32, u32) {
        self.size
    }

    fn ensure_prepared(&mut self) -> Drawn {
        Ok(())
    }

    fn present(&mut self) -> Drawn {
        self.close_path();
        Ok(())
    }

    fn draw_pixel(&mut self, (x, y): BackendCoord, colour: BackendColor) -> Drawn {
        self.draw_rect((x, y), (x + 1, y + 1), &colour, true)
    }

    fn draw_path<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(&mut self, points: I, _: &S) -> Drawn {
        for (index, (x, y)) in points.into_iter().enumerate() {
            self.trace(format_args!("{}{x} {y}", if index == 0 { 'M' } else { ' ' }))?;
        }
        Ok(())
    }

    fn fill_polygon<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(&mut self, points: I, style: &S) -> Drawn {
        self.draw_path(points, style)?;
        self.trace(format_args!("z"))
    }

    fn draw_rect<S: BackendStyle>(&mut self, corner: BackendCoord, opposite: BackendCoord, _: &S, _: bool) -> Drawn {
        let ((left, top), (right, bottom)) = (corner, opposite);
        self.trace(format_args!("M{left} {top}H{right}V{bottom}H{left}z"))
    }

    fn draw_circle<S: BackendStyle>(&mut self, (x, y): BackendCoord, radius: u32, _: &S, _: bool) -> Drawn {
        let (arc, across) = (format_args!("a{radius} {radius} 0 1 0"), 2 * radius);
        self.trace(format_args!("M{} {y}{arc} {across} 0{arc} -{across} 0", x - radius as i32))
    }
}

impl Svg<'_> {
    fn trace(&mut self, outline: fmt::Arguments) -> Drawn {
        self.text.write_fmt(outline).map_err(DrawingErrorKind::DrawingError)
    }

    fn close_path(&mut self) {
        if self.open_path.take().is_some() {
            self.text.push_str("\"/>");
        }
    }

    /// Opens a path in `ink`, unless one is open already or the ink is for text.
    fn take_up(&mut self, ink: &Ink) -> fmt::Result {
        if self.open_path.as_ref() == Some(ink) {
            return Ok(());
        }
        self.close_path();
        match ink {
            Ink::Text(..) => return Ok(()),
            Ink::Line(pen) => {
                write!(self.text, r#"<path fill="none" stroke-width="{}""#, units(pen.width))?;
                if !pen.dashes.is_empty() {
                    let dashes = pen.dashes.iter().map(|length| units(length * pen.dash_unit).to_string());
                    write!(self.text, r#" stroke-dasharray="{}""#, dashes.collect::<Vec<_>>().join(" "))?;
                }
                self.write_paint("stroke", pen.paint)?;
            }
            Ink::Block(paint) => {
                self.text.push_str(r#"<path shape-rendering="crispEdges""#);
                self.write_paint("fill", *paint)?;
            }
            Ink::Area(paint) | Ink::Dot { paint, .. } => {
                self.text.push_str("<path");
                self.write_paint("fill", *paint)?;
            }
        }
        self.open_path = Some(ink.clone());
        self.text.write_str(" d=\"")
    }

    fn write_paint(&mut self, property: &str, Paint { colour, opacity }: Paint) -> fmt::Result {
        if opacity < 1.0 {
            write!(self.text, r#" {property}-opacity="{opacity:.3}""#)?;
        }
        let (name, light) = colour.definition();
        match self.target {
            Target::Page => write!(self.text, r#" style="{property}:var(--{name})""#),
            Target::File => write!(self.text, r##" {property}="#{light:06x}""##),
        }
    }

    fn write_text(&mut self, text: &str, at: BackendCoord, font: &Font) -> fmt::Result {
        // Renderers outside browsers ignore `paint-order`, so in a file the halo is a text of its own, underneath.
        if font.has_halo && self.target == Target::File {
            write!(self.text, r#"<text aria-hidden="true" fill="none" stroke-width="{}""#, units(HALO_WIDTH))?;
            self.write_paint("stroke", Colour::Paper.opaque())?;
            self.finish_text(text, at, font)?;
        }
        self.text.push_str("<text");
        if font.has_halo && self.target == Target::Page {
            write!(self.text, r#" class="halo" stroke-width="{}""#, units(HALO_WIDTH))?;
        }
        self.write_paint("fill", font.colour.opaque())?;
        self.finish_text(text, at, font)
    }

    fn finish_text(&mut self, text: &str, (x, y): BackendCoord, font: &Font) -> fmt::Result {
        let anchor = match font.anchor {
            Anchor::Start => "start",
            Anchor::Middle => "middle",
            Anchor::End => "end",
        };
        let (baseline, size) = (y + units(BASELINE * font.size), units(font.size));
        write!(self.text, r#" x="{x}" y="{baseline}" font-size="{size}" text-anchor="{anchor}""#)?;
        if font.is_bold {
            self.text.push_str(r#" font-weight="bold""#);
        }
        if font.is_turned {
            write!(self.text, r#" transform="rotate(-90 {x} {y})""#)?;
        }
        self.text.push('>');
        for letter in text.chars() {
            match letter {
                '&' => self.text.push_str("&amp;"),
                '<' => self.text.push_str("&lt;"),
                '>' => self.text.push_str("&gt;"),
                // XML has no way to write these.
                '\0'..='\u{1f}' | '\u{fffe}' | '\u{ffff}' => self.text.push(' '),
                _ => self.text.push(letter),
            }
        }
        self.text.write_str("</text>\n")
    }
}
