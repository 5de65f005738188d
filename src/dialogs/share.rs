//! The link that carries the scenario, or the file where a link would be too long.

use super::base_address::{self, BaseAddress};
use super::download::Downloads;
use super::export::{HalfFinished, scenario_files, web_page};
use super::text_box::TextBox;
use crate::controls::{Hint, Modal};
use crate::hooks::use_answer;
use flippoint_workbench::address::LONGEST_ADDRESS;
use flippoint_workbench::readable::count;
use flippoint_workbench::{State, queries};
use std::rc::Rc;
use yew::prelude::*;

/// Mail and chat programs may cut a longer link.
const SAFE_LENGTH: usize = 2000;

#[derive(Properties, PartialEq)]
pub struct ShareProps {
    pub state: Rc<State>,
    pub base_address: UseStateHandle<String>,
}

#[function_component]
pub fn ShareDialog(ShareProps { state, base_address: typed }: &ShareProps) -> Html {
    let answer = use_answer(state, queries::Link);
    let fragment = answer.finished().map_or("", |fragment| fragment);
    let address = base_address::chosen(typed) + fragment;
    let (length, is_published) = (address.len(), base_address::is_published());
    let link = html! {
        <div class="stack">
            <TextBox label="Link" text={address} verb="Copy link" is_main=true />
            if !is_published || !typed.is_empty() { <BaseAddress typed={typed.clone()} /> }
        </div>
    };
    let mut list = scenario_files(state);
    if !is_published {
        list.push(web_page(state, String::new()));
    }
    html! {
        <Modal title="Share">
            <div class="stack">
                if state.is_unsaved {
                    <p class="caution">
                        { "No link can hold this work, and this browser refuses to keep it. Save the file." }
                    </p>
                }
                <HalfFinished state={state.clone()} />
                if fragment.is_empty() {
                    <Hint text="Making the link…" />
                } else if fragment.len() > LONGEST_ADDRESS {
                    if !state.is_unsaved {
                        <p class="caution">
                            { "This scenario is too large for a link. Your work on it is kept in this browser, " }
                            { "at an address that no other browser can open. Save the file." }
                        </p>
                    }
                } else if length > SAFE_LENGTH {
                    <p class="caution">
                        { format!("The link has {} characters, and mail or chat may cut it. ", count(length)) }
                        { "Send the file instead." }
                    </p>
                    <details><summary>{ "Show the link anyway" }</summary>{ link }</details>
                } else {
                    <Hint text="The whole scenario is in the link. Nothing is sent to a server." />
                    { link }
                }
                <Downloads {list} urges_first={state.is_unsaved || length > SAFE_LENGTH} />
            </div>
        </Modal>
    }
}
