//! Waits for a promise with a callback, which is far less code than a future.

use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    type Thenable;

    #[wasm_bindgen(method)]
    fn then(this: &Thenable, fulfilled: &JsValue, rejected: &JsValue);
}

/// Calls `then` with the promise's value, or with the error that it was rejected with.
pub fn settled(promise: JsValue, then: Box<dyn FnOnce(JsValue)>) {
    let then = Closure::once_into_js(then);
    promise.unchecked_into::<Thenable>().then(&then, &then);
}
