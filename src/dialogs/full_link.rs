//! The way from an embedded view to the whole page.

use super::place;
use crate::jobs;
use crate::state::{LONGEST_ADDRESS, Panel, State};
use std::cell::RefCell;
use yew::prelude::*;

thread_local!(static ADDRESS: RefCell<Option<AttrValue>> = const { RefCell::new(None) });

pub fn view(state: &State) -> Html {
    if state.blank || state.view.shows(Panel::Header) {
        return Html::default();
    }
    // Nobody follows a link while dragging, and making one would slow each frame.
    if state.gesture.is_none() {
        let (answer, page) = (jobs::shown_link(&state.problem), place::own());
        let fragment = answer.finished().filter(|fragment| fragment.len() <= LONGEST_ADDRESS && !page.is_empty());
        ADDRESS.set(fragment.map(|fragment| (page + fragment).into()));
    }
    html! { <footer class="full"><a href={ADDRESS.with_borrow(Clone::clone)} target="_blank" rel="noopener">{ "Open in full" }</a></footer> }
}
