//! The two lists under the graph, which share a search, and the pages that they are shown in.

use super::rows::Transitions;
use super::states::States;
use crate::app::StateProps;
use crate::controls::{Button, Hint, Look};
use crate::hooks::use_dispatch;
use flippoint_core::scenario::World;
use flippoint_workbench::editor::{EditorEvent, List, Listing, PAGE_LENGTH};
use flippoint_workbench::readable::count;
use flippoint_workbench::{Event as Input, State};
use std::ops::Range;
use std::rc::Rc;
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct ListProps {
    pub state: Rc<State>,
    pub listing: Rc<Listing>,
}

#[function_component]
pub fn Lists(StateProps { state }: &StateProps) -> Html {
    let inputs = (state.scenario.world.clone(), state.editor.search.clone());
    let listing = use_memo(inputs, |(world, search)| match &**world {
        World::Table(table) => Listing::new(table, search),
        World::Grid(_) | World::Textbook(_) => Listing::default(),
    });
    html! {
        <div class="lists">
            <Transitions state={state.clone()} listing={listing.clone()} />
            <States state={state.clone()} {listing} />
        </div>
    }
}

#[derive(Properties, PartialEq)]
pub struct PageProps {
    pub list: List,
    /// The headings of all columns but the last, which holds each row's buttons.
    pub head: &'static [&'static str],
    pub shown: Range<usize>,
    pub length: usize,
    pub children: Html,
}

/// One page of a list as a table, with buttons to turn it.
#[function_component]
pub fn Page(&PageProps { list, head, ref shown, length, ref children }: &PageProps) -> Html {
    let dispatch = use_dispatch();
    if length == 0 {
        return html! { <Hint text="Nothing matches the search." /> };
    }
    let noun = match list {
        List::Rows => "rows",
        List::States => "states",
    };
    let turn = |label: &'static str, way: &str, disabled: bool, place: usize| {
        let onclick = dispatch.callback(move |()| Input::Editor(EditorEvent::TurnTo(list, place)));
        html! { <Button {label} name={format!("{way} {noun}")} look={Look::Quiet} {disabled} {onclick} /> }
    };
    html! {
        <div class="sheet">
            <table class={classes!("entries", noun)}>
                <thead>
                    <tr>
                        { for head.iter().map(|&heading| html! { <th>{ heading }</th> }) }
                        <th><span class="unseen">{ "Edit" }</span></th>
                    </tr>
                </thead>
                <tbody>{ children.clone() }</tbody>
            </table>
            <div class="tools">
                if length > PAGE_LENGTH {
                    { turn("«", "First", shown.start == 0, 0) }
                    { turn("‹", "Earlier", shown.start == 0, shown.start.saturating_sub(1)) }
                    { format!("{}–{} of {}", count(shown.start + 1), count(shown.end), count(length)) }
                    { turn("›", "Later", shown.end == length, shown.end) }
                    { turn("»", "Last", shown.end == length, length - 1) }
                }
            </div>
        </div>
    }
}
