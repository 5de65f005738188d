//! What takes the pointer and the arrow keys on a picture of many states.

use crate::figure::Point;
use crate::figure::scene::Scene;
use web_sys::Element;
use yew::prelude::*;

/// What the reader does to a picture. A place is a square of a board, counted row by row, or a state on a line.
#[derive(Clone, Copy)]
pub enum Input {
    Press(usize),
    Drag(usize),
    Release,
    Click(usize),
    /// An arrow key, as a change of column and row, and whether Shift is down.
    Step(isize, isize, bool),
    /// Enter or the space bar.
    Confirm,
}

/// Holds the panes of a picture, and says `cursor` aloud when it changes.
pub fn surface(name: String, panes: Vec<Html>, cursor: String, oninput: Callback<Input>) -> Html {
    let onkeydown = move |event: KeyboardEvent| {
        let step = |across, down| Input::Step(across, down, event.shift_key());
        let input = match &*event.key() {
            _ if event.alt_key() || event.meta_key() => return,
            "ArrowUp" => step(0, -1),
            "ArrowRight" => step(1, 0),
            "ArrowDown" => step(0, 1),
            "ArrowLeft" => step(-1, 0),
            "Enter" | " " => Input::Confirm,
            _ => return,
        };
        event.prevent_default();
        oninput.emit(input);
    };
    html! {
        <div>
            <div class="board" role="application" tabindex="0" aria-label={name} {onkeydown}>{ for panes }</div>
            <div aria-live="polite"><p class="unseen">{ cursor }</p></div>
        </div>
    }
}

/// `scene`, on which `locate` gives the place under a point.
pub fn pane(scene: &Scene, locate: Callback<Point, usize>, oninput: &Callback<Input>) -> Html {
    html! { <Pane width={scene.size.0} {locate} {oninput}>{ scene.view() }</Pane> }
}

#[derive(Properties, PartialEq)]
struct PaneProps {
    width: f64,
    locate: Callback<Point, usize>,
    oninput: Callback<Input>,
    children: Html,
}

/// Where a pane is in the window, and how much a presentation has zoomed it.
#[derive(Clone, Copy, Default)]
struct Placement {
    corner: Point,
    zoom: f64,
}

#[function_component]
fn Pane(&PaneProps { width, ref locate, ref oninput, ref children }: &PaneProps) -> Html {
    // As it was when the pointer went down. Painting can lengthen the verdict above and shift the pane, which must not
    // bend the stroke.
    let placement = use_mut_ref(Placement::default);
    let place_under = {
        let (placement, locate) = (placement.clone(), locate.clone());
        move |event: &MouseEvent| {
            let Placement { corner: (left, top), zoom } = *placement.borrow();
            locate.emit(((f64::from(event.client_x()) - left) / zoom, (f64::from(event.client_y()) - top) / zoom))
        }
    };
    let onpointerdown = {
        let (oninput, place_under) = (oninput.clone(), place_under.clone());
        move |event: PointerEvent| {
            let pane: Element = event.target_unchecked_into();
            let frame = pane.get_bounding_client_rect();
            placement.replace(Placement { corner: (frame.left(), frame.top()), zoom: frame.width() / width });
            if event.button() == 0 {
                pane.set_pointer_capture(event.pointer_id()).ok();
                oninput.emit(Input::Press(place_under(&event)));
            }
        }
    };
    let onpointermove = {
        let (oninput, place_under) = (oninput.clone(), place_under.clone());
        move |event: PointerEvent| {
            if event.target_unchecked_into::<Element>().has_pointer_capture(event.pointer_id()) {
                oninput.emit(Input::Drag(place_under(&event)));
            }
        }
    };
    let onpointerup = oninput.reform(|_| Input::Release);
    let onclick = oninput.reform(move |event| Input::Click(place_under(&event)));
    html! { <div class="pane" {onpointerdown} {onpointermove} {onpointerup} {onclick}>{ children.clone() }</div> }
}
