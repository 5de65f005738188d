//! The Flip Point page.

use wasm_bindgen::prelude::*;
use yew::prelude::*;

#[function_component]
fn App() -> Html {
    html! { <h1>{ "Flip Point" }</h1> }
}

/// Starts the page.
#[wasm_bindgen]
pub fn page() {
    yew::Renderer::<App>::new().render();
}

/// Answers one request in a worker.
#[wasm_bindgen]
pub fn answer(request: &[u8]) -> Vec<u8> {
    request.to_vec()
}
