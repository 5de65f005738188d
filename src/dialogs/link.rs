//! Asks for the scenario's link, for a component that needs it only at times.

use crate::hooks::use_answer;
use flippoint_workbench::{State, queries};
use std::rc::Rc;
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct WatchLinkProps {
    pub state: Rc<State>,
    /// Is given the fragment when it is ready.
    #[prop_or_default]
    pub onlink: Callback<Rc<String>>,
}

/// Draws nothing, and keeps the link up to date while it is on the page.
#[function_component]
pub fn WatchLink(WatchLinkProps { state, onlink }: &WatchLinkProps) -> Html {
    let (link, onlink) = (use_answer(state, queries::Link), onlink.clone());
    use_effect_with(link, move |link| {
        if let Some(fragment) = link.finished() {
            onlink.emit(fragment.clone());
        }
    });
    Html::default()
}
