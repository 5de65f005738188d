//! A text box that keeps what is half-typed, and says why a value is refused.

use crate::state::Action;
use crate::store;
use flippoint_core::scenario::Number;
use flippoint_core::{Error, Result};
use web_sys::HtmlInputElement;
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct FieldProps {
    /// The accessible name.
    pub label: AttrValue,
    pub value: AttrValue,
    /// Takes the typed text, or refuses it.
    pub commit: Callback<String, Result<()>>,
    /// Commit at each keystroke, not only on Enter or on leaving.
    #[prop_or_default]
    pub live: bool,
    /// What is wrong with `value`, although it was accepted.
    #[prop_or_default]
    pub fault: Option<AttrValue>,
    #[prop_or_default]
    pub class: &'static str,
    #[prop_or_default]
    pub placeholder: Option<AttrValue>,
}

/// What is being typed, and its refusal. A refused draft outlives the focus, but not a change to the value under it.
struct Draft {
    text: AttrValue,
    refusal: Option<AttrValue>,
    left_over: Option<AttrValue>,
}

#[function_component]
pub fn Field(props: &FieldProps) -> Html {
    let draft = use_state(|| None::<Draft>);
    let shown = draft.as_ref().filter(|draft| draft.left_over.as_ref().is_none_or(|value| *value == props.value));
    let text_of = |event: &Event| event.target_unchecked_into::<HtmlInputElement>().value();
    let (setter, commit, live) = (draft.setter(), props.commit.clone(), props.live);
    let oninput = move |event: InputEvent| {
        let text = text_of(&event);
        let refusal = live.then(|| commit.emit(text.clone()).err()).flatten().map(|error| error.message.into());
        setter.set(Some(Draft { text: text.into(), refusal, left_over: None }));
    };
    let (setter, commit, value, typed) = (draft.setter(), props.commit.clone(), props.value.clone(), shown.is_some());
    let finish = Callback::from(move |text: String| {
        let refusal = typed.then(|| commit.emit(text.clone()).err()).flatten();
        setter.set(refusal.map(|error| Draft {
            text: text.into(),
            refusal: Some(error.message.into()),
            left_over: Some(value.clone()),
        }));
        if typed {
            store::apply(Action::EndGesture);
        }
    });
    let (setter, onblur) = (draft.setter(), finish.reform(move |event: FocusEvent| text_of(&event)));
    let onkeydown = move |event: KeyboardEvent| match &*event.key() {
        "Enter" => finish.emit(text_of(&event)),
        "Escape" => setter.set(None),
        _ => {}
    };
    let refusal = shown.and_then(|draft| draft.refusal.clone());
    let invalid = (refusal.is_some() || props.fault.is_some()).then_some("true");
    html! {
        <span class={classes!("field", props.class)}>
            <input type="text" aria-label={&props.label} aria-invalid={invalid} title={&props.fault} placeholder={&props.placeholder}
                autocomplete="off" autocapitalize="off" spellcheck="false"
                value={shown.map_or(&props.value, |draft| &draft.text)} {oninput} {onblur} {onkeydown} />
            if let Some(refusal) = refusal { <span class="refusal" role="status">{ refusal }</span> }
        </span>
    }
}

/// A number as people type it: a decimal comma is taken as one unless it could be a thousands mark.
pub fn typed_number(text: &str) -> Result<Number> {
    match text.trim().split_once(',') {
        Some((whole, rest)) if rest.len() == 3 && !whole.trim_matches(['+', '-', '−', '0']).is_empty() => {
            Err(Error::new(format!("That could be {whole}.{rest} or {whole}{rest}. Write it without the comma.")))
        }
        Some((whole, rest)) => Number::parse(&format!("{whole}.{rest}")).or_else(|_| Number::parse(text)),
        None => Number::parse(text),
    }
}

pub fn whole(number: &Number) -> Result<u64> {
    number.whole().ok_or_else(|| Error::new("This must be a whole number from 0 up."))
}

/// A [`Field`] for a decimal or a fraction, applied at each keystroke.
pub fn number_field(label: &str, value: String, set: impl Fn(Number) -> Result<()> + 'static) -> Html {
    fn view(label: &str, value: String, set: Box<dyn Fn(Number) -> Result<()>>) -> Html {
        let commit = Callback::from(move |text: String| set(typed_number(&text)?));
        html! { <Field class="number" label={label.to_owned()} {value} live=true {commit} /> }
    }
    view(label, value, Box::new(set))
}

#[cfg(test)]
mod tests {
    use super::typed_number;

    #[test]
    fn a_comma_is_a_decimal_mark_only_where_it_cannot_be_anything_else() {
        assert_eq!(
            ["0,5", " −1,25 ", "0,125", "+1/4"].map(|text| typed_number(text).unwrap().value()),
            [0.5, -1.25, 0.125, 0.25]
        );
        assert!(typed_number("1,000").unwrap_err().message.contains("1.000 or 1000"));
    }
}
