//! Text of any length. A short link can hold millions of lines, and laying them all out would freeze the page.

use super::{Button, Look};
use std::sync::Arc;
use yew::prelude::*;

const PIECE_BYTES: usize = 20_000;
const PIECE_LINES: usize = 200;
const FIRST_LINES: usize = 24;

/// The length of as much of `text` as can be laid out at once.
pub fn piece_length(text: &str) -> usize {
    length_of(text, PIECE_LINES)
}

fn length_of(text: &str, lines: usize) -> usize {
    let most = &text[..text.floor_char_boundary(PIECE_BYTES)];
    most.match_indices(['\n', '\r']).nth(lines).map_or(most.len(), |(end, _)| end)
}

#[derive(Properties, PartialEq)]
pub struct LongTextProps {
    pub text: Arc<str>,
}

/// Shows the beginning of the text, and more at each request.
#[function_component]
pub fn LongText(LongTextProps { text }: &LongTextProps) -> Html {
    let pieces = use_state(|| 0);
    let end = (0..*pieces).fold(length_of(text, FIRST_LINES), |end, _| end + piece_length(&text[end..]));
    let show_more = Callback::from(move |()| pieces.set(*pieces + 1));
    html! {
        <>
            { &text[..end] }
            if end < text.len() { { "… " }<Button label="Show more" look={Look::Link} onclick={show_more} /> }
        </>
    }
}
