//! The Model tab: somewhere to start from, and an editor for the kind of world that is open.

mod desk;
mod inspector;
mod listing;
mod painter;
mod rows;
mod sketch;
mod starters;
mod states;

use super::Screen;
use super::controls::{Field, div, labelled, typed_number};
use crate::state::{Action, Gesture, State};
use crate::store;
use flippoint_core::Result;
use flippoint_core::scenario::{Name, Number, Scenario, World};
use std::rc::Rc;
use yew::prelude::*;

/// `screen` is missing while a large model's first step is being computed.
pub fn view(state: &Rc<State>, screen: Option<&Screen>) -> Html {
    let desk = desk::of(state);
    let editor = match &*state.scenario.world {
        World::Grid(grid) => painter::view(state, screen, grid, &desk),
        World::Table(table) => {
            let listing = listing::of(&state.scenario.world, table, &desk.search);
            div(
                "stack",
                vec![
                    div("workbench", vec![sketch::view(state, screen, &desk), inspector::view(state, table, &desk)]),
                    div("lists", vec![rows::view(state, table, &listing, &desk), states::view(state, &listing, &desk)]),
                ],
            )
        }
    };
    div("stack editor", vec![starters::view(&state.scenario, &desk), editor])
}

/// Applies an edit to the latest scenario, even if that leaves the model half-finished.
fn try_draft(gesture: Option<Gesture>, edit: &dyn Fn(&Scenario) -> Result<Scenario>) -> Result<()> {
    let edited = edit(&store::state().scenario)?;
    store::try_apply(Action::Draft(edited, gesture))
}

/// [`try_draft`] as one undo step, showing any refusal as an alert.
fn draft(edit: &dyn Fn(&Scenario) -> Result<Scenario>) {
    store::report(try_draft(None, edit));
}

/// A text box that is applied on Enter or on leaving, since a half-typed name or size would destroy something.
struct Entry {
    label: String,
    value: String,
    class: &'static str,
    placeholder: &'static str,
    fault: Option<String>,
}

impl Entry {
    fn new(label: String, value: &str, class: &'static str) -> Self {
        Self { label, value: value.into(), class, placeholder: "", fault: None }
    }

    fn view(self, commit: Box<dyn Fn(String) -> Result<()>>) -> Html {
        let Self { label, value, class, placeholder, fault } = self;
        html! { <Field {label} {value} {class} {placeholder} fault={fault.map(AttrValue::from)} commit={Callback::from(commit)} /> }
    }
}

/// A labelled number. One that would break a valid model is refused.
fn setting(label: &str, value: String, edit: fn(&Scenario, Number) -> Result<Scenario>) -> Html {
    let commit = move |text: String| {
        let state = store::state();
        let edited = edit(&state.scenario, typed_number(&text)?)?;
        store::try_apply(if state.fault.is_some() { Action::Draft(edited, None) } else { Action::Edit(edited, None) })
    };
    labelled(label, Entry::new(label.into(), &value, "number").view(Box::new(commit)))
}

fn discount(scenario: &Scenario) -> Html {
    setting("Discount γ", scenario.gamma.to_string(), |scenario, gamma| Ok(Scenario { gamma, ..scenario.clone() }))
}

/// A button that edits the state, terminal or action that it is given.
fn edit_button(
    face: &str,
    title: &str,
    class: &'static str,
    name: &Name,
    edit: fn(&Scenario, &Name) -> Result<Scenario>,
) -> Html {
    let name = name.clone();
    super::controls::named_button(face, title, class, true, move || draft(&|scenario| edit(scenario, &name)))
}

/// Moves the focus once the page has been redrawn, for when what held it is about to go.
fn focus(selector: &'static str) {
    crate::browser::after(0, move || {
        if let Ok(Some(target)) = crate::browser::document().query_selector(selector) {
            _ = wasm_bindgen::JsCast::unchecked_into::<web_sys::HtmlElement>(target).focus();
        }
    });
}
