//! Copies text, which frames and pages without HTTPS may not do.

use super::promise::settled;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// Throws where `navigator.clipboard` is missing.
    #[wasm_bindgen(catch, js_namespace = ["navigator", "clipboard"], js_name = writeText)]
    fn write_text(text: &str) -> Result<JsValue, JsValue>;
}

/// Tells `then` whether the text was copied.
pub fn copy(text: &str, then: fn(bool)) {
    match write_text(text) {
        Ok(promise) => settled(promise, Box::new(move |outcome| then(outcome.is_undefined()))),
        Err(_) => then(false),
    }
}
