//! The address and the history.

use super::Dispatch;
use flippoint_workbench::{Event, Location};
use gloo::events::{EventListener, EventListenerOptions};
use gloo::utils::{history, window};
use wasm_bindgen::JsValue;

/// Tells the workbench of the present entry of the history, of each later one, and of the page's closing.
pub(super) fn connect(dispatch: &Dispatch) {
    dispatch.send(Event::Navigated(present()));
    let navigated = dispatch.clone();
    EventListener::new(&window(), "popstate", move |_| navigated.send(Event::Navigated(present()))).forget();
    let (leaving, options) = (dispatch.clone(), EventListenerOptions::enable_prevent_default());
    EventListener::new_with_options(&window(), "beforeunload", options, move |event| {
        leaving.send(Event::Leaving);
        if leaving.has_work_at_risk() {
            event.prevent_default();
        }
    })
    .forget();
    let hidden = dispatch.clone();
    EventListener::new(&gloo::utils::document(), "visibilitychange", move |_| hidden.send(Event::Hidden)).forget();
}

fn present() -> Location {
    let ticket = history().state().ok().and_then(|state| state.as_string());
    Location { fragment: window().location().hash().unwrap_or_default(), ticket }
}

// A preview in a frame has no address that can be changed, so a failure is expected there.

pub(super) fn replace(location: &Location) {
    history().replace_state_with_url(&ticket(location), "", Some(&url(location))).ok();
}

pub(super) fn push(location: &Location) {
    history().push_state_with_url(&ticket(location), "", Some(&url(location))).ok();
}

fn ticket(location: &Location) -> JsValue {
    location.ticket.as_deref().map_or(JsValue::NULL, JsValue::from)
}

fn url(location: &Location) -> String {
    let href = window().location().href().unwrap_or_default();
    format!("{}{}", href.split('#').next().unwrap_or_default(), location.fragment)
}
