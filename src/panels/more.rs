//! What a tab does not need for its question.

use crate::controls::Deferred;
use flippoint_workbench::State;
use flippoint_workbench::view_options::Panel;
use std::rc::Rc;
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct MoreProps {
    pub state: Rc<State>,
    pub label: &'static str,
    pub children: Html,
}

/// A disclosure. Its children are off the page while it is closed, so they compute nothing.
///
/// A step of a course has no disclosure: it shows the children or leaves them out. The compact view has no room.
#[function_component]
pub fn More(MoreProps { state, label, children }: &MoreProps) -> Html {
    let is_open = use_state(|| false);
    let is_offered = !state.view.compact && !state.is_guided();
    let is_shown = if is_offered { *is_open } else { state.shows(Panel::Table) };
    let toggle = is_open.setter().to_callback().reform(move |_| !is_shown);
    html! {
        <>
            if is_offered {
                <button type="button" class="quiet disclosure more" aria-expanded={is_shown.to_string()} onclick={toggle}>
                    { *label }
                </button>
            }
            if is_shown { <Deferred hold={state.is_in_gesture} is_below=true>{ children.clone() }</Deferred> }
        </>
    }
}
