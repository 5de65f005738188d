//! A text box that keeps what is half-typed, and says why a value is refused.

use super::Labelled;
use crate::browser::Dispatch;
use crate::hooks::use_dispatch;
use flippoint_core::Result;
use flippoint_workbench::{Edit, Event as Input, Setting};
use web_sys::{HtmlInputElement, HtmlTextAreaElement};
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct FieldProps {
    /// The accessible name. It also says what the box is for: under a new label, what was typed is dropped.
    pub label: AttrValue,
    pub value: AttrValue,
    /// Takes the typed text, or refuses it.
    pub commit: Callback<String, Result<()>>,
    /// Commit at each keystroke, not only on Enter or on leaving. A refusal then takes back the earlier keystrokes'
    /// edits, so these must be sent as [`Input::Adjust`].
    #[prop_or_default]
    pub live: bool,
    /// What is wrong with `value`, although it was accepted.
    #[prop_or_default]
    pub fault: Option<AttrValue>,
    #[prop_or_default]
    pub class: &'static str,
    #[prop_or_default]
    pub placeholder: Option<AttrValue>,
    #[prop_or_default]
    pub disabled: bool,
}

/// What is being typed, and what for.
#[derive(Clone)]
struct Draft {
    text: AttrValue,
    refusal: Option<AttrValue>,
    label: AttrValue,
    opening: u32,
    /// Once the box is left, a refused draft stays for as long as this is the value under it.
    left_over: Option<AttrValue>,
}

#[function_component]
pub fn Field(props: &FieldProps) -> Html {
    let (dispatch, stored) = (use_dispatch(), use_state(|| None::<Draft>));
    let draft = (*stored).clone().filter(|draft| {
        draft.label == props.label
            && draft.opening == dispatch.state().opening
            && draft.left_over.as_ref().is_none_or(|value| *value == props.value)
    });
    let refusal_of = {
        let (commit, dispatch, live) = (props.commit.clone(), dispatch.clone(), props.live);
        move |text: &str| {
            let error = commit.emit(text.to_owned()).err()?;
            if live {
                dispatch.send(Input::CancelGesture);
            }
            Some(AttrValue::from(error.message))
        }
    };
    let oninput = {
        let (stored, dispatch, refusal_of) = (stored.setter(), dispatch.clone(), refusal_of.clone());
        let (label, live) = (props.label.clone(), props.live);
        move |event: InputEvent| {
            let text = event.target_unchecked_into::<HtmlInputElement>().value();
            let refusal = if live { refusal_of(&text) } else { None };
            let (label, opening) = (label.clone(), dispatch.state().opening);
            stored.set(Some(Draft { text: text.into(), refusal, label, opening, left_over: None }));
        }
    };
    let finish = {
        let (stored, draft, value, live) = (stored.setter(), draft.clone(), props.value.clone(), props.live);
        Callback::from(move |()| {
            // A box that is removed while it has the focus is told that it has lost it, and by then another scenario
            // can be open.
            let Some(draft) = draft.clone().filter(|draft| draft.opening == dispatch.state().opening) else { return };
            let refusal = if live { draft.refusal.clone() } else { refusal_of(&draft.text) };
            dispatch.send(Input::EndGesture);
            stored.set(refusal.is_some().then(|| Draft { refusal, left_over: Some(value.clone()), ..draft }));
        })
    };
    let (onblur, stored) = (finish.reform(|_| ()), stored.setter());
    let onkeydown = move |event: KeyboardEvent| match &*event.key() {
        "Enter" => finish.emit(()),
        "Escape" => stored.set(None),
        _ => {}
    };
    let refusal = draft.as_ref().and_then(|draft| draft.refusal.clone());
    let invalid = (refusal.is_some() || props.fault.is_some()).then_some("true");
    html! {
        <span class={classes!("field", props.class)}>
            <input type="text" aria-label={&props.label} aria-invalid={invalid} title={&props.fault}
                placeholder={&props.placeholder} disabled={props.disabled} autocomplete="off" autocapitalize="off"
                spellcheck="false" value={draft.map_or(props.value.clone(), |draft| draft.text)} {oninput} {onblur}
                {onkeydown} />
            if let Some(refusal) = refusal { <span class="refusal" role="status">{ refusal }</span> }
        </span>
    }
}

#[derive(Properties, PartialEq)]
pub struct NumberFieldProps {
    pub label: AttrValue,
    pub setting: Setting,
    pub value: AttrValue,
    #[prop_or_default]
    pub disabled: bool,
}

/// A box for one of the scenario's numbers, applied at each keystroke.
#[function_component]
pub fn NumberField(&NumberFieldProps { ref label, setting, ref value, disabled }: &NumberFieldProps) -> Html {
    let dispatch = use_dispatch();
    let commit = move |text: String| dispatch.try_send(Input::Adjust(Edit::Set(setting, setting.read(&text)?)));
    html! { <Field class="number" {label} {value} {disabled} live=true commit={Callback::from(commit)} /> }
}

/// A box of several lines beside its `label`. What is typed between its gaining and losing the focus is one gesture.
pub fn text_area(dispatch: &Dispatch, label: &'static str, text: &str, rows: u32, write: Callback<String>) -> Html {
    let oninput = write.reform(|event: InputEvent| event.target_unchecked_into::<HtmlTextAreaElement>().value());
    html! {
        <Labelled {label}>
            <textarea rows={rows.to_string()} value={text.to_owned()} {oninput}
                onblur={dispatch.callback(|_| Input::EndGesture)} />
        </Labelled>
    }
}
