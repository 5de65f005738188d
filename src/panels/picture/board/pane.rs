//! One drawing of a board, which turns the pointer's place into a cell.

use super::{Input, Window};
use web_sys::Element;
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct PaneProps {
    pub window: Window,
    pub grid_width: usize,
    pub oninput: Callback<Input>,
    pub children: Html,
}

#[function_component]
pub fn Pane(&PaneProps { window, grid_width, ref oninput, ref children }: &PaneProps) -> Html {
    // Where the pane was when the pointer went down. Painting can lengthen the verdict above and shift the pane,
    // which must not bend the stroke.
    let corner = use_mut_ref(|| (0.0, 0.0));
    let cell_under = {
        let corner = corner.clone();
        move |event: &MouseEvent| {
            let (left, top) = *corner.borrow();
            let place = |offset: f64, count: usize| ((offset / window.cell) as usize).min(count - 1);
            let column = window.left + place(f64::from(event.client_x()) - left, window.columns);
            let row = window.top + place(f64::from(event.client_y()) - top, window.rows);
            row * grid_width + column
        }
    };
    let onpointerdown = {
        let (oninput, cell_under) = (oninput.clone(), cell_under.clone());
        move |event: PointerEvent| {
            let pane: Element = event.target_unchecked_into();
            let frame = pane.get_bounding_client_rect();
            corner.replace((frame.left(), frame.top()));
            if event.button() == 0 {
                pane.set_pointer_capture(event.pointer_id()).ok();
                oninput.emit(Input::Press(cell_under(&event)));
            }
        }
    };
    let onpointermove = {
        let (oninput, cell_under) = (oninput.clone(), cell_under.clone());
        move |event: PointerEvent| {
            if event.target_unchecked_into::<Element>().has_pointer_capture(event.pointer_id()) {
                oninput.emit(Input::Drag(cell_under(&event)));
            }
        }
    };
    let onpointerup = oninput.reform(|_| Input::Release);
    let onclick = oninput.reform(move |event| Input::Click(cell_under(&event)));
    html! { <div class="pane" {onpointerdown} {onpointermove} {onpointerup} {onclick}>{ children.clone() }</div> }
}
