//! The workers that are running.

use super::{Dispatch, boot};
use flippoint_workbench::Event;
use flippoint_workbench::jobs::WorkerId;
use gloo::events::{EventListener, EventListenerOptions};
use js_sys::{Array, Uint8Array};
use std::cell::RefCell;
use std::collections::HashMap;
use std::collections::hash_map::Entry;
use wasm_bindgen::prelude::*;
use web_sys::{MessageEvent, Worker};

struct Running {
    worker: Worker,
    _listeners: [EventListener; 2],
}

impl Running {
    fn start(id: WorkerId, dispatch: &Dispatch) -> Result<Self, JsValue> {
        let worker = boot::start_worker()?;
        let (replied, failed) = (dispatch.clone(), dispatch.clone());
        let on_message = EventListener::new(&worker, "message", move |event| {
            let bytes: Uint8Array = event.unchecked_ref::<MessageEvent>().data().unchecked_into();
            replied.send(Event::WorkerReplied(id, bytes.to_vec()));
        });
        let options = EventListenerOptions::enable_prevent_default();
        let on_error = EventListener::new_with_options(&worker, "error", options, move |event| {
            event.prevent_default();
            failed.send(Event::WorkerFailed);
        });
        Ok(Self { worker, _listeners: [on_message, on_error] })
    }
}

#[derive(Default)]
pub(super) struct Workers(RefCell<HashMap<WorkerId, Running>>);

impl Workers {
    /// Starts the worker first, if it is new. That fails where the browser allows no workers.
    pub fn send(&self, id: WorkerId, request: &[u8], dispatch: &Dispatch) -> Result<(), JsValue> {
        let mut workers = self.0.borrow_mut();
        let running = match workers.entry(id) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => entry.insert(Running::start(id, dispatch)?),
        };
        let bytes = Uint8Array::from(request);
        running.worker.post_message_with_transfer(&bytes, &Array::of1(&bytes.buffer()))
    }

    pub fn stop(&self, id: WorkerId) {
        if let Some(running) = self.0.borrow_mut().remove(&id) {
            running.worker.terminate();
        }
    }
}
