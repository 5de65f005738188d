//! The foot of the page: the licences, or in an embedded view the way to the whole page.

use super::link::WatchLink;
use super::{Dialog, base_address};
use crate::app::StateProps;
use crate::controls::{Button, Look};
use crate::hooks::use_show_dialog;
use flippoint_workbench::address::LONGEST_ADDRESS;
use flippoint_workbench::queries;
use flippoint_workbench::view_options::Panel;
use yew::prelude::*;

#[function_component]
pub fn Footer(StateProps { state }: &StateProps) -> Html {
    let show_licences = use_show_dialog().opener(Dialog::Licences);
    html! {
        if state.shows(Panel::Header) {
            <footer class="credits"><Button label="Licences" look={Look::Link} onclick={show_licences} /></footer>
        } else if !state.is_blank {
            <footer class="full"><OpenInFull state={state.clone()} /></footer>
        }
    }
}

#[function_component]
fn OpenInFull(StateProps { state }: &StateProps) -> Html {
    let (link, page) = (state.answer(&queries::Link), base_address::own());
    // Nobody follows a link while dragging, and making one would slow each frame, so the last one stays.
    let fragment = if state.is_in_gesture { link.value.as_ref() } else { link.finished() };
    let usable = fragment.filter(|fragment| fragment.len() <= LONGEST_ADDRESS && !page.is_empty());
    html! {
        <>
            <a href={usable.map(|fragment| page + fragment)} target="_blank" rel="noopener">{ "Open in full" }</a>
            if !state.is_in_gesture { <WatchLink state={state.clone()} /> }
        </>
    }
}
