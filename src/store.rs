//! Holds the one [`State`]. Event handlers go through here, so they always act on the latest.

use crate::chart::Chart;
use crate::sheet::Sheet;
use crate::state::{Action, Gesture, State};
use flippoint_core::Result;
use flippoint_core::scenario::Scenario;
use std::cell::RefCell;
use std::rc::Rc;

/// The dialog that is open. It is no part of the state, since it is neither saved nor undone.
#[derive(Clone, PartialEq)]
pub enum Dialog {
    Open,
    Share,
    Embed,
    Export,
    ExportChart(Rc<Chart>),
    ExportSheet(Sheet),
    Exercise,
}

thread_local! {
    static STATE: RefCell<Rc<State>> = RefCell::default();
    static DIALOG: RefCell<Option<Dialog>> = const { RefCell::new(None) };
    static REDRAW: RefCell<Option<Rc<dyn Fn()>>> = const { RefCell::new(None) };
}

pub fn state() -> Rc<State> {
    STATE.with_borrow(Rc::clone)
}

/// # Errors
/// As for [`State::apply`].
pub fn try_apply(action: Action) -> Result<()> {
    STATE.with_borrow_mut(|state| Rc::make_mut(state).apply(action))?;
    redraw();
    Ok(())
}

/// Applies `action`, and shows any refusal as an alert.
pub fn apply(action: Action) {
    if let Err(error) = try_apply(action) {
        apply(Action::Alert(Some(error.message)));
    }
}

/// Edits a copy of the scenario and keeps it if it is valid.
///
/// # Errors
/// Says why it is not.
pub fn try_edit(gesture: Option<Gesture>, change: &dyn Fn(&mut Scenario)) -> Result<()> {
    let mut scenario = state().scenario.clone();
    change(&mut scenario);
    try_apply(Action::Edit(scenario, gesture))
}

/// [`try_edit`] as one undo step, showing any refusal as an alert.
pub fn edit(change: &dyn Fn(&mut Scenario)) {
    report(try_edit(None, change));
}

/// Shows a refusal as an alert, or clears the last one.
pub fn report(outcome: Result<()>) {
    apply(Action::Alert(outcome.err().map(|error| error.message)));
}

pub fn dialog() -> Option<Dialog> {
    DIALOG.with_borrow(Clone::clone)
}

pub fn show_dialog(dialog: Option<Dialog>) {
    DIALOG.set(dialog);
    redraw();
}

pub fn on_redraw(redraw: impl Fn() + 'static) {
    REDRAW.set(Some(Rc::new(redraw)));
}

pub fn redraw() {
    REDRAW.with_borrow(Clone::clone).inspect(|redraw| redraw());
}
