//! The Model tab: somewhere to start from, and an editor for the kind of world that is open.

mod controls;
mod graph_editor;
mod grip;
mod headline;
mod inspector;
mod lists;
mod painter;
mod parameters;
mod rows;
mod starters;
mod state_finder;
mod states;

pub use headline::headline;

use super::TabProps;
use flippoint_core::scenario::{Panel, World};
use gloo::utils::document;
use web_sys::Element;
use yew::prelude::*;

#[function_component]
pub fn ModelTab(TabProps { state, screen }: &TabProps) -> Html {
    // Outside a course these are the editor itself, whichever panels an embedded view hides.
    let offers = |panel| !state.is_guided() || state.shows(panel);
    html! {
        <div class="stack editor" onpointerdown={keep_click}>
            if offers(Panel::Tools) { <starters::Starters state={state.clone()} /> }
            if let World::Grid(_) = *state.scenario.world {
                <div class="workbench">
                    <painter::Painter state={state.clone()} screen={screen.clone()} />
                    <painter::Rules state={state.clone()} />
                </div>
            } else if let World::Textbook(_) = *state.scenario.world {
                <div class="workbench">
                    <parameters::WorldPicture state={state.clone()} screen={screen.clone()} />
                    <parameters::Parameters state={state.clone()} />
                </div>
            } else {
                <div class="stack">
                    <div class="workbench">
                        <graph_editor::GraphEditor state={state.clone()} screen={screen.clone()} />
                        <inspector::Inspector state={state.clone()} />
                    </div>
                    if offers(Panel::Table) { <lists::Lists state={state.clone()} /> }
                </div>
            }
        </div>
    }
}

/// Pressing a button applies the box that was being typed in, and the new verdict can take a line more or less. The
/// button then holds on to the pointer, so that it gets its click even if it has moved.
fn keep_click(event: PointerEvent) {
    let button = event.target_unchecked_into::<Element>().closest("button").ok().flatten();
    if let Some(button) = button
        && document().active_element().is_some_and(|focused| focused.tag_name() == "INPUT")
    {
        button.set_pointer_capture(event.pointer_id()).ok();
    }
}
