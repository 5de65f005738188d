//! Measures letters in the page's font, without laying out the page.

use crate::figure::scene::Ruler;
use gloo::utils::{body, document, window};
use wasm_bindgen::JsCast;
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement};

const SIZE: f64 = 100.0;

pub fn ruler() -> Ruler {
    let Some(context) = context() else { return Ruler::default() };
    Ruler::measuring(move |letter| context.measure_text(&letter.to_string()).map_or(0.0, |size| size.width() / SIZE))
}

fn context() -> Option<CanvasRenderingContext2d> {
    let canvas: HtmlCanvasElement = document().create_element("canvas").ok()?.unchecked_into();
    let context: CanvasRenderingContext2d = canvas.get_context("2d").ok()??.unchecked_into();
    let family = window().get_computed_style(&body()).ok()??.get_property_value("font-family").ok()?;
    context.set_font(&format!("{SIZE}px {family}"));
    Some(context)
}
