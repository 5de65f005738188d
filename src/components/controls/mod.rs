//! The controls that every tab shares. Each generic function only boxes its closure, so its markup is compiled once.

mod field;
mod figure;
mod later;
mod modal;
mod slider;
mod table;

pub use field::{Field, number_field, typed_number, whole};
pub use figure::{Figure, Probe, figure};
pub use later::later;
pub use modal::modal;
pub use slider::{Slider, round_range, steady_range};
pub use table::table;

use crate::chart::Ink;
use crate::jobs::Status;
use std::rc::Rc;
use web_sys::{HtmlInputElement, HtmlSelectElement};
use yew::prelude::*;

/// `class` may be empty, "primary", "quiet" or "link".
pub fn button(label: &str, class: &'static str, press: impl Fn() + 'static) -> Html {
    button_with(label, "", class, Some(Rc::new(press)))
}

/// A button whose face is a symbol or an abbreviation. It is disabled unless `enabled`.
pub fn named_button(face: &str, name: &str, class: &'static str, enabled: bool, press: impl Fn() + 'static) -> Html {
    button_with(face, name, class, if enabled { Some(Rc::new(press)) } else { None })
}

/// A disabled button stays focusable, so that pressing Undo for the last time does not lose the reader's place.
fn button_with(face: &str, name: &str, class: &'static str, press: Option<Rc<dyn Fn()>>) -> Html {
    let (name, disabled) =
        ((!name.is_empty()).then(|| AttrValue::from(name.to_owned())), press.is_none().then_some("true"));
    let onclick = move |_| press.iter().for_each(|press| press());
    html! { <button type="button" {class} aria-label={name.clone()} title={name} aria-disabled={disabled} {onclick}>{ face }</button> }
}

pub fn checkbox(label: &str, checked: bool, set: impl Fn(bool) + 'static) -> Html {
    fn view(label: &str, checked: bool, set: Rc<dyn Fn(bool)>) -> Html {
        let onchange = move |event: Event| set(event.target_unchecked_into::<HtmlInputElement>().checked());
        html! { <label class="check"><input type="checkbox" {checked} {onchange} />{ label }</label> }
    }
    view(label, checked, Rc::new(set))
}

/// A list to choose from. With nothing `chosen` it shows `name`.
pub fn select<S: AsRef<str>>(
    name: &str,
    options: &[S],
    chosen: Option<usize>,
    choose: impl Fn(usize) + 'static,
) -> Html {
    let options = options.iter().map(|option| option.as_ref().to_owned()).collect();
    select_view(SelectProps { name: name.to_owned().into(), options, chosen, choose: Callback::from(choose) })
}

#[derive(Properties, PartialEq)]
struct SelectProps {
    name: AttrValue,
    options: Vec<String>,
    chosen: Option<usize>,
    choose: Callback<usize>,
}

fn select_view(props: SelectProps) -> Html {
    html! { <Select ..props /> }
}

#[function_component]
fn Select(props: &SelectProps) -> Html {
    let node = use_node_ref();
    let (chosen, choose) = (props.chosen, props.choose.clone());
    // Once the reader has chosen, the browser ignores the `selected` attribute, as after an undo or a refusal.
    let shown = node.clone();
    use_effect(move || {
        shown
            .cast::<HtmlSelectElement>()
            .into_iter()
            .for_each(|list| list.set_selected_index(chosen.unwrap_or(0) as i32))
    });
    let onchange = move |event: Event| {
        let index = event.target_unchecked_into::<HtmlSelectElement>().selected_index() as usize;
        index.checked_sub(usize::from(chosen.is_none())).into_iter().for_each(|index| choose.emit(index));
    };
    html! {
        <select ref={node} aria-label={&props.name} {onchange}>
            if chosen.is_none() { <option disabled=true>{ &props.name }</option> }
            { for props.options.iter().map(|option| html! { <option>{ option }</option> }) }
        </select>
    }
}

pub fn labelled(label: &str, control: Html) -> Html {
    html! { <label class="labelled"><span>{ label }</span>{ control }</label> }
}

/// An element with nothing but a class and its children, the commonest kind.
#[inline(never)]
pub fn element(tag: &'static str, class: &'static str, children: Vec<Html>) -> Html {
    html! { <@{tag} class={(!class.is_empty()).then_some(class)}>{ for children }</@> }
}

pub fn div(class: &'static str, children: Vec<Html>) -> Html {
    element("div", class, children)
}

pub fn paragraph(class: &'static str, text: &str) -> Html {
    element("p", class, vec![text.into()])
}

pub fn card(title: &str, class: &'static str, mut children: Vec<Html>) -> Html {
    children.insert(0, element("h2", "", vec![title.into()]));
    html! { <section class={classes!("card", class)}>{ for children }</section> }
}

/// A number under its label, in the colour of `ink`, with a line of `detail` below if that is not empty.
pub fn statistic(label: &str, ink: Ink, value: &str, detail: &str) -> Html {
    html! {
        <div class="statistic">
            <dt>{ label }</dt>
            <dd class={ink.class()}>{ value }</dd>
            if !detail.is_empty() { <dd class="detail">{ detail }</dd> }
        </div>
    }
}

/// Dims `children` unless they are about the present inputs, and shows the progress of the work behind them.
pub fn pending(status: Status, children: Vec<Html>) -> Html {
    html! {
        <div class={classes!("pending", (!status.current).then_some("stale"))} aria-busy={(status != Status::DONE).to_string()}>
            { for children }
            if let Some(share) = status.progress {
                <progress aria-label="Computing" value={(share > 0.0).then(|| share.to_string())} />
            }
        </div>
    }
}
