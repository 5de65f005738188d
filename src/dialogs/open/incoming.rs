//! Takes files and text that are dropped or pasted anywhere on the page to the Open dialog.

use super::FormHandle;
use crate::browser::Dispatch;
use crate::dialogs::Dialog;
use crate::hooks::{ShowDialog, is_typing, use_dispatch, use_show_dialog};
use gloo::events::{EventListener, EventListenerOptions};
use gloo::utils::{body, document};
use wasm_bindgen::JsCast;
use web_sys::ClipboardEvent;
use yew::prelude::*;

#[hook]
pub fn use_drop_and_paste(form: &FormHandle, shown: Option<&Dialog>) {
    let is_in_other_dialog = shown.is_some_and(|dialog| *dialog != Dialog::Open);
    let page = Page { form: form.clone(), dispatch: use_dispatch(), dialog: use_show_dialog(), is_in_other_dialog };
    use_effect_with(is_in_other_dialog, move |_| {
        let listeners = ["dragover", "dragleave", "drop", "paste"].map(|name| {
            let (page, options) = (page.clone(), EventListenerOptions::enable_prevent_default());
            EventListener::new_with_options(&document(), name, options, move |event| match name {
                "paste" => page.paste(event.unchecked_ref()),
                _ => page.drag(event.unchecked_ref()),
            })
        });
        move || drop(listeners)
    });
}

#[derive(Clone)]
struct Page {
    form: FormHandle,
    dispatch: Dispatch,
    dialog: ShowDialog,
    is_in_other_dialog: bool,
}

impl Page {
    fn is_locked(&self) -> bool {
        self.dispatch.state().view.lock
    }

    fn drag(&self, event: &DragEvent) {
        let Some(transfer) = event.data_transfer().filter(|data| data.types().includes(&"Files".into(), 0)) else {
            return;
        };
        // Even a locked page must not let the browser leave it to show the file.
        event.prevent_default();
        if self.is_locked() {
            return;
        }
        body().class_list().toggle_with_force("dropping", event.type_() == "dragover").expect("the name is valid");
        if let Some(files) = transfer.files().filter(|files| event.type_() == "drop" && files.length() > 0) {
            self.form.take_files(files);
            self.dialog.open(Dialog::Open);
        }
    }

    fn paste(&self, event: &ClipboardEvent) {
        if is_typing(event) || self.is_locked() || self.is_in_other_dialog {
            return;
        }
        let Some(transfer) = event.clipboard_data() else { return };
        let text = transfer.get_data("text/plain").unwrap_or_default();
        // A spreadsheet copies a picture of its cells beside their text, and a file manager the name beside the file.
        match transfer.files().filter(|files| files.length() > 0) {
            Some(files) if !text.trim().contains(['\n', '\t']) => self.form.take_files(files),
            _ if text.trim().is_empty() => return,
            _ => self.form.change(|form, state| form.paste(text, state)),
        }
        event.prevent_default();
        self.dialog.open(Dialog::Open);
    }
}
