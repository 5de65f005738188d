//! Copies text, which frames and pages without HTTPS may not do.

use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// Throws where `navigator.clipboard` is missing.
    #[wasm_bindgen(catch, js_namespace = ["navigator", "clipboard"], js_name = writeText)]
    async fn write_text(text: &str) -> Result<JsValue, JsValue>;
}

/// Returns whether the text was copied.
pub async fn copy(text: &str) -> bool {
    write_text(text).await.is_ok()
}
