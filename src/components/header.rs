//! The bars above the results: lessons, files, tabs and notes.

use super::controls::{button, div, element, named_button, select};
use crate::browser::{address, document};
use crate::lessons::{LESSONS, place_of};
use crate::state::{Action, Panel, State, TABS};
use crate::store::{self, Dialog};
use flippoint_core::scenario::Tab;
use wasm_bindgen::JsCast;
use web_sys::HtmlElement;
use yew::prelude::*;

pub fn open_lesson(place: usize) {
    store::apply(Action::Open(LESSONS[place].scenario.clone()));
}

fn opens(label: &str, class: &'static str, dialog: Dialog) -> Html {
    button(label, class, move || store::show_dialog(Some(dialog.clone())))
}

pub fn header(state: &State) -> Html {
    if !state.view.shows(Panel::Header) {
        return element("header", "unseen", vec![element("h1", "", vec!["Flip Point".into()])]);
    }
    let mut parts = vec![element("h1", "", vec!["Flip Point".into()])];
    let mut actions = Vec::new();
    if !state.view.lock {
        let place = place_of(&state.scenario).filter(|_| !state.blank);
        let titles: Vec<String> =
            (1..).zip(&*LESSONS).map(|(number, lesson)| format!("{number} · {}", lesson.scenario.title)).collect();
        let (previous, next) = (place.and_then(|place| place.checked_sub(1)), place.map_or(0, |place| place + 1));
        parts.push(div(
            "lessons",
            vec![
                named_button("‹", "Previous lesson", "", previous.is_some(), move || {
                    previous.into_iter().for_each(open_lesson)
                }),
                select("Lessons", &titles, place, open_lesson),
                named_button("›", "Next lesson", "", next < LESSONS.len(), move || open_lesson(next)),
            ],
        ));
        actions.push(opens("Open…", "", Dialog::Open));
    }
    if !state.blank {
        actions.extend([
            opens("Export", "", Dialog::Export),
            opens("Embed", "", Dialog::Embed),
            opens("Share link", "primary", Dialog::Share),
        ]);
    }
    parts.push(div("actions", actions));
    element("header", "bar", parts)
}

pub fn tab_key(tab: Tab) -> &'static str {
    TABS[tab as usize].1
}

/// The tabs to offer. While an answer is concealed, the others would give it away.
pub fn offered_tabs(state: &State) -> Vec<Tab> {
    if state.is_concealed() { vec![Tab::Perturb] } else { state.view.offered_tabs(state.scenario.tab) }
}

pub fn tab_bar(state: &State, shown: Tab) -> Html {
    let offered = offered_tabs(state);
    let tabs = offered.iter().map(|&tab| {
        html! {
            <button type="button" role="tab" id={format!("tab-{}", tab_key(tab))} aria-selected={(tab == shown).to_string()}
                aria-controls="panel" tabindex={if tab == shown { "0" } else { "-1" }} onclick={move |_| store::apply(Action::ShowTab(tab))}>
                { TABS[tab as usize].2 }
            </button>
        }
    });
    let (order, place) = (offered.clone(), offered.iter().position(|&tab| tab == shown).unwrap_or(0));
    let onkeydown = move |event: KeyboardEvent| {
        let next = match &*event.key() {
            "ArrowRight" => place + 1,
            "ArrowLeft" => place + order.len() - 1,
            "Home" => 0,
            "End" => order.len() - 1,
            _ => return,
        };
        let tab = order[next % order.len()];
        event.prevent_default();
        store::apply(Action::ShowTab(tab));
        document()
            .get_element_by_id(&format!("tab-{}", tab_key(tab)))
            .map(|tab| tab.unchecked_into::<HtmlElement>().focus());
    };
    let mut tools = Vec::new();
    if address::is_unsaved() {
        tools.push(opens("Not saved: too large for a link. Save the file", "link unsaved", Dialog::Share));
    }
    if state.view.shows(Panel::Header) {
        if !state.view.lock {
            tools.push(opens("Notes and exercises", "quiet", Dialog::Exercise));
        }
        tools.push(named_button("Undo", "", "quiet", state.can_undo(), || store::apply(Action::Undo)));
        tools.push(named_button("Redo", "", "quiet", state.can_redo(), || store::apply(Action::Redo)));
    }
    html! {
        if offered.len() > 1 || !tools.is_empty() {
            <nav class="bar tabs" aria-label="Tabs and history">
                if offered.len() > 1 { <div role="tablist" {onkeydown}>{ for tabs }</div> }
                { div("tools", tools) }
            </nav>
        }
    }
}

pub fn notes(state: &State) -> Html {
    let (title, notes) = (&state.scenario.title, state.shown_notes());
    if !state.view.shows(Panel::Notes) || title.is_empty() && notes.is_empty() {
        return Html::default();
    }
    element("p", "notes", vec![element("b", "", vec![(&**title).into()]), " ".into(), notes.into()])
}
