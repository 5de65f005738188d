//! Chooses what an embedded figure shows, with a live preview, and writes the snippet for it.

use super::Subject;
use super::hosting::{self, Hosting};
use crate::browser::boot;
use crate::controls::{Checkbox, Hint, chooser};
use crate::dialogs::text_box::TextBox;
use crate::export::{FrameHeight, Platform, snippet};
use flippoint_core::scenario::Tab;
use flippoint_workbench::view_options::{Keyed, Panel, Theme, ViewOptions, toggled};
use yew::prelude::*;

#[derive(Clone, PartialEq)]
pub struct EmbedOptions {
    /// `None` until the reader chooses. A figure is then compact, and a course is not.
    view: Option<ViewOptions>,
    platform: Platform,
    hosting: Hosting,
}

impl Default for EmbedOptions {
    fn default() -> Self {
        Self { view: None, platform: Platform::Html, hosting: Hosting::default() }
    }
}

/// `link_base` is the base address typed for the link.
pub fn section(subject: &Subject, link_base: &str, options: &UseStateHandle<EmbedOptions>) -> Html {
    let scenario = &subject.shared.of(subject.state.problem.scenario());
    let EmbedOptions { view, platform, hosting } = (**options).clone();
    let view = view.unwrap_or(ViewOptions { compact: scenario.course.is_none(), ..ViewOptions::default() });
    let height = FrameHeight::of(scenario, &view, subject.state.shows_one_state());
    let fragment = subject.link.map(|link| format!("{link}{}", view.suffix()));
    let plan = hosting::Plan::new(&hosting, subject, platform, link_base);
    let text = fragment.as_ref().zip(plan.page.as_ref()).map(|(fragment, page)| {
        snippet(platform, page, if plan.page_holds_scenario { "" } else { fragment }, scenario.heading(), height)
    });
    let set_view = setter(options, |options, view| options.view = Some(view));
    let set_platform = setter(options, |options, platform| options.platform = platform);
    let set_hosting = setter(options, |options, hosting| options.hosting = hosting);
    let downloads = plan.downloads(subject, &view);
    html! {
        <div class="stack">
            <div class="embedding">
                <ViewChoices {view} own_tab={scenario.tab} onchange={set_view} />
                <div class="preview">
                    if let Some(fragment) = fragment { <Preview {fragment} height={height.wide} /> }
                </div>
                <div class="stack">
                    { chooser("Snippet for", &Platform::ALL, Platform::name, platform, set_platform) }
                    <Hint text={platform.advice()} />
                    { plan.controls(&hosting, set_hosting) }
                    if let Some(text) = text { <TextBox label="Snippet" {text} verb="Copy snippet" is_main=true /> }
                </div>
            </div>
            { downloads }
        </div>
    }
}

fn setter<T: 'static>(options: &UseStateHandle<EmbedOptions>, change: fn(&mut EmbedOptions, T)) -> Callback<T> {
    let options = options.clone();
    Callback::from(move |value| {
        let mut changed = (*options).clone();
        change(&mut changed, value);
        options.set(changed);
    })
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
