//! Takes files and text that are dropped or pasted anywhere on the page to the Open dialog.

use super::open;
use crate::browser::{document, listen};
use crate::store::{self, Dialog};
use std::cell::Cell;
use wasm_bindgen::JsCast;
use web_sys::{ClipboardEvent, DragEvent, Element};

pub fn listen_once() {
    thread_local!(static LISTENING: Cell<bool> = const { Cell::new(false) });
    if !LISTENING.replace(true) {
        for name in ["dragover", "dragleave", "drop"] {
            listen(&document(), name, Box::new(move |event| drag(name, &event.unchecked_into())));
        }
        listen(&document(), "paste", Box::new(|event| paste(&event.unchecked_into())));
    }
}

fn drag(name: &str, event: &DragEvent) {
    let transfer = event.data_transfer().filter(|transfer| transfer.types().includes(&"Files".into(), 0));
    let (Some(transfer), Some(body)) = (transfer, document().body()) else { return };
    // Even a locked page must not let the browser leave it to show the file.
    event.prevent_default();
    let welcome = !store::state().view.lock;
    body.class_list().toggle_with_force("dropping", welcome && name == "dragover").expect("the class name is valid");
    if let Some(files) = transfer.files().filter(|_| welcome && name == "drop") {
        open::take_files(&files);
    }
}

fn paste(event: &ClipboardEvent) {
    let target = event.target().and_then(|target| target.dyn_into::<Element>().ok());
    let typing = target.is_some_and(|target| target.matches("textarea, [type=text]").unwrap_or(false));
    if typing || store::state().view.lock || store::dialog().is_some_and(|dialog| dialog != Dialog::Open) {
        return;
    }
    let Some(transfer) = event.clipboard_data() else { return };
    let text = transfer.get_data("text/plain").unwrap_or_default();
    let files = transfer.files().filter(|files| files.length() > 0);
    // A spreadsheet copies a picture of its cells beside their text, and a file manager the name beside the file.
    match files {
        Some(files) if !text.trim().contains(['\n', '\t']) => open::take_files(&files),
        _ if !text.trim().is_empty() => open::take_text(text),
        _ => {}
    }
    event.prevent_default();
}
