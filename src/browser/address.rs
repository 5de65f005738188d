//! Keeps the address and the scenario in step, so that reloading loses nothing.

use super::{after, boot, listen, messages, now, window};
use crate::lessons::LESSONS;
use crate::state::{Action, LONGEST_ADDRESS, State, read_address};
use crate::{jobs, store};
use flippoint_core::Problem;
use std::cell::Cell;
use std::rc::Rc;
use wasm_bindgen::JsValue;
use web_sys::History;

/// Once a link has been too long, a model with this many rows is not tried again: each would have to fit in one letter.
const HOPELESS_ROWS: usize = LONGEST_ADDRESS;
/// Safari throws after 100 changes of address in 30 seconds. A burst and then this pace stay below that, and a drag
/// leaves enough of the burst for its end to be written at once.
const MS_A_WRITE: f64 = 400.0;
const BURST: f64 = 16.0;
const BURST_IN_A_DRAG: f64 = 6.0;

thread_local! {
    /// The revision that the address holds, or is being given.
    static WRITTEN: Cell<u32> = const { Cell::new(0) };
    /// When the writes so far would have ended at the steady pace.
    static PAID_UNTIL: Cell<f64> = const { Cell::new(0.0) };
    static WAITING: Cell<bool> = const { Cell::new(false) };
    static ENCODING: Cell<bool> = const { Cell::new(false) };
    /// Which opened scenario the address is about.
    static OPENING: Cell<u32> = const { Cell::new(0) };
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
            let behind = state.revision != WRITTEN.get() || ENCODING.get();
            if (is_unsaved() || behind || state.fault.is_some()) && state.by_reader && messages::host().is_none() {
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
            OPENING.set(store::state().openings);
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

/// Writes the scenario to the address and tells the host: at once, unless that has been done too often of late.
pub fn follow() {
    let state = store::state();
    let (small, dragging) = (jobs::is_small(&state.problem), state.gesture.is_some());
    // A large model's link takes a worker some time, which a drag cannot spare.
    if state.blank || state.revision == WRITTEN.get() || ENCODING.get() || dragging && !small {
        return;
    }
    let burst = if !small {
        0.0
    } else if dragging {
        BURST_IN_A_DRAG
    } else {
        BURST
    };
    let wait = PAID_UNTIL.get() - now() - burst * MS_A_WRITE;
    if wait > 0.0 {
        if !WAITING.replace(true) {
            after(wait.min(MS_A_WRITE) as i32 + 1, || {
                WAITING.set(false);
                follow();
            });
        }
        return;
    }
    WRITTEN.set(state.revision);
    ENCODING.set(true);
    let problem = state.problem.clone();
    let finish = move || {
        ENCODING.set(false);
        PAID_UNTIL.set(PAID_UNTIL.get().max(now()) + MS_A_WRITE * if small { 1.0 } else { 3.0 });
        follow();
    };
    let announce = move |state: &State| {
        if state.by_reader && state.fault.is_none() && messages::host().is_some() {
            jobs::json(
                &state.problem,
                Box::new(move |json| {
                    messages::announce_change(&json);
                    finish();
                }),
            );
        } else {
            finish();
        }
    };
    if is_unsaved() && problem.model().outcome_count() > HOPELESS_ROWS {
        return announce(&state);
    }
    jobs::link(
        &problem,
        Box::new(move |link| {
            if state.revision == WRITTEN.get() {
                write(&state, &link);
            }
            announce(&state);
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
    // Work that the reader replaces stays one Back away. A frame leaves its host's history alone.
    let replaces_work = OPENING.replace(state.openings) != state.openings && self::fragment().starts_with("#v");
    let change = if replaces_work && messages::host().is_none() {
        History::push_state_with_url
    } else {
        History::replace_state_with_url
    };
    // A preview in a frame has no address that can be changed.
    _ = window()
        .history()
        .and_then(|history| change(&history, &JsValue::NULL, "", Some(address.trim_end_matches('#'))));
    if TOO_LONG.replace(too_long) != too_long {
        store::redraw();
    }
}
