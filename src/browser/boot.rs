//! What `static/boot.js` provides.

use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(catch, js_namespace = flipPoint, js_name = startWorker)]
    pub fn start_worker() -> Result<web_sys::Worker, JsValue>;

    /// The whole page as HTML that opens at the fragment `address`.
    #[wasm_bindgen(js_namespace = flipPoint, js_name = pageSource)]
    pub fn page_source(address: &str) -> String;

    /// The fragment that a downloaded page opens at. Empty in the ordinary page.
    #[wasm_bindgen(thread_local_v2, js_namespace = flipPoint, js_name = savedAddress)]
    pub static SAVED_ADDRESS: String;

    /// The text of `embed.js`.
    #[wasm_bindgen(thread_local_v2, js_namespace = flipPoint, js_name = embedScript)]
    pub static EMBED_SCRIPT: String;

    /// The licence notices of all that is in the page, as a string.
    #[wasm_bindgen(js_namespace = flipPoint)]
    pub async fn notices() -> JsValue;

    /// Hands over the work to offer as a file if the page stops.
    #[wasm_bindgen(js_namespace = flipPoint, js_name = keepForRescue)]
    pub fn keep_for_rescue(layers: Vec<JsValue>);

    /// Tells the reader that the page has stopped.
    #[wasm_bindgen(js_namespace = flipPoint)]
    pub fn fail(detail: &str);
}
