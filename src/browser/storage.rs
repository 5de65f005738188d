//! The browser's storage, through `static/storage.js`.

use super::Dispatch;
use flippoint_workbench::Event;
use flippoint_workbench::saving::{StorageReply, StorageRequest};
use js_sys::{Array, Promise};
use std::cell::RefCell;
use std::rc::Rc;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};

#[wasm_bindgen(js_namespace = ["flipPoint", "storage"])]
extern "C" {
    fn open() -> Promise;
    fn write(keys: Vec<String>, values: Vec<JsValue>) -> Promise;
    fn read(keys: Vec<String>) -> Promise;
    fn list(prefix: &str) -> Promise;
    fn remove(keys: Vec<String>) -> Promise;
}

#[derive(Default)]
pub(super) struct Storage {
    /// The texts that were last handed to JavaScript. A large model's is handed over again with every change.
    handed: RefCell<Vec<(Rc<String>, JsValue)>>,
}

impl Storage {
    /// Tells the workbench if there is no storage.
    pub fn probe(dispatch: &Dispatch) {
        let dispatch = dispatch.clone();
        spawn_local(async move {
            if JsFuture::from(open()).await.is_err() {
                dispatch.send(Event::Storage(StorageReply::Unavailable));
            }
        });
    }

    /// Begins at once, since the page may be closing.
    pub fn carry_out(&self, request: StorageRequest, dispatch: &Dispatch) {
        match request {
            StorageRequest::Store { key, revision, entries } => {
                let keys = entries.iter().map(|(key, _)| key.clone()).collect();
                let values = entries.iter().map(|(_, text)| self.js_text(text)).collect();
                reply(write(keys, values), dispatch, move |outcome| StorageReply::Stored {
                    key,
                    revision,
                    is_kept: outcome.is_ok(),
                });
            }
            StorageRequest::Load { key, parts } => {
                reply(read(parts), dispatch, |outcome| StorageReply::Loaded { key, values: texts(outcome) });
            }
            StorageRequest::List { prefix } => {
                reply(list(prefix), dispatch, |outcome| StorageReply::Listed(texts(outcome)))
            }
            StorageRequest::Delete { parts } => {
                let removing = JsFuture::from(remove(parts));
                spawn_local(async move { drop(removing.await) });
            }
        }
    }

    /// `texts` as JavaScript strings, which are remembered until the next call.
    pub fn js_texts(&self, texts: Vec<Rc<String>>) -> Vec<JsValue> {
        let converted: Vec<JsValue> = texts.iter().map(|text| self.js_text(text)).collect();
        self.handed.replace(texts.into_iter().zip(converted.clone()).collect());
        converted
    }

    fn js_text(&self, text: &Rc<String>) -> JsValue {
        let handed = self.handed.borrow();
        handed
            .iter()
            .find(|(known, _)| Rc::ptr_eq(known, text))
            .map_or_else(|| JsValue::from(text.as_str()), |(_, js)| js.clone())
    }
}

fn reply(promise: Promise, dispatch: &Dispatch, make: impl FnOnce(Result<JsValue, JsValue>) -> StorageReply + 'static) {
    let (outcome, dispatch) = (JsFuture::from(promise), dispatch.clone());
    spawn_local(async move { dispatch.send(Event::Storage(make(outcome.await))) });
}

fn texts(outcome: Result<JsValue, JsValue>) -> Vec<String> {
    outcome.iter().flat_map(Array::from).filter_map(|value| value.as_string()).collect()
}
