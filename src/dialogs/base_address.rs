//! The address that links and snippets begin with: the page's own, or one that the reader gives.

use crate::controls::{Field, Labelled};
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

pub fn usable(address: &str) -> Option<String> {
    Some(page_address(address)).filter(|page| reach(page) != Reach::Nobody)
}

#[derive(Properties, PartialEq)]
pub struct BaseAddressProps {
    pub typed: String,
    pub onchange: Callback<String>,
    /// What is wrong with the address, for this use of it.
    pub caution: Option<&'static str>,
}

#[function_component]
pub fn BaseAddress(BaseAddressProps { typed, onchange, caution }: &BaseAddressProps) -> Html {
    let onchange = onchange.clone();
    let commit = Callback::from(move |text| {
        onchange.emit(text);
        Ok(())
    });
    html! {
        <div class="stack">
            <Labelled label="Base address">
                <Field label="Base address" placeholder="https://example.org/flip-point/" value={typed.clone()}
                    live=true {commit} />
            </Labelled>
            if !typed.trim().is_empty() && usable(typed).is_none() {
                <p role="alert">{ "Begin the address with https:// or http://." }</p>
            }
            if let Some(caution) = *caution { <p class="caution">{ caution }</p> }
        </div>
    }
}
