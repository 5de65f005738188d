//! Keeps the address and the scenario in step, so that reloading loses nothing.

use super::{after, boot, listen, messages, window};
use crate::lessons::LESSONS;
use crate::state::{Action, LONGEST_ADDRESS, State, read_address};
use crate::{jobs, store};
use flippoint_core::Problem;
use flippoint_core::format::encode_link;
use std::cell::Cell;
use std::rc::Rc;
use wasm_bindgen::JsValue;

/// Safari throws after 100 changes of address in 30 seconds.
const PAUSE_MS: i32 = 350;

thread_local! {
    /// The revision that the address holds, or is being given.
    static WRITTEN: Cell<u32> = const { Cell::new(0) };
    static PAUSED: Cell<bool> = const { Cell::new(false) };
    static TOO_LONG: Cell<bool> = const { Cell::new(false) };
}

/// Opens the page's address, and any that the reader enters later.
pub fn open_first() {
    let fragment = fragment();
    open(&if fragment.is_empty() { boot::SAVED_ADDRESS.with(Clone::clone) } else { fragment });
    listen(&window(), "hashchange", Box::new(|_| open(&self::fragment())));
    listen(
        &window(),
        "beforeunload",
        Box::new(|event| {
            let state = store::state();
            if state.revision != WRITTEN.get() && !is_unsaved() {
                write(&state, &encode_link(state.problem.scenario()));
            }
            if (is_unsaved() || state.fault.is_some()) && state.by_reader && messages::host().is_none() {
                event.prevent_default();
            }
        }),
    );
}

fn fragment() -> String {
    window().location().hash().unwrap_or_default()
}

fn open(fragment: &str) {
    let (view, scenario) = read_address(fragment);
    match scenario.and_then(Problem::new) {
        Ok(problem) => {
            store::apply(Action::SetView(view));
            store::apply(Action::Load(Rc::new(problem)));
            WRITTEN.set(store::state().revision);
            TOO_LONG.set(false);
        }
        Err(error) if store::state().blank => {
            store::apply(Action::SetView(view));
            store::apply(Action::Alert(Some(error.message)));
        }
        Err(error) => {
            store::apply(Action::Alert(Some(format!("{error} Your earlier scenario is still shown below."))));
            // The address goes back to that scenario, or reloading would lose it.
            WRITTEN.set(u32::MAX);
        }
    }
}

/// Whether the scenario is too large for the address.
pub fn is_unsaved() -> bool {
    TOO_LONG.get()
}

/// Writes the scenario to the address and tells the host, at once or after a pause if that was done just now.
pub fn follow() {
    let state = store::state();
    let small = jobs::is_small(&state.problem);
    let dragging_large = !small && state.gesture.is_some() && is_unsaved();
    if state.blank || state.revision == WRITTEN.get() || dragging_large || PAUSED.replace(true) {
        return;
    }
    WRITTEN.set(state.revision);
    if state.by_reader && state.fault.is_none() {
        messages::announce_change(&state.scenario);
    }
    let problem = state.problem.clone();
    jobs::link(
        &problem,
        Box::new(move |link| {
            if state.revision == WRITTEN.get() {
                write(&state, &link);
            }
            after(if small { PAUSE_MS } else { 3 * PAUSE_MS }, || {
                PAUSED.set(false);
                follow();
            });
        }),
    );
}

fn write(state: &State, link: &str) {
    let too_long = link.len() > LONGEST_ADDRESS;
    let fragment = match LESSONS.iter().find(|lesson| lesson.scenario == *state.problem.scenario()) {
        Some(lesson) => format!("#lesson={}", lesson.id),
        None => if too_long { "#" } else { link }.into(),
    };
    let page = window().location().href().unwrap_or_default();
    let address = [page.split('#').next().unwrap_or_default(), &fragment, &state.view.options()].concat();
    // A preview in a frame has no address that can be changed.
    _ = window()
        .history()
        .and_then(|history| history.replace_state_with_url(&JsValue::NULL, "", Some(address.trim_end_matches('#'))));
    if TOO_LONG.replace(too_long) != too_long {
        store::redraw();
    }
}
