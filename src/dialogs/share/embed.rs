//! Chooses what an embedded figure shows, with a live preview, and writes the snippet for it.

use super::Subject;
use super::files::web_page;
use crate::browser::boot;
use crate::controls::{Checkbox, Hint, chooser};
use crate::dialogs::base_address::{self, BaseAddress};
use crate::dialogs::download::Downloads;
use crate::dialogs::text_box::TextBox;
use crate::export::{Platform, snippet};
use flippoint_core::scenario::{Scenario, Tab};
use flippoint_workbench::view_options::{Keyed, Panel, Theme, ViewOptions, toggled};
use yew::prelude::*;

const COMPACT_HEIGHT: u32 = 450;
const FULL_HEIGHT: u32 = 720;
const TAB_BAR_HEIGHT: u32 = 50;
const EXERCISE_HEIGHT: u32 = 100;

#[derive(Clone, PartialEq)]
pub struct EmbedOptions {
    /// `None` until the reader chooses. A figure is then compact, and a course is not.
    view: Option<ViewOptions>,
    platform: Platform,
}

impl Default for EmbedOptions {
    fn default() -> Self {
        Self { view: None, platform: Platform::Html }
    }
}

pub fn section(subject: &Subject, typed: &UseStateHandle<String>, options: &UseStateHandle<EmbedOptions>) -> Html {
    let scenario = &subject.shared.of(subject.state.problem.scenario());
    let EmbedOptions { view, platform } = (**options).clone();
    let view = view.unwrap_or(ViewOptions { compact: scenario.course.is_none(), ..ViewOptions::default() });
    let (page, height) = (web_page(subject, &view.suffix()), height(&view, scenario));
    let fragment = subject.link.map(|link| format!("{link}{}", view.suffix()));
    let is_too_large = subject.is_too_large_for_link();
    let text = fragment.as_ref().map(|fragment| {
        if is_too_large {
            snippet(platform, &page.file, "", scenario.heading(), height)
        } else {
            snippet(platform, &base_address::chosen(typed), fragment, scenario.heading(), height)
        }
    });
    let onchange = options.setter().to_callback().reform(move |view| EmbedOptions { view: Some(view), platform });
    let set_platform = {
        let options = options.clone();
        Callback::from(move |platform| options.set(EmbedOptions { platform, ..(*options).clone() }))
    };
    html! {
        <div class="stack">
            <div class="embedding">
                <ViewChoices {view} own_tab={scenario.tab} {onchange} />
                <div class="preview">if let Some(fragment) = fragment { <Preview {fragment} {height} /> }</div>
                <div class="stack">
                    { chooser("Snippet for", &Platform::ALL, Platform::name, platform, set_platform) }
                    <Hint text={platform.advice()} />
                    if let Some(text) = text { <TextBox label="Snippet" {text} verb="Copy snippet" is_main=true /> }
                    if is_too_large {
                        <p class="caution">
                            { "This scenario is too large for a link. " }
                            { "Download the web page and put it beside your notes." }
                        </p>
                    } else {
                        <BaseAddress typed={typed.clone()} allows_path=true />
                    }
                </div>
            </div>
            <Downloads list={vec![page]} />
        </div>
    }
}

fn height(view: &ViewOptions, scenario: &Scenario) -> u32 {
    if !view.compact {
        return FULL_HEIGHT;
    }
    let has_tabs = view.offered_tabs(scenario.tab).len() > 1;
    let has_exercise = scenario.exercise.is_set() || scenario.course.is_some();
    COMPACT_HEIGHT + u32::from(has_tabs) * TAB_BAR_HEIGHT + u32::from(has_exercise) * EXERCISE_HEIGHT
}

#[derive(Properties, PartialEq)]
struct PreviewProps {
    fragment: String,
    height: u32,
}

/// The key makes a new frame each time, since loading into the old one would add to the browser's history.
#[function_component]
fn Preview(PreviewProps { fragment, height }: &PreviewProps) -> Html {
    let source = boot::page_source(fragment);
    html! { <iframe key={fragment.as_str()} title="Preview" height={height.to_string()} srcdoc={source} /> }
}

#[derive(Properties, PartialEq)]
struct ViewChoicesProps {
    view: ViewOptions,
    /// The tab that the scenario opens on.
    own_tab: Tab,
    onchange: Callback<ViewOptions>,
}

#[function_component]
fn ViewChoices(&ViewChoicesProps { ref view, own_tab, ref onchange }: &ViewChoicesProps) -> Html {
    // `next` is the view that pressing the box leads to.
    let checkbox = |label: &'static str, checked: bool, next: ViewOptions| {
        html! { <Checkbox key={label} {label} {checked} onchange={onchange.reform(move |_| next.clone())} /> }
    };
    let offered = view.offered_tabs(own_tab);
    let tabs = Tab::ALL.iter().filter(|&&tab| tab != Tab::Model || !view.lock).map(|&tab| {
        checkbox(tab.label(), offered.contains(&tab), ViewOptions { tabs: toggled(&offered, tab), ..view.clone() })
    });
    let unhidden = ViewOptions { hidden: Vec::new(), ..view.clone() };
    let panels = Panel::ALL.iter().filter(|&&panel| unhidden.shows(panel)).map(|&panel| {
        checkbox(panel.label(), view.shows(panel), ViewOptions { hidden: toggled(&view.hidden, panel), ..view.clone() })
    });
    let set_theme = {
        let view = view.clone();
        onchange.reform(move |theme| ViewOptions { theme, ..view.clone() })
    };
    html! {
        <div class="stack">
            <fieldset>
                <legend>{ "View" }</legend>
                <div>
                    { checkbox("Compact", view.compact, ViewOptions { compact: !view.compact, ..view.clone() }) }
                    { checkbox("Lock the model", view.lock, ViewOptions { lock: !view.lock, ..view.clone() }) }
                    { chooser("Theme", Theme::ALL, Theme::label, view.theme, set_theme) }
                </div>
            </fieldset>
            <fieldset><legend>{ "Tabs" }</legend><div>{ for tabs }</div></fieldset>
            <fieldset><legend>{ "Panels" }</legend><div>{ for panels }</div></fieldset>
        </div>
    }
}
