//! Text to copy. A frame may forbid copying, so it can be selected too.

use crate::browser::clipboard;
use crate::controls::{Button, Hint, Look};
use flippoint_workbench::address::LONGEST_ADDRESS;
use wasm_bindgen_futures::spawn_local;
use web_sys::HtmlTextAreaElement;
use yew::prelude::*;

/// A text box grows slow with more than these. Every snippet fits, with its link three times over.
const MOST_CHARACTERS: usize = 4 * LONGEST_ADDRESS;
const MOST_LINES: usize = 10_000;

#[derive(Properties, PartialEq)]
pub struct TextBoxProps {
    pub label: &'static str,
    pub text: AttrValue,
    /// The words on the button.
    pub verb: &'static str,
    /// Whether this is a link or a snippet: the point of its dialog, and free to wrap anywhere.
    #[prop_or_default]
    pub is_main: bool,
}

#[function_component]
pub fn TextBox(&TextBoxProps { label, ref text, verb, is_main }: &TextBoxProps) -> Html {
    let (area, notice) = (use_node_ref(), use_state_eq(|| ""));
    let set_notice = notice.setter();
    use_effect_with(text.clone(), move |_| set_notice.set(""));
    let copy = {
        let (text, area, notice) = (text.clone(), area.clone(), notice.setter());
        move |()| {
            let (text, area, notice) = (text.clone(), area.clone(), notice.clone());
            spawn_local(async move { notice.set(copy_or_select(&text, &area).await) });
        }
    };
    let shown = beginning(text);
    let (class, look) = if is_main { ("flowing", Look::Primary) } else { ("lines", Look::Plain) };
    html! {
        <div class="stack">
            <div class="copyable">
                <textarea ref={area} {class} aria-label={label} readonly=true value={shown.to_owned()} />
                <Button label={verb} {look} onclick={copy} />
            </div>
            if shown.len() < text.len() {
                <Hint text="This is only the beginning. The download and Copy have all of it." />
            }
            <p class="copied" role="status">{ *notice }</p>
        </div>
    }
}

fn beginning(text: &str) -> &str {
    let most = text.char_indices().nth(MOST_CHARACTERS).map_or(text, |(end, _)| &text[..end]);
    most.match_indices(['\n', '\r']).nth(MOST_LINES).map_or(most, |(end, _)| &most[..end])
}

/// Returns what to tell the reader.
async fn copy_or_select(text: &str, area: &NodeRef) -> &'static str {
    if clipboard::copy(text).await {
        return "Copied.";
    }
    if let Some(area) = area.cast::<HtmlTextAreaElement>() {
        area.focus().ok();
        area.select();
    }
    "The page may not copy here. The text is selected, so copy it yourself."
}
