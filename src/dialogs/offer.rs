//! Offers text to download or copy. A frame may forbid both in silence, so the text can be selected too.

use super::{announced, bold, hint, only_if, stack};
use crate::browser::{after, clipboard, document, files};
use crate::components::controls::{button, div, named_button};
use crate::state::LONGEST_ADDRESS;
use crate::store;
use std::cell::{Cell, RefCell};
use std::rc::Rc;
use wasm_bindgen::JsCast;
use web_sys::HtmlTextAreaElement;
use yew::prelude::*;

/// A text box grows slow with more than this. Every snippet fits, with its link three times over.
const MOST_SHOWN: usize = 4 * LONGEST_ADDRESS;

/// Makes a text and passes it on, at once or later.
pub type Maker = Rc<dyn Fn(Box<dyn FnOnce(String)>)>;

/// One file that can be had.
pub struct Offer {
    pub title: &'static str,
    pub about: &'static str,
    pub verb: &'static str,
    pub file: String,
    /// `None` if it is withheld for now.
    pub make: Option<Maker>,
}

thread_local! {
    static SHOWN: RefCell<Option<(&'static str, Rc<str>)>> = const { RefCell::new(None) };
    static NOTICE: RefCell<String> = const { RefCell::new(String::new()) };
    /// Counts the requests, so that a slow text does not replace a later one.
    static REQUEST: Cell<u32> = const { Cell::new(0) };
    static COPIED_BOX: Cell<&'static str> = const { Cell::new("") };
}

pub fn forget() {
    SHOWN.take();
    NOTICE.take();
    REQUEST.set(REQUEST.get() + 1);
}

fn notify(notice: &str) {
    NOTICE.set(notice.into());
    store::redraw();
}

/// Says how the download of `file` went, as far as the page can know.
pub fn report_download(file: &str, outcome: Option<()>) {
    let doubt =
        if crate::browser::messages::host().is_some() { " If none arrives, this frame forbids downloads." } else { "" };
    notify(&outcome.map_or(format!("This browser could not make {file}."), |()| format!("Downloading {file}.{doubt}")));
}

pub fn at_once(make: Box<dyn Fn() -> String>) -> Option<Maker> {
    Some(Rc::new(move |then| then(make())))
}

impl Offer {
    /// `class` is that of its download button.
    pub fn view(self, class: &'static str) -> Html {
        let (ready, offer) = (self.make.is_some(), Rc::new(self));
        let press = |save: bool| {
            let offer = offer.clone();
            move || offer.clone().deliver(save)
        };
        let show = named_button("Show text", &format!("Show text: {}", offer.title), "quiet", ready, press(false));
        let show = only_if(offer.is_readable(), show);
        row(offer.title, offer.about, vec![show, named_button(offer.verb, "", class, ready, press(true))])
    }

    /// Nobody would copy a whole app from a text box.
    fn is_readable(&self) -> bool {
        !self.file.ends_with(".html")
    }

    fn deliver(self: Rc<Self>, save: bool) {
        let Some(make) = self.make.clone() else { return };
        forget();
        notify("Computing…");
        let request = REQUEST.get();
        make(Box::new(move |text| {
            // Excel reads a CSV file as UTF-8 only after a byte-order mark.
            let mark = if self.file.ends_with(".csv") { "\u{feff}" } else { "" };
            let saved = save.then(|| files::save_text(&self.file, &[mark, &text].concat()));
            if request == REQUEST.get() {
                SHOWN.set(self.is_readable().then(|| (self.title, text.into())));
                saved.map_or_else(|| notify(""), |outcome| report_download(&self.file, outcome));
                after(0, || _ = reveal());
            }
        }));
    }
}

/// In a small frame the text would appear out of sight.
fn reveal() -> Option<()> {
    document().query_selector(".outcome textarea").ok()??;
    let dialog = document().query_selector("dialog").ok()??;
    dialog.set_scroll_top(dialog.scroll_height());
    Some(())
}

pub fn row(title: &str, about: &str, buttons: Vec<Html>) -> Html {
    div("offer", vec![div("", vec![bold(title), hint(about)]), div("row", buttons)])
}

/// The text that was last asked for, and what became of the last request.
pub fn outcome() -> Html {
    let shown = SHOWN.with_borrow(Clone::clone).map(|(title, text)| text_box(title, text, "Copy", "lines"));
    div("outcome", vec![shown.unwrap_or_default(), NOTICE.with_borrow(|notice| announced("status", notice))])
}

/// `text` to select, with a button that copies it. `class` is "lines", or "flowing" for text that may wrap anywhere.
pub fn text_box(label: &'static str, text: Rc<str>, verb: &str, class: &'static str) -> Html {
    let end = text.char_indices().nth(MOST_SHOWN).map_or(text.len(), |(end, _)| end);
    let cut = only_if(end < text.len(), hint("This is only the beginning. The download and Copy have all of it."));
    let area = html! { <textarea {class} aria-label={label} readonly=true value={text[..end].to_owned()} /> };
    let copy = button(verb, if class == "flowing" { "primary" } else { "" }, move || {
        COPIED_BOX.set(label);
        clipboard::copy(&text, report_copy);
    });
    stack(vec![div("copyable", vec![area, copy]), cut])
}

fn report_copy(copied: bool) {
    if !copied
        && let Ok(Some(area)) = document().query_selector(&format!("textarea[aria-label='{}']", COPIED_BOX.get()))
    {
        let area: HtmlTextAreaElement = area.unchecked_into();
        _ = area.focus();
        area.select();
    }
    notify(if copied { "Copied." } else { "The page may not copy here. The text is selected, so copy it yourself." });
}
