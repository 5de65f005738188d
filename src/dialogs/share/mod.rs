//! The Share dialog: one thing to share, and three ways to pass it on.

mod embed;
mod files;
mod hosting;
mod link;

pub use embed::EmbedOptions;

use super::Dialog;
use crate::controls::{Modal, chooser};
use crate::hooks::{use_answer, use_show_dialog};
use flippoint_workbench::address::LONGEST_ADDRESS;
use flippoint_workbench::{Shared, State, queries};
use std::rc::Rc;
use yew::prelude::*;

/// What is being shared. Every section takes it from here.
struct Subject<'a> {
    state: &'a Rc<State>,
    shared: Shared,
    /// The fragment that carries it, once that is made.
    link: Option<&'a str>,
}

impl Subject<'_> {
    fn is_too_large_for_link(&self) -> bool {
        self.link.is_some_and(|link| link.len() > LONGEST_ADDRESS)
    }
}

fn words(shared: Shared) -> &'static str {
    match shared {
        Shared::Everything => "where I am, with my answers",
        Shared::Task => "the task as it was set",
        Shared::Course => "the course from its start",
        Shared::Screen => "this screen alone",
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Section {
    Link,
    Embed,
    Files,
}

#[derive(Properties, PartialEq)]
pub struct ShareProps {
    pub state: Rc<State>,
    pub base_address: UseStateHandle<String>,
    pub options: UseStateHandle<EmbedOptions>,
}

#[function_component]
pub fn ShareDialog(ShareProps { state, base_address, options }: &ShareProps) -> Html {
    let (offered, chosen) = (Shared::offered(state), use_state_eq(|| None));
    let shared = chosen.filter(|chosen| offered.contains(chosen)).unwrap_or(offered[0]);
    let link = use_answer(state, queries::Link(shared));
    let subject = Subject { state, shared, link: link.finished().map(|link| link.as_str()) };

    let (section, show_dialog) = (use_state_eq(|| Section::Link), use_show_dialog());
    let buttons =
        [(Section::Link, "Link"), (Section::Embed, "Embed"), (Section::Files, "Files")].map(|(own, label)| {
            let onclick = section.setter().to_callback().reform(move |_| own);
            html! { <button type="button" aria-pressed={(*section == own).to_string()} {onclick}>{ label }</button> }
        });
    let body = match *section {
        Section::Link => link::section(&subject, base_address),
        Section::Embed => embed::section(&subject, base_address, options),
        Section::Files => files::section(&subject, show_dialog.opener(Dialog::Licences)),
    };
    html! {
        <Modal title="Share">
            <div class="sections" role="group" aria-label="How to share">{ for buttons }</div>
            if offered.len() > 1 { { chooser("What to share", offered, words, shared, chosen.setter().to_callback().reform(Some)) } }
            if state.fault.is_some() {
                <p class="caution">
                    { "The model is half-finished, so links, pages and results are of the last valid one." }
                </p>
            }
            // The key keeps one section's notices out of the next.
            <div key={*section as u8} class="section">{ body }</div>
        </Modal>
    }
}
