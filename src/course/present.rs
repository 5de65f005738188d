//! Fills a projector with a course, and lets the arrow keys or a clicker change step.

use super::course_edit;
use crate::browser::Dispatch;
use crate::hooks::is_typing;
use flippoint_workbench::State;
use flippoint_workbench::edit::CourseEdit;
use gloo::events::{EventListener, EventListenerOptions};
use gloo::utils::{document, document_element};
use wasm_bindgen::JsCast;
use yew::prelude::*;

#[derive(Clone, PartialEq)]
pub struct Presenter {
    pub is_on: bool,
    pub toggle: Callback<()>,
}

#[hook]
pub fn use_presenter(dispatch: &Dispatch, state: &State, has_dialog: bool) -> Presenter {
    let wanted = use_state_eq(|| false);
    let is_on = *wanted && state.is_guided();
    let (set_on, dispatch) = (wanted.setter(), dispatch.clone());
    use_effect_with((is_on, has_dialog), move |_| {
        if !is_on {
            set_on.set(false);
            if document().fullscreen_element().is_some() {
                document().exit_fullscreen();
            }
        }
        let listeners = (is_on && !has_dialog).then(|| listen(dispatch, set_on));
        move || drop(listeners)
    });
    let toggle = Callback::from(move |()| {
        // Where a frame or a phone has no full screen, the large type and the keys still serve.
        if !is_on && document().fullscreen_enabled() {
            document_element().request_fullscreen().ok();
        }
        wanted.set(!is_on);
    });
    Presenter { is_on, toggle }
}

/// The keys are taken before a slider gets them, since one keeps the focus after a drag. Up and Down still move it.
fn listen(dispatch: Dispatch, set_on: UseStateSetter<bool>) -> [EventListener; 2] {
    let stop = set_on.clone();
    let on_leaving = EventListener::new(&document(), "fullscreenchange", move |_| {
        stop.set(document().fullscreen_element().is_some());
    });
    let options = EventListenerOptions { passive: false, ..EventListenerOptions::run_in_capture_phase() };
    let on_key = EventListener::new_with_options(&document(), "keydown", options, move |event| {
        let event: &KeyboardEvent = event.unchecked_ref();
        let Some(place) = dispatch.state().scenario.step_number() else { return };
        match &*event.key() {
            _ if is_typing(event) || event.alt_key() || event.meta_key() => return,
            "ArrowRight" | "PageDown" => dispatch.send(course_edit(CourseEdit::GoTo(place + 1))),
            "ArrowLeft" | "PageUp" => dispatch.send(course_edit(CourseEdit::GoTo(place.saturating_sub(1)))),
            "Escape" => set_on.set(false),
            _ => return,
        }
        event.prevent_default();
        event.stop_propagation();
    });
    [on_leaving, on_key]
}
