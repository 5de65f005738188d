//! The foot of the page: the licences, or in an embedded view the way to the whole page.

use super::{Dialog, base_address};
use crate::app::StateProps;
use crate::controls::{Button, Look};
use crate::hooks::{use_answer, use_show_dialog};
use flippoint_workbench::address::LONGEST_ADDRESS;
use flippoint_workbench::view_options::Panel;
use flippoint_workbench::{Shared, State, queries};
use std::rc::Rc;
use yew::prelude::*;

const WHOLE_LINK: queries::Link = queries::Link(Shared::Everything);

#[derive(Properties, PartialEq)]
pub struct FooterProps {
    pub state: Rc<State>,
    /// The Share dialog may be asking for another link, and one type of query has one answer at a time.
    pub is_sharing: bool,
}

#[function_component]
pub fn Footer(&FooterProps { ref state, is_sharing }: &FooterProps) -> Html {
    let show_licences = use_show_dialog().opener(Dialog::Licences);
    html! {
        if state.shows(Panel::Header) {
            <footer class="credits"><Button label="Licences" look={Look::Link} onclick={show_licences} /></footer>
        } else if !state.is_blank {
            <footer class="full">{ open_in_full(state, is_sharing) }</footer>
        }
    }
}

fn open_in_full(state: &Rc<State>, is_sharing: bool) -> Html {
    let (link, page) = (state.answer(&WHOLE_LINK), base_address::own());
    // Nobody follows a link while dragging, and making one would slow each frame, so the last one stays.
    let fragment = if state.is_in_gesture { link.value.as_ref() } else { link.finished() };
    let usable = fragment.filter(|fragment| fragment.len() <= LONGEST_ADDRESS && !page.is_empty());
    html! {
        <>
            <a href={usable.map(|fragment| page + fragment)} target="_blank" rel="noopener">{ "Open in full" }</a>
            if !state.is_in_gesture && !is_sharing { <WatchLink state={state.clone()} /> }
        </>
    }
}

/// Draws nothing, and keeps the link up to date while it is on the page.
#[function_component]
fn WatchLink(StateProps { state }: &StateProps) -> Html {
    use_answer(state, WHOLE_LINK);
    Html::default()
}
