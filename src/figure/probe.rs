//! Takes the pointer and the keys on a plot, to move its marker.

use super::Drawing;
use crate::controls::{Touch, TouchIntent};
use crate::hooks::use_dispatch;
use flippoint_workbench::Event as Input;
use std::rc::Rc;
use web_sys::Element;
use yew::prelude::*;

/// Lets the reader drag the marker.
#[derive(Clone, PartialEq)]
pub struct Probe {
    pub set: Callback<f64>,
    /// Without one the plot takes no focus, and a slider must do for the keyboard.
    pub reading: Option<Reading>,
}

/// Lets the reader ask what happens at any x.
#[derive(Clone, PartialEq)]
pub struct Reading {
    pub name: &'static str,
    pub describe: Callback<f64, String>,
    /// Where an arrow key takes the marker: given whether it points right.
    pub next: Callback<bool, Option<f64>>,
}

#[derive(Properties)]
pub(super) struct OverlayProps {
    pub probe: Probe,
    pub drawing: Rc<Drawing>,
    /// The marker's x, and the end of the axis.
    pub at: f64,
    pub most: f64,
}

impl PartialEq for OverlayProps {
    fn eq(&self, other: &Self) -> bool {
        self.probe == other.probe && Rc::ptr_eq(&self.drawing, &other.drawing)
    }
}

#[function_component]
pub(super) fn Overlay(&OverlayProps { ref probe, ref drawing, at, most }: &OverlayProps) -> Html {
    let (hover, end_gesture) = (use_state_eq(|| None::<f64>), use_dispatch().callback(|()| Input::EndGesture));
    let touch = use_memo((), |()| Touch::default());
    let point = {
        let (drawing, set, hover) = (drawing.clone(), probe.set.clone(), hover.setter());
        Callback::from(move |event: PointerEvent| {
            let surface: Element = event.target_unchecked_into();
            // A presentation is zoomed, so the screen's pixels are not the drawing's.
            let place = surface.get_bounding_client_rect();
            let x = drawing.x.value(
                (f64::from(event.client_x()) - place.left()) * f64::from(surface.client_width()) / place.width(),
            );
            if event.type_() == "pointerdown" && event.button() == 0 {
                surface.set_pointer_capture(event.pointer_id()).ok();
            }
            touch.follow(&event);
            if surface.has_pointer_capture(event.pointer_id()) && touch.intent() == TouchIntent::Adjust {
                set.emit(x);
            }
            hover.set(Some(x));
        })
    };
    let (onlostpointercapture, leave) = (end_gesture.reform(|_| ()), hover.setter());
    let surface = match &probe.reading {
        None => html! { <div class="probe" /> },
        Some(reading) => {
            let onkeydown = step_by_key(reading.next.clone(), probe.set.clone(), end_gesture);
            let at_marker = reading.describe.emit(at);
            let details = hover.map_or_else(|| at_marker.clone(), |x| reading.describe.emit(x));
            let is_on_the_right = drawing.x.pixel(hover.unwrap_or(at)) > drawing.x.pixel(most / 2.0);
            html! {
                <>
                    <div class="probe" tabindex="0" role="slider" aria-label={reading.name} aria-valuetext={at_marker}
                        aria-valuemin="0" aria-valuemax={most.to_string()} aria-valuenow={at.to_string()} {onkeydown} />
                    <div class={classes!("details", is_on_the_right.then_some("left"))} aria-hidden="true">
                        { details }
                    </div>
                </>
            }
        }
    };
    html! {
        <div onpointerdown={&point} onpointermove={&point} onpointerup={&point} {onlostpointercapture}
            onpointerout={move |_| leave.set(None)}>
            { surface }
        </div>
    }
}

fn step_by_key(next: Callback<bool, Option<f64>>, set: Callback<f64>, end: Callback<()>) -> Callback<KeyboardEvent> {
    Callback::from(move |event: KeyboardEvent| {
        let is_right = match &*event.key() {
            "ArrowLeft" | "ArrowDown" => false,
            "ArrowRight" | "ArrowUp" => true,
            _ => return,
        };
        event.prevent_default();
        if let Some(x) = next.emit(is_right) {
            set.emit(x);
            end.emit(());
        }
    })
}
