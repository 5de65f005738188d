//! The dialogs. What is half-done in one is kept beside it, apart from the state, and is never undone.

mod embed;
mod exercise;
mod export;
mod full_link;
mod incoming;
mod offer;
mod open;
mod opening;
mod place;
mod share;

use super::Screen;
use super::controls::{div, element, paragraph};
use crate::state::State;
use crate::store::Dialog;
use std::cell::RefCell;
use std::rc::Rc;
use yew::prelude::*;

thread_local!(static DRAWN: RefCell<Option<Dialog>> = const { RefCell::new(None) });

/// `screen` is missing while there is no step to show.
pub fn view(dialog: Option<Dialog>, state: &Rc<State>, screen: Option<&Screen>) -> Html {
    incoming::listen_once();
    let before = DRAWN.replace(dialog.clone());
    if before != dialog {
        offer::forget();
        if before == Some(Dialog::Open) {
            open::forget();
        }
    }
    let dialog = dialog.map(|dialog| match dialog {
        Dialog::Open => open::view(state),
        Dialog::Share => share::view(state),
        Dialog::Embed => embed::view(state),
        Dialog::Export => export::scenario(state, screen),
        Dialog::ExportChart(chart) => export::chart(&chart),
        Dialog::ExportSheet(sheet) => export::sheet(sheet),
        Dialog::Exercise => exercise::view(state),
    });
    div("", vec![full_link::view(state), dialog.unwrap_or_default()])
}

/// Parts that come and go keep their place in a list as [`Html::default`], so that their neighbours keep the focus.
fn stack(parts: Vec<Html>) -> Html {
    div("stack", parts)
}

fn only_if(shown: bool, part: Html) -> Html {
    if shown { part } else { Html::default() }
}

fn hint(text: &str) -> Html {
    only_if(!text.is_empty(), paragraph("hint", text))
}

fn caution(text: &str) -> Html {
    only_if(!text.is_empty(), paragraph("caution", text))
}

/// Words that a screen reader says when they change. `role` is "alert" or "status".
fn announced(role: &'static str, text: &str) -> Html {
    html! { <p {role}>{ text }</p> }
}

fn refusal(text: &str) -> Html {
    only_if(!text.is_empty(), announced("alert", text))
}

fn bold(text: &str) -> Html {
    element("b", "", vec![text.into()])
}

fn fault_caution(state: &State) -> Html {
    only_if(state.fault.is_some(), caution("The model is half-edited, so this is the last valid one."))
}

/// A text box under its label, which reports each keystroke.
fn text_field(label: &'static str, placeholder: &str, value: &str, set: fn(String)) -> Html {
    use super::controls::{Field, labelled};
    let commit = Callback::from(move |text| {
        set(text);
        crate::store::redraw();
        Ok(())
    });
    labelled(
        label,
        html! { <Field {label} placeholder={placeholder.to_owned()} value={value.to_owned()} live=true {commit} /> },
    )
}
