//! The Flip Point page. It shows what `flippoint-core` computes, and holds no mathematics.

mod browser;
mod chart;
mod components;
mod export;
mod jobs;
mod lessons;
mod sheet;
mod state;
mod store;

use wasm_bindgen::prelude::*;

/// Starts the page.
#[wasm_bindgen]
pub fn page() {
    yew::set_custom_panic_hook(Box::new(|panic| browser::boot::fail(&panic.to_string())));
    browser::address::open_first();
    let root = browser::document().get_element_by_id("app").expect_throw("the page has a root");
    yew::Renderer::<components::App>::with_root(root).render();
}

/// Answers one request in a worker.
#[wasm_bindgen]
pub fn answer(request: &[u8]) -> Vec<u8> {
    jobs::answer(request)
}
