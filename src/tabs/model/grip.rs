//! A button over the graph that can be clicked or dragged.

use crate::panels::picture::graph::{Point, point};
use std::cell::Cell;
use web_sys::Element;
use yew::prelude::*;

/// A pointer that moves fewer pixels than this is clicking.
pub const SLOP: f64 = 5.0;

/// What the reader does to a grip. Points are in the diagram.
pub enum Gesture {
    Click,
    Drag(Point),
    /// Ends a drag, at no point if the browser has called it off.
    Drop(Option<Point>),
    Key(KeyboardEvent),
}

#[derive(Properties, PartialEq)]
pub struct GripProps {
    pub class: &'static str,
    pub label: AttrValue,
    pub style: AttrValue,
    /// Its centre in the diagram.
    pub at: Point,
    #[prop_or_default]
    pub is_pressed: Option<bool>,
    pub ongesture: Callback<Gesture>,
}

#[derive(Clone, Copy)]
struct Press {
    /// Where the pointer went down, in the window.
    pointer: Point,
    /// Where the grip was then.
    at: Point,
    is_drag: bool,
}

impl Press {
    fn carried_to(self, event: &PointerEvent) -> Point {
        self.at + (position(event) - self.pointer)
    }
}

fn position(event: &PointerEvent) -> Point {
    point(event.client_x().into(), event.client_y().into())
}

#[function_component]
pub fn Grip(&GripProps { class, ref label, ref style, at, is_pressed, ref ongesture }: &GripProps) -> Html {
    let press = use_memo((), |()| Cell::new(None::<Press>));
    let onpointerdown = {
        let press = press.clone();
        move |event: PointerEvent| {
            if event.button() == 0 {
                event.target_unchecked_into::<Element>().set_pointer_capture(event.pointer_id()).ok();
                press.set(Some(Press { pointer: position(&event), at, is_drag: false }));
            }
        }
    };
    let onpointermove = {
        let (press, ongesture) = (press.clone(), ongesture.clone());
        move |event: PointerEvent| {
            let Some(held) = press.get().filter(|_| event.buttons() == 1) else { return };
            if held.is_drag || (position(&event) - held.pointer).length() > SLOP {
                press.set(Some(Press { is_drag: true, ..held }));
                ongesture.emit(Gesture::Drag(held.carried_to(&event)));
            }
        }
    };
    let onlift = {
        let ongesture = ongesture.clone();
        Callback::from(move |event: PointerEvent| {
            let Some(held) = press.take() else { return };
            ongesture.emit(match &*event.type_() {
                "pointercancel" => Gesture::Drop(None),
                _ if held.is_drag => Gesture::Drop(Some(held.carried_to(&event))),
                _ => Gesture::Click,
            });
        })
    };
    // A pointer's click is taken when it lifts, where it can be told from a drag. This one is the keyboard's.
    let onclick = {
        let ongesture = ongesture.clone();
        move |event: MouseEvent| {
            if event.detail() == 0 {
                ongesture.emit(Gesture::Click);
            }
        }
    };
    html! {
        <button type="button" {class} {style} aria-label={label} title={label}
            aria-pressed={is_pressed.map(|is_pressed| is_pressed.to_string())}
            {onpointerdown} {onpointermove} onpointerup={&onlift} onpointercancel={&onlift} {onclick}
            onkeydown={ongesture.reform(Gesture::Key)} />
    }
}
