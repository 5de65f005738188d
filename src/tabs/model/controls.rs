//! What the parts of the editor have in common.

use crate::browser::Dispatch;
use crate::controls::{Button, Labelled, Look, NumberField};
use crate::hooks::use_dispatch;
use flippoint_core::Result;
use flippoint_workbench::edit::ModelEdit;
use flippoint_workbench::editor::EditorEvent;
use flippoint_workbench::{Edit, Event as Input, Setting, State};
use gloo::timers::callback::Timeout;
use gloo::utils::document;
use wasm_bindgen::JsCast;
use web_sys::HtmlElement;
use yew::prelude::*;

/// Applies what was typed into a `Field`, which shows any refusal. The field must not be live, since a half-typed name
/// or size would destroy something.
pub fn commit(
    dispatch: &Dispatch,
    edit: impl Fn(String) -> Result<ModelEdit> + 'static,
) -> Callback<String, Result<()>> {
    let dispatch = dispatch.clone();
    Callback::from(move |text| dispatch.try_send(Input::Adjust(Edit::Model(edit(text)?))))
}

/// A callback that sends `event` and then moves the focus to `selector`.
pub fn send_and_focus(dispatch: &Dispatch, event: EditorEvent, selector: &'static str) -> Callback<()> {
    dispatch.callback(move |()| {
        focus_soon(selector);
        Input::Editor(event.clone())
    })
}

/// Moves the focus once the page has been redrawn, for when what holds it is about to go.
pub fn focus_soon(selector: &'static str) {
    let focus = move || {
        if let Ok(Some(target)) = document().query_selector(selector) {
            target.unchecked_into::<HtmlElement>().focus().ok();
        }
    };
    Timeout::new(0, focus).forget();
}

#[derive(Properties, PartialEq)]
pub struct EditButtonProps {
    pub label: AttrValue,
    /// What it is called in full, where the label is a symbol. Such a button is quiet.
    #[prop_or_default]
    pub name: Option<AttrValue>,
    pub edit: ModelEdit,
    /// Where the focus goes if the edit takes the button away.
    #[prop_or_default]
    pub then_focus: Option<&'static str>,
}

#[function_component]
pub fn EditButton(&EditButtonProps { ref label, ref name, ref edit, then_focus }: &EditButtonProps) -> Html {
    let (dispatch, edit) = (use_dispatch(), edit.clone());
    let onclick = move |()| {
        let outcome = dispatch.try_send(Input::Edit(Edit::Model(edit.clone())));
        if let (Ok(()), Some(selector)) = (outcome, then_focus) {
            focus_soon(selector);
        }
    };
    let look = if name.is_some() { Look::Quiet } else { Look::Plain };
    html! { <Button {label} name={name.clone()} {look} {onclick} /> }
}

pub fn discount(state: &State) -> Html {
    html! {
        <Labelled label="Discount γ">
            <NumberField label="Discount γ" setting={Setting::Discount} value={state.scenario.gamma.to_string()} />
        </Labelled>
    }
}
