//! Draws shapes and text in pixels, through plotters.

use super::{Point, SeriesStyle};
use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

/// Plotters rounds to whole units, so a pixel is several of them.
const UNITS: f64 = 4.0;
pub const TEXT_SIZE: f64 = 12.5;
/// Plotters divides a font's size by this.
const FONT_FACTOR: f64 = 1.24;
const INFALLIBLE: &str = "drawing into a string cannot fail";

#[derive(Clone, Copy)]
pub enum Anchor {
    Start,
    Middle,
    End,
}

pub struct Canvas<'a>(DrawingArea<SVGBackend<'a>, Shift>);

/// About how wide `text` is. Measuring it would need the DOM, and a layout for every label.
pub fn text_width(text: &str) -> f64 {
    let ems = |letter| match letter {
        ' ' | '.' | ',' | ':' | 'i' | 'l' | '/' | '(' | ')' => 0.42,
        '%' | '−' | '\u{2e80}'.. => 1.0,
        _ => 0.62,
    };
    text.chars().map(ems).sum::<f64>() * TEXT_SIZE
}

fn units((x, y): Point) -> (i32, i32) {
    ((x * UNITS).round() as i32, (y * UNITS).round() as i32)
}

fn path(points: &[Point]) -> Vec<(i32, i32)> {
    points.iter().copied().map(units).collect()
}

fn colour(style: SeriesStyle) -> RGBColor {
    let [_, red, green, blue] = style.colour().to_be_bytes();
    RGBColor(red, green, blue)
}

/// The SVG of what `paint` draws.
pub fn svg((width, height): Point, paint: impl FnOnce(&Canvas)) -> String {
    let (mut text, (across, down)) = (String::new(), units((width, height)));
    paint(&Canvas(SVGBackend::with_string(&mut text, (across as u32, down as u32)).into_drawing_area()));
    let body = text.split_once('>').map_or("</svg>", |(_, body)| body);
    // Plotters has no dash attribute and no halo, so both are added to its output. No user's text holds a bare "<".
    let mut body = body.replace("<text ", &format!("<text stroke=\"#FFFFFF\" stroke-width=\"{}\" ", 3.0 * UNITS));
    for style in SeriesStyle::DASHED {
        let line = format!("<polyline fill=\"none\" opacity=\"1\" stroke=\"#{:06X}\"", style.colour());
        body = body.replace(&line, &format!("{line} stroke-dasharray=\"{}\"", style.dashes(UNITS)));
    }
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
         viewBox=\"0 0 {across} {down}\" paint-order=\"stroke\" stroke-linejoin=\"round\">{body}"
    )
}

impl Canvas<'_> {
    pub fn line(&self, points: &[Point], style: SeriesStyle, width: f64) {
        let style = colour(style).stroke_width((width * UNITS) as u32);
        self.0.draw(&PathElement::new(path(points), style)).expect(INFALLIBLE);
    }

    pub fn area(&self, points: &[Point], style: SeriesStyle, opacity: f64) {
        self.0.draw(&Polygon::new(path(points), colour(style).mix(opacity).filled())).expect(INFALLIBLE);
    }

    pub fn rectangle(&self, (left, top): Point, (right, bottom): Point, style: SeriesStyle, opacity: f64) {
        self.area(&[(left, top), (right, top), (right, bottom), (left, bottom)], style, opacity);
    }

    pub fn dot(&self, centre: Point, radius: f64, style: SeriesStyle) {
        self.0.draw(&Circle::new(units(centre), (radius * UNITS) as i32, colour(style).filled())).expect(INFALLIBLE);
    }

    pub fn text(&self, text: &str, at: Point, anchor: Anchor, style: SeriesStyle, size: f64) {
        let across = match anchor {
            Anchor::Start => HPos::Left,
            Anchor::Middle => HPos::Center,
            Anchor::End => HPos::Right,
        };
        let colour = colour(style);
        let style = TextStyle::from(("sans-serif", size * UNITS * FONT_FACTOR))
            .color(&colour)
            .pos(Pos::new(across, VPos::Center));
        // XML has no way to write most control characters.
        let text = text.replace(|letter: char| letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}'), " ");
        self.0.draw_text(&text, &style, units(at)).expect(INFALLIBLE);
    }
}
