//! A worker, and what it has been told.

use super::engine::{Request, Response, frame, unframe};
use crate::browser::{boot, listen};
use flippoint_core::scenario::Scenario;
use js_sys::Uint8Array;
use wasm_bindgen::JsCast;
use web_sys::{MessageEvent, Worker};

pub struct Lane {
    worker: Worker,
    sent: Scenario,
    /// A request is out. Only one is at a time, so a newer job waits for one slice at most.
    pub busy: bool,
}

impl Lane {
    /// Starts a worker, if the browser allows one.
    pub fn start(index: usize, answered: fn(usize, Response, Vec<u8>), died: fn()) -> Option<Self> {
        let worker = boot::start_worker().ok()?;
        listen(
            &worker,
            "message",
            Box::new(move |event| {
                let mut bytes = event.unchecked_into::<MessageEvent>().data().unchecked_into::<Uint8Array>().to_vec();
                let (response, result) = unframe(&bytes);
                bytes.drain(..bytes.len() - result.len());
                answered(index, response, bytes);
            }),
        );
        listen(
            &worker,
            "error",
            Box::new(move |event| {
                event.prevent_default();
                died();
            }),
        );
        Some(Self { worker, sent: Scenario::empty(), busy: false })
    }

    pub fn send(&mut self, request: &Request, scenario: &Scenario) {
        let mut changes = Vec::new();
        if request.job.is_some() && *scenario != self.sent {
            changes = super::wire::write(&std::mem::replace(&mut self.sent, scenario.clone()), scenario);
        }
        let bytes = Uint8Array::from(&frame(request, changes)[..]);
        self.busy = self.worker.post_message_with_transfer(&bytes, &js_sys::Array::of1(&bytes.buffer())).is_ok();
    }
}

impl Drop for Lane {
    fn drop(&mut self) {
        self.worker.terminate();
    }
}
