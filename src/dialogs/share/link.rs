//! The link that carries the scenario, or the file where a link would be too long.

use super::Subject;
use super::files::{scenario_files, web_page};
use crate::controls::Hint;
use crate::dialogs::base_address::{self, BaseAddress};
use crate::dialogs::download::Downloads;
use crate::dialogs::text_box::TextBox;
use crate::export::{Reach, reach};
use flippoint_workbench::readable::count;
use yew::prelude::*;

/// Mail and chat programs may cut a longer link.
const SAFE_LENGTH: usize = 2000;

pub fn section(subject: &Subject, typed: &UseStateHandle<String>) -> Html {
    let (state, fragment) = (subject.state, subject.link.unwrap_or_default());
    let address = base_address::chosen(typed) + fragment;
    let (length, is_published) = (address.len(), base_address::is_published());
    let caution = match reach(&base_address::chosen(typed)) {
        Reach::Anyone => None,
        Reach::SameSite => Some("Others cannot reach a path alone. Begin it with https://."),
        Reach::ThisComputer | Reach::Nobody => Some(
            "Others cannot reach this page’s address. Give the address of a published copy, or send a file from below.",
        ),
    };
    let link = html! {
        <div class="stack">
            <TextBox label="Link" text={address} verb="Copy link" is_main=true />
            if !is_published || !typed.is_empty() { <BaseAddress typed={(**typed).clone()} onchange={typed.setter().to_callback()} {caution} /> }
        </div>
    };
    // A file is offered here only where the link falls short.
    let urges_first = state.is_unsaved || length > SAFE_LENGTH;
    let mut list = if urges_first || state.fault.is_some() { scenario_files(subject) } else { Vec::new() };
    if !is_published {
        list.push(web_page(subject, ""));
    }
    html! {
        <div class="stack">
            if state.is_unsaved {
                <p class="caution">
                    { "No link can hold this work, and this browser refuses to keep it. Save the file." }
                </p>
            }
            if fragment.is_empty() {
                <Hint text="Making the link…" />
            } else if subject.is_too_large_for_link() {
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
            <Downloads {list} {urges_first} />
        </div>
    }
}
