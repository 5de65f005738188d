//! The address that links and snippets begin with: the page's own, or one that the reader gives.

use super::{caution, hint, only_if, refusal, stack, text_field};
use crate::browser::window;
use crate::export::{Reach, page_address, reach};
use std::cell::RefCell;
use yew::prelude::*;

thread_local!(static TYPED: RefCell<String> = const { RefCell::new(String::new()) });

/// Empty if the page has none that could be opened again.
pub fn own() -> String {
    Some(page_address(&window().location().href().unwrap_or_default()))
        .filter(|page| reach(page) != Reach::Nobody)
        .unwrap_or_default()
}

pub fn chosen() -> String {
    Some(TYPED.with_borrow(|typed| page_address(typed))).filter(|page| reach(page) != Reach::Nobody).unwrap_or_else(own)
}

/// Asks for the base address. A link needs a whole one, but for `embedding` a path will do.
pub fn view(embedding: bool) -> Html {
    let typed = TYPED.with_borrow(Clone::clone);
    let advice = match reach(&chosen()) {
        Reach::Anyone => Html::default(),
        Reach::SameSite if embedding => hint("This is a path, so it is followed from the page of your notes."),
        Reach::SameSite => caution("Others cannot reach a path alone. Begin it with https://."),
        Reach::ThisComputer | Reach::Nobody => caution(
            "Others cannot reach this page’s address. Give the address of a published copy, or send a file from below.",
        ),
    };
    let unusable = !typed.trim().is_empty() && reach(&page_address(&typed)) == Reach::Nobody;
    let field = text_field("Base address", "https://example.org/flip-point/", &typed, |text| TYPED.set(text));
    let parts = vec![field, only_if(unusable, refusal("Begin the address with https:// or http://.")), advice];
    only_if(embedding || !typed.is_empty() || reach(&own()) != Reach::Anyone, stack(parts))
}
