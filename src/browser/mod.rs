//! The browser's side: the address, messages, files and the clipboard. Any of it can be refused in a frame.

pub mod address;
pub mod boot;
pub mod clipboard;
pub mod files;
pub mod messages;
mod promise;

use wasm_bindgen::prelude::*;
use web_sys::{Document, Element, Event, EventTarget, ResizeObserver, Window};

#[wasm_bindgen]
extern "C" {
    /// Milliseconds, on the page and in workers.
    #[wasm_bindgen(js_namespace = performance)]
    pub fn now() -> f64;
}

pub fn window() -> Window {
    web_sys::window().expect_throw("this runs on the page")
}

pub fn document() -> Document {
    window().document().expect_throw("the page has a document")
}

/// Calls `action` once, after `milliseconds`.
pub fn after(milliseconds: i32, action: impl FnOnce() + 'static) {
    fn schedule(milliseconds: i32, action: Box<dyn FnOnce()>) {
        _ = window().set_timeout_with_callback_and_timeout_and_arguments_0(
            Closure::once_into_js(action).unchecked_ref(),
            milliseconds,
        );
    }
    schedule(milliseconds, Box::new(action));
}

/// Calls `action` once the next frame has been painted.
pub fn after_paint(action: impl FnOnce() + 'static) {
    _ = window().request_animation_frame(Closure::once_into_js(|| after(0, action)).unchecked_ref());
}

/// Listens for as long as `target` lives.
pub fn listen(target: &EventTarget, event: &str, handle: Box<dyn FnMut(Event)>) {
    _ = target.add_event_listener_with_callback(event, Closure::wrap(handle).into_js_value().unchecked_ref());
}

/// Reports each change in an element's size, until it is dropped.
pub struct SizeWatch {
    observer: ResizeObserver,
    _callback: Closure<dyn FnMut()>,
}

impl SizeWatch {
    pub fn new(element: &Element, changed: Box<dyn FnMut()>) -> Option<Self> {
        let callback = Closure::wrap(changed);
        let observer = ResizeObserver::new(callback.as_ref().unchecked_ref()).ok()?;
        observer.observe(element);
        Some(Self { observer, _callback: callback })
    }
}

impl Drop for SizeWatch {
    fn drop(&mut self) {
        self.observer.disconnect();
    }
}
