//! The browser's side: the address, storage, workers, messages, files and the clipboard. A frame can refuse any of them.

mod address;
pub mod boot;
pub mod clipboard;
mod dispatch;
pub mod files;
mod messages;
mod storage;
pub mod text;
mod workers;

pub use dispatch::{Dispatch, PendingReport};
pub use messages::is_framed;

use wasm_bindgen::prelude::*;
use web_sys::{Element, ResizeObserver};

#[wasm_bindgen]
extern "C" {
    /// Milliseconds, on the page and in workers.
    #[wasm_bindgen(js_namespace = performance, js_name = now)]
    pub fn clock() -> f64;
}

/// Reports each change in an element's size, until it is dropped.
pub struct SizeWatch {
    observer: ResizeObserver,
    _callback: Closure<dyn FnMut()>,
}

impl SizeWatch {
    pub fn new(element: &Element, changed: impl FnMut() + 'static) -> Option<Self> {
        let callback = Closure::<dyn FnMut()>::new(changed);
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
