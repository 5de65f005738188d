//! The address that links and snippets begin with: the page's own, or one that the reader gives.

use crate::controls::{Field, Hint, Labelled};
use crate::export::{Reach, page_address, reach};
use gloo::utils::window;
use yew::prelude::*;

/// The page's own address. Empty if it has none that could be opened again.
pub fn own() -> String {
    usable(&window().location().href().unwrap_or_default()).unwrap_or_default()
}

/// What was `typed`, or else the page's own address.
pub fn chosen(typed: &str) -> String {
    usable(typed).unwrap_or_else(own)
}

pub fn is_published() -> bool {
    reach(&own()) == Reach::Anyone
}

fn usable(address: &str) -> Option<String> {
    Some(page_address(address)).filter(|page| reach(page) != Reach::Nobody)
}

#[derive(Properties, PartialEq)]
pub struct BaseAddressProps {
    pub typed: UseStateHandle<String>,
    /// A path will do for a snippet, but a link needs a whole address.
    #[prop_or_default]
    pub allows_path: bool,
}

#[function_component]
pub fn BaseAddress(BaseAddressProps { typed, allows_path }: &BaseAddressProps) -> Html {
    let advice = match reach(&chosen(typed)) {
        Reach::Anyone => Html::default(),
        Reach::SameSite if *allows_path => {
            html! { <Hint text="This is a path, so it is followed from the page of your notes." /> }
        }
        Reach::SameSite => {
            html! { <p class="caution">{ "Others cannot reach a path alone. Begin it with https://." }</p> }
        }
        Reach::ThisComputer | Reach::Nobody => html! {
            <p class="caution">
                { "Others cannot reach this page’s address. " }
                { "Give the address of a published copy, or send a file from below." }
            </p>
        },
    };
    let set_typed = typed.setter();
    let commit = Callback::from(move |text| {
        set_typed.set(text);
        Ok(())
    });
    html! {
        <div class="stack">
            <Labelled label="Base address">
                <Field label="Base address" placeholder="https://example.org/flip-point/" value={(**typed).clone()}
                    live=true {commit} />
            </Labelled>
            if !typed.trim().is_empty() && usable(typed).is_none() {
                <p role="alert">{ "Begin the address with https:// or http://." }</p>
            }
            { advice }
        </div>
    }
}
