//! Reaches a state by its name, where the graph is too large to show them all.

use crate::app::StateProps;
use crate::controls::{Button, Labelled};
use crate::hooks::use_dispatch;
use flippoint_workbench::Event as Input;
use flippoint_workbench::editor::EditorEvent;
use web_sys::HtmlInputElement;
use yew::prelude::*;

const MOST_SUGGESTIONS: usize = 30;

/// Unlike a `Field`, the box does nothing when it is left, since the reader may be on the way to Cancel.
#[function_component]
pub fn StateFinder(StateProps { state }: &StateProps) -> Html {
    let (dispatch, text) = (use_dispatch(), use_state(String::new));
    let find = {
        let (dispatch, text) = (dispatch.clone(), text.clone());
        Callback::from(move |()| {
            if dispatch.try_send(Input::Editor(EditorEvent::Find((*text).clone()))).is_ok() {
                text.set(String::new());
            }
        })
    };
    let onkeydown = {
        let find = find.clone();
        move |event: KeyboardEvent| match &*event.key() {
            "Enter" => find.emit(()),
            "Escape" => dispatch.send(Input::Editor(EditorEvent::CancelArrow)),
            _ => {}
        }
    };
    let oninput = text.setter().to_callback();
    let oninput = oninput.reform(|event: InputEvent| event.target_unchecked_into::<HtmlInputElement>().value());
    // The newest come first, since a state that has just been added is in no other's neighbourhood.
    let names = state.model().names().iter().rev().filter(|name| name.contains(text.trim())).take(MOST_SUGGESTIONS);
    let (label, verb) = if state.editor.arrow.is_some() { ("Next state", "Connect") } else { ("Go to state", "Go") };
    html! {
        <div class="row state-finder">
            <Labelled {label}>
                <span class="field">
                    <input type="text" aria-label={label} list="state-names" autocomplete="off" autocapitalize="off"
                        spellcheck="false" value={(*text).clone()} {oninput} {onkeydown} />
                </span>
            </Labelled>
            <datalist id="state-names">for name in names { <option value={name.to_string()} /> }</datalist>
            <Button label={verb} disabled={text.is_empty()} onclick={find} />
        </div>
    }
}
