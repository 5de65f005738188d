//! A checkbox, and a list to choose from.

use super::Labelled;
use web_sys::{HtmlInputElement, HtmlSelectElement};
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct CheckboxProps {
    pub label: AttrValue,
    pub checked: bool,
    pub onchange: Callback<bool>,
}

#[function_component]
pub fn Checkbox(props: &CheckboxProps) -> Html {
    let onchange = props.onchange.reform(|event: Event| event.target_unchecked_into::<HtmlInputElement>().checked());
    html! { <label class="check"><input type="checkbox" checked={props.checked} {onchange} />{ &props.label }</label> }
}

#[derive(Properties, PartialEq)]
pub struct SelectProps {
    pub name: AttrValue,
    pub options: Vec<String>,
    /// With nothing chosen the list shows its name.
    pub chosen: Option<usize>,
    pub onchoose: Callback<usize>,
}

#[function_component]
pub fn Select(props: &SelectProps) -> Html {
    let (node, redraw, chosen) = (use_node_ref(), use_force_update(), props.chosen);
    // Once the reader has chosen, the browser ignores the `selected` attribute, as after an undo or a refusal.
    let list = node.clone();
    use_effect(move || {
        if let Some(list) = list.cast::<HtmlSelectElement>() {
            list.set_selected_index(chosen.unwrap_or(0) as i32);
        }
    });
    let onchoose = props.onchoose.clone();
    let onchange = move |event: Event| {
        let index = event.target_unchecked_into::<HtmlSelectElement>().selected_index() as usize;
        if let Some(index) = index.checked_sub(usize::from(chosen.is_none())) {
            onchoose.emit(index);
        }
        redraw.force_update();
    };
    html! {
        <select ref={node} aria-label={&props.name} {onchange}>
            if chosen.is_none() { <option disabled=true>{ &props.name }</option> }
            { for props.options.iter().map(|option| html! { <option>{ option }</option> }) }
        </select>
    }
}

/// A [`Select`] of `items` beside its `label`. Each item is shown as its `words`.
pub fn chooser<T: Copy + PartialEq + 'static>(
    label: &'static str,
    items: &'static [T],
    words: impl Fn(T) -> &'static str,
    chosen: T,
    onchoose: Callback<T>,
) -> Html {
    let options: Vec<String> = items.iter().map(|&item| words(item).into()).collect();
    let (chosen, onchoose) =
        (items.iter().position(|&item| item == chosen), onchoose.reform(|place: usize| items[place]));
    html! { <Labelled {label}><Select name={label} {options} {chosen} {onchoose} /></Labelled> }
}
