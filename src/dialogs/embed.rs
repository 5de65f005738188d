//! Chooses what an embedded figure shows, with a live preview, and writes the snippet for it.

use super::export::web_page;
use super::offer::{self, outcome, text_box};
use super::{caution, fault_caution, hint, only_if, place, stack};
use crate::browser::boot;
use crate::components::controls::{checkbox, div, element, labelled, modal, select};
use crate::export::{PLATFORMS, snippet};
use crate::jobs;
use crate::state::{LONGEST_ADDRESS, PANELS, State, TABS, THEMES, View};
use crate::store;
use flippoint_core::scenario::Tab;
use std::cell::{Cell, RefCell};
use yew::prelude::*;

const COMPACT_HEIGHT: u32 = 450;
const FULL_HEIGHT: u32 = 720;
/// The room for a bar of tabs, or for an exercise.
const EXTRA_HEIGHT: u32 = 50;

thread_local! {
    static VIEW: RefCell<View> = RefCell::new(View { compact: true, ..View::default() });
    static PLATFORM: Cell<usize> = const { Cell::new(0) };
    /// The preview's address and its source, which is the whole app.
    static PREVIEW: RefCell<(String, AttrValue)> = RefCell::default();
}

fn change(edit: &dyn Fn(&mut View)) {
    VIEW.with_borrow_mut(edit);
    offer::forget();
    store::redraw();
}

pub fn view(state: &State) -> Html {
    let (view, scenario) = (VIEW.with_borrow(Clone::clone), state.problem.scenario());
    let (answer, platform) = (jobs::shown_link(&state.problem), &PLATFORMS[PLATFORM.get()]);
    let page = web_page(state, view.options());
    let exercise = scenario.exercise.predict || scenario.exercise.challenge.is_some();
    let extras = u32::from(view.offered_tabs(scenario.tab).len() > 1) + 2 * u32::from(exercise);
    let height = if view.compact { COMPACT_HEIGHT + extras * EXTRA_HEIGHT } else { FULL_HEIGHT };
    let (preview, code) = answer.finished().map_or_else(Default::default, |link| {
        let fragment = [link.as_str(), &view.options()].concat();
        let (text, place) = if link.len() > LONGEST_ADDRESS {
            let words = "This scenario is too large for a link. Download the web page and put it beside your notes.";
            (snippet(platform, &page.file, "", &scenario.title, height), caution(words))
        } else {
            (snippet(platform, &place::chosen(), &fragment, &scenario.title, height), place::view(true))
        };
        (preview(fragment, height), stack(vec![text_box("Snippet", text.into(), "Copy snippet", "flowing"), place]))
    });
    let names: Vec<String> = PLATFORMS.iter().map(|platform| platform.name.into()).collect();
    let platforms = select("Snippet for", &names, Some(PLATFORM.get()), |index| change(&|_| PLATFORM.set(index)));
    let pasting = stack(vec![labelled("Snippet for", platforms), hint(platform.advice), code]);
    let choosing = div("embedding", vec![options(&view, scenario.tab), div("preview", vec![preview]), pasting]);
    let body = vec![fault_caution(state), choosing, page.view(""), outcome()];
    modal("Embed", stack(body))
}

fn preview(fragment: String, height: u32) -> Html {
    let source = PREVIEW.with_borrow_mut(|preview| {
        if preview.0 != fragment {
            *preview = (fragment.clone(), boot::page_source(&fragment).into());
        }
        preview.1.clone()
    });
    // A new frame each time, since loading into the old one would add to the browser's history.
    html! { <iframe key={fragment} title="Preview" height={height.to_string()} srcdoc={source} /> }
}

fn group(legend: &str, controls: Vec<Html>) -> Html {
    element("fieldset", "", vec![element("legend", "", vec![legend.into()]), div("", controls)])
}

fn options(view: &View, own: Tab) -> Html {
    let (offered, unhidden) = (view.offered_tabs(own), View { compact: view.compact, ..View::default() });
    let (mut tabs, mut panels) = (Vec::new(), Vec::new());
    for (tab, _, label) in TABS {
        let toggle = checkbox(label, offered.contains(&tab), move |on| {
            change(&|view| {
                view.tabs = view.offered_tabs(own);
                view.tabs.retain(|&other| other != tab);
                view.tabs.extend(on.then_some(tab));
            });
        });
        tabs.push(only_if(tab != Tab::Model || !view.lock, toggle));
    }
    for (panel, _, label) in PANELS {
        let toggle = checkbox(label, view.shows(panel), move |on| {
            change(&|view| {
                view.hidden.retain(|&other| other != panel);
                view.hidden.extend((!on).then_some(panel));
            });
        });
        panels.push(only_if(unhidden.shows(panel), toggle));
    }
    let themes = select("Theme", &THEMES.map(|theme| theme.2), Some(view.theme as usize), |index| {
        change(&|view| view.theme = THEMES[index].0);
    });
    let look = vec![
        checkbox("Compact", view.compact, |on| change(&|view| view.compact = on)),
        checkbox("Lock the model", view.lock, |on| change(&|view| view.lock = on)),
        labelled("Theme", themes),
    ];
    stack(vec![group("View", look), group("Tabs", tabs), group("Panels", panels)])
}
