//! The link that carries the scenario, or the file where a link would be too long.

use super::export::{scenario_file, web_page};
use super::offer::{outcome, text_box};
use super::{caution, fault_caution, hint, only_if, place, stack};
use crate::components::controls::{element, modal};
use crate::export::{Reach, reach};
use crate::jobs;
use crate::state::{LONGEST_ADDRESS, State};
use flippoint_core::readable::count;
use yew::prelude::*;

/// Mail and chat programs may cut a longer link.
const SAFE_LENGTH: usize = 2000;

pub fn view(state: &State) -> Html {
    let (answer, page) = (jobs::shown_link(&state.problem), place::chosen());
    let fragment = answer.finished().map_or("", |fragment| fragment);
    let length = page.len() + fragment.len();
    let link =
        || stack(vec![text_box("Link", [&page, fragment].concat().into(), "Copy link", "flowing"), place::view(false)]);
    let parts = if fragment.is_empty() {
        vec![hint("Making the link…")]
    } else if fragment.len() > LONGEST_ADDRESS {
        vec![caution("This scenario is too large for a link, so it is not saved in the address. Save the file.")]
    } else if length > SAFE_LENGTH {
        let words =
            format!("The link has {} characters, and mail or chat may cut it. Send the file instead.", count(length));
        let summary = element("summary", "", vec!["Show the link anyway".into()]);
        vec![caution(&words), element("details", "", vec![summary, link()])]
    } else {
        vec![hint("The whole scenario is in the link. Nothing is stored anywhere else."), link()]
    };
    let file = scenario_file(state).view(if length > SAFE_LENGTH { "primary" } else { "" });
    let app = only_if(reach(&place::own()) != Reach::Anyone, web_page(state, String::new()).view(""));
    modal("Share", stack(vec![fault_caution(state), stack(parts), file, app, outcome()]))
}
