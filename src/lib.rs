//! The Flip Point page. It draws the workbench's state and carries out its effects, and holds no mathematics.

mod app;
mod browser;
mod controls;
mod course;
mod data_table;
mod dialogs;
mod export;
mod figure;
mod header;
mod hooks;
mod panels;
mod proof;
mod tabs;

use flippoint_workbench::jobs::WorkerEngine;
use wasm_bindgen::prelude::*;

/// Starts the page.
#[wasm_bindgen]
pub fn page() {
    yew::set_custom_panic_hook(Box::new(|panic| browser::boot::fail(&panic.to_string())));
    let root = gloo::utils::document().get_element_by_id("app").expect_throw("the page has a root");
    let props = app::AppProps { dispatch: browser::Dispatch::start() };
    yew::Renderer::<app::Root>::with_root_and_props(root, props).render();
}

/// What a worker runs.
#[wasm_bindgen]
#[derive(Default)]
pub struct Solver(WorkerEngine);

#[wasm_bindgen]
impl Solver {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Answers one request from the page.
    pub fn answer(&mut self, request: &[u8]) -> Vec<u8> {
        self.0.answer(request, &browser::clock)
    }
}
