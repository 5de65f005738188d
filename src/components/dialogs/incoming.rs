//! Takes files and text that are dropped or pasted anywhere on the page to the Open dialog.

use super::open;
use crate::browser::{document, listen};
use crate::store::{self, Dialog};
use std::cell::Cell;
use wasm_bindgen::JsCast;
use web_sys::{ClipboardEvent, DragEvent, Element, Event};

pub fn listen_once() {
    thread_local!(static LISTENING: Cell<bool> = const { Cell::new(false) });
    if !LISTENING.replace(true) {
        for name in ["dragover", "dragleave", "drop"] {
            listen(&document(), name, Box::new(move |event| _ = drag(name, event.unchecked_into())));
        }
        listen(&document(), "paste", Box::new(|event| _ = paste(event)));
    }
}

fn drag(name: &str, event: DragEvent) -> Option<()> {
    let transfer = event.data_transfer().filter(|transfer| transfer.types().includes(&"Files".into(), 0))?;
    // Even a locked page must not let the browser leave it to show the file.
    event.prevent_default();
    let welcome = !store::state().view.lock;
    _ = document().body()?.class_list().toggle_with_force("dropping", welcome && name == "dragover");
    if welcome && name == "drop" {
        open::take_files(&transfer.files()?);
    }
    Some(())
}

fn paste(event: Event) -> Option<()> {
    let target = event.target()?.dyn_into::<Element>().ok();
    let typing = target.is_some_and(|target| target.matches("textarea, [type=text]").unwrap_or(false));
    if typing || store::state().view.lock || store::dialog().is_some_and(|dialog| dialog != Dialog::Open) {
        return None;
    }
    let transfer = event.unchecked_ref::<ClipboardEvent>().clipboard_data()?;
    let (text, files) = (transfer.get_data("text/plain").ok()?, transfer.files()?);
    // A spreadsheet copies a picture of its cells beside their text, and a file manager the name beside the file.
    if files.length() > 0 && !text.trim().contains(['\n', '\t']) {
        open::take_files(&files);
    } else if !text.trim().is_empty() {
        open::take_text(text);
    }
    event.prevent_default();
    Some(())
}
